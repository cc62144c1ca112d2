"""Questions on measures, closed and maximal itemsets, and hash trees."""

import pytest

import tracer
from tests import brute_force
from tests.topics.test_closed import by_definition
from tests.topics.test_hash_tree import TAN
from tracer.exercises.kinds.counts import FourCounts
from tracer.exercises.questions import question
from tracer.record.contingency import WORKED

TEA = FourCounts(150, 50, 650, 150, "tea", "coffee")


def kinds(feedback):
    return [mistake.kind for mistake in feedback.mistakes]


@pytest.mark.parametrize(
    ("kind", "options", "right", "wrong", "mistake"),
    [
        ("maximal", {}, "ab bcg bcef", "bcef", "maximal_as_largest"),
        ("maximal", {}, "ab bcg bcef", "b ab bc bcg bef bcef", "closed_for_maximal"),
        ("closed", {}, "b ab bc bcg bef bcef", "b bc bef", "maximal_not_closed"),
        ("recover", {"itemset": "c"}, 4, 2, "smallest_superset"),
        ("recover", {"itemset": "c"}, 4, 9, "added_supersets"),
        ("measure", {"name": "cosine", "rule": "g -> b"}, "0.77", "3/15", "unfinished_formula"),
    ],
)
def test_on_the_five_transactions(kind, options, right, wrong, mistake):
    asked = tracer.example().question(kind, **options)
    assert asked.mark(right).score == 1
    assert kinds(asked.mark(wrong)) == [mistake]


@pytest.mark.parametrize(
    ("kind", "options", "right", "wrong", "mistake"),
    [
        ("measure", {"name": "jaccard"}, "150/850", "0.15", "overlap_twice"),
        ("measure", {"name": "conviction"}, "0.8", "0.8/0.8125", "rule_reversed"),
        ("measure", {"name": "leverage"}, "−0.01", "-10", "count_for_share"),
        ("measure", {"name": "all_confidence"}, "150/800", "0.75", "wrong_measure"),
        ("measure", {"name": "max_confidence"}, "0.75", "150/800", "wrong_measure"),
        ("measure", {"name": "interest"}, "-0.05", "0.75", "wrong_measure"),
        ("measure", {"name": "interest"}, "-1/20", "0.55", "rule_reversed"),
        ("neither", {"name": "interest"}, "A", "B", "null_invariance"),
        ("neither", {"name": "max_confidence"}, "B", "C", "null_invariance"),
        ("expected", {}, 160, 150, "observed_for_expected"),
        ("neither", {"name": "lift"}, "A", "B", "null_invariance"),
        ("neither", {"name": "cosine"}, "B", "C", "null_invariance"),
    ],
)
def test_on_tea_and_coffee(kind, options, right, wrong, mistake):
    asked = question(TEA, kind, **options)
    assert asked.mark(right).score == 1
    assert kinds(asked.mark(wrong)) == [mistake]


def test_the_plain_confidence_is_not_the_max_confidence():
    asked = question(FourCounts(2000, 1000, 500, 1500), "measure", name="max_confidence")
    assert asked.mark("4/5").score == 1
    assert "Max-confidence is the higher" in asked.mark("2/3").mistakes[0].message


@pytest.mark.parametrize("name", WORKED)
def test_every_measure_has_a_short_key_that_marks_as_right(name):
    asked = tracer.example().question("measure", name=name, rule="e -> c")
    assert len(asked.answer) < 20 and asked.mark(asked.answer).score == 1


@pytest.mark.parametrize("seed", range(40))
def test_itemsets_of_mixed_sizes_are_read_however_they_are_typed(seed):
    baskets, min_count, _ = brute_force.random_case(seed)
    labels, trace = by_definition(baskets, min_count), tracer.apriori(baskets, min_count=min_count)
    for kind, wanted in (("closed", ("closed", "maximal")), ("maximal", ("maximal",))):
        asked, right = trace.question(kind), [each for each in labels if labels[each] in wanted]
        for form, within, between in (("{}", "", " "), ("{}", "", ", "), ("{{{}}}", ", ", ", ")):
            typed = between.join(form.format(within.join(each)) for each in right)
            assert asked.mark(typed or "none").score == 1


def test_tans_closed_and_maximal_labels():
    trace = tracer.apriori("A B C / A B C D / B C E / A C D E / D E", min_count=2)
    labels = list(trace.question("closed_lattice").parts[0].right.values())[1:]
    assert (labels.count("M"), labels.count("M") + labels.count("C")) == (4, 9)


def test_a_hash_tree_is_a_source_in_its_own_language():
    asked = tracer.question(tracer.hash_tree(TAN, lang="ko"), "hash_walk", basket="1 2 3 5 6")
    assert asked.lang == "ko" and asked.answer["reached"] == "5"


def test_tans_hash_tree():
    tree = tracer.hash_tree(TAN)
    assert tree.question(candidate="3 5 7").mark([9, "356 357 689"]).score == 1
    asked = tree.question("hash_walk", basket="1 2 3 5 6")
    compared = "125 458 159 136 234 567 356 357 689"
    assert asked.mark([5, compared, "125 136 356"]).score == 1
    assert kinds(asked.mark([6, compared, "125 136 356"])) == ["every_item_hashed"]


def test_across_a_hierarchy_only_questions_that_ignore_the_ancestor_prune_are_asked():
    baskets = [["Jacket", "Boots"], ["Ski Pants", "Boots"], ["Jacket"]]
    trace = tracer.hierarchy({"Outerwear": ["Jacket", "Ski Pants"]}).mine(baskets, 0.5)
    assert trace.question("confidence", rule="Outerwear -> Boots").mark("2/3").score == 1
    for kind in ("run", "pruned", "candidates", "frequent", "lattice", "closed", "choice"):
        with pytest.raises(tracer.TracerError, match="its own ancestor"):
            trace.question(kind)


@pytest.mark.parametrize("kind", ["measure", "neither"])
@pytest.mark.parametrize(("lang", "said"), [("en", "keeps its sign"), ("ko", "부호")])
def test_a_question_on_interest_says_that_it_has_a_sign(kind, lang, said):
    trace = tracer.example(lang=lang)
    assert said in str(trace.question(kind, name="interest"))
    assert said not in str(trace.question(kind, name="lift"))
