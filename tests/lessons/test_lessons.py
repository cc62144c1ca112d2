"""Every lesson runs, its solutions are right, and the two languages say the same."""

import ast
import csv
import re
from collections import Counter
from itertools import pairwise, product

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient

from tests.lessons.course import (
    CODE_BLOCK,
    FOLDER,
    ITEMSET,
    LESSONS,
    NOTEBOOKS,
    cells,
    figures,
    prose,
)

WITH_CODE_EXERCISES = [
    lesson for lesson in LESSONS if any(CODE_BLOCK.search(cell.source) for cell in cells(lesson))
]


def named(path):
    return path.name


def code(lesson, lang):
    return [cell.source for cell in cells(lesson, lang) if cell.cell_type == "code"]


def value_of(source, names):
    """What a notebook would show for this cell."""
    *statements, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        return exec(source, names)
    exec(ast.unparse(ast.Module(statements, [])), names)
    return eval(ast.unparse(last), names)


def solved(lesson, change=lambda solution: solution):
    """For each code exercise, its check's verdict before and after the hidden solution."""
    names, verdicts = {}, []
    for cell, following in pairwise(cells(lesson)):
        if cell.cell_type == "code":
            unanswered = value_of(cell.source, names)
            if solution := CODE_BLOCK.search(following.source):
                exec(change(solution[1]), names)
                verdicts.append((unanswered, value_of(cell.source.splitlines()[-1], names)))
    return verdicts


@pytest.fixture(scope="module")
def kernel():
    """Shared, because starting one takes longer than running a lesson."""
    manager = AsyncKernelManager()
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=named)
def test_run_all_with_the_exercises_unanswered(path, kernel):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("%reset -f"))
    client = NotebookClient(notebook, km=kernel, store_widget_state=False)
    try:
        client.execute(cwd=str(FOLDER))
    finally:
        client.kc.stop_channels()
    _reset, _set_up, *shown = (cell.outputs for cell in notebook.cells if "outputs" in cell)
    assert all(shown)
    assert [each.text for cell in shown for each in cell if each.get("name") == "stderr"] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_both_languages_have_the_same_code(lesson):
    set_up, *rest = code(lesson, "en")
    assert code(lesson, "ko") == [set_up.replace('"en"', '"ko"'), *rest]
    assert 'set_language("en")' in set_up
    for english, korean in zip(cells(lesson), cells(lesson, "ko"), strict=True):
        assert english.id == korean.id
        assert CODE_BLOCK.findall(english.source) == CODE_BLOCK.findall(korean.source)


@pytest.mark.parametrize("lesson", LESSONS)
def test_both_languages_quote_the_same_figures_and_itemsets(lesson):
    def quoted(lang):
        texts = prose(lesson, lang).items()
        return {cell: sorted(figures(text) + ITEMSET.findall(text)) for cell, text in texts}

    assert quoted("ko") == quoted("en")


@pytest.mark.parametrize("lesson", WITH_CODE_EXERCISES)
def test_a_check_passes_with_the_hidden_solution_and_not_before(lesson):
    assert {(bool(before), bool(after)) for before, after in solved(lesson)} == {(False, True)}


@pytest.mark.parametrize(
    ("right", "broken", "passes"),
    [(">= min_count", "> min_count", False), ("prune(join(level), level)", "join(level)", True)],
)
def test_breaking_apriori_goes_as_the_lesson_says(right, broken, passes):
    *_, (_, verdict) = solved("07-write-apriori", lambda text: text.replace(right, broken))
    assert verdict.passed is passes


@pytest.mark.parametrize("path", [*NOTEBOOKS, *sorted(FOLDER.glob("*.md"))], ids=named)
def test_links_lead_to_files(path):
    targets = re.findall(r"\]\(([^)]+)\)", path.read_text(encoding="utf-8"))
    assert targets and [each for each in targets if not (FOLDER / each).exists()] == []


@pytest.mark.parametrize(("lang", "ending"), [("en", ""), ("ko", ".ko")])
def test_the_readme_lists_each_lesson_with_its_own_time(lang, ending):
    readme = (FOLDER / f"README{ending}.md").read_text(encoding="utf-8")
    listed = re.findall(rf"^\| \d+ \| \[.*\]\((.*){ending}\.ipynb\) \| (.*?) \|", readme, re.M)
    titles = [(lesson, cells(lesson, lang)[0].source) for lesson in LESSONS]
    assert listed == [
        (lesson, " + ".join(re.findall(r"(\d+)(?: minutes|분)", title))) for lesson, title in titles
    ]


def test_the_titanic_file_has_the_published_counts():
    """Dawson (1995), in the order of R's `Titanic` table."""
    died = [0, 0, 35, 0, 0, 0, 17, 0, 118, 154, 387, 670, 4, 13, 89, 3]
    survived = [5, 11, 13, 0, 1, 13, 14, 0, 57, 14, 75, 192, 140, 80, 76, 20]
    groups = product(
        ["no", "yes"], ["child", "adult"], ["male", "female"], ["1st", "2nd", "3rd", "crew"]
    )
    rows = csv.DictReader((FOLDER / "data" / "titanic.csv").read_text().splitlines())
    found = Counter((row["survived"], row["age"], row["sex"], row["class"]) for row in rows)
    assert [found[group] for group in groups] == died + survived
    assert found.total() == 2201
