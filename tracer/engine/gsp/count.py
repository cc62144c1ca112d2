"""The count: how many customers have each candidate.

A row of bits has a lane for each customer: a bit for each of their baskets in order, and a spare
bit above. A sequence is the row of the baskets at which it can end. A carry runs along a lane and
stops at the spare bit, so one addition serves every customer at once.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from tracer.data.baskets import Array
from tracer.data.sequences import OPENS, Sequences
from tracer.engine.tables import starts_of_runs
from tracer.record.run import Candidates

_WORDS_AT_ONCE = 1 << 15  # small enough to stay in the processor's cache
_COST_OF_PICKING = 3  # a word picked out of a row costs about as much as this many in a whole one


def customers_by_item(sequences: Sequences) -> Array:
    """How many customers bought each item."""
    baskets = sequences.baskets
    pairs = np.sort(baskets.codes.astype(np.int64) << 32 | sequences.owners[baskets.owners])
    return np.bincount(pairs[starts_of_runs(pairs)] >> 32, minlength=len(baskets.items))


class Counter:
    def __init__(self, sequences: Sequences, frequent: Array) -> None:
        self.sequences, self.frequent = sequences, frequent
        self.rank = np.full(len(sequences.baskets.items), -1)  # of each item within L_1
        self.rank[frequent] = np.arange(len(frequent))
        # Lanes are powers of two, widest first, so that only those of over 64 bits cross a word.
        lengths = np.diff(sequences.starts)
        widths = 1 << np.frexp(lengths)[1].astype(np.int64)
        order = np.argsort(-widths, kind="stable")
        lanes = np.empty_like(widths)
        lanes[order] = widths[order].cumsum() - widths[order]
        self.words = -(-int(widths.sum()) // 64)
        self.long = int(widths[widths > 64].sum()) // 64  # the words of those that do
        self.places = (lanes - sequences.starts[:-1]).repeat(lengths)  # each basket's bit
        self.places += np.arange(len(self.places))
        self.baskets = self._row(self.places)
        self.firsts, self.spares = self._row(lanes), self._row(lanes + lengths)

    def count(self, candidates: Candidates) -> Array:
        """The count of each sequence of C_k. Those with one left parent share the work on it."""
        assert candidates.joins is not None
        left, last = candidates.joins.left[candidates.kept], candidates.joined[candidates.kept, -1]
        is_new = starts_of_runs(left)
        parents, parent = left[is_new], is_new.cumsum() - 1
        chunk = max(_WORDS_AT_ONCE // self.words, 1)
        bounds = [*np.flatnonzero(is_new)[::chunk].tolist(), len(left)]
        counts = np.empty(len(left), np.int32)
        for block, (start, stop) in enumerate(pairwise(bounds)):
            ends = self._ends(candidates.joins.lefts[parents[block * chunk :][:chunk]])
            own, tokens = parent[start:stop] - block * chunk, last[start:stop]
            counts[start:stop] = self._extended(ends, own, tokens, chunk)
        return counts

    def _extended(self, ends: Array, parent: Array, tokens: Array, chunk: int) -> Array:
        """The count of each `parent`, a row of `ends`, with its token added."""
        counts, items = np.empty(len(tokens), np.int32), self.rank[tokens >> 1]
        # An item comes later if the customer's last basket with it does: one bit a customer.
        for opens, rows, bits in ((OPENS, self._later(ends), self._last), (0, ends, self._every)):
            chosen = np.flatnonzero(tokens & OPENS == opens)
            for some, words in self._batches(chosen, parent, rows, chunk):
                if isinstance(words, slice):
                    held = bits.take(items[some], axis=0)
                else:
                    held = bits.take(items[some, None] * self.words + words)
                first, last = parent[some[0]], parent[some[-1]]
                held &= rows[first, words] if first == last else rows.take(parent[some], axis=0)
                if not opens:  # a lane with any bit set carries into its spare bit
                    held = self._sum(held, self.baskets[words])
                    held &= self.spares[words]
                counts[some] = np.bitwise_count(held).sum(axis=1, dtype=np.int32)
        return counts

    def _batches(
        self, chosen: Array, parent: Array, rows: Array, chunk: int
    ) -> Iterator[tuple[Array, Array | slice]]:
        """A few candidates at a time, and the words to look at: for a rare parent, just its own."""
        parents = parent[chosen]
        sizes, live = np.bincount(parents, minlength=len(rows)), np.count_nonzero(rows, axis=1)
        is_rare = sizes * (self.words - _COST_OF_PICKING * (live + self.long)) > _WORDS_AT_ONCE // 2
        for at in np.flatnonzero(is_rare).tolist():
            is_live = rows[at] != 0
            is_live[: self.long] = True  # a carry must pass through these
            words, own = np.flatnonzero(is_live), chosen[slice(*parents.searchsorted([at, at + 1]))]
            yield from ((some, words) for some in _cut(own, _WORDS_AT_ONCE // (len(words) + 1) + 1))
        yield from ((some, slice(None)) for some in _cut(chosen[~is_rare[parents]], chunk))

    def _ends(self, rows: Array) -> Array:
        """For each of these sequences, the baskets at which it can end."""
        ends: Array = self._every[self.rank[rows[:, 0] >> 1]]
        for tokens in rows.T[1:]:
            opens = tokens & OPENS == OPENS
            ends[opens] = self._later(ends[opens])
            ends &= self._every[self.rank[tokens >> 1]]
        return ends

    def _later(self, ends: Array) -> Array:
        """In each lane, the baskets after the first one that is set."""
        later: Array = (self._sum(ends ^ self.baskets, self.firsts) ^ ends) & self.baskets
        return later

    def _sum(self, rows: Array, row: Array) -> Array:
        total: Array = rows + row
        if self.long:
            long = total[:, : self.long]
            carries = long < row[: self.long]
            while carries.any():
                carries = np.roll(carries, 1, axis=1)
                long += carries
                carries &= long == 0
        return total

    @cached_property
    def _every(self) -> Array:
        """(frequent items, words): the baskets that hold each."""
        item, basket = self._entries
        return self._rows(item, self.places[basket], len(self.frequent))

    @cached_property
    def _last(self) -> Array:
        """The same, with only each customer's last such basket."""
        item, basket = (each[::-1] for each in self._entries)
        is_last = starts_of_runs(item) | starts_of_runs(self.sequences.owners[basket])
        return self._rows(item[is_last], self.places[basket[is_last]], len(self.frequent))

    @cached_property
    def _entries(self) -> tuple[Array, Array]:
        """Each purchase of a frequent item as its rank and its basket, in that order."""
        baskets = self.sequences.baskets
        keys = self.rank[baskets.codes] << 32 | baskets.owners
        keys = np.sort(keys[keys >= 0])
        return keys >> 32, keys & 0xFFFFFFFF

    def _row(self, places: Array) -> Array:
        return self._rows(np.zeros_like(places), places, 1).ravel()

    def _rows(self, rows: Array, places: Array, height: int) -> Array:
        bits = np.zeros(height * self.words, np.uint64)
        bit = np.uint64(1) << (places & 63).astype(np.uint64)
        np.add.at(bits, rows * self.words + (places >> 6), bit)
        return bits.reshape(height, self.words)


def _cut(values: Array, size: int) -> Iterator[Array]:
    return (values[start : start + size] for start in range(0, len(values), size))
