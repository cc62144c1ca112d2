"""A DataFrame as a table."""

from collections.abc import Hashable
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from tracer.data.baskets import Array
from tracer.data.reading import titles
from tracer.data.reading.asking import ask, refusal, words
from tracer.data.reading.options import Options
from tracer.data.reading.table import BLANK, Column, Table, some

_COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)


def table_of_frame(frame: pd.DataFrame, options: Options) -> Table:
    if frame.empty:
        raise refusal("file.empty")
    frame = _flattened(frame)
    if options.header is False and not _is_untitled(frame):
        frame = _titles_as_first_row(frame)
    elif options.header is None:
        _ask_if_titles_are_items(frame, options)
    # A wide 0/1 frame is kept small by leaving out its absences.
    flags = [isinstance(kind, pd.SparseDtype) or kind.kind == "b" for kind in frame.dtypes]
    only_present = 2 * sum(flags) > len(flags) and options.layout != "categorical"
    is_key = frame.index.name is not None
    has_ids = is_key or not frame.index.equals(pd.RangeIndex(len(frame)))
    table = Table(
        _columns(frame, is_key, only_present),
        np.arange(1, len(frame) + 1),
        has_header=only_present or not _is_untitled(frame),
        ids=frame.index.tolist() if has_ids else None,
        is_text=False,
    )
    if not (has_ids or only_present or options.keep_blank_rows):
        _skip_blank_rows(table)
    return table


def _flattened(frame: pd.DataFrame) -> pd.DataFrame:
    """What `pivot_table` and `groupby` leave: a level above the items, or the item in the index."""
    if frame.columns.nlevels > 1:
        frame = frame.set_axis(frame.columns.get_level_values(-1), axis=1)
    has_item = any(titles.role(str(name)) == "item" for name in frame.index.names)
    if frame.index.nlevels > 1 and (has_item or frame.index.has_duplicates):
        return frame.reset_index(allow_duplicates=True)
    return frame


def _columns(frame: pd.DataFrame, is_key: bool, only_present: bool) -> list[Column]:
    """An index that has a name is column 0."""
    values: list[Any] = [""]
    code_of: dict[Hashable, int] = {}
    index = [(frame.index.name, frame.index.to_series())] if is_key else []
    columns = []
    for number, (label, series) in enumerate(chain(index, frame.items()), 1 - len(index)):
        rows, codes, found = _factorized(series, only_present)
        shared = np.array([_code(value, values, code_of) for value in found], np.int32)[codes]
        kept = shared != BLANK
        nominal = isinstance(series.dtype, pd.CategoricalDtype)
        columns.append(Column(number, label, rows[kept], shared[kept], values, len(frame), nominal))
    return columns


def _factorized(series: "pd.Series[Any]", only_present: bool) -> tuple[Array, Array, list[Any]]:
    """The rows that hold something, each one's code, and the value of each code."""
    array: Any = series.array
    is_sparse = isinstance(series.dtype, pd.SparseDtype)
    if only_present and is_sparse and (pd.isna(array.fill_value) or not array.fill_value):
        rows, cells = array.sp_index.indices, array.sp_values
    elif only_present and series.dtype == bool:
        rows = np.flatnonzero(series.to_numpy())
        return rows, np.zeros(len(rows), np.int32), [True]
    else:
        rows, cells = np.arange(len(series)), array
    if series.dtype == object and pd.api.types.infer_dtype(series) != "string":
        cells = pd.Series(
            [tuple(c) if isinstance(c, _COLLECTIONS) else c for c in cells], dtype=object
        )
    try:
        codes, found = pd.factorize(cells)
    except TypeError as error:
        raise refusal("values.cell", column=str(series.name), cause=str(error)) from None
    return rows[codes >= 0], codes[codes >= 0], found.tolist()


def _code(value: Any, values: list[Any], code_of: dict[Hashable, int]) -> int:
    if isinstance(value, str) and not value.strip():
        return BLANK
    code = code_of.setdefault((value, isinstance(value, bool)), len(values))
    if code == len(values):
        values.append(value)
    return code


def _skip_blank_rows(table: Table) -> None:
    filled = np.zeros(table.height, bool)
    for column in table.columns:
        filled[column.rows] = True
    if not filled.any():
        raise refusal("file.empty")
    if not filled.all():
        table.lines, table.blank_rows = table.lines[filled], int((~filled).sum())
        place = filled.cumsum() - 1
        for column in table.columns:
            column.rows, column.height = place[column.rows], table.height


def _is_untitled(frame: pd.DataFrame) -> bool:
    return any(frame.columns.equals(pd.RangeIndex(n, n + frame.shape[1])) for n in (0, 1))


def _titles_as_first_row(frame: pd.DataFrame) -> pd.DataFrame:
    first = [None if str(title).startswith("Unnamed: ") else title for title in frame.columns]
    return pd.DataFrame([first, *frame.to_numpy(object).tolist()])


def _ask_if_titles_are_items(frame: pd.DataFrame, options: Options) -> None:
    """`read_csv` takes the first basket of a file without a header for the columns' titles."""
    texts = [each for each in frame.columns if isinstance(each, str)]
    if not texts or any(kind.kind in "biuf" for kind in frame.dtypes.iloc[:1]):
        return
    if any(titles.role(title) in ("basket", "item") for title in texts):
        return
    parts = {part.strip() for title in texts for part in title.split(",")}
    for _, series in frame.head(2000).items():
        cells = {cell for cell in series.tolist() if isinstance(cell, str)}
        below = {part.strip() for cell in cells for part in cell.split(",")}
        if len(below - {"t", "f", "y", "n", "x", "o", "?", ""}) > 1 and parts & below:
            choices = [
                (words("as.data"), {"header": False}),
                (words("as.header"), {"header": True}),
            ]
            raise ask(words("ask.titles", titles=some(texts, 3)), options, choices)
