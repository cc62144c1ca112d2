"""Sequences from a table that says who bought what, and when."""

from dataclasses import replace
from typing import Any

import numpy as np

from tracer.data.baskets import Array, from_entries
from tracer.data.reading import cells, ids, lists
from tracer.data.reading.asking import Ambiguous, Reading
from tracer.data.reading.building import entries_of
from tracer.data.reading.grouping import grouped
from tracer.data.reading.options import Options
from tracer.data.reading.plan import Plan
from tracer.data.reading.spelling import Entries, unify_spellings
from tracer.data.reading.table import Column, Table, shown
from tracer.data.sequences import Sequences
from tracer.data.sequences.times import times_of
from tracer.words.catalogue import Message, TracerError, say

PARTS = ("customer", "time", "item")
_NO_VALUE = cells.MISSING - {"na"}  # Na is a surname


def from_table(table: Table, options: Options, given: dict[str, Any]) -> Sequences:
    """`given` are the user's options. A customer's rows with the same time are one basket."""
    customer, time, item = _parts(table, given)
    named = dict(zip(PARTS, map(shown, (customer, time, item)), strict=True))
    notes = [Message("sequences.read.table", named)]
    kept = _known_rows(table, [*customer, *time], "drop_blank" in given)
    if not kept.all():
        notes.append(Message("sequences.read.left_out", {"rows": int((~kept).sum())}))
        table = _only(table, kept)
        numbered = {column.number: column for column in table.columns}
        customer, time, item = ([numbered[c.number] for c in p] for p in (customer, time, item))

    owners, customers = grouped(table, customer, options)
    times = [times_of(column, table.lines, given.get("dates"), given) for column in time]
    basket, firsts = _baskets([owners, *times])
    entries = _items(table, item, basket, options)
    if table.is_text and not options.keep_case:
        unify_spellings(entries)
    notes += [note for note in entries.notes if not note.key.startswith("reading.read.")]
    baskets = from_entries(entries.owners, entries.codes, entries.names, range(len(firsts)))
    starts = owners[firsts].searchsorted(np.arange(len(customers) + 1))
    return Sequences(baskets, starts, customers, tuple(notes))


def _parts(table: Table, given: dict[str, Any]) -> list[list[Column]]:
    """The columns of each part: as told, or by their titles, or the three that there are."""
    found = {part: table.named(given.get(part)) for part in PARTS}
    taken = [*(column for each in found.values() for column in each)]
    taken += table.named(given.get("quantity"))
    free = [each for each in table.columns if each not in taken and not ids.is_index(each, table)]
    fair = {
        "customer": [each for each in free if each.role == "person"],
        "time": [each for each in free if ids.is_date(each)],
        "item": [each for each in free if each.role == "item"],
    }
    for part in PARTS:
        if not found[part] and fair[part]:
            found[part] = _one_of(part, fair[part], given)
            free = [each for each in free if each not in found[part]]
    lacking = [part for part in PARTS if not found[part]]
    rest = [each for each in free if each.role not in ("quantity", "detail", "store")]
    # A receipt's number may give the order in time, but it is no customer.
    if len(rest) == len(lacking) and (found["customer"] or rest[0].role != "basket"):
        found |= {part: [column] for part, column in zip(lacking, rest, strict=True)}
    elif lacking:
        wanted = ", ".join(f"{part}=" for part in lacking)
        known = shown(table.columns, most=20)
        raise TracerError(say("sequences.read.which_columns", options=wanted, columns=known))
    return [found[part] for part in PARTS]


def _one_of(part: str, columns: list[Column], given: dict[str, Any]) -> list[Column]:
    if part == "time" and len(columns) == 2:
        clocks = [each for each in columns if _is_clock(each)]
        if len(clocks) == 1:  # a date and its time of day
            return sorted(columns, key=clocks.__contains__)
    if part == "item" and len(columns) > 1 and all(each.name[-1].isdigit() for each in columns):
        return columns  # Item 1, Item 2, ...
    if len(columns) == 1 or (part == "customer" and ids.are_alike(*columns[:2])):
        return columns[:1]
    labels = {c.key: Message("sequences.read.such_as", {"cell": c.sample[:1]}) for c in columns}
    readings = [Reading(label, given | {part: key}) for key, label in labels.items()]
    raise Ambiguous(Message(f"sequences.read.which_{part}"), readings)


def _is_clock(column: Column) -> bool:
    return all(":" in text and cells.day(text) is None for text in column.sample)


def _known_rows(table: Table, needed: list[Column], may_drop: bool) -> Array:
    """Whether each row has a customer and a time."""
    kept = np.ones(table.height, bool)
    for column in needed:
        known = np.zeros(table.height, bool)
        known[column.rows] = column.spread([text.lower() not in _NO_VALUE for text in column.texts])
        kept &= known
        if not kept.any() or not (known.all() or may_drop):
            line, rows = int(table.lines[known.argmin()]), int((~known).sum())
            where = {"line": line, "rows": rows, "column": shown([column])}
            raise TracerError(say("sequences.read.blank", **where))
    return kept


def _only(table: Table, kept: Array) -> Table:
    place, lines = kept.cumsum() - 1, table.lines[kept]

    def cut(column: Column) -> Column:
        own = kept[column.rows]
        rows, codes = place[column.rows[own]], column.codes[own]
        return replace(column, rows=rows, codes=codes, height=len(lines))

    return replace(table, columns=list(map(cut, table.columns)), lines=lines)


def _baskets(keys: list[Array]) -> tuple[Array, Array]:
    """Each row's basket, numbered in the order of the keys, and a row of each basket."""
    order = np.lexsort(keys[::-1])
    is_new = np.append(True, np.any([np.diff(key[order]) != 0 for key in keys], axis=0))
    basket = np.empty(len(order), np.int32)
    basket[order] = is_new.cumsum() - 1
    return basket, order[is_new]


def _items(table: Table, item: list[Column], basket: Array, options: Options) -> Entries:
    baskets = int(basket.max()) + 1
    if baskets == table.height and len(item) == 1 and lists.holds_lists(item[0]):
        entries = entries_of(table, Plan("baskets", [], item), options)
        return replace(entries, owners=basket[entries.owners])
    key = Column(0, "", np.arange(table.height), basket + 1, ["", *range(baskets)], table.height)
    counted = [each for each in table.columns if each.role == "quantity" and each.kind == "number"]
    quantity = next(iter(table.named(options.quantity) + counted), None)
    entries = entries_of(table, Plan("long", [key], item, quantity), options)
    return replace(entries, owners=np.array(entries.ids)[entries.owners])
