"""Support, confidence and lift, from baskets or from four counts."""

from fractions import Fraction

from tracer.data.names import Names
from tracer.exercises.givens import run_data
from tracer.exercises.kinds.counts import Counts, FourCounts, RuleCase, rule_case, telling_rule
from tracer.exercises.model import Question
from tracer.exercises.part import LETTERS, Shape, value_part
from tracer.exercises.student import MISCOUNTS
from tracer.explain.sentences import basket_ids
from tracer.explain.why import why_itemset
from tracer.record.history import History
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

Slips = list[tuple[str, Fraction | int | str | None]]


def count(history: History, itemset: object = None) -> Question:
    return _of_itemset(history, itemset, "count")


def support(source: History | FourCounts, itemset: object = None, rule: object = None) -> Question:
    if isinstance(source, History) and rule is None:
        return _of_itemset(source, itemset, "share")
    case = rule_case(source, rule)
    counts = case.counts
    slips: Slips = [
        ("count_for_share", counts.xy),
        ("wrong_measure", counts.measure("confidence")),
        ("one_side", counts.measure("antecedent support")),
    ]
    return _measured(case, "support", "share", slips)


def confidence(source: History | FourCounts, rule: object = None) -> Question:
    case = rule_case(source, rule)
    counts = case.counts
    slips: Slips = [
        ("divided_by_consequent", counts.turned().measure("confidence")),
        ("divided_by_total", counts.measure("support")),
        ("upside_down", Fraction(counts.x, counts.xy) if counts.xy else None),
        ("count_for_share", counts.xy),
    ]
    return _measured(case, "confidence", "share", slips)


def lift(source: History | FourCounts, rule: object = None) -> Question:
    case = rule_case(source, rule)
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
    case = rule_case(source, rule)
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


def _measured(case: RuleCase, name: str, shape: Shape, slips: Slips) -> Question:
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


def _defined(case: RuleCase, name: str) -> Fraction:
    if (value := case.counts.measure(name)) is None:
        raise TracerError(say("questions.error.undefined", rule=case.names["rule"]))
    return value


def _calculation(case: RuleCase, name: str) -> str:
    xy, x, y, n = case.counts
    terms = {"support": f"{xy}/{n}", "confidence": f"{xy}/{x}", "lift": f"({xy}/{x})/({y}/{n})"}
    return f"{terms[name]} {notation.equals(_defined(case, name), Fraction(1))}"


def _counts_sentence(case: RuleCase) -> str:
    return say("questions.working.counts", **case.names, **case.counts._asdict())


def _of_itemset(history: History, itemset: object, shape: Shape) -> Question:
    run, baskets, total = history.run, history.run.baskets, len(history.run.baskets)
    if itemset is None:
        codes = tuple(sorted(sum(telling_rule(run), ())))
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
