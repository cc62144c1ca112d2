"""The two documents for a whole class: every sheet in one file, and the table of answers."""

from collections.abc import Sequence

from tracer.exercises.model import Question
from tracer.exercises.part import SINGLE_VALUES, Part
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.text import joined
from tracer.worksheets.model import MARK, Exam
from tracer.worksheets.paper import frame
from tracer.worksheets.paper.key import by_label
from tracer.worksheets.paper.markup import array, call, content, lines, string

_PAGE = 50  # lines of one variant that are kept together


def all_sheets(exam: Exam) -> str:
    sheets = (f'include "sheet-{exam.number(at)}.typ"' for at in range(len(exam.variants)))
    stack = call("two-sided", *sheets, size=string(frame.paper_name(exam)))
    return frame.document([f'// {MARK}\n#import "exam.typ": *', stack])


def answer_table(exam: Exam, asked: Sequence[Sequence[Question]]) -> str:
    """A block for each variant, with a line for each question."""
    title = joined([exam.heading, say("worksheets.answers")], ": ")
    parts = [frame.opening(exam, title, points="8.5pt"), f"#title-line{content(title)}"]
    for variant, questions in zip(exam.variants, asked, strict=True):
        briefs = [list(map(_brief, each.parts)) for each in questions]
        is_long = lines(joined(map(joined, each)) for each in briefs) > _PAGE
        rows = (
            array([str(number), array(array(map(content, brief)) for brief in each)])
            for number, each in enumerate(briefs, 1)
        )
        parts.append(call("answers", content(variant.code), *rows, long=str(is_long).lower()))
    return frame.document(parts)


def _brief(part: Part) -> tuple[str, str]:
    if part.shape != "labels":
        return part.label, _squeezed(part, part.written(part.right))
    commonest = max(part.options, key=list(part.right.values()).count)
    others = by_label(part, {node: each for node, each in part.right.items() if each != commonest})
    rest = say("worksheets.the_rest", label=commonest)
    return part.label, _squeezed(part, joined(filter(None, [others, rest]), "; "))


def _squeezed(part: Part, answer: str) -> str:
    """Where every item is one letter, {a,b}: 2 is ab:2, as a marker would jot it."""
    letters = all(len(name) == 1 and name.isalpha() for name in map(notation.name, part.items))
    if part.shape in SINGLE_VALUES or not part.items or not letters:
        return answer
    jotted = answer.replace("{}", "∅").replace(", ", "\u2002").replace("}: ", ":")
    return jotted.translate(str.maketrans("", "", "{},"))
