from collections import deque
from itertools import combinations, count

import numpy as np
import pytest

from tests import brute_force
from tracer import TracerError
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
    return [[each for each in found if len(each) == k] for k in range(1, 9)]


def test_right_code_passes_whether_it_uses_tuples_or_frozensets():
    assert check_join(prefix_join)
    assert check_join(overlap_join, join="overlap")
    assert check_prune(prune)
    assert check_prune(lambda joined, old: [c for c in joined if all(c - {i} in old for i in c)])
    assert check_support(lambda itemset, baskets: sum(itemset <= each for each in baskets))
    assert check_support(lambda i, b: brute_force.count(b, i) / len(b), share=True)
    assert check_apriori(brute_force.frequent)
    assert check_apriori(by_levels)


@pytest.mark.parametrize("collect", [deque, dict.fromkeys, lambda x: dict(enumerate(x)).values()])
def test_itemsets_may_come_in_any_collection_outside_the_lesson(collect):
    def join(previous):
        return collect(prefix_join(sorted(previous)))

    assert check_join(join)
    assert not check_join(join, tuples_only=True)


@pytest.mark.parametrize("collect", [list, tuple, frozenset])
def test_levels_may_come_in_any_collection(collect):
    assert check_apriori(lambda *case: [collect(level) for level in by_levels(*case)])


def test_counts_may_come_in_pairs_and_are_checked_there():
    def pairs(baskets, min_count):
        return brute_force.frequent(baskets, min_count).items()

    assert check_apriori(pairs)
    assert check_apriori(lambda *case: sorted(pairs(*case)))
    assert not check_apriori(pairs, tuples_only=True)
    assert "count is wrong" in repr(check_apriori(lambda *case: [(s, 1) for s, _ in pairs(*case)]))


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


class Unprintable:
    def __repr__(self):
        raise RuntimeError


ODD_RESULTS = [7, "x", [1, 2], [[]], {"a": "b"}, [None], [{1: 2}], {("a",): 10**5000}]


@pytest.mark.parametrize("result", [*ODD_RESULTS, float("nan"), Unprintable()], ids=count())
@pytest.mark.parametrize("check", CHECKS)
def test_a_result_of_the_wrong_type_is_reported(check, result):
    assert check(lambda *_: result, lang="ko").outcome == "wrong"


def support(itemset, baskets):
    return brute_force.count(baskets, itemset)


def join_giving(change):
    return lambda previous: [change(each) for each in prefix_join(sorted(previous))]


def frequent_giving(change):
    return lambda *given: dict(change(*row) for row in brute_force.frequent(*given).items())


def subsets(itemset):
    return combinations(itemset, len(itemset) - 1)


def keeping(test):
    return lambda joined, previous: [each for each in joined if test(each, previous)]


def test_a_join_that_adds_two_tuples_is_wrong():
    report = check_join(
        lambda previous: [a + b for a, b in combinations(sorted(previous), 2) if a[:-1] == b[:-1]]
    )
    assert report.call == "f([('a', 'b'), ('a', 'c')])"
    assert "('a', 'b', 'a', 'c') holds an item more than once" in repr(report)


@pytest.mark.parametrize(
    ("check", "f", "said"),
    [
        (check_join, join_giving(lambda each: each[::-1]), "are out of order"),
        (check_join, join_giving("".join), "'ab' is a string"),
        (check_join, join_giving(",".join), "'a,b' is a string"),
        (check_join, join_giving(lambda each: list(each[::-1])), "are out of order"),
        (check_join, join_giving(lambda each: (each[:-1], each[-1])), "is not an itemset"),
        (check_join, join_giving(lambda each: tuple(map(str.upper, each))), "not have {A,B}"),
        (check_join, lambda old: str(prefix_join(old)), "is of type str"),
        (check_join, lambda old: [prefix_join(old)], "It returned: [["),
        (check_join, lambda old: prefix_join(old) or None, "is of type NoneType"),
        (check_join, lambda old: [("a",)] * 30_000, "many thousands"),
        (check_support, lambda *given: float(support(*given)), "is of type float"),
        (check_support, lambda *given: str(support(*given)), "is of type str"),
        (check_support, lambda *given: support(*given) == 1 or support(*given), "of type bool"),
        (check_apriori, frequent_giving(lambda each, n: (each, float(n))), "is of type float"),
        (check_apriori, frequent_giving(lambda each, n: (each, n == 1 or n)), "is of type bool"),
        (check_apriori, frequent_giving(lambda each, n: (each, None)), "is of type NoneType"),
        (check_apriori, frequent_giving(lambda each, n: (each, 1)), "count is wrong for {a}"),
        (check_apriori, frequent_giving(lambda x, n: (x if x[1:] else x[0], n)), "is a string"),
        (
            check_apriori,
            frequent_giving(lambda each, n: (frozenset(each) if each[1:] else each, n)),
            "different types",
        ),
        (check_apriori, lambda *given: by_levels(*given) * 2, "more than once"),
    ],
)
def test_a_result_that_is_only_nearly_right_is_wrong(check, f, said):
    report = check(f)
    assert report.outcome == "wrong" and said in repr(report)


def test_a_share_is_exact():
    assert not check_support(lambda i, b: round(support(i, b) / len(b), 3), share=True)
    assert check_support(support, share=True).mistakes == ("count_for_share",)


def test_arguments_may_be_sorted_in_place_but_not_changed():
    def sorting(previous):
        previous.sort()
        return prefix_join(previous)

    def removing(joined, previous):
        joined[:] = prune(joined, previous)
        return joined

    def shrinking(itemset, baskets):
        for basket in baskets:
            basket &= set(itemset)
        return support(itemset, baskets)

    assert check_join(sorting, tuples_only=True)
    assert "changed one of its arguments" in repr(check_prune(removing))
    assert "changed one of its arguments" in repr(check_support(shrinking))


@pytest.mark.parametrize(
    ("check", "f", "said"),
    [
        (check_prune, keeping(lambda c, old: all(set(s) in old for s in subsets(c))), "are sets"),
        (check_prune, prune, "Return a list"),
        (check_join, lambda old: set(prefix_join(sorted(old))), "is of type set"),
        (check_join, join_giving(frozenset), "is of type frozenset"),
        (check_join, join_giving(list), "is of type list"),
        (check_join, join_giving(set), "is of type set"),
        (check_join, prefix_join, "can come in any order"),
        (check_join, lambda old, k: prefix_join(old), "missing 1 required positional"),
        (check_join, lambda old: old[0] and prefix_join(sorted(old)), "an empty list"),
        (check_support, lambda itemset, baskets: sum(itemset <= b for b in baskets), "are sets"),
        (check_apriori, by_levels, "should be a dict"),
    ],
)
def test_tuples_only_refuses_what_would_not_fit_the_other_parts(check, f, said):
    assert check(f)
    report = check(f, tuples_only=True)
    assert report.outcome == "wrong" and said in repr(report)


@pytest.mark.parametrize("itemset_type", [tuple, frozenset])
@pytest.mark.parametrize(
    ("test", "size", "kinds"),
    [
        (lambda found: not all(found), -1, ("kept_for_pruned",)),
        (lambda found: not any(found), -1, ("kept_for_pruned",)),
        (any, -1, ("any_subset",)),
        (lambda found: found[0], -1, ("one_subset",)),
        (all, 2, ("subset_size",)),
        (lambda found: sum(found) >= 3, -1, ()),
        (lambda found: all(found[:3]), -1, ()),
    ],
)
def test_a_prune_gets_advice_that_fits_or_none(test, size, kinds, itemset_type):
    def keeps(itemset, previous):
        smaller = combinations(sorted(itemset), size if size > 0 else len(itemset) + size)
        return test([itemset_type(each) in previous for each in smaller])

    report = check_prune(keeping(keeps))
    assert not report and report.mistakes == kinds
    assert ("frozenset" in report.call) == (itemset_type is frozenset)


def test_an_error_in_code_for_tuples_is_not_hidden_by_trying_frozensets():
    def adding(joined, previous):
        kept = []
        for each in prune(joined, previous):
            kept.add(each)
        return kept

    assert "AttributeError" in (text := repr(check_prune(adding))) and "kept.add(each)" in text


def only(test):
    return lambda *given: {k: n for k, n in brute_force.frequent(*given).items() if test(k)}


@pytest.mark.parametrize(
    ("check", "f", "kinds"),
    [
        (check_join, lambda old: prune(prefix_join(old), old), ("pruned_early",)),
        (check_join, lambda old: {a | b for a, b in combinations(old, 2)}, ("any_pair",)),
        (check_join, lambda old: prefix_join(old)[1:], ()),
        (check_support, lambda i, baskets: sum(set(i) < b for b in baskets), ("proper_subset",)),
        (check_support, lambda i, baskets: sum(b <= set(i) for b in baskets), ("subset_reversed",)),
        (check_support, lambda i, baskets: sum(b == set(i) for b in baskets), ("exact_basket",)),
        (check_support, lambda i, rows: sum(x in b for b in rows for x in i), ("each_item",)),
        (check_support, lambda i, baskets: support(i, baskets[1:]), ()),
        (check_apriori, only(lambda itemset: len(itemset) < 5), ("stopped_early",)),
        (check_apriori, only(lambda itemset: len(itemset) > 1), ("no_first_level",)),
        (check_apriori, only(lambda itemset: len(itemset) != 2), ()),
        (check_apriori, lambda baskets, least: brute_force.frequent(baskets, 2), ()),
        (check_apriori, lambda baskets, least: {}, ()),
    ],
)
def test_a_mistake_is_named_only_if_it_explains_every_case(check, f, kinds):
    for lang in ("en", "ko"):
        report = check(f, lang=lang)
        assert not report and report.mistakes == kinds


def test_code_that_works_only_on_letters_is_wrong():
    report = check_join(join_giving(lambda each: each[:-1] + tuple(each[-1])))
    assert "an item can be any word" in repr(report)


def test_a_result_that_is_kept_between_calls_is_pointed_out_each_time():
    def remembering(baskets, min_count, found={}):  # noqa: B006
        found.update(brute_force.frequent(baskets, min_count))
        return found

    for _ in range(2):
        assert "does not start afresh" in repr(check_apriori(remembering))


@pytest.mark.parametrize("check", CHECKS)
def test_a_result_in_place_of_the_function_is_refused(check):
    with pytest.raises(TracerError, match="without calling it"):
        check([("a", "b")])


@pytest.mark.parametrize("untested", range(4))
@pytest.mark.parametrize("tuples_only", [False, True])
def test_a_prune_that_skips_one_subset_of_a_long_itemset_is_wrong(untested, tuples_only):
    def careless(joined, previous):
        def subsets(c):
            return (c[:at] + c[at + 1 :] for at in range(len(c)) if (len(c), at) != (6, untested))

        return [c for c in joined if all(each in previous for each in subsets(c))]

    assert not check_prune(careless, tuples_only=tuples_only)


def test_a_loop_of_five_levels_is_wrong():
    report = check_apriori(lambda baskets, min_count: by_levels(baskets, min_count)[:5])
    assert report.mistakes == ("stopped_early",)


def test_a_share_may_be_a_float_of_single_precision():
    assert check_support(lambda i, b: np.float32(brute_force.count(b, i) / len(b)), share=True)


@pytest.mark.parametrize("check", CHECKS)
def test_a_bad_option_is_refused(check):
    with pytest.raises(TracerError, match="tuples_only"):
        check(len, tuple_only=True)
    with pytest.raises(TracerError, match="True or False"):
        check(len, tuples_only="no")
