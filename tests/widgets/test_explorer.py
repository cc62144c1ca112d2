from fractions import Fraction

import pytest
from playwright.sync_api import expect

import tracer
from tests import brute_force
from tracer.views import support_curve

LONG_OR_PAIRS = "1,1\n1,2\n2,1\n2,3\n3,1\n3,2\n"


def test_a_change_says_what_it_added_and_removed():
    explorer = tracer.explore("beer-diapers")
    explorer.dials.confidence.value = Fraction(4, 5)
    assert "No longer strong (1): <b>{Diaper} ⇒ {Beer}</b>" in explorer.message.value
    explorer.dials.support.value = Fraction(4, 5)
    assert "No longer frequent (4)" in explorer.message.value
    explorer.dials.support.value = Fraction(3, 5)
    assert "Now frequent (4)" in explorer.message.value


def test_data_with_other_items_is_not_compared_with_the_last():
    explorer = tracer.explore()
    explorer.sources.text.value = "tea, jam\ntea, jam\ntea, rice"
    assert "3 frequent itemsets" in explorer.message.value
    assert "No longer" not in explorer.message.value
    explorer.sources.text.value = "tea, jam\ntea\ntea, rice"
    assert "No longer frequent (2)" in explorer.message.value


def test_another_join_changes_only_the_work():
    explorer = tracer.explore()
    explorer.dials.join.value = "prefix"
    assert "results are the same" in explorer.message.value
    assert ("a", "b", "c") not in explorer.trace.level(3).joined


def test_the_curve_matches_a_brute_force():
    trace = tracer.example()
    points = support_curve.curve(trace.baskets, trace.settings)
    assert len(points) == 5
    for point in points:
        baskets, count = list(trace.baskets), point.share * 5
        strong = [
            c for c in brute_force.confidences(baskets, count).values() if c >= Fraction(7, 10)
        ]
        assert (point.itemsets, point.rules) == (
            len(brute_force.frequent(baskets, count)),
            len(strong),
        )


def test_the_grid_edits_the_data():
    explorer = tracer.explore()
    explorer.sources.tabs.value = "grid"
    grid = explorer.sources.grid
    grid.add.click()
    grid.new_item.value = "h"
    grid.cells[6][-1].value = grid.cells[1][0].value = True
    assert (explorer.trace.baskets[0], explorer.trace.baskets[5]) == (tuple("abcg"), ("h",))


def test_typed_text_outlives_a_look_at_another_tab():
    sources = tracer.explore().sources
    sources.tabs.value = "text"
    assert sources.text.value.startswith("1: b, c, g")
    sources.text.value = "x y\nx z"
    sources.tabs.value, sources.example.value = "example", "han-monkey"
    sources.tabs.value = "text"
    assert sources.text.value == "x y\nx z"


def test_a_careless_threshold_is_refused_in_place():
    explorer = tracer.explore([list(range(30)), [1], [1]], min_count=2)
    explorer.dials.support.value = Fraction(1, 3)
    assert "max_size" in explorer.message.value
    assert explorer.trace.settings.min_count == 2


def test_a_missing_file_is_reported_in_place():
    explorer = tracer.explore("slaes.csv")
    explorer.dials.join.value = "extend"
    assert "no file slaes.csv" in repr(explorer)
    explorer.sources.example.value = "beer-diapers"
    assert len(explorer.trace.rules()) == 2


def test_a_bad_setting_is_an_error():
    with pytest.raises(tracer.TracerError, match="min_support="):
        tracer.explore(min_suport=0.4)


def test_typing_a_typo_and_an_upload_in_the_browser(lab, tmp_path):
    page = lab.open("import tracer\ntracer.explore()", window={"width": 1366, "height": 1400})
    baskets = page.locator(".at-baskets")
    expect(baskets).to_contain_text("5 baskets", timeout=60_000)
    page.get_by_text("Type or paste").click()
    box = page.locator(".at-explorer textarea")
    expect(box).not_to_be_empty()
    box.fill("T1: {tea, <b>milk</b>}\nT2: {tea}")
    expect(baskets).to_contain_text("<b>milk</b>, tea")
    box.fill("T1: {tea, milk\nT2: {tea}")
    expect(page.locator(".at-problem")).to_be_visible()
    expect(box).to_have_value("T1: {tea, milk\nT2: {tea}")
    expect(baskets).to_contain_text("2 baskets")

    (tmp_path / "pairs.csv").write_text(LONG_OR_PAIRS)
    page.get_by_text("Upload", exact=True).click()
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Choose a file").click()
    chooser.value.set_files(tmp_path / "pairs.csv")
    page.locator(".at-choice", has_text="{1,2}, {1,3} and {1,2}").locator("button").click()
    expect(baskets).to_contain_text("3 baskets")
    page.locator(".at-dials .noUi-handle").first.press("End")
    expect(page.locator(".at-change")).to_contain_text("1 frequent itemset and")
