"""Sequences from a table that says who bought what, and when."""

from dataclasses import replace
from typing import Any

import numpy as np

from tracer.data.baskets import Array, from_entries
from tracer.data.reading import cells, ids, lists
from tracer.data.reading.asking import Ambiguous, Reading
from tracer.data.reading.building import entries_of
from tracer.data.reading.options import Options
from tracer.data.reading.plan import Plan
from tracer.data.reading.spelling import Entries, unify_spellings
from tracer.data.reading.table import Column, Table, shown
from tracer.data.sequences import Sequences
from tracer.data.sequences.times import times_of
from tracer.words.catalogue import Message, TracerError, say

PARTS = ("customer", "time", "item")


def from_table(table: Table, options: Options, given: dict[str, Any]) -> Sequences:
    """`given` are the user's options. A customer's rows with the same time are one basket."""
    customer, time, item = _parts(table, given)
    named = dict(zip(PARTS, map(shown, (customer, time, item)), strict=True))
    notes = [Message("sequences.read.table", named)]
    if left_out := _drop_blanks(table, [*customer, *time], given):
        notes.append(Message("sequences.read.left_out", {"rows": left_out}))

    # Grouped by customer, each row holds one cell of that column, so the owners are the rows'.
    who = entries_of(table, Plan("long", customer, customer[:1]), Options())
    times = [times_of(column, table.lines, given.get("dates"), given) for column in time]
    basket, firsts = _baskets([who.owners, *times])
    entries = _items(table, item, basket, options)
    if table.is_text and not options.keep_case:
        unify_spellings(entries)
    notes += [note for note in entries.notes if not note.key.startswith("reading.read.")]
    baskets = from_entries(entries.owners, entries.codes, entries.names, range(len(firsts)))
    starts = who.owners[firsts].searchsorted(np.arange(len(who.ids) + 1))
    return Sequences(baskets, starts, who.ids, tuple(notes))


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
    if len(lacking := [part for part in PARTS if not found[part]]) == len(free) - _asides(free):
        rest = [each for each in free if not _asides([each])]
        found |= {part: [column] for part, column in zip(lacking, rest, strict=True)}
    elif lacking:
        wanted = ", ".join(f"{part}=" for part in lacking)
        known = shown(table.columns, most=20)
        raise TracerError(say("sequences.read.which_columns", options=wanted, columns=known))
    return [found[part] for part in PARTS]


def _asides(columns: list[Column]) -> int:
    return sum(column.role in ("quantity", "detail", "store") for column in columns)


def _one_of(part: str, columns: list[Column], given: dict[str, Any]) -> list[Column]:
    if part == "time" and len(columns) == 2:
        clocks = [each for each in columns if _is_clock(each)]
        if len(clocks) == 1:  # a date and its time of day
            return sorted(columns, key=clocks.__contains__)
    if part == "item" and len(columns) > 1 and all(each.name[-1].isdigit() for each in columns):
        return columns  # Item 1, Item 2, ...
    if len(columns) == 1 or (part == "customer" and ids.are_alike(*columns[:2])):
        return columns[:1]
    readings = [
        Reading(
            Message("sequences.read.such_as", {"cell": each.sample[0]}), given | {part: each.key}
        )
        for each in columns
        if each.sample
    ]
    raise Ambiguous(Message(f"sequences.read.which_{part}"), readings)


def _is_clock(column: Column) -> bool:
    return all(":" in text and cells.day(text) is None for text in column.sample)


def _drop_blanks(table: Table, needed: list[Column], given: dict[str, Any]) -> int:
    """Take out the rows without a customer or a time, if told to. Gives how many there were."""
    kept = np.ones(table.height, bool)
    for column in needed:
        known = np.zeros(table.height, bool)
        known[column.rows] = column.spread([t.lower() not in cells.MISSING for t in column.texts])
        if not known.any() or not (known.all() or given.get("drop_blank")):
            line, rows = int(table.lines[known.argmin()]), int((~known).sum())
            where = {"line": line, "rows": rows, "column": shown([column])}
            raise TracerError(say("sequences.read.blank", **where))
        kept &= known
    if not kept.all():
        place, table.lines = kept.cumsum() - 1, table.lines[kept]
        for column in table.columns:
            own = kept[column.rows]
            cut = {"rows": place[column.rows[own]], "codes": column.codes[own]}
            fresh = replace(column, **cut, height=table.height)
            vars(column).clear()  # and with it all that was worked out from the old rows
            vars(column).update(vars(fresh))
    return int((~kept).sum())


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
