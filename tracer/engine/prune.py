"""The prune: a joined itemset stays only if every subset one item smaller is in L_(k-1)."""

from collections.abc import Callable, Iterator

import numpy as np

from tracer.data.baskets import Array
from tracer.engine.tables import new_table
from tracer.record.run import MISSING, Candidates, Frequent, Joins

_CELLS_PER_LOOK_UP = 24  # filling this many cells of a table costs about one binary search
_MOST_CELLS = 1 << 26  # 256 MB


def prune(joins: Joins, previous: Frequent, related: Array | None = None) -> Candidates:
    """Look every subset up in L_(k-1). No basket is read.

    `related` holds pairs of item codes, such as an item and its ancestor, that are pruned from
    C_2. Any larger itemset with such a pair in it then lacks a subset.
    """
    subsets = look_up_subsets(joins, previous)
    stays = subsets.min(axis=1) != MISSING
    if related is not None and subsets.shape[1] == 2:
        as_number = np.array([1 << 32, 1])
        stays &= ~np.isin(joins.joined @ as_number, np.sort(related.reshape(-1, 2)) @ as_number)
    return Candidates(joins, joins.joined, subsets, np.flatnonzero(stays))


def look_up_subsets(joins: Joins, previous: Frequent) -> Array:
    """For each joined itemset and each of its items, the row of L_(k-1) that lacks just that item.

    A joined itemset is its left parent plus one added item. One subset is that parent. Each of
    the others is a subset of the parent, whose row in L_(k-2) is on record, plus the added item.
    So a look-up compares one pair of numbers, however large k is.
    """
    joined, k = joins.joined, joins.joined.shape[1]
    subsets = new_table(len(joined), k)
    if joins.kind == "overlap" and k > 2:  # the added item may stand anywhere
        parent = joins.left[joins.first]
        added = joined.sum(axis=1) - previous.rows.sum(axis=1)[parent]
        subsets[:] = parent[:, None]
        for j, found in enumerate(_look_up(previous, parent, added, k - 1, slice(None))):
            np.copyto(subsets[:, j], found, where=joined[:, j] < added)
            np.copyto(subsets[:, j + 1], found, where=joined[:, j + 1] > added)
        return subsets

    # The added item stands last. A right parent that is from L_(k-1) needs no look-up either.
    subsets[:, -1], subsets[:, -2] = joins.left, joins.right
    if unknown := k - 1 if joins.kind == "extend" and k > 2 else k - 2:
        last = slice(-1, None)
        for j, found in enumerate(_look_up(previous, joins.left, joined[:, -1], unknown, last)):
            subsets[:, j] = found
    return subsets


def _look_up(
    previous: Frequent, parent: Array, added: Array, positions: int, places: slice
) -> Iterator[Array]:
    """For each of the first `positions`, the row that is `parent` with that item swapped for
    `added`. `places` are the columns in which the added item can stand."""
    rests, items = previous.subsets[:, places], previous.rows[:, places]
    # Number these items from 1 and all others 0, so that a pair makes one small number.
    occurs = np.zeros(max(items.max(), added.max(initial=0)) + 1, bool)
    occurs[items] = True
    digit, base = occurs.cumsum() * occurs, np.int64(np.count_nonzero(occurs) + 1)

    span = int((previous.subsets.max() + 1) * base)
    find = _finder(rests * base + digit[items], span, len(parent) * positions)
    parent, added = parent.astype(np.intp), digit.take(added)
    for j in range(positions):
        wanted = (previous.subsets[:, j] * base).take(parent)
        wanted += added
        yield find(wanted)


def _finder(keys: Array, span: int, look_ups: int) -> Callable[[Array], Array]:
    """A function from numbers below `span` to the rows of `keys` that hold them, or MISSING."""
    if span <= min(look_ups * _CELLS_PER_LOOK_UP, _MOST_CELLS):
        table = np.full(span, MISSING, np.int32)
        table[keys] = np.arange(len(keys), dtype=np.int32)[:, None]
        return table.take

    order = keys.argsort(axis=None, kind="stable")
    in_order, rows = keys.ravel()[order], order // keys.shape[1]

    def search(wanted: Array) -> Array:
        at = in_order[:-1].searchsorted(wanted)
        return np.where(in_order.take(at) == wanted, rows.take(at), MISSING)

    return search
