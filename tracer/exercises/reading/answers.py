"""From what a student gave, typed or as Python values, to the answer table of one part."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any

from tracer.data.baskets import Codes
from tracer.exercises.part import ONLY, Answer, Key, Part
from tracer.exercises.reading import lists
from tracer.exercises.reading.choices import read_choice
from tracer.exercises.reading.labels import read_labels
from tracer.exercises.reading.numbers import Number, read_count, read_number
from tracer.exercises.reading.signs import NUMBER, Wanted
from tracer.exercises.reading.tokens import Token, tables, tokens
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.text import joined

Row = tuple[Key, Any]
_COLLECTIONS = (set, frozenset, tuple, list)
_MEASURED = rf"(s|supp?|support|지지도|lift|향상도|c|conf|confidence|신뢰도)\s*[=:]\s*({NUMBER})"
_MEASURES = re.compile(rf"[(\[]\s*(?:{_MEASURED}[\s,;]*)+[)\]]", re.IGNORECASE)
# Beside a rule, neither "support 40%" nor "count(ab)" is its confidence or a side of it.
_SUPPORT = re.compile(
    rf"(\bsup(?:p|port)?|\bcount|σ|지지도는?)(?:\([^()>→⇒]*\)|(?: is| of)?[ =:]*(?:{NUMBER}))",
    re.IGNORECASE,
)
_RULE_IN_WORDS = [
    (re.compile(r"\b(?:if|rule ?[0-9]+:|r[0-9]+:)\s|[을를]? ?(?:산다|삽니다|구매한다)", re.I), " "),
    (re.compile(r",? then\b|(?:[을를]? ?(?:사|구매하)|이)면\s", re.I), " -> "),
]
_ANSWER_LABEL = re.compile(r"\s*(answer|정답|답)\s*:(?=\s*\S)", re.IGNORECASE)
_MOST_CHARACTERS, _MOST_ENTRIES = 30_000, 2_000


def is_blank(given: object) -> bool:
    return given is None or given is ... or (isinstance(given, str) and not given.strip())


def read_answer(part: Part, given: object) -> Answer:
    """Raises TracerError, saying how to write it, if the answer cannot be read."""
    if is_blank(given):
        raise TracerError(say("marking.unread.blank", how=how_to_write(part)))
    if _is_too_long(given):
        raise TracerError(say("marking.unread.too_long"))
    label = _ANSWER_LABEL.match(given) if isinstance(given, str) else None
    if label and part.names.find(label[1]) is None:
        given = label.string[label.end() :]
    match part.shape:
        case "count" | "share" | "number":
            return {ONLY: _number(part, given)}
        case "choice":
            return {ONLY: read_choice(part, given)}
        case "labels":
            return read_labels(part, given)
    rows = _typed_rows(part, given) if isinstance(given, str) else _python_rows(part, given)
    answer: dict[Key, Any] = {}
    for key, detail in rows:
        if detail is not None and answer.get(key) not in (None, detail):
            raise TracerError(say("marking.unread.twice", row=part.row_name(key)))
        answer[key] = answer.get(key) if detail is None else detail
    if part.needs_details and (bare := [key for key in answer if answer[key] is None]):
        raise TracerError(say(f"marking.unread.needs.{part.shape}", row=part.row_name(bare[0])))
    return _with_whole_shares(answer, part.total) if part.shape == "counted" else answer


def as_read(part: Part, answer: Answer) -> str:
    """A student's answer set out tidily, to show how it was understood."""
    if not isinstance(number := answer.get(ONLY), Number):
        return part.written(answer)
    return joined([str(number), *[notation.equals(number.value)] * (not number.is_decimal)])


def how_to_write(part: Part) -> str:
    return say(f"questions.how.{part.shape}{'_details' * part.needs_details}")


def _is_too_long(given: object) -> bool:
    if isinstance(given, int | Fraction):
        return max(abs(given.numerator), given.denominator) > 10**60
    return isinstance(given, str) and len(given) > _MOST_CHARACTERS


def _with_whole_shares(answer: Answer, total: int) -> Answer:
    """Among shares, 1 is every basket. So is 1.0, unless it stands among counts."""
    numbers = [number for number in answer.values() if number is not None]
    among_counts = any(number.of == 1 and number.value > 1 for number in numbers)
    if among_counts or not any(number.of > 1 or number.last_place for number in numbers):
        return answer
    return {key: number and replace(number, of=total) for key, number in answer.items()}


def _number(part: Part, given: object) -> Number:
    wanted: Wanted = "share" if part.shape == "share" else "number"
    if part.shape == "count":
        wanted = "minimum" if part.name == "threshold" else "count"
    number = read_number(given, wanted, part.name)
    if wanted == "share" and number.is_decimal and max(part.total, 9) < number.value <= 100:
        raise TracerError(say("marking.unread.percent", got=notation.exact(number.value)))
    return number


def _typed_rows(part: Part, text: str) -> Iterator[Row]:
    if part.shape == "rules":
        text = _MEASURES.sub(_confidence_alone, text)
        text = _SUPPORT.sub(lambda m: " " if part.names.find(m[1]) is None else m[0], text)
        for words, sign in _RULE_IN_WORDS:
            if not any(
                words.search(f"{item} ") or words.search(f"{item}: ") for item in part.items
            ):
                text = words.sub(sign, text)
    for k, table in tables(text, part):
        size = part.size or k
        yield from _rows(part, tokens(table, part, size), size)


def _confidence_alone(measures: re.Match[str]) -> str:
    """Of "(s = 60%, c = 75%)", the confidence."""
    named = re.findall(_MEASURED, measures[0], re.IGNORECASE)
    return "".join(f": {value}" for name, value in named if name[0] in "cC신") + ";"


def _rows(part: Part, found: list[Token], size: int | None) -> Iterator[Row]:
    if part.shape == "rules":
        for left, right in lists.rules(found, part.size):
            yield (lists.codes(left), lists.codes(right)), _typed_detail(part, right[-1].numbers)
    elif part.shape == "pruned" and part.size:
        groups = lists.itemsets(found, (part.size, max(part.size - 1, 2)))
        yield from _with_subsets(list(map(lists.codes, groups)), part.size)
    else:
        groups = lists.itemsets(found, (size,)) if size else lists.any_itemsets(found, part.right)
        for group, numbers in zip(groups, lists.numbers(groups), strict=True):
            yield lists.codes(group), _typed_detail(part, numbers)


def _typed_detail(part: Part, written: list[str]) -> object:
    """Of the numbers after an entry, a rule's last, or an itemset's one count."""
    counts = [each for each in dict.fromkeys(written) if each.isdigit() and part.shape == "counted"]
    if len(counts) > 1:
        raise TracerError(say("marking.unread.numbers", first=counts[0], other=counts[1]))
    return _detail(part, (counts or written)[-1]) if written else None


def _with_subsets(itemsets: list[Codes], size: int) -> Iterator[Row]:
    """Smaller itemsets are reasons for the ones before them, or after them if reasons come first.

    Where several share their reasons, each takes those that are its own subsets.
    """
    rows: list[tuple[Codes, set[Codes]]] = []
    reasons_first = bool(itemsets) and len(itemsets[0]) < size <= len(itemsets[-1])
    sharing = 0  # the first of the rows that were listed together
    for codes in reversed(itemsets) if reasons_first else itemsets:
        if rows and len(codes) < size <= len(rows[-1][0]):
            for _, reasons in [row for row in rows[sharing:] if {*codes} < {*row[0]}] or rows[-1:]:
                reasons.add(codes)
        else:
            sharing = len(rows) if any(reasons for _, reasons in rows[sharing:]) else sharing
            rows.append((codes, set()))
    return ((codes, frozenset(reasons) or None) for codes, reasons in rows)


def _python_rows(part: Part, given: object) -> Iterator[Row]:
    if not isinstance(given, Iterable):
        raise TracerError(say("marking.unread.not_list", how=how_to_write(part)))
    if {"itemsets", "support"} <= set(getattr(given, "columns", ())):  # a DataFrame, as mlxtend's
        frame: Any = given
        given = dict(zip(frame["itemsets"], frame["support"], strict=True))
    if len(entries := list(islice(given, _MOST_ENTRIES + 1))) > _MOST_ENTRIES:
        raise TracerError(say("marking.unread.too_long"))
    for each in entries:
        detail = given[each] if isinstance(given, Mapping) else None
        if part.shape == "rules" and isinstance(each, tuple | list) and len(each) == 3:
            *each, detail = each
        pair = each if isinstance(each, tuple | list) and len(each) == 2 else None
        if isinstance(each, str) and detail is None and part.names.find(each) is None:
            yield from _typed_rows(part, each)
        elif part.shape == "rules":
            sides = [part.names.itemset(side) for side in pair] if pair else part.names.sides(each)
            if len(sides) != 2:
                raise TracerError(say("marking.unread.no_arrow"))
            yield tuple(sides), _detail(part, detail)
        else:
            if pair and _has_detail(part, *pair):
                each, detail = pair
            yield part.names.itemset(each), _detail(part, detail)


def _has_detail(part: Part, first: object, second: object) -> bool:
    """Whether a pair is an itemset and its count or missing subset, and not two items."""
    if isinstance(first, _COLLECTIONS):
        return True
    if part.shape == "pruned":
        return isinstance(first, str) and part.names.find(first) is None
    is_number = isinstance(second, Real)
    return is_number and (
        part.size == 1 or (isinstance(first, str) and part.names.find(second) is None)
    )


def _detail(part: Part, written: object) -> object:
    if written is None or part.shape == "itemsets":
        return None
    if part.shape == "pruned":
        subsets = list(written) if isinstance(written, _COLLECTIONS) else [written]
        if not all(isinstance(each, _COLLECTIONS) for each in subsets):
            subsets = [written]
        return frozenset(map(part.names.itemset, subsets)) or None
    return (
        read_count(written, part.total)
        if part.shape == "counted"
        else read_number(written, "share")
    )
