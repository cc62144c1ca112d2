import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import tracer
from tests import brute_force as brute
from tracer.cli import main

VERSION_1 = Path(__file__).parent / "worksheets" / "worksheets.json"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"varients": 3}, "variants"),
        ({"variants": 0}, "whole number"),
        ({"paper": "a5"}, '"letter"'),
        ({"questions": "rnu"}, '"run"'),
        ({"questions": []}, "No question"),
        ({"questions": "frequent kk=2"}, "no option kk"),
        ({"questions": "run source=counts"}, "four counts"),
        ({"questions": "run, lift", "points": [1, 2, 3]}, "do not fit"),
        ({"points": "-3"}, "amount of points"),
        ({"points": "1e999999999"}, "too long"),
        ({"points": "50%"}, "amount of points"),
        ({"variants": 10**9}, "1,000 or less"),
        ({"seed": 10**5000}, "too long"),
        ({"title": ["Quiz"]}, "not a title"),
        ({"questions": "run counts=no"}, "counts=false"),
        ({"questions": "joined unsorted=no"}, "unsorted=false"),
        ({"questions": "choice of=pruned subsets=2"}, "subsets=false"),
        ({"questions": "run levels=999999999"}, "from 1 to 100"),
        ({"questions": "frequent k"}, "from 1 to 100"),
        ({"questions": "frequent k=" + "9" * 5000}, "from 1 to 100"),
        ({"questions": "rules shape=2,x"}, "from 1 to 30"),
        ({"questions": "count itemset"}, "does not name items"),
        ({"questions": "frequent k=2 k=3"}, "twice"),
        ({"questions": [3]}, "not a question"),
        ({"example": "five-baskets", "sheet": 2}, "not read from one"),
        ({"sample": 8}, "your own data"),
        ({"example": "five-baskets", "variants": 2}, "one variant"),
        ({"example": "five-baskets", "sample": 9}, "smaller sample"),
        ({"data": [["a", "b"]] * 21}, "21 baskets are too many"),
        ({"data": [list("abcdefghijklm")]}, "13 different items"),
        ({"data": [list("abcdefg")], "min_count": 1}, "127 candidates"),
        ({"data": tracer.example(max_size=2)}, "max_size"),
        ({"data": [[1, "1"]]}, "both print as 1"),
        ({"from_file": VERSION_1, "variants": 3}, "cannot be changed"),
        ({"from_file": __file__}, "not a whole worksheets.json"),
    ],
)
def test_what_cannot_be_made_is_explained(options, message):
    with pytest.raises(tracer.TracerError, match=message):
        tracer.worksheet(**options)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda stored: stored.update(version=3), "Upgrade"),
        (lambda stored: stored["variants"][0].pop("baskets"), "not a whole"),
        (lambda stored: stored["variants"][0].update(min_count=7), "agree"),
        (lambda stored: stored.update(version="1"), "“version”"),
        (lambda stored: stored.update(credit=["zz"]), "“credit”"),
        (lambda stored: stored["variants"][0].update(ids=["1"]), "“ids”"),
        (lambda stored: stored["variants"][0].update(min_confidence="1e-999999999"), "too long"),
        (lambda stored: stored["variants"][0]["questions"][0].update(options=[]), "“options”"),
    ],
)
def test_a_manifest_that_is_newer_or_damaged_is_refused(change, message, tmp_path):
    stored = json.loads(VERSION_1.read_text(encoding="utf-8"))
    change(stored)
    (tmp_path / "worksheets.json").write_text(json.dumps(stored))
    with pytest.raises(tracer.TracerError, match=message):
        tracer.worksheet(from_file=tmp_path)


def test_a_manifest_of_endless_brackets_is_refused(tmp_path):
    (tmp_path / "worksheets.json").write_text("[" * 100_000 + "]" * 100_000)
    with pytest.raises(tracer.TracerError, match="not a whole"):
        tracer.worksheet(from_file=tmp_path)


def test_a_long_threshold_is_stored_exactly(tmp_path):
    share = "0.7123456789012345678901234567891"
    made = tracer.worksheet(example="five-baskets", questions="rules", min_confidence=share)
    again = tracer.worksheet(from_file=made.save(tmp_path))
    assert again.exam.variants[0].data.settings.min_confidence == Fraction(share)
    assert "71.23456789012345678901234567891%" in again.sources["sheet-01"]


def test_a_question_on_data_of_its_own_keeps_the_thresholds_that_were_asked_for():
    (variant,) = tracer.worksheet(seed=1, questions="run; rules", min_confidence=0.65).exam.variants
    assert variant.entries[1].own.settings.min_confidence == Fraction(65, 100)
    (variant,) = tracer.worksheet(
        seed=1, questions="frequent source=own", min_count=4
    ).exam.variants
    assert variant.entries[0].own.settings.min_count == 4


def test_a_trace_brings_its_settings_and_its_order():
    trace = tracer.example(order="g f", notation="F", lang="ko")
    exam = tracer.worksheet(trace, questions="run").exam
    data = exam.variants[0].data
    assert (data.settings, data.items[:2]) == (trace.settings, ("g", "f"))
    assert (exam.lang, exam.notation) == ("ko", "F")


def test_a_notebook_marks_answers_and_holds_none():
    made = tracer.worksheet(seed=987654, variants=2, questions="frequent k=2 counts; generate")
    variant = json.loads(made.files["worksheets.json"])["variants"][1]
    text = made.files["notebooks/variant-02.ipynb"].decode()
    assert "987654" not in text and not re.search(r"\{[a-z],[a-z]", text)
    assert "min_count" not in text
    names = {}
    for cell in json.loads(text)["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    found = brute.frequent(variant["baskets"], variant["min_count"])
    pairs = {itemset: n for itemset, n in found.items() if len(itemset) == 2}
    assert names["sheet"].check(1, pairs).score == 1
    strict = {itemset: n for itemset, n in pairs.items() if n > variant["min_count"]}
    assert "strict" in [each.kind for each in names["sheet"].check(1, strict).mistakes]


def test_the_command_reads_a_file_and_names_its_own_flags(tmp_path, monkeypatch, capsys):
    def command(*flags):
        monkeypatch.setattr("sys.argv", ["apriori-tracer", "worksheet", *flags])
        return main()

    monkeypatch.chdir(tmp_path)
    Path("sales.txt").write_text("notes\ntea;milk\ntea;milk;jam\ntea\n")
    flags = ["sales.txt", "--skip", "1", "--separator", ";", "--min-count", "2", "-q", "run"]
    assert command(*flags) == 0
    (variant,) = json.loads(Path("worksheets/worksheets.json").read_text())["variants"]
    assert variant["baskets"] == [["milk", "tea"], ["jam", "milk", "tea"], ["tea"]]
    assert command(*flags) == 2 and "--overwrite" in capsys.readouterr().err
    assert command("--from", "worksheets/worksheets.json", "-o", "again") == 0
    assert Path("again/key-01.pdf").read_bytes() == Path("worksheets/key-01.pdf").read_bytes()
