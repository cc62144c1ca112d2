"""Hash trees: what `tracer.hash_tree` and `trace.hash_tree` give, and a basket's walk."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tracer.data.baskets import Item, Itemset
from tracer.data.names import Names
from tracer.data.reading import read
from tracer.engine import hash_tree as engine
from tracer.explain import hash_tree as words
from tracer.explain.evidence import ROWS_SHOWN, first_rows, headers
from tracer.explain.why import Why
from tracer.record import hash_tree as built
from tracer.record import walk as walked
from tracer.record.hashing import hashing_of, item_list
from tracer.record.lazy import Lazy
from tracer.record.settings import whole
from tracer.record.steps import Narrator
from tracer.record.timeline import Timeline
from tracer.topics.pictured import Pictured
from tracer.views.reports import SOLUTION_ROWS
from tracer.words.catalogue import TracerError, say, speaking
from tracer.words.document import Block, Heading
from tracer.words.options import checked, switch

if TYPE_CHECKING:
    from tracer.exercises.model import Question
    from tracer.views.lattice.scene import Scene
    from tracer.views.player.script import Script


class HashTree(Pictured):
    """The tree of one C_k. Its steps put the candidates in one by one, and split full leaves."""

    def __init__(self, record: built.Tree, lang: str | None, *, knows_every_item: bool) -> None:
        self.record, self.lang, self._knows_every_item = record, lang, knows_every_item
        self._names = Names(record.items)

    @cached_property
    def steps(self) -> Timeline:
        return Timeline(built.chapters(self.record), _narrator(self))

    @property
    def leaves(self) -> Sequence[list[Itemset]]:
        """Left to right, each as its candidates."""
        return _leaves(self.record, self.record.leaves)

    @checked
    def walk(self, basket: object, *, every_item: bool = False) -> "Walk":
        """Count one basket, given as its items or as text.

        An item is hashed only if enough follow it to complete a candidate, unless `every_item`.
        """
        with self.voice():
            if self._knows_every_item:  # so an unknown one is a slip
                items = [self.record.items[code] for code in self._names.in_turn(basket)]
            else:
                items = item_list(basket, self.record.items)
            every_item = switch("every_item", every_item)
            return Walk(engine.walk(self.record, items, every_item), self.lang).made_from(self)

    def why(self, candidate: object) -> Why:
        """The hashes that lead to its leaf."""
        with self.voice():
            at = words.candidate_meant(self.record, self._names, candidate)
            return words.why_candidate(self.record, at)

    def question(self, kind: str = "hash_tree", **options: Any) -> "Question":
        """A "hash_tree" or a "hash_walk" question on this tree."""
        from tracer.exercises.questions import question

        with self.voice():
            return question(self.record, kind, **options)

    def script(self) -> "Script":
        from tracer.views.hash_tree.script import TreeScript

        return TreeScript(self.record, self.steps)

    def blocks(self) -> Iterator[Block]:
        yield Heading(say("hash_tree.title", k=self.record.k), 1)
        yield from self.steps[0].blocks()
        yield words.sentence(self.steps[-1])
        yield from words.leaf_table(self.record, self.record.leaves)

    def solution(self) -> Iterator[Block]:
        yield from self.blocks()
        yield from _step_table(self.steps, SOLUTION_ROWS)

    def _scene(self, index: int, /) -> "Scene":
        from tracer.views.hash_tree.picture import building_scene
        from tracer.views.lattice.figure import SLIDE

        return building_scene(self.record, self.steps, index, SLIDE)


class Walk(Pictured):
    """One basket's way through a hash tree. Its steps hash one item each."""

    def __init__(self, record: walked.Way, lang: str | None) -> None:
        self.record, self.lang = record, lang

    @cached_property
    def steps(self) -> Timeline:
        return Timeline(walked.chapters(self.record), _narrator(self))

    @property
    def leaves(self) -> Sequence[list[Itemset]]:
        """Those that the basket reaches, in that order."""
        return _leaves(self.record.tree, self.record.leaves)

    @property
    def compared(self) -> Sequence[Itemset]:
        """The candidates of those leaves, each once."""
        return self.record.tree.itemsets(self.record.compared)

    @property
    def matches(self) -> Sequence[Itemset]:
        """The candidates that the basket holds."""
        return self.record.tree.itemsets(self.record.matches)

    def why(self, candidate: object) -> Why:
        """Its `outcome` is matched, compared (and not in the basket), or unreached."""
        tree = self.record.tree
        with self.voice():
            at = words.candidate_meant(tree, Names(tree.items), candidate)
            return words.why_walked(self.record, at)

    def script(self) -> "Script":
        from tracer.views.hash_tree.script import WalkScript

        return WalkScript(self.record, self.steps)

    def blocks(self, most: int = ROWS_SHOWN) -> Iterator[Block]:
        yield Heading(say("hash_tree.walk.title"), 1)
        yield words.sentence(self.steps[0])
        yield from _step_table(self.steps, most)
        yield words.sentence(self.steps[-1])

    def solution(self) -> Iterator[Block]:
        return self.blocks(SOLUTION_ROWS)

    def _scene(self, index: int, /) -> "Scene":
        from tracer.views.hash_tree.picture import walking_scene
        from tracer.views.lattice.figure import SLIDE

        return walking_scene(self.record, index, SLIDE)


@checked
def hash_tree(
    candidates: Any,
    *,
    hash: object = 3,
    leaf_size: int = 3,
    order: Iterable[Item] | None = None,
    lang: str | None = None,
) -> HashTree:
    """The hash tree of these candidates, which are whatever `tracer.read` takes.

    `hash` is a number of branches: a whole-number item goes by its remainder, and any other by
    that of its place in the order. It may also be a list of each branch's items, a dict of item
    to branch, or a function. Candidates of mixed sizes are a TracerError.

    >>> hash_tree([{1, 2}, {1, 3}, {2, 3}], hash=2, leaf_size=2).walk([1, 3]).matches
    [(1, 3)]
    """
    with speaking(lang):
        given = read(candidates, layout="baskets", lang=lang)
        sizes = sorted({len(each) for each in given})
        if len(sizes) > 1 or sizes == [0]:
            raise TracerError(say("hash_tree.error.mixed_sizes", sizes=sizes))
        first = [] if order is None else item_list(order, given.items)
        items = tuple(dict.fromkeys([*first, *given.items]))
        code_of = {item: code for code, item in enumerate(items)}
        rows = dict.fromkeys(tuple(sorted(code_of[item] for item in each)) for each in given)
        tree = engine.build(
            items, list(rows), hashing_of(hash, items), whole("leaf_size", leaf_size)
        )
        return HashTree(tree, lang, knows_every_item=False).made_from(given)


def _narrator(owner: Pictured) -> Narrator:
    return Narrator(words.sentence, words.evidence, owner.voice)


def _leaves(tree: built.Tree, leaves: Sequence[built.TreeNode]) -> Sequence[list[Itemset]]:
    return Lazy(len(leaves), lambda at: list(tree.itemsets(leaves[at].members)))


def _step_table(steps: Timeline, most: int) -> Iterator[Block]:
    """The steps between the first and the last."""
    rows = Lazy(len(steps) - 2, lambda at: (str(at + 1), words.sentence(steps[at + 1])))
    return first_rows(headers("step", "what_happens"), rows, most)
