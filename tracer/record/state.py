"""The state of an itemset or a rule at any step."""

from collections.abc import Sequence

from tracer.record.fate import Fate, decided_at, earliest_cause, joined_at, ruled_out_at, tested_at
from tracer.record.history import History
from tracer.record.run import Verdict

# Each is the index of a step and the state that it brings, in order. Before them: "pending".
# "doomed" is ruled out by what is known, though the algorithm has not come to it yet.
Milestones = Sequence[tuple[int, str]]


def state_at(milestones: Milestones, step: int) -> str:
    return next((state for at, state in reversed(milestones) if at <= step), "pending")


def itemset_milestones(history: History, fate: Fate) -> Milestones:
    """The states of an itemset. It is doomed from the step that first rules out a subset."""
    run = history.run
    if fate.outcome == "beyond":
        return [(history.start("stop", len(run.levels)), "beyond")]
    decided: tuple[int, str] = (decided_at(history, fate), fate.outcome)
    if fate.outcome == "pruned" and run.levels[0].candidates.related_in(fate.codes):
        decided = decided[0], "related"
    milestones = [(joined_at(history, fate), "joined" if len(fate.codes) > 1 else "candidate")]
    if fate.outcome in ("pruned", "never"):
        cause = earliest_cause(run, fate.codes) or fate
        doomed = decided_at(history, cause)
        milestones.insert(0, (doomed, "doomed"))
        if fate.outcome == "never":  # no join ever takes an infrequent item
            is_item = len(cause.codes) == 1
            decided = doomed if is_item else _after_joins(history, len(fate.codes)), "never"
    else:
        milestones.append((tested_at(history, fate), "candidate"))
    return [(at, state) for at, state in [*milestones, decided] if at is not None]


def rule_milestones(history: History, test: int) -> Milestones:
    assert history.run.rules is not None
    start, verdict = history.start("rules"), Verdict(history.run.rules.verdict[test])
    doomed = start + ruled_out_at(history.run, test)
    return [(doomed, "doomed"), (start + test, verdict.name.lower())]


def _after_joins(history: History, k: int) -> int:
    levels = history.run.levels
    if k > len(levels):
        return history.start("stop", len(levels))
    return history.start("prune" if len(levels[k - 1].candidates.joined) else "candidates", k)
