"""A run's strong rules, sorted and filtered, with those that say little pointed out."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from tracer.data.baskets import Array, Codes
from tracer.data.names import Names
from tracer.engine.simpler import has_simpler
from tracer.explain import measures as words
from tracer.explain.evidence import first_rows, headers
from tracer.record.closed import containing
from tracer.record.contingency import MOST_BASKETS, WORKED, Contingency
from tracer.record.lazy import Lazy
from tracer.record.measures import column
from tracer.record.run import Run
from tracer.record.settings import exact_number
from tracer.views.dataframes import rule_counts
from tracer.words import notation
from tracer.words.catalogue import TracerError, choose, say
from tracer.words.document import Block
from tracer.words.options import switch

SHOWS = ("all", "useful", "low_lift", "redundant")
_ALWAYS = ("support", "confidence", "lift")


class StrongRules:
    """The counts and flags of every strong rule. A rule is given by its position among them."""

    def __init__(self, run: Run) -> None:
        if run.rules is None:
            raise TracerError(say("tables.no_rule_phase"))
        self.run, self.tests, self.names = run, run.rules, Names(run.baskets.items)
        self.xy, self.x, self.y = rule_counts(run, run.rules, run.rules.strong)
        self.low_lift = self.xy * len(run.baskets) <= self.x * self.y
        self.redundant = has_simpler(run, run.rules)[run.rules.strong]

    def __len__(self) -> int:
        return len(self.xy)

    def sides(self, rule: int) -> tuple[Codes, Codes]:
        tests, at = self.tests, self.tests.strong[rule]
        return self.run.codes(int(tests.antecedent[at])), self.run.codes(int(tests.consequent[at]))

    def table(self, rule: int) -> Contingency:
        left, right = map(self.run.baskets.named, self.sides(rule))
        xy, x, y = (int(counts[rule]) for counts in (self.xy, self.x, self.y))
        return Contingency(left, right, xy, x, y, len(self.run.baskets))

    def values(self, measure: str, rules: Array) -> Array:
        return column(measure, self.xy[rules], self.x[rules], self.y[rules], len(self.run.baskets))

    def holding(self, side: Array, written: object) -> Array:
        """Whether this side of each rule has all these items."""
        holds: Array = containing(self.run, self.names.itemset(written))[side[self.tests.strong]]
        return holds


@dataclass(frozen=True, eq=False)
class Listing:
    source: StrongRules
    kept: Array  # the rules that pass the filters
    sort: str
    ascending: bool

    @cached_property
    def rules(self) -> Array:
        """In order. Ties stay in the run's order, and a measure that is undefined comes last."""
        values = self.source.values(self.sort, self.kept)
        return self.kept[np.argsort(values if self.ascending else -values, kind="stable")]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys([*_ALWAYS, self.sort]))

    def summary(self) -> str:
        source = self.source
        if not len(source):
            return say("measures.rules.no_rules")
        flagged = {"low_lift": source.low_lift.sum(), "redundant": source.redundant.sum()}
        sort = say(f"measures.name.{self.sort}")
        return say(
            "measures.rules.summary", n=len(source), kept=len(self.kept), sort=sort, **flagged
        )

    def header(self) -> list[str]:
        measures = (say(f"measures.name.{name}") for name in self.columns)
        return [*headers("rule"), *measures, say("measures.rules.remark")]

    def row(self, rule: int) -> list[str]:
        table = self.source.table(rule)
        flags = {"low_lift": self.source.low_lift, "redundant": self.source.redundant}
        remarks = (say(f"measures.show.{key}") for key, flagged in flags.items() if flagged[rule])
        values = (words.shown(table, name) for name in self.columns)
        return [words.rule_name(table), *values, "; ".join(remarks)]

    def blocks(self, most: int) -> Iterator[Block]:
        yield self.summary()
        rows = Lazy(len(self.rules), lambda at: self.row(int(self.rules[at])))
        yield from first_rows(self.header(), rows, most)


def select(
    source: StrongRules,
    *,
    sort: str = "lift",
    ascending: bool = False,
    show: str = "all",
    items: object = None,
    antecedent: object = None,
    consequent: object = None,
    min_lift: object = None,
) -> Listing:
    keep = {
        "all": np.ones(len(source), bool),
        "useful": ~(source.low_lift | source.redundant),
        "low_lift": source.low_lift.copy(),
        "redundant": source.redundant.copy(),
    }[choose("show", show, SHOWS)]
    sides = (source.tests.itemset, source.tests.antecedent, source.tests.consequent)
    for side, written in zip(sides, (items, antecedent, consequent), strict=True):
        if written is not None:
            keep &= source.holding(side, written)
    if min_lift is not None:
        keep &= source.values("lift", np.arange(len(source))) >= _number(min_lift)
    order = words.measure_meant(sort, WORKED), switch("ascending", ascending)
    return Listing(source, np.flatnonzero(keep), *order)


def _number(written: object) -> float:
    """A lift is the float nearest to its ratio, so one that equals the threshold meets it."""
    if (least := exact_number("min_lift", written)) is None:
        raise TracerError(say("measures.error.min_lift", got=notation.name(written)))
    return float(min(max(least, Fraction(0)), Fraction(MOST_BASKETS)))  # no lift is outside these
