"""Sequences from nested lists, from text in brackets, or from a table of purchases."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from tracer.data.baskets import from_lists
from tracer.data.reading import cells, files, formats, titles
from tracer.data.reading.options import Options, checked
from tracer.data.reading.table import Table
from tracer.data.sequences import Sequences
from tracer.data.sequences.brackets import Line, lines_in, lines_of, not_a_sequence
from tracer.data.sequences.letters import LETTERS, baskets_in, item_separator, items_in
from tracer.data.sequences.purchases import PARTS, from_table
from tracer.data.sequences.times import ORDERS
from tracer.data.tables import opened, table_in
from tracer.words.catalogue import Message, TracerError, choose, quoted, say, speaking
from tracer.words.options import checked as keywords_checked
from tracer.words.options import switch

Columns = str | int | Sequence[str | int] | None

_LIST_OR_DICT = re.compile(r"""\s*(\[\s*["'\[{]|\{\s*("[^"]*"|'[^']*'|\d+)\s*:)""")


@keywords_checked
def read_sequences(
    data: Any,
    *,
    customer: Columns = None,
    time: Columns = None,
    item: Columns = None,
    dates: str | None = None,
    drop_blank: bool = False,
    quantity: str | int | None = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    item_separator: str | None = None,
    keep_case: bool = False,
    lang: str | None = None,
) -> Sequences:
    """Each customer's baskets in order, from nested lists, a dict, text, a file or a DataFrame.

    >>> list(read_sequences("(a)(b c) / (c)"))
    [(('a',), ('b', 'c')), (('c',),)]
    >>> list(read_sequences(["<a(bc)>", "<c>"]))
    [(('a',), ('b', 'c')), (('c',),)]

    `customer`, `time` and `item` name a table's columns. `dates` is "day-first", "month-first" or
    "year-first". `drop_blank` leaves out rows with no customer or time. The rest are as in `read`.
    """
    given = {k: v for k, v in locals().items() if v is not None and k not in ("data", "lang")}
    given = {k: v for k, v in given.items() if v is not False or k == "header"}
    with speaking(lang):
        if isinstance(data, Sequences):
            return data
        if dates is not None:
            choose("dates", dates, tuple(ORDERS))
        if not switch("drop_blank", drop_blank):
            given.pop("drop_blank", None)
        own = ("customer", "time", "dates", "drop_blank")
        shared = {name: value for name, value in given.items() if name not in own}
        options = checked(shared | {"basket": customer, "ignore": time})
        sequences = _read(data, options, given)
        baskets = replace(sequences.baskets, input_file=files.real_path(data))
        return replace(sequences, baskets=baskets, lang=lang)


def _read(data: Any, options: Options, given: dict[str, Any]) -> Sequences:
    if not given.keys().isdisjoint(PARTS):
        return from_table(table_in(opened(data, options), options), options, given)
    content = data if _is_written_out(data) else opened(data, options)
    if isinstance(content, str):
        if re.search(r"-1\s+-2\s*$", content[-200:]):
            return _from_spmf(content)
        is_literal = bool(_LIST_OR_DICT.match(content))
        if not is_literal and _are_sequences(lines := lines_in(content), options):
            return _from_lines(lines, options)
        content = formats.literal_in(content, is_json=is_literal) or content
    if isinstance(content, Iterable) and not hasattr(content, "__len__"):
        content = list(content)
    if not _is_table(content):
        return _by_customer(content, options)
    table = table_in(content, options)
    if _are_sequences(lines := _lines_in_cells(table), options):
        return _from_lines(lines, options)
    return from_table(table, options, given)


def _is_written_out(data: Any) -> bool:
    """Whether it is one line of sequences, which could be mistaken for a file's name."""
    if not isinstance(data, str) or "\n" in data:
        return False
    return bool(_LIST_OR_DICT.match(data)) or any(line.has_brackets for line in lines_in(data))


def _are_sequences(lines: Sequence[Line], options: Options) -> bool:
    """Lines with no bracket among them are words, unless their letters are said to be items."""
    return any(line.has_brackets or options.item_separator == LETTERS for line in lines)


def _from_spmf(text: str) -> Sequences:
    """In SPMF's format, -1 ends a basket and -2 a customer."""
    rows = (row for row in text.splitlines() if row.strip()[:1].isdigit())
    customers = ([each.split() for each in row.split("-1")[:-1]] for row in rows)
    return _from_baskets(list(enumerate(customers, 1)))


def _lines_in_cells(table: Table) -> list[Line]:
    """The customers of a table that has a column of written sequences, and perhaps one of ids."""
    if not 0 < len(table.columns) <= 2:
        return []
    *ids, written = ([str(each.values[code]) for code in each.dense] for each in table.columns)
    lines = lines_of(written)
    if lines and ids:
        return [line._replace(name=name) for line, name in zip(lines, ids[0], strict=True)]
    return lines


def _from_lines(
    lines: Sequence[Line], options: Options, ids: Sequence[Hashable] | None = None
) -> Sequences:
    """Written customers as sequences. Lines with the same name are one customer."""
    separator = item_separator(lines, options)
    customers: dict[str | int, tuple[Hashable, list[list[str]]]] = {}
    for at, line in enumerate(lines):
        if separator != LETTERS and (words := line.loose_words()):
            raise not_a_sequence(words[0])
        who = line.name or (ids[at] if ids else at + 1)
        _, own = customers.setdefault(line.name or at, (who, []))
        own += (basket for each in line.elements for basket in baskets_in(each, separator))
    notes = (Message("sequences.read.letters"),) if separator == LETTERS else ()
    return replace(_from_baskets(list(customers.values())), notes=notes)


def _is_table(content: Any) -> bool:
    """A file's table, a DataFrame, its columns as a dict, or its rows as records or triples."""
    if isinstance(content, str | bytes) or hasattr(content, "columns"):
        return True
    if isinstance(content, Mapping):
        return {titles.role(str(key)) for key in list(content)[:20]} >= {"person", "item"}
    if not isinstance(content, list | tuple) or not content:
        return False
    if all(isinstance(row, Mapping) for row in content):
        return True
    if not all(_is_list(row) and len(row) == 3 and not any(map(_is_list, row)) for row in content):
        return False
    _, time, item = (cells.kind([*map(str, each)]) for each in zip(*content[:200], strict=True))
    return time == "date" or (time, item) == ("number", "name")


def _by_customer(content: Any, options: Options) -> Sequences:
    """From a written sequence for each customer, or a list of baskets for each."""
    if not _is_list(content) or not len(content):
        raise _not_sequences(content)
    pairs = list(content.items() if hasattr(content, "items") else enumerate(content, 1))
    ids, written = zip(*pairs, strict=True)
    lines = lines_of(written) if all(isinstance(each, str) for each in written) else []
    if _are_sequences(lines, options):
        return _from_lines(lines, options, ids)
    for own in written:
        if not _is_list(own) or isinstance(own, set | frozenset | Mapping):
            raise _not_sequences(own)
    return _from_baskets([(who, [_basket(each, options) for each in own]) for who, own in pairs])


def _basket(given: Any, options: Options) -> list[Any]:
    """A basket's items. A bare item is a basket of one, unless a separator was given to part it."""
    items = list(given) if _is_list(given) else [given]
    if separator := options.item_separator:
        parted = (items_in(each, separator) if isinstance(each, str) else [each] for each in items)
        return list(chain.from_iterable(parted))
    return items


def _from_baskets(customers: Sequence[tuple[Hashable, Sequence[list[Any]]]]) -> Sequences:
    baskets = from_lists([basket for _, own in customers for basket in own])
    starts = np.cumsum([0, *(len(own) for _, own in customers)])
    return Sequences(baskets, starts, [who for who, _ in customers])


def _not_sequences(given: object) -> TracerError:
    return TracerError(say("sequences.read.not_sequences", got=quoted(given)))


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)
