"""The four counts behind a rule, from baskets or as given, and what miscounting makes of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tracer.data.baskets import Codes
from tracer.data.names import Names
from tracer.exercises.givens import MOST_BASKETS, run_data
from tracer.exercises.student import MISCOUNTS, Counter, holding_all
from tracer.explain.why import why_rule
from tracer.record.history import History
from tracer.record.measures import MEASURES
from tracer.record.run import Run
from tracer.record.settings import whole
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Table


@dataclass(frozen=True)
class FourCounts:
    """How many baskets hold both x and y, only one of them, or neither."""

    both: int
    x_only: int
    y_only: int
    neither: int
    x: str = "X"
    y: str = "Y"

    def __post_init__(self) -> None:
        for cell in ("both", "x_only", "y_only", "neither"):
            object.__setattr__(self, cell, whole(cell, getattr(self, cell), least=0))


class Counts(NamedTuple):
    """Of n baskets, x hold X, y hold Y, and xy hold both."""

    xy: int
    x: int
    y: int
    n: int

    def measure(self, name: str) -> Fraction | None:
        above, below = MEASURES[name](*self)
        return Fraction(above, below) if below else None

    def turned(self) -> "Counts":
        return Counts(self.xy, self.y, self.x, self.n)


@dataclass(frozen=True)
class RuleCase:
    """A rule that is asked about, wherever its counts come from."""

    names: dict[str, str]  # of the rule, its sides and their union
    counts: Counts
    miscounts: list[tuple[str, Counts]]
    data: tuple[Block, ...] = ()
    givens: tuple[Block, ...] = ()
    step: int | None = None


def rule_counts(run: Run, left: Codes, right: Codes, counter: Counter = holding_all) -> Counts:
    sides = (tuple(sorted(left + right)), left, right)
    xy, x, y = (counter(run.baskets, codes) for codes in sides)
    return Counts(xy, x, y, len(run.baskets))


def rule_case(source: History | FourCounts, rule: object) -> RuleCase:
    if isinstance(source, FourCounts):
        return _case_of_counts(source, rule)
    run, named = source.run, source.run.baskets.named
    left, right = telling_rule(run) if rule is None else _sides(Names(run.baskets.items), rule)
    step, counts = why_rule(source, left, right).step, rule_counts(run, left, right)
    miscounts = []
    for kind, counter in MISCOUNTS.items():
        wrong = rule_counts(run, left, right, counter)
        miscounts += [(kind, counts._replace(xy=wrong.xy)), (kind, wrong)]
    miscounts.append(("any_item", counts._replace(xy=counts.x + counts.y - counts.xy)))
    names = _names(named(left), named(right))
    if len(run.baskets) > MOST_BASKETS:  # too many to show, so the counts are given
        return RuleCase(names, counts, [], givens=tuple(_two_by_two(names, counts)), step=step)
    return RuleCase(names, counts, miscounts, run_data(run), step=step)


def _case_of_counts(four: FourCounts, rule: object) -> RuleCase:
    x, y = four.both + four.x_only, four.both + four.y_only
    counts = Counts(four.both, x, y, x + four.y_only + four.neither)
    sides = [(four.x,), (four.y,)]
    givens = tuple(_two_by_two(_names(*sides), counts))
    if rule is not None:
        asked = _sides(Names([four.x, four.y]), rule)
        if sorted(asked) != [(0,), (1,)]:
            raise TracerError(say("questions.error.not_rule"))
        counts, sides = (counts.turned(), sides[::-1]) if asked[0] == (1,) else (counts, sides)
    xy, x, y, _ = counts
    miscounts = [
        ("cell_for_total", counts._replace(x=x - xy, y=y - xy)),
        ("any_item", counts._replace(xy=x + y - xy)),
    ]
    return RuleCase(_names(*sides), counts, miscounts, givens=givens)


def _two_by_two(names: dict[str, str], counts: Counts) -> Iterator[Block]:
    xy, x, y, n = counts
    left, right = names["left"], names["right"]
    without_left, without_right = (
        say("questions.given.without", items=each) for each in (left, right)
    )
    rows = [(left, xy, x - xy), (without_left, y - xy, n - x - y + xy)]
    header = (say("tables.baskets"), right, without_right)
    yield Table(header, [(side, f"{first:,}", f"{second:,}") for side, first, second in rows])


def _names(left: tuple[object, ...], right: tuple[object, ...]) -> dict[str, str]:
    sides = {"left": notation.itemset(left), "right": notation.itemset(right)}
    return {"rule": notation.rule(left, right), **sides}


def _sides(names: Names, rule: object) -> tuple[Codes, Codes]:
    is_pair = isinstance(rule, tuple | list) and len(rule) == 2
    sides = [names.itemset(side) for side in rule] if is_pair else names.sides(rule)  # type: ignore[attr-defined]
    if len(sides) != 2:
        raise TracerError(say("questions.error.not_rule"))
    return sides[0], sides[1]


def telling_rule(run: Run) -> tuple[Codes, Codes]:
    """A rule on which the usual mistakes give different numbers."""
    itemsets = [run.codes(number) for number in range(run.starts[1], run.starts[-1])[-30:]]
    if not itemsets and len(run.baskets.items) < 2:
        raise TracerError(say("questions.error.no_rule"))
    splits = [
        (codes[:at] + codes[at + 1 :], codes[at : at + 1])
        for codes in itemsets or [(0, 1)]
        for at in range(len(codes))
    ]
    return max(splits, key=lambda split: (len(set(rule_counts(run, *split))), len(split[0]) == 2))
