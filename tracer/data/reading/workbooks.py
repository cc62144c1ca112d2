"""A workbook's sheet as rows of text."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import ParseError

from tracer.data.reading.asking import ask, refusal, words
from tracer.data.reading.binary_extents import xls_extents, xlsb_extents
from tracer.data.reading.extents import Extent, ods_extents, xlsx_extents
from tracer.data.reading.lines import grid_of_text
from tracer.data.reading.options import Options
from tracer.data.reading.table import Grid, grid_of, some
from tracer.words import notation
from tracer.words.catalogue import TracerError

MOST_UNPACKED_BYTES = 500_000_000
MOST_CELLS = 100_000_000

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FEW_CELLS = 1_000_000  # so many load in a moment, however empty they are
_MOST_SPREAD = 5  # times the cells that a sheet would have without its empty rows and columns
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error, ParseError),
    *(EOFError, OSError, OverflowError, RuntimeError, KeyError, ValueError),
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def grid_of_workbook(content: bytes, options: Options) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(_ZIP) else None
        if archive:
            _check_unpacked(archive)
            _check_reach(ods_extents(archive))  # opening an ods or an xls loads all its sheets
            _check_reach(xlsb_extents(archive))
        else:
            _check_reach(xls_extents(content))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if options.sheet is None:
            names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        else:
            names = [_named(book.sheet_names, str(options.sheet))]
        if archive:
            _check_reach(xlsx_extents(archive, names))
        loaded = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        sheets = [sheet for sheet in loaded if sheet.height]
    except TracerError:
        raise
    except (CalamineError, *_DAMAGE):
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
    for_text = ["encoding"] if sheets[0].width == 1 else ["encoding", "separator"]
    grid.notes.extend(options.unused(*for_text))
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


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise refusal("file.unpacks_large", megabytes=MOST_UNPACKED_BYTES // 10**6)


def _check_reach(sheets: Iterable[Extent]) -> None:
    """Refuse a sheet that is too large, or that only a stray cell far out makes large."""
    for sheet in sheets:
        if sheet.reach > min(MOST_CELLS, max(_FEW_CELLS, _MOST_SPREAD * sheet.used)):
            raise refusal("file.far_cell", cell=sheet.corner)
