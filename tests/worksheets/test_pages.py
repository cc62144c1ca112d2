"""What is on the paper, read back out of the PDFs."""

import json
import re
from fractions import Fraction
from io import BytesIO
from pathlib import Path

import pytest
import typst
from pypdf import PdfReader

import tracer
from tests import brute_force as brute
from tracer.views.fonts import font_folders
from tracer.worksheets.manifest import to_plain
from tracer.worksheets.paper import press
from tracer.worksheets.tasks import kinds

VERSION_1 = Path(__file__).with_name("worksheets.json")


def pages(made, name):
    return [page.extract_text() for page in PdfReader(BytesIO(made.files[f"{name}.pdf"])).pages]


def text(made, name):
    """With no white space, which a PDF does not keep faithfully."""
    return squeezed("".join(pages(made, name)))


def squeezed(words):
    return re.sub(r"\s", "", words)


def written(itemset):
    return "{" + ",".join(itemset) + "}"


def listed(itemsets):
    return ",".join(map(written, itemsets)) or "none"


def assert_key_is_right(key, variant):
    """For an exam with the usual questions, in English."""
    baskets, least, join = variant["baskets"], variant["min_count"], variant["join"]
    asked = {question["kind"]: question for question in variant["questions"]}
    found, counted = brute.frequent(baskets, least), []
    for k in range(1, asked["run"]["options"]["levels"] + 1):
        joined, pruned, kept, frequent = brute.level(baskets, least, join, k)
        counted += kept
        counts = ",".join(f"{written(each)}:{found[each]}" for each in frequent) or "none"
        assert f")L{k}{counts}[" in key
        assert k < 2 or f")C{k}{listed(kept)}[" in key
        assert k < 3 or f")JoinforC{k}{listed(joined)}[" in key
        for each in pruned:
            missing = "".join(written(s) for s in brute.subsets(each, [k - 1]) if s not in found)
            assert re.search(
                rf"{re.escape(written(each))}{{[^}}]*}}\+{{[^}}]*}}{re.escape(missing)}pruned", key
            )
        for each in kept:
            *most, last = [str(n) for n, b in enumerate(baskets, 1) if set(each) <= set(b)] or [
                "none"
            ]
            holders = f"{','.join(most)}and{last}" if most else last
            assert f"{written(each)}{holders}{brute.count(baskets, each)}" in key
    for (left, right), value in brute.confidences(baskets, least).items():
        if [len(left), len(right)] == asked["rules"]["options"]["shape"]:
            both = brute.count(baskets, left + right)
            row = f"{written(left)}⇒{written(right)}{both}/{found[left]}"
            verdict = re.search(rf"{re.escape(row)}[=≈][\d.]+(not)?strong", key)
            assert (not verdict[1]) == (value >= Fraction(str(variant["min_confidence"])))
    x, y = asked["lift"]["options"]["rule"]
    xy, of_x, of_y = (brute.count(baskets, each) for each in (x + y, x, y))
    assert f"Lift{Fraction(xy * len(baskets), of_x * of_y)}" in key
    for node in brute.subsets(asked["lattice"]["options"]["items"]):
        assert "".join(node) + ("F" if node in found else "I" if node in counted else "N") in key
    if own := asked.get("generate", {}).get("data"):
        joined, _, kept, _ = brute.level(own["baskets"], own["min_count"], join, 3)
        assert f"(a)JoinforC3{listed(joined)}[" in key and f"(c)C3{listed(kept)}[" in key


@pytest.mark.parametrize(
    ("difficulty", "join"), [("easy", "overlap"), ("medium", "extend"), ("hard", "prefix")]
)
def test_the_keys_agree_with_a_brute_force(difficulty, join):
    made = tracer.worksheet(variants=2, seed=11, difficulty=difficulty, join=join)
    for at, variant in enumerate(json.loads(made.files["worksheets.json"])["variants"], 1):
        assert_key_is_right(text(made, f"key-0{at}"), variant)
        sheet = text(made, f"sheet-0{at}")
        assert all(f"{n}{written(b)}" in sheet for n, b in enumerate(variant["baskets"], 1))
        assert variant["code"] in sheet and variant["code"] in text(made, "answers")


def test_a_version_1_manifest_opens_without_the_generator(monkeypatch):
    monkeypatch.setattr("tracer.worksheets.supply.search", None)
    made = tracer.worksheet(from_file=VERSION_1)
    stored = json.loads(VERSION_1.read_text(encoding="utf-8"))
    assert to_plain(made.exam)["variants"] == stored["variants"]
    assert_key_is_right(text(made, "key-02"), stored["variants"][1])


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_every_kind_prints_and_is_made_again_byte_for_byte(lang, tmp_path):
    asked = [*kinds(), "lift source=counts"]
    made = tracer.worksheet(seed=3, questions=asked, lang=lang, items="goods", output=tmp_path)
    assert f"{len(asked)}." in text(made, "sheet-01") and f"{len(asked)}." in text(made, "key-01")
    assert tracer.worksheet(from_file=tmp_path / "worksheets.json").files == made.files


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_the_usual_exam_fits_one_sheet_of_the_shorter_paper(difficulty, lang):
    made = tracer.worksheet(seed=5, difficulty=difficulty, lang=lang, paper="Letter")
    sheet = PdfReader(BytesIO(made.files["sheet-01.pdf"]))
    assert len(sheet.pages) == 2 and sheet.pages[0].mediabox.width == 612
    assert ("학번" if lang == "ko" else "Studentnumber") in text(made, "sheet-01")


def test_two_sheets_differ_in_their_data_and_in_nothing_that_hints_at_an_answer():
    def spaces(rows):
        made = tracer.worksheet(rows, min_count=2, questions="run, itemsets, lattice, closed")
        return made.sources["sheet-01"].partition("#together")[2]

    assert spaces("a b c d / a b c d / e") == spaces("a b / c d / e a")


def test_each_sheet_of_the_class_starts_on_a_new_piece_of_paper():
    made = tracer.worksheet(variants=3, seed=1, questions="run")
    stack = pages(made, "all-sheets")
    assert [bool(page.strip()) for page in stack] == [True, False] * 3
    assert stack[::2] == [pages(made, f"sheet-0{n}")[0] for n in (1, 2, 3)]


def test_names_print_as_typed(odd_names):
    names = [*odd_names, "C#", "$5", "*x*", "a--b", "// c]", "1. a", "-1", "a...", "@b", "_i_", "~"]
    names += ["2^d", "'q'", "`r`", "(s", ";t", "= u", "/ v", "fi", "+ w", "12.", "http://x"]
    for at in range(0, len(names), 4):
        four = names[at : at + 4]
        made = tracer.worksheet(
            [four, four[:3], four[1:]],
            min_count=2,
            title=four[0],
            seed=1,
            questions="run, lift, lattice",
        )
        for document in ("sheet-01", "key-01", "answers"):
            found = text(made, document)
            assert found.startswith(squeezed(four[0]))
            assert [name for name in four if squeezed(name) not in found] == []


def test_long_names_become_letters_with_a_legend():
    tea, jam = "smoked black tea in a tin", "thick-cut orange marmalade"
    made = tracer.worksheet([[tea, jam], [tea], [tea, jam]], questions="run, lift", seed=1)
    assert squeezed(f"a = {tea}; b = {jam}") in text(made, "sheet-01")
    assert "L2{a,b}:2" in text(made, "key-01")


def test_points_and_notation_are_the_lecturers():
    made = tracer.worksheet(seed=1, questions="run; lift points=2.5", points=20, notation="F")
    sheet = text(made, "sheet-01")
    assert "/20" in sheet and "[17.5marks]" in sheet and "[2.5marks]" in sheet
    assert sum(map(float, re.findall(r"\[([\d.]+)marks?\]", sheet))) == 20 + 17.5
    assert "F2" in sheet and "L2" not in sheet


def test_the_key_has_what_a_mistake_gives_on_this_sheet():
    made = tracer.worksheet(example="five-baskets", questions="frequent k=2")
    assert "using>for≥→leavesout{a,b},{c,e},{c,f}" in text(made, "key-01")


def test_the_source_compiles_as_it_stands(tmp_path):
    made = tracer.worksheet(seed=1, output=tmp_path)
    for name in made.sources:
        again = PdfReader(BytesIO(typst.compile(tmp_path / "source" / f"{name}.typ")))
        assert [page.extract_text() for page in again.pages] == pages(made, name)


@pytest.mark.parametrize("asked", ["run", "lattice"])
def test_a_missing_glyph_says_what_to_install(asked, monkeypatch, tmp_path):
    monkeypatch.setattr(press, "fonts", lambda: typst.Fonts(include_system_fonts=False))
    with pytest.raises(tracer.TracerError, match="pip install pylopdf-fonts-ko"):
        tracer.worksheet([["우유", "b"]] * 2, questions=asked, output=tmp_path / "exam")
    with pytest.raises(tracer.TracerError, match=r"“ก”.*Noto"):
        tracer.worksheet([["ก", "b"]] * 2, questions=asked).pages()
    assert list(tmp_path.iterdir()) == []


def test_the_font_dependency_alone_is_enough_for_korean(monkeypatch):
    only = typst.Fonts(include_system_fonts=False, font_paths=font_folders())
    monkeypatch.setattr(press, "fonts", lambda: only)
    made = tracer.worksheet(seed=1, lang="ko", items="goods", questions=list(kinds()))
    assert "정답과해설" in text(made, "key-01")
