import pickle
import random
import subprocess
import sys
import tracemalloc
from fractions import Fraction
from math import comb

import pytest

import tracer
from tests import brute_force
from tracer.engine import apriori as engine
from tracer.engine import budget
from tracer.engine.refusal import TooLarge

JOINS = ["prefix", "overlap", "extend"]


def refused(data, **settings):
    with pytest.raises(TooLarge) as caught:
        tracer.apriori(data, **settings)
    return caught.value


def costs(baskets, min_count, join, consequents):
    """The joins and rule tests of each level, from level 2 on."""
    found = brute_force.frequent(baskets, min_count)
    levels = [[each for each in found if len(each) == k] for k in range(10)]
    for k in range(2, 10):
        each = {None: 0, "single": k}.get(consequents, 2**k - 2)
        yield len(brute_force.joins(levels[k - 1], levels[1], join)) + len(levels[k]) * each


@pytest.mark.parametrize("consequents", [None, "all", "pruned", "single"])
@pytest.mark.parametrize("join", JOINS)
def test_the_limit_is_exact_and_each_suggestion_fits(join, consequents):
    rules = {"min_confidence": 0.5, "consequents": consequents} if consequents else {}
    long_ones = [(["abcdef"], 1), (["bcdef", "bcdef", "ab", "ab", "g", "g"], 2)]
    cases = [brute_force.random_case(seed)[:2] for seed in range(25)]
    for baskets, min_count in cases + [([*map(list, each)], n) for each, n in long_ones]:
        by_level = list(costs(baskets, min_count, join, consequents))
        if sum(by_level) < 3:
            continue
        asked = {"min_count": min_count, "join": join, **rules}
        assert tracer.apriori(baskets, **asked, limit=sum(by_level)).level(1).frequent
        for limit in (sum(by_level) - 1, sum(by_level) // 3):
            error = refused(baskets, **asked, limit=limit)
            assert sum(by_level[: error.k - 2]) <= limit < sum(by_level[: error.k - 1])
            assert error.max_size == error.k - 1
            tracer.apriori(baskets, **asked, limit=limit, max_size=error.max_size)
            if error.min_count is not None:
                assert sum(costs(baskets, error.min_count, join, consequents)) <= limit
                share = asked | {"min_count": None, "min_support": error.min_support}
                fitted = tracer.apriori(baskets, **share, limit=limit)
                assert fitted.settings.min_count == error.min_count


@pytest.mark.parametrize(("join", "k"), [("prefix", 9), ("overlap", 6), ("extend", 9)])
def test_one_long_basket_is_refused_before_memory_is_taken(join, k):
    tracemalloc.start()
    error = refused([range(30)], min_count=1, join=join)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000
    joins = comb(30, k) * (comb(k, 2) if join == "overlap" else 1)
    assert f"C_{k} takes {joins:,} joins" in str(error)
    assert f"max_size={error.max_size}" in str(error) and "limit=" in str(error)
    assert error.min_support is None


def test_all_pairs_of_many_items_are_not_taken_for_one_long_itemset():
    baskets = [list(pair) for pair in brute_force.subsets(range(30), [2])]
    assert len(tracer.apriori(baskets, min_count=1).itemsets()) == 30 + comb(30, 2)


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_threshold_is_suggested_in_the_form_that_was_given(lang):
    baskets = [range(12)] + [[0, 1]] * 99
    by_share = refused(baskets, min_support=0.01, limit=100, lang=lang)
    assert 'min_support="2%"' in str(by_share)
    assert "min_count=2" in str(refused(baskets, min_count=1, limit=100, lang=lang))
    assert ("레벨" in str(by_share)) == (lang == "ko")
    copy = pickle.loads(pickle.dumps(by_share))
    assert (copy.k, copy.min_support, copy.min_count) == (3, Fraction(1, 50), 2)


def test_too_many_rules_are_named_as_the_cause():
    error = refused([range(16)], min_count=1, min_confidence=0.1)
    assert f"L_9 has {comb(16, 9) * (2**9 - 2):,} rules" in str(error)


def test_running_out_of_memory_is_a_refusal_too(monkeypatch):
    prune = engine.prune

    def prune_in_little_memory(joins, *others):
        if len(joins.left) > 30:
            raise MemoryError
        return prune(joins, *others)

    monkeypatch.setattr(engine, "prune", prune_in_little_memory)
    error = refused([range(7), range(2)], min_count=1)
    assert (error.k, error.max_size, error.min_count) == (3, 2, 2)
    assert "limit=" not in str(error)


def test_a_huge_table_is_refused_and_no_suggestion_leads_to_one(monkeypatch):
    monkeypatch.setattr(budget, "LIMIT", 1000)
    with pytest.raises(tracer.TracerError, match=r"511 itemsets.*limit is 200"):
        tracer.apriori([range(9)], min_count=1, limit=1000).itemsets()
    size = refused([range(10)], min_count=1, limit=1000).max_size
    table = tracer.apriori([range(10)], min_count=1, limit=1000, max_size=size).itemsets()
    assert len(table) == 10 + 45 + 120


def test_apriori_gen_has_a_limit():
    with pytest.raises(tracer.TracerError, match="12,497,500 joins"):
        tracer.apriori_gen([[item] for item in range(5000)])


def test_a_suggestion_on_larger_data_runs_with_its_rules():
    rng = random.Random(2)
    baskets = [[item for item in range(25) if rng.random() < 0.8] for _ in range(200)]
    asked = {"min_support": 0.05, "min_confidence": 0.1, "limit": 200_000}
    error = refused(baskets, **asked)
    for fix in ({"min_support": error.min_support}, {"max_size": error.max_size}):
        assert len(tracer.apriori(baskets, **asked | fix).rules()) > 100


def test_a_small_run_imports_no_heavy_library():
    code = (
        "import sys, tracer; tracer.example(); print({'scipy', 'pandas', 'tqdm'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("join", JOINS)
def test_the_suggestions_for_a_real_file_run(groceries, join):
    baskets = tracer.read(groceries)
    asked = {"min_count": 1, "min_confidence": 0.1, "join": join, "limit": 1_000_000}
    error = refused(baskets, **asked)
    for fix in ({"min_count": error.min_count}, {"max_size": error.max_size}):
        assert len(tracer.apriori(baskets, **asked | fix).rules()) > 100
