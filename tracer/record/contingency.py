"""A rule's 2×2 table, the exact value of each measure, and the steps that work them out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf, isqrt, sqrt

from tracer.data.baskets import Itemset
from tracer.record.measures import FURTHER, MEASURES
from tracer.record.steps import Rule, Step
from tracer.record.timeline import Chapter
from tracer.words.catalogue import TracerError, say

CELLS = ("both", "x_only", "y_only", "neither")
# The measures that are worked out, in order, and the cells that each depends on.
WORKED = {
    "support": CELLS,
    "confidence": CELLS[:2],
    "lift": CELLS,
    "interest": CELLS,
    "leverage": CELLS,
    "conviction": CELLS,
    "all_confidence": CELLS[:3],
    "max_confidence": CELLS[:3],
    "kulczynski": CELLS[:3],
    "jaccard": CELLS[:3],
    "cosine": CELLS[:3],
    "imbalance": CELLS[:3],
    "chi_square": CELLS,
}
FIRST_MEASURE = 2  # its step, after the observed table and the expected one
MOST_BASKETS = 10**30  # so that the digits of `Root.nearly` tell any cosine from 0 and from 1


@dataclass(frozen=True)
class Root:
    """An irrational square root, kept exact."""

    square: Fraction

    def __float__(self) -> float:
        return sqrt(self.square)

    def nearly(self) -> Fraction:
        """Forty digits of it, and a third of the next so that they are not taken to be all."""
        return (isqrt(int(self.square * 10**80)) + Fraction(1, 3)) / 10**40

    def __repr__(self) -> str:
        return f"√({self.square})"


Value = Fraction | Root | float | None  # the one float is infinity, and None is undefined


@dataclass(frozen=True)
class Contingency:
    """Of n baskets, x hold the antecedent X, y hold the consequent Y, and xy hold both."""

    antecedent: Itemset
    consequent: Itemset
    xy: int
    x: int
    y: int
    n: int

    def __post_init__(self) -> None:
        if self.n > MOST_BASKETS:
            raise TracerError(say("measures.error.too_many"))

    @property
    def observed(self) -> dict[str, int]:
        xy, x, y, n = self.xy, self.x, self.y, self.n
        return dict(zip(CELLS, (xy, x - xy, y - xy, n - x - y + xy), strict=True))

    @property
    def expected(self) -> dict[str, Fraction]:
        """If X and Y were independent: the row's total × the column's total / n."""
        return {cell: Fraction(row * column, self.n) for cell, (row, column) in self.totals.items()}

    @property
    def totals(self) -> dict[str, tuple[int, int]]:
        """Of each cell's row and column."""
        rows, columns = (self.x, self.n - self.x), (self.y, self.n - self.y)
        return dict(zip(CELLS, ((row, each) for row in rows for each in columns), strict=True))

    def value(self, measure: str) -> Value:
        if measure == "cosine":
            square = self.value("cosine squared")
            return _root(square) if isinstance(square, Fraction) else square
        above, below = (MEASURES | FURTHER)[measure](self.xy, self.x, self.y, self.n)
        return Fraction(int(above), int(below)) if below else inf if above else None

    def with_neither(self, more: int) -> "Contingency":
        return replace(self, n=self.n + more)


def comparable(value: Fraction | Root | float) -> Fraction | float:
    """A value as a number that can be compared exactly with another."""
    return value.nearly() if isinstance(value, Root) else value


def table_of(rule: Rule) -> Contingency:
    counts = rule.count, rule.antecedent_count, rule.consequent_count, rule.total
    return Contingency(rule.antecedent, rule.consequent, *counts)


class Observed(Step):
    table: Contingency


class Expected(Step):
    table: Contingency


class Measure(Step):
    table: Contingency
    name: str

    @property
    def value(self) -> Value:
        return self.table.value(self.name)


class Judgement(Step):
    """Whether the rule tells us anything."""

    table: Contingency
    strong: bool  # whether a run found it so
    simpler: Contingency | None  # a rule with fewer items on the left that is as confident


def chapters(judged: Judgement) -> Iterator[Chapter]:
    table = judged.table
    yield Chapter("observed", 0, 1, lambda _: Observed(table))
    yield Chapter("expected", 0, 1, lambda _: Expected(table))
    yield from (_working(table, name) for name in WORKED)
    yield Chapter("judgement", 0, 1, lambda _: judged)


def _working(table: Contingency, name: str) -> Chapter:
    return Chapter(name, 0, 1, lambda _: Measure(table, name))


def _root(square: Fraction) -> Fraction | Root:
    root = Fraction(isqrt(square.numerator), isqrt(square.denominator))
    return root if root * root == square else Root(square)
