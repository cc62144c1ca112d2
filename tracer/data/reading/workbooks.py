"""A workbook's sheet as rows of text."""

import io
import re
import zipfile
import zlib
from typing import Any

from tracer.data.reading.asking import ask, refusal, words
from tracer.data.reading.lines import grid_of_text
from tracer.data.reading.options import Options
from tracer.data.reading.table import Grid, grid_of, some
from tracer.words import notation

MOST_UNPACKED_BYTES = 500_000_000
MOST_CELLS = 100_000_000

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LAST_CELL = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def grid_of_workbook(content: bytes, options: Options) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if content.startswith(_ZIP):
            _check_unpacked(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if options.sheet is None:
            names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        else:
            names = [_named(book.sheet_names, str(options.sheet))]
        loaded = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        sheets = [sheet for sheet in loaded if sheet.height]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise refusal("file.bad_workbook") from None
    if not sheets:
        raise refusal("file.empty")
    if len(sheets) > 1:
        choices = [
            (
                words("as.sheet", sheet=notation.name(each.name), rows=each.height),
                {"sheet": each.name},
            )
            for each in sheets
        ]
        raise ask(words("ask.sheet"), options, choices)
    rows = sheets[0].to_python(skip_empty_area=False, preserve_errors=True)
    grid = _grid(rows, sheets[0].width, options)
    if len(book.sheet_names) > 1:
        grid.notes.append(words("read.sheet", sheet=notation.name(sheets[0].name)))
    return grid


def _grid(rows: list[list[Any]], width: int, options: Options) -> Grid:
    texts = ([cell if type(cell) is str else _text(cell) for cell in row] for row in rows)
    if width == 1:  # whole lines in one column, as when Excel opens a CSV with the wrong separator
        lines = (row[-1].replace("\n", ",") for row in texts)
        return grid_of_text("\n".join(lines) + "\n", options, is_csv=True)
    return grid_of(row if at >= (options.skip or 0) else [] for at, row in enumerate(texts))


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _named(names: list[str], wanted: str) -> str:
    by_key = {str(at): name for at, name in enumerate(names, 1)}
    by_key |= {name.casefold(): name for name in names}
    if wanted.casefold() not in by_key:
        raise refusal("file.no_sheet", wanted=notation.name(wanted), sheets=some(names, 20))
    return by_key[wanted.casefold()]


def _check_unpacked(content: bytes) -> None:
    """A small workbook can unpack large, and one stray cell far out makes a sheet huge."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise refusal("file.unpacks_large", megabytes=MOST_UNPACKED_BYTES // 10**6)
        for name in archive.namelist():
            with archive.open(name) as part:
                corner = _LAST_CELL.search(part.read(4096))
            if corner and _column_number(corner[1]) * int(corner[2]) > MOST_CELLS:
                raise refusal("file.far_cell", cell=(corner[1] + corner[2]).decode())


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
