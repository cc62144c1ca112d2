"""Typed text as a run of items, each with the gap before it and any number after it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from unicodedata import normalize

from tracer.data.names import ARROW, Names
from tracer.exercises.reading.numbers import NUMBER
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

# From the weakest to the strongest: "ab", "a b", "a,b", "a, b", "a; b" or "{a} {b}", "a -> b".
Gap = Literal["glued", "space", "comma", "list", "break", "arrow"]

_TABLE = r"[clf]_?[0-9₀-₉]+"
_HEADING = re.compile(rf"\s*(?P<table>{_TABLE})\s*[=:](?=\s*(?P<digit>[0-9])?)", re.IGNORECASE)
_BETWEEN = re.compile(
    rf"(?:not\s+in|∉)\s*{_TABLE}|{_TABLE}에|{ARROW.pattern}"
    r"|\b(?:and|because|since|missing|is|are|conf(?:idence)?|count)\b|없음|때문",
    re.IGNORECASE,
)
_SIGNS = set("{}()[];/|:=≈,，、+&-·∧^.'\"")
_NUMBER = re.compile(NUMBER)
_NOTHING = re.compile(
    r"none|nothing|empty|no rules?|없음|없다|없습니다|공집합|[∅øφϕ-]|[{(\[]\s*[})\]]"
)


@dataclass
class Token:
    code: int
    gap: Gap
    number: str | None = None


def tokens(text: str, names: Names, *, numbers: bool, singles: bool) -> list[Token]:
    """The items in `text`. Raises TracerError at anything that is no item, sign or number."""
    text = _without_heading(normalize("NFC", text), names).strip()
    is_item = singles and names.find(text) is not None  # there may be an item called "none"
    if not is_item and _NOTHING.fullmatch(text.casefold().rstrip(".")):
        return []
    items, found = _item_pattern(names), list[Token]()
    at, between = 0, ""
    while at < len(text):
        item, word = items.match(text, at), _BETWEEN.match(text, at)
        number = _NUMBER.match(text, at) if numbers and found else None
        if number and _is_count(text, number, item, between):
            found[-1].number, at, between = number[0], number.end(), ";"
        elif word and (not item or word.end() > item.end()):
            at, between = word.end(), between + ("→" if ARROW.match(word[0]) else ", ")
        elif item:
            found.append(Token(names.code(_as_named(item[0], names)), _gap(between)))
            at, between = item.end(), ""
        elif text[at].isspace() or text[at] in _SIGNS:
            at, between = at + 1, between + text[at]
        else:
            raise _unknown(text, at, names)
    if not found or "→" in between:
        raise TracerError(say("marking.unread.unfinished"))
    return found


def _without_heading(text: str, names: Names) -> str:
    """Drop a leading "L2 =", unless it is an item with its count."""
    heading = _HEADING.match(text)
    if heading is None or (heading["digit"] and names.find(heading["table"]) is not None):
        return text
    return text[heading.end() :]


def _is_count(text: str, number: re.Match[str], item: re.Match[str] | None, between: str) -> bool:
    """Where items are digits too, a count is told by the sign before it."""
    if item is None:
        return bool(between) or not text[number.start() - 1].isdigit()
    if item.end() > number.end():
        return False
    after = text[number.end() :].lstrip()
    signs = "".join(between.split())
    alone_in_brackets = signs in ("(", "}(") and after.startswith(")")
    return signs.endswith((":", "=", "≈")) or signs == "}" or alone_in_brackets


def _gap(between: str) -> Gap:
    if "→" in between:
        return "arrow"
    if set(between) & set("{}()[];/|:=\n"):
        return "break"
    if set(between) & set(",，、"):
        return "list" if between[-1].isspace() else "comma"
    if between.strip():  # a + b
        return "glued"
    return "space" if between else "glued"


@lru_cache(maxsize=32)
def _item_pattern(names: Names) -> re.Pattern[str]:
    spellings = {normalize("NFC", form(item)).strip() for item in names.items for form in _FORMS}
    longest_first = sorted(spellings, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)) or "(?!)", re.IGNORECASE)


_FORMS = (str, notation.name)


def _as_named(written: str, names: Names) -> object:
    """The item, where it was copied from the screen with its control characters as pictures."""
    if names.find(written) is not None:
        return written
    shown = (item for item in names.items if notation.name(item).casefold() == written.casefold())
    return next(shown, written)


def _unknown(text: str, at: int, names: Names) -> TracerError:
    word = next(
        (each[0] for each in re.finditer(r"\w+", text) if each.end() > at >= each.start()), ""
    )
    if word and not word.isdigit():
        try:
            names.code(word if any(len(str(item)) > 1 for item in names.items) else text[at])
        except TracerError as error:
            return error
    return TracerError(say("marking.unread.sign", got=notation.name(word or text[at])[:60]))
