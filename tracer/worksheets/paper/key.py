"""The marker's paper: each answer with its working, its marks, and what mistakes give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.exercises.marking import distinct_slips, mistake_name
from tracer.exercises.model import Question, part_key
from tracer.exercises.part import SINGLE_VALUES, Answer, Part
from tracer.words.catalogue import say
from tracer.words.document import Table
from tracer.words.text import joined
from tracer.worksheets.model import Exam, Variant
from tracer.worksheets.paper import frame
from tracer.worksheets.paper.lattice import lattice
from tracer.worksheets.paper.markup import array, block, body, call, content


def key(exam: Exam, variant: Variant, asked: Sequence[Question]) -> str:
    name, total = say("worksheets.key.name"), sum(each.marks for each in asked)
    parts = [
        frame.opening(exam, frame.variant_line(exam, variant, name), points="9.5pt"),
        call(
            "masthead",
            content(joined([exam.heading, name], ": ")),
            array([content(say("worksheets.variant_label")), content(variant.code)]),
            content(say("worksheets.key.lead", total=f"{total:g}")),
        ),
        frame.main_data(exam, variant, asked),
    ]
    for number, (entry, question) in enumerate(zip(variant.entries, asked, strict=True), 1):
        parts.append(frame.heading(number, entry, question))
        parts += map(_solved, question.parts, frame.letters(question))
    return frame.document(parts)


def _solved(part: Part, letter: str) -> str:
    solved = part_key(replace(part, slips=lambda _: ()))  # the mistakes are set out below
    working = [block(each, powers=not part.items and not part.total) for each in solved.working]
    is_lattice = part.shape == "labels"
    drawn = lattice(part, filled=True) if is_lattice else []
    mistakes = [array(map(content, each)) for each in _mistakes(part)]
    tables = [block(each) for each in solved.working if isinstance(each, Table)]
    return call(
        "solved",
        content(joined(filter(None, [letter, part.label]))),
        frame.marks(part.marks),
        answer=body(drawn) if is_lattice else content(solved.answer),
        framed="false" if is_lattice else "true",
        working=array(f"[{each}]" for each in working),
        beside="true" if len(tables) < 2 else "false",
        scheme=array(map(content, (say("worksheets.key.scheme"), solved.scheme))),
        slips=array([content(say("worksheets.key.mistakes")), *mistakes]),
    )


def _mistakes(part: Part) -> Iterator[tuple[str, str]]:
    """Each wrong answer, beside every mistake that gives it."""
    causes: dict[str, list[str]] = {}
    for slip in distinct_slips(part):
        causes.setdefault(_briefly(part, slip.answer), []).append(mistake_name(slip.kind))
    return ((joined(names, "; "), answer) for answer, names in causes.items())


def _briefly(part: Part, wrong: Answer) -> str:
    """The wrong answer, or how it differs from the right one if that is quicker to read."""
    details, right = part.needs_details or part.shape in ("labels", "rules"), part.right
    whole = part.written(wrong, details=details)
    if part.shape in SINGLE_VALUES:
        return whole
    changes = {
        "without": {key: right[key] for key in right if key not in wrong},
        "with": {key: wrong[key] for key in wrong if key not in right},
        "but": {
            key: wrong[key] for key in wrong if details and right.get(key, wrong[key]) != wrong[key]
        },
    }
    said = [
        say(f"worksheets.key.{how}", rows=part.written(rows, details=details and how != "without"))
        for how, rows in changes.items()
        if rows
    ]
    return min(whole, joined(said, "; ") or whole, key=len)
