"""Closed and maximal itemsets, from the counts that a run already has."""

from dataclasses import replace

import numpy as np

from tracer.data.baskets import Array
from tracer.engine.apriori import find_levels, quietly
from tracer.engine.budget import Overrun
from tracer.record.closed import Witnesses
from tracer.record.run import MISSING, Run
from tracer.words.catalogue import TracerError, say


def find_witnesses(run: Run) -> Witnesses:
    """An itemset is closed if no superset has its count, and maximal if none is frequent.

    Counts only fall as items are added, so the supersets of one item more settle both.
    """
    judged, max_size = run.starts[-1], None
    if len(run.levels[-1].frequent):  # max_size stopped the run
        run, size = _one_level_further(run), len(run.levels)
        max_size = size if run.starts[-1] > judged else None
    return Witnesses(run, _commonest_supersets(run)[:judged], max_size)


def _commonest_supersets(run: Run) -> Array:
    """Each itemset of L_k offers itself to its k subsets, and each subset keeps its best offer."""
    total = run.starts[-1]
    best = np.zeros(total, np.int64)
    # An offer is one number: the count, and below it a rank in which the earlier itemset wins.
    offers = run.counts.astype(np.int64) << 32 | np.arange(total, 0, -1)
    for k, level in enumerate(run.levels[1:], 2):
        below, own = best[run.starts[k - 2] :], offers[run.starts[k - 1] : run.starts[k]]
        for subsets in level.frequent.subsets.T:
            np.maximum.at(below, subsets, own)
    return np.where(best > 0, total - (best & 0xFFFF_FFFF), MISSING)


def _one_level_further(run: Run) -> Run:
    k = len(run.levels)
    settings = replace(run.settings, max_size=k + 1, min_confidence=None, join="prefix")
    try:
        levels = find_levels(run.baskets, settings, quietly, run.related)
    except Overrun:
        raise TracerError(say("closed.error.too_large", k=k, limit=settings.limit)) from None
    return Run(run.baskets, settings, (*run.levels, levels[k]))
