"""The paper that a student writes on. No size on it depends on an answer."""

from collections.abc import Sequence
from math import ceil, comb

from tracer.exercises.model import Question
from tracer.exercises.part import LETTERS, SINGLE_VALUES, Part
from tracer.words.catalogue import say
from tracer.words.document import width
from tracer.words.text import joined
from tracer.worksheets.asking import takes
from tracer.worksheets.model import Dataset, Entry, Exam, Variant
from tracer.worksheets.paper import frame
from tracer.worksheets.paper.lattice import lattice
from tracer.worksheets.paper.markup import array, body, call, content, lines

_LINE = 62  # handwritten characters
_DRAWING = 7  # the lines that `drawing-room` is worth
_MOST_LINES, _RUN, _PAGE = 6, 21, 26  # to write on: in one part, in a run, and surely on one page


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
        parts.append(_question(number, entry, question, variant.data))
    return frame.document([*parts, call("rough-work", content(say("worksheets.rough_work")))])


def _question(number: int, entry: Entry, asked: Question, data: Dataset) -> str:
    head, lettered = frame.heading(number, entry, asked, data), frame.letters(asked)
    # Elsewhere a part's `size` may be that of its answer.
    is_sized = entry.task.kind == "run" or takes(entry.task, "k")
    join = (entry.own if isinstance(entry.own, Dataset) else data).settings.join
    rooms = [_room(part, part.size if is_sized else None, join) for part in asked.parts]
    cramped = entry.task.kind == "run" and sum(rooms) > _RUN
    while cramped and sum(rooms) > _RUN and max(rooms) > 1:  # the table must fit on one page
        rooms[max(reversed(range(len(rooms))), key=rooms.__getitem__)] -= 1
    parts = list(zip(lettered, asked.parts, rooms, strict=False))
    if entry.task.kind == "run":
        rows = (
            array([content(letter), content(part.label), frame.marks(part.marks), str(room)])
            for letter, part, room in parts
        )
        key = "run_counts" if any(part.needs_details for part in asked.parts) else "run"
        how = [say(f"worksheets.how.{each}") for each in [key, *["shorten"] * cramped]]
        spaces = [call("form", content(joined(how)), *rows)]
    elif len(parts) == 1:
        spaces = _space(asked.parts[0], rooms[0])
    else:
        spaces = [each for letter, part, room in parts for each in _part(letter, part, room)]
    if takes(entry.task, "leaf_size"):  # a tree has to be drawn first
        spaces, rooms = ["#drawing-room", *spaces], [_DRAWING, *rooms]
    given = [*asked.givens, *(asked.data if entry.own else ())]
    height = sum(rooms) + lines(given) / 2 + len(parts) * (entry.task.kind != "run")
    return f"#together{'(long: true)' * (height > _PAGE)}{body([head, *spaces])}"


def _part(letter: str, part: Part, room: int) -> list[str]:
    asking = content(letter), content(part.prompt), frame.marks(part.marks)
    if part.shape in SINGLE_VALUES and part.shape != "choice":
        return [call("part", *asking, blank="true")]
    return [call("part", *asking), *_space(part, room)]


def _space(part: Part, room: int) -> list[str]:
    if part.shape == "labels":
        return lattice(part, filled=False)
    if part.shape == "choice":
        options = zip(LETTERS, part.options, strict=False)
        return [call("options", *(array([f"[{a}]", content(text)]) for a, text in options))]
    if part.shape in SINGLE_VALUES:
        return [call("lines", "2", answer=content(say("worksheets.answer")))]
    return [call("lines", str(room))]


def _room(part: Part, size: int | None, join: str) -> int:
    """Lines for about as much as could be due with these items, whatever is due in fact."""
    if part.shape in (*SINGLE_VALUES, "labels"):
        return 1
    d = len(part.items) or 5
    k = min(size or 2, d)
    name = sum(width(str(item)) for item in part.items) / d + 1
    many = join != "prefix" and part.name.startswith(("joined", "pruned"))
    entries = (
        min(comb(d, k), (15 if k < 3 else 10 if k == 3 else 5) * (1 + many)) if size else 4 * d
    )
    each = k * name + 3 + 3 * (part.shape == "counted")
    if part.shape == "pruned":
        entries, each = entries // 2 + 1, 2 * each
    if part.shape == "rules":  # with its confidence worked out
        entries, each = 10, each + 16
    return min(max(ceil(entries * each / _LINE - 0.2), 1), _MOST_LINES)
