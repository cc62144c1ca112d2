"""Any question as multiple choice. Each wrong option is what a known mistake gives."""

from dataclasses import replace
from random import Random

from tracer.exercises.marking import distinct_slips
from tracer.exercises.model import Question
from tracer.exercises.part import LETTERS, ONLY, Answer, Part, Slip, in_order
from tracer.words.catalogue import TracerError, say

_MOST_WRONG = 3


def multiple_choice(asked: Question, seed: int | str = 0) -> Question:
    if len(asked.parts) > 1:
        raise TracerError(say("questions.error.choice_parts"))
    if (part := asked.parts[0]).shape == "choice":
        return asked
    right, slips = _option(part, part.right), distinct_slips(part)
    wrong = dict.fromkeys(_option(part, slip.answer) for slip in slips if _plausible(part, slip))
    if not wrong:
        raise TracerError(say("questions.error.no_options"))
    options = [right, *list(wrong)[:_MOST_WRONG]]
    Random(f"{seed} {options}").shuffle(options)
    letters = dict(zip(options, LETTERS, strict=False))
    chosen = [
        Slip(slip.kind, {ONLY: letters[option]})
        for slip in part.slips({})
        if not slip.unlikely and (option := _option(part, slip.answer)) in letters
    ]
    row = next(iter(in_order(part.right)), ONLY)
    choice = replace(
        part,
        prompt=say("questions.ask.choice", prompt=part.prompt),
        shape="choice",
        marks=1,
        solve=lambda _: {ONLY: letters[right]},
        slips=lambda _: chosen,
        working=lambda: [*part.working(), say("questions.working.option", letter=letters[right])],
        fact=lambda *_: part.fact(row, {}) if part.right else part.method,
        step=lambda _: part.step(row),
        needs_details=False,
        options=tuple(options),
    )
    return replace(asked, parts=(choice,))


def _option(part: Part, answer: Answer) -> str:
    return part.written(answer, details=part.needs_details)


def _plausible(part: Part, slip: Slip) -> bool:
    """Nobody is tempted by a list many times as long as the others."""
    return len(slip.answer) <= 3 * len(part.right) + 6
