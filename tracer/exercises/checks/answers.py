"""The right answer to a case, from the engine that every replay uses."""

from functools import lru_cache

from tracer.data.baskets import from_lists
from tracer.engine.apriori import apriori
from tracer.engine.generate import generate
from tracer.exercises.checks.cases import Case, Itemset, Rows
from tracer.explain.evidence import narrator
from tracer.record.history import History
from tracer.record.settings import JoinKind, Settings
from tracer.views.levels import Generation, LevelView

_remembered = lru_cache(maxsize=2_000)  # a student runs the same check again and again


@_remembered
def generation(case: Case, join: JoinKind = "prefix") -> Generation:
    """The join and the prune of the case's L_k."""
    if not case.rows:
        return Generation(tuple, None)
    level = from_lists(case.rows)
    return Generation(level.named, generate(level.codes.reshape(len(case.rows), -1), join))


def history(case: Case) -> History:
    """The run of Apriori on the case's baskets."""
    baskets = from_lists(case.rows)
    return History(apriori(baskets, Settings(case.min_count)), narrator(baskets))


@_remembered
def joined(case: Case, join: JoinKind = "prefix") -> Rows:
    return tuple(generation(case, join).joined) if case.joined is None else case.joined


@_remembered
def candidates(case: Case) -> Rows:
    return tuple(generation(case).candidates)


def count(case: Case) -> int:
    return sum(set(case.itemset) <= set(basket) for basket in case.rows)


@_remembered
def counted(case: Case) -> dict[Itemset, int]:
    """Every candidate of the run, with its count."""
    run = history(case)
    levels = (LevelView(run, k) for k in range(1, len(run.run.levels) + 1))
    return {itemset: n for level in levels for itemset, n in level.counts.items()}


def frequent(case: Case) -> dict[Itemset, int]:
    return {itemset: n for itemset, n in counted(case).items() if n >= case.min_count}
