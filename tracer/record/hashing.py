"""The hash function of a hash tree: which branch each item takes."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from numbers import Integral
from typing import Literal

from tracer.data.baskets import Item, Itemset
from tracer.data.names import Names
from tracer.record.settings import whole
from tracer.words import notation
from tracer.words.catalogue import TracerError, quoted, say

_MOST_ITEMS = 100_000  # of a basket, an order or a branch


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
        return Hashing("given", partial(_called, written))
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
        bare = written.strip(" {}()[]")
        words = bare.replace(",", " ").split()
        with suppress(TracerError):
            codes = names.in_turn(written)
            # "125" may be three items, but in "2 13" the 13 is one.
            if len(words) == 1 or len(codes) <= len(words):
                return [known[code] for code in codes]
        written = [part.strip() for part in bare.split(",")] if "," in bare else words
    given = list(islice(written, _MOST_ITEMS + 1)) if isinstance(written, Iterable) else [written]
    if len(given) > _MOST_ITEMS:
        raise TracerError(say("hash_tree.error.too_many", most=_MOST_ITEMS))
    items = (item if isinstance(item, Item) else str(item) for item in given)
    return [item if (code := names.find(item)) is None else known[code] for item in items]


def _listed(pairs: Iterable[tuple[Item, int]]) -> Hashing:
    table: dict[Item, int] = {}
    for item, branch in pairs:
        if table.setdefault(item, branch) != branch:
            raise TracerError(say("hash_tree.error.two_branches", item=notation.name(item)))
    names, branches = Names(list(table)), list(table.values())
    return Hashing("given", lambda item: None if (at := names.find(item)) is None else branches[at])


def _called(function: Callable[[Item], object], item: Item) -> int:
    """The branch that the user's own function gives."""
    try:
        value = function(item)
    except Exception as error:
        shown = {"item": notation.name(quoted(item)), "cause": notation.name(repr(error))}
        raise TracerError(say("hash_tree.error.failed", **shown)) from error
    return _branch(value, item)


def _branch(value: object, item: Item) -> int:
    if not isinstance(value, Integral):
        shown = {"item": notation.name(item), "got": notation.name(quoted(value))}
        raise TracerError(say("hash_tree.error.not_a_branch", **shown))
    return int(value)


def _number(item: Item) -> int | None:
    if isinstance(item, str):
        return int(item) if item.isascii() and item.isdigit() and len(item) < 19 else None
    return int(item) if isinstance(item, Integral) else None


def _remainder(number: int | None, branches: int) -> int | None:
    return None if number is None else number % branches
