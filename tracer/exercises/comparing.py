"""Comparing an answer with what is due, row by row."""

from fractions import Fraction

from tracer.exercises.part import WITH_DETAILS, Answer, Key, Part, in_order
from tracer.exercises.reading.numbers import Number


def agrees(due: Answer, answer: Answer, key: Key) -> bool:
    """Whether the row is in both or in neither, and any detail that was given is right."""
    if key not in due or key not in answer:
        return (key in due) == (key in answer)
    match answer[key]:
        case None:
            return True
        case Number() as number:
            return number.matches(due[key])
        case frozenset() as subsets:  # any of the missing subsets is reason enough
            return bool(subsets <= due[key])
    return bool(answer[key] == due[key])


def wrong_rows(due: Answer, answer: Answer) -> list[Key]:
    """The rows that are missing, extra, or wrong in their detail."""
    return in_order(key for key in {*due, *answer} if not agrees(due, answer, key))


def share_right(part: Part, due: Answer, answer: Answer) -> Fraction:
    """The share of rows that are right, of all that were due or written."""
    rows, wrong = {*due, *answer}, wrong_rows(due, answer)
    if not rows:
        return Fraction(1)
    half_right = sum(part.shape in WITH_DETAILS and key in due and key in answer for key in wrong)
    return 1 - (len(wrong) - Fraction(half_right, 2)) / len(rows)
