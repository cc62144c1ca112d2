import copy
import datetime
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from pypdf import PdfReader

import tracer
from tests import brute_force
from tracer.views import workbook


def same_trace(one, other):
    assert (list(one.baskets), list(one.baskets.ids)) == (
        list(other.baskets),
        list(other.baskets.ids),
    )
    assert (one.settings, str(one)) == (other.settings, str(other))
    assert [str(step) for step in one.steps] == [str(step) for step in other.steps]


@pytest.mark.parametrize("name", tracer.examples())
def test_a_saved_example_opens_to_the_same_trace(name, tmp_path):
    trace = tracer.example(name, consequents="pruned", lang="ko", notation="F")
    same_trace(trace, tracer.load(trace.save(tmp_path / "run.json")))


def test_values_their_order_and_exact_thresholds_survive(tmp_path):
    day = datetime.date(2020, 1, 2)
    baskets = {(7, day): [1, "1", 2.5, ("x", 1)], day: [1, "b"], "last": []}
    trace = tracer.apriori(baskets, 1 / 3, 5 / 6, order=["b"], join="extend", max_size=3)
    same_trace(trace, tracer.load(trace.save(tmp_path / "run.json")))


def test_a_version_1_file_opens():
    trace = tracer.load(Path(__file__).with_name("version-1.json"))
    assert (len(trace.itemsets()), len(trace.rules())) == (21, 29)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:200], "not a whole saved trace"),
        (lambda text: '[["a", "b"]]', "tracer.apriori"),
        (lambda text: json.dumps(json.loads(text) | {"version": 99}), "Upgrade"),
        (
            lambda text: json.dumps(json.loads(text) | {"baskets": [[0, 1, 2, 3, 4, 5, 6]] * 5}),
            "edited",
        ),
    ],
)
def test_a_spoilt_file_says_what_is_wrong(spoil, words, tmp_path):
    path = tracer.example().save(tmp_path / "run.json")
    path.write_text(spoil(path.read_text()))
    with pytest.raises(tracer.TracerError, match=words):
        tracer.load(path)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("notes", ["zz"]),
        ("notes", None),
        ("version", "1"),
        ("lang", "fr"),
        ("notation", 3),
        ("source", {"a": 1}),
        ("settings", []),
        ("items", ["a"] * 7),
        ("ids", [1]),
        ("baskets", [[-1]] * 5),
        ("ancestors", [[0, 99]]),
    ],
)
def test_a_damaged_field_is_named(field, value, tmp_path):
    path = tracer.example().save(tmp_path / "run.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {field: value}))
    with pytest.raises(tracer.TracerError, match=f"not a whole saved trace.*“{field}”"):
        tracer.load(path)


@pytest.mark.parametrize("depth", [900, 100_000])
@pytest.mark.parametrize("opener", [tracer.load, tracer.read])
def test_endless_brackets_are_refused(opener, depth, tmp_path):
    (tmp_path / "deep.json").write_text("[" * depth + "]" * depth)
    with pytest.raises(tracer.TracerError):
        opener(tmp_path / "deep.json")


def test_a_trace_is_not_saved_over_its_own_data(tmp_path):
    data = tmp_path / "sales.json"
    data.write_text('[["a", "b"]]')
    with data.open() as file:
        traces = [tracer.apriori(each, min_count=1) for each in (data, str(data), file)]
    for trace in (*traces, copy.copy(traces[0])):
        with pytest.raises(tracer.TracerError, match="file that was read"):
            trace.save(data)
    assert data.read_text() == '[["a", "b"]]'


def test_nothing_made_from_a_file_is_saved_over_it(tmp_path):
    data, tree, bought = (tmp_path / name for name in ("data.md", "tree.md", "bought.md"))
    texts = {data: "a,b\na,c\n", tree: "item,category\na,X\nb,X\n", bought: "(a)(b)\n(a)\n"}
    for path, text in texts.items():
        path.write_text(text)
    baskets, hierarchy = tracer.read(data, layout="baskets"), tracer.hierarchy(tree)
    trace, climb = tracer.apriori(baskets, 0.5, 0.5, order="b"), hierarchy.climb(baskets)
    from_both = [
        climb,
        hierarchy.mine(baskets, 0.5),
        copy.copy(hierarchy.compare(baskets, 0.5).coarse),
        tracer.apriori(climb.baskets, 0.5),
        tracer.apriori(hierarchy.roll_up(baskets), 0.5),
    ]
    from_data = [
        trace,
        trace.closed_and_maximal(),
        trace.measures("a -> b").with_neither(1),
        trace.hash_tree(2).walk("a, b"),
        tracer.hash_tree(data),
    ]
    from_bought = [tracer.gsp(each, 0.5) for each in (bought, tracer.read_sequences(bought))]
    for path, made in {data: from_data + from_both, tree: from_both, bought: from_bought}.items():
        for each in made:
            with pytest.raises(tracer.TracerError, match="file that was read"):
                each.save(path)
        assert path.read_text() == texts[path]
    assert trace.save(tree) == tree


def test_a_way_through_a_missing_folder_replaces_nothing(tmp_path):
    data, locked = tmp_path / "sales.md", tmp_path / "locked.md"
    for path in (data, locked):
        path.write_text("a b\na c\n")
    locked.chmod(0o444)
    for path, refusal in {data: "file that was read", locked: "read-only"}.items():
        with pytest.raises(tracer.TracerError, match=refusal):
            tracer.apriori(data, min_count=1).save(tmp_path / "missing" / ".." / path.name)
        assert path.read_text() == "a b\na c\n"


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "kept.svg"
    path.write_text("earlier")
    path.chmod(0o444)
    for thing in (tracer.example(), tracer.example().lattice()):
        with pytest.raises(tracer.TracerError, match="read-only"):
            thing.save(path)
    assert path.read_text() == "earlier"


def test_a_new_file_has_the_usual_permissions_and_a_replaced_one_its_own(tmp_path):
    usual, private = tmp_path / "usual", tmp_path / "private.md"
    usual.touch()
    private.touch(0o600)
    before = private.stat().st_mode
    assert tracer.example().save(tmp_path / "new.md").stat().st_mode == usual.stat().st_mode
    assert tracer.example().save(private).stat().st_mode == before
    assert len(list(tmp_path.iterdir())) == 3


def test_a_disk_that_fills_at_any_stage_is_a_tracer_error(tmp_path):
    """The limit on a file's size also holds for temporary files."""
    pytest.importorskip("resource")
    program = """
import resource, tracer
from tracer.cli.lab import copy_course
from pathlib import Path
trace, exam = tracer.example(), tracer.worksheet(questions="lift source=counts")
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
for save, name in [(trace.save, "a.xlsx"), (trace.save, "a.md"), (exam.save, "exam"),
                   (copy_course, "lab")]:
    try:
        save(Path(name))
    except tracer.TracerError:
        print(name)
"""
    ended = subprocess.run(
        [sys.executable, "-B", "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert (ended.stdout.split(), ended.stderr) == (["a.xlsx", "a.md", "exam", "lab"], "")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize("ending", ["html", "md", "xlsx", "json", "svg"])
def test_a_failed_write_leaves_the_earlier_file_whole(ending, tmp_path, monkeypatch):
    def disk_fills(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    path = tmp_path / f"run.{ending}"
    path.write_text("earlier")
    monkeypatch.setattr(Path, "write_bytes", disk_fills)
    with pytest.raises(tracer.TracerError, match="No space"):
        tracer.example("beer-diapers").save(path)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "earlier")]


def test_the_markdown_has_the_working(tmp_path):
    text = tracer.example().save(tmp_path / "run.md", notation="F").read_text(encoding="utf-8")
    assert "| {a,b,c} | {a,b} + {b,c} | {a,c} | pruned |" in text
    assert "| {b,c,e} | any two of {b,c} {b,e} {c,e} |  | candidate |" in text
    assert "F<sub>4</sub>" in text
    assert text.count("| strong |") == 29


def test_the_workbook_has_a_sheet_for_each_level_and_the_rules(tmp_path):
    trace = tracer.example()
    book = openpyxl.load_workbook(trace.save(tmp_path / "run.xlsx"))
    assert book.sheetnames == ["Summary", "Baskets", *(f"Level {k}" for k in range(1, 5)), "Rules"]
    for itemset, count, _, verdict, missing in list(book["Level 3"].values)[1:]:
        true = brute_force.count(trace.baskets, itemset[1:-1].split(","))
        assert (count, verdict) == ((None, "pruned") if missing else (true, "frequent"))
    rules = list(book["Rules"].values)[1:]
    assert ("{b,c}", "{g}", 3, 4, 3, 0.6, 0.75, 1.25, "strong") in rules
    assert len(rules) == 62


def test_a_sheet_that_is_cut_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "EVERY_ROW", 10)
    monkeypatch.setattr(workbook, "MOST_ROWS", 20)
    book = openpyxl.load_workbook(tracer.example().save(tmp_path / "run.xlsx"))
    assert "only the frequent" in next(book["Level 2"].values)[-1]
    assert "first 20 of 29" in next(book["Rules"].values)[-1]


@pytest.fixture
def odd(odd_names):
    baskets = {name: [name, "z"] for name in odd_names} | {"again": odd_names[:1]}
    return tracer.apriori(baskets, min_count=2, min_confidence=0)


def test_odd_names_stay_text_in_a_workbook(odd, odd_names, tmp_path):
    book = openpyxl.load_workbook(odd.save(tmp_path / "run.xlsx"))
    assert [row[0] for row in book["Baskets"].values][1:-1] == odd_names
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)


def test_odd_names_stay_text_in_markdown(odd, odd_names, tmp_path):
    mistune = pytest.importorskip("mistune")
    page = mistune.html(odd.save(tmp_path / "run.md").read_text(encoding="utf-8"))
    cells = {
        "".join(cell.itertext()) for cell in ElementTree.fromstring(f"<a>{page}</a>").iter("td")
    }
    assert {f"{{{name}}}" for name in odd_names} <= cells


@pytest.mark.parametrize("step", [1, -1], ids=["plain", "struck out"])
def test_odd_names_stay_text_in_the_lattice(odd, odd_names, step):
    drawn = ElementTree.fromstring(odd.lattice(step, view="explored").rendered("svg"))
    assert set(odd_names) <= {text.text for text in drawn.iterfind(".//{*}text")}


def test_the_lattice_saves_in_four_forms(tmp_path):
    lattice = tracer.example().lattice()
    assert lattice.save(tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "bcef" in PdfReader(lattice.save(tmp_path / "a.pdf")).pages[0].extract_text()
    assert lattice.save(tmp_path / "a.dot").read_text(encoding="utf-8") == lattice.graph.source
    assert "63 supersets of {d}" in lattice.save(tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux may lack a Hangul font")
def test_a_korean_lattice_needs_no_system_font(tmp_path):
    (tmp_path / "none.conf").write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    program = "import tracer; tracer.apriori([['우유', '빵']], 1).lattice().save('a.pdf')"
    bare = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "none.conf")}
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=bare, check=True)
    assert "우유" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()


def test_the_page_is_small_and_names_no_address(tmp_path):
    page = tracer.example().save(tmp_path / "run.html").read_text(encoding="utf-8")
    assert len(page.encode()) < 400_000
    assert not re.search(r"https?://", page)


def test_a_saved_trace_is_not_mined_as_if_its_codes_were_items(tmp_path):
    with pytest.raises(tracer.TracerError, match=r"tracer\.load"):
        tracer.apriori(tracer.example().save(tmp_path / "run.json"), min_count=2)
