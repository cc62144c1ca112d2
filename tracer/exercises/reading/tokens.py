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

_TABLE = r"[clf]_?(?P<k>[0-9₀-₉]{1,2})"
_HEADING = re.compile(rf"(?:^|(?<=[\s;,]))(?<!\bin )(?P<table>{_TABLE}) *[=:](?!>)", re.IGNORECASE)
_ARROW = re.compile(
    rf"{ARROW.pattern}|[–—−]+>|[➔➜➝➞➡⇨⇾⟼↦]\ufe0f?|\\(?:rightarrow|to)\b|\bimplies\b", re.IGNORECASE
)
_BETWEEN = re.compile(
    rf"(?:not\s+in|∉)\s*{_TABLE}|[clf]_?[0-9₀-₉]+에|{_ARROW.pattern}"
    r"|\b(?:and|because|since|missing|is|are|conf(?:idence)?|count|sup(?:port)?|(?:frozen)?set)\b"
    r"|없음|때문|신뢰도|지지도|(?<=[0-9])개",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^[ \t]*(?:\*|[0-9]{1,3}[.)])[ \t]+(?=\S)", re.MULTILINE)
_SIGNS = set("∅{}()[];/|:=≈,、+&-–•·∧^.'\"‘’“”")
_NUMBER = re.compile(NUMBER)
_NOTHING = re.compile(
    r"none|nothing|null|nil|empty(?: set)?|no(?: (?:rule|itemset|candidate)s?)?|n/a"
    r"|없음|없다|없어요?|없습니다|공집합"
    r"|[∅⌀øφϕ–—-]|(?:(?:frozen)?set)?[{(\[]\s*[})\]]"
)


@dataclass
class Token:
    code: int
    gap: Gap
    number: str | None = None
    opens: bool = False  # whether a bracket opens just before it
    closes: bool = False  # whether one closes just after it


def tables(text: str, names: Names) -> list[tuple[int | None, str]]:
    """The text under each heading such as "L2 =", with that k; None for what has no heading."""
    headings = [
        heading
        for heading in _HEADING.finditer(text)
        if names.find(heading["table"]) is None  # or it may be an item with its count
        or re.match(r"=\s*\{", text[heading.end() - 1 :])
        or (heading.start() == 0 and not text[heading.end() :].lstrip()[:1].isdigit())
    ]
    starts = [heading.start() for heading in headings] + [len(text)]
    found: list[tuple[int | None, str]] = [
        (int(normalize("NFKC", heading["k"])), text[heading.end() : end].strip().rstrip(";,"))
        for heading, end in zip(headings, starts[1:], strict=True)
    ]
    return [(None, text[: starts[0]])] * bool(text[: starts[0]].strip()) + found


def tokens(text: str, names: Names, *, numbers: bool, singles: bool) -> list[Token]:
    """The items in `text`. Raises TracerError at anything that is no item, sign or number."""
    text = normalize("NFC", text).strip()
    is_item = singles and names.find(text) is not None  # there may be an item called "none"
    if not is_item and _NOTHING.fullmatch(text.casefold().strip("“”‘’\"'.")):
        return []
    if not any(_BULLET.match(str(item)) for item in names.items):
        text = _BULLET.sub("", text)
    items, found = _item_pattern(names), list[Token]()
    at, between = 0, ""
    while at < len(text):
        item, word = items.match(text, at), _BETWEEN.match(text, at)
        number = _NUMBER.match(text, at) if numbers and found else None
        if number and _is_count(text, number, item, between):
            found[-1].number, at, between = number[0], number.end(), ";"
        elif word and (not item or word.end() > item.end()):
            at, between = word.end(), between + _as_sign(word[0])
        elif item:
            _refuse_glued_digits(text, at, names)
            opens = between.rstrip("'\" ").endswith(tuple("{(["))
            found.append(Token(names.code(_as_named(item[0], names)), _gap(between), opens=opens))
            at, between = item.end(), ""
        elif (sign := normalize("NFKC", text[at])).isspace() or sign in _SIGNS:
            if found and sign in "})]" and not between.strip("'\" ,"):
                found[-1].closes = True
            at, between = at + 1, between + sign
        else:
            raise _unknown(text, at, names)
    if not found or "→" in between:
        raise TracerError(say("marking.unread.unfinished"))
    return found


def _as_sign(word: str) -> str:
    if _ARROW.match(word):
        return "→"
    return ";" if word.casefold() in ("because", "since", "missing") else ", "


def _refuse_glued_digits(text: str, at: int, names: Names) -> None:
    """13 is {1,3} only where no item has two digits."""
    glued = at > 0 and text[at - 1 : at + 1].isdigit()
    if glued and any(str(item).isdigit() and len(str(item)) > 1 for item in names.items):
        digits = next(each[0] for each in re.finditer(r"\w+", text) if each.end() > at)
        raise TracerError(say("marking.unread.digits", got=digits[:60]))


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
    if set(between) & set("∅{}()[];/|:=\n"):
        return "break"
    if set(between) & set(",、"):
        return "list" if between[-1].isspace() else "comma"
    if between.strip().strip("'\"‘’“”").strip():  # a + b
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
