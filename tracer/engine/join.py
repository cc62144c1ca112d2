"""The join: itemsets of size k from those of L_(k-1), in the three ways that textbooks teach."""

from collections.abc import Iterator

import numpy as np

from tracer.data.baskets import Array
from tracer.engine.budget import Budget
from tracer.engine.tables import new_table, starts_of_runs
from tracer.record.run import Frequent, Joins
from tracer.record.settings import JoinKind


def join(previous: Frequent, singles: Array, kind: JoinKind, budget: Budget) -> Joins:
    """Every join of L_(k-1). `singles` is L_1, which only the extend join uses."""
    rows, k = previous.rows, previous.rows.shape[1] + 1
    if kind == "extend":  # an itemset and a frequent item after its last
        after_last = singles[:, 0].searchsorted(rows[:, -1], side="right")
        left, right = pairs_in_ranges(after_last, len(singles) - after_last, k, budget)
        return _appended(kind, rows, singles, left, right)
    if kind == "overlap" and k > 2:  # any two itemsets that share all but one item
        return _overlapping(previous, budget)
    # Two itemsets that are alike but for their last item, as any two single items are.
    following = np.arange(1, len(rows) + 1)
    alike = _ends_of_groups(previous.subsets[:, -1]) - following
    return _appended(kind, rows, rows, *pairs_in_ranges(following, alike, k, budget))


def pairs_in_ranges(starts: Array, sizes: Array, k: int, budget: Budget) -> tuple[Array, Array]:
    """Each position i, paired with the `sizes[i]` positions from `starts[i]` on."""
    total = int(sizes.sum())
    budget.spend_on_joins(total, k)
    left = np.arange(len(sizes), dtype=np.int32).repeat(sizes)
    right = (starts - (sizes.cumsum() - sizes)).astype(np.int32).repeat(sizes)
    right += np.arange(total, dtype=np.int32)
    return left, right


def _ends_of_groups(values: Array) -> Array:
    """For each value, where the values equal to it end, once all are sorted."""
    return np.bincount(values).cumsum().take(values)


def _appended(kind: JoinKind, lefts: Array, rights: Array, left: Array, right: Array) -> Joins:
    """Each left parent followed by its partner's last item: all distinct, and already in order."""
    joined = new_table(len(left), lefts.shape[1] + 1)
    # No index is out of range; "clip" only spares NumPy a copy of the result.
    lefts.T.take(left, axis=1, out=joined.T[:-1], mode="clip")
    rights[:, -1].take(right, out=joined[:, -1], mode="clip")
    each = np.arange(len(joined), dtype=np.int32)
    return Joins(kind, lefts, rights, left, right, made=each, joined=joined, first=each)


def _overlapping(previous: Frequent, budget: Budget) -> Joins:
    rows = previous.rows
    left, right, added = _overlapping_pairs(previous, budget)
    unions = _as_numbers(_with_item(rows, left, added), len(left))
    in_order = unions.argsort()
    is_new = starts_of_runs(unions.take(in_order))
    made = np.empty(len(left), np.int32)
    made[in_order] = is_new.cumsum(dtype=np.int32) - 1
    first = np.minimum.reduceat(in_order, np.flatnonzero(is_new))
    joined = np.stack(list(_with_item(rows, left[first], added[first]))).T
    return Joins("overlap", rows, rows, left, right, made, joined, first)


def _overlapping_pairs(previous: Frequent, budget: Budget) -> tuple[Array, Array, Array]:
    """The left parents, the right parents, and the item that each right adds to its left."""
    size = previous.rows.shape[1]
    # An entry is an itemset with one item left out. Last items first puts its partners in order.
    remains, left_out = previous.subsets[:, ::-1].ravel(), previous.rows[:, ::-1].ravel()
    grouped = np.sort(remains.astype(np.int64) << 32 | np.arange(len(remains))).astype(np.int32)
    following = np.empty_like(grouped)
    following[grouped] = np.arange(1, len(grouped) + 1)
    one, other = pairs_in_ranges(following, _ends_of_groups(remains) - following, size + 1, budget)
    other = grouped.take(other)
    return one // size, other // size, left_out.take(other)


def _with_item(rows: Array, chosen: Array, added: Array) -> Iterator[Array]:
    """The columns of the `chosen` rows, with one more item put in its place in each."""
    chosen = chosen.astype(np.intp)
    for column in rows.T:
        item = column.take(chosen)
        yield np.minimum(item, added)
        added = np.maximum(item, added)
    yield added


def _as_numbers(columns: Iterator[Array], rows: int) -> Array:
    """One number for each row, which sorts as the row does: its items are the digits."""
    numbers, span = np.zeros(rows, np.int64), 1
    for column in columns:
        base = int(column.max(initial=0)) + 1
        if span * base >= 1 << 63:  # no room for another digit, so close the gaps between them
            numbers, span = np.unique(numbers, return_inverse=True)[1], rows
        numbers *= base
        numbers += column
        span *= base
    return numbers
