import random
from itertools import combinations

import pytest

import tracer
from tests import brute_force

CANDIDATES = "145 124 457 125 458 159 136 234 567 345 356 357 689 367 368"
TAN = [tuple(map(int, each)) for each in CANDIDATES.split()]
LEAVES = "145 / 124 457 / 125 458 / 159 / 136 / 234 567 / 345 / 356 357 689 / 367 368"


def written(leaves):
    return " / ".join(" ".join("".join(map(str, each)) for each in leaf) for leaf in leaves)


def insert(node, candidate, depth, branches, size):
    """One candidate into a tree of lists (leaves) and dicts. Gives the node that results."""
    if isinstance(node, dict):
        branch = candidate[depth] % branches
        node[branch] = insert(node.get(branch, []), candidate, depth + 1, branches, size)
        return node
    if len(node) < size or depth == len(candidate):
        return [*node, candidate]
    split = {}
    for each in [*node, candidate]:
        insert(split, each, depth, branches, size)
    return split


def leaves_of(node):
    return [node] if isinstance(node, list) else [x for n in node.values() for x in leaves_of(n)]


def leaf_for(node, subset, branches):
    for item in subset:
        node = node.get(item % branches, []) if isinstance(node, dict) else node
    return node


@pytest.mark.parametrize(
    "hash",
    [
        3,
        ["1 4 7", "2 5 8", [3, 6, 9]],
        {n: (n - 1) % 3 for n in range(1, 10)},
        lambda n: (n - 1) % 3,
    ],
)
def test_tans_tree_and_basket(hash):
    tree = tracer.hash_tree(TAN, hash=hash, leaf_size=3)
    assert written(tree.leaves) == LEAVES
    walk = tree.walk("1 2 3 5 6")
    assert (len(walk.leaves), len(walk.compared)) == (5, 9)
    assert sorted(walk.matches) == [(1, 2, 5), (1, 3, 6), (3, 5, 6)]


def test_hashing_every_item_gives_the_eleven_of_tans_slides():
    assert len(tracer.hash_tree(TAN).walk([1, 2, 3, 5, 6], every_item=True).compared) == 11


@pytest.mark.parametrize("seed", range(60))
def test_trees_and_walks_agree_with_inserting_and_hashing_one_by_one(seed):
    rng = random.Random(seed)
    k, branches, size = rng.randint(1, 4), rng.randint(2, 4), rng.randint(1, 4)
    candidates = rng.sample(
        list(combinations(range(1, 11), k)), rng.randint(1, 10 if k == 1 else 30)
    )
    tree, plain = tracer.hash_tree(candidates, hash=branches, leaf_size=size), []
    for each in candidates:
        plain = insert(plain, each, 0, branches, size)
    assert sorted(tree.leaves) == sorted(leaves_of(plain))
    assert [step.itemset for step in tree.steps if hasattr(step, "itemset")] == candidates
    assert all(tree.steps[tree.why(each).step].itemset == each for each in candidates)

    basket = sorted(rng.sample(range(1, 13), rng.randint(0, 9)))
    walk, subsets = tree.walk(basket), list(combinations(basket, k))
    compared = {each for subset in subsets for each in leaf_for(plain, subset, branches)}
    assert sorted(walk.compared) == sorted(compared)
    assert set(walk.matches) == set(candidates) & set(subsets)
    for each in candidates:
        outcome = "matched" if each in subsets else "compared" if each in compared else "unreached"
        assert walk.why(each).outcome == outcome
    assert all(map(str, [*tree.steps, *walk.steps]))


def test_walking_every_basket_counts_a_level():
    trace = tracer.example("tan-bread-milk")
    tree = trace.hash_tree(2, hash=2, leaf_size=2)
    matches = [each for basket in trace.baskets for each in tree.walk(basket).matches]
    for each in trace.level(2).candidates:
        assert matches.count(each) == brute_force.count(trace.baskets, each)


def test_a_word_that_is_in_no_candidate_is_left_out_and_said_to_be():
    walk = tracer.hash_tree([["tea", "milk"], ["jam", "tea"]], leaf_size=1).walk("tea, ham, milk")
    assert walk.matches == [("milk", "tea")]
    assert "We leave out {ham}" in str(walk.steps[0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tracer.hash_tree([[1, 2], [1, 2, 3]]), "same size"),
        (lambda: tracer.hash_tree(TAN, hash=1), "2 or more"),
        (lambda: tracer.hash_tree(TAN, hash=[[1, 2], [3]]), "no branch for the item 4"),
        (lambda: tracer.hash_tree(TAN, hash=[[1, 2], [2]]), "two branches"),
        (lambda: tracer.hash_tree(TAN, hash=str), "whole number"),
        (lambda: tracer.hash_tree(TAN, leafsize=2), "leaf_size="),
        (lambda: tracer.hash_tree(TAN).why([1, 2, 3]), "not in the tree"),
        (lambda: tracer.example().hash_tree(9), "last level with candidates is 4"),
        (lambda: tracer.example("beer-diapers").hash_tree(2).walk(["Beer", "Diper"]), "Diaper"),
    ],
)
def test_errors_name_the_fix(call, message):
    with pytest.raises(tracer.TracerError, match=message):
        call()
