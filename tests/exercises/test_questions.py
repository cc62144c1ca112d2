from contextlib import suppress

import pytest

import tracer
from tests import brute_force
from tracer import TracerError
from tracer.exercises.kinds.counts import FourCounts
from tracer.exercises.questions import KINDS, question
from tracer.record import steps
from tracer.record.settings import JOINS

TEA = FourCounts(150, 50, 650, 150, "tea", "coffee")


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("kind", [*KINDS, "choice"])
def test_every_kind_gives_all_that_a_sheet_and_its_key_need(kind, lang):
    asked = question(tracer.example(lang=lang), kind)
    assert asked.mark(asked.answer).score == 1
    assert asked.prompt.isascii() != (lang == "ko") or "⇒" in asked.prompt
    assert len({hint.text for hint in asked.hints()}) == 3
    for key in asked.solution():
        assert key.working and key.scheme
        for wrong in key.wrong_answers[: 1 if kind == "run" else None]:
            answers = {key.part.name: wrong.answer} if len(asked.parts) > 1 else wrong.answer
            marks = {mark.part.name: mark for mark in asked.mark(answers).marks}
            assert wrong.kind in [mistake.kind for mistake in marks[key.part.name].mistakes]


@pytest.mark.parametrize("seed", range(40))
def test_answers_agree_with_a_brute_force_on_any_data(seed):
    baskets, min_count, min_confidence = brute_force.random_case(seed)
    join = JOINS[seed % 3]
    trace = tracer.apriori(baskets, None, min_confidence, min_count=min_count, join=join)
    for k in (2, 3, 4):
        tables = brute_force.level(baskets, min_count, join, k)
        for kind, table in zip(("joined", "pruned", "candidates", "frequent"), tables, strict=True):
            assert question(trace, kind, k=k).mark(table).score == 1
    assert question(trace, "itemsets").mark(brute_force.frequent(baskets, min_count)).score == 1
    strong = [
        (x, y)
        for (x, y), value in brute_force.confidences(baskets, min_count).items()
        if value >= min_confidence and (len(x), len(y)) == (2, 1)
    ]
    assert question(trace, "rules", shape=(2, 1)).mark(strong).score == 1
    for kind in (*KINDS, "choice"):
        with suppress(TracerError):
            asked = question(trace, kind)
            assert asked.mark(asked.answer).score == 1
            assert repr(asked.solution()) and asked.hints() and repr(asked.mark("none"))


def test_tans_lattice_exercise():
    asked = question(tracer.example("tan-lattice"), "lattice")
    assert asked.mark([asked.answer["labels"], "11/32", "5/32"]).score == 1
    assert asked.answer["labels"].count("F") == 16


def test_tans_six_items_give_602_rules():
    assert question(tracer.example("tan-bread-milk"), "possible_rules").answer == "602"
    assert question(tracer.example(), "possible_itemsets", k=3).answer == "35"


def test_tea_and_coffee_from_four_counts():
    assert question(TEA, "confidence").mark("75%").score == 1
    assert question(TEA, "confidence", rule="coffee -> tea").mark("150/800").score == 1
    assert question(TEA, "lift").mark(0.9375).score == 1
    assert question(TEA, "association").mark("a").mistakes[0].kind == "confidence_as_association"


def test_tans_level_alone():
    made = tracer.apriori_gen(map(set, ["ABC", "ABD", "ABE", "ACD", "BCD", "BDE", "CDE"]))
    asked = question(made, "generate")
    assert asked.data == ()
    assert asked.mark(["ABCD ABCE ABDE", "ABCE (ACE) ABDE (ADE)", "ABCD"]).score == 1


def test_the_givens_do_not_give_the_threshold_away():
    assert "3" not in "".join(question(tracer.example("beer-diapers"), "threshold").data[1:])


def test_the_last_hint_points_at_the_step_that_decides_the_wrong_row():
    trace = tracer.example()
    first, second, last = question(trace, "candidates", k=3).hints("bce bcf bcg bef cef beg")
    assert (first.step, second.step) == (None, None)
    step = trace.steps[last.step]
    assert isinstance(step, steps.Prune) and step.itemset == ("b", "e", "g")


@pytest.mark.parametrize("of", ["confidence", "lift", "candidates", "frequent", "rules"])
def test_choices_are_distinct_and_each_wrong_one_is_a_named_mistake(of):
    places = set()
    for seed in range(8):
        asked = question(tracer.example(), "choice", of=of, seed=seed)
        options = asked.parts[0].options
        marked = [asked.mark(letter) for letter in "ABCD"[: len(options)]]
        assert len(set(options)) == len(options) > 2
        assert sorted(each.score for each in marked) == [0] * (len(options) - 1) + [1]
        assert all(each.score or each.mistakes[-1].kind != "wrong_value" for each in marked)
        places.add(asked.answer[0])
    assert len(places) > 1


def test_the_notation_of_the_trace_is_kept():
    assert question(tracer.example(notation="F"), "frequent", k=2).prompt.startswith("Write F_2")


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("frequnt", {}, '"frequent"'),
        ("frequent", {"size": 2}, "no option size"),
        ("frequent", {"counts": "no"}, "True or False"),
        ("run", {"levels": 10**9}, "100 or less"),
        ("frequent", {"k": 0}, "whole number"),
        ("joined", {"k": 1}, "2 or more"),
        ("confidence", {"rule": "b c"}, "two sides"),
        ("confidence", {"rule": "b -> b"}, "both sides"),
        ("rules", {"itemset": "a c"}, "is not one"),
        ("lattice", {"items": "abcdef"}, "1 to 5 items"),
        ("choice", {"of": "run"}, "several parts"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(kind, options, cause):
    with pytest.raises(TracerError, match=cause):
        question(tracer.example(), kind, **options)


def test_a_table_too_large_for_a_pencil_is_refused():
    trace = tracer.apriori([list(range(30))], min_count=1, max_size=2)
    with pytest.raises(TracerError, match="435 rows"):
        question(trace, "frequent", k=2)


@pytest.mark.parametrize("kind", ["count", "frequent", "run", "lattice", "closed"])
@pytest.mark.parametrize("total", [40, 41])
def test_a_question_says_when_it_cannot_be_worked_from_the_baskets_shown(kind, total):
    asked = tracer.apriori([["a", "b"]] * total, min_count=2).question(kind)
    assert ("counting needs all 41 baskets" in repr(asked)) == (total == 41)
