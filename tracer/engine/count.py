"""The count: how many baskets hold each candidate."""

from functools import cached_property

import numpy as np

from tracer.data.baskets import Array, Baskets
from tracer.engine.join import starts_of_runs

_WORDS_AT_ONCE = 1 << 16  # small enough to stay in the processor's cache
_WORDS_PER_PAIR = 8  # a pair met in the sparse product costs about as much as this many words


class Counter:
    """Each frequent item is a row of bits, one for each basket, and an itemset is their AND."""

    def __init__(self, baskets: Baskets, min_count: int) -> None:
        self.baskets = baskets
        self.item_counts = np.bincount(baskets.codes, minlength=len(baskets.items))
        self.words = -(-len(baskets) // 64)
        is_frequent = self.item_counts >= min_count
        self.rank = is_frequent.cumsum(dtype=np.int32) - 1  # of each item within L_1
        self.frequent_items = int(is_frequent.sum())
        wanted = is_frequent[baskets.codes]
        self.owners, self.ranks = baskets.owners[wanted], self.rank[baskets.codes[wanted]]

    def count(self, candidates: Array) -> Array:
        """The count of each row of C_k, for k of 2 or more."""
        itemsets = self.rank[candidates]
        if itemsets.shape[1] == 2 and self._few_pairs_occur(len(itemsets)):
            return self._count_pairs(itemsets)
        counts = np.empty(len(itemsets), np.int32)
        chunk = max(_WORDS_AT_ONCE // self.words, 16)
        for start in range(0, len(itemsets), chunk):
            held = self._baskets_holding(itemsets[start : start + chunk])
            counts[start : start + chunk] = np.bitwise_count(held).sum(axis=1, dtype=np.int32)
        return counts

    def _baskets_holding(self, itemsets: Array) -> Array:
        """(itemsets, words) of bits. Itemsets that start alike share the work on that start."""
        held: Array = self._bits[itemsets[:, -1]]
        if itemsets.shape[1] > 1:
            is_new = starts_of_runs(itemsets[:, :-1])
            held &= self._baskets_holding(itemsets[is_new, :-1])[is_new.cumsum() - 1]
        return held

    @cached_property
    def _bits(self) -> Array:
        bits = np.zeros(self.frequent_items * self.words, np.uint64)
        word = self.ranks.astype(np.int64) * self.words + (self.owners >> 6)
        np.add.at(bits, word, np.uint64(1) << (self.owners & 63).astype(np.uint64))
        return bits.reshape(-1, self.words)

    def _few_pairs_occur(self, pairs: int) -> bool:
        occurring = int((np.bincount(self.owners) ** 2).sum())
        return pairs * self.words > max(occurring * _WORDS_PER_PAIR, 1 << 20)

    def _count_pairs(self, pairs: Array) -> Array:
        """In sparse data most pairs never meet, so visit only those that do."""
        from scipy.sparse import csr_array

        shape = (len(self.baskets), self.frequent_items)
        table = csr_array((np.ones_like(self.ranks), (self.owners, self.ranks)), shape=shape)
        together: Array = (table.T @ table).toarray()[pairs[:, 0], pairs[:, 1]]
        return together
