"""Small inputs for a student's function, and the ways of making one smaller still."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any

from tracer.data.baskets import from_lists
from tracer.engine.apriori import apriori
from tracer.engine.generate import generate
from tracer.explain.evidence import narrator
from tracer.record.history import History
from tracer.record.settings import JoinKind, Settings
from tracer.views.levels import Generation

CASES = 100
Rows = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Case:
    rows: Rows  # an L_k, or baskets
    extra: Any = None  # the itemset to count, or the minimum count


def level_cases() -> list[Case]:
    rng, cases = Random(0), []
    for at in range(CASES):
        size = (1, 2, 2, 3, 3, 4)[at % 6]
        every = list(combinations("abcdef"[: rng.randint(size + 1, 6)], size))
        chosen = rng.sample(every, rng.randint(len(every) // 2, len(every)))
        cases.append(Case(tuple(sorted(chosen))))
    return cases


def basket_cases(extra: Callable[[Rows, Random], object]) -> list[Case]:
    rng, cases = Random(0), []
    for _ in range(CASES):
        items = "abcde"[: rng.randint(2, 5)]
        sizes = [rng.randint(1, len(items)) for _ in range(rng.randint(1, 7))]
        rows = tuple(tuple(sorted(rng.sample(items, size))) for size in sizes)
        cases.append(Case(rows, extra(rows, rng)))
    return cases


def generation_of(case: Case, join: JoinKind) -> Generation:
    level = from_lists(case.rows)
    return Generation(level.named, generate(level.codes.reshape(len(case.rows), -1), join))


def history_of(case: Case, min_count: int) -> History:
    baskets = from_lists(case.rows)
    return History(apriori(baskets, Settings(min_count)), narrator(baskets))


def smaller_cases(case: Case) -> Iterator[Case]:
    rows = case.rows
    options = [rows[:at] + rows[at + 1 :] for at in range(len(rows))]
    if case.extra is not None:  # the itemsets of an L_k must stay all of one size
        for at, row in enumerate(rows):
            options += [
                (*rows[:at], less, *rows[at + 1 :])
                for less in combinations(row, len(row) - 1)
                if less
            ]
    needed = set(case.extra) if isinstance(case.extra, tuple) else set()
    yield from (Case(each, case.extra) for each in options if each and needed <= set().union(*each))
    if isinstance(case.extra, int) and case.extra > 1:
        yield Case(rows, case.extra - 1)
