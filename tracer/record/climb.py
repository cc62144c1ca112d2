"""A climb through a hierarchy, and its steps: for each item, does it stay or go up?"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Literal

import numpy as np

from tracer.data.baskets import Array, Item, Itemset
from tracer.data.hierarchy import TOP, Placed
from tracer.record.lazy import Lazy
from tracer.record.steps import Narrator, Step
from tracer.record.timeline import Chapter, Timeline

# "top" is rare, with nowhere to climb to.
Move = Literal["stays", "climbs", "top"]


@dataclass(frozen=True, eq=False)
class ClimbRun:
    placed: Placed
    min_count: int
    is_average: bool  # no threshold was given, so it is the items' average count
    counts: Array  # of each node when its turn came: its own baskets and those that climbed to it
    ends: Array  # the node at which each item ends

    @cached_property
    def turns(self) -> Array:
        """The nodes that face a choice, the deepest first."""
        tree, nodes = self.placed.tree, np.flatnonzero(self.counts)
        return nodes[np.lexsort((tree.parents[nodes], -tree.levels[nodes]))]

    @cached_property
    def partial(self) -> set[int]:
        """The categories that took in some of what is under them, while the rest stayed below."""
        tree, final = self.placed.tree, np.unique(self.ends)
        above_some = tree.lineage(final)[1][len(final) :]
        took_in = tree.parents[(self.counts > 0) & (self.counts < self.min_count)]
        return set(np.intersect1d(above_some, took_in).tolist())

    def move(self, node: int) -> Move:
        if self.counts[node] >= self.min_count:
            return "stays"
        return "top" if self.placed.tree.parents[node] == TOP else "climbs"

    def members(self, node: int) -> Array:
        """The items that a node stands for when its turn comes."""
        tree, level = self.placed.tree, int(self.placed.tree.levels[node])
        under = tree.lifted(self.placed.nodes, level) == node
        return np.flatnonzero(under & (tree.levels[self.ends] <= level))

    def holding(self, node: int) -> Array:
        """The positions of the baskets that hold it then."""
        each = [self.placed.baskets.holding([item]) for item in self.members(node).tolist()]
        return np.unique(np.concatenate(each))


class ClimbStart(Step):
    items: int
    counts: tuple[int, int]  # the least and the greatest
    rare: int
    min_count: int
    is_average: bool


class Choice(Step):
    item: Item
    members: Itemset  # the items of the data that it stands for
    others_stayed: bool  # so that it is only part of its category
    baskets: Sequence[Hashable]
    count: int
    min_count: int
    move: Move
    parent: Item | None


class ClimbDone(Step):
    items: tuple[int, int]  # before and after
    before: tuple[int, int]  # the least and the greatest count
    after: tuple[int, int]
    rare: int


class ClimbHistory(Timeline):
    def __init__(self, run: ClimbRun, narrator: Narrator) -> None:
        self.run = run
        self.step_of = {node: at for at, node in enumerate(run.turns.tolist(), 1)}
        super().__init__(self._chapters(), narrator)

    def node_at(self, index: int) -> int | None:
        """The node whose choice a step is."""
        return int(self.run.turns[index - 1]) if 0 < index < len(self) - 1 else None

    def choice(self, node: int) -> Choice:
        run, baskets, tree = self.run, self.run.placed.baskets, self.run.placed.tree
        members, count, parent = run.members(node), int(run.counts[node]), tree.parents[node]
        held = cache(lambda: run.holding(node))
        return Choice(
            tree.names[node],
            baskets.named(members.tolist()),
            node in run.partial,
            Lazy(count, lambda i: baskets.ids[int(held()[i])]),
            count,
            run.min_count,
            run.move(node),
            None if parent == TOP else tree.names[parent],
        )

    def _chapters(self) -> Iterable[Chapter]:
        run, tree = self.run, self.run.placed.tree
        before, after = run.placed.baskets.item_counts, run.counts[np.unique(run.ends)]
        rare, left = (int((counts < run.min_count).sum()) for counts in (before, after))
        start = ClimbStart(len(before), span(before), rare, run.min_count, run.is_average)
        yield Chapter("start", 0, 1, lambda _: start)
        for level in range(tree.depth, 0, -1):
            nodes = run.turns[tree.levels[run.turns] == level]
            yield Chapter("level", level, len(nodes), partial(self._choice_among, nodes))
        done = ClimbDone((len(before), len(after)), span(before), span(after), left)
        yield Chapter("done", 0, 1, lambda _: done)

    def _choice_among(self, nodes: Array, at: int) -> Choice:
        return self.choice(int(nodes[at]))


def span(counts: Array) -> tuple[int, int]:
    return (int(counts.min()), int(counts.max())) if len(counts) else (0, 0)
