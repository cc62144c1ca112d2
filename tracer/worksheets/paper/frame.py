"""What a sheet and its key share: the opening lines, the baskets, and a question's heading."""

from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_lowercase

from tracer.exercises.givens import item_order
from tracer.exercises.model import Question
from tracer.words.catalogue import say
from tracer.words.document import Block, Table
from tracer.words.text import joined
from tracer.worksheets.model import MARK, Dataset, Entry, Exam, Variant
from tracer.worksheets.paper.markup import block, body, call, content, markup, row, string
from tracer.worksheets.paper.short import legend


def opening(exam: Exam, footer: str, **style: str) -> str:
    page = say("worksheets.page", page="\0", pages="\1")
    numbered = content(page).replace("\0", "#n;").replace("\1", "#of;")
    settings = call(
        "paper.with",
        title=string(exam.heading),
        size=string(paper_name(exam)),
        lang=string(exam.lang),
        footer=content(footer),
        numbered=f"(n, of) => {numbered}",
        **style,
    )
    return f'// {MARK}\n#import "exam.typ": *\n#show: {settings[1:]}'


def paper_name(exam: Exam) -> str:
    return "us-letter" if exam.paper == "letter" else exam.paper


def marks(n: float) -> str:
    return content(say("worksheets.marks", n=round(n, 2) if n % 1 else int(n)))


def letters(asked: Question) -> Iterator[str]:
    """(a), (b), ...; a question of one part has none."""
    for at in count():
        letter = ascii_lowercase[at % 26] * (at // 26 + 1)
        yield f"({letter})" * (len(asked.parts) > 1)


def main_data(exam: Exam, variant: Variant, asked: Sequence[Question]) -> str:
    """The baskets and conventions, said once for all the questions that use them."""
    pairs = zip(variant.entries, asked, strict=True)
    using = [n for n, (entry, each) in enumerate(pairs, 1) if each.data and not entry.own]
    if not using:
        return ""
    if len(using) == len(asked):
        lead = say("worksheets.data.all")
    elif len(using) == using[-1] - using[0] + 1 > 2:
        lead = say("worksheets.data.range", first=using[0], last=using[-1])
    else:
        lead = say("worksheets.data.some", numbers=using, n=len(using))
    credit = [say("tables.summary.source", source=exam.credit)] if exam.credit else []
    names = [legend(variant.full_names)] if variant.full_names else []
    return _data(lead, [*names, *asked[using[0] - 1].data, *_conventions(variant.data), *credit])


def heading(number: int, entry: Entry, asked: Question, data: Dataset) -> str:
    """A question's number, lead and marks, with all that it alone is given."""
    shown = []
    if asked.data and isinstance(entry.own, Dataset):
        shown.append(_data(say("worksheets.data.own"), asked.data))
    said = [*asked.data, *([] if entry.own or not asked.data else _conventions(data))]
    givens = [each for each in asked.givens if each not in said]
    if givens:
        lead = [say("worksheets.data.given")] * (entry.own is not None and not asked.data)
        shown.append(f"#given{body(map(block, [*lead, *givens]))}")
    return call("question", str(number), content(asked.prompt), marks(asked.marks), body(shown))


def _conventions(data: Dataset) -> list[str]:
    return [item_order(data.run.baskets.items), say("worksheets.data.inclusive")]


def _data(lead: str, blocks: Sequence[Block]) -> str:
    table = next(each for each in blocks if isinstance(each, Table))
    notes = [each for each in blocks if isinstance(each, str)]
    return call(
        "baskets",
        content(lead),
        row(table.header),
        *map(row, table.rows),
        notes=body(map(markup, notes)),
    )


def document(parts: Sequence[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def variant_line(exam: Exam, variant: Variant, *more: str) -> str:
    return joined([exam.heading, *more, say("worksheets.variant", code=variant.code)], " · ")
