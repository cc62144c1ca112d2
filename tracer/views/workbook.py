"""A run as a workbook: a summary, the baskets, a sheet for each level, and one of rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from io import BytesIO
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from tracer.explain.evidence import headers
from tracer.explain.sentences import kin
from tracer.record.history import History
from tracer.record.measures import column
from tracer.record.run import MISSING, RuleTests, Run, Verdict, without
from tracer.views.dataframes import rule_counts
from tracer.views.progress import showing_progress
from tracer.views.reports import summary
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.document import Heading, Table, width

EVERY_ROW = 100_000  # past this, a sheet keeps just the frequent itemsets or the strong rules
MOST_ROWS = 200_000  # more would take minutes to write, and to open
_LONGEST_CELL = 32_000  # a cell holds 32,767 characters
Rows = Iterable[Sequence[Any]]


def to_workbook(history: History, source: str | None) -> bytes:
    """The bytes of an .xlsx file. A full disk is an OSError, since the rows wait in files."""
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            return _workbook(history, source, scratch)
    except FileCreateError as error:
        raise error.args[0] from None


def _workbook(history: History, source: str | None, scratch: str) -> bytes:
    run, file = history.run, BytesIO()
    # Users' text stays text: no formulas, numbers or links are made of it.
    options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with xlsxwriter.Workbook(file, options | {"tmpdir": scratch}) as book:
        sheet = book.add_worksheet(say("files.workbook.summary"))
        sheet.set_column(0, 5, 16)
        for at, row in enumerate(_summary_rows(history, source)):
            sheet.write_row(at, 0, row)
        header = say("baskets.basket"), say("baskets.items")
        _add(book, say("files.workbook.baskets"), header, len(run.baskets), _basket_rows(run))
        for k, level in enumerate(run.levels, 1):
            if len(level.candidates.joined):
                _add_level(book, run, k)
        if run.rules is not None:
            _add_rules(book, run, run.rules)
    return file.getvalue()


def _add(
    book: Any, name: str, header: Sequence[str], total: int, rows: Rows, note: str = ""
) -> None:
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True, "bottom": 1})
    cut = say("files.workbook.cut", shown=MOST_ROWS, total=total) * (total > MOST_ROWS)
    sheet.write_row(
        0, 0, [*header, "", f"{note} {cut}".strip()][: None if note or cut else -2], bold
    )
    widths = [width(title) + 4 for title in header]
    with showing_progress() as progress:
        for at, row in zip(range(1, MOST_ROWS + 1), rows, strict=False):
            for place, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(at, place, cell)
                elif cell is not None:
                    sheet.write_number(at, place, cell)
            if at % 100 == 1 or at < 200:
                progress("save", 0, at / min(total, MOST_ROWS))
                texts = (width(cell) + 2 if isinstance(cell, str) else 0 for cell in row)
                widths = list(map(max, widths, texts))
    for at, size in enumerate(widths):
        sheet.set_column(at, at, min(size, 70))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, min(total, MOST_ROWS), len(header) - 1)


def _summary_rows(history: History, source: str | None) -> Iterator[Sequence[str]]:
    for block in summary(history, source):
        if isinstance(block, Table):
            yield from [[], block.header, *block.rows, []]
        else:
            yield [block.text if isinstance(block, Heading) else block]


def _basket_rows(run: Run) -> Rows:
    for basket_id, items in zip(run.baskets.ids, run.baskets, strict=True):
        text: str = notation.itemset(items)
        if (more := len(text) - _LONGEST_CELL) > 0:
            text = f"{text[:_LONGEST_CELL]}… {say('files.workbook.long_cell', more=more)}"
        yield notation.name(basket_id), text


def _add_level(book: Any, run: Run, k: int) -> None:
    level, total = run.levels[k - 1], len(run.baskets)
    candidates, note = level.candidates, ""
    counts = np.full(len(candidates.joined), MISSING)
    counts[candidates.kept] = level.counts
    verdicts = np.zeros(len(counts), int)
    verdicts[candidates.kept], verdicts[candidates.kept[level.passed]] = 1, 2
    words = [str(say(f"tables.state.{state}")) for state in ("pruned", "infrequent", "frequent")]
    chosen = np.arange(len(counts))
    if len(chosen) > EVERY_ROW:
        chosen = candidates.kept[level.passed]
        note = say("files.workbook.only_frequent", total=len(counts))

    def name(codes: Iterable[int]) -> str:
        return notation.itemset(run.baskets.named(codes))

    def rows() -> Rows:
        parts = (
            array[chosen].tolist()
            for array in (candidates.joined, candidates.subsets, counts, verdicts)
        )
        for codes, subsets, count, verdict in zip(*parts, strict=True):
            lacking = (name(without(codes, at)) for at in range(k)[::-1] if subsets[at] == MISSING)
            figures = (None, None) if count == MISSING else (count, count / total)
            said = words[verdict]
            if count == MISSING and (related := candidates.related_in(codes)):
                said = str(say("tables.related", **kin(run.baskets.named(related))))
            yield name(codes), *figures, said, *[" ".join(lacking)] * (k > 1)

    header = headers("itemset", "count", "support", "verdict")
    header += [say("tables.missing", k=k - 1)] * (k > 1)
    _add(book, say("files.workbook.level", k=k), header, len(chosen), rows(), note)


def _add_rules(book: Any, run: Run, rules: RuleTests) -> None:
    chosen, note = np.arange(len(rules)), ""
    if len(chosen) > EVERY_ROW:
        chosen, note = rules.strong, say("files.workbook.only_strong", total=len(rules))
    total, chosen = len(chosen), chosen[:MOST_ROWS]
    counts = rule_counts(run, rules, chosen)
    measures = [
        column(each, *counts, len(run.baskets)) for each in ("support", "confidence", "lift")
    ]
    words = [str(say(f"tables.state.{verdict.name.lower()}")) for verdict in Verdict]
    name = cache(lambda number: notation.itemset(run.baskets.named(run.codes(number))))

    def rows() -> Rows:
        sides = rules.antecedent[chosen], rules.consequent[chosen], rules.verdict[chosen]
        for x, y, verdict, *figures in zip(
            *(a.tolist() for a in (*sides, *counts, *measures)), strict=True
        ):
            worked = [None] * len(figures) if verdict == Verdict.SKIPPED else figures
            yield name(x), name(y), *worked, words[verdict]

    ours = [say(f"files.workbook.{key}") for key in ("antecedent", "consequent")]
    theirs = [say(f"files.workbook.{key}_count") for key in ("antecedent", "consequent")]
    header = [
        *ours,
        say("tables.count"),
        *theirs,
        *headers("support", "confidence", "lift", "verdict"),
    ]
    _add(book, say("files.workbook.rules"), header, total, rows(), note)
