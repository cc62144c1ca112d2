"""The results as DataFrames, with mlxtend's column names and frozensets."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from tracer.data.baskets import Array
from tracer.engine.budget import most_in_a_table
from tracer.record.measures import MEASURES, column
from tracer.record.run import RuleTests, Run, Verdict
from tracer.record.settings import LIMIT
from tracer.words.catalogue import TracerError, say

if TYPE_CHECKING:
    from pandas import DataFrame

_RULES_AT_ONCE = 1 << 14


def itemsets_frame(run: Run, numbers: Array | None = None) -> "DataFrame":
    """All the frequent itemsets, or those with these ascending `numbers`."""
    from pandas import DataFrame

    numbers = np.arange(run.starts[-1]) if numbers is None else numbers
    if len(numbers) > (most := most_in_a_table(run.settings.limit)):
        more = f"{max(run.settings.limit, LIMIT) * ceil(len(numbers) / most):_}"
        raise TracerError(say("limits.table", itemsets=len(numbers), most=most, more=more))
    counts = run.counts[numbers].astype(np.int64)
    sets = _frozensets(run, numbers)[numbers]
    columns = {"support": counts / len(run.baskets), "itemsets": sets, "count": counts}
    return DataFrame(columns, copy=False)


def rules_frame(run: Run, weak: bool = False) -> "DataFrame":
    from pandas import DataFrame, Series

    if run.rules is None:
        raise TracerError(say("tables.no_rule_phase"))
    rules = run.rules
    chosen = np.flatnonzero(rules.verdict != Verdict.SKIPPED) if weak else rules.strong
    antecedents, consequents = rules.antecedent[chosen], rules.consequent[chosen]
    sets = _frozensets(run, antecedents, consequents)
    xy, x, y = rule_counts(run, rules, chosen)
    columns = {
        # With no dtype, pandas would take five times the memory to find that these are objects.
        "antecedents": Series(sets[antecedents], dtype=object, copy=False),
        "consequents": Series(sets[consequents], dtype=object, copy=False),
        **_measures(xy, x, y, len(run.baskets)),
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


def _measures(xy: Array, x: Array, y: Array, baskets: int) -> dict[str, Array]:
    """Some rules at a time, so that the working of millions takes no memory of its own."""
    columns = {name: np.empty(len(xy)) for name in MEASURES}
    for start in range(0, len(xy), _RULES_AT_ONCE):
        some = slice(start, start + _RULES_AT_ONCE)
        for name, values in columns.items():
            values[some] = column(name, xy[some], x[some], y[some], baskets)
    return columns


def _frozensets(run: Run, *numbers: Array) -> Array:
    """A frozenset or None for each frequent itemset. Those with these `numbers` have one.

    Each is its start joined with its last item, which is much quicker than hashing every item.
    """
    needed, sets = np.zeros(run.starts[-1], bool), np.empty(run.starts[-1], object)
    for some in numbers:
        needed[some] = True
    needed_in, sets_in = np.split(needed, run.starts[1:-1]), np.split(sets, run.starts[1:-1])
    tables = [level.frequent for level in run.levels]
    for at in range(len(tables) - 1, 0, -1):
        needed_in[at - 1][tables[at].subsets[:, -1][needed_in[at]]] = True

    alone, singles = np.empty(len(run.baskets.items), object), tables[0].rows[:, 0]
    with _collector_paused():
        sets_in[0][:] = [frozenset([item]) for item in run.baskets.named(singles.tolist())]
        alone[singles] = sets_in[0]
        for at, table in enumerate(tables[1:], 1):
            rows = np.flatnonzero(needed_in[at])
            starts, lasts = table.subsets[:, -1][rows], table.rows[:, -1][rows]
            sets_in[at][rows] = sets_in[at - 1][starts] | alone[lasts]
    return sets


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
