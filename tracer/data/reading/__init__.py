"""Baskets from files, typed text and Python values.

Text becomes rows (`lines`), rows a table (`framing`), the table a plan (`plan`), and the plan
baskets (`building`). docs/input.md states the rules.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tracer.data.baskets import Baskets
from tracer.data.reading import files, sources
from tracer.data.reading.asking import Ambiguous, Reading
from tracer.data.reading.options import LAYOUTS, OPTIONS, Options, as_controls, as_flags, checked
from tracer.words.catalogue import speaking
from tracer.words.options import refuse_unknown

__all__ = ["LAYOUTS", "Ambiguous", "Reading", "as_controls", "as_flags", "read", "read_text"]

Columns = str | int | Sequence[str | int] | None


def read(
    data: Any,
    *,
    layout: str | None = None,
    basket: Columns = None,
    item: Columns = None,
    ignore: Columns = None,
    quantity: str | int | None = None,
    header: bool | None = None,
    skip: int | str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    item_separator: str | None = None,
    keep_case: bool = False,
    keep_blank_rows: bool = False,
    fill_down: bool = False,
    lang: str | None = None,
    **misspelt: Any,
) -> Baskets:
    """Baskets from a path, an open file, typed text, a DataFrame, a Series, a list or a dict.

    >>> list(read("b c g / a b d"))
    [('b', 'c', 'g'), ('a', 'b', 'd')]

    A column is named by its title, or by its number from 1. Every option may be left out:

        layout           "baskets", "long" (one item a line), "onehot" or "categorical"
        basket           the column or columns of the basket's id, or "none"
        item             the column or columns that hold the items
        ignore           columns to leave out
        quantity         a column of quantities: rows with 0 or less are left out
        header           whether the first row holds the columns' titles
        skip             how many lines to skip at the top
        sheet            a workbook's sheet, by name or number
        encoding         such as "cp949"
        separator        what parts the cells of a line
        item_separator   what parts the items in a cell, or "letters" or "none"
        keep_case        keep Milk and milk apart
        keep_blank_rows  count a row with nothing in it as an empty basket
        fill_down        give a line without a basket id the id above it

    Raises `Ambiguous` where the data has several fair readings, and `TracerError` for bad data.
    """
    options = {name: value for name, value in locals().items() if name in OPTIONS}
    with speaking(lang):
        refuse_unknown(misspelt, read)
        settled = checked(options)
        if isinstance(data, Baskets):
            return data
        if isinstance(data, os.PathLike) or (isinstance(data, str) and files.is_path(data)):
            baskets = sources.from_file(files.content_of_path(data), os.fspath(data), settled)
        elif isinstance(data, str):
            return read_text(data, lang=lang, **options)
        elif hasattr(data, "read") and hasattr(data, "seekable"):
            name = str(getattr(data, "name", ""))
            baskets = sources.from_file(files.content_of(data), name, settled)
        else:
            baskets = sources.from_values(data, settled)
            unused = settled.unused("sheet", "skip", "encoding", "separator")
            baskets = replace(baskets, notes=(*baskets.notes, *unused))
        return replace(baskets, lang=lang, input_file=files.real_path(data))


def read_text(text: str, *, lang: str | None = None, **options: Any) -> Baskets:
    """`read` for typed text, which is never taken for a path."""
    with speaking(lang):
        refuse_unknown(options, Options)
        files.check_size(len(text))
        return replace(sources.from_text(text, checked(options)), lang=lang)
