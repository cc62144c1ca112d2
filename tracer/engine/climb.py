"""Climbing a hierarchy for rare items only, so that the frequencies become alike."""

import numpy as np

from tracer.data.hierarchy import TOP, Placed
from tracer.record.climb import ClimbRun


def climb(placed: Placed, min_count: int | None) -> ClimbRun:
    """From the deepest level up, whatever is in too few baskets is replaced by its parent.

    With no `min_count`, too few is below the average count of an item.
    """
    tree, at = placed.tree, placed.nodes.copy()
    average = -(-len(placed.baskets.codes) // max(len(at), 1))
    least = min_count or max(average, 1)
    counts = np.zeros(len(tree.names), int)
    for level in range(tree.depth, 0, -1):
        items = np.flatnonzero(tree.levels[at] == level)
        counts += placed.counts(items, at[items])
        rare = items[(counts[at[items]] < least) & (tree.parents[at[items]] != TOP)]
        at[rare] = tree.parents[at[rare]]
    return ClimbRun(placed, least, min_count is None, counts, at)
