"""Python's own collections: lists of baskets, dicts of them, and records."""

import sys
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tracer.data.reading import cells, titles
from tracer.data.reading.asking import refusal
from tracer.data.reading.options import Options

_PLAIN = {list, tuple, set, frozenset}


@dataclass
class Lists:
    baskets: Sequence[Collection[Any]]
    ids: Sequence[Hashable] | None = None


def shape_of(data: Any, options: Options) -> Any:
    """`Lists` if the data is plainly baskets, and otherwise a DataFrame for the layout rules."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(data, pandas.DataFrame):
        return data
    if pandas and isinstance(data, pandas.Series):
        return _of_series(data, options)
    if hasattr(data, "columns") and hasattr(data, "to_dict"):  # another library's DataFrame
        return _frame({str(name): list(data[name]) for name in data.columns})
    if isinstance(data, Mapping):
        return _of_mapping(data, options)
    if isinstance(data, np.ndarray) and data.ndim:
        data = data.tolist()
    if not isinstance(data, Iterable) or isinstance(data, bytes | np.ndarray):
        raise refusal("values.unknown", kind=type(data).__name__)
    return _of_baskets(data if type(data) is list else list(data), None, options)


def _of_series(series: Any, options: Options) -> Any:
    if series.index.has_duplicates:
        named = series if series.index.names != [None] else series.rename_axis("basket")
        return named.to_frame(series.name or "item")
    if not any(map(_is_basket, series.head(100))):
        is_count = series.index.nlevels > 1 and series.dtype.kind in "iuf"
        return series.to_frame("quantity" if is_count else series.name or "items")
    ids = series.index.tolist()
    return _of_baskets(series.tolist(), None if ids == list(range(len(ids))) else ids, options)


def _of_mapping(data: Mapping[Any, Any], options: Options) -> Any:
    values = list(data.values())
    if {"columns", "data"} <= data.keys():  # pandas' orient="split"
        return _frame(data["data"], columns=data["columns"])
    if values and all(isinstance(each, Mapping) and _is_by_row(each) for each in values):
        return _frame({title: list(column.values()) for title, column in data.items()})
    nested = [
        value
        for value in values[:20]
        if isinstance(value, list) and value and all(map(_is_basket, value[:20]))
    ]
    sizes = {len(value) if _is_basket(value) else None for value in values[:20]}
    roles = {titles.role(str(key)) for key in list(data)[:20]}
    are_titles = "item" in roles and roles & {"basket", "row", "person"}
    if are_titles and len(sizes) == 1 and None not in sizes:
        return _frame(data)
    if len(nested) == 1:  # {"transactions": [...]}
        return _of_baskets(nested[0], None, options)
    if options.item is not None or options.layout not in (None, "baskets"):
        return _frame(data)
    return _of_baskets(values, list(data), options)


def _is_by_row(column: Mapping[Any, Any]) -> bool:
    """{0: ..., 1: ...}, as a DataFrame's `to_dict` and `to_json` write a column."""
    return len(column) > 1 and all(str(key) == str(at) for at, key in enumerate(column))


def _of_baskets(baskets: list[Any], ids: list[Hashable] | None, options: Options) -> Any:
    kinds = set(map(type, baskets))
    if kinds and all(issubclass(kind, Mapping) for kind in kinds):
        return _frame(baskets, index=ids)
    if kinds == {str}:
        if not (ids or options.item_separator or _are_lists(baskets)):
            raise refusal("values.flat", first=repr(baskets[0][:30]))
        return _frame({"items": baskets}, index=ids)
    if not kinds <= _PLAIN:
        baskets = [_basket(each, at) for at, each in enumerate(baskets, 1)]
    columns = (options.basket, options.item, options.ignore, options.quantity)
    if options.header and baskets:
        return _frame(_padded(baskets)[1:], columns=_padded(baskets)[0])
    if baskets and (options.layout not in (None, "baskets") or columns != (None,) * 4):
        rows = _padded(baskets)
        return _frame(rows, index=ids, columns=range(1, len(rows[0]) + 1))
    if options.layout is None and _is_matrix(baskets):
        return _frame(_padded(baskets), index=ids)
    return Lists(baskets, ids)


def _padded(rows: list[Any]) -> list[list[Any]]:
    width = max(map(len, rows))
    return [[*row, *[None] * (width - len(row))] for row in rows]


def _are_lists(texts: list[str]) -> bool:
    if any(sign in text for text in texts for sign in ",;"):
        return True
    return any(" " in text for text in texts) and cells.words_recombine(texts)


def _is_matrix(baskets: list[Any]) -> bool:
    """Equal rows of 0 and 1 that repeat a value, as `frame.values.tolist()` gives."""
    if not baskets or len(baskets[0]) < 3:
        return False
    return all(
        len(row) == len(baskets[0])
        and all(type(cell) in (bool, int, float) and cell in (0, 1) for cell in row)
        for row in baskets
    )


def _basket(value: Any, position: int) -> Collection[Any]:
    if _is_basket(value):
        return value.tolist() if hasattr(value, "tolist") else list(value)
    if value is None or (isinstance(value, float) and np.isnan(value)):
        return ()
    raise refusal("values.not_a_basket", position=position, got=repr(value)[:30])


def _is_basket(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _frame(data: Any, **axes: Any) -> Any:
    import pandas

    try:
        return pandas.DataFrame(data, dtype=object, **axes)
    except (ValueError, TypeError) as error:
        raise refusal("values.not_a_table", cause=str(error)) from None
