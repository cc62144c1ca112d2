"""A widget never asks for what it cannot take."""

import re
from itertools import product

import pytest

import tracer
from tests.widgets.controls import MERGED, follow_advice, text_of, upload
from tracer.data.reading.options import OPTIONS
from tracer.widgets.explorer.advice import naming_controls
from tracer.widgets.explorer.session import dial_labels
from tracer.widgets.worksheet_fields import advised_labels
from tracer.words.catalogue import LANGUAGES, entries, say, speaking

HEIGHTS = 'sex,"height, cm",class\n' + "".join(
    f"{'mf'[n % 2]},{150.5 + n},{'xyz'[n % 3]}\n" for n in range(12)
)
# A file that needs an option; and its first basket, once the advice about it is followed.
FILES = {
    "fill_down": (MERGED, {"bread", "milk"}),
    "ignore": (HEIGHTS, {"sex=m", "class=x"}),
    "keep_case": ("Tea,tea\ntea,jam\ntea\n", {"Tea", "tea"}),
    "item_separator": ("T1: {tea, milk\nT2: {tea}\n", {"{tea", "milk"}),
    "layout": ("T1,T2,T3\na,b,a\nb,c,c\n", {"T1=a", "T2=b", "T3=a"}),
    "encoding": ("é,b\né,c\nb\n".encode("cp1252") * 3 + "\n".encode("cp1252"), None),
}
CODE = re.compile(
    r"tracer\.\w|trace\.\w|pandas|DataFrame| --\w|\b(min|max)_[a-z]+|\b(limit|sample)="
)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("option", FILES)
@pytest.mark.parametrize("front", ["explorer", "form"])
def test_the_readers_advice_can_be_followed_where_it_is_given(front, option, lang):
    content, first = FILES[option]
    if front == "explorer":
        owner = tracer.explore(lang=lang).sources
        owner.tabs.value, status = "file", owner.status
    else:
        owner = tracer.worksheet_form(lang=lang)
        status = owner.file_status
    upload(owner, "shop.csv", content)
    advice = text_of(owner.reading.problem) or text_of(status)
    assert owner.reading.fields[option].description in advice
    assert not CODE.search(advice) and f"{option}=" not in advice
    follow_advice(owner.reading, advice)
    assert owner.reading._attempt.source.options.keys() == {option}
    if first is not None:
        assert set(owner.reading._attempt.baskets[0]) == first


def test_a_wrong_encoding_is_put_right_by_its_control():
    explorer = tracer.explore()
    sources = explorer.sources
    sources.tabs.value = "file"
    upload(sources, "shop.csv", "우유,빵\n우유,잼\n빵\n".encode("cp949"))
    sources.reading.fields["encoding"].value = "utf-8"
    follow_advice(sources.reading, text_of(sources.reading.problem))
    assert explorer.trace.baskets.items == ("빵", "우유", "잼")


def test_every_reading_option_has_a_control_and_a_bad_entry_names_it():
    sources = tracer.explore("a b\nb c").sources
    assert list(sources.reading.fields) == list(OPTIONS)
    sources.reading.fields["skip"].value = "two"
    assert "“Lines to skip: 2”" in text_of(sources.reading.problem)
    assert sources.reading.fields["skip"].value == "two"


def test_the_users_own_text_is_not_reworded():
    sources = tracer.explore("T1: {min_count=2, x\nT2: {x}").sources
    assert "{min_count=2" in text_of(sources.reading.problem)


def reachable(widget):
    """The catalogue's entries that an error or a note in this widget can come from."""
    sections = ["reading.", "baskets.", "settings."]
    if widget == "explorer":
        sections += ["limits.", "steps.", "why."]
    else:
        sections += ["worksheets.error.", "questions.error.", "steps.rules_start.", "tables.no_"]
    # These are about a call's own arguments, which a widget never gets wrong.
    unreachable = (
        *("settings.no_threshold", "questions.error.needs_baskets", "questions.error.beyond"),
        *("worksheets.error.special_run", "worksheets.error.thresholds"),
    )
    for section in sections:
        topic = section.partition(".")[0]
        keys = (f"{topic}.{key}" for key in entries("en", topic))
        yield from (key for key in keys if key.startswith(section) and key not in unreachable)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("widget", "labels"), [("explorer", dial_labels), ("form", advised_labels)]
)
def test_no_sentence_that_reaches_a_widget_asks_for_code(widget, labels, lang):
    def said(key):
        topic, _, name = key.partition(".")
        entry = entries(lang, topic)[name]
        return say(key, **dict.fromkeys(re.findall(r"\{(\w+)", entry), 2))

    with speaking(lang), naming_controls(labels(), widget):
        assert [each for each in map(said, reachable(widget)) if CODE.search(each)] == []


def test_each_replacement_stands_for_an_entry_and_needs_no_other_values():
    for lang, widget in product(LANGUAGES, ["explorer", "form"]):
        for key, entry in entries(lang, widget).items():
            if key.startswith("instead."):
                _, topic, name = key.split(".", 2)
                values = [
                    set(re.findall(r"\{(\w+)", e)) for e in (entry, entries(lang, topic)[name])
                ]
                assert values[0] <= values[1]
