"""A hash tree's steps in words, and why a candidate is where it is."""

from collections.abc import Iterable, Iterator, Sequence
from math import comb

from tracer.data.baskets import Itemset
from tracer.data.names import Names
from tracer.explain.evidence import ROWS_SHOWN, first_rows
from tracer.explain.sentences import listed
from tracer.explain.why import Why
from tracer.record import hash_tree as built
from tracer.record import walk
from tracer.record.hash_tree import Hashed, Path, Tree, TreeNode
from tracer.record.lazy import Lazy
from tracer.record.steps import Step
from tracer.record.walk import Way
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block
from tracer.words.notation import itemset
from tracer.words.text import Text, joined

_GROUPS_SHOWN = 4


def sentence(step: Step) -> str:
    match step:
        case built.TreeStart(k, n, leaf_size, hashing):
            start = say("hash_tree.start", k=k, n=n, leaf_size=leaf_size)
            return joined([start, say(f"hash_tree.hash.{hashing.kind}", branches=hashing.branches)])
        case built.Insert():
            return _insert(step)
        case built.Split(path, leaf_size, groups):
            shown = [
                say("hash_tree.split.group", branch=branch, itemsets=listed(members, room=40))
                for branch, members in groups[:_GROUPS_SHOWN]
            ]
            parts = joined(shown + ["…"] * (len(groups) > len(shown)), "; ")
            return say(
                "hash_tree.split.leaf", leaf_size=leaf_size, at=hashed_at(path), groups=parts
            )
        case built.TreeDone(n, inner, leaves, overfull):
            done = say("hash_tree.done", n=n, inner=inner, leaves=len(leaves))
            return joined([done, *[say("hash_tree.overfull", n=overfull)] * bool(overfull)])
        case walk.WalkStart():
            return _walk_start(step)
        case walk.Hash():
            return _hash(step)
        case walk.WalkDone(matches=matches):
            found = {"n": len(matches), "matches": listed(matches)}
            return say(f"hash_tree.walk.{'done' if matches else 'none'}", **vars(step) | found)
    raise TypeError(f"no sentence for a {type(step).__name__}")


def evidence(step: Step) -> Iterator[Block]:
    match step:
        case built.TreeStart(branches=branches):
            rows = [(str(branch), some_items(items, 12)) for branch, items in branches]
            yield from first_rows([say("hash_tree.branch"), say("hash_tree.items")], rows)
        case walk.Hash(compared=compared, matches=matches):
            answers = {True: say("tables.yes"), False: say("tables.no")}
            found = set(matches)
            rows = [(itemset(each), answers[each in found]) for each in compared]
            yield from first_rows([say("hash_tree.candidate"), say("hash_tree.in_basket")], rows)


def leaf_table(tree: Tree, leaves: Sequence[TreeNode], most: int = ROWS_SHOWN) -> Iterator[Block]:
    def row(at: int) -> list[str]:
        return [path_name(leaves[at].path), listed(tree.itemsets(leaves[at].members))]

    header = [say("hash_tree.path"), say("hash_tree.candidates")]
    return first_rows(header, Lazy(len(leaves), row), most)


def path_name(path: Path) -> str:
    return " → ".join(map(str, path)) or say("hash_tree.root")


def hashed_at(path: Path) -> str:
    """Which of a candidate's items this node hashes: "1st" at the root."""
    n = len(path) + 1
    irregular = n % 10 in (1, 2, 3) and n % 100 // 10 != 1
    return say(f"hash_tree.ordinal.{n % 10 if irregular else 'other'}", n=n)


def some_items(items: Itemset, most: int) -> str:
    return ", ".join([*map(notation.name, items[:most]), *["…"] * (len(items) > most)])


def candidate_meant(tree: Tree, names: Names, written: object) -> int:
    codes = names.itemset(written)
    if codes not in tree.candidates:
        name = itemset(tree.items[code] for code in codes)
        raise TracerError(say("hash_tree.error.no_candidate", itemset=name, k=tree.k))
    return tree.candidates.index(codes)


def why_candidate(tree: Tree, candidate: int) -> Why:
    leaf, name = tree.descend(tree.route(candidate)), itemset(tree.itemset(candidate))
    way = _hashes(built.hashed(tree, candidate, len(leaf.path)))
    held = listed(tree.itemsets(leaf.members))
    key = "hash_tree.why.leaf" if leaf.path else "hash_tree.why.root"
    said = say(key, itemset=name, hashes=way, itemsets=held)
    return Why("stored", tree.insertion(candidate), (said,))


def why_node(tree: Tree, node: TreeNode) -> Why:
    values = {"path": path_name(node.path), "n": len(node.members), "leaf_size": tree.leaf_size}
    if node.children:
        cause = itemset(tree.itemset(node.split_by))
        said = say("hash_tree.why.inner", **values, at=hashed_at(node.path), itemset=cause)
        return Why("inner", tree.split_steps[tree.splits.index(node)], (said,))
    key = "overfull" if len(node.members) > tree.leaf_size else "holds"
    said = say(f"hash_tree.why.{key}", **values, itemsets=listed(tree.itemsets(node.members), 400))
    return Why("leaf", tree.insertion(node.members[-1]), (said,))


def why_walked(way: Way, candidate: int) -> Why:
    """Its `outcome` is matched, compared, or unreached."""
    tree = way.tree
    items, leaf = tree.itemset(candidate), tree.descend(tree.route(candidate))
    lacking = itemset(item for item in items if item not in way.basket)
    reached = leaf in way.leaves
    outcome = "matched" if candidate in way.matched else "compared" if reached else "unreached"
    said = say(f"hash_tree.why.{outcome}", itemset=itemset(items), lacking=lacking)
    visit = why_reached(way, leaf)
    return Why(outcome, visit.step, (said, *visit.sentences))


def why_reached(way: Way, node: TreeNode) -> Why:
    """How the basket came to a node, or the branch above it that no item took."""
    if step := way.reached_at.get(node.path):
        move = way.moves[step - 1]
        hashes = _hashes(zip((way.basket[at] for at in move.positions), move.path, strict=False))
        return Why("reached", step, (say("hash_tree.why.reached", hashes=hashes),))
    if not node.path:
        return Why("reached", 0, (say("hash_tree.why.start"),))
    depth = next(at for at in range(len(node.path)) if node.path[: at + 1] not in way.reached_at)
    above = node.path[:depth]
    tried = [
        way.basket[move.positions[-1]]
        for move in way.moves
        if move.path and move.path[:-1] == above
    ]
    values = {"path": path_name(above), "branch": node.path[depth], "items": itemset(tried)}
    said = say(f"hash_tree.why.{'missed' if tried else 'none_left'}", **values)
    return Why("unreached", way.reached_at[above], (said,))


def _hashes(hashed: Iterable[Hashed]) -> Text:
    """h(1) = 1, h(5) = 2"""
    return joined((f"h({notation.name(item)}) = {branch}" for item, branch in hashed), ", ")


def _insert(step: built.Insert) -> str:
    key = "root" if not step.hashed else "new" if step.held == 1 else "leaf"
    values = {"itemset": itemset(step.itemset), "hashes": _hashes(step.hashed), "held": step.held}
    said = [say(f"hash_tree.insert.{key}", **values)]
    if step.held > step.leaf_size:
        key = "stuck" if len(step.path) == len(step.itemset) else "full"
        said.append(say(f"hash_tree.insert.{key}", leaf_size=step.leaf_size))
    return joined(said)


def _walk_start(step: walk.WalkStart) -> str:
    n = len(step.basket)
    key = "every" if step.every_item else "short" if n < step.k else "enough"
    subsets = notation.large(comb(n, step.k))
    basket = Text([("{" + some_items(step.basket, 10) + "}", "name")])
    said = [say(f"hash_tree.walk.{key}", basket=basket, n=n, k=step.k, subsets=subsets)]
    if step.left_out:
        said.append(say("hash_tree.walk.left_out", items=itemset(step.left_out)))
    return joined(said)


def _hash(step: walk.Hash) -> str:
    said = [say("hash_tree.walk.at_root")]
    if step.chosen:
        *before, item = step.chosen
        values = {"before": itemset(before), "hashes": _hashes([(item, step.path[-1])])}
        said = [say(f"hash_tree.walk.{'later' if before else 'first'}", **values)]
    key: str = step.arrival
    if step.arrival == "leaf":
        key = "matches" if step.matches else "no_match"
    elif step.arrival == "inner" and not step.rest:
        key = "exhausted"
    shown = {"compared": listed(step.compared, 60), "matches": listed(step.matches, 60)}
    rest = some_items(step.rest, 6)
    return joined([*said, say(f"hash_tree.walk.{key}", **shown, rest=rest, n=len(step.matches))])
