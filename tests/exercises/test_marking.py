import pytest

import tracer
from tracer.exercises.questions import question

L1, L2 = "a b c e f g", "ab bc be bf bg ce cf cg ef"


@pytest.fixture(scope="module")
def trace():
    return tracer.example()


def kinds(feedback):
    return [mistake.kind for mistake in feedback.mistakes]


def test_the_message_names_the_rows_and_the_reason(trace):
    feedback = question(trace, "frequent", k=2).mark("bc be bf bg cg ef")
    assert feedback.score == pytest.approx(6 / 9)
    assert [mistake.message for mistake in feedback.mistakes] == [
        "You left out {a,b}, {c,e} and {c,f}. "
        "Each has count 2, exactly the threshold, and the test is ≥."
    ]


def test_korean_feedback(trace):
    feedback = question(trace, "frequent", k=2, lang="ko").mark("bc be bf bg cg ef")
    assert feedback.mistakes[0].message.startswith("빠뜨린 것: {a,b}, {c,e}, {c,f}.")


def test_where_no_mistake_fits_only_facts_are_given(trace):
    feedback = question(trace, "frequent", k=2).mark("ab ac be bf bg ce cf cg ef")
    assert kinds(feedback) == ["missing", "extra"]
    assert "{b,c} is in 4 baskets and needs 2." in feedback.mistakes[0].message


def test_where_several_fit_none_is_stated_as_sure():
    trace = tracer.apriori([["a", "b"], ["a", "b"], ["b"], ["b"]], 0.2, 0.5)
    mistakes = question(trace, "confidence", rule="a -> b").mark("2/4").mistakes
    guesses = {mistake.kind for mistake in mistakes if not mistake.sure}
    assert guesses == {"divided_by_consequent", "divided_by_total"}
    assert [mistake.kind for mistake in mistakes if mistake.sure] == ["wrong_value"]


def test_a_wrong_count_costs_half_of_its_row(trace):
    feedback = question(trace, "frequent", k=3).mark("bce:2 bcf:2 bcg:4 bef:3 cef:40%")
    assert (feedback.score, kinds(feedback)) == (0.9, ["wrong_value"])


def test_a_table_that_follows_from_a_wrong_one_loses_nothing_more(trace):
    answers = {
        "threshold": 2,
        "L1": L1,
        "C2": "ab ac ae af ag bc be bf bg ce cf cg ef eg fg",
        "L2": "bc be bf bg cg ef",
        "joined3": "bce bcf bcg bef beg bfg",
        "C3": "bcg bef",
        "L3": "bcg bef",
        **dict.fromkeys(["joined4", "C4", "L4", "joined5"], "none"),
    }
    feedback = question(trace, "run").mark(answers)
    assert [mark.part.name for mark in feedback.marks if mark.score < 1] == ["L2"]
    assert kinds(feedback) == ["strict"]


def test_follow_through_skips_tables_that_were_left_out(trace):
    feedback = question(trace, "run").mark(f"L_1 = {L1}\nL2: bc be bf bg cg ef\nL3: bcg bef")
    assert {mark.part.name: mark.score for mark in feedback.marks}["L3"] == 1


def test_a_wrong_threshold_is_followed_through():
    trace = tracer.example("beer-diapers")
    feedback = question(trace, "run").mark([2, "Beer Nuts Diaper Eggs Coffee Milk"])
    assert [mark.score for mark in feedback.marks[:2]] == [0, 1]


def test_writing_none_everywhere_earns_almost_nothing(trace):
    asked = question(trace, "run")
    assert asked.mark(dict.fromkeys(list(asked.answer)[1:], "none")).score < 0.06


def test_ratios_follow_the_students_own_labels():
    asked = question(tracer.example("tan-lattice"), "lattice")
    labels = asked.answer["labels"].replace("{a,b,c}: N", "{a,b,c}: I")
    marks = asked.mark([labels, "10/32", "6/32"]).marks
    assert [float(mark.score) for mark in marks] == [31 / 32, 1, 1]


@pytest.mark.parametrize(
    "written", ["2/3", "0.67", ".667", "0,67", "67%", "66.7 %", "0.666", "0.4/0.6", "2/3 ≈ 0.67"]
)
def test_numbers_as_people_write_them(trace, written):
    assert question(trace, "confidence", rule="b e -> c").mark(written).score == 1


@pytest.mark.parametrize("written", ["0.7", "0.66", "0.68", "1", "70%"])
def test_numbers_that_are_too_far_off(trace, written):
    feedback = question(trace, "confidence", rule="b e -> c").mark(written)
    assert feedback.readable and feedback.score == 0


@pytest.mark.parametrize(
    ("kind", "written", "explained"),
    [
        ("confidence", "lots", "cannot be read as a number"),
        ("confidence", "1/0", "cannot be read as a number"),
        ("confidence", "75", "write 75%"),
        ("confidence", float("nan"), "cannot be read as a number"),
        ("frequent", "", "no answer yet"),
        ("frequent", None, "no answer yet"),
        ("frequent", 3, "not a list"),
        ("frequent", "ab bz", "called z"),
        ("frequent", "a, b, b, c", "Put each in braces"),
        ("frequent", "ab:2 ab:3", "twice"),
        ("frequent", "a -> b", "asks for itemsets"),
        ("rules", "ce f", "needs an arrow"),
        ("rules", "ce ->", "unfinished"),
        ("association", "E", "A, B, C"),
        ("run", "ab bc", "several parts"),
        ("run", {"L9": "none"}, "no part called L9"),
        ("lattice", {"labels": "a: F"}, "no label yet"),
    ],
)
def test_an_unreadable_answer_is_explained(trace, kind, written, explained):
    feedback = question(trace, kind).mark(written)
    assert not feedback.readable and not feedback.mistakes
    assert explained in feedback.problem


@pytest.mark.parametrize(
    ("name", "k", "written"),
    [
        ("beer-diapers", 2, "beer, diaper"),
        ("beer-diapers", 1, "{Beer, Nuts, Diaper, Eggs}"),
        ("beer-diapers", 1, "Beer 3, Nuts 3, Diaper 4 and Eggs 3"),
        ("agrawal-srikant", 2, "13 23 25 35"),
        ("agrawal-srikant", 2, "{1 3} 2, {2 3} 2, {2 5} 3, {3 5} 2"),
        ("agrawal-srikant", 2, "13(2) 23(2) 25:3 35=2"),
        ("agrawal-srikant", 1, "L1 = {{1}, {2}, {3}, {5}}"),
        ("han-allelectronics", 3, "I1I2I3, i1 i2 i5"),
        ("han-monkey", 4, "none"),
        ("han-monkey", 4, "∅"),
        ("han-monkey", 3, "OKE"),
    ],
)
def test_the_textbooks_answers_in_their_own_spellings(name, k, written):
    assert question(tracer.example(name), "frequent", k=k).mark(written).score == 1


@pytest.mark.parametrize(
    "written",
    [
        "1345 (145)",
        "{1,3,4,5}: {3,4,5}",
        "{1,3,4,5} because {1,4,5} is not in L3",
        {(1, 3, 4, 5): {1, 4, 5}},
    ],
)
def test_a_pruned_itemset_with_its_missing_subset(written):
    made = tracer.apriori_gen([{1, 2, 3}, {1, 2, 4}, {1, 3, 4}, {1, 3, 5}, {2, 3, 4}])
    asked = question(made, "pruned", subsets=True)
    assert asked.mark(written).score == 1
    assert asked.mark("1345 (134)").score == 0.5
    assert not asked.mark("1345").readable


def test_odd_and_korean_names_are_read_as_they_are_printed(odd_names):
    names = [*odd_names, "whole milk", "milk", "우유", "a, b", "none"]
    for first, second in zip(names, names[1:] + names[:1], strict=True):
        trace = tracer.apriori([[first, second]] * 2 + [[first]], 0.5, 0.5)
        for kind in ("frequent", "itemsets", "rules", "lattice", "run"):
            asked = question(trace, kind)
            assert asked.mark(asked.answer).score == 1, (kind, asked.answer)
