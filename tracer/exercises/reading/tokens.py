"""Typed text as a run of items, each with the gap before it and any number after it."""

import re
from dataclasses import dataclass, field
from itertools import compress
from typing import Literal
from unicodedata import normalize

from tracer.data.names import Names
from tracer.exercises.part import Part
from tracer.exercises.reading.number_words import counts_in_digits
from tracer.exercises.reading.pieces import Piece, pieces
from tracer.exercises.reading.remarks import says_nothing_belongs, without_remarks
from tracer.exercises.reading.vocabulary import TABLE
from tracer.exercises.reading.working import without_joins
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

# "ab", "a b", "a,b", "a and b", "a, b", "a; b" or "{a} {b}", "a -> b".
Gap = Literal["glued", "space", "comma", "and", "list", "break", "arrow"]

_HEADING = re.compile(rf"(?:^|(?<=[\s;,]))(?<!\bin )(?P<table>{TABLE}) *[=:](?!>)", re.IGNORECASE)
_BULLET = re.compile(r"^[ \t]*(?:\*|[0-9]{1,3}[.)])[ \t]+(?=\S)", re.MULTILINE)
_NOTHING = re.compile(
    r"none|no(?:pe)?|n/a|zero|0 ?개?|[∅⌀øφϕ–—-]|(?:(?:frozen)?set)?[{(\[]\s*[})\]]"
)
_QUOTES = "'\"‘’“”"


@dataclass
class Token:
    code: int
    gap: Gap
    numbers: list[str] = field(default_factory=list)  # those between it and the next item
    said_of_each: bool = False  # whether they are also those of the entries before it
    opens: bool = False  # whether a bracket opens just before it
    closes: bool = False  # whether one closes just after it


def tables(text: str, part: Part) -> list[tuple[int | None, str]]:
    """The text under each heading such as "L2 =", with that k; None for what has no heading.

    Where a heading names the table that is asked for, the others are only working.
    """
    names = part.names
    headings = [
        heading
        for heading in _HEADING.finditer(text)
        if names.find(heading["table"]) is None  # or it may be an item with its count
        or re.match(r"=\s*\{", text[heading.end() - 1 :])
        or (heading.start() == 0 and not text[heading.end() :].lstrip()[:1].isdigit())
    ]
    starts = [heading.start() for heading in headings] + [len(text)]
    found: list[tuple[int | None, str]] = [
        (_level(heading["table"]), text[heading.end() : end].strip().rstrip(";,"))
        for heading, end in zip(headings, starts[1:], strict=True)
    ]
    asked = [_is_asked_for(heading["table"], part) for heading in headings]
    if any(asked) and (part.size or not all(asked)):
        return list(compress(found, asked))
    opening = text[: starts[0]]
    if not opening.strip() or (found and _is_lead_in(opening, names)):
        return found
    return [(None, opening), *(each for each in found if part.size in (None, each[0]))]


def tokens(text: str, part: Part, size: int | None) -> list[Token]:
    """The items that `text` gives as its answer, where an entry has `size` of them."""
    text, names = normalize("NFC", text).strip(), part.names
    is_item = size in (None, 1) and names.find(text) is not None  # one may be called "none"
    if not is_item and _NOTHING.fullmatch(text.casefold().strip(f"{_QUOTES}.")):
        return []
    if not any(_BULLET.match(str(item)) for item in names.items):
        text = _BULLET.sub("", text)
    if all(counts_in_digits(str(item)) == str(item) for item in names.items):
        text = counts_in_digits(text)
    if part.shape == "itemsets" and size:
        text = without_joins(text, names, size)
    # Many books print C_k with its counts. They were not asked for, and are passed over.
    ends_in_digit = any(str(item)[-1:].isdigit() for item in part.items)
    cut = pieces(text, names, bare_numbers=part.shape in ("counted", "rules") or not ends_in_digit)
    if says_nothing_belongs(cut):
        return []
    found: list[Token] = []
    between: list[Piece] = []
    for piece in without_remarks(cut, part, size):
        if piece.role == "item":
            opens = _text(between).rstrip(f"{_QUOTES} ").endswith(tuple("{(["))
            found.append(Token(_code(piece.text, names), _gap(between), opens=opens))
            between = []
            continue
        if found and piece.role == "number":
            found[-1].numbers.append(piece.text)
        elif found and piece.role == "each":
            found[-1].said_of_each = True
        elif found and piece.text in tuple("})]") and not _text(between).strip(f"{_QUOTES} ,"):
            found[-1].closes = True
        between.append(piece)
    if not found or _gap(between) == "arrow":
        raise TracerError(say("marking.unread.unfinished"))
    if _ends_in_total(found, between, part, size):
        found[-1].numbers.clear()
    return found


def _ends_in_total(found: list[Token], tail: list[Piece], part: Part, size: int | None) -> bool:
    """Whether a last number in words tells how many entries there are: "ab, bc, cd (3개)"."""
    *earlier, last = found
    words = [piece.text for piece in tail if piece.is_word]
    if not words or last.said_of_each or any(each.numbers for each in earlier):
        return False
    has_several = len(found) > (size or len(part.items))
    return has_several or (last.numbers == ["1"] and words[0] == "개" and not part.needs_details)


def _level(table: str) -> int:
    return int(normalize("NFKC", table[1:].lstrip("_")))


def _is_asked_for(table: str, part: Part) -> bool:
    letter = "C" if table[0] in "cC" else "L"
    return part.name == f"{letter}{_level(table)}" if part.size else letter == "L"


def _is_lead_in(text: str, names: Names) -> bool:
    """Whether it is only words, such as "So we get" before "L2 = ..."."""
    return all(piece.role != "item" for piece in pieces(text, names, bare_numbers=True))


def _gap(between: list[Piece]) -> Gap:
    roles = {piece.role for piece in between} - {"sign"}
    signs = _text([piece for piece in between if piece.role == "sign"])
    if "arrow" in roles:
        return "arrow"
    if set(signs) & set("∅{}()[];/|:=") or roles - {"and", "each", "plain", "unknown"}:
        return "break"
    if set(signs) & set(",、"):
        return "list" if signs[-1].isspace() or roles else "comma"
    if roles:
        return "and" if "and" in roles else "list"
    if signs.strip().strip(_QUOTES).strip():  # a + b
        return "glued"
    return "space" if signs else "glued"


def _text(run: list[Piece]) -> str:
    return "".join(piece.text for piece in run)


def _code(written: str, names: Names) -> int:
    """The item, even if it was copied from the screen with its control characters as pictures."""
    if names.find(written) is not None:
        return names.code(written)
    shown = (item for item in names.items if notation.name(item).casefold() == written.casefold())
    return names.code(next(shown, written))
