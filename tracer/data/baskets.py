"""Baskets as arrays: each item is a code, its place in the order of items."""

import re
from array import array
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import count, islice
from numbers import Real
from operator import iconcat, itemgetter
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from tracer.words import notation
from tracer.words.catalogue import Message, TracerError, say
from tracer.words.document import Block, Shown, Table

Item = Hashable
Itemset = tuple[Item, ...]
Codes = tuple[int, ...]
Array = NDArray[Any]

_DIGITS = re.compile(r"([0-9]+)")
_BATCH = 256  # baskets: few enough to stay in the processor's cache
_PREVIEW_BASKETS, _PREVIEW_ITEMS = 10, 12


@dataclass(frozen=True, eq=False, repr=False)
class Baskets(Shown, Sequence[Itemset]):
    """Basket b holds the items `codes[starts[b]:starts[b + 1]]`, distinct and in order."""

    items: Itemset
    starts: Array
    codes: Array
    ids: Sequence[Hashable]
    notes: tuple[Message, ...] = ()  # how the data was read, and what was tidied
    lang: str | None = None
    input_file: Path | None = None  # where they were read from
    hierarchy_file: Path | None = None  # and the hierarchy that they were placed in

    def __len__(self) -> int:
        return len(self.starts) - 1

    @overload
    def __getitem__(self, index: int) -> Itemset: ...
    @overload
    def __getitem__(self, index: slice) -> list[Itemset]: ...
    def __getitem__(self, index: int | slice) -> Itemset | list[Itemset]:
        at = range(len(self))[index]
        if isinstance(at, range):
            return [self[each] for each in at]
        return self.named(self.codes[self.starts[at] : self.starts[at + 1]].tolist())

    def __iter__(self) -> Iterator[Itemset]:
        return map(self.__getitem__, range(len(self)))

    def named(self, codes: Iterable[int]) -> Itemset:
        return tuple([self.items[code] for code in codes])

    @cached_property
    def code_of(self) -> dict[Item, int]:
        return {item: code for code, item in enumerate(self.items)}

    @cached_property
    def owners(self) -> Array:
        """The basket of each entry of `codes`."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    @cached_property
    def item_counts(self) -> Array:
        """How many baskets hold each item."""
        return np.bincount(self.codes, minlength=len(self.items))

    def holding(self, codes: Iterable[int]) -> Array:
        """The positions of the baskets that hold every one of these items."""
        lists = sorted(map(self._holding_one, codes), key=len)
        if not lists:
            return np.arange(len(self))
        held: Array = lists[0]
        for others in lists[1:]:
            held = held[others.take(others.searchsorted(held), mode="clip") == held]
        return held

    def _holding_one(self, code: int) -> Array:
        # Item by item, because an index of them all would keep the first question waiting.
        if code not in self._holders:
            entries = np.flatnonzero(self.codes == code)
            self._holders[code] = self.starts[1:].searchsorted(entries, "right").astype(np.int32)
        return self._holders[code]

    @cached_property
    def _holders(self) -> dict[int, Array]:
        return {}

    def in_order(self, first: Sequence[int]) -> "Baskets":
        """The same baskets with these items first, and the others after them as they were."""
        order = list(dict.fromkeys([*first, *range(len(self.items))]))
        codes = _grouped(self.owners, np.argsort(order)[self.codes], len(self), len(order))
        return replace(self, items=self.named(order), codes=codes)

    def description(self) -> list[str]:
        """The size of the data, how it was read, and what was tidied."""
        size = say("baskets.size", baskets=len(self), items=len(self.items))
        return [size, *(note.said() for note in self.notes)]

    def table(self, most: int = _PREVIEW_BASKETS, wide: int = _PREVIEW_ITEMS) -> Iterator[Block]:
        """The first baskets, and how many are left out."""
        rows = []
        for basket_id, basket in zip(self.ids, self[:most], strict=False):
            items = notation.itemset(basket[:wide])
            shown = notation.some([items], 1 + max(len(basket) - wide, 0))
            rows.append((notation.name(basket_id), shown))
        yield Table((say("baskets.basket"), say("baskets.items")), rows)
        if len(self) > most:
            yield say("baskets.more", more=len(self) - most)

    def blocks(self) -> Iterator[Block]:
        yield from self.description()
        yield from self.table()


def from_lists(
    lists: Sequence[Collection[Item]],
    ids: Sequence[Hashable] | None = None,
    notes: Iterable[Message] = (),
) -> Baskets:
    """Baskets from Python values, which stay as they are given."""
    sizes = np.fromiter(map(len, lists), np.int64, len(lists))
    try:
        names, entries = _numbered(lists)
    except TypeError as error:
        raise TracerError(say("baskets.unhashable", cause=str(error))) from None
    owners = np.arange(len(lists), dtype=np.int32).repeat(sizes)
    ids = range(1, len(lists) + 1) if ids is None else ids
    return _tidied(owners, entries, sizes, dict(enumerate(names)), ids, notes)


def from_entries(
    owners: Array,
    entries: Array,
    names: Sequence[Item],
    ids: Sequence[Hashable],
    notes: Iterable[Message] = (),
) -> Baskets:
    """Baskets from (basket, item) pairs in any order: `ids[owners[i]]` holds `names[entries[i]]`.

    `names` are distinct. Padding, and names that no basket holds, are dropped; repeats count once.
    """
    used = {at: names[at] for at in np.flatnonzero(np.bincount(entries)).tolist()}
    return _tidied(owners, entries, np.bincount(owners, minlength=len(ids)), used, ids, notes)


def _tidied(
    owners: Array,
    entries: Array,
    sizes: Array,
    names: dict[int, Item],
    ids: Sequence[Hashable],
    notes: Iterable[Message],
) -> Baskets:
    """`sizes` counts each basket's entries, and `names` has the name of each entry that occurs."""
    if not len(ids):
        raise TracerError(say("baskets.no_baskets"))
    keys = {at: natural(name) for at, name in names.items() if not _is_padding(name)}
    order = sorted(keys, key=keys.__getitem__)
    rank = np.full(max(names, default=0) + 1, -1, np.int32)
    rank[order] = np.arange(len(order))
    codes = rank.take(entries)
    if len(order) < len(names):
        owners, codes = owners[codes >= 0], codes[codes >= 0]
        sizes = np.bincount(owners, minlength=len(ids))
    starts, codes = np.append(0, sizes.cumsum()), _grouped(owners, codes, len(ids), len(order))
    items = tuple([names[at] for at in order])
    notes = list(notes)
    is_repeat = np.zeros(len(codes) + 1, bool)
    is_repeat[1:-1] = codes[1:] == codes[:-1]
    is_repeat[starts] = False
    if len(repeats := np.flatnonzero(is_repeat)):
        basket, code = int(starts.searchsorted(repeats[0])) - 1, codes[repeats[0]]
        first = {"item": notation.name(items[code]), "basket": notation.name(ids[basket])}
        notes.append(Message("baskets.repeats", {"repeats": len(repeats), **first}))
        starts, codes = starts - repeats.searchsorted(starts), np.delete(codes, repeats)
    if empty := np.count_nonzero(starts[1:] == starts[:-1]):
        notes.append(Message("baskets.empty", {"empty": int(empty)}))
    return Baskets(items, starts, codes, ids, tuple(notes))


def natural(item: Item) -> tuple[Any, ...]:
    """A sort key that puts I2 before I10, and numbers before names."""
    if isinstance(item, str):
        if item.isascii() and item.isdigit() and len(item) < 19:
            return (0, int(item), item)
    elif isinstance(item, Real):
        return (0, item, "")
    text = str(item)
    parts = _DIGITS.split(text.casefold())
    if len(parts) > 1:
        parts[1::2] = [digits.zfill(24) for digits in parts[1::2]]
    return (1, parts, text)


def _numbered(lists: Iterable[Collection[Item]]) -> tuple[list[Item], Array]:
    """The distinct items, and the place among them of each item of each basket."""
    seen: dict[Item, int] = defaultdict(count().__next__)
    numbers = array("I")
    baskets = iter(lists)
    while batch := list(islice(baskets, _BATCH)):
        items: list[Item] = reduce(iconcat, batch, [])
        # itemgetter makes many look-ups in one call, but returns a tuple only for two or more.
        found = itemgetter(*items)(seen) if len(items) > 1 else [seen[item] for item in items]
        numbers += array("I", found)
    return list(seen), np.frombuffer(numbers, np.int32)


def _grouped(groups: Array, members: Array, n_groups: int, n_members: int) -> Array:
    """The members, sorted by group and within each group."""
    # One number for each entry, its group above its member. 32 bits sort twice as fast as 64.
    bits = n_members.bit_length()
    keys: Array = groups.astype(np.uint32 if n_groups << bits < 1 << 32 else np.uint64)
    keys <<= bits
    keys |= members.astype(np.int32, copy=False).view(np.uint32)
    keys.sort()
    keys &= (1 << bits) - 1
    return keys.astype(np.int32)


def _is_padding(item: Item) -> bool:
    """None, blank text, NaN, NaT or pandas' NA, which all fill out short rows."""
    if isinstance(item, str):
        return not item.strip()
    same: object = item == item
    return item is None or not (same is True or same is np.True_)
