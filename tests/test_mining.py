"""Thresholds, edges and mistakes: where users of other Apriori tools get hurt."""

import math
import pickle
from fractions import Fraction

import numpy as np
import pytest

import tracer


def rules_of(trace):
    return {
        ("".join(sorted(rule.antecedents)), "".join(sorted(rule.consequents))): rule
        for rule in trace.rules().itertuples()
    }


def test_a_confidence_exactly_on_the_threshold_is_strong():
    trace = tracer.apriori([["a", "b"]] * 3 + [["a"], ["c"]], min_count=1, min_confidence=0.75)
    assert ("a", "b") in rules_of(trace)


def test_a_float_confidence_means_the_ratio_that_it_is_nearest_to():
    baskets = [["a", "b"]] * 5 + [["a"]]
    assert ("a", "b") in rules_of(tracer.apriori(baskets, min_count=1, min_confidence=5 / 6))
    assert ("a", "b") not in rules_of(tracer.apriori(baskets, min_count=1, min_confidence=0.83334))


@pytest.mark.parametrize("share", [0.28, "28%", "0.28", "7/25", Fraction(7, 25), np.float32(0.28)])
def test_a_support_exactly_on_the_threshold_is_frequent(share):
    trace = tracer.apriori([["a", "b"]] * 7 + [["c"]] * 18, min_support=share)
    assert (trace.settings.min_count, trace.level(2).frequent) == (7, [("a", "b")])


@pytest.mark.parametrize("total", [3, 7, 303, 1013])
def test_the_float_nearest_to_a_count_over_n_means_that_count(total):
    baskets = tracer.read([["a"]] * total)
    for count in range(1, total + 1, total // 100 + 1):
        assert tracer.apriori(baskets, min_support=count / total).settings.min_count == count


def test_a_support_of_one_is_all_the_baskets_and_says_so():
    assert "100%: at least 5 of 5" in str(tracer.example(min_support=1))


@pytest.mark.parametrize(
    ("settings", "fix"),
    [
        ({"min_support": 2}, "min_count=2"),
        ({"min_support": 40}, '"40%"'),
        ({"min_support": 0}, "above 0"),
        ({"min_support": -1}, "above 0"),
        ({"min_support": math.nan}, '"40%"'),
        ({"min_support": True}, '"40%"'),
        ({"min_count": 0.4}, "min_support=0.4"),
        ({"min_count": 0}, "1 or more"),
        ({"min_count": 2, "min_support": 0.4}, "not both"),
        ({}, "Give a threshold"),
        ({"min_suport": 0.4}, "min_support="),
        ({"min_count": 1, "max_len": 2}, "max_size="),
        ({"min_count": 1, "min_confidence": 70}, '"70%"'),
        ({"min_count": 1, "join": "self"}, '"prefix"'),
        ({"min_count": 1, "consequents": None}, '"pruned"'),
        ({"min_count": 1, "order": ["z"]}, "called z"),
        ({"min_support": 2, "lang": "ko"}, "비율"),
    ],
)
def test_a_bad_setting_says_what_to_write(settings, fix):
    with pytest.raises(tracer.TracerError, match=fix):
        tracer.apriori([["a", "b"]], **settings)


def test_a_repeat_counts_once_and_is_mentioned():
    trace = tracer.apriori([["a", "b", "b"], ["a"]], min_count=1, min_confidence=0)
    assert trace.level(1).counts == {("a",): 2, ("b",): 1}
    assert trace.rules().confidence.max() == 1
    assert "1 repeat" in str(trace)


def test_padding_is_no_item():
    assert tracer.read([["a", math.nan], ["b", None], ["a", ""]]).items == ("a", "b")


@pytest.mark.parametrize(("min_count", "found"), [(1, 5), (2, 1), (3, 0)])
def test_numbers_and_names_mix(min_count, found):
    assert len(tracer.apriori([["a", 1], ["a", "b"]], min_count=min_count).itemsets()) == found


def test_items_sort_naturally_unless_an_order_is_given():
    baskets = [["I10", "I2", "I1"]]
    assert tracer.apriori(baskets, min_count=1).level(3).frequent == [("I1", "I2", "I10")]
    ordered = tracer.apriori(baskets, min_count=1, order=["I10", "I2"])
    assert ordered.level(2).frequent == [("I10", "I2"), ("I10", "I1"), ("I2", "I1")]


@pytest.mark.parametrize(
    ("baskets", "min_count", "advice"),
    [
        ([["a"], ["b"]], 2, "Lower min_support"),
        ([["a", "b"], ["a"], ["b"]], 1, "Lower min_confidence"),
        ([["a"]], 1, "no rules to test"),
        ([[]], 1, "Lower min_support"),
    ],
)
def test_an_empty_result_keeps_its_columns_and_says_what_to_lower(baskets, min_count, advice):
    trace = tracer.apriori(baskets, min_count=min_count, min_confidence=0.9)
    assert trace.rules().empty
    assert {"antecedents", "consequents", "confidence", "lift"} <= set(trace.rules())
    assert list(trace.itemsets()) == ["support", "itemsets", "count"]
    assert advice in str(trace)
    assert all(str(step).endswith(".") for step in trace.steps)


def test_there_is_no_hidden_cap_on_size():
    assert len(tracer.apriori([range(12)], min_count=1).itemsets()) == 4095


@pytest.mark.parametrize("consequents", ["all", "pruned", "single"])
def test_an_itemset_may_have_no_strong_one_item_consequent(consequents):
    baskets = [["1", "2", "3"]] * 3 + [["1", "2"], ["2", "3"]]
    trace = tracer.apriori(baskets, 0.4, 0.8, consequents=consequents)
    assert set(rules_of(trace)) == {("1", "2"), ("2", "1"), ("3", "2"), ("2", "3"), ("13", "2")}


def test_rules_have_every_split_and_no_empty_side():
    rules = rules_of(tracer.apriori([["a", "b", "c"]] * 2, min_count=2, min_confidence=1))
    assert ("a", "bc") in rules
    assert len(rules) == 12
    assert all(left and right for left, right in rules)


def test_conviction_is_infinite_or_undefined_at_full_confidence():
    rules = rules_of(tracer.example())
    assert rules["e", "f"].conviction == math.inf
    assert math.isnan(rules["e", "b"].conviction)


def test_asking_for_rules_without_a_confidence_says_what_to_add():
    with pytest.raises(tracer.TracerError, match="min_confidence="):
        tracer.example("tan-lattice").rules()


@pytest.mark.parametrize("given", [["ab", "ac"], [{1}, {1, 2}], [set()], 7])
def test_apriori_gen_refuses_what_is_no_l_k(given):
    with pytest.raises(tracer.TracerError, match="L_k"):
        tracer.apriori_gen(given)


def test_levels_add_up_like_lists_and_a_trace_can_be_pickled():
    trace = tracer.example()
    assert len(sum((trace.level(k).frequent for k in range(1, 5)), [])) == 21  # noqa: RUF017
    assert str(pickle.loads(pickle.dumps(trace)).steps[17]) == str(trace.steps[17])


def test_apriori_gen_of_nothing_is_nothing():
    assert tracer.apriori_gen([]).candidates == []


@pytest.mark.parametrize("option", ["min_support", "min_confidence"])
@pytest.mark.parametrize(
    "share",
    [
        "1e999999999",
        "1e-999999999%",
        "1E+9_999_999",
        "0." + "1" * 5000,
        "1/" + "9" * 5000,
        10**5000,
    ],
    ids=["huge", "tiny", "underscores", "decimals", "fraction", "int"],
)
def test_a_share_of_endless_digits_is_refused(option, share):
    with pytest.raises(tracer.TracerError, match="too long") as refusal:
        tracer.example(**{option: share})
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("option", ["min_count", "max_size", "limit"])
def test_a_count_of_endless_digits_is_refused(option):
    with pytest.raises(tracer.TracerError, match="too long"):
        tracer.example(**{option: 10**5000})


def test_every_float_is_short_enough():
    assert tracer.example(min_support=5e-324, limit=1e308).settings.min_count == 1
