"""Every step's evidence is true of the baskets."""

from fractions import Fraction
from itertools import combinations

import pytest

import tracer
from tests import brute_force
from tracer.record import steps


def cases(join, consequents="all"):
    for seed in range(25):
        baskets, min_count, least = brute_force.random_case(seed)
        settings = {"min_confidence": least, "join": join, "consequents": consequents}
        yield baskets, min_count, least, tracer.apriori(baskets, min_count=min_count, **settings)


def of_kind(trace, kind):
    return [step for step in trace.steps if isinstance(step, kind)]


@pytest.mark.parametrize("join", ["prefix", "overlap", "extend"])
def test_joins_and_refusals(join):
    for baskets, min_count, _, trace in cases(join):
        found = brute_force.frequent(baskets, min_count)
        singles = [each for each in found if len(each) == 1]
        pairs, refusals = [], []
        for size in range(1, 8):
            previous = [each for each in found if len(each) == size]
            joined = brute_force.joins(previous, singles, join)
            pairs += joined
            for a in previous:
                others = [b for b in (singles if join == "extend" else previous) if {*b} - {*a}]
                if others := [b for b in others if (a, b) not in joined and (b, a) not in joined]:
                    refusals.append((a, others))
        if join == "extend":  # {b} is not extended with {a}, though {a} is with {b}
            refusals = [(a, singles[:at]) for at, a in enumerate(singles) if at] + refusals
        assert [(s.itemset, s.others) for s in of_kind(trace, steps.NoJoin)] == refusals

        joins, made = of_kind(trace, steps.Join), set()
        assert [step.parents for step in joins] == pairs
        for step in joins:
            left, right = map(set, step.parents)
            assert (set(step.itemset), set(step.shared)) == (left | right, left & right)
            assert step.duplicate == (step.itemset in made)
            made.add(step.itemset)


@pytest.mark.parametrize("join", ["prefix", "overlap", "extend"])
def test_prunes_and_counts(join):
    for baskets, min_count, _, trace in cases(join):
        found = brute_force.frequent(baskets, min_count)
        prunes, counts = of_kind(trace, steps.Prune), of_kind(trace, steps.Count)
        levels = [brute_force.level(baskets, min_count, join, k) for k in range(1, 8)]
        assert [s.itemset for s in prunes] == [each for level in levels[1:] for each in level[0]]
        assert [s.itemset for s in counts] == [each for level in levels for each in level[2]]
        for step in prunes:
            assert step.subsets == tuple(combinations(step.itemset, step.k - 1))
            assert step.missing == tuple(each for each in step.subsets if each not in found)
        for step in counts:
            holders = [i for i, basket in enumerate(baskets, 1) if {*step.itemset} <= {*basket}]
            assert (step.baskets, step.count) == (holders, len(holders))
            assert step.frequent == (step.itemset in found)
        for step in of_kind(trace, steps.CandidatesDone):
            assert step.itemsets == (levels[step.k - 1][2] if step.k < 8 else [])
        for step in of_kind(trace, steps.FrequentDone):
            assert step.counts == [found[each] for each in levels[step.k - 1][3]]
        assert [step.frequent for step in of_kind(trace, steps.Stop)] == [len(found)]


@pytest.mark.parametrize("consequents", ["all", "pruned"])
def test_rules_tested_and_skipped(consequents):
    for baskets, min_count, least, trace in cases("prefix", consequents):
        expected = brute_force.confidences(baskets, min_count)
        rules = of_kind(trace, steps.Rule | steps.RuleSkipped)
        assert sorted((step.antecedent, step.consequent) for step in rules) == sorted(expected)
        weak = []
        for step in rules:
            has_failed = any(z == step.itemset and y < set(step.consequent) for z, y in weak)
            assert isinstance(step, steps.RuleSkipped) == (has_failed and consequents == "pruned")
            if isinstance(step, steps.RuleSkipped):
                assert (step.itemset, set(step.failed.consequent)) in weak
                assert set(step.failed.consequent) < set(step.consequent)
                continue
            confidence = expected[step.antecedent, step.consequent]
            share = Fraction(brute_force.count(baskets, step.consequent), len(baskets))
            assert (step.confidence, step.lift) == (confidence, confidence / share)
            assert step.strong == (confidence >= least)
            weak += [] if step.strong else [(step.itemset, set(step.consequent))]


@pytest.mark.parametrize(
    ("trace", "reason", "k"),
    [
        (tracer.example(), "nothing_joined", 5),
        (tracer.example("han-allelectronics"), "all_pruned", 4),
        (tracer.example("tan-bread-milk"), "nothing_frequent", 3),
        (tracer.example(max_size=2), "max_size", 2),
    ],
    ids=str.split("five allelectronics bread short"),
)
def test_why_the_run_stops(trace, reason, k):
    assert [(step.reason, step.k) for step in of_kind(trace, steps.Stop)] == [(reason, k)]


def test_steps_read_like_a_list():
    record = tracer.example().steps
    assert record[-1] == record[len(record) - 1]
    assert record[3:9:2] == [record[3], record[5], record[7]]
    with pytest.raises(IndexError):
        record[len(record)]
