"""Every notebook runs from top to bottom, and the Korean one has the same code."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parent.parent / "notebooks"


def code(path):
    cells = nbformat.read(path, 4).cells
    lines = (line for cell in cells if cell.cell_type == "code" for line in cell.source.split("\n"))
    return [line for line in lines if line and "set_language" not in line]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.name)
def test_run_all(path, tmp_path):
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    notebook = NotebookClient(nbformat.read(path, 4), store_widget_state=False).execute(
        cwd=tmp_path
    )
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any(
        "application/vnd.jupyter.widget-view+json" in each.get("data", {}) for each in outputs
    )
    assert [each.text for each in outputs if each.get("name") == "stderr"] == []


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ko.ipynb")), ids=lambda path: path.name)
def test_both_languages_have_the_same_code(path):
    assert code(path) == code(path.with_name(path.name.replace(".ko", "")))
