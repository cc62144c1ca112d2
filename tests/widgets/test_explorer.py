"""The explorer's screen against the state behind it. Figures are published, or brute force."""

from fractions import Fraction

import pytest

import tracer
from tests import brute_force
from tests.widgets.controls import MERGED, follow_advice, slide, text_of, upload
from tracer.views import support_curve


def test_a_change_says_what_it_added_and_removed():
    explorer = tracer.explore("beer-diapers")
    slide(explorer.dials.confidence, Fraction(4, 5))
    said = "Min. confidence: 0.5 → 0.8. No longer strong (1): {Diaper} ⇒ {Beer}."
    assert said in text_of(explorer.message)
    slide(explorer.dials.support, Fraction(4, 5))
    assert "No longer frequent (4)" in explorer.message.value
    slide(explorer.dials.support, Fraction(3, 5))
    assert "Now frequent (4)" in explorer.message.value


def test_a_drag_is_compared_with_where_it_began():
    explorer = tracer.explore()
    confidences = brute_force.confidences(list(explorer.trace.baskets), 2).values()
    between = sum(Fraction(7, 10) <= each < 1 for each in confidences)
    for notches, effect in (range(15, 21), "No longer strong"), (range(19, 13, -1), "Now strong"):
        slide(explorer.dials.confidence, *(Fraction(notch, 20) for notch in notches))
        assert f"{effect} ({between})" in explorer.message.value


def test_large_data_shows_a_drag_at_once_and_runs_when_it_ends():
    explorer = tracer.explore([["a", "b"]] * 120 + [["a"]] * 80, min_support=0.5)
    slide(explorer.dials.support, Fraction(7, 10), let_go=False)
    assert explorer.dials.boxes["min_count"].value == "140"
    assert explorer.trace.settings.min_count == 100
    slide(explorer.dials.support, Fraction(7, 10))
    assert "No longer frequent (2): {b} and {a,b}" in text_of(explorer.message)


def test_a_spell_of_typing_is_compared_with_where_it_began():
    explorer = tracer.explore("tea, milk\ntea\ntea", min_count=2)
    explorer.session.begin_typing()
    for more in (",", ", m", ", milk", ", milk "):
        explorer.sources.text.value = f"tea, milk\ntea\ntea{more}"
    assert "Now frequent (2): {milk} and {milk, tea}" in text_of(explorer.message)


@pytest.mark.parametrize(
    ("option", "typed", "setting", "readouts"),
    [
        ("min_confidence", "0.9", Fraction(9, 10), ["40%", "2", "0.9", ""]),
        ("min_confidence", "2/3", Fraction(2, 3), ["40%", "2", "2/3", ""]),
        ("min_confidence", " ", None, ["40%", "2", "", ""]),
        ("min_support", "0.5", Fraction(1, 2), ["50%", "3", "0.7", ""]),
        ("min_support", "40.01%", Fraction("0.4001"), ["40.01%", "3", "0.7", ""]),
        ("min_support", "", Fraction(2, 5), ["40%", "2", "0.7", ""]),
        ("min_count", "4", 4, ["80%", "4", "0.7", ""]),
        ("min_count", "10", 10, ["200%", "10", "0.7", ""]),
        ("max_size", "2", 2, ["40%", "2", "0.7", "2"]),
    ],
)
def test_what_is_typed_in_a_readout_is_used(option, typed, setting, readouts):
    explorer = tracer.explore()
    explorer.dials.boxes[option].value = typed
    assert getattr(explorer.trace.settings, option) == setting
    assert [box.value for box in explorer.dials.boxes.values()] == readouts
    assert explorer.dials.support.value == Fraction(readouts[0][:-1]) / 100


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("option", ["min_support", "min_count", "min_confidence", "max_size"])
@pytest.mark.parametrize("typed", ["-1", "<b>", "1.5", "1e999999999"])
def test_a_mistyped_readout_is_kept_and_its_error_names_the_box(lang, option, typed):
    explorer = tracer.explore(lang=lang)
    before, box = explorer.trace, explorer.dials.boxes[option]
    box.value = typed
    said = text_of(explorer.dials.problem)
    assert box.description in said and typed in said and "_" not in said
    assert (box.value, explorer.trace) == (typed, before)


def test_a_count_stays_a_count_as_baskets_are_added():
    explorer = tracer.explore("han-allelectronics")
    explorer.sources.tabs.value = "grid"
    explorer.sources.grid.add.click()
    assert (len(explorer.trace.baskets), explorer.trace.settings.min_count) == (10, 2)


def test_what_is_not_looked_for_is_not_called_infrequent_or_weak():
    explorer = tracer.explore()
    explorer.dials.consequents.value = "single"
    assert "Rules no longer found (6)" in explorer.message.value  # 29 strong, 23 of them single
    explorer.dials.boxes["max_size"].value = "3"
    assert "Itemsets no longer found (1): {b,c,e,f}" in text_of(explorer.message)
    explorer.dials.boxes["min_confidence"].value = ""
    assert "20 frequent itemsets; no rules are tested" in explorer.message.value
    assert "strong" not in explorer.message.value and "at-rules" not in explorer.plot.value


def test_data_with_other_items_is_not_compared_with_the_last():
    explorer = tracer.explore()
    explorer.sources.text.value = "tea, jam\ntea, jam\ntea, rice"
    assert "3 frequent itemsets" in explorer.message.value
    assert "No longer" not in explorer.message.value
    explorer.sources.text.value = "tea, jam\ntea\ntea, rice"
    assert "No longer frequent (2)" in explorer.message.value


def test_text_that_gives_the_same_baskets_is_not_said_to_change_them():
    explorer = tracer.explore("tea, jam\ntea")
    explorer.sources.text.value = "jam,  tea\ntea\n"
    assert "The baskets changed" not in explorer.message.value
    explorer.sources.text.value = "jam, tea\njam"
    assert "The baskets changed" in explorer.message.value


def test_another_join_or_pruned_consequents_change_only_the_work():
    explorer = tracer.explore()
    explorer.dials.join.value = "prefix"
    assert "results are the same" in explorer.message.value
    assert ("a", "b", "c") not in explorer.trace.level(3).joined
    explorer.dials.consequents.value = "pruned"
    assert "where it tested 62" in explorer.message.value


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


def test_one_set_of_baskets_is_behind_every_tab():
    explorer = tracer.explore()
    sources = explorer.sources
    sources.tabs.value = "text"
    assert sources.text.value.startswith("1: b, c, g")
    sources.text.value = "x y\nx z"
    sources.tabs.value = "grid"
    sources.grid.cells[2][1].value = True
    sources.tabs.value = "text"
    assert sources.text.value == "1: x, y\n2: x, y, z"
    sources.text.value += "\n3: z"
    assert list(explorer.trace.baskets) == [("x", "y"), ("x", "y", "z"), ("z",)]
    sources.tabs.value = "grid"
    assert [cell.value for cell in sources.grid.cells["3"]] == [False, False, True]
    assert sources.example.value == ""


def test_any_names_come_through_the_text_box(odd_names):
    for names in (odd_names, ["ice cream"], ["Tea", "tea"], ["a, b", "{c"], ["1", "2"], ["ABC"]):
        baskets = [names, names[:1], []]
        explorer = tracer.explore(baskets, min_count=2)
        explorer.sources.tabs.value = "text"
        explorer.sources.text.value += "\n"
        assert "typed" in explorer.sources.status.value
        assert list(map(set, explorer.trace.baskets)) == list(map(set, baskets))


def test_work_that_gives_way_can_be_brought_back():
    sources = tracer.explore().sources
    drafts = ["x y\nx z", "T1: {tea, milk\nT2: {tea}", "p q\np r"]
    for draft, example in zip(drafts, ["han-monkey", "beer-diapers", "han-monkey"], strict=True):
        sources.tabs.value = "text"
        sources.text.value = draft
        sources.tabs.value = "example"
        sources.example.value = example
    sources.tabs.value = "text"
    assert sources.text.value.startswith("T100: E, K, M, N, O, Y")
    for draft in [*reversed(drafts), drafts[-1]]:
        sources.bring_back.click()
        assert sources.text.value == draft


def test_a_reading_holds_while_the_text_is_edited_but_not_for_other_text():
    explorer = tracer.explore("ABD\nBCE\nABDE")
    sources = explorer.sources
    sources.reading.choices.children[0].children[0].click()
    sources.text.value += "\nAE"
    assert explorer.trace.baskets[3] == ("A", "E")
    sources.text.value = "tea, jam\ntea"
    assert explorer.trace.baskets.items == ("jam", "tea")


def test_the_status_names_the_data_in_use_after_a_failed_upload_and_a_good_one():
    explorer = tracer.explore()
    sources = explorer.sources
    sources.tabs.value = "file"
    upload(sources, "<b>.csv", MERGED)
    assert text_of(sources.reading.problem).startswith("Not read: the file <b>.csv. Line 3")
    assert text_of(sources.status).startswith("Still in use: the example five-baskets. 5 baskets")
    follow_advice(sources.reading, text_of(sources.reading.problem))
    assert text_of(sources.status).startswith("In use: the file <b>.csv. 3 baskets")
    upload(sources, "<b>.csv", MERGED + "4,jam\n")
    assert len(explorer.trace.baskets) == 4
    upload(sources, "other.csv", MERGED)
    assert "Fill ids down" in sources.reading.problem.value


def test_a_file_past_the_limit_is_refused_by_its_size():
    sources = tracer.explore().sources
    sources.tabs.value = "file"
    upload(sources, "huge.csv", b"", size=10**9)
    assert "limit of 200 MB" in sources.reading.problem.value


def test_a_careless_threshold_is_refused_in_place_and_the_advice_works():
    explorer = tracer.explore([list(range(30)), [1], [1]], min_count=2, limit=5000)
    slide(explorer.dials.support, Fraction(1, 3))
    said = text_of(explorer.message)
    assert "“Max. size: 2”" in said and "limit=" not in said
    assert "last run that worked: the data given in the cell, at ≈66.7% (count ≥ 2)" in said
    assert explorer.trace.settings.min_count == 2
    explorer.dials.boxes["max_size"].value = "2"
    assert len(explorer.trace.itemsets()) == 30 + 30 * 29 // 2


def test_the_replay_advises_the_dials_and_the_trace_advises_keywords():
    explorer = tracer.explore("Tea, jam\ntea, rice\ntea", min_count=9)
    assert "Lower “Min. support” or “Min. count”" in "".join(
        map(str, explorer.replay._window["parts"])
    )
    assert "Lower min_support or min_count" in repr(explorer.trace)
    assert "“Match case” under Reading options" in explorer.sources.status.value
    assert "keep_case=True" in repr(explorer.trace)


def test_the_trace_is_not_saved_over_the_file_that_it_came_from(tmp_path):
    (path := tmp_path / "sales.json").write_text('[["a", "b"], ["a"]]')
    with pytest.raises(tracer.TracerError, match="file that was read"):
        tracer.explore(path).trace.save(path)


def test_a_missing_file_is_reported_in_place():
    explorer = tracer.explore("slaes.csv")
    assert "no file slaes.csv" in repr(explorer)
    explorer.sources.example.value = "beer-diapers"
    assert len(explorer.trace.rules()) == 2


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"min_suport": 0.4}, "min_support="),
        ({"min_support": 2}, "min_count=2"),
        ({"skip": "x"}, "skip=2"),
    ],
)
def test_a_bad_option_in_the_cell_is_an_error_in_the_words_of_code(options, advice):
    with pytest.raises(tracer.TracerError, match=advice):
        tracer.explore("slaes.csv", **options)


def test_a_reading_option_for_an_example_is_refused_and_not_ignored():
    with pytest.raises(tracer.TracerError, match="skip says how to read a file"):
        tracer.explore("han-monkey", skip=2)
