import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from tracer.data.reading import Ambiguous, read
from tracer.words.catalogue import TracerError

BASKETS = [("bread", "milk"), ("milk",), ("bread", "jam")]
LONG = pd.DataFrame(
    [(at, item, 2) for at, basket in enumerate(BASKETS, 7) for item in basket],
    columns=["order", "item", "qty"],
)
COUNTS = pd.crosstab(LONG["order"], LONG["item"])
ONEHOT = COUNTS.astype(bool).reset_index(drop=True)
SHAPES = {
    "lists": BASKETS,
    "dict": dict(zip("xyz", map(set, BASKETS), strict=True)),
    "dict of text": {at: " ".join(basket) for at, basket in enumerate(BASKETS)},
    "dict of columns": {"TID": [1, 2, 3], "Items": BASKETS},
    "quantities": [dict.fromkeys(basket, 3) for basket in BASKETS],
    "records": LONG.to_dict("records"),
    "lines": [", ".join(basket) for basket in BASKETS],
    "series": LONG.groupby("order")["item"].apply(list),
    "series of arrays": LONG.groupby("order")["item"].unique(),
    "series of items": LONG.set_index("order")["item"],
    "list column": LONG.groupby("order")["item"].apply(set).reset_index(),
    "padded": pd.DataFrame([["bread", "milk"], ["milk", None], ["bread", "jam"]]),
    "long": LONG,
    "grouped": LONG.groupby(["order", "item"])["qty"].sum(),
    "pivot": LONG.pivot_table(index="order", columns="item", values=["qty"]),
    "crosstab": COUNTS,
    "onehot": ONEHOT,
    "onehot with gaps": ONEHOT.astype(float).replace(0, np.nan),
    "sparse": ONEHOT.astype(pd.SparseDtype(bool, False)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_baskets(shape):
    assert list(read(SHAPES[shape])) == BASKETS


def test_a_generator_is_read_and_baskets_pass_through():
    baskets = read((iter(basket) for basket in BASKETS), lang="ko")
    assert (list(baskets), baskets.notes, baskets.lang) == (BASKETS, (), "ko")
    assert read(baskets) is baskets


def test_ids_come_from_keys_and_indexes():
    assert list(read(SHAPES["dict"]).ids) == ["x", "y", "z"]
    for shape in ("series", "crosstab", "long"):
        assert list(read(SHAPES[shape]).ids) == [7, 8, 9]


def test_python_values_stay_as_given():
    assert read([["a", 1], ["A", None, np.nan, ""]]).items == (1, "A", "a")
    assert read(ONEHOT.set_axis([10, 20, 30], axis=1)).items == (10, 20, 30)


def test_rows_of_booleans_are_not_the_items_true_and_false():
    assert list(read(ONEHOT.to_numpy())) == [(0, 2), (2,), (0, 1)]


def test_pairs_can_be_one_item_a_line():
    assert list(read([(1, "a"), (1, "b"), (2, "a")], basket=1, item=2)) == [("a", "b"), ("a",)]


def test_binned_measurements_are_categories():
    people = pd.DataFrame({"age": [20, 61, 35, 70], "sex": list("mffm")})
    with pytest.raises(TracerError, match="Measurements"):
        read(people)
    people["age"] = pd.cut(people["age"], [0, 50, 100])
    assert read(people)[1] == ("age=(50, 100]", "sex=f")


def test_a_first_basket_that_became_the_titles_can_be_had_back():
    frame = pd.read_csv(io.StringIO("bread,milk\nmilk,\nbread,jam"))
    with pytest.raises(Ambiguous) as question:
        read(frame)
    assert list(read(frame, **question.value.readings[0].options)) == BASKETS


@pytest.mark.parametrize("data", [["milk", "bread"], [["a"], "bc"], [1, 2], [], None, b"a b"])
def test_what_is_not_baskets_is_never_mined_letter_by_letter(data):
    with pytest.raises(TracerError, match=r'\[\["milk", "bread"\]'):
        read(data)


def test_lists_and_text_need_no_pandas():
    code = (
        "import sys; from tracer.data.reading import read; read([['a']]); read('a b / b');"
        "sys.exit('pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
