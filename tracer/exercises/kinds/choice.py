"""Any question as multiple choice. Each wrong option is what a known mistake gives."""

from dataclasses import replace
from itertools import count
from random import Random

from tracer.exercises.marking import distinct_slips
from tracer.exercises.model import Question
from tracer.exercises.part import LETTERS, ONLY, Answer, Part, Slip, in_order
from tracer.words.catalogue import TracerError, say

_MOST_WRONG = 3


def multiple_choice(asked: Question, seed: int | str = 0) -> Question:
    """The same question with options to choose from, in the order that `seed` gives."""
    if len(asked.parts) > 1:
        raise TracerError(say("questions.error.choice_parts"))
    if (part := asked.parts[0]).shape == "choice":
        return asked
    right, options = _option(part, part.right), _shuffled(_options(part), seed)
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


def smallest_seed(asked: Question, seed: int | str) -> int:
    """The smallest number that orders the options of `multiple_choice(asked)` as `seed` does.

    It tells nothing of `seed` that the order on the page does not.
    """
    if (part := asked.parts[0]).shape == "choice":  # its order is fixed
        return 0
    with asked.voice():
        options = _options(part)
    order = _shuffled(options, seed)
    return next(number for number in count() if _shuffled(options, number) == order)


def _options(part: Part) -> list[str]:
    """The right answer, and then the wrong ones."""
    slips = distinct_slips(part)
    wrong = dict.fromkeys(_option(part, slip.answer) for slip in slips if _plausible(part, slip))
    if not wrong:
        raise TracerError(say("questions.error.no_options"))
    return [_option(part, part.right), *list(wrong)[:_MOST_WRONG]]


def _shuffled(options: list[str], seed: int | str) -> list[str]:
    order = list(options)
    Random(f"{seed} {options}").shuffle(order)
    return order


def _option(part: Part, answer: Answer) -> str:
    return part.written(answer, details=part.needs_details)


def _plausible(part: Part, slip: Slip) -> bool:
    """Nobody is tempted by a list many times as long as the others."""
    return len(slip.answer) <= 3 * len(part.right) + 6
