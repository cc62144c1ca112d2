"""For what was never generated, "why" leads to the first step that ruled it out."""

import random
import re
from itertools import product

import pytest

import tracer
from tests import brute_force
from tests.topics.test_sequences import has, random_customers
from tracer.record import sequence_steps, steps
from tracer.words import notation

JOINS = ["prefix", "overlap", "extend"]


def failures(trace):
    """Each step that rules an itemset out on its own account, read off the steps in order."""
    return [
        (at, step.itemset)
        for at, step in enumerate(trace.steps)
        if (isinstance(step, steps.Count) and not step.frequent)
        or (isinstance(step, steps.Prune) and step.related and step.k == 2)
    ]


def check_every_itemset(trace):
    """Gives how many were never generated."""
    failed, never = failures(trace), 0
    made = {step.itemset for step in trace.steps if isinstance(step, steps.Count | steps.Prune)}
    frequent = {notation.itemset(each) for k in range(1, 9) for each in trace.level(k).frequent}
    for itemset in brute_force.subsets(trace.baskets.items):
        why = trace.why(itemset)
        text = " ".join(why.sentences)
        assert frequent.isdisjoint(
            re.findall(r"(\{[^{}]*\})(?:, for one,)? is not (?:in|there)", text)
        )
        causes = [(at, cause) for at, cause in failed if set(cause) < set(itemset)]
        if causes:
            assert notation.itemset(causes[0][1]) in text
        if itemset not in made:
            never += 1
            stop = next(at for at, step in enumerate(trace.steps) if isinstance(step, steps.Stop))
            assert why.step == (causes[0][0] if causes else stop)
        if len(itemset) > 1 and why.outcome != "frequent":
            rule = trace.why(itemset[1:], itemset[:1])
            assert (rule.outcome, rule.step) == ("untested", why.step)
            assert why.sentences[0] in rule.sentences
    return never


def test_the_five_baskets():
    trace = tracer.example()
    why = trace.why("a,c,d")
    assert (why.step, trace.steps[5].itemset) == (5, ("d",))
    assert "{d} was counted and is infrequent" in str(why)
    assert check_every_itemset(trace) == 89


@pytest.mark.parametrize("join", JOINS)
@pytest.mark.parametrize("seed", range(10))
def test_random_runs(seed, join):
    rng = random.Random(seed)
    baskets = [rng.sample("abcdef", rng.randint(2, 5)) for _ in range(8)]
    size = rng.choice([None, None, 2, 3])
    check_every_itemset(
        tracer.apriori(baskets, min_count=rng.randint(2, 4), join=join, max_size=size)
    )


@pytest.mark.parametrize("join", JOINS)
@pytest.mark.parametrize("seed", range(4))
def test_across_a_hierarchy(seed, join):
    rng = random.Random(seed)
    baskets = [rng.sample("abcd", rng.randint(1, 3)) for _ in range(7)]
    shop = tracer.hierarchy({"X": ["c", "d"], "Y": ["X", "b"]})
    assert check_every_itemset(shop.mine(baskets, min_count=3, join=join))


def test_a_cause_that_is_in_neither_parent_is_named_too():
    trace = tracer.apriori("a b / a c / b c / a d / b d", min_count=1)
    first, second, third, _ = trace.why("a b c d").sentences
    assert "{a,b,c} is not in L_3" in first and "its subset {c,d}" in second
    assert third.startswith("{c,d} was counted")


def test_max_size_is_blamed_only_if_it_stopped_the_run():
    why = tracer.example(max_size=6).why("a b c d e f g")
    assert (why.outcome, why.step) == ("never", 5) and "max_size" not in str(why)


def test_a_long_chain_is_cut_short():
    trace = tracer.apriori([[item] for item in range(300)], min_count=2)
    assert len(trace.why(range(300)).sentences) < 10


@pytest.mark.parametrize("seed", range(8))
def test_sequences(seed):
    rng = random.Random(seed)
    run = tracer.gsp(random_customers(rng), min_count=2, max_size=rng.choice([None, None, 2]))
    counts = [
        (at, s) for at, s in enumerate(run.steps) if isinstance(s, sequence_steps.SequenceCount)
    ]
    baskets = brute_force.subsets(run.sequences.baskets.items, [1, 2])
    asked = [each for n in (2, 3, 4) for each in product(baskets, repeat=n)]
    for sequence in rng.sample(asked, min(len(asked), 80)):
        why = run.why(sequence)
        causes = [(at, s) for at, s in counts if not s.frequent and has(sequence, s.sequence)]
        if why.outcome == "never" or (why.outcome == "beyond" and causes):
            assert why.step == causes[0][0] == run.why(sequence[:1], sequence[1:]).step
        if causes:
            assert run.steps.narrator.sentence(causes[0][1]) in why.sentences
