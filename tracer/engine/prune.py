"""The prune: a joined itemset stays only if every subset one item smaller is in L_(k-1)."""

import numpy as np

from tracer.data.baskets import Array
from tracer.record.run import MISSING, Candidates, Frequent, Joins


def prune(joins: Joins, previous: Frequent) -> Candidates:
    """Look every subset up in L_(k-1). No basket is read."""
    subsets = look_up_subsets(joins, previous)
    kept = np.flatnonzero((subsets != MISSING).all(axis=1))
    return Candidates(joins, joins.joined, subsets, kept)


def look_up_subsets(joins: Joins, previous: Frequent) -> Array:
    """For each joined itemset and each of its items, the row of L_(k-1) that lacks just that item.

    A joined itemset is its left parent plus one added item. One subset is that parent. Each of
    the others is a subset of the parent, whose row in L_(k-2) is on record, plus the added item.
    So a look-up compares one pair of numbers, however large k is.
    """
    parent = joins.left[joins.first]
    added = joins.joined.sum(axis=1) - previous.rows.sum(axis=1)[parent]
    is_added = joins.joined == added[:, None]

    # An item that was added at the end can only be the last of a subset.
    columns = slice(-1, None) if is_added[:, -1].all() else slice(None)
    known = _pair(previous.subsets[:, columns], previous.rows[:, columns])
    order = np.argsort(known, axis=None, kind="stable")
    keys, rows = known.ravel()[order], order // known.shape[1]

    wanted = _pair(previous.subsets[parent], added[:, None]).ravel()
    at = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    subsets = np.empty_like(joins.joined)
    subsets[is_added] = parent
    subsets[~is_added] = np.where(keys[at] == wanted, rows[at], MISSING)
    return subsets


def _pair(row: Array, item: Array) -> Array:
    """Two numbers as one, which sorts by the first and then by the second."""
    pair: Array = row.astype(np.int64) << 32 | item
    return pair
