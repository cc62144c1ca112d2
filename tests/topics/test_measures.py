import math
import random
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import chi2_contingency

import tracer
from tests import brute_force
from tracer.views.measures.rule import rule_blocks
from tracer.words.document import to_text

NULL_INVARIANT = {"confidence", "jaccard", "kulczynski", "cosine", "imbalance"}
NULL_INVARIANT |= {"all_confidence", "max_confidence"}


def by_probabilities(a, b, c, d):
    n = a + b + c + d
    both, x, y = a / n, (a + b) / n, (a + c) / n
    return {
        "support": both,
        "confidence": both / x,
        "lift": both / x / y,
        "interest": both / x - y,
        "all_confidence": min(both / x, both / y),
        "max_confidence": max(both / x, both / y),
        "leverage": both - x * y,
        "conviction": (1 - y) / (1 - both / x),
        "jaccard": a / (a + b + c),
        "kulczynski": (both / x + both / y) / 2,
        "cosine": both / math.sqrt(x * y),
        "imbalance": abs(b - c) / (a + b + c),
        "chi_square": chi2_contingency([[a, b], [c, d]], correction=False).statistic,
    }


def test_tea_and_coffee():
    tea = tracer.measures(both=150, x_only=50, y_only=650, neither=150, names=("tea", "coffee"))
    assert (tea["confidence"], tea["lift"]) == (0.75, 0.9375)
    assert tea.expected == {"both": 160, "x_only": 40, "y_only": 640, "neither": 160}
    assert "negative association" in repr(tea)


def test_basketball_and_cereal():
    rule = tracer.measures(2000, 1000, 1750, 250)
    assert (rule["support"], rule["confidence"]) == (Fraction(2, 5), Fraction(2, 3))
    assert rule["lift"] < 1


@pytest.mark.parametrize("seed", range(40))
def test_each_measure_and_its_working_agree_with_the_definitions(seed):
    rng = random.Random(seed)
    counts = [rng.randint(1, 10 ** rng.randint(1, 7)) for _ in range(4)]
    rule, expected = tracer.measures(*counts), by_probabilities(*counts)
    assert {name: float(value) for name, value in dict(rule).items()} == pytest.approx(expected)
    for name, value in expected.items():
        shown = rule.why(name).outcome.lstrip("≈").replace("−", "-")
        assert float(shown) == pytest.approx(value, rel=5e-3, abs=1e-12)
    more = rule.with_neither(1000)
    assert {name for name in expected if more[name] == rule[name]} == NULL_INVARIANT


def test_all_confidence_and_max_confidence_do_not_depend_on_the_direction():
    for rule in (tracer.measures(2000, 1000, 500, 1500), tracer.measures(2000, 500, 1000, 1500)):
        assert (rule["all_confidence"], rule["max_confidence"]) == (Fraction(2, 3), Fraction(4, 5))


def test_the_interest_of_milk_and_beer_in_coke():
    """Leskovec's slides for Mining of Massive Datasets: confidence 2/4, and c in 5 of 8."""
    trace = tracer.apriori("m c b / m p j / m b / c j / m p b / m c b j / c b j / b c", min_count=2)
    assert trace.measures("m, b -> c")["interest"] == Fraction(-1, 8)


@pytest.mark.parametrize("name", ["interest", "all_confidence", "max_confidence"])
def test_a_frame_of_rules_has_each_measure_and_sorts_by_it(name):
    frame = tracer.example().rule_list(sort=name).frame()
    for _, row in frame.iterrows():
        xy, x, y = row["count"], row["antecedent count"], row["consequent count"]
        expected = {"interest": xy / x - y / 5, "all_confidence": min(xy / x, xy / y)}
        assert row[name] == pytest.approx(expected.get(name, max(xy / x, xy / y)))
    assert frame[name].is_monotonic_decreasing


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Max-Confidence", "max_confidence"),
        ("all confidence", "all_confidence"),
        ("max_conf", "max_confidence"),
        ("최대 신뢰도", "max_confidence"),
        ("chi-square", "chi_square"),
        ("interest factor", "lift"),
    ],
)
def test_a_measure_is_known_by_any_of_its_whole_names(written, name):
    rule = tracer.measures(20, 10, 5, 15)
    assert float(rule[written]) == pytest.approx(by_probabilities(20, 10, 5, 15)[name])


@pytest.mark.parametrize(
    "take",
    [
        lambda name: tracer.measures(1, 2, 3, 4)[name],
        lambda name: tracer.measures(1, 2, 3, 4).why(name),
        lambda name: tracer.example().rule_list(sort=name),
        lambda name: tracer.example().explore_rules(sort=name),
        lambda name: tracer.example().question("measure", name=name),
        lambda name: tracer.example().question("neither", name=name),
    ],
)
@pytest.mark.parametrize(
    ("near", "meant"),
    [
        ("min_confidence", "confidence"),
        ("any_confidence", "all_confidence"),
        ("h-confidence", "confidence"),
        ("-lift", "lift"),
        ("cosine²", "cosine"),
        ("jacard", "jaccard"),
        ("최소 신뢰도", "max_confidence"),
    ],
)
def test_a_name_that_is_only_close_is_an_error(take, near, meant):
    with pytest.raises(tracer.TracerError, match=f'Did you mean [^?]*"{meant}"'):
        take(near)


def test_infinite_and_undefined_are_told_apart():
    never_fails, always_there = tracer.measures(3, 0, 1, 1), tracer.measures(3, 0, 2, 0)
    assert (never_fails["conviction"], always_there["conviction"]) == (math.inf, None)
    assert never_fails.why("conviction").outcome == "∞"
    assert "every basket holds {Y}" in always_there.why("χ²").sentences[0]


@pytest.mark.parametrize("cells", range(1, 16))
def test_every_pattern_of_empty_cells_is_explained(cells):
    rule = tracer.measures(*(2 * (cells >> bit & 1) for bit in range(4)))
    for step in rule.steps[2:-1]:
        assert (step.value is None) == ("divides 0 by 0" in str(step))
    assert str(rule.steps[-1]).startswith("{X} ⇒ {Y}")


def test_an_irrational_cosine_stays_exact():
    rule = tracer.example().measures("c, g -> b")
    assert rule["cosine"].square == Fraction(3, 5)
    assert "3 / √(3 × 5) = √(3/5) ≈ 0.775" in repr(rule)


@pytest.mark.parametrize("seed", range(45))
def test_remarks_agree_with_trying_every_simpler_rule(seed):
    baskets, min_count, least = brute_force.random_case(seed)
    way = ["all", "pruned", "single"][seed % 3]
    trace = tracer.apriori(baskets, min_count=min_count, min_confidence=least, consequents=way)
    confidence, rules = brute_force.confidences(baskets, min_count), trace.rule_list()
    frame = rules.frame()
    assert len(frame) == len(trace.rules())
    assert list(frame["lift"]) == sorted(trace.rules()["lift"], reverse=True)
    for at, row in enumerate(frame.itertuples()):
        left, right = tuple(sorted(row.antecedents)), tuple(sorted(row.consequents))
        rivals = [confidence[each, right] for each in brute_force.subsets(left)[:-1]]
        base = Fraction(brute_force.count(baskets, right), len(baskets))
        assert row.redundant == (max(rivals, default=-1) >= confidence[left, right])
        assert row.low_lift == (confidence[left, right] <= base)
        if at % 7 == 0:
            simpler = rules[at].simpler
            assert (simpler and confidence[simpler]) == (max(rivals) if row.redundant else None)


def test_a_strong_rule_that_says_nothing_is_pointed_out():
    run = tracer.example().run
    text = to_text(rule_blocks(run, (2, 6), (1,)))
    assert "{c,g} ⇒ {b} is strong, yet it tells us nothing" in text
    assert "The simpler rule {c} ⇒ {b} matches it" in text


def test_rules_are_filtered_and_sorted():
    trace = tracer.example()
    every = trace.rules()
    frame = trace.rule_list(consequent="g", antecedent="c", min_lift="5/4").frame()
    kept = every[[("g" in r.consequents and "c" in r.antecedents) for r in every.itertuples()]]
    assert sorted(frame.index) == list(kept.index) != []
    lowest = trace.rule_list(sort="Kulczynski", ascending=True, show="useful").frame()
    assert np.all(np.diff(lowest["kulczynski"]) >= 0) and np.all(lowest["lift"] > 1)


def test_the_plot_has_a_point_for_each_rule_and_the_graph_its_arrows():
    trace = tracer.example("beer-diapers")
    assert trace.rule_plot().graph.source.count('id="rule-') == 2
    assert trace.rule_graph().graph.source.count(" -> ") == 4
    assert "no rule to draw" in repr(trace.rule_plot(min_lift=9))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tracer.measures(0, 0, 0, 0), "at least one basket"),
        (lambda: tracer.measures(1, -2, 3, 4), "x_only=-2"),
        (lambda: tracer.measures(1, 2, 3, 4, names="tea"), "must be a pair"),
        (lambda: tracer.measures(1, 2, 3, 4)["gini"], '"jaccard"'),
        (lambda: tracer.example().measures("b"), "each side"),
        (lambda: tracer.example().measures("b c", "c"), "both sides"),
        (lambda: tracer.example().rule_list(srot="lift"), "sort="),
        (lambda: tracer.example().rule_plot(min_lift="high"), "must be a number"),
        (lambda: tracer.example("tan-lattice").explore_rules(), "min_confidence=0.7"),
    ],
)
def test_errors_name_the_fix(call, message):
    with pytest.raises(tracer.TracerError, match=message):
        call()
