"""Finding the table in the rows: titles above it, its header, and a total below it."""

import re
from collections import Counter
from itertools import zip_longest

import numpy as np

from tracer.data.reading import cells, titles
from tracer.data.reading.asking import ask, refusal, words
from tracer.data.reading.options import Options
from tracer.data.reading.table import Grid, Table, some
from tracer.words import notation

Row = list[str]

_SAMPLE_ROWS, _SAMPLE_CELLS, _MOST_TITLES = 200, 5000, 8
_TOTAL = re.compile(r"(grand )?totals?:?|sum|합 ?계|총 ?계|총합계?", re.IGNORECASE)


def table_of(grid: Grid, options: Options) -> Table:
    if not len(grid.filled):
        raise refusal("file.empty")
    enough = np.cumsum(grid.sizes[grid.filled[:_SAMPLE_ROWS]]).searchsorted(_SAMPLE_CELLS)
    top = [grid.row(at) for at in grid.filled[: max(int(enough), 20)]]
    above = 0 if grid.labelled else _titles_above(top, grid, options)
    has_header = options.header
    if has_header is None:
        has_header = not grid.labelled and (above > 0 or _decide_header(top, grid, options))
    names = top[above] if has_header else []
    notes = list(grid.notes)
    skipped = [_line(row) for row in top[:above]]
    rows = grid.filled[above + has_header :]
    if has_header:
        rows = _without_repeated_header(grid, rows, int(grid.filled[above]))
        if len(rows) and _is_total(last := grid.row(rows[-1])):
            skipped.append(_line(last))
            rows = rows[:-1]
    if not len(rows):
        raise refusal("table.only_header", header=_line(names))
    if skipped:
        notes.append(words("note.skipped", lines=len(skipped), text=some(skipped, 1)))
    # Empty lines at the end are how files end; a row of bare separators is a row.
    start = grid.filled[above] + has_header
    blank = np.ones(np.flatnonzero(grid.sizes > 1).max(initial=grid.filled[-1]) + 1, bool)
    blank[grid.filled] = blank[:start] = False
    sizes = grid.sizes[rows]
    is_short = len(rows) > 2 and sizes[-1] < sizes[:-1].min() == sizes.max()
    if options.keep_blank_rows:
        rows = np.union1d(rows, np.flatnonzero(blank))
    return Table(
        grid.columns(rows, names),
        grid.lines[rows],
        has_header,
        notes,
        trimmed=grid.trimmed,
        spaced=grid.spaced,
        labelled=grid.labelled,
        blank_rows=0 if options.keep_blank_rows else int(blank.sum()),
        cut_short=bool(grid.ends_abruptly and is_short),
    )


def _titles_above(top: list[Row], grid: Grid, options: Options) -> int:
    """How many rows are titles: short ones above a clear header, with no cell that comes again."""
    if options.skip is not None or options.header is False:
        return 0
    sizes = [len(_filled(row)) for row in top]
    for at in range(min(_MOST_TITLES, len(top) - 2), 0, -1):
        is_short = max(sizes[:at]) < sizes[at] and max(sizes[:at]) <= max(2, sizes[at] / 2 + 1)
        if not (is_short or _is_set_off(grid, at)) or _is_mostly_titles(top[0]):
            continue
        is_apart = not _cells(top[:at]) & _cells(top[at + 1 :])
        if is_apart and _is_header(top[at], top[at + 1 :], grid.spaced):
            return at
    return 0


def _is_set_off(grid: Grid, at: int) -> bool:
    """Whether the only empty rows near the top are those just above this row."""
    gaps = np.flatnonzero(np.diff(grid.filled[:_SAMPLE_ROWS]) > 1)
    return gaps.tolist() == [at - 1]


def _decide_header(top: list[Row], grid: Grid, options: Options) -> bool:
    first, body = top[0], top[1:]
    told = [options.basket, options.item, options.ignore, options.quantity]
    wanted = {cells.folded(str(name)) for each in told for name in np.ravel(each or [])}
    if any(not name.isdecimal() for name in wanted & _cells([first])):
        return True
    if _is_header(first, body, grid.spaced):
        return True
    line = _line(first)
    if options.skip is None and _may_be_title(top, grid):
        readings = [
            ("as.title", {"skip": int(grid.lines[grid.filled[0]])}),
            ("as.data", {"skip": 0}),
        ]
        choices = [(words(label), more) for label, more in readings]
        raise ask(words("ask.title", line=line), options, choices)
    if options.layout in ("onehot", "categorical"):
        return _holds_own_names(first, body) or not _cells([first]) & _cells(body)
    if _may_be_header(first, body, grid.spaced):
        choices = [(words("as.header"), {"header": True}), (words("as.data"), {"header": False})]
        raise ask(words("ask.header", line=line), options, choices)
    return False


def _is_header(first: Row, body: list[Row], spaced: bool) -> bool:
    body = [row for row in body if row != first]
    if not body:
        return len(first) > 1 and _is_mostly_titles(first)
    if _are_marks_below(first, body, spaced) or _has_known_title(first, body):
        return True
    if _heads_several_marks(first, body):
        return True
    if _cells([first]) & _cells(body):
        return False
    return _contrasts(first, body, spaced) or (len(body) >= 5 and _heads_categories(first, body))


def _are_marks_below(first: Row, body: list[Row], spaced: bool) -> bool:
    """Names above marks, after a first column that may hold ids."""
    is_even = all(len(row) == len(first) for row in body)
    if (spaced and not is_even) or max(map(len, body)) > len(first) + 1:
        return False
    for start in (0, 1):
        names, rows = first[start:], [row[start:] for row in body]
        marks = _cells(rows)
        if len(names) < 2 or not marks or cells.present_marks(marks) is None:
            continue
        if cells.present_marks([*names, *marks]) is not None:
            return False
        if any(len(set(_filled(row))) < len(_filled(row)) for row in rows):
            return True
        if is_even and not start and cells.kind(_filled(names)) == "name":
            return not _cells([first]) & marks
    return False


def _heads_several_marks(first: Row, body: list[Row]) -> bool:
    """Names above two or more full columns of the same marks, whatever stands beside them."""
    if len(body) < 3 or any(len(row) != len(first) for row in body):
        return False
    columns = [
        set(column)
        for title, column in zip(first, zip(*body, strict=True), strict=True)
        if all(column) and cells.kind([title]) == "name" and not cells.is_mark(title)
    ]
    marks = [column for column in columns if cells.present_marks(column) and len(column) > 1]
    return any(marks.count(column) > 1 for column in marks)


def _has_known_title(first: Row, body: list[Row]) -> bool:
    """A title such as TID or Items, where nothing below is like it: item1 may well be an item."""
    below = _cells(body)
    stems = set(map(cells.stem, below))
    known = [
        title
        for title in _cells([first]) - below
        if cells.stem(title) is None or cells.stem(title) not in stems
        if titles.role(title) in ("basket", "row", "person", "item") or titles.is_placeholder(title)
    ]
    named = [title for title in known if not title.isdecimal()]
    if len(known) == len(_filled(first)):
        return bool(named) or _counts_columns(first)
    if _holds_own_names(first[1:], [row[1:] for row in body]) and cells.folded(first[0]) in named:
        return True
    if _cells([first]) & below:
        return False
    # Alone, a word such as "book" or "ticket" is as likely to be an item.
    sure = (
        r".*(\bid|[^aeiou]id|tid|_.*|번호|코드)|.*(item|product|transaction|customer|상품|품목).*"
    )
    roles = [titles.role(title) for title in first]
    return any(re.fullmatch(sure, title) for title in named) or (
        bool(named) and len(set(roles) - {None}) > 1
    )


def _contrasts(first: Row, body: list[Row], spaced: bool) -> bool:
    """A name above a full column of numbers, dates, ids or marks."""
    if len(body) < 2 or (spaced and any(len(row) != len(first) for row in body)):
        return False
    if any(cells.kind([title]) != "name" for title in _filled(first)):
        return False
    for title, column in zip(first, zip_longest(*body, fillvalue=""), strict=False):
        filled = _filled(list(column))
        if len(filled) < 0.9 * len(column):
            continue
        if cells.kind(filled) != "name":
            return True
        stems = set(map(cells.stem, filled))
        is_ids = len(stems) == 1 and not stems & {None, cells.stem(title)}
        is_marks = cells.present_marks(set(filled)) is not None and len(set(filled)) > 1
        if len(body) >= 3 and (is_marks or (is_ids and title == first[0])):
            return True
    return False


def _heads_categories(first: Row, body: list[Row]) -> bool:
    """Columns that each keep to a few values of their own."""
    if len(_filled(first)) < 2 or any(len(row) != len(first) for row in body):
        return False
    columns = [set(column) - {""} for column in zip(*body, strict=True)]
    few = [column for column in columns if 0 < len(column) <= 0.6 * len(body)]
    if len(few) < max(2, len(_filled(first)) - 1):
        return False
    is_own = len(set().union(*few)) >= 0.75 * sum(map(len, few))
    repeating = sum(len(set(_filled(row))) < len(_filled(row)) for row in body)
    is_varied = sum(len(column) > 1 for column in few) >= 2
    return is_varied and (is_own or 2 * repeating > len(body))


def _may_be_header(first: Row, body: list[Row], spaced: bool) -> bool:
    if spaced or len(body) < 2 or len(_filled(first)) < max(len(_filled(row)) for row in body):
        return False
    if _holds_own_names(first, body):
        return any("" in row[: len(_filled(row))] for row in body)
    if _counts_columns(first) and len(first) > 2 and all(len(row) == len(first) for row in body):
        return True
    if len(first) < 2 or _cells([first]) & _cells(body):
        return False
    seen = Counter(cell for row in body for cell in set(_filled(row)))
    all_share = all(any(seen[cell] > 1 for cell in row) for row in body)
    return all_share and (len(body) >= 5 or _is_full(body) and len(body) >= 3 and len(first) > 2)


def _may_be_title(top: list[Row], grid: Grid) -> bool:
    """A first line that an empty row sets off from the rest, and that shares nothing with it."""
    is_short = grid.spaced or len(_filled(top[0])) == 1
    is_apart = not _cells(top[:1]) & _cells(top[1:])
    return len(top) > 2 and is_short and is_apart and _is_set_off(grid, 1)


def _holds_own_names(first: Row, body: list[Row]) -> bool:
    pairs = (pair for row in body for pair in zip_longest(first, row, fillvalue=""))
    return bool(first) and all(not cell or cell.lower() == name.lower() for name, cell in pairs)


def _counts_columns(first: Row) -> bool:
    numbers = _filled(first)
    return any(numbers == [str(at + n) for at in range(len(numbers))] for n in (0, 1))


def _is_mostly_titles(row: Row) -> bool:
    known = [title for title in _filled(row) if titles.role(title) and cells.stem(title) is None]
    return len(known) > 1 and 2 * len(known) > len(_filled(row))


def _is_total(row: Row) -> bool:
    label, *sums = _filled(row)
    return bool(_TOTAL.fullmatch(label)) and (not sums or cells.kind(sums) == "number")


def _without_repeated_header(grid: Grid, rows: "np.ndarray", header: int) -> "np.ndarray":
    """Files joined end to end repeat their header."""
    names = grid.row(header)
    if not any(titles.role(name) in ("basket", "row", "person") for name in names):
        return rows
    alike = rows[grid.codes[grid.starts[rows]] == grid.codes[grid.starts[header]]]
    again = [at for at in alike if grid.row(at) == names]
    return np.setdiff1d(rows, again) if again else rows


def _is_full(rows: list[Row]) -> bool:
    return len({len(_filled(row)) for row in rows}) == 1


def _filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def _cells(rows: list[Row]) -> set[str]:
    return set(map(cells.folded, set().union(*rows))) - {""}


def _line(row: Row) -> str:
    text = notation.name(", ".join(_filled(row)))
    return text if len(text) <= 50 else text[:49] + "…"
