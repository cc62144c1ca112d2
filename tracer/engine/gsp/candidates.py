"""GSP's join and prune, on tables of tokens. No customer is read."""

import numpy as np

from tracer.data.baskets import Array
from tracer.data.sequences import OPENS
from tracer.engine.budget import Budget
from tracer.engine.join import pairs_in_ranges
from tracer.engine.tables import new_table
from tracer.record.run import MISSING, Candidates, Frequent, Joins


def join(previous: Frequent, budget: Budget) -> Joins:
    """One sequence joins another if, without its first item, it is the other without its last.

    The other's last item is added, in a basket of its own if it was in one there.
    """
    rows, k = previous.rows, previous.rows.shape[1] + 1
    if k == 2:  # any item may follow a, and one that comes after a may also share its basket
        left, right, last = _pairs(previous, budget)
    else:
        heads, tails = previous.subsets[:, -1], previous.subsets[:, 0]
        starts, ends = heads.searchsorted(tails), heads.searchsorted(tails, side="right")
        left, right = pairs_in_ranges(starts, ends - starts, k, budget)
        last = rows[:, -1].take(right)
    joined = new_table(len(left), k)
    rows.T.take(left, axis=1, out=joined.T[:-1], mode="clip")
    joined[:, -1] = last
    each = np.arange(len(joined), dtype=np.int32)
    return Joins("prefix", rows, rows, left, right, made=each, joined=joined, first=each)


def _pairs(singles: Frequent, budget: Budget) -> tuple[Array, Array, Array]:
    n = len(singles)
    budget.spend_on_joins(n * n + n * (n - 1) // 2, 2)
    allowed = np.ones((n, n, 2), bool)
    allowed[:, :, 0] = ~np.tri(n, dtype=bool)
    left, right, opens = (each.astype(np.int32) for each in allowed.nonzero())
    return left, right, singles.rows[:, 0].take(right) - OPENS + opens


def prune(joins: Joins, previous: Frequent) -> Candidates:
    """A joined sequence stays only if, whichever item is dropped, the rest is in L_(k-1)."""
    joined, k = joins.joined, joins.joined.shape[1]
    subsets = new_table(len(joined), k)
    subsets[:, 0], subsets[:, -1] = joins.right, joins.left
    # A sequence is known by two numbers: its row without its last item, and its last token.
    known = previous.subsets[:, -1].astype(np.int64) << 32 | previous.rows[:, -1]
    for j in range(1, k - 1):
        last = joined[:, -1] | joined[:, j] & OPENS if j == k - 2 else joined[:, -1]
        wanted = previous.subsets[:, j].take(joins.left).astype(np.int64) << 32 | last
        at = known[:-1].searchsorted(wanted)
        subsets[:, j] = np.where(known.take(at) == wanted, at, MISSING)
    return Candidates(joins, joined, subsets, np.flatnonzero(subsets.min(axis=1) != MISSING))
