import io
import zipfile

import openpyxl
import pytest

from tracer.data.reading import Ambiguous, delimited, files, read, workbooks
from tracer.words.catalogue import TracerError

KOREAN = "라면,맥주,우유\r\n라면,고기\r\n과일,우유\r\n"


def upload(content, name="sales.csv"):
    file = io.BytesIO(content)
    file.name = name
    return file


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_korean_is_read_in_any_encoding(tmp_path, encoding):
    path = tmp_path / "장바구니 (2).csv"
    path.write_bytes(KOREAN.encode(encoding))
    assert list(read(str(path))) == [("라면", "맥주", "우유"), ("고기", "라면"), ("과일", "우유")]


def test_a_guessed_encoding_is_shown_beside_items_and_can_be_overridden():
    file = upload(KOREAN.encode("cp949"))
    assert "CP949 is a guess. If 고기" in repr(read(file))
    assert "라면" not in read(file, encoding="latin-1").items
    with pytest.raises(TracerError, match="Line 1 is not valid utf-8"):
        read(file, encoding="utf-8")
    with pytest.raises(TracerError, match="no text encoding named korean-ish"):
        read(file, encoding="korean-ish")


def test_a_missing_file_is_not_one_basket(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TracerError, match=r"no file my sales\.csv"):
        read("my sales.csv")
    (tmp_path / "sales.csv").write_text("a,b")
    with pytest.raises(TracerError, match=r"Did you mean sales\.csv"):
        read("slaes.csv")
    with pytest.raises(TracerError, match="is a folder"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor a workbook"),
        (b"<!DOCTYPE html>\n<html>", "web page"),
        (workbook(Sales=[["a", "b"]])[:900], "cut short"),
        (workbook(Sales=[]), "empty"),
        (workbook(Sales=[["Order", "Item"], [1, "a"], [1, "#N/A"]]), "Line 3 .* #N/A"),
    ],
    ids=["empty", "picture", "web page", "cut workbook", "empty workbook", "failed formula"],
)
def test_a_file_without_baskets_gets_a_plain_message(content, message):
    with pytest.raises(TracerError, match=message):
        read(upload(content))


def test_several_sheets_are_offered_and_chosen_by_name_or_number():
    file = upload(workbook(May=[["a", 7]], Blank=[], June=[["b,c"], ["c"]]), "sales.xlsx")
    with pytest.raises(Ambiguous) as question:
        read(file)
    assert [each.options for each in question.value.readings] == [
        {"sheet": "May"},
        {"sheet": "June"},
    ]
    assert list(read(file, sheet="may")) == [("7", "a")]
    assert list(read(file, sheet="3")) == [("b", "c"), ("c",)]
    with pytest.raises(TracerError, match="The sheets are May, Blank and June"):
        read(file, sheet="July")


def test_size_limits_hold_for_files_and_for_what_they_unpack_to(monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 10**6)
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 2 * 10**6)
    with pytest.raises(TracerError, match="limit of 1 MB"):
        read(upload(b"a,b\n" * 300_000))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 3 * 10**6)
    with pytest.raises(TracerError, match="unpacks to more than the limit of 2 MB"):
        read(packed)


def test_a_stray_cell_in_the_far_corner_is_named():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD90000"] = "a"
    book.save(content)
    with pytest.raises(TracerError, match="XFD90000"):
        read(content)


@pytest.mark.parametrize(
    ("odd_line", "expected"),
    [
        ('1," NA, b "', [("a", "NA, b"), ("a",)]),
        ("", [("a",), ("a",)]),
        ("1", [("a",), ("a",)]),
        ('1,"b\nc"', [("a", "b\nc"), ("a",)]),
        (",b", "Line 202 has no basket id"),
        ("1,b,c", "Line 202 has more cells"),
        ('1,"b', "quotation mark on line 202"),
    ],
)
@pytest.mark.parametrize("large", [0, 10**9])
def test_a_large_table_is_read_like_a_small_one(monkeypatch, large, odd_line, expected):
    monkeypatch.setattr(delimited, "LARGE", large)
    text = "id,item\n" + "1,a\n" * 200 + odd_line + "\n2,a\n"
    if isinstance(expected, str):
        with pytest.raises(TracerError, match=expected):
            read(text, layout="long", item="item")
    else:
        assert list(read(text, layout="long", item="item")) == expected
