"""A file, typed text or a DataFrame as a table, for data that is not plain baskets."""

import os
from typing import Any

from tracer.data.reading import files, workbooks
from tracer.data.reading.asking import refusal
from tracer.data.reading.framing import table_of
from tracer.data.reading.lines import grid_of_text
from tracer.data.reading.options import Options
from tracer.data.reading.table import Table


def opened(data: Any, options: Options) -> Any:
    """A file's text, or a workbook's bytes. Anything that is not a file stays as it is."""
    if isinstance(data, os.PathLike) or (isinstance(data, str) and files.is_path(data)):
        data = files.content_of_path(data)
    elif hasattr(data, "read") and hasattr(data, "seekable"):
        data = files.content_of(data)
    if isinstance(data, bytes) and not workbooks.is_workbook(data):
        data = files.decoded(data, options.encoding)[0]
    if isinstance(data, str) and not data.strip():
        raise refusal("file.empty")
    return data


def table_in(content: Any, options: Options) -> Table:
    """The table in what `opened` gave, or in whatever makes a DataFrame."""
    if isinstance(content, bytes):
        return table_of(workbooks.grid_of_workbook(content, options), options)
    if isinstance(content, str):
        grid = grid_of_text(content, options)
        grid.notes.extend(options.unused("sheet"))
        return table_of(grid, options)
    from pandas import DataFrame

    from tracer.data.reading.frames import table_of_frame

    try:
        frame = DataFrame(content)
    except (ValueError, TypeError) as error:
        raise refusal("values.not_a_table", cause=str(error)) from None
    if not isinstance(content, DataFrame) and frame.columns.dtype.kind == "i":
        frame = frame.set_axis(range(1, frame.shape[1] + 1), axis=1)  # options count columns from 1
    return table_of_frame(frame, Options(header=True))
