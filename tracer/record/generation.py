"""The steps from L_(k-1) to C_k, read off the arrays of the join and the prune."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from tracer.data.baskets import Array, Itemset
from tracer.record.lazy import Lazy
from tracer.record.run import MISSING, Candidates, Joins, without
from tracer.record.steps import CandidatesDone, Join, NoJoin, Prune
from tracer.record.timeline import Chapter

Namer = Callable[[Iterable[int]], Itemset]


def itemsets(named: Namer, rows: Array, chosen: Array | None = None) -> Sequence[Itemset]:
    """Rows of item codes, or the `chosen` ones among them, as tuples of items."""
    if chosen is None:
        return Lazy(len(rows), lambda i: named(rows[i].tolist()))
    return Lazy(len(chosen), lambda i: named(rows[chosen[i]].tolist()))


class JoinSteps:
    """Each itemset of L_(k-1) has its turn: its joins, then the others it does not join with."""

    def __init__(self, named: Namer, joins: Joins) -> None:
        self.named, self.joins = named, joins
        self.k = int(joins.joined.shape[1])

    @cached_property
    def _first_joins(self) -> Array:
        """Where each itemset's joins begin, and last their total."""
        return self.joins.left.searchsorted(np.arange(len(self.joins.lefts) + 1, dtype=np.int32))

    @cached_property
    def _turns(self) -> Array:
        """Where each itemset's turn begins, and last the number of steps."""
        joins, partners = self.joins, np.diff(self._first_joins)
        if joins.kind == "extend":
            refused = len(joins.rights) - (self.k - 1) - partners
        else:
            partners += np.bincount(joins.right, minlength=len(joins.lefts))
            refused = len(joins.lefts) - 1 - partners
        turns: Array = self._first_joins + np.concatenate(([0], (refused > 0).cumsum()))
        return turns

    def __len__(self) -> int:
        return int(self._turns[-1])

    def offset(self, join: int) -> int:
        """The place of a join among these steps."""
        left = self.joins.left[join]
        return int(self._turns[left] + join - self._first_joins[left])

    def progress(self, offset: int) -> tuple[int, int]:
        """Whose turn a step is, and how many joins there have been when it is over."""
        left = bisect_right(self._turns, offset) - 1
        done = self._first_joins[left] + offset - self._turns[left] + 1
        return left, int(min(done, self._first_joins[left + 1]))

    def step(self, offset: int) -> Join | NoJoin:
        left, done = self.progress(offset)
        if done and self.offset(done - 1) == offset:
            return self.join(done - 1)
        others = itemsets(self.named, self.joins.rights, self._refused(left))
        return NoJoin(self.k, self.joins.kind, self.named(self.joins.lefts[left].tolist()), others)

    def join(self, at: int) -> Join:
        joins, named = self.joins, self.named
        left, right = joins.lefts[joins.left[at]].tolist(), joins.rights[joins.right[at]].tolist()
        return Join(
            self.k,
            joins.kind,
            parents=(named(left), named(right)),
            shared=named(code for code in left if code in right),
            itemset=named(joins.joined[joins.made[at]].tolist()),
            duplicate=bool(joins.first[joins.made[at]] != at),
        )

    def _refused(self, left: int) -> Array:
        joins, (start, end) = self.joins, self._first_joins[left : left + 2]
        refused = np.ones(len(joins.rights), bool)
        refused[joins.right[start:end]] = False
        if joins.kind == "extend":
            refused[joins.rights[:, 0].searchsorted(joins.lefts[left])] = False
        else:
            refused[left] = False
            refused[joins.left[:start][joins.right[:start] == left]] = False
        return np.flatnonzero(refused)


def prune_step(named: Namer, candidates: Candidates, row: int) -> Prune:
    codes = tuple(candidates.joined[row].tolist())
    positions = range(len(codes))[::-1]  # leaving out the last item first gives item order
    subsets = {at: named(without(codes, at)) for at in positions}
    missing = tuple(subsets[at] for at in positions if candidates.subsets[row, at] == MISSING)
    related = None if candidates.related is None else named(candidates.related_in(codes))
    return Prune(len(codes), named(codes), tuple(subsets.values()), missing, related)


def candidate_chapters(
    named: Namer, candidates: Candidates, joins: JoinSteps | None
) -> Iterable[Chapter]:
    """Join, prune, and the finished C_k."""
    k, joined = candidates.k, len(candidates.joined)
    if joins is not None:
        yield Chapter("join", k, len(joins), joins.step)
        yield Chapter("prune", k, joined, lambda row: prune_step(named, candidates, row))
    kept = itemsets(named, candidates.joined, candidates.kept)
    yield Chapter("candidates", k, 1, lambda _: CandidatesDone(k, joined, kept))
