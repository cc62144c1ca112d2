"""The measures past lift, expected counts, and what baskets with neither side do to a measure."""

from dataclasses import replace
from fractions import Fraction

from tracer.exercises.kinds.counts import Counts, FourCounts, RuleCase, rule_case
from tracer.exercises.model import Question
from tracer.exercises.part import LETTERS, ONLY, Answer, Part, Slip, value_part
from tracer.explain import measures as words
from tracer.record.contingency import WORKED, Contingency, Root
from tracer.record.history import History
from tracer.words import notation
from tracer.words.catalogue import Message, TracerError, say
from tracer.words.text import Text, joined

_CHANGES = ("up", "same", "down")


class _Rounded(Part):
    """A key gives a square root as a decimal, and not as the long fraction that stands for it."""

    def written(self, answer: Answer, *, details: bool = True) -> str:
        if self.shape == "number" and answer[ONLY].denominator > 10**9:
            return notation.decimal(answer[ONLY])
        return super().written(answer, details=details)


def measure(source: History | FourCounts, name: str = "jaccard", rule: object = None) -> Question:
    name, case = words.measure_meant(name, WORKED), rule_case(source, rule)
    table, title = _table(case.counts), say(f"measures.name.{name}")
    if (value := _number(case.counts, name)) is None:
        working = words.working_of(table, name)
        raise TracerError(say("measures.error.no_number", name=title, working=working))
    slips = [(kind, _number(counts, name)) for kind, counts in case.miscounts]
    slips += [
        ("rule_reversed", _number(case.counts.turned(), name)),
        *_own_slips(case.counts, name),
    ]
    formula, working = words.formula(table, name), words.working_of(table, name)
    part = value_part(
        "measure",
        "number",
        value,
        prompt=_prompt(say("measures.ask.measure", name=title, rule=case.names["rule"]), name),
        slips=slips,
        working=[
            _counts(case),
            say("measures.worked", name=title, formula=formula, working=working),
        ],
    )
    mistakes = [*part.slips({}), *_mistaken_sides(case.counts, name)]
    method = say("measures.ask.method", name=title, formula=formula)
    part = replace(part, label=title, method=method, slips=lambda _: mistakes)
    return Question((_Rounded(**vars(part)),), case.data, case.givens)


def expected(source: History | FourCounts, rule: object = None) -> Question:
    """How many baskets would hold both sides, if they were independent."""
    case = rule_case(source, rule)
    xy, x, y, n = case.counts
    value = _table(case.counts).expected["both"]
    working = f"{x} × {y} / {n} {notation.equals(value)}"
    part = value_part(
        "expected",
        "number",
        value,
        prompt=say("measures.ask.expected", **case.names),
        slips=[
            ("count_for_share", value / n),
            ("cell_for_total", Fraction((x - xy) * (y - xy), n)),
            ("observed_for_expected", xy),
        ],
        working=[_counts(case), say("measures.cell.by_chance", working=working)],
    )
    return Question((part,), case.data, case.givens)


def neither(source: History | FourCounts, name: str = "cosine", rule: object = None) -> Question:
    """Does a measure rise, stay or fall when as many baskets again are added, with neither side?"""
    name, case = words.measure_meant(name, WORKED), rule_case(source, rule)
    counts, title = case.counts, say(f"measures.name.{name}")
    both = counts, counts._replace(n=2 * counts.n)
    before, after = (words.working_of(_table(each), name) for each in both)
    old, new = (_number(each, name) for each in both)
    if old is None or new is None:
        raise TracerError(say("measures.error.no_number", name=title, working=before))
    at = 0 if new > old else 1 if new == old else 2
    part = value_part(
        "neither",
        "choice",
        LETTERS[at],
        prompt=_prompt(say("measures.ask.neither", **case.names, name=title, n=counts.n), name),
        slips=[("null_invariance", each) for each in ("AC" if at == 1 else "B")],
        working=[_counts(case), say("measures.ask.change", name=title, before=before, after=after)],
        options=tuple(say(f"measures.ask.{change}") for change in _CHANGES),
    )
    return Question((part,), case.data, case.givens)


def _prompt(asked: Text, name: str) -> Text:
    """The question, and which interest it means: some courses drop the sign, or mean the lift."""
    return joined([asked, say("measures.ask.signed")]) if name == "interest" else asked


def _own_slips(counts: Counts, name: str) -> list[tuple[str, Fraction | None]]:
    xy, x, y, _ = counts
    value = _number(counts, name) or Fraction(0)
    match name:
        case "jaccard":
            return [("overlap_twice", Fraction(xy, x + y))]
        case "imbalance":
            return [("overlap_twice", Fraction(abs(x - y), x + y))]
        case "kulczynski":
            return [("unfinished_formula", 2 * value), ("wrong_measure", Fraction(xy, x))]
        case "cosine":
            return [("unfinished_formula", Fraction(xy, x * y))]
        case "interest":
            return [("wrong_measure", _number(counts, "confidence"))]
        case "leverage":
            return [("count_for_share", value * counts.n)]
    return []


def _mistaken_sides(counts: Counts, name: str) -> list[Slip]:
    """The mistakes of using one side's count where the formula has the other's."""
    xy, x, y, n = counts
    match name:
        case "all_confidence" if min(x, y):
            kind, value, why = "wrong_measure", Fraction(xy, min(x, y)), "measures.mistake.larger"
        case "max_confidence":
            kind, value, why = "wrong_measure", Fraction(xy, max(x, y)), "measures.mistake.smaller"
        case "interest":
            value = Fraction(xy, x) - Fraction(x, n)
            kind, why = "rule_reversed", "measures.mistake.left_support"
        case _:
            return []
    return [Slip(kind, {ONLY: value}, Message(why))]


def _number(counts: Counts, name: str) -> Fraction | None:
    """The measure, if these counts can be a table at all and it is finite."""
    table = _table(counts)
    value = table.value(name) if min(table.observed.values()) >= 0 else None
    if isinstance(value, Root):
        return value.nearly()
    return value if isinstance(value, Fraction) else None


def _table(counts: Counts) -> Contingency:
    return Contingency(("X",), ("Y",), *counts)


def _counts(case: RuleCase) -> str:
    return say("questions.working.counts", **case.names, **case.counts._asdict())
