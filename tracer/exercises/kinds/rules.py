"""The strong rules of an itemset, or of a shape such as two items ⇒ one."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np

from tracer.data.baskets import Codes
from tracer.data.names import Names
from tracer.exercises.givens import MOST_BASKETS, run_data
from tracer.exercises.kinds.counts import Counts, rule_counts
from tracer.exercises.model import Question
from tracer.exercises.part import Answer, Key, Own, Part, Slip, in_order
from tracer.exercises.student import MOST_ROWS, holding_all, refuse_if_large
from tracer.explain.evidence import headers
from tracer.explain.why import why_rule
from tracer.record.history import History
from tracer.record.run import RuleTests, Run, Verdict
from tracer.record.settings import whole
from tracer.words import notation
from tracer.words.catalogue import Message, TracerError, say
from tracer.words.document import Block, Table


def rules(history: History, itemset: object = None, shape: object = None) -> Question:
    run, named = history.run, history.run.baskets.named
    if run.rules is None or (least := run.settings.min_confidence) is None:
        raise TracerError(say("tables.no_rule_phase"))
    if itemset is not None and shape is not None:
        raise TracerError(say("questions.error.itemset_and_shape"))
    sizes = None if shape is None else _sizes(run, shape)
    if sizes:
        tests, size = _of_shape(run, run.rules, sizes), sum(sizes)
        prompt = say("questions.ask.rules_of_shape", left=sizes[0], right=sizes[1])
    else:
        number = _number(run, run.rules, itemset)
        tests, size = list(run.rules.of(number)), len(run.codes(number))
        prompt = say("questions.ask.rules", itemset=notation.itemset(named(run.codes(number))))
    refuse_if_large(len(tests))
    sides = (run.rules.antecedent, run.rules.consequent)
    keys: list[Key] = [tuple(run.codes(int(side[at])) for side in sides) for at in tests]
    counts = {key: rule_counts(run, *key) for key in keys}
    verdicts = run.rules.verdict[tests].tolist()
    strong = {
        key: Fraction(counts[key].xy, counts[key].x)
        for key, verdict in zip(keys, verdicts, strict=True)
        if verdict == Verdict.STRONG
    }

    def worked(key: Key) -> str:
        xy, x, _, _ = counts[key]
        return f"{xy}/{x} {notation.equals(Fraction(xy, x), least)}"

    def working() -> Iterator[Block]:
        state = {True: say("tables.state.strong"), False: say("tables.state.weak")}
        rows = [(part.row_name(key), worked(key), state[key in strong]) for key in keys]
        yield Table(headers("rule", "confidence", "verdict"), rows) if rows else say("common.none")

    def fact(key: Key, _: Own) -> str:
        values = {"rule": part.row_name(key), "least": notation.exact(least)}
        if key in counts:
            return say("marking.fact.confidence", **values, working=worked(key))
        if sizes == tuple(map(len, key)) and is_rule(key):
            return why_rule(history, *key).sentences[0]
        return say("marking.fact.not_asked", rule=values["rule"])

    def is_rule(key: Key) -> bool:
        return bool(key) and all(key) and not set(key[0]) & set(key[1])

    part = Part(
        "rules",
        say("questions.label.rules"),
        prompt,
        "rules",
        marks=3,
        method=say("questions.method.rules"),
        solve=lambda _: strong,
        slips=lambda _: _slips(run, counts, strong, least, sizes),
        working=working,
        fact=fact,
        step=lambda key: (
            why_rule(history, *key).step if is_rule(key) else history.start("rules_start")
        ),
        items=run.baskets.items,
        size=size,
    )
    if len(run.baskets) <= MOST_BASKETS:
        return Question((part,), run_data(run))
    return Question((part,), givens=tuple(_counts_given(run, keys, least)))


def _slips(
    run: Run, counts: dict[Key, Counts], strong: Answer, least: Fraction, sizes: Codes | None
) -> Iterator[Slip]:
    def passing(measure: Callable[[Counts], Fraction | None], among: dict[Key, Counts]) -> Answer:
        values = {key: measure(each) for key, each in among.items()}
        return {key: value for key, value in values.items() if value is not None and value >= least}

    def keeping(test: Callable[[Codes, Codes], bool]) -> Answer:
        return {key: value for key, value in strong.items() if test(*key)}

    exactly = Message("marking.why.strict_rule", {"least": notation.exact(least)})
    yield Slip("strict", {key: value for key, value in strong.items() if value > least}, exactly)
    turned = {key: each.turned() for key, each in counts.items()}
    yield Slip("divided_by_consequent", passing(lambda each: each.measure("confidence"), turned))
    yield Slip("divided_by_total", passing(lambda each: each.measure("support"), counts))
    yield Slip("untested_rules", {key: each.measure("confidence") for key, each in counts.items()})
    if sizes is None:
        yield Slip("forgot_larger_sides", keeping(lambda _, right: len(right) == 1))
        yield Slip("forgot_larger_sides", keeping(lambda left, _: len(left) == 1))
        yield Slip("forgot_larger_sides", keeping(lambda *sides: 1 in map(len, sides)))
    elif comb(len(run.baskets.items), sum(sizes)) <= MOST_ROWS:
        every = {
            key: rule_counts(run, *key)
            for codes in combinations(range(len(run.baskets.items)), sum(sizes))
            for left in combinations(codes, sizes[0])
            for key in [(left, tuple(code for code in codes if code not in left))]
        }
        yield Slip("infrequent_rules", passing(lambda each: each.measure("confidence"), every))


def _counts_given(run: Run, keys: list[Key], least: Fraction) -> Iterator[Block]:
    """In place of baskets that are too many to show."""
    needed = {each for left, right in keys for each in (left, right, tuple(sorted(left + right)))}
    rows = [
        (notation.itemset(run.baskets.named(codes)), f"{holding_all(run.baskets, codes):,}")
        for codes in in_order(needed)
    ]
    yield Table(headers("itemset", "count"), rows)
    yield say("questions.given.confidence", share=notation.exact(least, as_percent=True))
    if run.settings.consequents == "single":
        yield say("questions.given.single")


def _sizes(run: Run, shape: object) -> Codes:
    if not isinstance(shape, tuple | list) or len(shape) != 2:
        raise TracerError(say("questions.error.shape"))
    sizes = tuple(whole("shape", side) for side in shape)
    if sizes[1] > 1 and run.settings.consequents == "single":
        raise TracerError(say("questions.error.single"))
    return sizes


def _of_shape(run: Run, tests: RuleTests, sizes: Codes) -> list[int]:
    left, right = (
        np.searchsorted(run.starts, side, "right") for side in (tests.antecedent, tests.consequent)
    )
    return list(np.flatnonzero((left == sizes[0]) & (right == sizes[1])).tolist())


def _number(run: Run, tests: RuleTests, itemset: object) -> int:
    """The itemset asked for, or else one of three items with both strong and weak rules."""

    def interest(number: int) -> tuple[bool, int]:
        verdicts = tests.verdict[tests.of(number)]
        strong = int(np.count_nonzero(verdicts == Verdict.STRONG))
        return len(run.codes(number)) == 3, min(strong, len(verdicts) - strong)

    if itemset is None:
        if not len(tests):
            raise TracerError(say("steps.rules_start.none"))
        return max(range(run.starts[1], run.starts[min(3, len(run.levels))])[-50:], key=interest)
    codes = Names(run.baskets.items).itemset(itemset)
    if len(codes) < 2 or (number := run.number(codes)) is None:
        name = notation.itemset(run.baskets.named(codes))
        raise TracerError(say("questions.error.not_frequent", itemset=name))
    return number
