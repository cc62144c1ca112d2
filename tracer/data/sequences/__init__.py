"""Customers' baskets in order of time, and the sequences that are looked for in them.

A sequence is kept flat, as tokens: twice an item's code, plus one if the item opens a new basket.
With a, b, c as 0, 1, 2, the sequence (a)(b c) is 1, 3, 4.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tracer.data.baskets import Array, Baskets, Codes, Itemset
from tracer.words import notation
from tracer.words.catalogue import Message, say
from tracer.words.document import Block, Shown, Table
from tracer.words.text import Text

Pattern = tuple[Itemset, ...]  # a sequence, in the user's own items
OPENS = 1
_PREVIEW_CUSTOMERS, _PREVIEW_BASKETS = 10, 6


@dataclass(frozen=True, eq=False, repr=False)
class Sequences(Shown):
    """Customer c bought `baskets[starts[c]:starts[c + 1]]`, in that order."""

    baskets: Baskets
    starts: Array
    ids: Sequence[Hashable]
    notes: tuple[Message, ...] = ()
    lang: str | None = None

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: int) -> Pattern:
        at = range(len(self))[index]
        return tuple(filter(None, self.baskets[self.starts[at] : self.starts[at + 1]]))

    def __iter__(self) -> Iterator[Pattern]:
        return map(self.__getitem__, range(len(self)))

    def named(self, tokens: Iterable[int]) -> Pattern:
        return tuple(map(self.baskets.named, parted(tokens)))

    def tokens(self, pattern: Pattern) -> Codes:
        return flattened([self.baskets.code_of[item] for item in each] for each in pattern)

    @cached_property
    def owners(self) -> Array:
        """The customer of each basket."""
        return np.arange(len(self)).repeat(np.diff(self.starts))

    def matches(self, tokens: Codes) -> Array:
        """A row for each customer who has the sequence: the earliest baskets that show it."""
        customers, after = np.arange(len(self)), self.starts[:-1]
        found = np.empty((len(self), 0), int)
        for codes in parted(tokens):
            holding = np.append(self.baskets.holding(codes), len(self.baskets))
            first = holding[holding.searchsorted(after)]
            is_own = first < self.starts[customers + 1]
            customers, after = customers[is_own], first[is_own] + 1
            found = np.column_stack((found, first))[is_own]
        return found

    def holding(self, tokens: Codes) -> Array:
        """The positions of the customers who have the sequence."""
        return self.owners[self.matches(tokens)[:, 0]] if tokens else np.arange(len(self))

    def description(self) -> list[str]:
        """The size of the data, how it was read, and what was tidied."""
        sizes = {"baskets": len(self.baskets), "items": len(self.baskets.items)}
        size = say("sequences.size", customers=len(self), **sizes)
        return [size, *(note.said() for note in self.notes)]

    def table(self, most: int = _PREVIEW_CUSTOMERS, wide: int = _PREVIEW_BASKETS) -> list[Block]:
        rows = [
            (notation.name(who), notation.some([written(own[:wide])], max(len(own) - wide, 0) + 1))
            for _, who, own in zip(range(most), self.ids, self, strict=False)
        ]
        table = Table((say("sequences.column.customer"), say("sequences.column.bought")), rows)
        return [table, *[say("tables.more_rows", more=len(self) - most)] * (len(self) > most)]

    def blocks(self) -> Iterable[Block]:
        return [*self.description(), *self.table()]


def parted(tokens: Iterable[int]) -> list[list[int]]:
    """The item codes of each basket of a sequence."""
    baskets: list[list[int]] = []
    for token in tokens:
        if token & OPENS:
            baskets.append([])
        baskets[-1].append(token >> 1)
    return baskets


def flattened(baskets: Iterable[Iterable[int]]) -> Codes:
    return tuple(
        code << 1 | (at == 0) for codes in baskets for at, code in enumerate(sorted(set(codes)))
    )


def dropped(tokens: Codes, at: int) -> Codes:
    """The sequence without one item. If that opened a basket, the next item does now."""
    following = tuple(token | tokens[at] & OPENS for token in tokens[at + 1 : at + 2])
    return tokens[:at] + following + tokens[at + 2 :]


def bracketed(pattern: Pattern) -> list[str]:
    """Each basket in its brackets: (40 70), or (Beer, Diaper) when the names are words."""
    parts = map(notation.names, pattern)
    return [f"({(' ' if between == ',' else between).join(names)})" for names, between in parts]


def written(pattern: Pattern) -> Text:
    """(30)(40 70)"""
    return Text([("".join(bracketed(pattern)) or "()", "name")])
