"""The lessons as data: their cells, and what their prose quotes."""

import re
from itertools import pairwise
from pathlib import Path

import nbformat

FOLDER = Path(__file__).parents[2] / "lessons"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
LESSONS = [path.stem for path in NOTEBOOKS if ".ko." not in path.name]

ITEMSET = re.compile(r"\{[^{}]*\}")
CODE_BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)
_CODE_OR_FORMULA = re.compile(r"```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^$]*\$|\]\([^)]*\)", re.DOTALL)
_NO_FIGURE = re.compile(
    r"^\d\. |(?:[Ll]esson|[Ee]xercise|Question|연습|문제) \d+|\d+강"  # numbering
    r"|\d+ minutes|\d+분|\(19\d\d\)|\d-(?:itemset|항목집합)",
    re.MULTILINE,
)
_FIGURE = re.compile(r"\d+(?:[,./]\d+)*%?")


def cells(lesson, lang="en"):
    return nbformat.read(FOLDER / f"{lesson}{'.ko' * (lang == 'ko')}.ipynb", 4).cells


def solutions(lesson):
    """The hidden solution of each code exercise, and the last line of its cell, which checks it."""
    return [
        (solution[1], cell.source.splitlines()[-1])
        for cell, following in pairwise(cells(lesson))
        if cell.cell_type == "code" and (solution := CODE_BLOCK.search(following.source))
    ]


def prose(lesson, lang="en"):
    """Each Markdown cell by its id, without code, formulas and the targets of links."""
    written = (cell for cell in cells(lesson, lang) if cell.cell_type == "markdown")
    return {cell.id: _CODE_OR_FORMULA.sub(" ", cell.source) for cell in written}


def figures(text):
    """Every number but those that name an item, a lesson, an exercise, a year or a duration."""
    return _FIGURE.findall(_NO_FIGURE.sub(" ", ITEMSET.sub(" ", text)))
