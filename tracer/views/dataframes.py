"""The results as DataFrames, with mlxtend's column names and frozensets."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from tracer.data.baskets import Array
from tracer.record.measures import MEASURES, column
from tracer.record.run import RuleTests, Run, Verdict
from tracer.words.catalogue import TracerError, say

if TYPE_CHECKING:
    from pandas import DataFrame


def itemsets_frame(run: Run, numbers: Array | None = None) -> "DataFrame":
    """All the frequent itemsets, or those with these ascending `numbers`."""
    from pandas import DataFrame

    numbers = np.arange(run.starts[-1]) if numbers is None else numbers
    counts = run.counts[numbers].astype(np.int64)
    support = counts / len(run.baskets)
    return DataFrame({"support": support, "itemsets": _frozensets(run, numbers), "count": counts})


def rules_frame(run: Run, weak: bool = False) -> "DataFrame":
    from pandas import DataFrame

    if run.rules is None:
        raise TracerError(say("tables.no_rule_phase"))
    rules = run.rules
    chosen = np.flatnonzero(rules.verdict != Verdict.SKIPPED) if weak else rules.strong
    antecedents, consequents = rules.antecedent[chosen], rules.consequent[chosen]
    needed = np.zeros(run.starts[-1], bool)
    needed[antecedents] = needed[consequents] = True
    sets = np.empty(len(needed), object)
    sets[needed] = _frozensets(run, np.flatnonzero(needed))
    xy, x, y = rule_counts(run, rules, chosen)
    columns = {
        "antecedents": sets[antecedents],
        "consequents": sets[consequents],
        **{name: column(name, xy, x, y, len(run.baskets)) for name in MEASURES},
        "count": xy,
        "antecedent count": x,
        "consequent count": y,
    }
    if weak:
        columns["strong"] = rules.verdict[chosen] == Verdict.STRONG
    return DataFrame(columns, copy=False)


def rule_counts(run: Run, rules: RuleTests, chosen: Array) -> tuple[Array, Array, Array]:
    """The counts of X ∪ Y, X and Y, for the `chosen` tests."""
    counts = run.counts.astype(np.int64)
    xy, x, y = (
        counts[part[chosen]] for part in (rules.itemset, rules.antecedent, rules.consequent)
    )
    return xy, x, y


def _frozensets(run: Run, numbers: Array) -> Array:
    items = np.fromiter(run.baskets.items, object, len(run.baskets.items))
    sets: list[frozenset[object]] = []
    by_level = np.split(numbers, numbers.searchsorted(run.starts[1:-1]))
    with _collector_paused():
        for level, start, chosen in zip(run.levels, run.starts, by_level, strict=False):
            columns = items[level.frequent.rows[chosen - start].T].tolist()
            sets += map(frozenset, zip(*columns, strict=True))
    return np.fromiter(sets, object, len(sets))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """New frozensets hold no cycles, yet every few hundred would set off a search for some."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
