"""The hash function of a hash tree: which branch each item takes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Literal

from tracer.data.baskets import Item, Itemset
from tracer.data.names import Names
from tracer.record.settings import whole
from tracer.words import notation
from tracer.words.catalogue import TracerError, say


@dataclass(frozen=True)
class Hashing:
    """By an item's "value" or its "place" in the order, modulo `branches`; or as "given"."""

    kind: Literal["value", "place", "given"]
    of: Callable[[Item], int | None]  # None for an item that it cannot hash
    branches: int = 0

    def rank(self, branch: int) -> int:
        """Branches stand left to right as in Tan's book: remainder 1, 2, and then 0."""
        return (branch - 1) % self.branches if self.branches else branch


def hashing_of(written: object, items: Itemset) -> Hashing:
    """From a number of branches, a list of each branch's items, a dict, or a function."""
    if callable(written):
        return Hashing("given", lambda item: _branch(written(item), item))
    if isinstance(written, Mapping):
        return _listed((item, _branch(branch, item)) for item, branch in written.items())
    if isinstance(written, Iterable) and not isinstance(written, str):
        groups = enumerate(written, 1)
        return _listed((item, at) for at, group in groups for item in item_list(group, items))
    branches = whole("hash", written, least=2)
    if all(_number(item) is not None for item in items):
        return Hashing("value", lambda item: _remainder(_number(item), branches), branches)
    place = {item: at for at, item in enumerate(items, 1)}
    return Hashing("place", lambda item: _remainder(place.get(item), branches), branches)


def item_list(written: object, known: Itemset) -> list[Item]:
    """The items that are meant. Those that are not `known` stay as they were written."""
    names = Names(known)
    if isinstance(written, str):
        try:
            return [known[code] for code in names.in_turn(written)]
        except TracerError:
            bare = written.strip(" {}()[]")
            written = [part.strip() for part in bare.split("," if "," in bare else None)]
    given = written if isinstance(written, Iterable) else [written]
    items = (item if isinstance(item, Item) else str(item) for item in given)
    return [item if (code := names.find(item)) is None else known[code] for item in items]


def _listed(pairs: Iterable[tuple[Item, int]]) -> Hashing:
    table: dict[Item, int] = {}
    for item, branch in pairs:
        if table.setdefault(item, branch) != branch:
            raise TracerError(say("hash_tree.error.two_branches", item=notation.name(item)))
    names, branches = Names(list(table)), list(table.values())
    return Hashing("given", lambda item: None if (at := names.find(item)) is None else branches[at])


def _branch(value: object, item: Item) -> int:
    if not isinstance(value, Integral):
        shown = {"item": notation.name(item), "got": notation.name(repr(value))}
        raise TracerError(say("hash_tree.error.not_a_branch", **shown))
    return int(value)


def _number(item: Item) -> int | None:
    if isinstance(item, str):
        return int(item) if item.isascii() and item.isdigit() and len(item) < 19 else None
    return int(item) if isinstance(item, Integral) else None


def _remainder(number: int | None, branches: int) -> int | None:
    return None if number is None else number % branches
