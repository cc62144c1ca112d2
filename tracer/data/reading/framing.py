"""Finding the table in the rows: titles above it, its header, and a total below it."""

import re

import numpy as np

from tracer.data.baskets import Array
from tracer.data.reading import cells, titles
from tracer.data.reading.asking import Ambiguous, ask, refusal, words
from tracer.data.reading.header import (
    Row,
    cells_in,
    filled,
    holds_own_names,
    is_header,
    is_mostly_titles,
    may_be_header,
    stands_apart,
)
from tracer.data.reading.options import Options, listed
from tracer.data.reading.table import Grid, Table, some
from tracer.words import notation

_SAMPLE_ROWS, _SAMPLE_CELLS, _MOST_TITLES = 200, 5000, 8
_TOTAL = re.compile(r"(grand )?totals?:?|sum|합 ?계|총 ?계|총합계?", re.IGNORECASE)
_ALSO_TOTAL = ("all", "support", "지지도")  # but only before numbers
_SUBTOTALS = ("Subtotal", "subtotal", "SUBTOTAL", "Sub Total", "소계", "소 계")


def table_of(grid: Grid, options: Options) -> Table:
    top = _top(grid)
    above = 0 if grid.labelled else _titles_above(top, grid, options)
    has_header = options.header
    if has_header is None:
        has_header = above > 0 or _has_header(top, grid, options)
    names = top[above] if has_header else []
    skipped = [_line(row) for row in top[:above]]
    rows = grid.filled[above + has_header :]
    if has_header:
        rows = _without_repeated_header(grid, rows, int(grid.filled[above]))
        if len(rows) and _is_units(first := grid.row(rows[0]), names):
            skipped.append(_line(first))
            rows = rows[1:]
        if len(rows) and _is_total(last := grid.row(rows[-1])):
            skipped.append(_line(last))
            rows = rows[:-1]
        if subtotals := _subtotals(grid, rows):
            skipped += [_line(grid.row(at)) for at in subtotals]
            rows = np.setdiff1d(rows, subtotals)
    if not len(rows):
        raise refusal("table.only_header", header=_line(names))
    notes = list(grid.notes)
    if skipped:
        notes.append(words("note.skipped", lines=len(skipped), text=some(skipped, 1)))
    sizes = grid.sizes[rows]
    is_short = len(rows) > 2 and sizes[-1] < sizes[:-1].min() == sizes.max()
    blank = _blank_rows(grid, start=int(grid.filled[above]) + 1 if has_header else 0)
    if options.keep_blank_rows:
        rows = np.union1d(rows, blank)
    return Table(
        grid.columns(rows, names),
        grid.lines[rows],
        has_header,
        notes,
        trimmed=grid.trimmed,
        spaced=grid.spaced,
        labelled=grid.labelled,
        blank_rows=0 if options.keep_blank_rows else len(blank),
        cut_short=bool(grid.ends_abruptly and is_short),
    )


def _top(grid: Grid) -> list[Row]:
    """The first rows that hold something, by which titles and the header are judged."""
    if not len(grid.filled):
        raise refusal("file.empty")
    enough = np.cumsum(grid.sizes[grid.filled[:_SAMPLE_ROWS]]).searchsorted(_SAMPLE_CELLS)
    top = [grid.row(at) for at in grid.filled[: max(int(enough), 20)]]
    if len(top) > 2 and _is_total(top[-1]):
        top.pop()
    # R, and people who type a 0/1 table, write no title above the ids.
    lacks_title = len(top) > 2 and all(len(row) == len(top[0]) + 1 > 2 for row in top[1:])
    if lacks_title and (
        cells.present_marks(cells_in([row[1:] for row in top[1:]])) or _has_row_names(top)
    ):
        is_trailing = not any(row[-1] for row in top[1:])
        top[0] = top[0] if is_trailing else ["", *top[0]]
    return top


def _has_row_names(top: list[Row]) -> bool:
    """Row numbers beside columns that each keep to their own values."""
    numbers, *columns = zip(*top[1:], strict=True)
    # People count from 1 as well, but then the first title is that of the ids.
    start = int(numbers[0] != "0")
    if numbers != tuple(str(start + at) for at in range(len(numbers))):
        return False
    if start and titles.role(top[0][0]) in titles.ID_ROLES:
        return False
    return sum(len(set(column)) for column in columns) == len(set().union(*columns))


def _titles_above(top: list[Row], grid: Grid, options: Options) -> int:
    """How many rows are titles: short ones above a clear header, with no cell that comes again."""
    if options.skip is not None or options.header is False or is_mostly_titles(top[0]):
        return 0
    sizes = [len(filled(row)) for row in top]
    for at in range(min(_MOST_TITLES, len(top) - 2), 0, -1):
        is_short = max(sizes[:at]) < sizes[at] and max(sizes[:at]) <= sizes[at] // 2 + 1
        if not (is_short or _is_set_off(grid, at) or is_mostly_titles(top[at])):
            continue
        is_apart = not cells_in(top[:at]) & cells_in(top[at + 1 :])
        if is_apart and is_header(top[at], top[at + 1 :], grid.spaced):
            return at
    return 0


def _is_set_off(grid: Grid, at: int) -> bool:
    """Whether the only empty rows near the top are those just above this row."""
    return bool(np.flatnonzero(np.diff(grid.filled[:_SAMPLE_ROWS]) > 1).tolist() == [at - 1])


def _has_header(top: list[Row], grid: Grid, options: Options) -> bool:
    first, body = top[0], top[1:]
    if grid.labelled:  # "Trip: Goods" may head such lines, but "T1: soap" is one of them
        if not cells.are_codes(first[:1]) and may_be_header(first, body, spaced=False):
            raise _ask_if_header(first, options)
        return False
    told = (options.basket, options.item, options.ignore, options.quantity)
    wanted = {cells.folded(str(name)) for each in told for name in listed(each)}
    is_named = any(not name.isdecimal() for name in wanted & cells_in([first]))
    if is_named or is_header(first, body, grid.spaced):
        return True
    if options.skip is None and _may_be_title(top, grid):
        skip = int(grid.lines[grid.filled[0]])
        choices = [(words("as.title"), {"skip": skip}), (words("as.data"), {"skip": 0})]
        raise ask(words("ask.title", line=_line(first)), options, choices)
    if options.layout in ("onehot", "categorical"):
        return holds_own_names(first, body) or not cells_in([first]) & cells_in(body)
    if may_be_header(first, body, grid.spaced):
        raise _ask_if_header(first, options)
    return False


def _ask_if_header(first: Row, options: Options) -> Ambiguous:
    choices = [(words("as.header"), {"header": True}), (words("as.data"), {"header": False})]
    return ask(words("ask.header", line=_line(first)), options, choices)


def _may_be_title(top: list[Row], grid: Grid) -> bool:
    """A short first line that shares nothing with the rest, and is set off or unlike them."""
    is_alone = len(filled(top[0])) == 1
    if len(top) < 3 or not (is_alone or grid.spaced) or cells_in(top[:1]) & cells_in(top[1:]):
        return False
    if _is_set_off(grid, 1):
        return True
    if not grid.one_column and any(len(filled(row)) == 1 for row in top[1:]):
        return False  # baskets of one item are usual here
    is_word = is_alone and not grid.spaced and not cells.are_codes(top[0])
    is_once = np.count_nonzero(grid.codes == grid.codes[grid.codes.astype(bool).argmax()]) == 1
    return is_word and is_once and stands_apart(top[0], top[1:])


def _is_units(row: Row, names: Row) -> bool:
    """Dashes under the header, even where an id should be."""
    is_id = (not name or titles.role(name) in titles.ID_ROLES for name in names)
    return set(filled(row)) == {"-"} and ("-", True) in zip(row, is_id, strict=False)


def _is_total(row: Row) -> bool:
    label, *sums = filled(row)
    is_label = _TOTAL.fullmatch(label) or (len(sums) > 1 and label.lower() in _ALSO_TOTAL)
    return bool(is_label) and (not sums or cells.kind(sums) == "number")


def _subtotals(grid: Grid, rows: Array) -> list[int]:
    if not (labels := set(_SUBTOTALS).intersection(grid.values)):
        return []
    places = np.flatnonzero(np.isin(grid.codes, [grid.values.index(each) for each in labels]))
    return list(np.intersect1d(rows, grid.starts.searchsorted(places, side="right") - 1))


def _without_repeated_header(grid: Grid, rows: Array, header: int) -> Array:
    """Files joined end to end repeat their header."""
    names = grid.row(header)
    if not any(titles.role(name) in titles.ID_ROLES for name in names):
        return rows
    alike = rows[grid.codes[grid.starts[rows]] == grid.codes[grid.starts[header]]]
    again = [at for at in alike[:1000] if grid.row(at) == names]
    return np.setdiff1d(rows, again) if again else rows


def _blank_rows(grid: Grid, start: int) -> Array:
    """Empty lines before and after the data are not rows, but a line of bare separators is."""
    is_row = grid.sizes > 1
    is_row[grid.filled[0] : grid.filled[-1]] = True
    is_row[grid.filled] = is_row[:start] = False
    return np.flatnonzero(is_row)


def _line(row: Row) -> str:
    text = notation.name(", ".join(filled(row)))
    return text if len(text) <= 50 else text[:49] + "…"
