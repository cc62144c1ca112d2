"""A student at work on a series of questions, one part at a time, and the summary at the end."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from tracer.exercises.feedback import as_percent, mark_parts
from tracer.exercises.marking import PLAIN_KINDS, Mark, advice, mistake_name
from tracer.exercises.model import Hint, Question, hints_for
from tracer.exercises.part import Part
from tracer.exercises.reading.answers import read_answer
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Heading, Table

HINTS = 3


@dataclass
class Turn:
    """The work on one part. Only the first readable answer earns marks."""

    number: int  # of its question
    question: Question
    part: Part
    marks: list[Mark] = field(default_factory=list)  # one for each readable answer
    answer: object = None  # the latest of them
    problem: str | None = None  # why the latest answer could not be read
    hints: list[Hint] = field(default_factory=list)
    revealed: bool = False

    @property
    def score(self) -> Fraction:
        return self.marks[0].score if self.marks else Fraction(0)

    @property
    def is_over(self) -> bool:
        return self.revealed or bool(self.marks and self.marks[-1].score == 1)

    @property
    def carried(self) -> object:
        """What later parts follow from: the student's answer, or the key's once it was shown."""
        stands = self.marks and not (self.revealed and self.marks[-1].score < 1)
        return self.answer if stands else self.part.written(self.part.right)

    def mistakes(self) -> list[str]:
        """The known mistakes that surely explain one of its answers."""
        made = (mistake for mark in self.marks for mistake in mark.mistakes if mistake.sure)
        return list(dict.fromkeys(each.kind for each in made if each.kind not in PLAIN_KINDS))


Setter = Callable[[int, Sequence[Turn]], Question]  # from its number, and the work so far


class Sitting:
    def __init__(self, setter: Setter, length: int) -> None:
        self.setter, self.length = setter, length
        self.turns: list[Turn] = []
        self.finished = False
        self._begin(0)

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def earlier(self) -> list[Turn]:
        """The parts of this question that come before this one."""
        return [turn for turn in self.turns[:-1] if turn.number == self.turn.number]

    @property
    def is_last(self) -> bool:
        turn = self.turn
        return turn.number + 1 == self.length and turn.part is turn.question.parts[-1]

    def check(self, answer: object) -> None:
        """An answer that cannot be read is explained, and is no attempt."""
        turn = self.turn
        if turn.is_over:
            return
        with turn.question.voice():
            try:
                read_answer(turn.part, answer)
            except TracerError as error:
                turn.problem = error.args[0]
                return
            turn.problem = None
            if not turn.marks or answer != turn.answer:
                given = {each.part.name: each.carried for each in self.earlier}
                parts = turn.question.parts[: len(given) + 1]
                *_, mark = mark_parts(parts, given | {turn.part.name: answer})
                turn.marks.append(mark)
                turn.answer = answer

    def hint(self) -> None:
        turn = self.turn
        with turn.question.voice():
            hints = hints_for(turn.part, turn.marks[-1] if turn.marks else None)
        turn.hints += hints[len(turn.hints) :][:1]

    def reveal(self) -> None:
        self.turn.revealed, self.turn.problem = True, None

    def advance(self) -> None:
        turn, done = self.turn, len(self.earlier) + 1
        if self.is_last:
            self.finished = True
        elif done < len(turn.question.parts):
            self.turns.append(Turn(turn.number, turn.question, turn.question.parts[done]))
        else:
            self._begin(turn.number + 1)

    def score(self, number: int | None = None) -> Fraction:
        """Of the work so far, or of one question."""
        turns = [turn for turn in self.turns if number in (None, turn.number)]
        earned = sum(turn.score * turn.part.marks for turn in turns)
        return Fraction(earned) / sum(turn.part.marks for turn in turns)

    def summary(self) -> Iterator[Block]:
        yield say("practice.summary.score", score=as_percent(self.score()))
        made = Counter(kind for turn in self.turns for kind in turn.mistakes())
        if made:
            yield Heading(say("practice.summary.mistakes"))
            rows = [(mistake_name(kind), str(n), advice(kind)) for kind, n in made.most_common()]
            yield Table(_headers("mistake", "times", "advice"), rows)
        else:
            yield say(f"practice.summary.{'faultless' if self.score() == 1 else 'no_mistakes'}")
        yield Heading(say("practice.summary.each"))
        yield Table(
            _headers("question", "first", "tries", "hints"),
            [
                (
                    turn.part.label,
                    as_percent(turn.score),
                    str(len(turn.marks)),
                    str(len(turn.hints)),
                )
                for turn in self.turns
            ],
        )

    def _begin(self, number: int) -> None:
        question = self.setter(number, self.turns)
        self.turns.append(Turn(number, question, question.parts[0]))


def _headers(*keys: str) -> list[str]:
    return [say(f"practice.summary.{key}") for key in keys]
