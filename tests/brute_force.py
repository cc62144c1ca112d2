"""Apriori's results from the definitions, by trying every itemset. Shares no code with tracer."""

import random
from fractions import Fraction
from itertools import combinations


def count(baskets, itemset):
    return sum(set(itemset) <= set(basket) for basket in baskets)


def subsets(items, sizes=None):
    sizes = range(1, len(items) + 1) if sizes is None else sizes
    return [each for size in sizes for each in combinations(items, size)]


def items_of(baskets):
    return sorted({item for basket in baskets for item in basket})


def frequent(baskets, min_count):
    counts = {itemset: count(baskets, itemset) for itemset in subsets(items_of(baskets))}
    return {itemset: n for itemset, n in counts.items() if n >= min_count}


def joins(previous, singles, kind):
    """Every pair of parents, in the order that one would try them by hand."""
    if kind == "extend":
        return [(a, b) for a in previous for b in singles if b[0] > a[-1]]
    pairs = combinations(previous, 2)
    if kind == "prefix":
        return [(a, b) for a, b in pairs if a[:-1] == b[:-1]]
    return [(a, b) for a, b in pairs if len(set(a) | set(b)) == len(a) + 1]


def level(baskets, min_count, kind, k):
    """Joined, pruned, C_k and L_k."""
    found = frequent(baskets, min_count)
    previous, singles = ([each for each in found if len(each) == size] for size in (k - 1, 1))
    if k == 1:
        joined = [(item,) for item in items_of(baskets)]
    else:
        joined = sorted({tuple(sorted({*a, *b})) for a, b in joins(previous, singles, kind)})
    kept = [each for each in joined if k == 1 or set(combinations(each, k - 1)) <= set(previous)]
    pruned = [each for each in joined if each not in kept]
    return joined, pruned, kept, [each for each in kept if each in found]


def confidences(baskets, min_count):
    """The confidence of every split of every frequent itemset."""
    return {
        (left, tuple(item for item in itemset if item not in left)): Fraction(
            n, count(baskets, left)
        )
        for itemset, n in frequent(baskets, min_count).items()
        for left in subsets(itemset, range(1, len(itemset)))
    }


def random_case(seed):
    """Baskets, a minimum count and a minimum confidence."""
    rng = random.Random(seed)
    items, density = "abcdefg"[: rng.randint(1, 7)], rng.uniform(0.3, 0.8)
    size = rng.choice([1, 4, 6, 9, 70])
    baskets = [[item for item in items if rng.random() < density] for _ in range(size)]
    return baskets, rng.randint(1, max(1, size // 2)), Fraction(rng.randint(0, 12), 12)
