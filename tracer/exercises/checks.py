"""Try a student's function on many small cases, and show the smallest on which it is wrong.

Itemsets are passed as sorted tuples. Code that is written for frozensets is given those.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Literal

from tracer.exercises.calling import Call, Function, call, takes_two
from tracer.exercises.cases import (
    Case,
    Rows,
    basket_cases,
    generation_of,
    history_of,
    level_cases,
    smaller_cases,
)
from tracer.exercises.marking import PLAIN_KINDS, Mistake, advice, mistake_name
from tracer.exercises.model import Question
from tracer.exercises.questions import question
from tracer.record.settings import JOINS
from tracer.words import notation
from tracer.words.catalogue import TracerError, choose, language, say, speaking
from tracer.words.document import Block, Heading, Shown

_WITNESSES = 20
Form = Callable[[Iterable[Any]], Any]  # tuple or frozenset


@dataclass(frozen=True, repr=False)
class Report(Shown):
    """True if the function passed. `call` is the smallest failing call, as Python text."""

    outcome: Literal["passed", "wrong", "unwritten"]
    lines: tuple[Block, ...]
    lang: str
    call: str = ""
    mistakes: tuple[str, ...] = ()  # their kinds

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def blocks(self) -> Iterable[Block]:
        return self.lines


Setup = Callable[[Case, Form], tuple[Question, tuple[Any, ...]]]  # and the arguments to pass


def check_join(f: Function, *, join: str = "prefix", lang: str | None = None) -> Report:
    """`f(previous)`, or `f(previous, k)`, returns what the join makes of L_(k-1)."""

    def setup(case: Case, form: Form) -> tuple[Question, tuple[Any, ...]]:
        asked = question(generation_of(case, choose("join", join, JOINS)), "joined")
        return asked, (list(map(form, case.rows)), len(case.rows[0]) + 1)[: 1 + takes_two(f)]

    return _check("join", f, level_cases(), setup, lang)


def check_prune(f: Function, *, lang: str | None = None) -> Report:
    """`f(joined, previous)` returns the joined itemsets whose subsets are all in L_(k-1).

    >>> check_prune(lambda joined, previous: joined).mistakes
    ('skipped_prune',)
    """

    def setup(case: Case, form: Form) -> tuple[Question, tuple[Any, ...]]:
        made = generation_of(case, "prefix")
        arguments = (list(map(form, made.joined)), list(map(form, case.rows)))
        return question(made, "candidates"), arguments

    return _check("prune", f, level_cases(), setup, lang)


def check_support(f: Function, *, share: bool = False, lang: str | None = None) -> Report:
    """`f(itemset, baskets)` returns the support count, or with `share=True` the share."""

    def setup(case: Case, form: Form) -> tuple[Question, tuple[Any, ...]]:
        asked = question(history_of(case, 1), "support" if share else "count", itemset=case.extra)
        return asked, (form(case.extra), list(map(set, case.rows)))

    def pick(rows: Rows, rng: Random) -> tuple[str, ...]:
        items = sorted(set().union(*rows))
        return tuple(sorted(rng.sample(items, rng.randint(1, min(3, len(items))))))

    return _check("support", f, basket_cases(pick), setup, lang, share)


def check_apriori(f: Function, *, lang: str | None = None) -> Report:
    """`f(baskets, min_count)` returns a dict of each frequent itemset to its count.

    The itemsets alone will do, and so will a list of the levels.
    """

    def setup(case: Case, _: Form) -> tuple[Question, tuple[Any, ...]]:
        asked = question(history_of(case, case.extra), "itemsets")
        return asked, (list(map(set, case.rows)), case.extra)

    return _check("apriori", f, basket_cases(lambda _, rng: rng.randint(1, 3)), setup, lang)


def _check(
    job: str, f: Function, cases: list[Case], setup: Setup, lang: str | None, share: bool = False
) -> Report:
    with speaking(lang):
        if not callable(f):
            raise TracerError(say("checks.not_function", check=f"check_{job}"))
        name = getattr(f, "__name__", "f").replace("<lambda>", "f")
        contract = say(f"checks.contract.{'share' if share else job}")
        cases = sorted(cases, key=lambda case: sum(map(len, case.rows)))
        if all(call(f, setup(case, tuple)[1]).is_stub for case in (cases[0], cases[-1])):
            return Report("unwritten", (say("checks.unwritten", name=name), contract), language())

        failures = []
        for form in (tuple, frozenset):
            attempt = partial(_attempt, f, setup, form)
            for at, case in enumerate(cases):
                if failure := attempt(case):
                    failures.append((at, _smallest(case, failure, attempt), attempt))
                    break
            else:
                passed = say("checks.passed", name=name, cases=len(cases))
                return Report("passed", (passed,), language())
        # The form that the code was written for is the one that it does not trip over.
        _, telling, attempt = max(failures, key=lambda each: (not each[1].call.error, each[0]))
        others = [each for each in map(attempt, cases[-_WITNESSES:]) if each and each.mistakes]
        return _report(name, contract, telling, _causes(telling, others))


@dataclass(frozen=True)
class Failure:
    asked: Question
    call: Call
    faults: list[str]  # other than a wrong result
    mistakes: list[Mistake]


def _attempt(f: Function, setup: Setup, form: Form, case: Case) -> Failure | None:
    asked, arguments = setup(case, form)
    made = call(f, arguments)
    if made.error:
        return Failure(asked, made, [made.error], [])
    answer = _flattened(made.result)
    feedback = asked.mark(answer)
    if not feedback.readable:
        return Failure(asked, made, [], [])
    faults: list[str] = [say("checks.changed")] * made.changed_arguments
    if isinstance(answer, list):
        sets = [sorted(map(str, each)) for each in answer if isinstance(each, Iterable)]
        if twice := [each for each in sets if sets.count(each) > 1]:
            faults.append(say("checks.repeats", itemset=notation.itemset(twice[0])))
    return Failure(asked, made, faults, feedback.mistakes) if faults or feedback.mistakes else None


def _causes(smallest: Failure, others: list[Failure]) -> list[str]:
    """Many mistakes fit a tiny case. Code repeats itself, so the true one fits the others too."""
    kinds = [mistake.kind for mistake in smallest.mistakes if mistake.kind not in PLAIN_KINDS]
    for other in others:
        kinds = [kind for kind in kinds if kind in {mistake.kind for mistake in other.mistakes}]
    return kinds


def _flattened(result: Any) -> Any:
    """Levels, in a list or in a dict by size, as one table."""
    if isinstance(result, Mapping) and all(isinstance(key, int) for key in result):
        result = list(result.values())
    if not isinstance(result, list | tuple):
        return result
    if all(isinstance(level, Mapping) for level in result):
        return {itemset: count for level in result for itemset, count in level.items()}
    members = [each for level in result if isinstance(level, list | set) for each in level]
    is_levels = all(isinstance(level, list | set) for level in result)
    return members if is_levels and not any(isinstance(m, str) for m in members) else list(result)


def _smallest(case: Case, failure: Failure, attempt: Callable[[Case], Failure | None]) -> Failure:
    """Take away one row or item after another, as long as the function stays wrong."""
    for smaller in smaller_cases(case):
        if (still := attempt(smaller)) and bool(still.call.error) == bool(failure.call.error):
            return _smallest(smaller, still, attempt)
    return failure


def _report(name: str, contract: str, failure: Failure, causes: list[str]) -> Report:
    shown = f"{name}({failure.call.arguments})"
    key = failure.asked.solution()[0]
    lines: list[Block] = [say("checks.wrong", name=name), shown]
    if not failure.call.error:
        lines.append(say("checks.returned", got=failure.call.shown_result))
    lines += [say("checks.expected", answer=key.answer), *failure.faults]
    lines += [mistake.message for mistake in failure.mistakes if mistake.kind in PLAIN_KINDS]
    if len(causes) == 1:
        lines.append(advice(causes[0]))
    else:
        lines += [say("marking.perhaps", name=mistake_name(kind)) for kind in causes]
    if not failure.mistakes:
        lines.append(contract)
    lines += [Heading(say("checks.steps")), *key.working]
    return Report("wrong", tuple(lines), language(), shown, tuple(causes))
