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

import tracer
from tests.browser import server_url

ROOT = Path(__file__).parents[2]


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
        ("trace --min-support 1e999999999", "too long"),
        ("trace --min-confidence 1e-999999999", "too long"),
        ("trace data.json --min-count 1 --skip 99999999999999999999", "--skip"),
        ("trace --predict -o run.md", "-o run.html"),
        ("trace --example beer-diapers --sheet 2", "--sheet"),
        ("trace --example=", "no example"),
        ("trace data.json --min-count 1 --consequents single", "--min-confidence"),
        ("worksheet --kinds -o exam", "alone"),
        ("worksheet --example beer-diapers --items goods", "--items"),
        ("lab one two", "one folder"),
        ("lab --no-brwoser", "--no-brwoser"),
        ("lab --port", "needs a value"),
    ],
)
def test_bad_input_ends_with_one_line(run, arguments, words):
    Path("data.json").write_text('[["a", "b"]]')
    status, out, err = run(*arguments.split())
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert words in err


@pytest.mark.parametrize(
    "output", ["~/sales.json", "./sub/../sales.json", "soft.json", "hard.json"]
)
def test_the_input_is_not_replaced_by_any_spelling(run, output, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    Path("sub").mkdir()
    Path("sales.json").write_text('[["a", "b"]]')
    Path("soft.json").symlink_to("sales.json")
    Path("hard.json").hardlink_to("sales.json")
    for data in ("sales.json", "~/soft.json"):
        status, _, err = run("trace", data, "--min-count=1", "-o", "first.md", f"--output={output}")
        assert status == 2 and "overwrite" in err
    assert Path(output).expanduser().read_text() == '[["a", "b"]]'
    assert not Path("first.md").exists()


def test_predict_is_obeyed_whatever_the_case_of_the_ending(run):
    run("trace", "--example", "beer-diapers", "--predict", "-o", "P.HTML", "-o", "also.md")
    page = tracer.example("beer-diapers").save("python.html", predict=True)
    assert Path("P.HTML").read_bytes() == page.read_bytes()


@pytest.mark.parametrize(
    "arguments",
    ["--no-browser mine", "--port 9000 mine", "mine --ServerApp.port 9000", "--notebook-dir=mine"],
)
def test_lab_finds_its_folder_among_jupyters_flags(run, arguments):
    assert run("lab", *arguments.split(), "--copy-only")[0] == 0
    assert os.listdir() == ["mine"]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_output_to_a_full_disk_ends_with_one_line():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "tracer", "trace", "--why", "a"]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (2, 1)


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
        [sys.executable, "-m", "tracer", "lab", "--no-browser", "mine", "--port", "0"],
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
        assert (tmp_path / "mine/lessons").is_dir() and not (tmp_path / "apriori-lab").exists()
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
