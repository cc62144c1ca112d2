"""The four jobs that can be checked: what each function is given, and what it must return."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from tracer.exercises.checks import answers, cases, mistakes, results
from tracer.exercises.checks.cases import Case
from tracer.exercises.checks.mistakes import WrongFunction
from tracer.exercises.checks.results import Answer, Reading
from tracer.exercises.model import Question
from tracer.exercises.questions import question
from tracer.record.settings import JoinKind
from tracer.words.catalogue import Message

ItemsetType = Callable[[Iterable[str]], Any]  # tuple or frozenset


@dataclass(frozen=True)
class Job:
    name: str  # of its check
    contract: Sequence[Message]
    tuples_only: bool
    cases: list[Case]
    simpler: Callable[[Case], Iterable[Case]]
    arguments: Callable[[Case, ItemsetType], tuple[Any, ...]]
    read: Callable[[Any, bool], Reading]
    right: Callable[[Case], Answer]
    question: Callable[[Case], Question]  # whose solution gives the right steps
    mistakes: list[WrongFunction]
    probes: Sequence[Case] = ()  # further cases, used only to tell which mistake it is
    takes_itemsets: bool = True


def join_job(join: JoinKind, takes_k: bool, tuples_only: bool) -> Job:
    def arguments(case: Case, itemset_type: ItemsetType) -> tuple[Any, ...]:
        previous = list(map(itemset_type, case.rows))
        return (previous, len(case.rows[0]) + 1) if takes_k else (previous,)

    return Job(
        "check_join",
        [Message("checks.contract.join"), Message(f"tables.summary.join.{join}")],
        tuples_only,
        cases.level_cases(as_in_a_loop=tuples_only),
        cases.simpler_levels,
        arguments,
        results.read_itemsets,
        right=lambda case: dict.fromkeys(answers.joined(case, join)),
        question=lambda case: question(answers.generation(case, join), "joined"),
        mistakes=mistakes.of_join(join),
    )


def prune_job(tuples_only: bool) -> Job:
    def arguments(case: Case, itemset_type: ItemsetType) -> tuple[Any, ...]:
        joined = list(map(itemset_type, answers.joined(case)))
        if case != case.sorted():
            Random(case.size).shuffle(joined)
        return joined, list(map(itemset_type, case.rows))

    return Job(
        "check_prune",
        [Message("checks.contract.prune")],
        tuples_only,
        cases.level_cases(as_in_a_loop=tuples_only),
        cases.simpler_levels,
        arguments,
        results.read_itemsets,
        right=lambda case: dict.fromkeys(answers.candidates(case)),
        question=lambda case: question(answers.generation(case), "candidates"),
        mistakes=mistakes.of_prune(),
        probes=cases.stray_candidate_cases(),
    )


def support_job(share: bool, tuples_only: bool) -> Job:
    def right(case: Case) -> Answer:
        return Fraction(answers.count(case), len(case.rows)) if share else answers.count(case)

    kind = "support" if share else "count"
    return Job(
        "check_support",
        [Message("checks.contract.share" if share else "checks.contract.support")],
        tuples_only,
        cases.count_cases(),
        cases.simpler_baskets,
        lambda case, itemset_type: (itemset_type(case.itemset), list(map(set, case.rows))),
        results.read_share if share else results.read_count,
        right=right,
        question=lambda case: question(answers.history(case), kind, itemset=case.itemset),
        mistakes=mistakes.of_support(share),
    )


def apriori_job(tuples_only: bool) -> Job:
    return Job(
        "check_apriori",
        [Message("checks.contract.apriori"), Message("checks.contract.parts")],
        tuples_only,
        cases.mining_cases(),
        cases.simpler_baskets,
        lambda case, _: (list(map(set, case.rows)), case.min_count),
        results.read_frequent,
        right=answers.frequent,
        question=lambda case: question(answers.history(case), "itemsets"),
        mistakes=mistakes.of_apriori(),
        takes_itemsets=False,
    )
