"""The order in time of a column of dates, times or numbers."""

import re
from typing import Any

import numpy as np

from tracer.data.baskets import Array
from tracer.data.reading import cells
from tracer.data.reading.asking import Ambiguous, Reading
from tracer.data.reading.table import Column, shown
from tracer.words import notation
from tracer.words.catalogue import Message, TracerError, say

# Where the year, the month and the day stand in a date such as 03/04/05.
ORDERS = {"day-first": (3, 2, 1), "month-first": (3, 1, 2), "year-first": (1, 2, 3)}
_YEAR_LAST = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d\d(?:\d\d)?)\b\.?")
_YEAR_FIRST = re.compile(r"^(\d{4}|\d\d(?=년))[-/.년] ?(\d\d?)[-/.월] ?(\d\d?)[.일]?( ?\(\w\))?")
_HALF_OF_DAY = re.compile(r"오([전후]) ?([\d:]+)")


def times_of(column: Column, lines: Array, order: str | None, given: dict[str, Any]) -> Array:
    """A number for each cell, larger for a later one. `given` are the options, for a question."""
    texts = column.texts
    if None not in (numbers := [*map(cells.number, texts)]):
        return column.spread(numbers)
    if len(stems := {*map(cells.stem, texts)}) == 1 and stems.isdisjoint({None, ""}):
        return column.spread([*map(cells.serial, texts)])  # T1, T2 or week 9, week 10

    may_swap = any(map(_YEAR_LAST.match, texts))
    orders = [order] if order else [*ORDERS][: None if may_swap else 1]
    # A sample rules out most wrong orders, which spares reading every date in each.
    orders = [each for each in orders if not np.isnat(_parsed(column.sample, each)).any()] or orders
    readings = {each: _parsed(texts, each) for each in orders}
    whole = {each: times for each, times in readings.items() if not np.isnat(times).any()}
    if not whole:
        unread = column.spread([*min(map(np.isnat, readings.values()), key=np.sum)]).argmax()
        cell = notation.name(column.values[column.codes[unread]])
        where = {"line": int(lines[column.rows[unread]]), "column": shown([column])}
        raise TracerError(say("sequences.read.not_a_time", cell=cell, **where))
    first, *others = whole.values()
    for other in others:
        if (differs := other != first).any():
            raise _which(texts, int(differs.argmax()), whole, given)
    return column.spread(first.astype(np.int64).tolist())


def _parsed(texts: list[str], order: str) -> Array:
    from pandas import to_datetime

    plain = [_year_first(text, order) for text in texts]
    times = to_datetime(plain, format="mixed", errors="coerce", utc=True)
    return times.tz_localize(None).to_numpy("datetime64[us]")


def _year_first(text: str, order: str) -> str:
    """The date in a form that pandas can read in one way only, or "" if it cannot be a date."""
    text = _HALF_OF_DAY.sub(lambda it: f"{it[2]} {'AM' if it[1] == '전' else 'PM'}", text)
    if found := _YEAR_FIRST.match(text):
        year, month, day = map(int, found.group(1, 2, 3))
    elif found := _YEAR_LAST.match(text):
        year, month, day = (int(found[at]) for at in ORDERS[order])
    else:
        return text if re.search(r"\d{4}|\d:\d|\d\W+[^\W\d]+\W+\d", text) else ""
    year += 0 if year > 99 else 2000 if year < 69 else 1900
    return f"{year}-{month:02}-{day:02}{text[found.end() :]}" if month <= 12 and day <= 31 else ""


def _which(texts: list[str], at: int, whole: dict[str, Array], given: dict[str, Any]) -> Ambiguous:
    readings = [
        Reading(
            Message(f"sequences.read.{order}", {"date": str(times[at])[:10]}),
            given | {"dates": order},
        )
        for order, times in whole.items()
    ]
    return Ambiguous(Message("sequences.read.which_date", {"cell": texts[at]}), readings)
