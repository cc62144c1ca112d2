"""The marker's paper: each answer with its working, its marks, and what mistakes give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.exercises.marking import distinct_slips
from tracer.exercises.mistakes import mistake_name
from tracer.exercises.model import Question, part_key
from tracer.exercises.part import SINGLE_VALUES, Answer, Part, in_order
from tracer.words.catalogue import say
from tracer.words.document import Table, width
from tracer.words.text import joined
from tracer.worksheets.model import Exam, Variant
from tracer.worksheets.paper import frame
from tracer.worksheets.paper.lattice import lattice
from tracer.worksheets.paper.markup import array, block, body, call, content, lines

_MOST_MISTAKES, _BRIEF = 5, 70  # for one part; the characters of a wrong answer that comes first
_PAGE, _LATTICE = 38, 18  # lines: of a part that is kept on one page, and that a lattice is worth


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
        parts.append(frame.heading(number, entry, question, variant.data))
        prompted = len(question.parts) > 1 and question.kind not in ("run", "generate", "lattice")
        lettered = zip(question.parts, frame.letters(question), strict=False)
        parts += (_solved(part, letter, prompted=prompted) for part, letter in lettered)
    return frame.document(parts)


def _solved(part: Part, letter: str, *, prompted: bool) -> str:
    solved = part_key(replace(part, slips=lambda _: ()))  # the mistakes are set out below
    is_lattice = part.shape == "labels"
    shown = [*[part.prompt] * prompted, *solved.working]
    working = [block(each, powers=not part.items and not part.total) for each in shown]
    tables = [each for each in solved.working if isinstance(each, Table)]
    widest = max(map(_width, tables), default=0)
    mistakes = sorted(_mistakes(part), key=lambda each: len(each[1]) > _BRIEF)[:_MOST_MISTAKES]
    notes = lines(map(joined, mistakes))
    height = lines(shown) + notes + (_LATTICE if is_lattice else lines([solved.answer]))
    drawn = {"figure": body(lattice(part, filled=True))} if is_lattice else {}
    return call(
        "solved",
        content(joined(filter(None, [letter, part.label]))),
        frame.marks(part.marks),
        **drawn or {"answer": content(solved.answer)},
        long="true" if height > _PAGE else "false",
        share=_share(widest, lines(shown), notes),
        scheme=array(map(content, (say("worksheets.key.scheme"), solved.scheme))),
        slips=array(array(map(content, each)) for each in mistakes),
    ) + body(working)


def _share(widest: int, working: int, notes: int) -> str:
    """Of the width, for the notes beside the working. With none, they go under it."""
    if widest > 64 or notes > max(working, 10):
        return "0%"
    return "48%" if widest <= 48 and (widest or working < 8) else "35%"


def _width(table: Table) -> int:
    """In characters, of which a line holds about a hundred."""
    columns = zip(table.header, *table.rows, strict=True)
    return sum(max(map(width, column)) + 2 for column in columns)


def _mistakes(part: Part) -> Iterator[tuple[str, str]]:
    """Each wrong answer, beside every mistake that gives it."""
    causes: dict[str, list[str]] = {}
    for slip in distinct_slips(part):
        causes.setdefault(_briefly(part, slip.answer), []).append(mistake_name(slip.kind))
    return ((joined(names, "; "), answer) for answer, names in causes.items())


def by_label(part: Part, labels: Answer) -> str:
    """F: {a}, {b}; I: {a,b}"""
    nodes = {each: [n for n in in_order(labels) if labels[n] == each] for each in part.options}
    listed = {each: joined(map(part.row_name, found), ", ") for each, found in nodes.items()}
    return joined((joined([each, names], ": ") for each, names in listed.items() if names), "; ")


def _briefly(part: Part, wrong: Answer) -> str:
    """The wrong answer, or how it differs from the right one if that is quicker to read."""
    details, right = part.needs_details or part.shape == "rules", part.right
    whole = part.written(wrong, details=details)
    if part.shape in SINGLE_VALUES:
        return whole
    if part.shape == "labels":
        return by_label(part, {node: each for node, each in wrong.items() if each != right[node]})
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
