"""Read what a student's function returned, strictly, and compare it with the right answer.

Each reader takes `tuples_only`, which allows only the types that the parts of lesson 7 pass on.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Set, ValuesView
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from numbers import Integral, Real
from typing import Any

from tracer.exercises.checks.calling import Yielded, as_code
from tracer.exercises.checks.cases import Itemset
from tracer.words import notation
from tracer.words.catalogue import Message

Counts = Mapping[Itemset, float | None]  # None where an itemset comes with no count
Answer = Counts | float | Fraction

_COLLECTIONS = (list, tuple, deque, Set, ValuesView)  # a dict's keys and items are each a Set
_SETS = (set, frozenset)  # which are equal if their items are
_ROUNDING_ERROR = 1e-9
_ITEMSETS_NAMED = 5
_MOST_VALUES = 20_000


@dataclass(frozen=True)
class Reading:
    """The `answer` that a result holds, if it holds one, and any `flaw` in how it is given."""

    answer: Answer | None
    flaw: Message | None = None


def is_far_too_large(result: Any) -> bool:
    """Whether `result` holds so many values that it is not worth reading."""

    def values(value: Any, depth: int) -> Iterator[bool]:
        yield True
        if depth and isinstance(value, (Mapping, _COLLECTIONS)):
            for each in chain(value, value.values() if isinstance(value, Mapping) else ()):
                yield from values(each, depth - 1)

    return any(islice(values(result, 3), _MOST_VALUES, None))


def read_count(result: Any, tuples_only: bool) -> Reading:
    """A support count is an int. Neither True nor 2.0 is one."""
    is_count = isinstance(result, Integral) and not isinstance(result, bool)
    flaw = None if is_count else _about("checks.flaw.count", result)
    return Reading(_number(result), flaw)


def read_share(result: Any, tuples_only: bool) -> Reading:
    """A share is any real number."""
    share = _number(result)
    return Reading(share, _about("checks.flaw.share", result) if share is None else None)


def read_itemsets(result: Any, tuples_only: bool) -> Reading:
    """Itemsets come in a list, or by default in any collection or iterator."""
    if not isinstance(result, (Mapping, _COLLECTIONS)):
        return Reading(None, _about("checks.flaw.not_list", result))
    reading = _read_rows([(each, None) for each in result], tuples_only)
    if tuples_only and isinstance(result, Yielded):
        return Reading(reading.answer, Message("checks.flaw.iterator"))
    if tuples_only and not isinstance(result, list):
        return Reading(reading.answer, _about("checks.flaw.not_list", result))
    return reading


def read_frequent(result: Any, tuples_only: bool) -> Reading:
    """The itemsets come in a dict of counts, or by default also in pairs, alone or by level."""
    if not isinstance(result, Mapping if tuples_only else (Mapping, _COLLECTIONS)):
        return Reading(None, _about("checks.flaw.not_dict", result))
    levels = None if tuples_only else _levels(result)
    rows: list[tuple[Any, float | None]] = []
    flaw = None
    for level in levels or [result]:
        if (pairs := _counted(level)) is None:
            rows += ((itemset, None) for itemset in level)
        for itemset, count in pairs or ():
            flaw = flaw or read_count(count, tuples_only).flaw
            rows.append((itemset, _number(count)))
    reading = _read_rows(rows, tuples_only)
    return Reading(reading.answer, reading.flaw or flaw)


def differences(answer: Answer, right: Answer) -> Iterator[Message]:
    """Say each way in which `answer` is not `right`."""
    if not (isinstance(answer, Mapping) and isinstance(right, Mapping)):
        if not _is_same_number(answer, right):
            yield Message("checks.differs.value")
        return
    miscounted = [
        itemset
        for itemset, count in answer.items()
        if count is not None and itemset in right and not _is_same_number(count, right[itemset])
    ]
    for key, itemsets in [
        ("checks.differs.missing", sorted(right.keys() - answer.keys())),
        ("checks.differs.extra", sorted(answer.keys() - right.keys())),
        ("checks.differs.count", sorted(miscounted)),
    ]:
        if itemsets:
            named = [notation.itemset(each) for each in itemsets[:_ITEMSETS_NAMED]]
            yield Message(key, {"itemsets": notation.some(named, len(itemsets))})


def _is_same_number(one: Any, other: Any) -> bool:
    return bool(other - _ROUNDING_ERROR <= one <= other + _ROUNDING_ERROR)


def _number(value: Any) -> Any:
    return value if isinstance(value, Real) and not isinstance(value, bool) else None


def _levels(result: Any) -> list[Any] | None:
    """The levels that `result` lists, or has under their sizes. None if it is not so divided."""
    by_size = isinstance(result, Mapping) and all(isinstance(key, int) for key in result)
    levels = list(result.values() if by_size else result)
    for level in levels:
        if not isinstance(level, (Mapping, _COLLECTIONS)):
            return None
        if not all(isinstance(each, _COLLECTIONS) for each in level):
            return None
    return levels


def _counted(level: Any) -> Iterable[Any] | None:
    """Each itemset beside its count, from a dict or from pairs. None if there are no counts."""
    if isinstance(level, Mapping):
        return level.items()
    are_pairs = all(isinstance(each, tuple | list) and len(each) == 2 for each in level)
    return level if are_pairs and all(isinstance(count, Real) for _, count in level) else None


def _read_rows(rows: Iterable[tuple[Any, float | None]], tuples_only: bool) -> Reading:
    counts: dict[Itemset, float | None] = {}
    flaw, first = None, None
    for given, count in rows:
        if not isinstance(given, _COLLECTIONS) or not all(isinstance(x, str) for x in given):
            key = "checks.flaw.string" if isinstance(given, str) else "checks.flaw.not_itemset"
            return Reading(None, _about(key, given))
        itemset = tuple(sorted(set(given)))
        first = given if first is None else first
        flaw = flaw or _flaw_of(given, tuples_only)
        if not flaw and not isinstance(given, _SETS if isinstance(first, _SETS) else type(first)):
            flaw = Message("checks.flaw.mixed", {"one": as_code(first), "other": as_code(given)})
        if not flaw and itemset in counts:
            flaw = _about("checks.flaw.twice", given)
        counts[itemset] = count
    return Reading(counts, flaw)


def _flaw_of(itemset: Any, tuples_only: bool) -> Message | None:
    if tuples_only and not isinstance(itemset, tuple):
        return _about("checks.flaw.not_tuple", itemset)
    if len(set(itemset)) < len(itemset):
        return _about("checks.flaw.repeated_item", itemset)
    if isinstance(itemset, tuple | list) and list(itemset) != sorted(itemset):
        return _about("checks.flaw.unsorted", itemset)
    return None


def _about(key: str, value: object) -> Message:
    kind = "iterator" if isinstance(value, Yielded) else type(value).__name__
    return Message(key, {"value": as_code(value)[:100], "type": kind})
