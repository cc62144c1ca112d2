"""The summary of a sitting: the marks, the help that was taken, and what to remember."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tracer.exercises.feedback import as_percent
from tracer.exercises.mistakes import mistake_name, reminder
from tracer.exercises.sitting import Sitting, Turn, marks_earned
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.document import Block, Heading, Table


def summary(sitting: Sitting) -> Iterator[Block]:
    turns = sitting.turns
    yield say("practice.summary.score", score=as_percent(sitting.score()), marks=_marks(turns))
    yield say("practice.summary.first_try")
    if hinted := [turn for turn in turns if turn.hints]:
        hints = sum(len(turn.hints) for turn in hinted)
        yield say("practice.summary.hinted", hints=hints, steps=len(hinted), total=len(turns))
    if unanswered := sum(not turn.marks for turn in turns):
        yield say("practice.summary.unanswered", steps=unanswered, total=len(turns))
    if made := Counter(kind for turn in turns for kind in turn.mistakes()):
        yield Heading(say("practice.summary.mistakes"))
        rows = [(mistake_name(kind), str(n), reminder(kind)) for kind, n in made.most_common()]
        yield Table(_headers("mistake", "times", "advice"), rows)
    elif any(mark.mistakes for turn in turns for mark in turn.marks):
        yield say("practice.summary.no_mistakes")
    elif sitting.score() == 1 and not hinted:
        yield say("practice.summary.faultless")
    yield Heading(say("practice.summary.each"))
    numbered = sitting.length > 1 or any(turn.returns_to for turn in turns)
    header = _headers("question", "step", "marks", "tries", "hints")
    yield Table(header[not numbered :], [_row(turn)[not numbered :] for turn in turns])


def _row(turn: Turn) -> list[str]:
    number = say("practice.extra") if turn.returns_to else str(turn.number + 1)
    return [number, turn.part.label, _marks([turn]), str(len(turn.marks)), str(len(turn.hints))]


def _marks(turns: Sequence[Turn]) -> str:
    """Such as 1.5 / 2."""
    earned, total = marks_earned(turns)
    return f"{notation.decimal(earned, total, places=2)} / {notation.exact(total)}"


def _headers(*keys: str) -> list[str]:
    return [say(f"practice.summary.{key}") for key in keys]
