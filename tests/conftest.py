from pathlib import Path

import pytest

from tests.browser import browser, lab, lab_server  # noqa: F401

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("APRIORI_TRACER_LANG", "en")


@pytest.fixture(scope="session")
def odd_names():
    """Item names that mean something to HTML, DOT, Markdown, Typst or a spreadsheet."""
    return ["<b>x</b>", "</script>", 'a"b', "a\\n", "a:b", "=1+1", "$x$", "#let", "a|b", "&amp;"]


@pytest.fixture(scope="session")
def groceries():
    path = ROOT.parent / "shared" / "data" / "groceries.csv"
    if not path.exists():
        pytest.skip("groceries.csv is not in ../shared/data")
    return path
