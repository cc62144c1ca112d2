"""How far a sheet's filled cells reach, found without loading the sheet.

Loading takes memory for every cell from A1 to the furthest filled one, so a stray cell in the
last row costs gigabytes. The size that a sheet declares is no guide: it may be missing, and it
counts cells that are only formatted.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

_BLOCK = 1 << 20
# The place of an xlsx cell that is not written as empty: neither <c .../> nor <c ...></c>.
_FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>(?!</)""")
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class Extent:
    """Which columns of a sheet hold something and how many rows do, counted from 1."""

    columns: set[int] = field(default_factory=set)
    rows: int = 0
    last_row: int = 0

    @classmethod
    def of(cls, rows: set[int], columns: set[int]) -> "Extent":
        """The extent of a sheet with something in these rows and columns."""
        return cls(columns, len(rows), max(rows, default=0))

    @property
    def reach(self) -> int:
        """The number of cells from A1 to the far corner."""
        return self.last_row * max(self.columns, default=0)

    @property
    def used(self) -> int:
        """The number of cells that are left without the empty rows and columns."""
        return self.rows * len(self.columns)

    @property
    def corner(self) -> str:
        """The far corner's name, such as Z1048576."""
        letters, number = "", max(self.columns)
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.last_row}"


def xlsx_extents(archive: ZipFile, names: list[str]) -> Iterator[Extent]:
    """The extent of each of these sheets. An archive of another format gives none."""
    parts = {name.lower(): name for name in archive.namelist()}
    if "xl/workbook.xml" not in parts:
        return
    book, links = (
        ElementTree.fromstring(archive.read(parts[name]))
        for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    )
    targets = {link.get("Id"): link.get("Target", "").lower() for link in links}
    for sheet in book.iterfind(".//{*}sheet"):
        if sheet.get("name") in names:
            (link,) = (value for key, value in sheet.items() if key.endswith("}id"))
            with archive.open(parts["xl/" + re.sub("^/?xl/", "", targets[link])]) as part:
                yield _xlsx_extent(part)


def _xlsx_extent(part: IO[bytes]) -> Extent:
    columns, rows, unfinished = set[bytes](), set[bytes](), b""
    while block := part.read(_BLOCK):
        text = unfinished + block
        cells = _FILLED_CELL.findall(text, 0, text.rfind(b"<") + 2)
        columns.update(column for column, _ in cells)
        rows.update(row for _, row in cells)
        unfinished = text[-500:]
    return Extent.of(set(map(int, rows)), set(map(_column_number, columns)))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def ods_extents(archive: ZipFile) -> Iterator[Extent]:
    """The extent of every sheet. An archive of another format gives none."""
    if "content.xml" not in archive.namelist():
        return
    extent, row_number = Extent(), 0
    with archive.open("content.xml") as part:
        for _, element in ElementTree.iterparse(part):
            if element.tag == f"{_ODS_TABLE}table-row":
                repeats = int(element.get(f"{_ODS_TABLE}number-rows-repeated", 1))
                row_number += repeats
                if filled := list(_filled_columns(element)):
                    extent.columns.update(filled)
                    extent.rows, extent.last_row = extent.rows + repeats, row_number
                element.clear()
            elif element.tag == f"{_ODS_TABLE}table":
                yield extent
                extent, row_number = Extent(), 0


def _filled_columns(row: ElementTree.Element) -> Iterator[int]:
    start = 1
    for cell in row:
        end = start + min(int(cell.get(f"{_ODS_TABLE}number-columns-repeated", 1)), 1 << 14)
        if any(key.endswith("}value-type") for key in cell.attrib):
            yield from range(start, end)
        start = end
