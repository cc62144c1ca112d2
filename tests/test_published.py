"""Figures from the sources that `tracer.examples()` credits. "ab:2" is {a,b} with count 2."""

import re
from math import comb

import pytest

import tracer


def sets(text):
    return [tuple(re.findall(r"I\d|[A-Z][a-z]+|.", each)) for each in text.split()]


def counted(text):
    pairs = [each.split(":") for each in text.split()]
    return {sets(itemset)[0]: int(count) for itemset, count in pairs}


def all_counts(trace):
    return {each: n for k in range(1, 6) for each, n in trace.level(k).counts.items()}


def all_frequent(trace):
    return [each for k in range(1, 6) for each in trace.level(k).frequent]


def confidence(trace, rule):
    return trace.steps[trace.why(*sets(rule)).step].confidence


def missing(steps):
    return {step.itemset: list(step.missing) for step in steps if getattr(step, "missing", ())}


def test_the_five_baskets_level_by_level():
    trace = tracer.example()
    levels = [trace.level(k) for k in range(1, 6)]
    assert [len(level.joined) for level in levels] == [7, 15, 13, 3, 0]
    assert [len(level.candidates) for level in levels] == [7, 15, 5, 1, 0]
    assert levels[2].pruned == sets("abc abe abf abg beg bfg ceg cfg")
    assert levels[3].pruned == sets("bceg bcfg")
    assert {each: all_counts(trace)[each] for each in all_frequent(trace)} == counted(
        "a:2 b:5 c:4 e:3 f:3 g:3 ab:2 bc:4 be:3 bf:3 bg:3 ce:2 cf:2 cg:3 ef:3"
        " bce:2 bcf:2 bcg:3 bef:3 cef:2 bcef:2"
    )
    assert missing(trace.steps)["a", "b", "c"] == sets("ac")


def test_the_five_baskets_rules():
    trace = tracer.example()
    assert [confidence(trace, rule) for rule in ("bc g", "bg c", "cg b")] == [0.75, 1, 1]
    assert (len(trace.itemsets()), len(trace.rules(weak=True)), len(trace.rules())) == (21, 62, 29)
    assert len(tracer.example(min_confidence=0.75).rules()) == 29
    assert len(tracer.example(consequents="single").rules()) == 23


def test_the_summary_counts_the_search_space_and_the_work_saved():
    rows = [line.split() for line in str(tracer.example()).splitlines()]
    for row in ("1 7 7 0 7 6", "2 21 15 0 15 9", "3 35 13 8 5 5", "All 127 38 10 28 21"):
        assert row.split() in rows


def test_only_the_overlap_and_extend_joins_make_abc():
    joins = ("prefix", "overlap", "extend")
    made = [("a", "b", "c") in tracer.example(join=join).level(3).joined for join in joins]
    assert made == [False, True, True]


def test_juns_join_example():
    made = tracer.apriori_gen(sets("ab ac bd"), join="overlap")
    assert made.joined == made.pruned == sets("abc abd")


@pytest.mark.parametrize(("join", "joined"), [("prefix", 6), ("overlap", 7), ("extend", 8)])
def test_the_three_joins_prune_to_the_same_candidates(join, joined):
    made = tracer.apriori_gen(sets("12 13 15 23 24 25"), join=join)
    assert (len(made.joined), made.candidates) == (joined, sets("123 125"))


def test_beer_and_diapers():
    trace = tracer.example("beer-diapers")
    assert trace.settings.min_count == 3
    assert all_frequent(trace) == sets("Beer Diaper Eggs Nuts BeerDiaper")
    published = counted("Beer:3 Nuts:3 Diaper:4 Eggs:3 BeerDiaper:3 BeerEggs:1")
    assert published.items() <= all_counts(trace).items()
    assert trace.rules()[["antecedents", "support", "confidence"]].values.tolist() == [
        [{"Beer"}, 0.6, 1],
        [{"Diaper"}, 0.6, 0.75],
    ]


def test_agrawal_and_srikant_figure_3():
    trace = tracer.example("agrawal-srikant")
    published = counted("1:2 2:3 3:3 5:3 12:1 13:2 15:1 23:2 25:3 35:2 235:2")
    assert published.items() <= all_counts(trace).items()
    candidates = [trace.level(k).candidates for k in (2, 3, 4)]
    assert candidates == [sets("12 13 15 23 25 35"), sets("235"), []]
    assert all_frequent(trace) == sets("1 2 3 5 13 23 25 35 235")
    assert list(trace.baskets.ids) == [100, 200, 300, 400]


def test_agrawal_and_srikant_apriori_gen():
    made = tracer.apriori_gen(sets("123 124 134 135 234"))
    assert made.joined == sets("1234 1345")
    assert made.candidates == sets("1234")  # the paper's next paragraph misprints it as 1345
    assert ("1", "4", "5") in missing(made.steps)["1", "3", "4", "5"]


def test_allelectronics():
    trace = tracer.example("han-allelectronics")
    assert all_counts(trace) == counted(
        "I1:6 I2:7 I3:6 I4:2 I5:2 I1I2:4 I1I3:4 I1I4:1 I1I5:2 I2I3:4 I2I4:2 I2I5:2"
        " I3I4:0 I3I5:1 I4I5:0 I1I2I3:2 I1I2I5:2"
    )
    assert trace.level(3).joined == sets("I1I2I3 I1I2I5 I1I3I5 I2I3I4 I2I3I5 I2I4I5")
    assert trace.level(4).joined == trace.level(4).pruned == sets("I1I2I3I5")
    assert ("I2", "I3", "I5") in missing(trace.steps)["I1", "I2", "I3", "I5"]
    assert all_frequent(trace) == sets("I1 I2 I3 I4 I5 I1I2 I1I3 I1I5 I2I3 I2I4 I2I5 I1I2I3 I1I2I5")
    rules = ["I1I2 I5", "I1I5 I2", "I2I5 I1", "I1 I2I5", "I2 I1I5", "I5 I1I2"]
    assert [round(float(confidence(trace, r)), 2) for r in rules] == [0.5, 1, 1, 0.33, 0.29, 1]


def test_monkey():
    trace = tracer.example("han-monkey")
    assert {each: all_counts(trace)[each] for each in all_frequent(trace)} == counted(
        "E:4 K:5 M:3 O:3 Y:3 EK:4 EO:3 KM:3 KO:3 KY:3 EKO:3"
    )
    assert trace.level(3).joined == sets("EKO KMO KMY KOY")
    assert trace.level(3).candidates == sets("EKO")
    assert len(all_counts(trace)) == 22
    assert [confidence(trace, rule) for rule in ("EK O", "EO K", "KO E")] == [0.75, 1, 1]


def test_bread_and_milk():
    trace = tracer.example("tan-bread-milk")
    assert all_counts(trace) == counted(
        "Bread:4 Coke:2 Milk:4 Beer:3 Diaper:4 Eggs:1 BreadMilk:3 BeerBread:2 BreadDiaper:3"
        " BeerMilk:2 DiaperMilk:3 BeerDiaper:3 BreadDiaperMilk:2"  # an older slide prints 3
    )
    for itemset, n in counted("BeerDiaperMilk:2 BeerBreadDiaper:2 BeerBreadMilk:1").items():
        assert f"find it in {n} of 5" in str(trace.why(itemset))
    items, frequent = len(trace.baskets.items), len(trace.level(1).frequent)
    assert sum(comb(items, k) for k in (1, 2, 3)) == 41
    assert items + comb(frequent, 2) + comb(frequent, 3) == 16


def test_bread_and_milk_rules():
    trace = tracer.example("tan-bread-milk", min_count=2, min_confidence=0)
    rules = ["DiaperMilk Beer", "BeerMilk Diaper", "BeerDiaper Milk"]
    rules += ["Beer DiaperMilk", "Diaper BeerMilk", "Milk BeerDiaper"]
    assert [round(float(confidence(trace, r)), 2) for r in rules] == [0.67, 1, 0.67, 0.67, 0.5, 0.5]
    assert len(tracer.apriori([trace.baskets.items], min_count=1, min_confidence=0).rules()) == 602


def test_tans_candidate_generation():
    made = tracer.apriori_gen(sets("ABC ABD ABE ACD BCD BDE CDE"))
    assert (made.joined, made.candidates) == (sets("ABCD ABCE ABDE"), sets("ABCD"))
    assert missing(made.steps) == {tuple("ABCE"): sets("ACE BCE"), tuple("ABDE"): sets("ADE")}


def test_tans_lattice_exercise():
    trace = tracer.example("tan-lattice")
    frequent, tried = len(all_frequent(trace)) + 1, len(all_counts(trace)) + 1  # with the empty set
    assert (frequent, 32 - tried, tried - frequent) == (16, 11, 5)


def test_zaki_and_meira():
    trace = tracer.example("zaki-meira")
    assert all_counts(trace) == counted(
        "A:4 B:6 C:4 D:4 E:5 AB:4 AC:2 AD:3 AE:4 BC:4 BD:4 BE:5 CD:2 CE:3 DE:3"
        " ABD:3 ABE:4 ADE:3 BCE:3 BDE:3 ABDE:3"
    )
    assert all_frequent(trace) == sets("A B C D E AB AD AE BC BD BE CE DE ABD ABE ADE BCE BDE ABDE")
    assert [confidence(trace, rule) for rule in ("BC E", "ABE D", "BD AE")] == [0.75] * 3
    of_abde = [r for r in trace.rules().itertuples() if len(r.antecedents | r.consequents) == 4]
    assert [tuple(sorted(r.antecedents)) for r in of_abde] == sets("ABD ADE BDE AD DE")


@pytest.mark.parametrize(
    ("both", "x_only", "y_only", "neither", "measures"),
    [
        (150, 50, 650, 150, {"confidence": 0.75, "lift": 0.9375}),  # Tan's tea and coffee
        (2000, 1000, 1750, 250, {"support": 0.4, "confidence": 0.667}),  # Han's basketball
    ],
)
def test_contingency_tables(both, x_only, y_only, neither, measures):
    baskets = [["x", "y"]] * both + [["x"]] * x_only + [["y"]] * y_only + [[]] * neither
    rule = tracer.apriori(baskets, min_count=1, min_confidence=0).rules().iloc[0]
    assert {name: rule[name] for name in measures} == pytest.approx(measures, abs=5e-4)


def test_groceries(groceries):
    assert len(tracer.apriori(groceries, min_support="1%").itemsets()) == 333
    trace = tracer.apriori(groceries, min_support=0.001, min_confidence=0.5)
    assert (len(trace.itemsets()), len(trace.rules())) == (13_492, 5_829)
