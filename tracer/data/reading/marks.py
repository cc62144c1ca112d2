"""Columns that say whether, or how much, an item was bought."""

import numpy as np

from tracer.data.baskets import Array
from tracer.data.reading import cells
from tracer.data.reading.asking import refusal
from tracer.data.reading.options import written
from tracer.data.reading.table import Column, Table
from tracer.words import notation

_MOST_SPELLINGS = 12  # of the marks in one column
MOST_CATEGORIES = 10


def is_marks(column: Column) -> bool:
    """Whether it holds only marks of one family, or only its own title."""
    if len(column.used) > _MOST_SPELLINGS:
        return False
    return cells.present_marks(column.texts) is not None or _is_own_name(column)


def is_amounts(column: Column) -> bool:
    """Marks or quantities, perhaps with a slip that reading will point out."""
    if is_marks(column):
        return True
    if column.kind == "number":
        return not column.nominal and not (is_measurement(column) and _is_seldom_zero(column))
    slips = sum(not cells.is_mark(text) and cells.number(text) is None for text in column.sample)
    return slips <= 1 and len(column.sample) >= 3


def is_measurement(column: Column) -> bool:
    """Numbers too varied to be categories, such as ages or prices."""
    if column.nominal or column.kind != "number":
        return False
    if all(cells.number(text) in range(MOST_CATEGORIES + 1) for text in set(column.sample)):
        return False
    return len(column.used) > min(MOST_CATEGORIES, max(len(column.rows) / 2, 2))


def has_absences(column: Column) -> bool:
    return not column.is_full or any(cells.mark(text) == "0" for text in column.texts)


def amounts(column: Column, table: Table, present: set[str] | None = None) -> Array:
    """Each cell as a number: its quantity, or 1 and 0 for present and absent."""
    numbers = [cells.number(text) for text in column.texts]
    others = [text for text, value in zip(column.texts, numbers, strict=True) if value is None]
    if _is_own_name(column):
        return np.ones(len(column.codes))
    if present is None or cells.present_marks(others) is None:
        present = cells.present_marks(others)
    if present is None:
        raise _slip(column, table, others)
    marked = [cells.mark(text) in present for text in column.texts]
    pairs = zip(numbers, marked, strict=True)
    return column.spread([float(is_in) if value is None else value for value, is_in in pairs])


def shared_marks(columns: list[Column]) -> set[str] | None:
    """The marks for present across the table, which tells what a column of only x means."""
    texts = {text for column in columns if is_marks(column) for text in column.texts}
    return cells.present_marks(texts)


def _slip(column: Column, table: Table, others: list[str]) -> Exception:
    odd = next((text for text in others if not cells.is_mark(text)), others[-1])
    row = column.rows[column.spread([text == odd for text in column.texts]).argmax()]
    return refusal(
        "table.not_a_mark",
        line=int(table.lines[row]),
        cell=notation.name(odd),
        column=notation.name(column.key),
        fix=written(ignore=column.key),
    )


def _is_own_name(column: Column) -> bool:
    if len(column.used) > _MOST_SPELLINGS or cells.is_mark(column.name):
        return False
    return set(map(cells.folded, column.texts)) == {cells.folded(column.name)}


def _is_seldom_zero(column: Column) -> bool:
    bought = sum(cells.number(text) != 0 for text in column.sample) / len(column.sample)
    return bought * len(column.rows) > 0.9 * column.height
