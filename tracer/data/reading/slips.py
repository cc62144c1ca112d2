"""Slips in a table that would otherwise pass for items or baskets."""

import re

import numpy as np

from tracer.data.reading import cells
from tracer.data.reading.asking import refusal
from tracer.data.reading.options import written
from tracer.data.reading.plan import Plan
from tracer.data.reading.spelling import Entries
from tracer.data.reading.table import BLANK, Column, Table, shown
from tracer.words import notation

_BRACKET = re.compile(r"[(){}\[\]]")
_OF_A_LIST = re.compile(r"^\(|[{}\[\]]")


def check_shape(table: Table, plan: Plan) -> None:
    """A line with too few or too many cells has its values under the wrong titles."""
    if table.cut_short and (plan.layout != "onehot" or plan.items[0].is_full):
        raise refusal("file.cut_short", line=int(table.lines[-1]))
    last = table.columns[-1]
    is_stray = table.has_header and not last.name and last.number > 1 and not last.is_full
    if is_stray and (plan.layout == "long") != (last in plan.items):
        raise refusal("table.too_wide", line=int(table.lines[last.rows[0]]))


def check_rows(table: Table, basket: Column, entries: Entries) -> None:
    """A line with no id and no item, such as one of units, would pass for an empty basket."""
    if not basket.is_full:
        stray = np.setdiff1d(np.flatnonzero(basket.dense == BLANK), entries.owners)
        if len(stray):
            raise refusal("table.stray_line", line=int(table.lines[stray[0]]))


def check_errors(table: Table, plan: Plan) -> None:
    """A formula that failed hides what its cell should say. In an unused column it does no harm."""
    values = table.columns[0].values
    if not table.is_text or not (errors := cells.ERRORS.intersection(values)):
        return
    codes = [values.index(error) for error in errors]
    for column in filter(None, [*plan.basket, *plan.items, plan.quantity]):
        if len(found := np.flatnonzero(np.isin(column.codes, codes))):
            line, cell = int(table.lines[column.rows[found[0]]]), values[column.codes[found[0]]]
            raise refusal("table.error_cell", line=line, cell=cell, column=shown([column]))


def check_brackets(table: Table, entries: Entries, separator: str) -> None:
    """Half a pair of brackets in a name is a typo, or a list that was parted in the wrong place."""
    names = list(map(str, entries.names))
    if not _BRACKET.search("".join(names)):
        return
    depths = {code: _depth(names[code]) for code in np.unique(entries.codes).tolist()}
    is_parted = min(depths.values(), default=0) < 0 < max(depths.values())
    halves = [
        c for c, depth in depths.items() if depth and (is_parted or _OF_A_LIST.search(names[c]))
    ]
    if len(found := np.flatnonzero(np.isin(entries.codes, halves))):
        first = found[entries.owners[found].argmin()]
        raise refusal(
            "table.bracket",
            line=int(table.lines[entries.owners[first]]),
            name=notation.name(names[entries.codes[first]]),
            fix=written(item_separator=separator),
        )


def _depth(name: str) -> int:
    """Any bracket closes any other, as in the bin (0, 10]."""
    return sum(1 if sign in "([{" else -1 for sign in _BRACKET.findall(name))
