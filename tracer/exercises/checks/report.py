"""The verdict on a student's function: what is wrong, on which case, and advice that fits."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from tracer.exercises.checks.calling import MOST_CHARACTERS, Function, as_code
from tracer.exercises.checks.cases import Case
from tracer.exercises.checks.jobs import Job
from tracer.exercises.checks.mistakes import WrongFunction
from tracer.exercises.checks.trials import Attempt, Trial
from tracer.words import notation
from tracer.words.catalogue import TracerError, cut_short, language, say
from tracer.words.document import Block, Heading, Shown
from tracer.words.text import Text, joined

_PRINTED_LINES = 8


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


def report_on(f: Function, job: Job) -> Report:
    """Try `f` with tuples, and if it fails with frozensets. Report in the language in force."""
    if not callable(f):
        raise TracerError(say("checks.not_function", check=job.name))
    name = getattr(f, "__name__", "f").replace("<lambda>", "f")
    with_tuples = Trial(f, job, tuple)
    if not with_tuples.failures:
        return Report(
            "passed", (say("checks.passed", name=name, cases=len(job.cases)),), language()
        )
    if all(attempt.call.is_stub for attempt in with_tuples.attempts if attempt.case.rows):
        return Report("unwritten", (say("checks.unwritten", name=name), _contract(job)), language())

    with_sets = Trial(f, job, frozenset)
    could_be_for_sets = job.takes_itemsets and not (job.tuples_only and with_tuples.was_stopped)
    is_for_sets = could_be_for_sets and (
        not with_sets.failures or with_sets.misfit < with_tuples.misfit
    )
    if not is_for_sets:
        return _wrong(name, with_tuples, *_diagnosis(with_tuples))
    if job.tuples_only:
        return _wrong(name, with_tuples, say("checks.cause.sets"), None)
    if with_sets.failures:
        return _wrong(name, with_sets, *_diagnosis(with_sets))
    passed = say("checks.passed_with_sets", name=name, cases=len(job.cases))
    return Report("passed", (passed,), language())


def _diagnosis(trial: Trial) -> tuple[str | None, WrongFunction | None]:
    """Advice that every case bears out, if there is any, and the known mistake that it is for."""

    def is_right_after(change: Callable[[Case], Case]) -> bool:
        return not any(each.faults for each in trial.attempt_each(map(change, trial.job.cases)))

    if trial.was_stopped:
        return None, None
    if trial.depends_on_earlier_calls:
        return say("checks.cause.state"), None
    if trial.mistake:
        return trial.mistake.advice(), trial.mistake
    if not trial.failures[0].case.rows:
        return say("checks.cause.empty"), None
    if is_right_after(Case.lettered):
        return say("checks.cause.words"), None
    if is_right_after(Case.sorted):
        return say("checks.cause.order"), None
    return None, None


def _wrong(name: str, trial: Trial, advice: str | None, mistake: WrongFunction | None) -> Report:
    failure, job = trial.simplest_failure(), trial.job
    arguments = job.arguments(failure.case, trial.itemset_type)
    call = f"{name}({', '.join(map(as_code, arguments))})"
    lines: list[Block] = [say("checks.wrong", name=name), _code(call), *_outcome(trial, failure)]
    lines.append(advice or _contract(job))
    lines += _printed(failure.call.printed)
    if failure.case.rows:
        lines += [Heading(say("checks.steps")), *job.question(failure.case).solution()[0].working]
    return Report("wrong", tuple(lines), language(), call, (mistake.kind,) if mistake else ())


def _outcome(trial: Trial, failure: Attempt) -> Iterator[str]:
    """What the call gave beside what it should have given, and each fault."""
    faults = [fault.said() for fault in failure.faults if fault.key != "checks.differs.value"]
    right = say("checks.expected", answer=_code(_right_as_code(trial, failure.case)))
    if failure.call.error:
        yield from faults
        if place := failure.call.place:
            yield say(place.key, line=place.values["line"], code=_code(str(place.values["code"])))
        yield right
    else:
        yield say(
            "checks.returned", got=_code(cut_short(failure.call.shown_result, MOST_CHARACTERS))
        )
        yield right
        yield from faults


def _right_as_code(trial: Trial, case: Case) -> str:
    right = trial.job.right(case)
    if not isinstance(right, Mapping):
        return str(right)
    if trial.job.takes_itemsets:
        return as_code(list(map(trial.itemset_type, right)))
    return as_code(right)


def _contract(job: Job) -> str:
    return joined(sentence.said() for sentence in job.contract)


def _printed(text: str) -> list[Block]:
    lines = [notation.name(line) for line in text.splitlines()]
    if len(lines) > _PRINTED_LINES or len(text) == MOST_CHARACTERS:
        lines = [*lines[:_PRINTED_LINES], "…"]
    return [Heading(say("checks.printed")), *lines] if lines else []


def _code(text: str) -> Text:
    return Text([(text, "name")])
