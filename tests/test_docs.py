"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from tracer.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(text_of(p))], ids=lambda p: p.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, capsys):
    """In a console block, each line under a command must be in what it prints."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in BLOCK.findall(text_of(page)):
        if kind == "python":
            exec(compile(block, page.name, "exec"), names)
            continue
        for command, *shown in (each.splitlines() for each in block.split("$ ")[1:]):
            monkeypatch.setattr(sys, "argv", shlex.split(command))
            status, printed = main(), "".join(capsys.readouterr())
            assert bool(status) == any(line.startswith("apriori-tracer:") for line in shown)
            assert [line for line in shown if line.strip(" …") not in printed] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", text_of(page))
    assert [each for each in targets if not (page.parent / each).exists()] == []
