"""What a cell's text looks like: a number, a date, an id or a mark."""

import re
from collections.abc import Collection, Iterable
from typing import Literal
from unicodedata import normalize

Kind = Literal["number", "date", "name"]

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d+)?|\.\d+)([eE][-+]?\d+)?")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = (
    r"\d{4}[-/.년] ?\d\d?[-/.월] ?\d\d?[.일]?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?"
    rf"|\d\d?[- ]{_MONTH}[- ]\d\d(\d\d)?|{_MONTH} \d\d?,? \d{{4}}"
)
_TIME = r"(오[전후] )?\d\d?:\d\d[\d:.+Z-]*( ?[ap]m)?( (gmt|utc)[-+\d:]*)?"
_DATE = re.compile(rf"(?P<day>{_DAY})([ T]{_TIME})?|{_TIME}", re.IGNORECASE)
_NUMBERED = re.compile(r"([^\W\d]*)[ #_.-]?(\d[\d-]*)(\.0+)?")

# What spreadsheets, R and pandas write where they have no value.
ERRORS = frozenset({"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"})
MISSING = frozenset({"?", "-", "na", "n/a", "nan", "null", "none", *map(str.lower, ERRORS)})
# Each family of marks: those for present, and those for absent. An x is absent only beside an o.
_FAMILIES = (
    ({"1"}, {"0"}),
    ({"true", "t"}, {"false", "f"}),
    ({"yes", "y"}, {"no", "n"}),
    ({"x", "×", "v", "✓", "✔", "√", "*", "●"}, {"0"}),
    ({"o", "○", "◯", "✓", "✔"}, {"x", "×", "✗", "✘"}),
    (
        {"예", "네", "유", "있음", "구매", "참"},
        {"아니오", "아니요", "무", "없음", "미구매", "거짓"},
    ),
)


def folded(text: str) -> str:
    """The same for all spellings that differ only by case, Unicode form or spacing."""
    return " ".join(normalize("NFKC", text).casefold().split())


def number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def day(text: str) -> str | None:
    """The date without its time."""
    found = _DATE.fullmatch(text)
    return found["day"] if found else None


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def kind(texts: Collection[str]) -> Kind:
    """What nine in ten of these cells are, so that one slip does not change a column's kind."""
    known = [text for text in texts if text.lower() not in MISSING]
    for name, pattern in (("number", _NUMBER), ("date", _DATE)):
        if known and sum(map(bool, map(pattern.fullmatch, known))) >= 0.9 * len(known):
            return "number" if name == "number" else "date"
    return "name"


def stem(text: str) -> str | None:
    """The letters before a number: "t" for T100, "" for 100, and None for a plain name."""
    found = _NUMBERED.fullmatch(text)
    return found[1].casefold().rstrip("_") if found else None


def serial(text: str) -> int:
    """The number in a cell that has a `stem`."""
    return int(re.sub(r"\D|(?<=\d)\.0+$", "", text)[-18:])


def mark(text: str) -> str:
    """A cell in the spelling that marks are compared in: 1.0 is 1, and TRUE is true."""
    value = number(text)
    return folded(text) if value is None else f"{value:g}"


def present_marks(texts: Iterable[str]) -> set[str] | None:
    """The marks that mean present, if all these cells are marks of one family."""
    marks = set(map(mark, texts)) - MISSING - {""}
    for present, absent in _FAMILIES:
        if marks <= present | absent:
            return present
    return None


def is_mark(text: str) -> bool:
    return present_marks([text]) is not None


def are_codes(texts: Iterable[str]) -> bool:
    """Whether every word is a letter or a number, such as a, 7 or I2."""
    every = (word for text in texts for word in text.split())
    return all((len(word) == 1 and word.isascii()) or stem(word) is not None for word in every)


def words_recombine(texts: Collection[str]) -> bool:
    """Whether spaces part items here: the words are codes, or one turns up in different company."""
    every = [word for cell in {frozenset(text.split()) for text in texts} for word in cell]
    return len(set(every)) < len(every) or are_codes(texts)
