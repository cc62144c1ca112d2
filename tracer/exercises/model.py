"""A question: plain data for a widget or a sheet of paper, and the marking of its answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from tracer.exercises.feedback import Feedback, by_part, mark_parts
from tracer.exercises.hints import Hint, hints_for
from tracer.exercises.marking import basis_of, distinct_slips
from tracer.exercises.mistakes import mistake_name
from tracer.exercises.part import LETTERS, SINGLE_VALUES, Part
from tracer.exercises.reading.answers import is_blank
from tracer.record.history import History
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Heading, Shown, Table
from tracer.words.text import joined


@dataclass(frozen=True)
class WrongAnswer:
    kind: str
    name: str
    answer: str


@dataclass(frozen=True)
class PartKey:
    """What an answer key prints for one part."""

    part: Part
    answer: str
    working: tuple[Block, ...]
    scheme: str
    wrong_answers: tuple[WrongAnswer, ...]


@dataclass(frozen=True, repr=False)
class Solution(Shown, Sequence[PartKey]):
    keys: tuple[PartKey, ...]

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, index: int) -> PartKey:  # type: ignore[override]
        return self.keys[index]

    def blocks(self) -> Iterator[Block]:
        for key in self.keys:
            yield Heading(key.part.label, 3)
            yield from key.working
            yield say("questions.answer", answer=key.answer)


@dataclass(frozen=True, eq=False, repr=False)
class Question(Shown):
    """`data` is the same for every question on one run; `givens` belong to this one alone."""

    parts: tuple[Part, ...]
    data: tuple[Block, ...] = ()
    givens: tuple[Block, ...] = ()
    lead: str = ""  # what a question of several parts says before them
    lattice: History | None = None  # the run whose whole lattice is to be labelled
    kind: str = ""
    history: History | None = None  # the run whose steps the hints point to
    lang: str = field(default="en", kw_only=True)
    notation: str = field(default="L", kw_only=True)

    @property
    def prompt(self) -> str:
        return self.lead or self.parts[0].prompt

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def answer(self) -> str | dict[str, str]:
        """The right answer, in a form that `mark` takes."""
        with self.voice():
            answers = {part.name: part.written(part.right) for part in self.parts}
        return answers if len(answers) > 1 else answers[self.parts[0].name]

    def mark(self, answer: object) -> Feedback:
        """Mark typed text or Python values; for several parts, a dict by the parts' names.

        An answer that cannot be read raises nothing: the feedback explains it.
        """
        with self.voice():
            try:
                marks = tuple(mark_parts(self.parts, by_part(self.parts, answer)))
            except TracerError as error:
                return Feedback((), error.args[0], self.lang, self.notation)
        return Feedback(marks, None, self.lang, self.notation)

    def hints(self, answer: object = None) -> list[Hint]:
        """Three hints for the first part that `answer` gets wrong, each giving more away."""
        marks = () if is_blank(answer) else self.mark(answer).marks
        faulty = next((mark for mark in marks if mark.mistakes), None)
        with self.voice():
            if faulty is None:
                return hints_for(self.parts[0], basis_of(self.parts[0], {}))
            return hints_for(faulty.part, faulty.basis, faulty.wrong)

    def solution(self) -> Solution:
        """For each part: the answer, the working, the marking scheme and the wrong answers."""
        with self.voice():
            return Solution(tuple(map(part_key, self.parts)))

    def blocks(self) -> Iterable[Block]:
        yield from (*self.data, *self.givens, self.prompt)
        if len(self.parts) > 1:
            header = (say("questions.part"), say("questions.task"))
            yield Table(header, [(part.name, part.prompt) for part in self.parts])
        elif self.parts[0].shape == "choice":
            lettered = zip(LETTERS, self.parts[0].options, strict=False)
            yield from (joined([f"{letter}.", option]) for letter, option in lettered)


def part_key(part: Part) -> PartKey:
    wrong = [
        WrongAnswer(slip.kind, mistake_name(slip.kind), part.written(slip.answer))
        for slip in distinct_slips(part)
    ]
    if part.shape in SINGLE_VALUES:
        rule = "value"
    elif not part.right:
        rule = "empty"
    else:
        rule = part.shape if part.needs_details or part.shape == "labels" else "rows"
    scheme = say(f"questions.scheme.{rule}", marks=part.marks)
    return PartKey(part, part.written(part.right), tuple(part.working()), scheme, tuple(wrong))
