"""What became of any itemset or rule, and the chain of causes down to a count."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from tracer.data.baskets import Codes
from tracer.record.history import History, failed_test
from tracer.record.run import Run, Search, Verdict, find, place, ranges

# "never" was never generated; "beyond" is larger than the max_size that stopped the run.
Outcome = Literal["frequent", "infrequent", "pruned", "never", "beyond"]
_MOST_LINKS = 4  # of a chain, before it jumps to its end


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
    if k > len(run.levels) and len(run.levels[-1].frequent):
        return Fate(codes, "beyond")
    if k > len(run.levels) or (row := find(run.levels[k - 1].candidates.joined, codes)) is None:
        return Fate(codes, "never")
    level = run.levels[k - 1]
    if (at := place(level.candidates.kept, row)) is None:
        return Fate(codes, "pruned", row)
    outcome: Outcome = "infrequent" if place(level.passed, at) is None else "frequent"
    return Fate(codes, outcome, row, at, int(level.counts[at]))


def earliest_cause(run: Search, codes: Codes) -> Fate | None:
    """The first smaller part of an itemset or sequence that the run ruled out, if it has one.

    That part failed its count, or is the pair of an item and its ancestor in a hierarchy.
    """
    frequent = np.zeros(1, np.int32)  # its parts, as rows of the level before: at first, just ∅
    for level in run.levels[: max(len(codes) - 1, 0)]:
        made = level.candidates
        if made.k == 2 and made.related is not None:  # the prune comes before the counts
            for pair in filter(made.related_in, combinations(codes, 2)):
                return fate(run, pair)
        # Every smaller part is frequent, so each part of this size is in C_k and starts with one.
        counted = ranges(*made.prefixes.searchsorted([frequent, frequent + 1]))
        counted = counted[run.parts_among(made, made.kept.take(counted), codes)]
        failed = counted[level.counts.take(counted) < run.settings.min_count]
        if len(failed):
            return fate(run, tuple(made.joined[made.kept[failed[0]]].tolist()))
        frequent = level.passed.searchsorted(counted).astype(np.int32)
    return None


def lacking(run: Search, of: Fate) -> list[Codes]:
    """What was not in L_(k-1) when the join or the prune needed it."""
    needed = run.parents(of.codes) if of.row is None else run.one_fewer(of.codes)
    return [each for each in needed if run.number(each) is None]


def chain(run: Search, codes: Codes) -> list[Fate]:
    """This itemset's fate, then that of a subset that it lacked, and so on to the earliest cause.

    It jumps to that cause where nothing that was lacking contains it, or the way down is long.
    """
    fates = [fate(run, codes)]
    if fates[0].count is not None or (cause := earliest_cause(run, codes)) is None:
        return fates
    while (last := fates[-1]) != cause:
        may_go_on = last.outcome != "beyond" and len(fates) <= _MOST_LINKS
        blamed = lacking(run, last) if may_go_on else []
        onward = (each for each in blamed if run.contains(each, cause.codes))
        fates.append(fate(run, min(onward, key=len, default=cause.codes)))
    return fates


def blamed_for(run: Search, of: Fate, cause: Fate) -> Codes | None:
    """At a link of a chain, what the join or the prune lacked. Past max_size, neither was tried."""
    if of.outcome == "beyond":
        return None
    missing = lacking(run, of)
    return cause.codes if cause.codes in missing else missing[0]


def also_lacking(run: Search, fates: list[Fate]) -> list[Codes]:
    """If a chain starts with a prune, the subsets not in L_(k-1) besides the one that it names."""
    if fates[0].outcome != "pruned" or len(fates) == 1:
        return []
    return [each for each in lacking(run, fates[0]) if each != fates[1].codes]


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
    """The step that settled it: its count, its prune test, or the first that ruled it out."""
    if not of.codes:
        return 0
    if of.row is None:
        if (cause := earliest_cause(history.run, of.codes)) is None:
            return history.start("stop", len(history.run.levels))
        of = cause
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
