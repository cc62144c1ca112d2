"""Whether a row is a header, judged by the rows below it."""

import re
from collections import Counter
from itertools import zip_longest

from tracer.data.reading import cells, titles

Row = list[str]

# Alone, a title such as "book" or "ticket" is as likely to be an item. These are not.
_SURE_TITLE = re.compile(
    r".*(\bid|[^aeou]id|_.*|번호|코드)|.*(item|product|transaction|customer|상품|품목|항목).*"
)


def is_header(first: Row, body: list[Row], spaced: bool) -> bool:
    body = [row for row in body if row != first]
    if not body:
        return is_mostly_titles(first)
    if _heads_marks(first, body, spaced) or _heads_some_marks(first, body):
        return True
    if _has_known_titles(first, body):
        return True
    if cells_in([first]) & cells_in(body):
        return False
    return _contrasts(first, body, spaced) or _heads_categories(first, body)


def may_be_header(first: Row, body: list[Row], spaced: bool) -> bool:
    """A widest row that is like no other: it names its columns' cells, or none of them."""
    width = len(filled(first))
    if spaced or len(body) < 2 or width < max(2, *(len(filled(row)) for row in body)):
        return False
    if holds_own_names(first, body):
        return any("" in row[: len(filled(row))] for row in body)
    if first[0] == "0" and _counts_columns(first) and _is_even(first, body):
        return len(body) >= 20 or any("" in row for row in body)
    if cells_in([first]) & cells_in(body):
        return False
    seen = Counter(cell for row in body for cell in set(filled(row)))
    if not all(any(seen[cell] > 1 for cell in row) for row in body):
        return False
    is_table = all(len(filled(row)) == width for row in body) and _are_words(first)
    return len(body) >= (3 if is_table else 5)


def _heads_marks(first: Row, body: list[Row], spaced: bool) -> bool:
    """Names above marks, after a first column that may hold ids."""
    is_even = _is_even(first, body)
    if (spaced and not is_even) or max(map(len, body)) > len(first) + 1:
        return False
    for start in (0, 1):
        names, rows = first[start:], [row[start:] for row in body]
        marks = cells_in(rows)
        if len(names) < 2 or not marks or cells.present_marks(marks) is None:
            continue
        if cells.present_marks([*names, *marks]) is not None:
            return False
        if any(map(_repeats_a_cell, rows)):
            return True
        if is_even and not start and cells.kind(filled(names)) == "name":
            return not cells_in([first]) & marks
    return False


def _heads_some_marks(first: Row, body: list[Row]) -> bool:
    """Names above two or more full columns of the same marks, whatever stands beside them."""
    if len(body) < 3 or not _is_even(first, body):
        return False
    columns = [
        set(column)
        for title, column in zip(first, zip(*body, strict=True), strict=True)
        if all(column) and cells.kind([title]) == "name" and not cells.is_mark(title)
    ]
    marks = [column for column in columns if len(column) > 1 and cells.present_marks(column)]
    return any(marks.count(column) > 1 for column in marks)


def _has_known_titles(first: Row, body: list[Row]) -> bool:
    """Titles such as TID or Items, where nothing below is like them: item1 may well be an item."""
    below, every = cells_in(body), cells_in([first])
    stems = set(map(cells.stem, below)) - {None}
    known = {
        title
        for title in every - below
        if titles.role(title) in (*titles.ID_ROLES, "item") or titles.is_placeholder(title)
        if cells.stem(title) not in stems
    }
    if known == every and all(map(titles.is_placeholder, known)):
        return _counts_columns(first)
    is_sure = any(map(_SURE_TITLE.fullmatch, known))
    if every & below:
        return is_sure and holds_own_names(first[1:], [row[1:] for row in body])
    return is_sure or (bool(known) and len(set(map(titles.role, first)) - {None}) > 1)


def _contrasts(first: Row, body: list[Row], spaced: bool) -> bool:
    """A name above a full column of numbers, dates, ids or marks."""
    if len(body) < 2 or len(first) < 2 or (spaced and not _is_even(first, body)):
        return False
    if any(cells.kind([title]) != "name" for title in filled(first)):
        return False
    for title, column in zip(first, zip_longest(*body, fillvalue=""), strict=False):
        texts = filled(list(column))
        if len(texts) < 0.9 * len(column):
            continue
        if cells.kind(texts) != "name":
            return True
        stems = set(map(cells.stem, texts))
        is_ids = title == first[0] and len(stems) == 1 and not stems & {None, cells.stem(title)}
        is_marks = len(set(texts)) > 1 and cells.present_marks(set(texts)) and _are_words(first)
        if len(body) >= 3 and (is_marks or is_ids):
            return True
    return False


def _heads_categories(first: Row, body: list[Row]) -> bool:
    """Columns that each keep to a few values, in rows enough to rule out chance."""
    enough = 5 if len(first) > 2 and _are_words(first) else 20
    if len(body) < enough or not _is_even(first, body):
        return False
    if sum(row.count("") for row in body) > 0.2 * len(body) * len(first):
        return False
    columns = [set(column) - {""} for column in zip(*body, strict=True)]
    few = [column for column in columns if 0 < len(column) <= 0.6 * len(body)]
    if len(few) < len(filled(first)) - 1 or sum(len(column) > 1 for column in few) < 2:
        return False
    keep_apart = len(set().union(*few)) >= 0.75 * sum(map(len, few))
    return keep_apart or 2 * sum(map(_repeats_a_cell, body)) > len(body)


def holds_own_names(first: Row, body: list[Row]) -> bool:
    """Whether each cell is blank or its column's title."""
    pairs = (pair for row in body for pair in zip_longest(first, row, fillvalue=""))
    return bool(first) and all(not cell or cell.lower() == name.lower() for name, cell in pairs)


def is_mostly_titles(row: Row) -> bool:
    known = [title.lower() for title in filled(row) if titles.role(title)]
    is_sure = any(_SURE_TITLE.fullmatch(title) and cells.stem(title) is None for title in known)
    return is_sure and len(known) > 1 and 2 * len(known) > len(filled(row))


def _counts_columns(first: Row) -> bool:
    """0, 1, 2 as pandas writes them, or V1, V2, V3."""
    numbers = [re.sub(r"\D", "", title) for title in filled(first)]
    counts = ([str(at + start) for at in range(len(numbers))] for start in (0, 1))
    return numbers in counts and (len(numbers) > 1 or numbers == ["0"])


def _are_words(row: Row) -> bool:
    return all(len(cell) > 1 or not cell.isascii() for cell in filled(row))


def _is_even(first: Row, body: list[Row]) -> bool:
    return all(len(row) == len(first) for row in body)


def _repeats_a_cell(row: Row) -> bool:
    return len(set(filled(row))) < len(filled(row))


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def cells_in(rows: list[Row]) -> set[str]:
    return set(map(cells.folded, set().union(*rows))) - {""}
