"""Apriori across the levels of a hierarchy (Srikant and Agrawal, 1995)."""

from dataclasses import replace

from tracer.data.baskets import Array, Baskets
from tracer.engine.apriori import apriori
from tracer.record.run import Run
from tracer.record.settings import Settings


def across_levels(baskets: Baskets, settings: Settings, related: Array) -> Run:
    """The baskets hold their items' ancestors. A row of `related` is an item and an ancestor."""
    run = apriori(baskets, settings, related=related)
    levels = (
        replace(level, candidates=replace(level.candidates, related=related))
        for level in run.levels
    )
    return replace(run, levels=tuple(levels))
