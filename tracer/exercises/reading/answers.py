"""From what a student gave, typed or as Python values, to the answer table of one part."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

from tracer.data.baskets import Codes
from tracer.exercises.part import LETTERS, ONLY, Answer, Key, Part, in_order
from tracer.exercises.reading import lists
from tracer.exercises.reading.numbers import NUMBER, Number, read_count, read_number
from tracer.exercises.reading.tokens import Token, tables, tokens
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

Row = tuple[Key, Any]
_MEASURED = rf"(s|supp?|support|지지도|lift|향상도|c|conf|confidence|신뢰도)\s*[=:]\s*({NUMBER})"
_MEASURES = re.compile(rf"[(\[]\s*(?:{_MEASURED}[\s,;]*)+[)\]]", re.IGNORECASE)
_EMPTY_SET = re.compile(r"\s*(?:\{\s*\}|∅|null|)\s*", re.IGNORECASE)


def is_blank(given: object) -> bool:
    return given is None or given is ... or (isinstance(given, str) and not given.strip())


def read_answer(part: Part, given: object) -> Answer:
    """Raises TracerError, saying how to write it, if the answer cannot be read."""
    if is_blank(given):
        raise TracerError(say("marking.unread.blank", how=how_to_write(part)))
    match part.shape:
        case "count" | "share" | "number":
            return {ONLY: _number(part, given)}
        case "choice":
            return {ONLY: _choice(part, given)}
        case "labels":
            return _labels(part, given)
    rows = _typed_rows(part, given) if isinstance(given, str) else _python_rows(part, given)
    answer: dict[Key, Any] = {}
    for key, detail in rows:
        if detail is not None and answer.get(key) not in (None, detail):
            raise TracerError(say("marking.unread.twice", row=part.row_name(key)))
        answer[key] = answer.get(key) if detail is None else detail
    if part.needs_details and (bare := [key for key in answer if answer[key] is None]):
        raise TracerError(say(f"marking.unread.needs.{part.shape}", row=part.row_name(bare[0])))
    return _with_whole_shares(answer, part.total) if part.shape == "counted" else answer


def how_to_write(part: Part) -> str:
    return say(f"questions.how.{part.shape}{'_details' * part.needs_details}")


def _with_whole_shares(answer: Answer, total: int) -> Answer:
    """Among shares, 1 is every basket. So is 1.0, unless it stands among counts."""
    numbers = [number for number in answer.values() if number is not None]
    among_counts = any(number.of == 1 and number.value > 1 for number in numbers)
    if among_counts or not any(number.of > 1 or number.last_place for number in numbers):
        return answer
    return {key: number and replace(number, of=total) for key, number in answer.items()}


def _number(part: Part, given: object) -> Number:
    number = read_number(given)
    if part.shape == "share" and max(part.total, 9) < number.value <= 100:
        raise TracerError(say("marking.unread.percent", got=notation.exact(number.value)))
    return number


def _choice(part: Part, given: object) -> str:
    text, letters = str(given).strip().casefold(), LETTERS[: len(part.options)]
    numeric = any(option[0].isdigit() for option in part.options)  # then 2 is no option's place
    for place, (letter, option) in enumerate(zip(letters, part.options, strict=True), 1):
        spellings = [letter, part.written({ONLY: letter}), option, option.rstrip(".")]
        spellings += re.split(" [=≈] ", option) if numeric else [str(place)]
        if {text, text.strip("().")} & {each.casefold() for each in spellings}:
            return letter
    begun = [at for at, option in enumerate(part.options) if option.casefold().startswith(text)]
    if len(begun) == 1 and text.isalpha() and len(text) > 1:  # "positive"
        return letters[begun[0]]
    raise TracerError(say("marking.unread.choice", letters=", ".join(letters)))


def _typed_rows(part: Part, text: str) -> Iterator[Row]:
    has_numbers = part.shape in ("counted", "rules") or (
        # Many books print C_k with its counts. They were not asked for, and are passed over.
        part.shape == "itemsets" and not any(str(item)[-1:].isdigit() for item in part.items)
    )
    if part.shape == "rules":
        text = _MEASURES.sub(_confidence_alone, text)
    for k, table in tables(text, part.names):
        size = part.size or k
        found = tokens(table, part.names, numbers=has_numbers, singles=size in (None, 1))
        yield from _rows(part, found, size)


def _confidence_alone(measures: re.Match[str]) -> str:
    """Of "(s = 60%, c = 75%)", the confidence."""
    named = re.findall(_MEASURED, measures[0], re.IGNORECASE)
    return "".join(f": {value}" for name, value in named if name[0] in "cC신") + ";"


def _rows(part: Part, found: list[Token], size: int | None) -> Iterator[Row]:
    if part.shape == "rules":
        for left, right in lists.rules(found, part.size):
            yield (lists.codes(left), lists.codes(right)), _detail(part, right[-1].number)
    elif part.shape == "pruned" and part.size:
        groups = lists.itemsets(found, (part.size, max(part.size - 1, 2)))
        yield from _with_subsets(map(lists.codes, groups), part.size)
    else:
        groups = lists.itemsets(found, (size,)) if size else lists.any_itemsets(found, part.right)
        for group in groups:
            yield lists.codes(group), _detail(part, group[-1].number)


def _with_subsets(itemsets: Iterable[Codes], size: int) -> Iterator[Row]:
    """A smaller itemset is the reason for the one before it."""
    rows: list[tuple[Codes, set[Codes]]] = []
    for codes in itemsets:
        if rows and len(codes) < size <= len(rows[-1][0]):
            rows[-1][1].add(codes)
        else:
            rows.append((codes, set()))
    return ((codes, frozenset(reasons) or None) for codes, reasons in rows)


def _python_rows(part: Part, given: object) -> Iterator[Row]:
    if not isinstance(given, Iterable):
        raise TracerError(say("marking.unread.not_list", how=how_to_write(part)))
    if {"itemsets", "support"} <= set(getattr(given, "columns", ())):  # a DataFrame, as mlxtend's
        frame: Any = given
        given = dict(zip(frame["itemsets"], frame["support"], strict=True))
    for each in given:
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
    if isinstance(first, set | frozenset | tuple | list):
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
        several = isinstance(written, set | frozenset | tuple | list) and all(
            isinstance(each, set | frozenset | tuple | list) for each in written
        )
        subsets = _as_list(written) if several else [written]
        return frozenset(map(part.names.itemset, subsets)) or None
    return read_count(written, part.total) if part.shape == "counted" else read_number(written)


def _labels(part: Part, given: object) -> Answer:
    """A dict, "ab: F, ac: I", or only the labels, in the order of the nodes."""
    nodes, label = in_order(part.right), "|".join(part.options)
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        text = given if isinstance(given, str) else " ".join(map(str, _as_list(given)))
        pairs = re.findall(rf"[\s,;]*(.*?)\s*[:=]\s*({label})(?![^\s,;])", text, re.IGNORECASE)
        letters = re.sub(r"[\s,;/]", "", text)
        if not pairs and len(letters) in (len(nodes), len(nodes) - 1):
            named = [[part.items[code] for code in node] for node in nodes[-len(letters) :]]
            pairs = list(zip(named, letters, strict=True))
    answer = {nodes[0]: part.right[nodes[0]]}  # many students leave the empty set out
    for node, written in pairs:
        if str(written).upper() not in part.options:
            raise TracerError(say("marking.unread.label", labels=", ".join(part.options)))
        is_empty = isinstance(node, str) and _EMPTY_SET.fullmatch(node)
        answer[() if is_empty else part.names.itemset(node)] = str(written).upper()
    if left := [part.row_name(node) for node in nodes if node not in answer]:
        raise TracerError(say("marking.unread.unlabelled", rows=notation.some(left[:4], len(left))))
    return answer


def _as_list(given: object) -> list[object]:
    return list(given) if isinstance(given, Iterable) else [given]
