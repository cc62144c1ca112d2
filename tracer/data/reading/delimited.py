"""CSV and its kin, once the separator is known."""

import csv
import io
import re
from collections.abc import Iterator

import numpy as np

from tracer.data.reading.asking import refusal
from tracer.data.reading.table import Grid, grid_of, tidied

LARGE = 3_000_000  # characters from which pandas' parser repays the time to import it


def grid_of_csv(text: str, separator: str, sample: list[str]) -> Grid:
    ends = (line.rstrip(f"{separator} ") for line in sample)
    quote = "'" if all(line[:1] == line[-1:] == "'" for line in ends if line) else '"'
    if len(text) > LARGE and (grid := _large_table(text, separator, quote)):
        return grid
    grid = grid_of(csv_rows(text, separator, quote))
    if separator == "|":  # a Markdown table pads its cells
        grid.trimmed.clear()
    if quote in text and "\n" in "".join(grid.values):
        breaks = np.array([value.count("\n") for value in grid.values])[grid.codes]
        grid.lines = grid.lines + np.concatenate(([0], breaks.cumsum()))[grid.starts[:-1]]
    return grid


def csv_rows(text: str, separator: str, quote: str) -> Iterator[list[str]]:
    if separator != " " and f"{quote} " in text:
        text = re.sub(rf"{quote} +(?={re.escape(separator)}|\n|$)", quote, text)
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    done = 0
    try:
        for row in reader:
            yield row
            done = reader.line_num
    except csv.Error:
        raise refusal("file.quote", line=done + 1) from None


def _large_table(text: str, separator: str, quote: str) -> Grid | None:
    """The same grid three times as fast, if the rows are equally long and each is one line."""
    text = text.rstrip("\n")
    ends = [*text[:100_000].split("\n")[:-1][:100], text[text.rfind("\n") + 1 :]]
    if max(map(len, ends)) > csv.field_size_limit():
        return None
    widths = {len(row) for row in csv.reader(ends, delimiter=separator, quotechar=quote) if row}
    if len(widths) > 1 or not separator.isascii():
        return None
    import pandas as pd

    try:
        frame = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=separator,
            quotechar=quote,
            names=range(widths.pop()),
            dtype="category",
            na_filter=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
        )
    except ValueError:
        return None
    if len(frame) != text.count("\n") + 1:
        return None
    values = [""]
    codes = np.empty(frame.shape, np.int32)
    for at in range(frame.shape[1]):
        codes[:, at] = frame[at].cat.codes
        codes[:, at] += len(values)
        values += frame[at].cat.categories.tolist()
    return tidied(values, codes.ravel(), np.arange(len(frame) + 1) * frame.shape[1])
