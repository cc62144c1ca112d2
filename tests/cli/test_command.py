import json
import os
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.browser import server_url
from tracer.cli import main

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["apriori-tracer", *arguments])
        return main(), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def test_an_example_prints_its_worked_solution(run):
    status, out, _ = run("trace", "--example", "five-baskets")
    rows = [line.split() for line in out.splitlines()]
    assert status == 0
    assert ["{a,b,c}", "{a,b}", "+", "{b,c}", "{a,c}", "pruned"] in rows
    assert ["{b,c}", "⇒", "{g}", "60%", "3/4", "=", "0.75", "1.25", "strong"] in rows


def test_a_large_run_prints_a_summary(run):
    Path("wide.txt").write_text("a b c d e f g h i j\n" * 3)
    status, out, _ = run("trace", "wide.txt", "--min-count", "3")
    assert status == 0
    assert "1,023 frequent" in out
    assert len(out.splitlines()) < 60


def test_a_question_is_answered_in_korean(run):
    assert "가지치기" in run("trace", "--why", "a,b,c", "--lang", "ko")[1]


def test_outputs_are_saved(run):
    status, out, _ = run("trace", "--example", "han-monkey", "-o", "run.json", "-o", "run.md")
    assert (status, out.splitlines()[-1]) == (0, "Saved run.md")
    assert json.loads(Path("run.json").read_text())["settings"]["min_count"] == 3


def test_two_fair_readings_are_offered_as_flags_that_work(run):
    Path("pairs.csv").write_text("1,1\n1,2\n2,1\n2,3\n3,1\n3,2\n")
    status, _, err = run("trace", "pairs.csv", "--min-count", "1")
    flags = next(part for part in err.split("•") if "--layout long" in part).split("(")[0]
    assert status == 2
    assert "3 baskets, 3 items" in run("trace", "pairs.csv", "--min-count", "1", *flags.split())[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("trace slaes.csv --min-support 0.1", "slaes.csv"),
        ("trace data.json", "--min-support 0.4"),
        ("trace --min-support 2", "--min-count 2"),
        ("trace --min-count two", "--min-count"),
        ("trace --example bear", "beer-diapers"),
        ("trace data.json --example five-baskets", "not both"),
        ("trace data.json --min-count 1 -o data.json", "overwrite"),
        ("trace -o nowhere/run.md", "folder"),
        ("trace -o run.doc", ".xlsx"),
        ("trace --lang fr", '"ko"'),
        ("trace --suport 1", "--suport"),
        ("lab data.json --copy-only", "folder"),
    ],
)
def test_bad_input_ends_with_one_line(run, arguments, words):
    Path("data.json").write_text('[["a", "b"]]')
    status, out, err = run(*arguments.split())
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert words in err


def test_lab_never_overwrites_an_edited_notebook(run):
    run("lab", "mine", "--copy-only")
    edited, lost = Path("mine/notebooks/start.ipynb"), Path("mine/notebooks/your-data.ipynb")
    edited.write_text("my work")
    lost.unlink()
    assert "1 copied" in run("lab", "mine", "--copy-only")[1]
    assert edited.read_text() == "my work"
    assert lost.exists()


def test_lab_needs_its_token_and_opens_markdown_rendered(tmp_path):
    places = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("RUNTIME", "CONFIG")}
    server = subprocess.Popen(
        [sys.executable, "-m", "tracer", "lab", "--no-browser", "--port=0"],
        cwd=tmp_path,
        env=os.environ | places,
        stderr=subprocess.DEVNULL,
    )
    try:
        home = server_url(tmp_path / "RUNTIME", server)
        url = home + "api/contents/notebooks/start.ipynb"
        token = json.loads(next((tmp_path / "RUNTIME").glob("jpserver-*.json")).read_text())[
            "token"
        ]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{url}?token={token}") as reply:
            assert json.load(reply)["type"] == "notebook"
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct.open(url)
        settings = f"{home}lab/api/settings/@jupyterlab/docmanager-extension:plugin?token={token}"
        with direct.open(settings) as reply:
            viewers = json.load(reply)["schema"]["properties"]["defaultViewers"]
        assert viewers["default"] == {"markdown": "Markdown Preview"}
        assert not list((tmp_path / "CONFIG").rglob("*.json*"))
    finally:
        server.terminate()
        server.wait(30)


def test_both_commands_work_from_a_wheel(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    for arguments in (["lab", "mine", "--copy-only"], ["trace", "-o", "run.html"]):
        subprocess.run(
            [sys.executable, "-m", "tracer", *arguments], cwd=tmp_path / "site", check=True
        )
    assert (tmp_path / "site/tracer/course/notebooks/start.ipynb").exists()
    assert list((tmp_path / "site/tracer/cli/jupyter").rglob("*.json"))
    for made in ("run.html", "mine/notebooks/start.ko.ipynb", "mine/lessons/README.md"):
        assert (tmp_path / "site" / made).exists()
