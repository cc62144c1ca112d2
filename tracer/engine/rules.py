"""The rule phase: split each frequent itemset in two, and test the confidence."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil

import numpy as np

from tracer.data.baskets import Array
from tracer.record.run import RuleTests, Run, Verdict


def try_rules(
    run: Run, min_confidence: Fraction, starting: Callable[[int], None] = lambda k: None
) -> RuleTests:
    """X ⇒ Y is strong if count(X ∪ Y) ≥ min_confidence × count(X). No basket is read again."""
    way = run.settings.consequents
    needed = counts_needed(run.counts, min_confidence)
    smaller = _subset_numbers(run)
    parts: list[tuple[Array, ...]] = [(np.empty(0, np.int32),) * 3 + (np.empty(0, np.int8),)]
    for k, level in enumerate(run.levels[1:], 2):
        if not len(level.frequent):
            break
        starting(k)
        itemsets = np.arange(run.starts[k - 1], run.starts[k], dtype=np.int32)
        split = single_splits if way == "single" else all_splits
        antecedents, consequents = split(run, k, smaller)
        strong = run.counts[itemsets, None] >= needed[antecedents]
        verdicts = strong.astype(np.int8)
        if way == "pruned":
            verdicts[ruled_out(strong, k)] = Verdict.SKIPPED
        tried = (itemsets.repeat(strong.shape[1]), antecedents, consequents, verdicts)
        parts.append(tuple(array.ravel() for array in tried))
    return RuleTests(*map(np.concatenate, zip(*parts, strict=True)))


def counts_needed(counts: Array, min_confidence: Fraction) -> Array:
    """For each antecedent, the least count of X ∪ Y that makes a rule strong, worked exactly."""
    distinct, which = np.unique(counts, return_inverse=True)
    return np.array([ceil(min_confidence * n) for n in distinct.tolist()], np.int32)[which]


def single_splits(run: Run, k: int, smaller: Array) -> tuple[Array, Array]:
    """The antecedents and consequents, (itemsets, k), of L_k's rules with one item on the right."""
    items = run.levels[k - 1].frequent.rows[:, ::-1]
    antecedents = smaller[run.starts[k - 1] : run.starts[k], k - 1 :: -1]
    return antecedents, run.levels[0].frequent.rows[:, 0].searchsorted(items).astype(np.int32)


def all_splits(run: Run, k: int, smaller: Array) -> tuple[Array, Array]:
    """The antecedents and consequents, (itemsets, 2^k - 2), of all of L_k's rules."""
    # Column m is the itemset without the items whose bits are set in m; its last item is bit 0.
    subsets = np.arange(run.starts[k - 1], run.starts[k], dtype=np.int32)[:, None]
    for position in reversed(range(k)):
        subsets = np.hstack((subsets, smaller[:, position][subsets]))
    masks = _consequent_masks(k)
    return subsets.take(masks, axis=1), subsets.take(2**k - 1 - masks, axis=1)


def ruled_out(strong: Array, k: int) -> Array:
    """ap-genrules: a rule is skipped if a consequent one item smaller is not strong."""
    masks = _consequent_masks(k)
    failed = np.zeros((len(strong), 2**k), bool)
    failed[:, masks] = ~strong
    skipped = np.zeros_like(strong)
    for bit in (1 << position for position in range(k)):
        skipped |= failed[:, masks & ~bit] & (masks & bit > 0)
    return skipped


def _consequent_masks(k: int) -> Array:
    """Every consequent of a k-itemset as bits, the smaller ones first."""
    return np.argsort(np.bitwise_count(np.arange(2**k)), kind="stable")[1:-1]


def _subset_numbers(run: Run) -> Array:
    """For each frequent itemset and position, the number of the itemset without that item."""
    smaller = np.zeros((run.starts[-1], len(run.levels)), np.int32, order="F")
    for k, level in enumerate(run.levels[1:], 2):
        smaller[run.starts[k - 1] : run.starts[k], :k] = level.frequent.subsets + run.starts[k - 2]
    return smaller
