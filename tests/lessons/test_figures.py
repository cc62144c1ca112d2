"""Every figure in the prose, worked out without tracer.

Each function gives one lesson's figures, cell by cell and in the order of the English text, and
asserts what that lesson claims in words. A literal is a setting or a published figure.
"""

from fractions import Fraction
from itertools import combinations, product
from itertools import count as counting
from math import ceil

import pytest

from tests import brute_force
from tests.brute_force import count, frequent, items_of
from tests.lessons.course import LESSONS, figures, prose
from tests.lessons.worked import (
    BEER,
    CUSTOMERS,
    FIVE,
    FOUR_ITEMS,
    GROCER,
    NUMBERED,
    OUTFITTER,
    UNDER,
    bought_later,
    fraction,
    labels,
    lift,
    percent,
    share,
    strong,
    tally,
    titanic,
)


def support():
    n, pair, larger = len(BEER), ["Eggs", "Nuts"], [*BEER, ["Milk"], ["Milk"]]
    named = dict(zip(range(10, 60, 10), BEER, strict=True))
    holding = [name for name, basket in named.items() if count([basket], pair)]
    nuts_only = [name for name in named if "Nuts" in named[name] and name not in holding]
    return {
        "support": [*holding, *nuts_only, count(BEER, pair), *share(BEER, "Eggs Nuts")],
        "frequent": ["50%", n],
        "rounding": ["50%", n, n / 2, ceil(n / 2)],
        "changed": [
            *(len(frequent(BEER, least)) for least in (3, 2)),
            count(larger, ["Beer", "Diaper"]),
            fraction(larger, "Beer Diaper"),
        ],
    }


def confidence():
    rule, both = share(BEER, "Beer", given="Diaper"), share(BEER, "Beer Diaper")
    flood, all_rules = strong(BEER, 1, 0.76), brute_force.confidences(BEER, 1)
    assert {all_rules[each] for each in flood} == {1}
    assert sum(count(BEER, left + right) == 1 for left, right in flood) > len(flood) / 2
    either = sum("Eggs" in basket or "Nuts" in basket for basket in BEER)
    return {
        "rule": [*rule[0].split("/")[::-1], *rule, *both, both[1], rule[1]],
        "direction": [
            both[1],
            *share(BEER, "Diaper", given="Beer"),
            *(count(BEER, [item]) for item in ("Eggs", "Nuts")),
        ],
        "union": [count(BEER, ["Eggs", "Nuts"]), either, "50%"],
        "change": [fraction(BEER, "Nuts", given="Eggs"), percent(BEER, "Eggs Nuts")],
        "changed": [rule[1], "76%"],
    }


def lattice():
    found, more = labels(FOUR_ITEMS, 2), labels([*FOUR_ITEMS, "ab"], 2)
    others = {node: label for node, label in found.items() if label != "F"}
    assert others == {"ab": "I", "abc": "N", "abd": "N", "abcd": "N"}
    assert (more["ab"], more["abc"], more["abd"]) == ("F", "I", "I")
    trillions_of_years = 2**100 / 1e9 / (365.25 * 24 * 3600) / 1e12
    return {
        "title": [100],
        "lattice": [4, 3, 2, len(list(combinations("abcd", 2))), 100],
        "principle": [round(trillions_of_years), count(FOUR_ITEMS, "ab"), 2],
        "ratios": [len(found), *(f"{tally(FOUR_ITEMS, 2)[each]}/{len(found)}" for each in "NI")],
        "changed": [tally(FOUR_ITEMS, least)["N"] for least in (2, 3, 4)],
    }


def join_and_prune():
    joins = [brute_force.level(FIVE, 2, kind, 3) for kind in ("prefix", "overlap", "extend")]
    assert [tuple("abc") in pruned for _, pruned, _, _ in joins] == [False, True, True]
    (candidates,) = {tuple(kept) for _, _, kept, _ in joins}
    nodes = list(labels(FIVE, 2).values())[1:]
    counted = len(nodes) - nodes.count("N")
    return {
        "title": ["40%"],
        "plan": ["40%", len(FIVE), ceil(Fraction("0.4") * len(FIVE))],
        "joins": [count(FIVE, "bcef"), len(frequent(FIVE, 2)), counted, len(nodes)],
        "changed": [*(len(joined) for joined, *_ in joins), len(candidates)],
    }


def rules():
    every, kept = brute_force.confidences(FIVE, 2), strong(FIVE, 2, Fraction("0.7"))
    of_bcg = [rule for rule in every if {*rule[0], *rule[1]} == set("bcg")]
    assert [rule for rule in of_bcg if rule not in kept] == [(("b",), ("c", "g"))]
    counts = [count(FIVE, each) for each in brute_force.subsets("bcg")]
    return {
        "split": [*counts, fraction(FIVE, "g", given="b c"), "70%"],
        "how-many": [len(of_bcg), fraction(FIVE, "c g", given="b")],
        "prune": ["80%"],
        "change": [fraction(FIVE, right, left) for right in "ge" for left in ("b", "b c")],
        "changed": [
            *(len(every), len(kept), sum(len(right) == 1 for _, right in kept)),
            *("75%", len(strong(FIVE, 2, 0.75)), "76%", len(strong(FIVE, 2, 0.76)), "3/4"),
        ],
    }


def interest():
    def survey(both, tea, coffee, neither):
        return ["tc"] * both + ["t"] * tea + ["c"] * coffee + [""] * neither

    def moved(n):
        return 150 + n, 50 - n, 650 - n, 150 + n

    people = survey(*moved(0))
    n, tea, coffee = len(people), count(people, "t"), count(people, "c")
    rule, base = percent(people, "c", given="t"), percent(people, "c")
    even = next(n for n in counting() if lift(survey(*moved(n)), "t", "c") == 1)
    return {
        "title": [rule],
        "survey": [
            *(150, 50, tea, 650, 150, n - tea, coffee, n - coffee, f"{n:,}"),
            *(percent(people, "t c"), rule),
        ],
        "lift": [rule, base, lift(people, "t", "c"), base, tea, tea * coffee // n, 150, tea],
        "others": [even, *moved(even)],
        "kinds": [next(n for n in counting() if lift(people + [""] * n, "t", "c") > 1)],
    }


def write_apriori():
    return {"run": [len(frequent(FIVE, 2))]}


def real_data():
    people, lived = titanic(), "survived=yes"

    def survivors(group):
        return fraction(people, lived, group).split("/")

    def chance(group):
        return Fraction(fraction(people, lived, group))

    assert chance("class=crew") < chance("class=3rd")
    for sex in ("sex=male", "sex=female"):
        assert chance(f"class=crew {sex}") > chance(f"class=3rd {sex}")
    best = ["class=2nd age=child", "class=1st sex=female"]
    assert chance(best[0]) == 1
    (times,) = {round(chance(group) / chance("")) for group in best}
    return {
        "first-try": [percent(people, lived), percent(people, "age=child"), "10%", "80%"],
        "too-high": [percent(people, "age=adult")],
        "choose": [20],
        "judge": [survivors(best[0])[1], *survivors(best[1]), times],
        "cause": [
            *survivors("class=3rd age=child"),
            *(percent(people, lived, group) for group in ("class=crew", "class=3rd")),
        ],
        "changed": [
            percent(people, "survived=no"),
            f"{len(people) / count(people, ['survived=no']):.2f}",
            *(percent(people, lived, group) for group in ("sex=female", "age=child")),
        ],
    }


def closed_and_hash_trees():
    found = frequent(FIVE, 2)
    above = {each: [found[more] for more in found if {*each} < {*more}] for each in found}
    assert above["a", "b"] == []
    return {
        "title": [len(found)],
        "closed": [count(FIVE, "c"), count(FIVE, "bc")],
        "recover": [sum(found[each] not in above[each] for each in found)],
        "change": [5, 9, 9, 15, 3, 11],  # published for Tan's tree
    }


def hierarchies():
    full = [[*each, *(name for name in UNDER if UNDER[name] & {*each})] for each in GROCER]
    assert all(count(GROCER, [item]) < 3 for item in UNDER["Cheese"] | UNDER["Wine"])
    assert lift(full, "Drinks", "Dairy") < 1 and count(full, ["Wine"]) < 5
    assert count(GROCER, ["rioja"]) == count(GROCER, ["rioja", "brie"]) == 1
    return {
        "fine": [3],
        "climb": [fraction(full, "Dairy", given="Drinks"), count(full, ["Dairy"]), len(full)],
        "across": [fraction(full, "Cheese", given="Wine"), f"{lift(full, 'Wine', 'Cheese'):g}"],
        "exercises": [2],
        "rare-solution": [*{count(OUTFITTER, [item]) for item in ("Boots", "Jacket", "Shoes")}],
    }


def sequences():
    def frequent_items(customers):
        bought = [items_of(visits) for visits in customers]
        return [item for item in items_of(bought) if count(bought, [item]) >= 2]

    def rule(customers):
        printers = sum("printer" in items_of(visits) for visits in customers.values())
        return f"{bought_later(customers.values(), 'printer', 'ink')}/{printers}"

    named, numbered = frequent_items(CUSTOMERS.values()), frequent_items(NUMBERED)
    assert numbered == ["30", "40", "70", "90"]
    later = [each for each in product(numbered, numbered) if bought_later(NUMBERED, *each) >= 2]
    assert later == [("30", "40"), ("30", "70"), ("30", "90")]
    together = [
        pair
        for pair in combinations(numbered, 2)
        if sum(count(visits, pair) > 0 for visits in NUMBERED) >= 2
    ]
    assert together == [("40", "70")]
    return {
        "pairs": [len(named), len(list(combinations(named, 2)))],
        "change": [rule(CUSTOMERS), rule(CUSTOMERS | {"Cy": CUSTOMERS["Cy"][::-1]}), 2],
    }


def exam():
    """Its summary has formulas and no figures."""
    for d in range(1, 6):
        sides = [each for each in product("XY-", repeat=d) if {"X", "Y"} <= {*each}]
        assert len(brute_force.subsets(range(d))) == 2**d - 1
        assert len(sides) == 3**d - 2 ** (d + 1) + 1
        assert sum("-" not in each for each in sides) == 2**d - 2
    return {}


WORKED = [
    *(support, confidence, lattice, join_and_prune, rules, interest, write_apriori, real_data),
    *(closed_and_hash_trees, hierarchies, sequences, exam),
]


@pytest.mark.parametrize(("lesson", "worked"), [*zip(LESSONS, WORKED, strict=True)], ids=LESSONS)
def test_every_figure_in_the_prose(lesson, worked):
    quoted = {cell: figures(text) for cell, text in prose(lesson).items() if figures(text)}
    assert quoted == {cell: list(map(str, values)) for cell, values in worked().items()}
