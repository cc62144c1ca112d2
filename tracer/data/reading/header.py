"""Whether a row is a header, judged by the rows below it."""

import re
from collections import Counter
from itertools import zip_longest

from tracer.data.reading import cells, lists, titles

Row = list[str]

_MOST_TITLES = 200  # looked up in one row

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
    if _numbers_columns(first, body):
        return True
    if names_in([first]) & names_in(body):
        return False
    return (
        _contrasts(first, body, spaced)
        or _heads_lists(first, body)
        or _heads_categories(first, body)
    )


def may_be_header(first: Row, body: list[Row], spaced: bool) -> bool:
    """A row like no other, with a cell for each column, or one for ids and one for items."""
    width = len(filled(first))
    if width == 2 and len(body) > 1 and _are_words(first) and _begin_with_labels(body):
        return not _is_like_codes_below(first, body) and stands_apart(first, body)
    if spaced or len(body) < 2 or width < max(2, *(len(filled(row)) for row in body)):
        return False
    if holds_own_names(first, body):
        return any("" in row[: len(filled(row))] for row in body)
    if first[0] == "0" and _counts_columns(first) and _is_even(first, body):
        return len(body) >= 20 or any("" in row for row in body)
    if _is_even(first, body) and _are_words(first) and not _is_like_codes_below(first, body):
        return stands_apart(first, body)
    # A long first basket of rare items is ordinary, so here it takes more to raise a doubt.
    return len(body) >= 5 and stands_apart(first, body, share=1)


def stands_apart(first: Row, body: list[Row], share: float = 0.6) -> bool:
    """Names that never come again, while this share of the rows below have one that does."""
    rows = [names_in([row]) for row in body]
    seen = Counter(name for row in rows for name in row)
    if any(map(lists.is_list, first)) or not names_in([first]).isdisjoint(seen):
        return False
    return sum(any(seen[name] > 1 for name in row) for row in rows) >= share * len(rows)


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


def _numbers_columns(first: Row, body: list[Row]) -> bool:
    """Thing1, Thing2 with no Thing3 below, or 0, 1, 2 beside an untitled index."""
    stems = set(map(cells.stem, filled(first)))
    if len(filled(first)) < 2 or len(stems) > 1 or not _counts_columns(first):
        return False
    if stems == {""}:
        return not first[0] and all(row[0] for row in body)
    return stems.isdisjoint({None, *map(cells.stem, cells_in(body))})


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
        is_ids = title == first[0] and len(set(texts)) > 1 and cells.are_codes(texts)
        is_ids = is_ids and cells_in([texts]).isdisjoint(cells_in([row[1:] for row in body]))
        is_marks = len(set(texts)) > 1 and cells.present_marks(set(texts))
        if (is_marks or is_ids) and _are_words(first) and not cells.are_codes([title]):
            return True
    return False


def _heads_lists(first: Row, body: list[Row]) -> bool:
    """A plain name above lists, if it is a title for items or they are all in brackets."""
    return any(
        all(map(lists.is_bracketed, column))
        or (titles.role(title) == "item" and any(map(lists.is_list, column)))
        for title, column in zip(first, zip(*body, strict=False), strict=False)
        if title[:1].isalpha() and not lists.is_list(title)
    )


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
    known = [title.lower() for title in filled(row)[:_MOST_TITLES] if titles.role(title)]
    is_sure = any(_SURE_TITLE.fullmatch(title) and cells.stem(title) is None for title in known)
    return is_sure and len(known) > 1 and 2 * len(known) > len(filled(row))


def _counts_columns(first: Row) -> bool:
    """0, 1, 2 as pandas writes them, or V1, V2, V3."""
    numbers = [re.sub(r"\D", "", title) for title in filled(first)]
    counts = ([str(at + start) for at in range(len(numbers))] for start in (0, 1))
    return numbers in counts and (len(numbers) > 1 or numbers == ["0"])


def _are_words(row: Row) -> bool:
    return all(len(cell) > 1 or not cell.isascii() for cell in filled(row))


def _begin_with_labels(body: list[Row]) -> bool:
    """Whether the first cells all differ, and occur nowhere else."""
    labels = cells_in([row[:1] for row in body])
    return len(labels) == len(body) and labels.isdisjoint(cells_in([row[1:] for row in body]))


def _is_like_codes_below(first: Row, body: list[Row]) -> bool:
    """I1 above I2 is an item."""
    return bool((set(map(cells.stem, first)) - {None}) & set(map(cells.stem, cells_in(body))))


def _is_even(first: Row, body: list[Row]) -> bool:
    return all(len(row) == len(first) for row in body)


def _repeats_a_cell(row: Row) -> bool:
    return len(set(filled(row))) < len(filled(row))


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def names_in(rows: list[Row]) -> set[str]:
    return set().union(*map(lists.names_in, set().union(*rows)))


def cells_in(rows: list[Row]) -> set[str]:
    return set(map(cells.folded, set().union(*rows))) - {""}
