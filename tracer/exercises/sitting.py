"""A student at work on a series of questions, one part at a time, with a way back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Protocol

from tracer.exercises.feedback import mark_parts
from tracer.exercises.hints import HINTS, Hint, hints_for
from tracer.exercises.marking import Basis, Mark, basis_of
from tracer.exercises.mistakes import PLAIN_KINDS
from tracer.exercises.model import Question
from tracer.exercises.part import Answer, Own, Part
from tracer.exercises.reading.answers import read_answer
from tracer.words.catalogue import TracerError


@dataclass(eq=False)
class Turn:
    """The work on one part. Only the first readable answer earns marks."""

    number: int  # of its question, from 0; an extra one has that of the question before it
    question: Question
    part: Part
    returns_to: str | None = None  # the kind of mistake that an extra question is aimed at
    own: Own = field(default_factory=dict)  # the earlier answers that stand beside it
    marks: list[Mark] = field(default_factory=list)  # one for each readable answer
    answer: object = None  # the latest of them
    mark: Mark | None = None  # of that answer, beside the earlier answers as they are now
    draft: object = None  # what is in the answer space, checked or not
    problem: str | None = None  # why the latest answer could not be read
    hints: list[Hint] = field(default_factory=list)
    revealed: bool = False

    @property
    def basis(self) -> Basis:
        return basis_of(self.part, self.own)

    @property
    def score(self) -> Fraction:
        return self.marks[0].score if self.marks else Fraction(0)

    @property
    def is_over(self) -> bool:
        return self.revealed or bool(self.mark and self.mark.score == 1)

    @property
    def carried(self) -> object:
        """What later parts follow from: the student's answer, or the key's once it was shown."""
        stands = self.mark and (self.mark.score == 1 or not self.revealed)
        return self.answer if stands else self.part.written(self.part.right)

    @property
    def carried_table(self) -> Answer:
        return read_answer(self.part, self.carried)

    def mistakes(self, *, suspected: bool = False) -> list[str]:
        """The known mistakes that surely explain one of its answers, or also those that may."""
        made = (each for mark in self.marks for each in mark.mistakes if each.sure or suspected)
        return list(dict.fromkeys(each.kind for each in made if each.kind not in PLAIN_KINDS))

    def all_hints(self) -> list[Hint]:
        return hints_for(self.part, self.basis, self.mark.wrong if self.mark else ())


class Extras(Protocol):
    """Sets the questions that come back to a student's mistakes, besides the planned ones."""

    def extra_question(self, turns: Sequence[Turn], *, at_end: bool) -> tuple[str, Question] | None:
        """The kind of mistake to return to after these turns, with a question that shows it."""


class Sitting:
    """`length` questions, each made by `setter` from its number when it is reached."""

    def __init__(
        self, setter: Callable[[int], Question], length: int, extras: Extras | None = None
    ) -> None:
        self.setter, self.length, self.extras = setter, length, extras
        first = setter(0)
        self.turns = [Turn(0, first, first.parts[0])]
        self.at = 0  # the place in `turns` of the one on show
        self.finished = False  # whether the summary is on show in its stead

    @property
    def turn(self) -> Turn:
        return self.turns[self.at]

    @property
    def earlier(self) -> list[Turn]:
        """The parts of this question that come before this one."""
        return self.turns[self.at - self.turn.question.parts.index(self.turn.part) : self.at]

    @property
    def is_last(self) -> bool:
        turn = self.turn
        at_end = turn.number + 1 == self.length and turn.part is turn.question.parts[-1]
        return at_end and turn is self.turns[-1] and self._extra() is None

    def check(self, answer: object) -> None:
        """Mark an answer. One that cannot be read is explained, and is no attempt."""
        turn = self.turn
        if turn.is_over:
            return
        turn.draft, turn.problem = answer, None
        with turn.question.voice():
            try:
                read = read_answer(turn.part, answer)
            except TracerError as error:
                turn.problem = error.args[0]
                return
            if turn.mark is None or read != turn.mark.answer:
                turn.answer, turn.mark = answer, self._marked(answer)
                turn.marks.append(turn.mark)

    def hint(self) -> None:
        turn = self.turn
        if not turn.is_over and len(turn.hints) < HINTS:
            with turn.question.voice():
                turn.hints.append(turn.all_hints()[len(turn.hints)])

    def reveal(self) -> None:
        self.turn.revealed, self.turn.problem = True, None

    def advance(self) -> None:
        """Go on to the next part, or to the summary."""
        if self.is_last:
            self.finished = True
            return
        turn = self.turn
        if turn.mark is None and turn.part is not turn.question.parts[-1]:
            self.reveal()  # the next part is worked from it, and so shows it
        if turn is self.turns[-1]:
            self.turns.append(self._next_turn())
        self.open(self.at + 1)

    def back(self) -> None:
        self.open(self.at if self.finished else self.at - 1)

    def open(self, at: int) -> None:
        """Show a turn that has been reached. Its feedback follows any earlier answer's change."""
        if not 0 <= at < len(self.turns):
            return
        self.at, self.finished = at, False
        turn = self.turn
        with turn.question.voice():
            own = {each.part.name: each.carried_table for each in self.earlier}
            if own != turn.own:
                turn.own = own
                turn.mark = turn.mark and self._marked(turn.answer)
                turn.hints = turn.all_hints()[: len(turn.hints)] if turn.hints else []

    def score(self) -> Fraction:
        """The share of the marks that the work so far has earned."""
        return share_earned(self.turns)

    def _marked(self, answer: object) -> Mark:
        given = {each.part.name: each.carried for each in self.earlier}
        parts = self.turn.question.parts[: len(given) + 1]
        *_, mark = mark_parts(parts, given | {self.turn.part.name: answer})
        return mark

    def _next_turn(self) -> Turn:
        turn, done = self.turn, len(self.earlier) + 1
        if done < len(turn.question.parts):
            return Turn(turn.number, turn.question, turn.question.parts[done], turn.returns_to)
        if extra := self._extra():
            kind, question = extra
            return Turn(turn.number, question, question.parts[0], kind)
        question = self.setter(turn.number + 1)
        return Turn(turn.number + 1, question, question.parts[0])

    def _extra(self) -> tuple[str, Question] | None:
        """At most one follows each planned question, so that a sitting ends."""
        if self.extras is None or self.turn.returns_to is not None:
            return None
        return self.extras.extra_question(self.turns, at_end=self.turn.number + 1 == self.length)


def marks_earned(turns: Sequence[Turn]) -> tuple[Fraction, Fraction]:
    """What these turns have earned, and what they are worth."""
    worth = [Fraction(str(turn.part.marks)) for turn in turns]  # on a sheet it may be 0.1
    earned = (turn.score * each for turn, each in zip(turns, worth, strict=True))
    return sum(earned, Fraction(0)), sum(worth, Fraction(0))


def share_earned(turns: Sequence[Turn]) -> Fraction:
    return Fraction(*marks_earned(turns))
