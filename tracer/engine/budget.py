"""The limit on what one run may record, checked before the memory is taken."""

from dataclasses import dataclass, replace
from math import comb
from typing import Literal, Self

from tracer.data.baskets import Array, Baskets
from tracer.record.run import Frequent
from tracer.record.settings import LIMIT, Settings

Work = Literal["joins", "rules", "length", "memory"]


class Overrun(Exception):
    """Level k needs this many joins or rule tests, and there is no room for them."""

    def __init__(self, work: Work, k: int, needed: int, total: int, max_size: int) -> None:
        self.work, self.k, self.needed = work, k, needed
        self.total = total  # with those of the levels before
        self.max_size = max_size  # the largest that fits


def most_in_a_table(limit: int) -> int:
    """How many itemsets a DataFrame may hold: a frozenset takes several times a join's memory."""
    return max(limit, LIMIT) // 5


@dataclass
class Budget:
    settings: Settings
    spent: int = 0
    itemsets: int = 0
    k: int = 2  # the level in hand
    max_size: int = 1  # the last level at which the run and its table of itemsets both fit

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        """A machine may have less memory than the limit allows for. That is an overrun too."""
        if isinstance(error, MemoryError):
            raise Overrun("memory", self.k, 0, self.spent, min(self.max_size, self.k - 1))

    def spend_on_joins(self, joins: int, k: int) -> None:
        self._spend("joins", joins, k)

    def spend_on_frequent(self, itemsets: int, k: int) -> None:
        """L_k's rules are tested last, but paid for now, so that a hopeless run stops early."""
        if self.settings.min_confidence is not None and k > 1:
            each = k if self.settings.consequents == "single" else 2**k - 2
            self._spend("rules", itemsets * each, k)
        self.itemsets += itemsets
        if self.itemsets <= most_in_a_table(self.settings.limit):
            self.max_size = k

    def look_ahead(self, baskets: Baskets, frequent: Frequent, singles: Array) -> None:
        """If L_k is just the subsets of one long frequent itemset, so is every later level.

        Their sizes are then binomial coefficients, and an overrun is known without the work.
        """
        rows, k = frequent.rows, frequent.rows.shape[1]
        if k < 2 or not len(rows):
            return
        alike = frequent.subsets[:, -1].searchsorted(frequent.subsets[0, -1], side="right")
        if len(rows) != comb(k - 1 + int(alike), k):
            return
        items = [*rows[0, :-1].tolist(), *rows[:alike, -1].tolist()]
        try:
            replace(self)._spend_on_subsets(items, singles, k + 1)
        except Overrun:
            if len(baskets.holding(items)) >= self.settings.min_count:
                raise

    def _spend_on_subsets(self, items: list[int], singles: Array, start: int) -> None:
        n = len(items)
        later = (len(singles) - singles[:, 0].searchsorted(items, side="right")).tolist()
        for k in range(start, min(n + 1, self.settings.max_size or n + 1) + 1):
            match self.settings.join:
                case "prefix":
                    joins = comb(n, k)
                case "overlap":
                    joins = comb(n, k) * comb(k, 2)
                case "extend":
                    joins = sum(comb(last, k - 2) * later[last] for last in range(n))
            self.spend_on_joins(joins, k)
            self.spend_on_frequent(comb(n, k), k)

    def _spend(self, work: Work, needed: int, k: int) -> None:
        self.spent += needed
        self.k = k
        if self.spent > self.settings.limit:
            raise Overrun(work, k, needed, self.spent, self.max_size)
