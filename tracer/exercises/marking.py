"""Marking one part: against the key, and against the student's own earlier answers."""

from dataclasses import dataclass
from fractions import Fraction

from tracer.exercises.comparing import share_right, wrong_rows
from tracer.exercises.follow_through import WorkDone
from tracer.exercises.mistakes import Mistake, diagnose
from tracer.exercises.part import WITH_DETAILS, Answer, Key, Own, Part, Slip
from tracer.words.catalogue import TracerError, say


@dataclass(frozen=True)
class Basis:
    """The student's earlier answers to a question, and what is due in a part if they are so."""

    own: Own
    due: Answer


@dataclass(frozen=True)
class Mark:
    """The result of one part. All that it says is true of the tables in its `basis`."""

    part: Part
    basis: Basis
    answer: Answer | None  # as it was read; None if the part was left blank
    score: Fraction
    verdict_key: str
    mistakes: tuple[Mistake, ...] = ()
    wrong: tuple[Key, ...] = ()  # the rows that are missing, extra, or wrong in their detail

    def verdict(self) -> str:
        return say(self.verdict_key)


def basis_of(part: Part, own: Own) -> Basis:
    try:
        return Basis(dict(own), part.solve(own) if own else part.right)
    except TracerError:  # nothing follows from a table that is too large to work
        return Basis({}, part.right)


def mark_part(part: Part, answer: Answer, basis: Basis, work: WorkDone) -> Mark:
    """Give the better of the two marks, where the `work` so far earns it."""
    by_key, by_own = (share_right(part, due, answer) for due in (part.right, basis.due))
    follows = basis.due != part.right
    score = max(
        by_key if answer or work.earns_empty_table() else Fraction(0),
        by_own if follows and work.earns_follow_through(part, basis.due, answer) else Fraction(0),
    )
    if 1 in (by_key, by_own):
        verdict = "marking.right" if by_key == 1 else "marking.followed"
        if score < 1:
            verdict = "marking.unearned" if by_own == 1 else "marking.unearned_none"
        return Mark(part, basis, answer, score, verdict)
    wrong = wrong_rows(basis.due, answer)
    # A student who has gone back to the right tables hears first of what is wrong either way.
    either_way = [row for row in wrong_rows(part.right, answer) if row in wrong]
    worst = either_way if by_key > by_own and either_way else wrong
    mistakes = tuple(diagnose(part, basis.due, answer, basis.own, wrong, worst))
    verdict = "marking.partly" if score else "marking.wrong"
    if follows and score:
        verdict = "marking.partly_followed" if score == by_own else "marking.partly_by_key"
    return Mark(part, basis, answer, score, verdict, mistakes, tuple(wrong))


def mark_blank(part: Part, basis: Basis) -> Mark:
    mistake = Mistake("missing", say("marking.blank"), part.name)
    return Mark(part, basis, None, Fraction(0), "marking.wrong", (mistake,))


def distinct_slips(part: Part) -> list[Slip]:
    """The known mistakes that change this part's answer, each with one answer that it gives."""
    first: dict[str, Slip] = {}
    for slip in part.slips({}):
        if not slip.unlikely and _as_asked(part, slip.answer) != _as_asked(part, part.right):
            first.setdefault(slip.kind, slip)
    return list(first.values())


def _as_asked(part: Part, answer: Answer) -> object:
    return set(answer) if part.shape in WITH_DETAILS and not part.needs_details else answer
