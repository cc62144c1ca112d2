"""Marking one part: the score, and which known mistake would have given this answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from tracer.exercises.part import ONLY, SINGLE_VALUES, Answer, Key, Own, Part, Slip, in_order
from tracer.exercises.reading.numbers import Number
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.text import joined

# What can be said of a wrong row without knowing its cause.
PLAIN_KINDS = ("missing", "extra", "wrong_value")
_ROWS_NAMED, _FACTS_GIVEN = 8, 3


@dataclass(frozen=True)
class Mistake:
    """`sure` is False for one of several known mistakes that fit, or one that fits only partly."""

    kind: str
    message: str
    part: str
    sure: bool = True


@dataclass(frozen=True)
class Mark:
    """The result of one part."""

    part: Part
    score: Fraction
    mistakes: tuple[Mistake, ...] = ()
    wrong: tuple[Key, ...] = ()  # the rows that are missing, extra, or wrong in their detail
    followed: bool = False  # marked against the student's own earlier answers

    def verdict(self) -> str:
        if self.score == 1:
            return say("marking.followed" if self.followed else "marking.right")
        key = "partly_followed" if self.followed else "partly"
        return say(f"marking.{key if self.score else 'wrong'}")


def mark_part(part: Part, answer: Answer, own: Own) -> Mark:
    """Against the right answer, or against what follows from `own`, whichever is kinder."""
    following = part.right
    with suppress(TracerError):  # nothing follows from a table that is too large to work
        following = part.solve(own) if own else part.right
    if _score(part, part.right, answer) > _score(part, following, answer):
        own, following = {}, part.right
    wrong = _differing(following, answer)
    mistakes = tuple(_diagnose(part, following, answer, own, wrong)) if wrong else ()
    score = _score(part, following, answer)
    followed = following != part.right and bool(_differing(part.right, answer))
    return Mark(part, score, mistakes, tuple(wrong), followed)


def distinct_slips(part: Part) -> list[Slip]:
    """The known mistakes that change this part's answer, each with one answer that it gives."""
    first: dict[str, Slip] = {}
    for slip in part.slips({}):
        if not slip.unlikely and _as_asked(part, slip.answer) != _as_asked(part, part.right):
            first.setdefault(slip.kind, slip)
    return list(first.values())


def mistake_name(kind: str) -> str:
    return say(f"marking.name.{kind}")


def advice(kind: str) -> str:
    return say(f"marking.advice.{kind}")


def _as_asked(part: Part, answer: Answer) -> object:
    optional = part.shape in ("counted", "pruned", "rules") and not part.needs_details
    return set(answer) if optional else answer


def _agree(expected: Answer, answer: Answer, key: Key) -> bool:
    if key not in expected or key not in answer:
        return (key in expected) == (key in answer)
    match answer[key]:
        case None:
            return True
        case Number() as number:
            return number.matches(expected[key])
        case frozenset() as subsets:  # any of the missing subsets is reason enough
            return bool(subsets <= expected[key])
    return bool(answer[key] == expected[key])


def _differing(expected: Answer, answer: Answer) -> list[Key]:
    return in_order(key for key in {*expected, *answer} if not _agree(expected, answer, key))


def _score(part: Part, expected: Answer, answer: Answer) -> Fraction:
    """The share of rows that are right, of all that were due or written."""
    rows, wrong = {*expected, *answer}, _differing(expected, answer)
    if not rows:
        return Fraction(1)
    has_details = part.shape in ("counted", "pruned", "rules")
    half_right = sum(has_details and key in expected and key in answer for key in wrong)
    return 1 - (len(wrong) - Fraction(half_right, 2)) / len(rows)


def _diagnose(
    part: Part, expected: Answer, answer: Answer, own: Own, wrong: list[Key]
) -> Iterator[Mistake]:
    fits = [(slip, _explained(slip, expected, answer, wrong)) for slip in part.slips(own)]
    whole = [slip for slip, rows in fits if len(rows) == len(wrong)]
    suspects = [slip for slip in whole if not slip.unlikely] or whole
    if len({slip.kind for slip in suspects}) == 1:
        slip = suspects[0]
        why = say(slip.why.key, **slip.why.values, n=len(wrong)) if slip.why else advice(slip.kind)
        what = [sentence for _, sentence, _ in _differences(part, expected, answer, wrong)]
        yield Mistake(slip.kind, joined([*what, why]), part.name)
        return
    yield from _facts(part, expected, answer, own, wrong)
    if not suspects:  # one row proves nothing, and neither does a small share of many
        suspects = [slip for slip, rows in fits if len(rows) >= max(2, len(wrong) / 2)]
        suspects = [slip for slip in suspects if answer and not slip.unlikely]
    for kind in dict.fromkeys(slip.kind for slip in suspects):
        yield Mistake(kind, say("marking.perhaps", name=mistake_name(kind)), part.name, sure=False)


def _explained(slip: Slip, expected: Answer, answer: Answer, wrong: list[Key]) -> list[Key]:
    """The wrong rows that this mistake accounts for; none, if it would have changed others too."""
    changed = {
        key
        for key in {*expected, *slip.answer}
        if expected.get(key, ...) != slip.answer.get(key, ...)
    }
    if all(_agree(slip.answer, answer, key) for key in changed):
        return [key for key in wrong if key in changed]
    return []


def _differences(
    part: Part, expected: Answer, answer: Answer, wrong: list[Key]
) -> Iterator[tuple[str, str, list[Key]]]:
    """The rows left out, those that do not belong, and those with a wrong detail."""
    if part.shape in SINGLE_VALUES:
        return
    missing = [key for key in wrong if key not in answer]
    extra = [key for key in wrong if key not in expected]
    others = [key for key in wrong if key in answer and key in expected]
    for kind, rows in zip(PLAIN_KINDS, (missing, extra, others), strict=True):
        if rows:
            key = f"marking.detail.{part.shape}" if kind == "wrong_value" else f"marking.{kind}"
            named = notation.some([part.row_name(row) for row in rows[:_ROWS_NAMED]], len(rows))
            yield kind, say(key, rows=named), rows


def _facts(
    part: Part, expected: Answer, answer: Answer, own: Own, wrong: list[Key]
) -> Iterator[Mistake]:
    if part.shape in SINGLE_VALUES:
        near = isinstance(answer[ONLY], Number) and answer[ONLY].is_near(expected[ONLY])
        message = say("marking.near") if near else say("marking.value", method=part.method)
        yield Mistake("wrong_value", message, part.name)
    for kind, sentence, rows in _differences(part, expected, answer, wrong):
        facts = [part.fact(row, own) for row in rows[:_FACTS_GIVEN]]
        yield Mistake(kind, joined([sentence, *facts]), part.name)
