"""The paper that a student writes on. No size on it depends on an answer."""

from collections.abc import Sequence
from math import ceil, comb

from tracer.exercises.model import Question
from tracer.exercises.part import LETTERS, SINGLE_VALUES, Part
from tracer.words.catalogue import say
from tracer.words.document import width
from tracer.worksheets.model import Entry, Exam, Variant
from tracer.worksheets.paper import frame
from tracer.worksheets.paper.lattice import lattice
from tracer.worksheets.paper.markup import array, body, call, content, markup

_LINE = 62  # handwritten characters
_MOST_LINES = 9


def sheet(exam: Exam, variant: Variant, asked: Sequence[Question]) -> str:
    total = sum(each.marks for each in asked)
    fields = [content(say(f"worksheets.{field}")) for field in ("name", "student_number")]
    parts = [
        frame.opening(exam, frame.variant_line(exam, variant)),
        call(
            "masthead",
            content(exam.heading),
            array([content(say("worksheets.variant_label")), content(variant.code)]),
            content(say("worksheets.instructions")),
            fields=array(fields),
            score=array([content(say("worksheets.score")), f"[{total:g}]"]),
        ),
        frame.main_data(exam, variant, asked),
    ]
    for number, (entry, question) in enumerate(zip(variant.entries, asked, strict=True), 1):
        parts.append(_question(number, entry, question))
    return frame.document(parts)


def _question(number: int, entry: Entry, asked: Question) -> str:
    head, lettered = frame.heading(number, entry, asked), frame.letters(asked)
    if entry.task.kind == "run":
        rows = (
            array([content(next(lettered)), _label(part), frame.marks(part.marks), _room(part)])
            for part in asked.parts
        )
        key = "run_counts" if any(part.needs_details for part in asked.parts) else "run"
        spaces = [markup(say(f"worksheets.how.{key}")), call("form", *rows)]
    elif len(asked.parts) == 1:
        spaces = _space(asked.parts[0])
    else:
        spaces = [each for part in asked.parts for each in _part(next(lettered), part)]
    return f"#together{body([head, *spaces])}"


def _part(letter: str, part: Part) -> list[str]:
    is_brief = part.shape in SINGLE_VALUES and part.shape != "choice"
    line = call(
        "part",
        content(letter),
        content(part.prompt),
        frame.marks(part.marks),
        **{"blank": "true"} if is_brief else {},
    )
    return [line] if is_brief else [line, *_space(part)]


def _space(part: Part) -> list[str]:
    if part.shape == "labels":
        return lattice(part, filled=False)
    if part.shape == "choice":
        options = zip(LETTERS, part.options, strict=False)
        return [call("options", *(array([f"[{a}]", content(text)]) for a, text in options))]
    if part.shape in SINGLE_VALUES:
        return [call("lines", "2", answer=content(say("worksheets.answer")))]
    return [call("lines", _room(part))]


def _label(part: Part) -> str:
    return content(part.label)


def _room(part: Part) -> str:
    """Lines for about as much as could be due with these items, whatever is due in fact."""
    if part.shape in SINGLE_VALUES:
        return "1"
    d = len(part.items) or 5
    k = min(part.size or 2, d)
    name = sum(width(str(item)) for item in part.items) / d + 1
    entries = min(comb(d, k), 15) if part.size else 4 * d
    each = k * name + 3 + 2 * (part.shape == "counted")
    if part.shape == "pruned":
        entries, each = entries // 2 + 1, 2 * each
    if part.shape == "rules":  # with its confidence worked out
        entries, each = 10, each + 16
    return str(min(max(ceil(entries * each / _LINE - 0.2), 1), _MOST_LINES))
