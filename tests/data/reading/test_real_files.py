import json
from collections import Counter
from pathlib import Path

import pytest

from tracer.data.reading import Ambiguous, read

FOLDER = Path(__file__).parents[4] / "shared" / "data"
FIGURES = FOLDER / "expected.json"
EXPECTED = json.loads(FIGURES.read_text(encoding="utf-8")) if FIGURES.exists() else {}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_file_reads_to_its_figures(name):
    expected = EXPECTED[name]
    try:
        baskets = read(FOLDER / name)
    except Ambiguous as question:
        assert expected["may_ask"]
        baskets = read(FOLDER / name, **question.readings[0].options)
    counts = Counter(item for basket in baskets for item in basket)
    assert len(baskets) == expected["baskets"]
    assert len(counts) == expected["items"]
    assert counts.total() == expected["item_occurrences"]
    assert list(min(counts.items(), key=lambda pair: (-pair[1], pair[0]))) == expected["top_item"]
