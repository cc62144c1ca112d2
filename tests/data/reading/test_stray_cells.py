import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

from tracer import TracerError, read, read_sequences
from tracer.data.reading import extents

ROWS = [("a", "b"), ("a", "c"), ("b", "c")]
WORKBOOKS = Path(__file__).with_name("workbooks")


def book_of_rows():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    return book


def saved(book, dimension=None):
    """As a file, in which each sheet declares this size if one is given."""
    plain, edited = io.BytesIO(), io.BytesIO()
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(edited, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if dimension is not None:
                content = re.sub(rb"<dimension [^>]*>", dimension, content)
            target.writestr(name, content)
    return edited


def ods(last_row):
    """The three rows, padded to the end of the sheet as LibreOffice pads them."""
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )

    def row(cells, skipped=1, times=1):
        gap = f'<table:table-cell table:number-columns-repeated="{skipped}"/>'
        filled = (
            '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        )
        inner = gap + "".join(map(filled.format, cells))
        return f'<table:table-row table:number-rows-repeated="{times}">{inner}</table:table-row>'

    rows = "".join(map(row, ROWS)) + row([], 16384, 1048572) + row(last_row, 25)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {names}><table:table table:name="S">{rows}</table:table>'
            "</office:document-content>",
        )
    return file


@pytest.mark.parametrize("dimension", [None, b"", b'<dimension ref="A1"/>'])
@pytest.mark.parametrize("cell", ["Z1048576", "CQ1048576"])
def test_a_stray_cell_is_named_whatever_size_the_sheet_declares(cell, dimension):
    book = book_of_rows()
    book.active[cell] = "x"
    with pytest.raises(TracerError, match=cell):
        read(saved(book, dimension))


def test_a_far_cell_that_is_only_formatted_is_no_obstacle():
    book = book_of_rows()
    book.active["XFD1048576"].font = Font(bold=True)
    assert list(read(saved(book))) == ROWS


def test_a_stray_cell_on_another_sheet_is_no_obstacle():
    book = book_of_rows()
    book.create_sheet("Notes", 0)["CQ1048576"] = "x"
    assert list(read(saved(book), sheet="Sheet")) == ROWS


def test_a_cell_is_found_wherever_a_block_ends(monkeypatch):
    book = book_of_rows()
    book.active["F9"], book.active["H12"].font = "x", Font(bold=True)
    archive = zipfile.ZipFile(saved(book))
    for size in range(1, 60):
        monkeypatch.setattr(extents, "_BLOCK", size)
        assert list(extents.xlsx_extents(archive, ["Sheet"])) == [extents.Extent({1, 2, 6}, 4, 9)]


def test_an_ods_is_read_with_its_padding_and_refused_with_a_stray_cell():
    assert list(read(ods([]))) == ROWS
    with pytest.raises(TracerError, match="Z1048576"):
        read(ods(["x"]))


def test_an_option_for_text_is_said_to_be_unused():
    assert 'encoding="cp949" was not needed' in str(read(saved(book_of_rows()), encoding="cp949"))


@pytest.mark.parametrize("text", ["a,b\nb,c\n", '[["a", "b"]]'])
def test_a_sheet_is_said_to_be_unused_for_text(text):
    for data in (text, io.BytesIO(text.encode())):
        assert "sheet=2 was not needed" in str(read(data, sheet=2))
        assert "not needed" not in str(read(data))


def test_options_for_files_are_said_to_be_unused_for_lists():
    assert "skip=1 was not needed" in str(read(ROWS, skip=1))


def test_a_sheet_is_said_to_be_unused_for_purchases_in_text():
    purchases = "customer,time,item\nAnn,1,tea\nAnn,2,jam\n"
    assert "sheet=2 was not needed" in str(read_sequences(purchases, sheet=2))


@pytest.mark.parametrize(("ending", "cell"), [("xls", "IV65536"), ("xlsb", "Z1048576")])
def test_a_binary_workbook_is_read_and_refused_with_a_stray_cell(ending, cell):
    """Each holds ROWS. In plain.xls, the far cell is only formatted."""
    assert list(read(WORKBOOKS / f"plain.{ending}")) == ROWS
    with pytest.raises(TracerError, match=cell):
        read(WORKBOOKS / f"stray.{ending}")


def test_an_xls_that_is_cut_short_is_refused():
    whole = (WORKBOOKS / "plain.xls").read_bytes()
    for length in range(4, len(whole) - 512, 97):
        with pytest.raises(TracerError):
            read(io.BytesIO(whole[:length]))
