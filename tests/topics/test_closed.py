from fractions import Fraction

import pytest

import tracer
from tests import brute_force

TAN = "A B C / A B C D / B C E / A C D E / D E"


def names(frame):
    return sorted("".join(sorted(each)) for each in frame["itemsets"])


def by_definition(baskets, min_count):
    """Each frequent itemset's label, from all its supersets of any size."""
    found = brute_force.frequent(baskets, min_count)
    above = {each: [n for other, n in found.items() if {*each} < {*other}] for each in found}
    return {
        each: "maximal" if not above[each] else "neither" if n in above[each] else "closed"
        for each, n in found.items()
    }


def test_the_five_transactions():
    trace = tracer.example()
    assert names(trace.closed()) == sorted(["b", "ab", "bc", "bcg", "bef", "bcef"])
    assert names(trace.maximal()) == ["ab", "bcef", "bcg"]
    assert list(trace.closed().columns) == list(trace.itemsets().columns)


def test_tan_has_nine_closed_and_four_maximal():
    trace = tracer.apriori(TAN, min_count=2)
    assert (len(trace.closed()), len(trace.maximal())) == (9, 4)


def test_zaki_and_meira():
    trace = tracer.example("zaki-meira")
    assert names(trace.closed()) == sorted(["ABE", "B", "BD", "BE", "BC", "ABDE", "BCE"])
    assert names(trace.maximal()) == ["ABDE", "BCE"]


@pytest.mark.parametrize("seed", range(60))
def test_verdicts_witnesses_and_recovery_agree_with_the_definitions(seed):
    baskets, min_count, _ = brute_force.random_case(seed)
    labels, max_size = by_definition(baskets, min_count), [None, None, 1, 2][seed % 4]
    found = tracer.apriori(baskets, min_count=min_count, max_size=max_size).closed_and_maximal()
    within = {each: label for each, label in labels.items() if len(each) <= (max_size or 9)}
    verdicts = list(found.steps[1:-1])
    assert {step.itemset: step.label for step in verdicts} == within
    assert names(found.closed()) == sorted("".join(s) for s in within if within[s] != "neither")
    assert names(found.maximal()) == sorted("".join(s) for s in within if within[s] == "maximal")
    for step in verdicts:
        others = [item for item in brute_force.items_of(baskets) if item not in step.itemset]
        counts = [brute_force.count(baskets, (*step.itemset, item)) for item in others]
        assert (step.witness and brute_force.count(baskets, step.witness)) == max(
            counts, default=None
        )
        assert found.steps[found.why(step.itemset).step] == step
    if within == labels:
        for each in brute_force.subsets(brute_force.items_of(baskets)):
            count = brute_force.count(baskets, each)
            assert found.recover(each).count == (count if count >= min_count else None)


def test_a_run_that_was_cut_short_says_so_and_recovers_nothing():
    found = tracer.example(max_size=2).closed_and_maximal()
    assert names(found.maximal()) == ["ab"]
    assert "leave out max_size" in str(found.steps[-1])
    assert found.why("bcg").outcome == "beyond"
    with pytest.raises(tracer.TracerError, match="without max_size"):
        found.recover("e")


def test_a_verdict_names_its_witness_and_a_recovery_shows_its_working():
    found = tracer.example().closed_and_maximal()
    assert "its superset {b,c} is in the same 4 baskets" in found.why("c").sentences[0]
    assert "{a,b,c}, is in only 1 and needs 2" in found.why("ab").sentences[0]
    assert "max(4, 3, 2) = 4" in repr(found.recover("c"))
    assert found.recover("c").support == Fraction(4, 5)


def test_the_border_parts_the_frequent_nodes_from_the_others():
    scene = tracer.example("tan-lattice").closed_and_maximal().lattice().scene
    upright = [(x, min(a, b), max(a, b)) for x, a, to_x, b in scene.picture.border if x == to_x]
    inside = [
        sum(x < box.x and top < box.y < foot for x, top, foot in upright) % 2 == 1
        for box in scene.picture.boxes
    ]
    assert sum(inside) == 16  # Tan's count, with the empty set
    assert inside == [state != "outside" for state in scene.states()]


@pytest.mark.parametrize("max_size", [None, 1])
def test_across_a_hierarchy_an_ancestor_is_no_witness(max_size):
    shop = tracer.hierarchy({"Outerwear": ["Jacket", "Ski Pants"]})
    baskets = [["Jacket", "Boots"], ["Ski Pants", "Boots"], ["Jacket"]]
    found = shop.mine(baskets, min_count=2, max_size=max_size).closed_and_maximal()
    assert found.why(["Jacket"]).outcome == "maximal"
    assert "{Boots, Jacket}" in found.why(["Jacket"]).sentences[0]
    assert "its own ancestor" in found.why(["Jacket", "Outerwear"]).sentences[0]
