"""Three hints for a part, each giving more away, and all true of the student's own tables."""

from dataclasses import dataclass

from tracer.exercises.marking import Basis
from tracer.exercises.part import ONLY, SINGLE_VALUES, Key, Part, in_order
from tracer.words.catalogue import say

HINTS = 3


@dataclass(frozen=True)
class Hint:
    text: str
    step: int | None = None  # of the replay; only the last hint has one


def hints_for(part: Part, basis: Basis, wrong: tuple[Key, ...] = ()) -> list[Hint]:
    """The method, then where to look, then the deciding step."""
    due, follows = basis.due, basis.due != part.right
    if part.shape in SINGLE_VALUES:
        *_, last = (line for line in part.working() if isinstance(line, str))
        result = Hint(from_own_answers(part, basis)) if follows else Hint(last, part.step(ONLY))
        return [Hint(part.method), Hint(part.fact(ONLY, basis.own)), result]
    rows = list(wrong) or in_order(due)[::-1]
    size = say("questions.hint.own_size" if follows else "questions.hint.size", n=len(due))
    if not rows:
        empty = Hint(say("questions.hint.empty"), None if follows else part.step(ONLY))
        return [Hint(part.method), Hint(size), empty]
    look = say("questions.hint.look", row=part.row_name(rows[0]))
    fact = part.fact(rows[0], basis.own)
    # The replay is of the right tables, so it opens only where they give the same reason.
    step = part.step(rows[0]) if fact == part.fact(rows[0], {}) else None
    where = look if wrong or part.shape == "labels" else size
    return [Hint(part.method), Hint(where), Hint(fact, step)]


def from_own_answers(part: Part, basis: Basis) -> str:
    """Say what is due after a wrong earlier answer."""
    return say("questions.hint.own_answer", answer=part.written(basis.due))
