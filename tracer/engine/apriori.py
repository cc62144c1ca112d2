"""The main loop: Figure 1 of Agrawal and Srikant (1994), a whole level at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from tracer.data.baskets import Array, Baskets
from tracer.engine.budget import Budget, Overrun
from tracer.engine.count import Counter
from tracer.engine.join import join
from tracer.engine.prune import prune
from tracer.engine.refusal import refusal
from tracer.engine.rules import try_rules
from tracer.engine.tables import only
from tracer.record.run import Candidates, Frequent, Level, Run
from tracer.record.settings import Settings

Phase = Literal["join", "count", "rules", "trial", "save"]
Progress = Callable[[Phase, int, float], None]  # the phase, its level, and the share of it done


def quietly(phase: Phase, k: int, done: float) -> None:
    """The progress of a run that nobody watches."""


def find_levels(
    baskets: Baskets, settings: Settings, progress: Progress, related: Array | None
) -> tuple[Level, ...]:
    """Find L_1, L_2, ... until one is empty. Past the limit, this raises Overrun."""
    levels = [keep_frequent(single_items(baskets), baskets.item_counts, settings.min_count)]
    singles = levels[0].frequent.rows
    counter = Counter(baskets, settings.min_count)

    with Budget(settings) as budget:
        while len(previous := levels[-1].frequent) and len(levels) != settings.max_size:
            k = len(levels) + 1
            budget.look_ahead(baskets, previous, singles)
            progress("join", k, 0)
            joins = join(previous, singles, settings.join, budget)
            candidates = prune(joins, previous, related)
            counts = counter.count(candidates, partial(progress, "count", k))
            levels.append(keep_frequent(candidates, counts, settings.min_count))
            budget.spend_on_frequent(len(levels[-1].frequent), k)
    return tuple(levels)


def single_items(baskets: Baskets) -> Candidates:
    """C_1: every item. The one subset of each is the empty set."""
    codes = np.arange(len(baskets.items), dtype=np.int32)
    return Candidates(None, codes[:, None], np.zeros_like(codes)[:, None], codes)


def keep_frequent(candidates: Candidates, counts: Array, min_count: int) -> Level:
    """L_k: the candidates that are in at least `min_count` baskets."""
    passed = np.flatnonzero(counts >= min_count)
    rows = only(candidates.kept, passed)
    itemsets, subsets = only(candidates.joined, rows), only(candidates.subsets, rows)
    return Level(candidates, counts, passed, Frequent(itemsets, subsets, only(counts, passed)))


def apriori(
    baskets: Baskets,
    settings: Settings,
    progress: Progress = quietly,
    related: Array | None = None,
) -> Run:
    """The frequent itemsets and then the rules, or TooLarge for a run past `settings.limit`.

    No frequent itemset holds both items of a row of `related`, an (n, 2) array of item codes.
    """

    def fits(other: Settings) -> bool:
        try:
            find_levels(baskets, other, lambda *_: progress("trial", 0, 0), related)
        except Overrun:
            return False
        return True

    try:
        run = Run(baskets, settings, find_levels(baskets, settings, progress, related))
    except Overrun as overrun:
        # Its traceback holds the levels so far, and a notebook would keep them for good.
        overrun.__traceback__ = overrun.__context__ = None
        raise refusal(overrun, settings, len(baskets), fits) from None
    if settings.min_confidence is None:
        return run
    rules = try_rules(run, settings.min_confidence, lambda k: progress("rules", k, 0))
    return replace(run, rules=rules)
