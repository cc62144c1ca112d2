"""From the names that a user writes to the items that they mean."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import count, groupby
from unicodedata import normalize

from tracer.data.baskets import Codes, Item
from tracer.words import notation
from tracer.words.catalogue import TracerError, cut_short, say

# A saved page's search box is given these patterns, so they keep to what JavaScript has too.
ARROW = re.compile(r"=+>|-+>|⇒|→|⟹|⟶")
BRACKETED = re.compile(r"^\s*[{(\[]([\s\S]*)[})\]]\s*$")
LISTED = re.compile(r"""\s*"(.*?)"|\s*'(.*?)'\s*(?=,|$)|([^,]+)""")


class Names:
    """Finds items as they are, or by their text, or in any letter case if only one item fits.

    >>> names = Names(["Milk", "milk", "red wine"])
    >>> names.itemset("(RED WINE, milk)"), names.find("MILK")
    ((1, 2), None)
    """

    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items

    def find(self, item: Item) -> int | None:
        """The code of the one item that this can mean, if there is just one."""
        fitting = self._fitting(item)
        return fitting[0] if len(fitting) == 1 else None

    def code(self, item: Item) -> int:
        """As `find`, but a name that fits no item, or several, is a TracerError."""
        if len(fitting := self._fitting(item)) == 1:
            return fitting[0]
        written = cut_short(notation.name(item))
        if fitting:
            raise TracerError(say("names.ambiguous", item=written, items=self._named(fitting)))
        if close := get_close_matches(_folded(item), self._by_folded, n=1):
            meant = self._named(self._by_folded[close[0]])[0]
            raise TracerError(say("names.misspelt", item=written, meant=meant))
        raise TracerError(self.unknown(written))

    def unknown(self, written: str) -> str:
        """The sentence that says that no item has this name, and lists some that there are."""
        known = notation.some([notation.name(each) for each in self.items[:12]], len(self.items))
        return say("names.unknown", item=written, items=known)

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
        if isinstance(written, str) and not self._all_known(self._parts(written)):
            return [self.itemset(side) for side in ARROW.split(written, maxsplit=1)]
        return [self.itemset(written)]

    def _parts(self, text: str) -> list[str]:
        """The names in a text. What stands between two commas is one name before it is several."""
        bare = BRACKETED.sub(r"\1", text)
        for whole in (text, bare):
            if self._fitting(whole):
                return [whole]
        listed = list(filter(None, ("".join(each).strip() for each in LISTED.findall(bare))))
        parts = []
        for part in listed:
            pieces = [part] if self._fitting(part) else list(self._pieces(part.split()))
            parts += pieces if len(listed) == 1 or self._all_known(pieces) else [part]
        return parts

    def _pieces(self, words: list[str]) -> Iterator[str]:
        """The names in a run of words. Unknown words that stand together count as one name."""
        pieces = words if self._all_known(words) else self._longest_names(words)
        for known, run in groupby(pieces, lambda piece: bool(self._fitting(piece))):
            together = list(run)
            yield from together if known else [" ".join(together)]

    def _longest_names(self, words: list[str]) -> Iterator[str]:
        at = 0
        while at < len(words):
            ends = range(min(at + self._most_words, len(words)), at, -1)
            end = next((end for end in ends if self._fitting(" ".join(words[at:end]))), None)
            yield from [" ".join(words[at:end])] if end else self._letters(words[at])
            at = end or at + 1

    def _letters(self, word: str) -> list[str]:
        """Three items for "abc", but "beef" is a word, and so is 13 beside an item called 10."""
        letters = list(normalize("NFC", word))
        is_number = word.isdigit() and self._has_long_numbers
        is_word = len(set(letters)) < len(letters) or not self._all_known(letters)
        return [word] if is_number or is_word else letters

    def _all_known(self, parts: Iterable[str]) -> bool:
        return all(map(self._fitting, parts))

    def _fitting(self, item: Item) -> list[int]:
        """The codes of the items that fit most closely."""
        if item in self._by_item:
            return [self._by_item[item]]
        return self._by_text.get(_text(item)) or self._by_folded.get(_folded(item), [])

    def _named(self, codes: list[int]) -> list[str]:
        return [notation.name(self.items[code]) for code in codes]

    @cached_property
    def _by_item(self) -> dict[Item, int]:
        return dict(zip(self.items, count(), strict=False))

    @cached_property
    def _by_text(self) -> dict[str, list[int]]:
        return self._codes_by(_text)

    @cached_property
    def _by_folded(self) -> dict[str, list[int]]:
        return self._codes_by(_folded)

    def _codes_by(self, spelling: Callable[[Item], str]) -> dict[str, list[int]]:
        codes: dict[str, list[int]] = {}
        for code, item in enumerate(self.items):
            codes.setdefault(spelling(item), []).append(code)
        return codes

    @cached_property
    def _most_words(self) -> int:
        return max((len(text.split()) for text in self._by_text), default=1)

    @cached_property
    def _has_long_numbers(self) -> bool:
        return any(text.isdigit() and len(text) > 1 for text in self._by_text)


def _text(item: Item) -> str:
    """An item as it is shown, and so as it is typed: one space between words."""
    return notation.name(" ".join(normalize("NFC", str(item)).split()))


def _folded(item: Item) -> str:
    return _text(item).casefold()
