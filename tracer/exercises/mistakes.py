"""Which known mistake would have given a wrong answer, or else the plain facts about it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tracer.exercises.comparing import agrees
from tracer.exercises.part import ONLY, SINGLE_VALUES, Answer, Key, Own, Part, Slip
from tracer.exercises.reading.numbers import Number
from tracer.words import notation
from tracer.words.catalogue import entries, language, say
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


def mistake_name(kind: str) -> str:
    return say(f"marking.name.{kind}")


def reminder(kind: str) -> str:
    """The rule that a mistake breaks, in words that need no answer beside them."""
    return say(f"marking.rule.{kind}")


def advice(kind: str) -> str:
    """What to tell someone who has just made a mistake: what their answer is, and the rule."""
    has_opening = f"seen.{kind}" in entries(language(), "marking")
    return joined([say(f"marking.seen.{kind}"), reminder(kind)]) if has_opening else reminder(kind)


def diagnose(
    part: Part, due: Answer, answer: Answer, own: Own, wrong: list[Key], worst: list[Key]
) -> Iterator[Mistake]:
    """Name the one mistake that explains all `wrong` rows, or give facts on the `worst` of them."""
    fits = [(slip, _explained(slip, due, answer, wrong)) for slip in part.slips(own)]
    whole = [slip for slip, rows in fits if len(rows) == len(wrong)]
    suspects = [slip for slip in whole if not slip.unlikely] or whole
    if len({slip.kind for slip in suspects}) == 1:
        slip = suspects[0]
        why = say(slip.why.key, **slip.why.values, n=len(wrong)) if slip.why else advice(slip.kind)
        what = [sentence for _, sentence, _ in _differences(part, due, answer, wrong)]
        yield Mistake(slip.kind, joined([*what, why]), part.name)
        return
    if part.shape in SINGLE_VALUES:
        yield Mistake("wrong_value", _on_a_value(part, due, answer, bool(suspects)), part.name)
    for kind, sentence, rows in _differences(part, due, answer, worst):
        facts = [part.fact(row, own) for row in rows[:_FACTS_GIVEN]]
        yield Mistake(kind, joined([sentence, *facts]), part.name)
    if not suspects:  # one row proves nothing, and neither does a small share of many
        suspects = [slip for slip, rows in fits if len(rows) >= max(2, len(wrong) / 2)]
        suspects = [slip for slip in suspects if answer and not slip.unlikely]
    for kind in dict.fromkeys(slip.kind for slip in suspects):
        yield Mistake(kind, say("marking.perhaps", name=mistake_name(kind)), part.name, sure=False)


def _explained(slip: Slip, due: Answer, answer: Answer, wrong: list[Key]) -> list[Key]:
    """The wrong rows that this mistake accounts for; none, if it would have changed others too."""
    changed = {
        key for key in {*due, *slip.answer} if due.get(key, ...) != slip.answer.get(key, ...)
    }
    if all(agrees(slip.answer, answer, key) for key in changed):
        return [key for key in wrong if key in changed]
    return []


def _differences(
    part: Part, due: Answer, answer: Answer, wrong: list[Key]
) -> Iterator[tuple[str, str, list[Key]]]:
    """The rows left out, those that do not belong, and those with a wrong detail."""
    if part.shape in SINGLE_VALUES:
        return
    missing = [key for key in wrong if key not in answer]
    extra = [key for key in wrong if key not in due]
    others = [key for key in wrong if key in answer and key in due]
    for kind, rows in zip(PLAIN_KINDS, (missing, extra, others), strict=True):
        if rows:
            key = f"marking.detail.{part.shape}" if kind == "wrong_value" else f"marking.{kind}"
            named = notation.some([part.row_name(row) for row in rows[:_ROWS_NAMED]], len(rows))
            yield kind, say(key, rows=named), rows


def _on_a_value(part: Part, due: Answer, answer: Answer, has_suspects: bool) -> str:
    if has_suspects:
        return say("marking.several", method=part.method)
    if isinstance(answer[ONLY], Number) and answer[ONLY].is_near(due[ONLY]):
        return say("marking.near")
    return say("marking.value", method=part.method)
