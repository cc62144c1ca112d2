"""The extent of each sheet in Excel's binary formats, whose cells are records: xls and xlsb."""

import re
from collections.abc import Iterator
from io import BytesIO
from struct import unpack_from
from zipfile import ZipFile

from tracer.data.reading.extents import Extent

# The kinds of record, by their numbers in [MS-XLS] and [MS-XLSB]. A blank cell has another kind.
_XLS_END_OF_SHEET, _XLS_PASSWORD, _XLS_RUN_OF_NUMBERS = 10, 47, 189
_XLS_FILLED_CELLS = {6, _XLS_RUN_OF_NUMBERS, 214, 253, 515, 516, 517, 638}
_XLSB_ROW, _XLSB_FILLED_CELLS = 0, {*range(2, 12), 62}


def xls_extents(content: bytes) -> Iterator[Extent]:
    """The extent of every sheet."""
    from olefile import OleFileIO

    with OleFileIO(BytesIO(content)) as streams:
        records = streams.openstream("Workbook" if streams.exists("Workbook") else "Book").read()
    at = 0
    rows, columns = set[int](), set[int]()
    while at + 4 <= len(records):
        kind, length = unpack_from("<HH", records, at)
        at += 4 + length
        if kind in _XLS_FILLED_CELLS and length >= 4 and at <= len(records):
            row, column = unpack_from("<HH", records, at - length)
            cells = length // 6 - 1 if kind == _XLS_RUN_OF_NUMBERS else 1
            rows.add(row + 1)
            columns.update(range(column + 1, column + 1 + cells))
        elif kind == _XLS_END_OF_SHEET:
            yield Extent.of(rows, columns)
            rows, columns = set(), set()
        elif kind == _XLS_PASSWORD:  # what follows is encrypted
            return


def xlsb_extents(archive: ZipFile) -> Iterator[Extent]:
    """The extent of every sheet. An archive of another format gives none."""
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]*\.bin", name.lower()):
            yield _xlsb_extent(archive.read(name))


def _xlsb_extent(records: bytes) -> Extent:
    rows, columns, row, at = set[int](), set[int](), 0, 0
    while at < len(records):
        kind, at = _short_number(records, at)
        length, at = _short_number(records, at)
        place = int.from_bytes(records[at : at + 4], "little") + 1
        at += length
        if kind == _XLSB_ROW:
            row = place
        elif kind in _XLSB_FILLED_CELLS:
            rows.add(row)
            columns.add(place)
    return Extent.of(rows, columns)


def _short_number(records: bytes, at: int) -> tuple[int, int]:
    """Read a number that has seven bits in each of up to four bytes, and say where it ends."""
    number = 0
    for place, byte in enumerate(records[at : at + 4]):
        number |= (byte & 127) << 7 * place
        if byte < 128:
            return number, at + place + 1
    return number, at + 4
