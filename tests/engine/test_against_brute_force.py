import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import tracer
from tests import brute_force
from tracer.engine import count
from tracer.engine.apriori import apriori
from tracer.record.settings import Settings

JOINS = ["prefix", "overlap", "extend"]


@pytest.mark.parametrize("join", JOINS)
def test_each_levels_four_sets_and_counts(join):
    for seed in range(60):
        baskets, min_count, _ = brute_force.random_case(seed)
        trace = tracer.apriori(baskets, min_count=min_count, join=join)
        for k in range(1, 9):
            level = trace.level(k)
            expected = brute_force.level(baskets, min_count, join, k)
            assert (level.joined, level.pruned, level.candidates, level.frequent) == expected
            assert level.counts == {each: brute_force.count(baskets, each) for each in expected[2]}


@pytest.mark.parametrize("consequents", ["all", "pruned", "single"])
@pytest.mark.parametrize("join", JOINS)
def test_the_strong_rules(join, consequents):
    for seed in range(40):
        baskets, min_count, least = brute_force.random_case(seed)
        settings = {"min_confidence": least, "join": join, "consequents": consequents}
        rules = tracer.apriori(baskets, min_count=min_count, **settings).rules()
        expected = {
            (frozenset(left), frozenset(right)): float(confidence)
            for (left, right), confidence in brute_force.confidences(baskets, min_count).items()
            if confidence >= least and (consequents != "single" or len(right) == 1)
        }
        assert len(rules) == len(expected)
        assert {
            (r.antecedents, r.consequents): r.confidence for r in rules.itertuples()
        } == expected


def test_max_size_keeps_just_the_small_itemsets():
    for seed in range(30):
        baskets, min_count, _ = brute_force.random_case(seed)
        found = tracer.apriori(baskets, min_count=min_count, max_size=2).itemsets()
        expected = brute_force.frequent(baskets, min_count)
        assert dict(zip(found.itemsets, found["count"], strict=True)) == {
            frozenset(each): n for each, n in expected.items() if len(each) <= 2
        }


@pytest.mark.parametrize("join", JOINS)
def test_apriori_gen_from_any_l_k(join):
    for seed in range(60):
        rng = random.Random(seed)
        k = rng.randint(1, 4)
        given = sorted(rng.sample(list(combinations(range(7), k)), rng.randint(1, 7 * min(k, 3))))
        singles = [(item,) for item in brute_force.items_of(given)]
        pairs = brute_force.joins(given, singles, join)
        joined = sorted({tuple(sorted({*a, *b})) for a, b in pairs})
        made = tracer.apriori_gen([set(each) for each in given[::-1] + given[:1]], join=join)
        assert made.joined == joined
        assert made.candidates == [c for c in joined if set(combinations(c, k)) <= set(given)]
        assert made.pruned == [c for c in joined if c not in made.candidates]


def test_sparse_data_with_many_items():
    rng = random.Random(1)
    baskets = [
        sorted({int(400 * rng.random() ** 2) for _ in range(rng.randint(1, 6))})
        for _ in range(6000)
    ]
    counts = Counter(each for basket in baskets for each in brute_force.subsets(basket))
    found = tracer.apriori(baskets, min_count=3).itemsets()
    assert dict(zip(found.itemsets, found["count"], strict=True)) == {
        frozenset(each): n for each, n in counts.items() if n >= 3
    }


@pytest.mark.parametrize("join", JOINS)
def test_long_itemsets_among_thousands_of_items(join):
    rng = random.Random(2)
    patterns = [rng.sample(range(5000), 9) for _ in range(6)]
    patterns += [[*each[:6], *rng.sample(range(5000), 2)] for each in patterns]
    baskets = [sorted(set(each)) for each in patterns * 2] + [[item] for item in range(5000)]
    counts = Counter(each for basket in baskets for each in brute_force.subsets(basket))
    trace = tracer.apriori(baskets, min_count=2, join=join)
    for k in range(1, 11):
        expected = sorted(each for each, n in counts.items() if n >= 2 and len(each) == k)
        assert trace.level(k).frequent == expected
        assert all(n == counts[each] for each, n in trace.level(k).counts.items())


@pytest.mark.parametrize("words_per_pair", [0, 10**6])
def test_both_ways_of_counting_in_tiny_batches(monkeypatch, words_per_pair):
    monkeypatch.setattr(count, "_WORDS_PER_PAIR", words_per_pair)
    monkeypatch.setattr(count, "_WORDS_AT_ONCE", 1)
    monkeypatch.setattr(count, "_ENTRIES_AT_ONCE", 5)
    for seed in range(40):
        baskets, min_count, _ = brute_force.random_case(seed)
        trace = tracer.apriori(baskets, min_count=min_count)
        for k in range(1, 8):
            candidates = brute_force.level(baskets, min_count, "prefix", k)[2]
            assert trace.level(k).counts == {c: brute_force.count(baskets, c) for c in candidates}


@pytest.mark.parametrize("join", JOINS)
def test_related_items_never_share_a_frequent_itemset(join):
    for seed in range(60):
        lists, min_count, _ = brute_force.random_case(seed)
        baskets, rng = tracer.read(lists), random.Random(seed)
        codes = range(len(baskets.items))
        related = [rng.sample(codes, 2) for _ in range(seed % 4 if len(codes) > 1 else 0)]
        run = apriori(baskets, Settings(min_count, join=join), related=np.array(related, int))
        apart = [set(baskets.named(pair)) for pair in related]
        assert {baskets.named(run.codes(at)): n for at, n in enumerate(run.counts)} == {
            itemset: n
            for itemset, n in brute_force.frequent(lists, min_count).items()
            if not any(pair <= set(itemset) for pair in apart)
        }
        for level in run.levels:
            counted = level.candidates.joined[level.candidates.kept].tolist()
            assert not any(set(pair) <= set(each) for pair in related for each in counted)
