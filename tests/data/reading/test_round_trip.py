"""Random baskets, written in each layout and saved as people save them, must come back."""

import csv
import io
import json
import random

import openpyxl
import pytest

from tracer.data.reading import Ambiguous, read

NAMES = [
    list("abcdefgh"),
    ["I1", "I2", "I3", "I4", "I5", "I10"],
    ["milk", "whole wheat bread", "rolls/buns", "7 up", "café", "ice cream", "Kellogg's", "NA"],
    ["우유", "빵", "맥주", "기저귀", "바나나 우유", "라면", "사과"],
    ["3", "17", "39", "48", "101", "2045"],
]


def random_baskets(chance):
    names = chance.choice(NAMES)
    count = chance.choice([4, 6, 10, 40])
    return [chance.sample(names, chance.randint(1, 4)) for _ in range(count - 1)] + [names[:5]]


def items_of(baskets):
    return sorted({item for basket in baskets for item in basket})


def ragged(baskets, chance):
    return baskets


def padded(baskets, chance):
    return [basket + [""] * (5 - len(basket)) for basket in baskets]


def numbered_columns(baskets, chance):
    title = chance.choice(["Item {}", "V{}", "product_{}", "상품{}"])
    return [[title.format(at + 1) for at in range(5)], *padded(baskets, chance)]


def id_and_items(baskets, chance):
    header = [["TID", "Items"]] * chance.randint(0, 1)
    return header + [[f"T{at}00", *basket] for at, basket in enumerate(baskets, 1)]


def id_and_list(baskets, chance):
    header = chance.choice([["Transaction ID", "Products"], ["번호", "구매 품목"], ["", "items"]])
    as_list = chance.choice([", ".join, ",".join, repr])
    return [header, *([str(at), as_list(basket)] for at, basket in enumerate(baskets, 1))]


def one_item_a_line(baskets, chance):
    header = chance.choice(
        [["Date", "order_id", "product_name", "Qty"], ["날짜", "영수증번호", "상품명", "수량"]]
    )
    rows = [
        ["2024-03-01", str(1000 + at), item, str(chance.randint(1, 9))]
        for at, basket in enumerate(baskets)
        for item in basket
    ]
    chance.shuffle(rows)
    columns = chance.sample([1, 2, *chance.sample([0, 3], chance.randint(0, 2))], 2)
    columns = list(dict.fromkeys([*columns, 1, 2]))
    return [[row[at] for at in columns] for row in [header, *rows]]


def column_per_item(baskets, chance):
    yes, no = chance.choice(
        [("1", "0"), ("TRUE", "FALSE"), ("t", "?"), ("y", "n"), ("x", ""), ("O", "X"), ("1.0", "")]
    )
    items = items_of(baskets)
    rows = [items, *([yes if item in basket else no for item in items] for basket in baskets)]
    title = chance.choice([None, "", "TID"])
    return rows if title is None else [[str(at or title), *row] for at, row in enumerate(rows)]


def as_csv(rows, chance):
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=chance.choice(",;\t"),
        lineterminator=chance.choice(["\n", "\r\n"]),
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


def as_workbook(rows, chance):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(content)
    return content.getvalue()


def as_slide(baskets, chance):
    line = chance.choice(["T{}: {{{}}}", "{}0  {}", "{}. {}", "T{} = {}"])
    return "\n".join(line.format(at, ", ".join(each)) for at, each in enumerate(baskets, 1))


def as_json(baskets, chance):
    records = [{"id": at, "items": basket} for at, basket in enumerate(baskets)]
    return json.dumps(chance.choice([baskets, dict(enumerate(baskets)), records]))


def as_arff(baskets, chance):
    items = items_of(baskets)
    lines = ["@relation shop", *(f'@attribute "{item}" {{0, 1}}' for item in items), "@data"]
    is_sparse = chance.random() < 0.5
    for basket in baskets:
        held = [f"{at} 1" for at, item in enumerate(items) if item in basket]
        dense = ",".join(str(int(item in basket)) for item in items)
        lines.append("{" + ", ".join(held) + "}" if is_sparse else dense)
    return "\n".join(lines)


def outcomes(data, **options):
    """The baskets that it reads as: one list, or one for each reading that is offered."""
    try:
        return [sorted(map(sorted, read(data, **options)))]
    except Ambiguous as question:
        return [each for one in question.readings for each in outcomes(data, **one.options)]


@pytest.mark.parametrize(
    "layout",
    [ragged, padded, numbered_columns, id_and_items, id_and_list, one_item_a_line, column_per_item],
)
@pytest.mark.parametrize(("save", "runs"), [(as_csv, 100), (as_workbook, 8)])
def test_a_file_gives_its_baskets_back_and_seldom_asks(layout, save, runs):
    questions = 0
    for seed in range(runs):
        chance = random.Random(seed)
        baskets = random_baskets(chance)
        rows = layout(baskets, chance)
        found = outcomes(io.BytesIO(save(rows, chance)))
        assert sorted(map(sorted, baskets)) in found, rows
        questions += len(found) > 1
    assert questions <= runs / 20


@pytest.mark.parametrize("write", [as_slide, as_json, as_arff])
def test_text_gives_its_baskets_back(write):
    for seed in range(100):
        chance = random.Random(seed)
        baskets = random_baskets(chance)
        text = write(baskets, chance)
        assert outcomes(text) == [sorted(map(sorted, baskets))], text


def test_a_table_of_categories_gives_column_equals_value():
    columns = {
        "outlook": ["sunny", "rainy", "dull"],
        "class": ["1st", "2nd"],
        "student": ["yes", "no"],
        "rooms": ["1", "2", "3"],
        "price": ["high", "low"],
        "성별": ["남", "여"],
    }
    for seed in range(100):
        chance = random.Random(seed)
        header = chance.sample(list(columns), chance.randint(3, 6))
        rows = [[chance.choice(columns[name]) for name in header] for _ in range(30)]
        baskets = [sorted(map("=".join, zip(header, row, strict=True))) for row in rows]
        assert outcomes(io.BytesIO(as_csv([header, *rows], chance))) == [sorted(baskets)], header
