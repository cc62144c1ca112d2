"""One basket's way through a hash tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from tracer.data.baskets import Itemset
from tracer.record.hash_tree import Path, Tree, TreeNode
from tracer.record.steps import Step
from tracer.record.timeline import Chapter

# Where a branch leads: to an inner node or a leaf, to one that was reached before, or nowhere.
Arrival = Literal["inner", "leaf", "again", "nowhere"]


class Move(NamedTuple):
    """The basket's items at these positions were hashed in turn, and led along this path."""

    positions: tuple[int, ...]
    path: Path
    arrival: Arrival


@dataclass(frozen=True, eq=False)
class Way:
    """Move number m is step m + 1."""

    tree: Tree
    basket: Itemset
    left_out: Itemset  # items that are in no candidate and have no branch
    every_item: bool
    moves: Sequence[Move]
    matches: Sequence[int]  # candidates, ascending

    @cached_property
    def reached_at(self) -> dict[Path, int]:
        """The step at which each node was first reached."""
        moves = enumerate(self.moves, 1)
        firsts = {move.path: at for at, move in moves if move.arrival in ("inner", "leaf")}
        return {(): 0, **firsts}

    @cached_property
    def leaves(self) -> list[TreeNode]:
        return [self.tree.descend(move.path) for move in self.moves if move.arrival == "leaf"]

    @cached_property
    def compared(self) -> list[int]:
        return [candidate for leaf in self.leaves for candidate in leaf.members]

    @cached_property
    def matched(self) -> frozenset[int]:
        return frozenset(self.matches)


class WalkStart(Step):
    basket: Itemset
    left_out: Itemset
    k: int
    every_item: bool


class Hash(Step):
    """The last of the `chosen` items is hashed. A basket that is still at the root has none."""

    chosen: Itemset
    rest: Itemset  # the items after it
    path: Path
    arrival: Arrival
    compared: Sequence[Itemset]  # the candidates of a leaf that is reached for the first time
    matches: Sequence[Itemset]


class WalkDone(Step):
    reached: int
    leaves: int
    compared: int
    candidates: int
    matches: Sequence[Itemset]


def chapters(way: Way) -> Iterator[Chapter]:
    tree = way.tree
    start = WalkStart(way.basket, way.left_out, tree.k, way.every_item)
    yield Chapter("start", tree.k, 1, lambda _: start)
    yield Chapter("walk", tree.k, len(way.moves), lambda at: _hash(way, way.moves[at]))
    yield Chapter("done", tree.k, 1, lambda _: _done(way))


def _hash(way: Way, move: Move) -> Hash:
    tree = way.tree
    compared = tree.descend(move.path).members if move.arrival == "leaf" else []
    return Hash(
        tuple(way.basket[at] for at in move.positions),
        way.basket[max(move.positions, default=-1) + 1 :],
        move.path,
        move.arrival,
        tree.itemsets(compared),
        tree.itemsets([each for each in compared if each in way.matched]),
    )


def _done(way: Way) -> WalkDone:
    tree = way.tree
    sizes = len(way.leaves), len(tree.leaves), len(way.compared), len(tree.candidates)
    return WalkDone(*sizes, tree.itemsets(way.matches))
