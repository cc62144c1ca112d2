"""The count: how many baskets hold each candidate."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from tracer.data.baskets import Array, Baskets
from tracer.engine.tables import only, starts_of_runs
from tracer.record.run import Candidates

_WORDS_AT_ONCE = _ENTRIES_AT_ONCE = 1 << 16  # small enough to stay in the processor's cache
_WORDS_PER_PAIR = 5  # meeting a pair in a basket costs about as much as this many words

# The distinct starts of one length: the last item of each, and which shorter start it continues.
Tier = tuple[Array, Array]


class Counter:
    """Each frequent item is a row of bits, one for each basket, and an itemset is their AND."""

    def __init__(self, baskets: Baskets, min_count: int) -> None:
        is_frequent = baskets.item_counts >= min_count
        self.items = int(np.count_nonzero(is_frequent))
        self.rank = is_frequent.cumsum() - 1  # of each item within L_1
        # The baskets without their infrequent items: their ranks end to end, and their sizes.
        wanted = is_frequent.take(baskets.codes)
        self.ranks = self.rank.take(baskets.codes.compress(wanted))
        so_far = np.zeros(len(wanted) + 1, np.int32)
        wanted.cumsum(dtype=np.int32, out=so_far[1:])
        self.sizes = np.diff(so_far.take(baskets.starts)).astype(np.int64)

    def count(self, candidates: Candidates, done: Callable[[float], None]) -> Array:
        """The count of each itemset of C_k, for k of 2 or more. `done` hears the share so far."""
        words = -(-int(np.count_nonzero(self.sizes >= candidates.k)) // 64)
        total = len(candidates.kept)
        if not words or not total:
            return np.zeros(total, np.int32)
        if candidates.k == 2:
            meetings = int((self.sizes * (self.sizes - 1)).sum()) // 2
            if meetings * _WORDS_PER_PAIR < total * words:
                return only(self._count_pairs(done), candidates.kept)

        bits = np.ascontiguousarray(self._bits[:, :words])
        tiers = self._tiers(candidates)
        counts = np.empty(total, np.int32)
        chunk = max(_WORDS_AT_ONCE // words, 8)
        for start in range(0, total, chunk):
            done(start / total)
            held = _baskets_holding(bits, tiers, start, start + chunk)
            np.bitwise_count(held).sum(axis=1, dtype=np.int32, out=counts[start : start + chunk])
        return counts

    @cached_property
    def _bits(self) -> Array:
        """(items, words). Long baskets come first, so level k can leave off those too short."""
        place = np.empty_like(self.sizes)
        place[_largest_first(self.sizes)] = np.arange(len(place))
        words = -(-len(place) // 64)
        word = self.ranks * words
        word += (place >> 6).repeat(self.sizes)
        bits = np.zeros(self.items * words, np.uint64)
        np.add.at(bits, word, (np.uint64(1) << (place & 63).astype(np.uint64)).repeat(self.sizes))
        return bits.reshape(-1, words)

    def _tiers(self, candidates: Candidates) -> list[Tier]:
        """C_k as a tree, from single items down, so that itemsets share the work on their start."""
        rows = candidates.kept
        shared = np.zeros(len(rows), bool)
        tiers = []
        for column in only(candidates.joined, rows).T:
            is_new = starts_of_runs(column) | shared
            new = np.flatnonzero(is_new)
            above = shared.take(new).cumsum(dtype=np.int32) - 1
            tiers.append((self.rank.take(column.take(new)).astype(np.int32), above))
            shared = is_new
        return tiers

    def _count_pairs(self, done: Callable[[float], None]) -> Array:
        """Every pair of L_1, in order. In sparse data most never meet, so visit those that do."""
        first = np.arange(self.items)
        before = first * (2 * self.items - first - 3) // 2 - 1  # pair (a, b) is at before[a] + b
        counts = np.zeros(self.items * (self.items - 1) // 2, np.int32)

        # For each entry of a basket, how many come after it there.
        later = self.sizes.cumsum(dtype=np.int32).repeat(self.sizes)
        later -= np.arange(1, len(later) + 1, dtype=np.int32)
        for start in range(0, len(later), _ENTRIES_AT_ONCE):
            done(start / len(later))
            ranks, following = self.ranks[start:], later[start : start + _ENTRIES_AT_ONCE]
            entries = _largest_first(following)
            row = before.take(ranks.take(entries))
            # How many entries have an item 1 place further on in their basket, 2 places, ...
            reaching = len(entries) - np.bincount(following).cumsum()[:-1]
            for gap, n in enumerate(reaching.tolist(), 1):
                np.add.at(counts, ranks[gap:].take(entries[:n]) + row[:n], np.int32(1))
        return counts


def _baskets_holding(bits: Array, tiers: list[Tier], start: int, stop: int) -> Array:
    """(itemsets, words) of bits, for the itemsets from `start` to `stop` of the last tier."""
    items, above = (each[start:stop] for each in tiers[-1])
    held = bits.take(items, axis=0)
    if len(tiers) > 1:
        starts = _baskets_holding(bits, tiers[:-1], above[0], above[-1] + 1)
        held &= starts if len(starts) in (1, len(held)) else starts.take(above - above[0], axis=0)
    return held


def _largest_first(sizes: Array) -> Array:
    # NumPy sorts the narrowest integers in linear time.
    return sizes.astype(np.min_scalar_type(sizes.max())).argsort(kind="stable")[::-1].copy()
