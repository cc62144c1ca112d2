"""Support, confidence and lift, from baskets or from four counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tracer.data.baskets import Codes
from tracer.data.names import Names
from tracer.exercises.givens import MOST_BASKETS, run_data
from tracer.exercises.model import Question
from tracer.exercises.part import LETTERS, Shape, value_part
from tracer.exercises.student import MISCOUNTS, Counter, holding_all
from tracer.explain.sentences import basket_ids
from tracer.explain.why import why_itemset, why_rule
from tracer.record.history import History
from tracer.record.measures import MEASURES
from tracer.record.run import Run
from tracer.record.settings import whole
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Table

Slips = list[tuple[str, Fraction | int | str | None]]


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
class Case:
    """A rule that is asked about, wherever its counts come from."""

    names: dict[str, str]  # of the rule, its sides and their union
    counts: Counts
    miscounts: list[tuple[str, Counts]]
    data: tuple[Block, ...] = ()
    givens: tuple[Block, ...] = ()
    step: int | None = None


def count(history: History, itemset: object = None) -> Question:
    return _of_itemset(history, itemset, "count")


def support(source: History | FourCounts, itemset: object = None, rule: object = None) -> Question:
    if isinstance(source, History) and rule is None:
        return _of_itemset(source, itemset, "share")
    case = _case(source, rule)
    counts = case.counts
    slips: Slips = [
        ("count_for_share", counts.xy),
        ("wrong_measure", counts.measure("confidence")),
        ("one_side", counts.measure("antecedent support")),
    ]
    return _measured(case, "support", "share", slips)


def confidence(source: History | FourCounts, rule: object = None) -> Question:
    case = _case(source, rule)
    counts = case.counts
    slips: Slips = [
        ("divided_by_consequent", counts.turned().measure("confidence")),
        ("divided_by_total", counts.measure("support")),
        ("upside_down", Fraction(counts.x, counts.xy) if counts.xy else None),
        ("count_for_share", counts.xy),
    ]
    return _measured(case, "confidence", "share", slips)


def lift(source: History | FourCounts, rule: object = None) -> Question:
    case = _case(source, rule)
    xy, x, y, n = case.counts
    slips: Slips = [
        ("lift_without_total", Fraction(xy, x * y) if x * y else None),
        ("wrong_measure", case.counts.measure("confidence")),
        ("lift_by_antecedent", Counts(xy, x, x, n).measure("lift")),
        ("upside_down", Fraction(x * y, xy * n) if xy else None),
    ]
    return _measured(case, "lift", "number", slips)


def association(source: History | FourCounts, rule: object = None) -> Question:
    """Do the two sides go together more often than by chance, as often, or less often?"""
    case = _case(source, rule)
    value, share = _defined(case, "lift"), _defined(case, "confidence")
    meanings = ("positive", "independent", "negative")
    at = 0 if value > 1 else 1 if value == 1 else 2
    by_confidence = LETTERS[0 if share >= Fraction(1, 2) else 2]
    verdict = say(f"steps.rule.{meanings[at]}", working=_calculation(case, "lift"))
    part = value_part(
        "association",
        "choice",
        LETTERS[at],
        prompt=say("questions.ask.association", **case.names),
        slips=[("confidence_as_association", by_confidence)],
        working=[_counts_sentence(case), verdict],
        step=case.step,
        options=tuple(say(f"questions.option.{meaning}") for meaning in meanings),
    )
    return Question((part,), case.data, case.givens)


def rule_counts(run: Run, left: Codes, right: Codes, counter: Counter = holding_all) -> Counts:
    sides = (tuple(sorted(left + right)), left, right)
    xy, x, y = (counter(run.baskets, codes) for codes in sides)
    return Counts(xy, x, y, len(run.baskets))


def _measured(case: Case, name: str, shape: Shape, slips: Slips) -> Question:
    part = value_part(
        name,
        shape,
        _defined(case, name),
        prompt=say(f"questions.ask.{name}", **case.names),
        slips=[*slips, *((kind, counts.measure(name)) for kind, counts in case.miscounts)],
        working=[
            _counts_sentence(case),
            say(f"questions.working.{name}", **case.names, working=_calculation(case, name)),
        ],
        step=case.step,
        total=case.counts.n,
    )
    return Question((part,), case.data, case.givens)


def _defined(case: Case, name: str) -> Fraction:
    if (value := case.counts.measure(name)) is None:
        raise TracerError(say("questions.error.undefined", rule=case.names["rule"]))
    return value


def _calculation(case: Case, name: str) -> str:
    xy, x, y, n = case.counts
    terms = {"support": f"{xy}/{n}", "confidence": f"{xy}/{x}", "lift": f"({xy}/{x})/({y}/{n})"}
    return f"{terms[name]} {notation.equals(_defined(case, name), Fraction(1))}"


def _counts_sentence(case: Case) -> str:
    return say("questions.working.counts", **case.names, **case.counts._asdict())


def _of_itemset(history: History, itemset: object, shape: Shape) -> Question:
    run, baskets, total = history.run, history.run.baskets, len(history.run.baskets)
    if itemset is None:
        codes = tuple(sorted(sum(_telling_rule(run), ())))
    elif not (codes := Names(baskets.items).itemset(itemset)):
        raise TracerError(say("questions.error.no_items"))
    held = [baskets.ids[at] for at in baskets.holding(codes).tolist()]
    share, name = Fraction(len(held), total), notation.itemset(baskets.named(codes))
    unit = 1 if shape == "count" else total
    slips: Slips = [("count_for_share", share if shape == "count" else len(held))]
    slips += [(kind, Fraction(wrong(baskets, codes), unit)) for kind, wrong in MISCOUNTS.items()]
    values = {"itemset": name, "count": len(held), "total": total}
    part = value_part(
        "count" if shape == "count" else "support",
        shape,
        Fraction(len(held), unit),
        prompt=say(f"questions.ask.itemset_{shape}", itemset=name),
        slips=slips,
        working=[
            say("questions.working.held", itemset=name, baskets=basket_ids(held, most=12)),
            say(f"questions.working.itemset_{shape}", **values, value=notation.equals(share)),
        ],
        step=why_itemset(history, codes).step,
        total=total,
    )
    return Question((part,), run_data(run))


def _case(source: History | FourCounts, rule: object) -> Case:
    if isinstance(source, FourCounts):
        return _case_of_counts(source, rule)
    run, named = source.run, source.run.baskets.named
    left, right = _telling_rule(run) if rule is None else _sides(Names(run.baskets.items), rule)
    step, counts = why_rule(source, left, right).step, rule_counts(run, left, right)
    miscounts = []
    for kind, counter in MISCOUNTS.items():
        wrong = rule_counts(run, left, right, counter)
        miscounts += [(kind, counts._replace(xy=wrong.xy)), (kind, wrong)]
    miscounts.append(("any_item", counts._replace(xy=counts.x + counts.y - counts.xy)))
    names = _names(named(left), named(right))
    if len(run.baskets) > MOST_BASKETS:  # too many to show, so the counts are given
        return Case(names, counts, [], givens=tuple(_two_by_two(names, counts)), step=step)
    return Case(names, counts, miscounts, run_data(run), step=step)


def _case_of_counts(four: FourCounts, rule: object) -> Case:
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
    return Case(_names(*sides), counts, miscounts, givens=givens)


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


def _telling_rule(run: Run) -> tuple[Codes, Codes]:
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
