"""Try a student's function on a job's cases, and find the simplest one that it gets wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from tracer.exercises.checks.calling import Call, Function, call
from tracer.exercises.checks.cases import Case
from tracer.exercises.checks.jobs import ItemsetType, Job
from tracer.exercises.checks.mistakes import WrongFunction
from tracer.exercises.checks.results import Answer, differences, is_far_too_large
from tracer.words.catalogue import Message


@dataclass(frozen=True)
class Attempt:
    """One case, the call on it, the answer read from its result, and everything wrong with it."""

    case: Case
    call: Call
    answer: Answer | None
    faults: list[Message]

    def fails_like(self, other: "Attempt") -> bool:
        keys = [[fault.key for fault in each.faults[:1]] for each in (self, other)]
        return keys[0] == keys[1] and self.call.raised is other.call.raised


@dataclass(frozen=True)
class Trial:
    """A function on trial for a job, with itemsets of one type."""

    f: Function
    job: Job
    itemset_type: ItemsetType

    def attempt(self, case: Case) -> Attempt:
        made = call(self.f, self.job.arguments(case, self.itemset_type))
        if made.error:
            return Attempt(case, made, None, [made.error])
        result, made = made.result, replace(made, result=None)  # a hundred could fill the memory
        if is_far_too_large(result):
            return Attempt(case, made, None, [Message("checks.flaw.too_large")])
        reading = self.job.read(result, self.job.tuples_only and self.itemset_type is tuple)
        faults = [reading.flaw] if reading.flaw else []
        if reading.answer is not None and case.joined is None:
            faults += differences(reading.answer, self.job.right(case))
        if made.changed_arguments:
            faults.append(Message("checks.changed"))
        return Attempt(case, made, reading.answer, faults)

    def attempt_each(self, cases: Iterable[Case]) -> Iterator[Attempt]:
        """Attempt the cases in turn, until one has to be stopped: the next would take as long."""
        for case in cases:
            yield (attempt := self.attempt(case))
            if attempt.call.was_stopped:
                return

    @cached_property
    def attempts(self) -> list[Attempt]:
        return list(self.attempt_each(self.job.cases))

    @property
    def failures(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.faults]

    @property
    def was_stopped(self) -> bool:
        return self.attempts[-1].call.was_stopped

    @cached_property
    def mistake(self) -> WrongFunction | None:
        """The known mistake that gives the function's own answer on every case, if one does."""
        if any(attempt.answer is None for attempt in self.attempts):
            return None
        attempts = [*self.attempts, *self.attempt_each(self.job.probes)]
        for wrong in self.job.mistakes:
            if all(
                each.answer is not None
                and not any(differences(each.answer, wrong.answer(each.case)))
                for each in attempts
            ):
                return wrong
        return None

    @property
    def misfit(self) -> tuple[bool, int]:
        """How much the function looks as if it was written for another type of itemset."""
        type_errors = sum(each.call.raised in (TypeError, AttributeError) for each in self.attempts)
        return self.mistake is not None and self.mistake.finds_nothing, type_errors

    @cached_property
    def depends_on_earlier_calls(self) -> bool:
        """Whether the function returns one shared object, or answers a case differently later."""
        if self.was_stopped:
            return False
        arguments = self.job.arguments(self.job.cases[0], self.itemset_type)
        first, second = call(self.f, arguments).result, call(self.f, arguments).result
        if first is second and isinstance(first, list | set | dict) and first:
            return True
        again = self.attempt_each(self.job.cases[:10])
        return any(a.answer != b.answer for a, b in zip(self.attempts, again, strict=False))

    def simplest_failure(self) -> Attempt:
        """Simplify the first case that fails, for as long as it fails in the same way."""
        failure = self.failures[0]
        while not failure.call.was_stopped and not self.depends_on_earlier_calls:
            attempts = self.attempt_each(self.job.simpler(failure.case))
            if (simpler := next(filter(failure.fails_like, attempts), None)) is None:
                break
            failure = simpler
        return failure
