"""Whatever passes lesson 7's checks finds the example's itemsets, together with any other part."""

import itertools
import warnings

import pytest

import tracer
from tests import brute_force
from tests.lessons.course import solutions
from tests.lessons.mutants import mutants
from tests.lessons.worked import FIVE
from tracer.exercises.checks import limits
from tracer.exercises.checks.calling import call

MODELS, CHECKS = zip(*solutions("07-write-apriori"), strict=True)
COUNT, JOIN, PRUNE, LOOP = range(4)

# What students write in place of a part: the body, and whether it should pass.
REWRITES = {
    COUNT: {
        "return len([b for b in baskets if all(i in b for i in itemset)])": True,
        "return sum(basket.issuperset(itemset) for basket in baskets)": True,
        "return sum(itemset <= basket for basket in baskets)": False,
        "return sum(''.join(itemset) in ''.join(sorted(b)) for b in baskets)": False,
        "return sum(set(itemset) <= b for b in set(map(frozenset, baskets)))": False,
        "return sum(itemset[0] in b and itemset[-1] in b for b in baskets)": False,
        "return sum(set(itemset[:3]) <= b for b in baskets)": False,
    },
    JOIN: {
        "return [a + b[-1:] for a in previous for b in previous"
        " if a[:-1] == b[:-1] and a < b]": True,
        "previous.sort(); n = len(previous); return [previous[i] + previous[j][-1:] for i in"
        " range(n) for j in range(i + 1, n) if previous[i][:-1] == previous[j][:-1]]": True,
        "return list({tuple(sorted({*a, *b})) for a, b in combinations(previous, 2)"
        " if a[:-1] == b[:-1]})": True,
        "return [a + b for a, b in combinations(sorted(previous), 2) if a[:-1] == b[:-1]]": False,
        "return [a + b[-1:] for a, b in combinations(previous, 2) if a[:-1] == b[:-1]]": False,
        "return [tuple({*a, *b}) for a, b in combinations(previous, 2) if a[:-1] == b[:-1]]": False,
        "k = len(previous[0]) - 1; return [a + b[k:] for a, b in"
        " combinations(sorted(previous), 2) if a[:k] == b[:k]]": False,
    },
    PRUNE: {
        "return [c for c in joined if all(c[:i] + c[i + 1:] in previous"
        " for i in range(len(c)))][::-1]": True,
        "return [joined[i] for i in range(len(joined)) if set(previous) >="
        " set(combinations(joined[i], len(previous[0])))]": True,
        "return [c for c in joined if all(set(s) in previous"
        " for s in combinations(c, len(c) - 1))]": False,
        "return [c for c in joined for s in combinations(c, len(c) - 1) if s in previous]": False,
        "k = len(joined[0]); return [c for c in joined if all(s in previous"
        " for s in combinations(c, k - 1))]": False,
    },
    LOOP: {
        "found, level = {}, [(item,) for item in set().union(*baskets)]\n while level:\n"
        "  level = [c for c in level if support_count(c, baskets) >= min_count]\n"
        "  found |= {c: support_count(c, baskets) for c in level}\n"
        "  level = prune(join(level), level)\n return found": True,
    },
}


def defined(parts):
    names = {"tracer": tracer}
    exec("from itertools import combinations, permutations", names)
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        exec("\n".join(parts), names)
    return names


def passes(part, parts):
    """Run a part's check as the lesson does."""
    return eval(CHECKS[part], defined(parts)).passed


def alone(part, source):
    return [*MODELS[:part], source, *MODELS[part + 1 :]]


def rewritten(part, body):
    return f"{MODELS[part].splitlines()[0]}\n {body}"


def variants(part):
    return [MODELS[part], *mutants(MODELS[part]), *(rewritten(part, b) for b in REWRITES[part])]


@pytest.fixture(scope="module")
def passing():
    """For each part, the model and every variant that passes beside the other models."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "MOST_LINES", 20_000)
        yield [
            [source for source in variants(part) if passes(part, alone(part, source))]
            for part in (COUNT, JOIN, PRUNE, LOOP)
        ]


def test_the_rewrites_are_judged_as_a_teacher_would(passing):
    for part, bodies in REWRITES.items():
        assert {body: rewritten(part, body) in passing[part] for body in bodies} == bodies


def finds_the_21_itemsets(parts):
    made = call(defined(parts)["apriori"], ([set(basket) for basket in FIVE], 2))
    return made.result == brute_force.frequent(FIVE, 2) and len(made.result) == 21


def test_any_count_join_and_prune_that_pass_work_together(passing):
    assert all(len(sources) > 2 for sources in passing)
    for parts in itertools.product(*passing[:LOOP]):
        assert finds_the_21_itemsets([*parts, MODELS[LOOP]]), parts


def test_a_loop_that_passes_with_its_parts_works(passing):
    """The loop's check runs the parts too, so it is repeated when one of them is replaced."""
    for loop in passing[LOOP]:
        assert finds_the_21_itemsets(alone(LOOP, loop)), loop
        for part in (COUNT, JOIN, PRUNE):
            for source in passing[part][1:]:
                parts = [*alone(part, source)[:LOOP], loop]
                assert finds_the_21_itemsets(parts) or not passes(LOOP, parts), parts
