"""The join: itemsets of size k from those of L_(k-1), in the three ways that textbooks teach."""

import numpy as np

from tracer.data.baskets import Array
from tracer.engine.budget import Budget
from tracer.record.run import Frequent, Joins
from tracer.record.settings import JoinKind


def join(previous: Frequent, singles: Array, kind: JoinKind, budget: Budget) -> Joins:
    """Every join of L_(k-1). `singles` is L_1, which only the extend join uses."""
    rows, size = previous.rows, previous.rows.shape[1]
    match kind:
        case "prefix":  # two itemsets that are alike but for their last item
            left, right = pairs_alike(previous.subsets[:, -1], size + 1, budget)
            return _appended(kind, rows, rows, left, right)
        case "extend":  # an itemset and a frequent item after its last
            after_last = singles[:, 0].searchsorted(rows[:, -1], side="right")
            left, right = pairs_in_ranges(after_last, len(singles) - after_last, size + 1, budget)
            return _appended(kind, rows, singles, left, right)
        case "overlap":  # any two itemsets that share all but one item
            return _overlapping(previous, budget)


def pairs_alike(shared: Array, k: int, budget: Budget) -> tuple[Array, Array]:
    """Every pair of positions i < j that have the same value in `shared`, which is sorted."""
    following = np.arange(1, len(shared) + 1)
    return pairs_in_ranges(following, shared.searchsorted(shared, "right") - following, k, budget)


def pairs_in_ranges(starts: Array, sizes: Array, k: int, budget: Budget) -> tuple[Array, Array]:
    """Each position i, paired with the `sizes[i]` positions from `starts[i]` on."""
    total = int(sizes.sum())
    budget.spend_on_joins(total, k)
    left = np.arange(len(sizes), dtype=np.int32).repeat(sizes)
    right = (starts - (sizes.cumsum() - sizes)).astype(np.int32).repeat(sizes)
    right += np.arange(total, dtype=np.int32)
    return left, right


def _appended(kind: JoinKind, lefts: Array, rights: Array, left: Array, right: Array) -> Joins:
    """Each left parent followed by its partner's last item: all distinct, and already in order."""
    joined = np.column_stack((lefts.take(left, axis=0), rights[:, -1].take(right)))
    each = np.arange(len(joined), dtype=np.int32)
    return Joins(kind, lefts, rights, left, right, made=each, joined=joined, first=each)


def _overlapping(previous: Frequent, budget: Budget) -> Joins:
    rows, size = previous.rows, previous.rows.shape[1]
    # One entry for each way of leaving an item out of an itemset, grouped by what remains.
    entries = np.argsort(previous.subsets, axis=None, kind="stable").astype(np.int32)
    one, other = pairs_alike(previous.subsets.ravel()[entries], size + 1, budget)
    left, right, added = entries[one] // size, entries[other] // size, rows.ravel()[entries[other]]
    in_turn = np.lexsort((right, left))
    left, right = left[in_turn], right[in_turn]
    unions = np.sort(np.column_stack((rows[left], added[in_turn])), axis=1)

    in_order = np.lexsort(unions.T[::-1])
    is_new = starts_of_runs(unions[in_order])
    made = np.empty(len(unions), np.int32)
    made[in_order] = is_new.cumsum() - 1
    first = in_order[is_new]
    return Joins("overlap", rows, rows, left, right, made, unions[first], first)


def starts_of_runs(rows: Array) -> Array:
    """Whether each row differs from the one before it."""
    is_new = np.ones(len(rows), bool)
    is_new[1:] = (rows[1:] != rows[:-1]).any(axis=1)
    return is_new
