"""What became of any itemset or rule, and the chain of causes down to a count."""

from dataclasses import dataclass
from typing import Literal

from tracer.data.baskets import Codes
from tracer.record.history import History, failed_test
from tracer.record.run import MISSING, Run, Search, Verdict, find, place, without

# "never" was never generated; "beyond" is larger than max_size.
Outcome = Literal["frequent", "infrequent", "pruned", "never", "beyond"]


@dataclass(frozen=True)
class Fate:
    codes: Codes
    outcome: Outcome
    row: int | None = None  # among the joined itemsets of its level
    candidate: int | None = None  # its position in C_k
    count: int | None = None


def fate(run: Search, codes: Codes) -> Fate:
    """What the run did with this itemset. The empty set is in every basket."""
    k = len(codes)
    if k == 0:
        return Fate(codes, "frequent", count=run.total)
    if run.settings.max_size is not None and k > run.settings.max_size:
        return Fate(codes, "beyond")
    if k > len(run.levels) or (row := find(run.levels[k - 1].candidates.joined, codes)) is None:
        return Fate(codes, "never")
    level = run.levels[k - 1]
    if (at := place(level.candidates.kept, row)) is None:
        return Fate(codes, "pruned", row)
    outcome: Outcome = "infrequent" if place(level.passed, at) is None else "frequent"
    return Fate(codes, outcome, row, at, int(level.counts[at]))


def chain(run: Run, codes: Codes) -> list[Fate]:
    """This itemset's fate, then that of the subset to blame, and so on to one that was counted.

    Across the levels of a hierarchy it may end instead at the pair of an item and its ancestor.
    """
    fates = [fate(run, codes)]
    while fates[-1].outcome in ("pruned", "never") and (lacking := _lacking(run, fates[-1])):
        blamed = [fate(run, subset) for subset in lacking]
        fates.append(min(blamed, key=lambda each: each.count is None))
    return fates


def parents(run: Run, codes: Codes) -> list[Codes]:
    """What the join would make this itemset from. The overlap join needs any two of them."""
    subsets = [without(codes, at) for at in reversed(range(len(codes)))]
    match run.settings.join:
        case "prefix":
            return subsets[:2]
        case "extend":
            return [subsets[0], codes[-1:]]
    return subsets


def _lacking(run: Run, of: Fate) -> list[Codes]:
    """The subsets that the prune missed, or a parent that the join missed."""
    if of.row is None:
        return [next(each for each in parents(run, of.codes) if run.number(each) is None)]
    found = run.levels[len(of.codes) - 1].candidates.subsets[of.row]
    return [without(of.codes, at) for at in reversed(range(len(found))) if found[at] == MISSING]


def joined_at(history: History, of: Fate) -> int | None:
    """The step that first put this itemset on the table."""
    k = len(of.codes)
    if of.row is None:
        return None
    if k == 1:
        return history.start("candidates", 1)
    joins = history.joins[k]
    return history.start("join", k) + joins.offset(int(joins.joins.first[of.row]))


def tested_at(history: History, of: Fate) -> int | None:
    """The step of this itemset's prune test."""
    k = len(of.codes)
    return None if of.row is None or k == 1 else history.start("prune", k) + of.row


def decided_at(history: History, of: Fate) -> int:
    """The step that settled it: its count, its prune test, or the count that ruled it out."""
    if not of.codes:
        return 0
    if of.outcome == "beyond":
        return history.start("stop", len(history.run.levels))
    if of.outcome == "never":
        of = chain(history.run, of.codes)[-1]
    if of.candidate is not None:
        return history.start("count", len(of.codes)) + of.candidate
    return tested_at(history, of) or 0


def find_rule(run: Run, antecedent: Codes, consequent: Codes) -> int | None:
    """The position of a rule among the run's tests."""
    number = run.number(tuple(sorted(antecedent + consequent)))
    if run.rules is None or number is None:
        return None
    tests = run.rules.of(number)
    matches = (run.rules.antecedent[tests.start : tests.stop] == run.number(antecedent)).nonzero()
    return tests.start + int(matches[0][0]) if len(matches[0]) else None


def ruled_out_at(run: Run, test: int) -> int:
    """The test that settled a rule: its own, or the failed one that it was skipped for."""
    assert run.rules is not None
    skipped = run.rules.verdict[test] == Verdict.SKIPPED
    return failed_test(run, run.rules, test) if skipped else test
