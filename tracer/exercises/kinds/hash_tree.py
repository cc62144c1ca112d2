"""Building a hash tree by hand, and walking a basket through it."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from tracer.data.baskets import Codes, Itemset
from tracer.data.names import Names
from tracer.engine.hash_tree import build, level_tree, walk
from tracer.exercises.givens import item_order
from tracer.exercises.model import Question
from tracer.exercises.part import Answer, Part, Slip, value_part
from tracer.explain import hash_tree as words
from tracer.explain.why import Why
from tracer.record import hash_tree as built
from tracer.record import walk as walked
from tracer.record.hash_tree import Tree
from tracer.record.hashing import item_list
from tracer.record.history import History
from tracer.record.walk import Way
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Table
from tracer.words.text import joined

MOST_CANDIDATES = 40


def hash_tree(
    source: History | Tree,
    k: int | None = None,
    hash: object = None,
    leaf_size: int | None = None,
    candidate: object = None,
) -> Question:
    """How many leaves the tree has, and which candidates share one."""
    tree = _tree(source, k, hash, leaf_size)
    if candidate is None:
        at = max(tree.leaves, key=lambda leaf: (len(leaf.members), len(leaf.path))).members[0]
    else:
        at = words.candidate_meant(tree, Names(tree.items), candidate)
    sizes = {"split_early": max(tree.leaf_size - 1, 1), "no_leaf_size": 0}
    others = {kind: _resized(tree, size) for kind, size in sizes.items()}

    def leaf_of(tree: Tree) -> Sequence[int]:
        return tree.descend(tree.route(at)).members

    milestones = [*(tree.split_steps or [0]), tree.last_step]
    leaves = value_part(
        "leaves",
        "count",
        len(tree.leaves),
        prompt=say("hash_tree.ask.leaves"),
        slips=[(kind, len(other.leaves)) for kind, other in others.items()],
        working=[words.sentence(built.step_at(tree, each)) for each in milestones],
    )
    mates = _candidates_part(
        tree,
        "leaf",
        leaf_of(tree),
        [(kind, leaf_of(other)) for kind, other in others.items()],
        lambda each: words.why_candidate(tree, each),
        list(words.leaf_table(tree, tree.leaves)),
        itemset=notation.itemset(tree.itemset(at)),
    )
    return Question((leaves, mates), givens=_givens(tree), lead=say("hash_tree.ask.build"))


def hash_walk(
    source: History | Tree,
    k: int | None = None,
    hash: object = None,
    leaf_size: int | None = None,
    basket: object = None,
) -> Question:
    """The leaves that a basket reaches, the candidates compared, and those that match."""
    tree = _tree(source, k, hash, leaf_size)
    items = _telling_basket(source, tree) if basket is None else item_list(basket, tree.items)
    way, every = walk(tree, items, every_item=False), walk(tree, items, every_item=True)
    steps = [chapter.step(at) for chapter in walked.chapters(way) for at in range(chapter.length)]
    lines = list(map(words.sentence, steps))

    def why(candidate: int) -> Why:
        return words.why_walked(way, candidate)

    with_a_match = sum(not way.matched.isdisjoint(leaf.members) for leaf in way.leaves)
    reached = value_part(
        "reached",
        "count",
        len(way.leaves),
        prompt=say("hash_tree.ask.reached"),
        slips=[("every_item_hashed", len(every.leaves)), ("reached_as_matched", with_a_match)],
        working=lines,
    )
    slips = [("every_item_hashed", every.compared), ("reached_as_matched", way.matches)]
    table = list(words.leaf_table(tree, way.leaves)) or lines[-1:]
    compared = _candidates_part(tree, "compared", way.compared, slips, why, table)
    mixed_up = [("reached_as_matched", way.compared)]
    matches = _candidates_part(tree, "matches", way.matches, mixed_up, why, lines[-1:])
    lead = say("hash_tree.ask.walk", basket=notation.itemset(way.basket), k=tree.k)
    return Question((reached, compared, matches), givens=_givens(tree), lead=lead)


def _candidates_part(
    tree: Tree,
    name: str,
    right: Iterable[int],
    slips: Iterable[tuple[str, Iterable[int]]],
    why: Callable[[int], Why],
    working: Sequence[Block],
    **values: object,
) -> Part:
    def answer(candidates: Iterable[int]) -> Answer:
        return {tree.candidates[each]: None for each in candidates}

    def fact(codes: Codes, _: object) -> str:
        if codes in tree.candidates:
            return joined(why(tree.candidates.index(codes)).sentences)
        itemset = notation.itemset(tree.items[code] for code in codes)
        return say("hash_tree.error.no_candidate", itemset=itemset, k=tree.k)

    key, wrong = answer(right), [Slip(kind, answer(each)) for kind, each in slips]
    return Part(
        name,
        say(f"hash_tree.ask.{name}_label"),
        say(f"hash_tree.ask.{name}", **values),
        "itemsets",
        marks=2,
        method=say(f"hash_tree.method.{name}"),
        solve=lambda _: key,
        slips=lambda _: wrong,
        working=lambda: working,
        fact=fact,
        items=tree.items,
        size=tree.k,
    )


def _tree(source: History | Tree, k: int | None, hash: object, leaf_size: int | None) -> Tree:
    """Of a run, C_k is by default the largest level past the first that can be worked by hand."""
    if isinstance(source, History):
        sizes = [len(level.counts) for level in source.run.levels]
        fitting = [at + 1 for at, size in enumerate(sizes) if at and 0 < size <= MOST_CANDIDATES]
        k = max(fitting, key=lambda k: sizes[k - 1], default=1) if k is None else k
        size = 3 if leaf_size is None else leaf_size
        source = level_tree(source.run, k, 3 if hash is None else hash, size)
    elif (k, hash, leaf_size) != (None, None, None):
        raise TracerError(say("hash_tree.error.already_built"))
    if len(source.candidates) > MOST_CANDIDATES:
        rows = len(source.candidates)
        raise TracerError(say("questions.error.too_large", rows=rows, most=MOST_CANDIDATES))
    return source


def _resized(tree: Tree, leaf_size: int) -> Tree:
    return build(tree.items, tree.candidates, tree.hashing, leaf_size)


def _telling_basket(source: History | Tree, tree: Tree) -> Itemset:
    """One that matches something, and yet misses a leaf and is compared with something in vain."""
    baskets = source.run.baskets[:MOST_CANDIDATES] if isinstance(source, History) else []
    pairs = combinations(tree.itemsets(range(len(tree.candidates))[:12]), 2)

    def interest(way: Way) -> tuple[bool, int]:
        missed, in_vain = len(tree.leaves) - len(way.leaves), len(way.compared) - len(way.matches)
        return bool(way.matches), min(missed, in_vain, len(way.matches))

    baskets = baskets or [a + b for a, b in pairs] or [tree.itemset(0)]
    return max((walk(tree, each, every_item=False) for each in baskets), key=interest).basket


def _givens(tree: Tree) -> tuple[Block, ...]:
    candidates = joined(map(notation.itemset, tree.itemsets(range(len(tree.candidates)))), ", ")
    rows = [(str(branch), words.some_items(items, 60)) for branch, items in built.branches(tree)]
    return (
        say("hash_tree.ask.given", k=tree.k, itemsets=candidates),
        item_order(tree.items),
        say("hash_tree.ask.rule", leaf_size=tree.leaf_size),
        Table([say("hash_tree.branch"), say("hash_tree.items")], rows),
    )
