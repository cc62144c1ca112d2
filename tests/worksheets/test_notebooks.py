"""What a student gets, and the files of format version 1.

The folder version-1 was written by release 0.1.0. Each keys.json has what that release printed.
"""

import io
import json
import re
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

import tracer
from tracer.worksheets.tasks import kinds

STORED = Path(__file__).with_name("version-1")
NOTEBOOK = "notebooks/variant-01.ipynb"
STORED_SEED = "48151623"
EXAMS = ["every-kind", "every-choice", "korean", "loose-measures"]


def opened(notebook):
    """The sheet that a notebook's first code cell makes."""
    names = {}
    exec("".join(json.loads(notebook)["cells"][1]["source"]), names)
    return names["sheet"]


def keys(sheet):
    return [
        {
            "answer": asked.answer,
            "marks": asked.marks,
            "options": list(asked.parts[0].options) if asked.parts[0].shape == "choice" else [],
        }
        for asked in sheet.questions
    ]


def stored_keys(exam):
    return json.loads((STORED / exam / "keys.json").read_bytes())


def for_students(made):
    """The text of each file that is handed out, with a PDF's pages and metadata unpacked."""
    for name, content in made.files.items():
        if name.endswith(".ipynb"):
            yield name + content.decode()
        elif re.fullmatch(r"(sheet-\d+|all-sheets)\.pdf", name):
            pdf = PdfReader(io.BytesIO(content))
            pages = "".join(page.extract_text() for page in pdf.pages)
            yield f"{name} {content} {pdf.metadata} {pdf.xmp_metadata.stream.get_data()} {pages}"


@pytest.mark.parametrize("exam", EXAMS)
def test_a_stored_notebook_opens_with_the_same_options_and_keys(exam):
    notebooks = sorted((STORED / exam).glob("*.ipynb"))
    assert [keys(opened(each.read_bytes())) for each in notebooks] == stored_keys(exam)


@pytest.mark.parametrize("exam", EXAMS)
def test_a_stored_exam_is_made_again_with_the_same_keys_and_without_its_seed(exam):
    made = tracer.worksheet(from_file=STORED / exam)
    notebooks = [content for name, content in made.files.items() if name.endswith(".ipynb")]
    assert [keys(opened(each)) for each in notebooks] == stored_keys(exam)
    assert not any(STORED_SEED in text for text in for_students(made))


def test_nothing_for_students_holds_the_seed_whatever_is_asked():
    made = tracer.worksheet(example="five-baskets", questions=kinds(), seed="a-private-seed")
    handed_out = list(for_students(made))
    assert len(handed_out) == 3
    assert not any("private" in text for text in handed_out)


def test_a_notebook_depends_on_the_seed_only_through_what_the_sheet_shows():
    """The options here have six orders, so ten seeds must give some sheet twice."""
    notebooks = {}
    for seed in range(10):
        asked = "choice of=possible_itemsets"
        files = tracer.worksheet(example="five-baskets", questions=asked, seed=seed).files
        notebooks.setdefault(files["sheet-01.pdf"], set()).add(files["notebooks/variant-01.ipynb"])
    assert 1 < len(notebooks) <= 6
    assert all(len(each) == 1 for each in notebooks.values())


def test_the_default_seed_has_128_bits_and_makes_the_exam_again():
    first, second = (tracer.worksheet(questions="lift source=counts").exam for _ in range(2))
    assert re.fullmatch("[0-9a-f]{32}", first.seed) and first.seed != second.seed
    assert tracer.worksheet(questions="lift source=counts", seed=first.seed).exam == first


def test_no_example_of_an_exam_names_a_seed():
    root = Path(__file__).parents[2]
    pages = [root / "README.md", root / "docs/worksheets.md", *root.glob("notebooks/worksheets*")]
    assert not [page for page in pages if re.search(r"seed=\S|--seed \w", page.read_text("utf-8"))]


def test_a_stored_exam_names_the_measure_that_was_printed():
    """It asked for max_confidence, all_confidence and kulczinski, in two kinds of question."""
    made = tracer.worksheet(from_file=STORED / "loose-measures")
    printed = re.findall(r"this measure: (\w+)", str(opened(made.files[NOTEBOOK])))
    assert printed == ["Confidence", "Confidence", "Kulczynski"] * 2 + ["Confidence"]


def test_a_stored_exam_opens_with_odd_options_that_version_1_took():
    baskets = "a b / a b / b c / b c / c"
    stored = json.loads(tracer.worksheet(baskets, questions="count; run").files["worksheets.json"])
    count, run = stored["variants"][0]["questions"]
    count["options"]["itemset"], count["points"], run["options"]["levels"] = "aab", 20_000, 40
    count, run = tracer.self_check(stored).questions
    assert (count.answer, count.marks, run.parts[-1].name) == ("2", 20_000, "L40")


def test_a_new_exam_keeps_a_measure_that_version_1_took_for_another(tmp_path):
    """Of the five baskets, two hold a and b, two hold a, and four hold b."""
    asked = [f"measure name={name}_confidence rule='b -> a'" for name in ("max", "all")]
    tracer.worksheet("a b / a b / b c / b c / c", questions=asked, output=tmp_path)
    sheet = opened(tracer.worksheet(from_file=tmp_path).files[NOTEBOOK])
    assert [each.answer for each in sheet.questions] == ["1", "1/2 = 0.5"]


def test_a_stored_exam_gets_new_notebooks_in_its_own_folder(tmp_path):
    folder = shutil.copytree(STORED / "every-choice", tmp_path / "exam")
    before = (folder / "worksheets.json").read_bytes()
    tracer.worksheet(from_file=folder, output=folder, overwrite=True)
    assert (folder / "worksheets.json").read_bytes() == before
    assert STORED_SEED not in (folder / NOTEBOOK).read_text(encoding="utf-8")
