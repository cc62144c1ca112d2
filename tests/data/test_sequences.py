import io
from datetime import date

import pandas as pd
import pytest

from tracer import TracerError
from tracer.data.reading import Ambiguous
from tracer.data.sequences.reading import read_sequences

EXPECTED = [(("milk",), ("bread", "jam")), (("jam",),)]


def table(early, late, header="Customer,Date,Item"):
    return f'{header}\nAnn,"{late}",jam\nBo,"{late}",jam\nAnn,"{early}",milk\nAnn,"{late}",bread\n'


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("2024-01-12", "2024-02-01"),
        ("21-01-2024", "01-02-2024"),
        ("1/21/2024", "2/1/2024"),
        ("31.12.2023", "1.1.2024"),
        ("9 Dec 2023", "1 Feb 2024"),
        ("December 9, 2023", "2024-02-01"),
        ("9-Dec-23", "1-Feb-24"),
        ("2024년 9월 30일", "2024년 10월 1일"),
        ("2024. 1. 5. 오전 11:00", "2024. 1. 5. 오후 1:00"),
        ("12/31/2023 11:00 AM", "12/31/2023 1:00 PM"),
        ("2024-01-05T10:00+09:00", "2024-01-05T02:00Z"),
        ("9:30", "10:05"),
        ("20231231", "20240101"),
        ("9", "10"),
        ("week 9", "week 10"),
    ],
)
def test_times_as_people_write_them(early, late):
    assert list(read_sequences(table(early, late))) == EXPECTED


def test_it_asks_where_day_and_month_could_be_swapped():
    text = table("02/01/2024", "01/02/2024")
    with pytest.raises(Ambiguous, match="2024-02-01") as asked:
        read_sequences(text)
    day_first, month_first = (read_sequences(text, **r.options) for r in asked.value.readings)
    assert list(day_first) == EXPECTED
    assert month_first[0] == EXPECTED[0][::-1]


@pytest.mark.parametrize("late", ["soon", "Monday", "2024-13-01", "2024-02-30"])
def test_a_cell_that_is_no_date_is_named_with_its_line(late):
    with pytest.raises(TracerError, match=f"Line 2 has {late}"):
        read_sequences(table("2024-01-12", late))


ROWS = [("Ann", 2, "jam"), ("Bo", 2, "jam"), ("Ann", 1, "milk"), ("Ann", 2, "bread")]
FRAME = pd.DataFrame(ROWS, columns=["customer", "time", "item"])


@pytest.mark.parametrize(
    "data",
    [
        [["milk", ["bread", "jam"]], [{"jam"}]],
        pd.Series([[["milk"], ["jam", "bread"]], [["jam"]]]),
        "(milk)(bread jam) / (jam)",
        "Ann: <{milk} {bread, jam}>\nBo: <{jam}>",
        '[[["milk"], ["bread", "jam"]], [["jam"]]]',
        ROWS,
        FRAME,
        FRAME.to_dict("list"),
        FRAME.to_dict("records"),
        FRAME.to_csv(),
        FRAME.to_csv(index=False, header=False),
        FRAME.assign(time=[date(2024, n, 3 - n) for n in FRAME.time]),
        FRAME.assign(time=pd.to_datetime(FRAME.time, unit="D"), price=1.5),
        FRAME.groupby(["customer", "time"]).item.agg(list).reset_index(),
        'customer,time,items\nAnn,1,milk\nAnn,2,"bread, jam"\nBo,1,jam',
        "Item,Time,Date,Member\nmilk,23:00,2024-01-01,1\njam,9:00,2024-01-02,1\n"
        "Jam,9:00,2024-01-02,2\nbread,9:00,2024-01-02,1",
        io.BytesIO(table(1, 2, "고객,날짜,상품").encode()),
    ],
)
def test_each_shape_of_data(data):
    assert list(read_sequences(data)) == EXPECTED


def test_files(tmp_path):
    FRAME.to_excel(tmp_path / "sales.xlsx", index=False)
    assert list(read_sequences(tmp_path / "sales.xlsx")) == EXPECTED
    (tmp_path / "spmf.txt").write_text("1 -1 2 3 -1 -2\n3 -1 -2\n")
    assert list(read_sequences(tmp_path / "spmf.txt")) == [(("1",), ("2", "3")), (("3",),)]


def test_columns_are_named_where_their_titles_say_nothing():
    frame = FRAME.set_axis(["p", "q", "r"], axis=1).assign(s="x")
    with pytest.raises(TracerError, match="customer=, time=, item="):
        read_sequences(frame)
    assert list(read_sequences(frame, customer="p", time="q", item=3)) == EXPECTED


def test_a_receipt_is_not_taken_for_a_customer():
    with pytest.raises(TracerError, match="with customer="):
        read_sequences(table(1, 2, "Transaction,Date,Item"))


def test_a_row_without_a_customer_is_left_out_only_when_asked():
    text = table(1, 2) + ",3,tea\n"
    with pytest.raises(TracerError, match=r"Line 6 .*drop_blank=True"):
        read_sequences(text)
    kept = read_sequences(text, drop_blank=True)
    assert list(kept) == EXPECTED and "Left out 1 row" in repr(kept)


@pytest.mark.parametrize(
    "data", [["milk", "bread"], [{"a", "b"}], [], 5, "(a)(b) / (c", "a b / c d"]
)
def test_what_is_not_a_list_of_sequences_is_refused(data):
    with pytest.raises(TracerError):
        read_sequences(data)


HAN = ["<a(abc)(ac)d(cf)>", "<(ad)c(bc)(ae)>"]
HAN_READ = [
    (("a",), ("a", "b", "c"), ("a", "c"), ("d",), ("c", "f")),
    (("a", "d"), ("c",), ("b", "c"), ("a", "e")),
]
HAN_TABLE = pd.DataFrame({"SID": [10, 20], "Sequence": HAN})


@pytest.mark.parametrize(
    "data",
    [
        HAN,
        dict(enumerate(HAN)),
        pd.Series(HAN, index=[0, 0]),
        HAN_TABLE,
        HAN_TABLE.to_csv(index=False),
        HAN_TABLE.to_string(index=False),
        repr(HAN),
        *(between.join(HAN) for between in ("\n", " / ", "; ", ", ", " ")),
        "a(abc)(ac)d(cf)\n(ad)c(bc)(ae)",
        "S1: 〈a (abc) (ac) d (cf)〉\nS2: 〈(ad) c (bc) (ae)〉",
    ],
)
def test_hans_notation_reads_without_asking(data, tmp_path):
    assert list(read_sequences(data)) == HAN_READ
    if isinstance(data, str):
        (tmp_path / "han.txt").write_text(data, encoding="utf-8")
        assert list(read_sequences(tmp_path / "han.txt")) == HAN_READ


def test_hans_table_in_a_workbook_keeps_its_ids(tmp_path):
    HAN_TABLE.to_excel(tmp_path / "han.xlsx", index=False)
    read = read_sequences(tmp_path / "han.xlsx")
    assert (list(read), list(read.ids)) == (HAN_READ, ["10", "20"])
    assert "each letter as an item" in repr(read)


@pytest.mark.parametrize(
    ("text", "baskets"),
    [
        ("<(milk bread)(jam)>", "bread milk, jam"),
        ("<(milk)(jam)>", "milk, jam"),
        ("<milk(bread)jam>", "milk, bread, jam"),
        ("<tea jam>", "tea, jam"),
        ("<(egg)(beef)>", "egg, beef"),
        ("<(Ace)(Bed)>", "Ace, Bed"),
        ("<(12)(3)>", "12, 3"),
        ("<(우유)(빵)>", "우유, 빵"),
        ("<(a b)(cd)>", "a b, cd"),
    ],
)
def test_words_are_not_split_into_letters(text, baskets):
    assert read_sequences(text)[0] == tuple(tuple(each.split()) for each in baskets.split(", "))


@pytest.mark.parametrize(("first", "second"), [("gin", "chips"), ("bag", "cab"), ("ba", "c")])
def test_it_asks_where_letters_and_words_are_both_fair(first, second):
    text = f"<({first})({second})>"
    with pytest.raises(Ambiguous) as asked:
        read_sequences(text)
    letters, names = (read_sequences(text, **each.options)[0] for each in asked.value.readings)
    assert letters == (tuple(sorted(first)), tuple(sorted(second)))
    assert names == ((first,), (second,))


@pytest.mark.parametrize(
    ("data", "separator"),
    [
        ("<(12)3>", "letters"),
        ("(12)3", "letters"),
        ([["12", "3"]], "letters"),
        ("Customer,Time,Item\nAnn,1,12\nAnn,2,3", "letters"),
        ("(1;2)(3)", ";"),
        ([["1|2", "3"]], "|"),
    ],
)
def test_an_item_separator_is_obeyed(data, separator):
    assert list(read_sequences(data, item_separator=separator)) == [(("1", "2"), ("3",))]


@pytest.mark.parametrize(
    "data", ["<a(bc>", "Ann(milk)(jam)", "data\n<ab>", ["<ab>", "a, b!"], "<ab>\nc d!"]
)
def test_a_broken_sequence_is_named(data):
    with pytest.raises(TracerError, match="is not a sequence"):
        read_sequences(data)


def test_brackets_of_other_kinds_are_not_baskets():
    assert list(read_sequences('{"Ann": [["milk"], ["jam"]]}')) == [(("milk",), ("jam",))]
    rows = "Ann,1,Tea (green)\nAnn,2,Tea (black)"
    assert list(read_sequences(rows)) == [(("Tea (green)",), ("Tea (black)",))]
