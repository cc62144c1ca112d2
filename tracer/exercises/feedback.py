"""Marking a whole question, with follow-through from part to part."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from unicodedata import normalize

from tracer.exercises.follow_through import WorkDone
from tracer.exercises.marking import Mark, basis_of, mark_blank, mark_part
from tracer.exercises.mistakes import Mistake
from tracer.exercises.part import Answer, Part
from tracer.exercises.reading.answers import as_read, is_blank, read_answer
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Shown
from tracer.words.text import joined


@dataclass(frozen=True, repr=False)
class Feedback(Shown):
    """`score` runs from 0 to 1. An answer that could not be read has a `problem` and no marks."""

    marks: tuple[Mark, ...]
    problem: str | None
    lang: str
    notation: str

    @property
    def readable(self) -> bool:
        return self.problem is None

    @property
    def score(self) -> float:
        earned = sum(mark.score * mark.part.marks for mark in self.marks)
        return float(earned / sum(mark.part.marks for mark in self.marks)) if self.marks else 0.0

    @property
    def mistakes(self) -> list[Mistake]:
        return [mistake for mark in self.marks for mistake in mark.mistakes]

    def blocks(self) -> Iterator[Block]:
        if self.problem is not None:
            yield self.problem
            return
        for mark in self.marks:
            label = [mark.part.label] * (len(self.marks) > 1)
            yield joined([*label, mark.verdict()], ": ")
            if mark.answer is not None:
                yield say("marking.read_as", answer=as_read(mark.part, mark.answer))
            yield from (mistake.message for mistake in mark.mistakes)
        yield say("marking.score", score=as_percent(self.score))


def as_percent(score: float | Fraction) -> str:
    """Only a faultless answer shows 100%."""
    return f"{min(round(score * 100), 100 if score == 1 else 99)}%"


def mark_parts(parts: Sequence[Part], given: Mapping[str, object]) -> Iterator[Mark]:
    """Each part in turn, knowing what the student wrote before it."""
    own: dict[str, Answer] = {}
    work = WorkDone()
    for part in parts:
        basis, written = basis_of(part, own), given.get(part.name)
        skipped = len(parts) > 1 and is_blank(written)
        if skipped and basis.due:  # where nothing is due, a blank is as good as "none"
            yield mark_blank(part, basis)
            work.skip(part)
            continue
        own[part.name] = {} if skipped else _read(part, written, named=len(parts) > 1)
        yield mark_part(part, own[part.name], basis, work)
        work.add(part, basis.due, own[part.name])


def by_part(parts: Sequence[Part], given: object) -> Mapping[str, object]:
    """Answers by the names of their parts: from a dict, a list in order, or "L1: ..." lines."""
    if len(parts) == 1:
        return {parts[0].name: given}
    names = {_plain(each): part.name for part in parts for each in (part.label, part.name)}
    if isinstance(given, str):
        given = _under_headings(given, names)
    elif isinstance(given, list | tuple) and len(given) <= len(parts):
        given = {part.name: each for part, each in zip(parts, given, strict=False)}
    known = ", ".join(part.name for part in parts)
    if not isinstance(given, Mapping) or all(map(is_blank, given.values())):
        raise TracerError(say("marking.unread.parts", parts=known))
    for name in given:
        if _plain(name) not in names:
            raise TracerError(say("marking.unread.no_part", got=notation.name(name), parts=known))
    return {names[_plain(name)]: answer for name, answer in given.items()}


def _under_headings(text: str, names: Container[str]) -> dict[str, str] | None:
    """A part's answer runs from a line that starts with its name to the next such line."""
    found: dict[str, str] = {}
    for line in filter(str.strip, text.splitlines()):
        name, *rest = re.split("[:=]", line, maxsplit=1)
        if rest and (_plain(name) in names or not found):
            found[name] = rest[0]
        elif found:
            found[next(reversed(found))] += f"\n{line}"
        else:
            return None
    return found


def _read(part: Part, given: object, *, named: bool) -> Answer:
    try:
        return read_answer(part, given)
    except TracerError as error:
        raise TracerError(joined([part.label] * named + [error.args[0]], ": ")) from None


def _plain(name: object) -> str:
    plain = re.sub(r"[\s_-]", "", normalize("NFKC", str(name)).casefold())
    return re.sub(r"^f(?=\d)", "l", plain)
