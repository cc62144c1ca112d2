"""The main loop of GSP (Srikant and Agrawal, 1996), without time windows or gaps."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from tracer.data.baskets import Array
from tracer.data.sequences import OPENS, Sequences
from tracer.engine.apriori import keep_frequent
from tracer.engine.budget import Budget, Overrun
from tracer.engine.gsp.candidates import join, prune
from tracer.engine.gsp.count import Counter, customers_by_item
from tracer.engine.refusal import refusal
from tracer.engine.rules import counts_needed
from tracer.record.run import Candidates, Level, RuleTests
from tracer.record.sequences import SequenceRun
from tracer.record.settings import LIMIT, Settings

_DEEP = 12  # items; past this level, a run is weighed by its length too
_LEAST_JOINS = 6400  # a level with fewer takes as long as with this many


def find_levels(sequences: Sequences, settings: Settings) -> tuple[Level, ...]:
    """Find L_1, L_2, ... until one is empty. Level k has the sequences of k items in all."""
    codes = np.arange(len(sequences.baskets.items), dtype=np.int32)
    singles = Candidates(None, codes[:, None] << 1 | OPENS, np.zeros_like(codes)[:, None], codes)
    levels = [keep_frequent(singles, customers_by_item(sequences), settings.min_count)]
    counter = Counter(sequences, levels[0].passed)

    with _Budget(replace(settings, min_confidence=None)) as budget:
        while len(previous := levels[-1].frequent) and len(levels) != settings.max_size:
            candidates = prune(join(previous, budget), previous)
            levels.append(keep_frequent(candidates, counter.count(candidates), settings.min_count))
            if settings.min_confidence is not None:
                budget.spend_on_rules(levels[-1].frequent.rows)
            budget.spend_on_frequent(len(levels[-1].frequent), len(levels))
    return tuple(levels)


def gsp(sequences: Sequences, settings: Settings) -> SequenceRun:
    """The frequent sequences and then the rules, or TooLarge for a run past `settings.limit`."""

    def fits(other: Settings) -> bool:
        try:
            find_levels(sequences, other)
        except Overrun:
            return False
        return True

    try:
        run = SequenceRun(sequences, settings, find_levels(sequences, settings))
    except Overrun as overrun:
        overrun.__traceback__ = overrun.__context__ = None  # they hold the levels so far
        raise refusal(overrun, settings, len(sequences), fits) from None
    if settings.min_confidence is None:
        return run
    return replace(run, rules=try_rules(run, settings.min_confidence))


def try_rules(run: SequenceRun, min_confidence: Fraction) -> RuleTests:
    """Cut each frequent sequence between two baskets, into "X, then later Y"."""
    parts: list[tuple[Array, ...]] = [(np.empty(0, np.int64),) * 3]
    for k, level in enumerate(run.levels[1:], 2):
        rows, cuts = (level.frequent.rows[:, 1:] & OPENS).nonzero()
        before, after = _ends(run, k, -1)[rows, cuts], _ends(run, k, 0)[rows, k - 2 - cuts]
        parts.append((rows + run.starts[k - 1], before, after))
    whole, before, after = map(np.concatenate, zip(*parts, strict=True))
    strong = run.counts[whole] >= counts_needed(run.counts, min_confidence)[before]
    return RuleTests(whole, before, after, strong.astype(np.int8))


def _ends(run: SequenceRun, k: int, side: int) -> Array:
    """For each of L_k, the numbers of what is left of it at 1, 2, ... k - 1 items, as items are
    dropped from its front (side 0) or its back (side -1)."""
    rows, ends = np.arange(len(run.levels[k - 1].frequent)), []
    for size in range(k - 1, 0, -1):
        rows = run.levels[size].frequent.subsets[rows, side]
        ends.append(rows + run.starts[size - 1])
    return np.column_stack(ends[::-1])


class _Budget(Budget):
    def spend_on_joins(self, joins: int, k: int) -> None:
        """Each join of a deep level takes k passes and holds k items, so fewer of them fit.

        With the usual limit, even a single sequence stops at 125 items.
        """
        weight = max(joins, _LEAST_JOINS) * k * k // 10
        if k > _DEEP and joins and weight > max(self.settings.limit, LIMIT):
            raise Overrun("length", k, joins, max(weight, self.spent + joins), self.max_size)
        super().spend_on_joins(joins, k)

    def spend_on_rules(self, rows: Array) -> None:
        """A sequence has a rule for each basket but its first."""
        self._spend("rules", int((rows[:, 1:] & OPENS).sum()), rows.shape[1])
