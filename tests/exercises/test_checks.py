from itertools import combinations

import pytest

from tests import brute_force
from tracer.exercises.checks import check_apriori, check_join, check_prune, check_support

CHECKS = [check_join, check_prune, check_support, check_apriori]


def prefix_join(previous):
    return [a + b[-1:] for a, b in combinations(previous, 2) if a[:-1] == b[:-1]]


def overlap_join(previous, k):
    return {a | b for a, b in combinations(previous, 2) if len(a | b) == k}


def prune(joined, previous):
    return (c for c in joined if all(s in previous for s in combinations(c, len(c) - 1)))


def by_levels(baskets, min_count):
    found = brute_force.frequent(baskets, min_count)
    return [[each for each in found if len(each) == k] for k in range(1, 6)]


def test_right_code_passes_whether_it_uses_tuples_or_frozensets():
    assert check_join(prefix_join)
    assert check_join(overlap_join, join="overlap")
    assert check_prune(prune)
    assert check_prune(lambda joined, old: [c for c in joined if all(c - {i} in old for i in c)])
    assert check_support(lambda itemset, baskets: sum(itemset <= each for each in baskets))
    assert check_support(lambda i, b: brute_force.count(b, i) / len(b), share=True)
    assert check_apriori(brute_force.frequent)
    assert check_apriori(by_levels)


def unwritten(*_):
    raise NotImplementedError


@pytest.mark.parametrize("stub", [lambda *_: None, lambda *_: ..., unwritten])
@pytest.mark.parametrize("check", CHECKS)
def test_a_stub_is_reported(check, stub):
    report = check(stub)
    assert report.outcome == "unwritten" and not report
    assert "not written yet" in repr(report)


def test_the_smallest_failing_case_is_shown_with_the_mistake_and_the_right_steps():
    report = check_apriori(lambda baskets, least: brute_force.frequent(baskets, least + 1))
    assert report.mistakes == ("strict",)
    assert report.call in {f"f([{{'{item}'}}], 1)" for item in "abcde"}
    assert "The right steps" in repr(report)


def test_known_mistakes_in_code_are_named():
    assert check_join(overlap_join).mistakes == ("wrong_join",)
    one_subset = check_prune(lambda joined, old: [c for c in joined if c[1:] in old])
    assert one_subset.mistakes == ("one_subset",)
    any_item = check_support(lambda items, baskets: sum(bool(b & set(items)) for b in baskets))
    assert any_item.mistakes == ("any_item",)


def test_a_join_that_repeats_an_itemset_is_wrong():
    report = check_join(lambda previous: prefix_join(previous) * 2)
    assert "more than once" in repr(report)


def test_errors_endless_loops_and_prints_are_contained(capsys):
    def endless(baskets, min_count):
        while baskets:
            print("still here")

    assert "never ends" in repr(check_apriori(endless))
    assert "ZeroDivisionError" in repr(check_support(lambda itemset, baskets: 1 / 0))
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("result", [7, "x", [1, 2], [[]], {"a": "b"}, [None], [{1: 2}], object()])
@pytest.mark.parametrize("check", CHECKS)
def test_a_result_of_the_wrong_type_is_reported(check, result):
    assert check(lambda *_: result, lang="ko").outcome == "wrong"
