from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

import tracer
from tests.widgets.controls import LONG_OR_PAIRS, choose_file, compose, retype, text_of, upload
from tracer.worksheets.tasks import kinds

SOON = {"timeout": 60_000}


def form_with(lang=None, **values):
    form = tracer.worksheet_form(lang=lang)
    for name, value in {"questions": "lift", **values}.items():
        form.fields[name].value = value
    return form


def test_a_bad_entry_is_explained_and_only_a_change_withdraws_the_download():
    form = form_with(questions="<b>")
    form.preview()
    assert "&lt;b&gt;" in form.status.value and form.made is None
    form.fields["questions"].value, form.add.value = "", "lift"
    form.make()
    assert [entry.task.kind for entry in form.made.exam.variants[0].entries] == ["lift"]
    offered = form.status.value
    assert "download=" in offered
    form.preview()
    form.shown.value = "key"
    assert form.status.value == offered
    form.fields["paper"].value = "letter"
    assert form.status.value == form.pages.value == ""


def test_a_blank_seed_is_drawn_anew_shown_whole_and_taken_back():
    form = form_with()
    assert form.fields["seed"].value == ""
    form.preview()
    seed, variants = form.fields["seed"].value, form.made.exam.variants
    assert len(seed) >= 32 and seed == str(form.made.exam.seed)
    assert tracer.worksheet(seed=seed, questions="lift").exam.variants == variants
    form.fields["seed"].value = ""
    form.preview()
    assert form.fields["seed"].value not in ("", seed)


def test_a_drawn_seed_lasts_from_the_preview_to_the_files_and_no_further():
    form = form_with()
    form.preview()
    seed, [previewed] = form.fields["seed"].value, form.made.exam.variants
    form.fields["variants"].value = "2"
    form.make()
    assert form.made.exam.variants[0] == previewed
    form.fields["title"].value = "Final"
    assert form.fields["seed"].value == ""
    form.make()
    assert form.made.exam.seed != seed and seed in form.seed_note.value


def test_a_preview_refuses_a_number_of_variants_that_could_not_be_made():
    form = form_with(variants="many")
    form.preview()
    assert form.made is None and "“Variants: " in form.status.value


def test_a_seed_that_was_pasted_back_stays():
    form = form_with()
    form.make()
    seed, variants = form.fields["seed"].value, form.made.exam.variants
    form.fields["paper"].value = "letter"
    form.fields["seed"].value = seed
    for title in ("Midterm", "Midterm, corrected"):
        form.fields["title"].value = title
        form.make()
        assert form.made.exam.variants == variants


def test_a_seed_of_digits_gives_the_exam_of_that_number():
    form = form_with(seed=str(2**127 + 1), questions="choice of=candidates")
    form.preview()
    exam = tracer.worksheet(seed=2**127 + 1, questions="choice of=candidates").exam
    assert form.made.exam.variants == exam.variants


def test_a_minimum_count_and_a_chosen_reading_reach_the_exam():
    form = form_with(min_count="3", questions="itemsets")
    upload(form, "pairs.csv", LONG_OR_PAIRS)
    form.preview()
    assert "has not been read" in form.status.value
    form.reading.choices.children[0].children[0].click()
    assert text_of(form.file_status).startswith("In use: the file pairs.csv. 3 baskets")
    form.preview()
    run = form.made.exam.variants[0].data.run
    assert (list(run.baskets), run.settings.min_count) == ([("1", "2"), ("1", "3"), ("1", "2")], 3)


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"data": "five-baskets", "variants": "3"}, "sample"),
        ({"data": "five-baskets", "sample": "two"}, "sample"),
        ({"variants": "0"}, "variants"),
        ({"min_support": "2"}, "min_count"),
        ({"min_count": "0.4"}, "min_support"),
        ({"min_support": "0.4", "min_count": "2"}, "min_count"),
        ({"min_confidence": "high"}, "min_confidence"),
        ({"data": "five-baskets", "min_count": "2", "questions": "threshold"}, "min_support"),
        ({"questions": ";"}, "questions"),
    ],
)
def test_an_error_names_a_field_in_the_language_of_the_form(lang, values, named):
    form = form_with(lang, **values)
    form.fields["lang"].value = "ko" if lang == "en" else "en"
    form.make()
    said = text_of(form.status)
    assert form.fields[named].description in said and not {"_", "="} & set(said)
    assert any("가" <= sign <= "힣" for sign in said) == (lang == "ko")


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_questions_are_offered_and_listed_in_plain_words(lang):
    form = form_with(lang, questions="")
    labels = dict(form.add.options[1:])
    assert tuple(labels.values()) == kinds() and not labels.keys() & set(kinds())
    form.add.value = "neither"
    form.add.value = "run"
    words = {kind: label for label, kind in labels.items()}
    assert text_of(form.asked) == f"1. {words['neither']}; 2. {words['run']}"


def test_a_lecturer_uploads_previews_and_downloads(lab, tmp_path):
    (tmp_path / "shop.csv").write_text("ABD\nBCE\nABDE\nAB\nBCD\n")
    page = lab.open("import tracer\ntracer.worksheet_form()")
    choose_file(page, tmp_path / "shop.csv")
    page.locator(".at-choice", has_text="each letter is an item").locator("button").dblclick()
    expect(page.locator(".at-worksheets")).to_contain_text("shop.csv. 5 baskets, 5 items", **SOON)
    page.get_by_label("Title", exact=True).click()
    compose(page, ["ㅅ", "시"], ["ㅎ", "허", "험"])
    retype(page, page.get_by_label("Min. count"), "2")
    page.get_by_label("Questions").fill("itemsets")
    expect(page.locator(".at-worksheets")).to_contain_text("1. All frequent itemsets", **SOON)
    page.get_by_role("button", name="Make the files").dblclick()
    page.get_by_alt_text("Page 1").wait_for()
    page.get_by_role("button", name="Preview", exact=True).click()
    sheet = page.get_by_alt_text("Page 1").get_attribute("src")
    page.get_by_role("button", name="Key", exact=True).click()
    expect(page.get_by_alt_text("Page 1")).not_to_have_attribute("src", sheet, **SOON)
    with page.expect_download() as download:
        page.get_by_text("Download everything").click()
    with ZipFile(download.value.path()) as archive:
        exam = archive.read("worksheets.json").decode()
        assert archive.read("key-01.pdf").startswith(b"%PDF")
    seed = page.get_by_label("Seed").input_value()
    assert len(seed) >= 32 and all(part in exam for part in (seed, '["A", "B", "D"]', "시험"))
