"""From the names that a user writes to the items that they mean."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import count
from unicodedata import normalize

from tracer.data.baskets import Codes, Item
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

ARROW = re.compile(r"=+>|-+>|⇒|→|⟹|⟶")


class Names:
    """Finds items as they are, or else by their text in any letter case."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items

    @cached_property
    def _exact(self) -> dict[Item, int]:
        return dict(zip(self.items, count(), strict=False))

    @cached_property
    def _loose(self) -> dict[str, int]:
        return {_folded(item): code for code, item in reversed(list(enumerate(self.items)))}

    def find(self, item: Item) -> int | None:
        return self._exact[item] if item in self._exact else self._loose.get(_folded(item))

    def code(self, item: Item) -> int:
        if (code := self.find(item)) is not None:
            return code
        written = notation.name(item)
        if close := get_close_matches(_folded(item), self._loose, n=1):
            meant = notation.name(self.items[self._loose[close[0]]])
            raise TracerError(say("names.misspelt", item=written, meant=meant))
        known = notation.some([notation.name(each) for each in self.items[:12]], len(self.items))
        raise TracerError(say("names.unknown", item=written, items=known))

    def in_turn(self, written: object) -> list[int]:
        """The codes of {"a", "b"}, "{a, b}", "a b", "ab" or one item, in the order written."""
        if isinstance(written, str):
            return [self.code(part) for part in self._parts(written)]
        if isinstance(written, Iterable):
            return [self.code(item if isinstance(item, Item) else str(item)) for item in written]
        return [self.code(written)]

    def itemset(self, written: object) -> Codes:
        return tuple(sorted(set(self.in_turn(written))))

    def sides(self, written: object) -> list[Codes]:
        """An itemset as a list of one, or "a, b -> c" as its two sides."""
        if isinstance(written, str) and self.find(written) is None:
            return [self.itemset(side) for side in ARROW.split(written, maxsplit=1)]
        return [self.itemset(written)]

    def _parts(self, text: str) -> list[str]:
        """The first way of cutting up the text that gives known items only."""
        bare = re.sub(r"^\s*[{(\[](.*)[})\]]\s*$", r"\1", text, flags=re.DOTALL)
        listed = [quoted or plain for quoted, plain in re.findall(r'\s*"(.*?)"|([^,]+)', bare)]
        listed = [part.strip() for part in listed if part.strip()]
        words = bare.replace(",", " ").split()
        for parts in ([text], [bare], listed, words, list("".join(words))):
            if all(self.find(part) is not None for part in parts):
                return parts
        return words if any(self.find(word) is not None for word in words) else listed


def _folded(item: Item) -> str:
    return normalize("NFC", str(item)).strip().casefold()
