"""The values that a question's options may have in a list of questions."""

from numbers import Integral

from tracer.words import notation
from tracer.words.catalogue import TracerError, quoted, say

ITEMSET_OPTIONS = ("itemset", "candidate", "basket")
NAMING_OPTIONS = (*ITEMSET_OPTIONS, "rule", "items")  # those that name items

SWITCHES = ("counts", "alone", "unsorted", "subsets")
_MOST = {"k": 100, "levels": 100, "leaf_size": 1000, "hash": 1000, "shape": 30, "items": 30}
_COUNTING_KINDS = ("possible_itemsets", "possible_rules")  # whose `items` is a number of items
_DEEPEST = 2  # a rule is a list of two lists
_LONGEST_NUMBER = 18  # digits


def from_text(name: str, text: str) -> object:
    """The value that follows `name=` in a question such as "frequent k=3 counts=true"."""
    if name == "shape":
        return [from_text("side", side.strip()) for side in text.strip("()").split(",")]
    if text.isdecimal() and len(text) <= _LONGEST_NUMBER and text == str(int(text)):
        return int(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def checked_value(kind: str, name: str, given: object) -> object:
    """The value as JSON can hold it. One that cannot be this option's is a TracerError.

    Which items exist is checked when the question is made.
    """
    value, about = _storable(given), {"kind": kind, "name": name, "got": quoted(given)}
    if name in SWITCHES:
        if value not in (True, False):
            raise TracerError(say("worksheets.error.not_switch", **about))
        return bool(value)
    if name == "seed":
        return value if isinstance(value, int) else notation.name(value)
    if value is None or (name == "hash" and isinstance(value, list)):  # each branch's items
        return value
    if name in NAMING_OPTIONS and kind not in _COUNTING_KINDS:
        if value is True:  # written with no value
            raise TracerError(say("worksheets.error.not_items", **about))
    elif name in _MOST:
        numbers = value if name == "shape" and isinstance(value, list) else [value]
        if not all(type(each) is int and 1 <= each <= _MOST[name] for each in numbers):
            raise TracerError(say("worksheets.error.not_number", **about, most=_MOST[name]))
    return value


def _storable(value: object, depth: int = 0) -> object:
    """As JSON can hold it. Sets are sorted, so that every process writes the same file."""
    match value:
        case bool() | str() | None:
            return value
        case Integral():
            return int(value) if abs(int(value)) < 10**_LONGEST_NUMBER else quoted(value)
        case set() | frozenset():
            return sorted(map(str, value))
        case list() | tuple() if depth < _DEEPEST:
            return [_storable(each, depth + 1) for each in value]
        case list() | tuple() | dict():
            return quoted(value)
    return str(value)
