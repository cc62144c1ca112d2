"""Whatever a topic cannot take is a TracerError that names the fix, in either language."""

from functools import reduce

import numpy as np
import pytest

import tracer
from tracer.words.catalogue import speaking

SHOP = {"X": ["a", "b"]}
PAIRS = [[1, 2], [1, 3], [2, 3]]


def nested(levels):
    return reduce(lambda inner, name: {name: inner}, range(1, levels), [0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tracer.measures(10**300, 1, 1, 1), "smaller counts"),
        (lambda: tracer.measures(1, 1, 1, 1).with_neither(10**300), "smaller counts"),
        (lambda: tracer.question(tracer.FourCounts(10**300, 1, 1, 1), "measure"), "smaller counts"),
        (lambda: tracer.example().rule_list(min_lift="1e999999999"), "too long"),
        (lambda: tracer.measures(1, 1, 1, 1)[10**5000], "not a measure"),
        (lambda: tracer.measures(1, 1, 1, 1)["conf"], 'mean "confidence"'),
        (lambda: tracer.example().rules(weak="no"), "True or False"),
        (lambda: tracer.example().rules(weak=np.ones(2)), "True or False"),
        (lambda: tracer.example().save("run.md", predict=True), "does not apply here"),
        (lambda: tracer.worksheet(questions="lift foo=1"), "rule, points, source"),
        (lambda: tracer.example().replay(predict="no"), "True or False"),
        (lambda: tracer.example().replay(numbers=True), '"shares"'),
        (lambda: tracer.example().replay(notation=1), '"F"'),
        (lambda: tracer.example().why("z" * 10**5), "called z{1,200}…"),
        (lambda: tracer.example().save("\ud800.md"), "not a path"),
        (lambda: tracer.read("sales\0.csv"), "no file"),
        (lambda: tracer.read("\ud800.csv"), "no file"),
        (lambda: tracer.example().rule_list(ascending="no"), "True or False"),
        (lambda: tracer.example().rule_list(min_lift=float("nan")), "must be a number"),
        (lambda: tracer.example().explore_rules(sort=3), "not a measure"),
        (lambda: tracer.example().explore_rules(items=["a"]), "search box"),
        (lambda: tracer.gsp("(a)", min_count=1).prospects("a", "a", again="no"), "True or False"),
        (lambda: tracer.gsp("(a)", min_count=1).lattice(around="(a)" * 600), "too long"),
        (lambda: tracer.read_sequences("(a)", drop_blank="no"), "True or False"),
        (lambda: tracer.hierarchy(nested(3000)), "200 levels"),
        (lambda: tracer.hierarchy({at: at + 1 for at in range(3000)}), "200 levels"),
        (lambda: tracer.hierarchy(SHOP).ancestors(["a"]), "not one name"),
        (lambda: tracer.hierarchy(SHOP).climb([["a"]]).why({"a"}), "not one name"),
        (lambda: tracer.hash_tree([range(2000), range(1, 2001)]), "at most 100"),
        (lambda: tracer.hash_tree(PAIRS).walk(range(10**12)), "shorter list"),
        (lambda: tracer.example().hash_tree(2, hash=lambda item: item % 3), "failed on the item"),
    ],
)
def test_it_is_refused(call, message):
    with pytest.raises(tracer.TracerError, match=message):
        call()
    with speaking("ko"), pytest.raises(tracer.TracerError, match=r"[가-힣]"):
        call()


def test_no_rule_has_an_astronomical_lift():
    assert len(tracer.example().rule_list(min_lift="1e340")) == 0


def test_huge_counts_stay_exact():
    rule = tracer.measures(4 * 10**25, 10**25, 0, 1)
    assert (rule["all_confidence"] * 5, rule["max_confidence"]) == (4, 1)


def test_an_item_that_a_hash_tree_does_not_hold_is_not_cut_into_digits():
    tree = tracer.hash_tree(PAIRS)
    assert tree.walk("2 13").matches == []
    assert tree.walk("13").matches == [(1, 3)]
