import sys

import pytest

from tracer.cli import main


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder, and gives its status, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["apriori-tracer", *arguments])
        return main(), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run
