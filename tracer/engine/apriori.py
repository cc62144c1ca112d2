"""The main loop: Figure 1 of Agrawal and Srikant (1994), a whole level at a time."""

from dataclasses import replace

import numpy as np

from tracer.data.baskets import Array, Baskets
from tracer.engine.budget import Budget
from tracer.engine.count import Counter
from tracer.engine.join import join
from tracer.engine.prune import prune
from tracer.engine.rules import try_rules
from tracer.record.run import Candidates, Frequent, Level, Run
from tracer.record.settings import Settings


def apriori(baskets: Baskets, settings: Settings) -> Run:
    """Find L_1, L_2, ... until one is empty, and then the rules."""
    budget = Budget(settings.limit)
    counter = Counter(baskets, settings.min_count)

    levels = [keep_frequent(single_items(baskets), counter.item_counts, settings.min_count)]
    while len(levels[-1].frequent) and len(levels) != settings.max_size:
        previous = levels[-1].frequent
        joins = join(previous, levels[0].frequent.rows, settings.join, budget)
        candidates = prune(joins, previous)
        counts = counter.count(candidates.joined[candidates.kept])
        levels.append(keep_frequent(candidates, counts, settings.min_count))

    run = Run(baskets, settings, tuple(levels))
    if settings.min_confidence is None:
        return run
    return replace(run, rules=try_rules(run, settings.min_confidence, budget))


def single_items(baskets: Baskets) -> Candidates:
    """C_1: every item. The one subset of each is the empty set."""
    codes = np.arange(len(baskets.items), dtype=np.int32)
    return Candidates(None, codes[:, None], np.zeros_like(codes)[:, None], codes)


def keep_frequent(candidates: Candidates, counts: Array, min_count: int) -> Level:
    """L_k: the candidates that are in at least `min_count` baskets."""
    passed = np.flatnonzero(counts >= min_count)
    rows = candidates.kept[passed]
    frequent = Frequent(candidates.joined[rows], candidates.subsets[rows], counts[passed])
    return Level(candidates, counts, passed, frequent)
