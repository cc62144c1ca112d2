"""Baskets from a table, once the part of each column is known."""

from collections.abc import Hashable, Sequence
from itertools import chain

import numpy as np

from tracer.data.baskets import Array
from tracer.data.reading import lists, marks, slips
from tracer.data.reading.asking import refusal, words
from tracer.data.reading.grouping import grouped
from tracer.data.reading.options import NONE, Advice, Options, written
from tracer.data.reading.plan import Plan
from tracer.data.reading.spelling import Entries
from tracer.data.reading.table import Column, Table, distinct, keys, shown
from tracer.words.catalogue import Message

_PADDING = ("NA", "NaN", "nan", "None", "NULL", "null", "?", "-")


def entries_of(table: Table, plan: Plan, options: Options) -> Entries:
    slips.check_errors(table, plan)
    if plan.layout != "baskets":
        slips.check_shape(table, plan)
    match plan.layout:
        case "long":
            entries = _long(table, plan, options)
        case "onehot":
            entries = _onehot(table, plan)
        case "categorical":
            entries = _categorical(table, plan, options)
        case _:
            entries = _baskets(table, plan, options)
    if plan.basket and plan.layout != "long" and not options.keep_blank_rows:
        slips.check_rows(table, plan.basket[0], entries)
    entries.notes[:0] = [*_how_read(table, plan), *table.notes]
    return entries


def _how_read(table: Table, plan: Plan) -> list[Message]:
    if plan.layout == "long":
        notes = [words("read.long", basket=shown(plan.basket), item=shown(plan.items))]
    else:
        is_spaced = plan.layout == "baskets" and table.spaced and len(plan.items) > 1
        notes = [words("read.spaced" if is_spaced else f"read.{plan.layout}")]
        if plan.layout == "baskets" and table.has_header:
            titled = [column for column in plan.items if column.name] or plan.items
            notes.append(words("read.items", columns=shown(titled)))
        if plan.basket:
            notes.append(words("read.id", columns=shown(plan.basket)))
    used = {*plan.basket, *plan.items, plan.quantity}
    if ignored := [column for column in table.columns if column not in used]:
        notes.append(words("read.ignored", columns=shown(ignored, most=8)))
    return notes


def _baskets(table: Table, plan: Plan, options: Options) -> Entries:
    ids = _row_ids(table, plan)
    if len(plan.items) > 1 and not options.item_separator:
        if table.is_text and not table.has_header:
            lists.ask_if_mixed(plan.items[0].values, options)
        separator, entries = NONE, Entries(*_stacked(plan.items), ids)
        if table.is_text:
            _drop_padding(entries, table, len(plan.items))
    else:
        may_be_spaces = (len(table.columns) > 1 or table.has_header) and not table.spaced
        separator = lists.item_separator(plan.items[0], options, may_be_spaces=may_be_spaces)
        entries = Entries(*_unpacked(*_stacked(plan.items), separator), ids)
    if table.is_text and not options.item_separator:
        slips.check_brackets(table, entries, separator)
    return entries


def _drop_padding(entries: Entries, table: Table, width: int) -> None:
    """R fills short rows with NA: no cell is blank, and NA only ever ends a row."""
    if len(entries.codes) != width * table.height:
        return
    for code in (at for at, name in enumerate(entries.names) if name in _PADDING):
        is_pad = (entries.codes == code).reshape(width, -1)
        is_trailing = not is_pad[0].any() and (is_pad[:-1] <= is_pad[1:]).all()
        if is_trailing and is_pad[-1 if table.has_header else -2].any():
            kept = ~is_pad.ravel()
            entries.owners, entries.codes = entries.owners[kept], entries.codes[kept]
            fix = Advice(item_separator=NONE)
            entries.notes.append(words("note.padding", cell=entries.names[code], fix=fix))
            return


def _stacked(columns: list[Column]) -> tuple[Array, Array, list[Hashable]]:
    rows = np.concatenate([column.rows for column in columns])
    return rows, np.concatenate([column.codes for column in columns]), columns[0].values


def _unpacked(
    rows: Array, codes: Array, values: list[Hashable], separator: str
) -> tuple[Array, Array, list[Hashable]]:
    """An entry for each item of each cell. Equal cells are parted once."""
    used, codes = np.unique(codes, return_inverse=True)
    parts = [lists.parted(values[code], separator) for code in used.tolist()]
    names, flat = distinct(chain.from_iterable(parts))
    sizes = np.array([len(part) for part in parts], np.int64)
    counts = sizes[codes]
    shift = (sizes.cumsum() - sizes)[codes] - (counts.cumsum() - counts)
    return rows.repeat(counts), flat[np.arange(counts.sum()) + shift.repeat(counts)], names


def _long(table: Table, plan: Plan, options: Options) -> Entries:
    owners, ids = grouped(table, plan.basket, options)
    rows, codes, names = _stacked(plan.items)
    if options.item_separator or (len(codes) and isinstance(names[codes[0]], tuple)):
        rows, codes, names = _unpacked(rows, codes, names, options.item_separator or NONE)
    notes = []
    if blank := table.height - np.count_nonzero(np.bincount(rows)):
        notes.append(words("note.no_item", rows=int(blank)))
    if plan.quantity:
        amounts = np.ones(table.height)
        amounts[plan.quantity.rows] = marks.amounts(plan.quantity, table)
        dropped = amounts == 0 if options.quantity is None else amounts <= 0
        if dropped.any():
            notes.append(words("note.not_bought", rows=int(dropped.sum())))
            rows, codes = rows[~dropped[rows]], codes[~dropped[rows]]
        if returns := int((amounts[~dropped] < 0).sum()):
            fix = Advice(quantity=plan.quantity.key)
            notes.append(words("note.returns", rows=returns, fix=fix))
    return Entries(owners[rows], codes, names, ids, notes)


def _onehot(table: Table, plan: Plan) -> Entries:
    present = marks.shared_marks(plan.items)
    held, returns, has_absent_mark = [], 0, False
    for column in plan.items:
        amounts = marks.amounts(column, table, present)
        held.append(column.rows[amounts > 0])
        returns += int((amounts < 0).sum())
        has_absent_mark |= len(held[-1]) < len(amounts)
    notes = [words("note.negative", cells=returns)] if returns else []
    if table.blank_rows and not has_absent_mark:
        fix = Advice(keep_blank_rows=True)
        notes.append(words("note.blank_rows", rows=table.blank_rows, fix=fix))
    names, places = distinct(_title(column) for column in plan.items)
    codes = places.repeat([len(rows) for rows in held])
    return Entries(np.concatenate(held), codes, names, _row_ids(table, plan), notes)


def _categorical(table: Table, plan: Plan, options: Options) -> Entries:
    if options.item is None and (measured := list(filter(marks.is_measurement, plan.items))):
        raise refusal(
            "table.measurements",
            columns=shown(measured),
            bin=f"pandas.cut(table[{measured[0].key!r}], 3)",
            fix=written(ignore=keys([*table.named(options.ignore), *measured])),
        )
    labels: list[Hashable] = []
    codes = []
    for column in plan.items:
        codes.append(column.spread(range(len(labels), len(labels) + len(column.used))))
        labels += _categories(column)
    names, places = distinct(labels)
    rows = np.concatenate([column.rows for column in plan.items])
    return Entries(
        rows, places[np.concatenate(codes).astype(np.int64)], names, _row_ids(table, plan)
    )


def _categories(column: Column) -> list[str]:
    """`column=value` for each value. A column of only t and ? is one item, as Weka writes it."""
    is_flag = set(column.texts) - {"?"} == {"t"} and (not column.is_full or column.nominal)
    title = str(_title(column))
    return ["" if text == "?" else title if is_flag else f"{title}={text}" for text in column.texts]


def _title(column: Column) -> Hashable:
    title: Hashable = column.label if column.name else str(column.number)
    return title


def _row_ids(table: Table, plan: Plan) -> Sequence[Hashable]:
    if not plan.basket:
        return range(1, table.height + 1) if table.ids is None else table.ids
    labels = [[each.values[code] for code in each.dense.tolist()] for each in plan.basket]
    if len(labels) > 1:
        return [" ".join(map(str, each)) for each in zip(*labels, strict=True)]
    return labels[0]
