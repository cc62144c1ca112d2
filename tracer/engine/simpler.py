"""Rules that add nothing: one with fewer items on the left and the same right is as confident."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.data.baskets import Array, Baskets, Codes
from tracer.record.contingency import Contingency
from tracer.record.run import RuleTests, Run

_MOST_ITEMS = 20  # of an antecedent whose subsets are all tried


def contingency(baskets: Baskets, antecedent: Codes, consequent: Codes) -> Contingency:
    sides = (antecedent + consequent, antecedent, consequent)
    xy, x, y = (len(baskets.holding(codes)) for codes in sides)
    return Contingency(baskets.named(antecedent), baskets.named(consequent), xy, x, y, len(baskets))


def simpler_rule(baskets: Baskets, antecedent: Codes, consequent: Codes) -> Contingency | None:
    """For any rule: the most confident simpler one, if it is at least as confident."""
    rule, items = contingency(baskets, antecedent, consequent), antecedent[:_MOST_ITEMS]
    if len(items) < 2 or not rule.x:
        return None
    held = np.zeros(len(baskets), np.int64)  # bit i is set if the basket holds items[i]
    for bit, code in enumerate(items):
        held[baskets.holding([code])] |= 1 << bit
    x, xy = (_counts(each, len(items)) for each in (held, held[baskets.holding(consequent)]))
    masks = np.arange(1, 2 ** len(items) - (items == antecedent))
    best = masks[np.lexsort((np.bitwise_count(masks), -xy[masks] / x[masks]))[0]]
    if int(xy[best]) * rule.x < rule.xy * int(x[best]):
        return None
    left = baskets.named(code for bit, code in enumerate(items) if best >> bit & 1)
    return replace(rule, antecedent=left, xy=int(xy[best]), x=int(x[best]))


def has_simpler(run: Run, rules: RuleTests) -> Array:
    """For every rule test at once: whether a simpler rule is at least as confident.

    A rule's rivals are those with one item fewer on the left, and their own rivals in turn.
    """
    # Equal ratios give equal floats, and unequal ones unequal floats, below 2^26 baskets.
    confidence = run.counts[rules.itemset] / run.counts[rules.antecedent]
    matched = np.zeros(len(rules), bool)
    best_below, column_below = np.empty((0, 0)), dict[Codes, int]()
    for k, tests, column_of in _by_level(run, rules):
        own = confidence[tests].reshape(-1, len(column_of)).T  # (splits, itemsets)
        rival = np.zeros(own.shape) - 1
        for position, subsets in enumerate(run.levels[k - 1].frequent.subsets.T if k > 2 else ()):
            pairs = [
                (column, column_below[tuple(at - (at > position) for at in right)])
                for right, column in column_of.items()
                if position not in right and len(right) < k - 1
            ]
            here, there = map(list, zip(*pairs, strict=True))
            rival[here] = np.maximum(rival[here], best_below[there].take(subsets, axis=1))
        matched[tests] = (rival >= own).T.ravel()
        best_below, column_below = np.maximum(rival, own), column_of
    return matched


def _by_level(run: Run, rules: RuleTests) -> Iterator[tuple[int, slice, dict[Codes, int]]]:
    """Each L_k's tests. Its itemsets are all split alike: the positions on the right of each."""
    for k, level in enumerate(run.levels[1:], 2):
        if len(level.frequent):
            first, codes = rules.of(run.starts[k - 1]), run.codes(run.starts[k - 1])
            rights = (tuple(map(codes.index, run.codes(rules.consequent[at]))) for at in first)
            tests = slice(first.start, first.start + len(first) * len(level.frequent))
            yield k, tests, {right: column for column, right in enumerate(rights)}


def _counts(held: Array, bits: int) -> Array:
    """For each subset of the items, as a mask: how many of these baskets hold all of it."""
    counts = np.bincount(held, minlength=2**bits)
    for bit in range(bits):
        pairs = counts.reshape(-1, 2, 2**bit)
        pairs[:, 0] += pairs[:, 1]
    return counts
