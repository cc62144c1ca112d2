from fractions import Fraction
from itertools import pairwise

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


def frequent_by_the_border(scene):
    """The nodes on the frequent side, once the border is known to be one line that hits no box."""
    picture = scene.picture
    assert all(a[2:] == b[:2] for a, b in pairwise(picture.border))
    for box in picture.boxes:
        assert box.width / 2 <= box.x <= picture.size[0] - box.width / 2
        for x, y, to_x, to_y in picture.border:
            beside = abs(box.x - (x + to_x) / 2) > (box.width + abs(to_x - x)) / 2
            assert beside or abs(box.y - (y + to_y) / 2) > (box.height + abs(to_y - y)) / 2
    upright = [(x, y, to_y) for x, y, to_x, to_y in picture.border if x == to_x]
    return [
        box.node.key
        for box in picture.boxes
        if box.y < picture.border[0][1]
        or any(box.x < x and top < box.y < foot for x, top, foot in upright)
    ]


def test_the_border_of_tans_lattice_has_his_frequent_nodes_on_one_side():
    scene = tracer.example("tan-lattice").closed_and_maximal().lattice().scene
    assert len(frequent_by_the_border(scene)) == 16  # with the empty set


@pytest.mark.parametrize("view", ["whole", "explored", "neighbourhood"])
@pytest.mark.parametrize("seed", range(12))
def test_the_border_is_one_line_that_crosses_each_row_once(seed, view):
    baskets, min_count, _ = brute_force.random_case(seed)
    trace = tracer.apriori(baskets, min_count=min_count, join="overlap")
    scene = trace.closed_and_maximal().lattice(view=view).scene
    keys = [box.node.key for box in scene.picture.boxes]
    frequent = [k for k in keys if brute_force.count(baskets, trace.baskets.named(k)) >= min_count]
    if frequent in ([], keys):
        assert not scene.picture.border
    else:
        assert frequent_by_the_border(scene) == frequent
        assert len(scene.picture.border) <= 2 * len({len(key) for key in keys}) + 1


@pytest.mark.parametrize("max_size", [None, 1])
def test_across_a_hierarchy_an_ancestor_is_no_witness(max_size):
    shop = tracer.hierarchy({"Outerwear": ["Jacket", "Ski Pants"]})
    baskets = [["Jacket", "Boots"], ["Ski Pants", "Boots"], ["Jacket"]]
    found = shop.mine(baskets, min_count=2, max_size=max_size).closed_and_maximal()
    assert found.why(["Jacket"]).outcome == "maximal"
    assert "{Boots, Jacket}" in found.why(["Jacket"]).sentences[0]
    assert "its own ancestor" in found.why(["Jacket", "Outerwear"]).sentences[0]
