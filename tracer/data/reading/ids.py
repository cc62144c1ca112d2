"""Which columns say what basket a row belongs to."""

import numpy as np

from tracer.data.baskets import Array
from tracer.data.reading import cells, marks
from tracer.data.reading.asking import Ambiguous, ask, words
from tracer.data.reading.lists import holds_baskets, holds_lists
from tracer.data.reading.options import NONE, Options
from tracer.data.reading.table import Column, Table, distinct, shown
from tracer.data.reading.titles import ID_ROLES

_BEYOND_CHANCE = 5  # rows, from which a pattern in a first column means something


def id_columns(
    free: list[Column], items: list[Column], table: Table, options: Options
) -> list[Column]:
    """A DataFrame's named index, or the columns titled as ids, or a first column that is one."""
    if free and free[0].number == 0:
        return [free[0], *titled_ids([*free, *items])[1:]] if free[0].role else free[:1]
    if titled := [column for column in titled_ids([*free, *items]) if column in free]:
        return titled
    undated = [each for each in free[:4] if not is_date(each)] + free[4:]
    if not undated:
        return []
    if items and (len(undated) == 1 or options.layout == "long") and undated[0].repeats:
        return undated[:1]
    first = _untitled_id([*undated, *items], table, options)
    return [first] if first else []


def titled_ids(columns: list[Column]) -> list[Column]:
    found = [
        column
        for column in columns
        if column.role in ID_ROLES and len(column.rows)
        if not holds_lists(column) and not _is_yes_or_no(column, columns)
    ]
    if len(found) == len(columns):
        found = found[:-1]  # under "ID, Transaction", the second holds the items
    return sorted(found, key=lambda column: ID_ROLES.index(column.role))


def _is_yes_or_no(column: Column, columns: list[Column]) -> bool:
    """In a 0/1 table "ticket" is an item, and under "student", yes is a category."""
    if column.role == "row" or column.name.lower().endswith("id") or not marks.is_marks(column):
        return False
    return column.kind == "name" or all(map(marks.is_amounts, columns[1:]))


def is_index(column: Column, table: Table) -> bool:
    """The untitled first column of row numbers that pandas and R write."""
    is_first = table.has_header and column is table.columns[0] and len(table.columns) > 1
    untitled = not column.name or column.name.lower() == "unnamed: 0"
    return is_first and untitled and len(column.rows) >= 0.9 * table.height and not column.repeats


def _untitled_id(columns: list[Column], table: Table, options: Options) -> Column | None:
    """The first column, if its cells are ids: numbered alike, and unlike the cells beside them."""
    first, others = columns[0], columns[1:]
    if table.labelled:
        return first
    if not others or table.height < 2 or len(first.rows) < 0.5 * table.height:
        return None
    stems = [cells.stem(text) if cells.number(text) is None else "" for text in first.sample]
    stem = max(stems, key=stems.count)
    is_pair = len(others) == 1 and holds_baskets(others[0])
    if (table.has_header or is_pair) and _is_row_label(first, others, stem):
        return first
    if stem is None and not table.has_header and _may_be_names_of_rows(first, others):
        raise _ask("ask.names", first, options)
    if stem is None or stems.count(stem) < 0.8 * len(stems):
        return None
    if marks.is_marks(first) and all(map(marks.is_marks, others[:2])):
        return None
    beside = [text for column in others[:8] for text in column.sample]
    if sum(cells.stem(text) == stem for text in beside) <= 0.2 * len(beside):
        return first if not table.has_header or _is_id_despite_title(first, others) else None
    if first.repeats or not _counts_up(first):
        return None
    if not table.has_header and len(others) > 1 and all(map(marks.is_marks, others)):
        return first
    if table.has_header:
        return first if table.height > 3 or stem or cells.serial(first.sample[-1]) > 9 else None
    if _may_be_numeric_id(first, others):
        raise _ask("ask.id", first, options)
    return None


def _ask(cause: str, first: Column, options: Options) -> Ambiguous:
    readings = {"as.id": first.key, "as.item": NONE}
    choices = [(words(label), {"basket": key}) for label, key in readings.items()]
    return ask(words(cause, column=shown([first])), options, choices)


def _may_be_names_of_rows(first: Column, others: list[Column]) -> bool:
    """Mon, Tue, Wed: each occurs once in the whole table, while the items beside them recur."""
    if first.height < _BEYOND_CHANCE or first.repeats or not first.is_full:
        return False
    beside = np.concatenate([each.codes for each in others])
    return 2 * len(np.unique(beside)) <= len(beside) and not np.isin(first.codes, beside).any()


def _is_id_despite_title(first: Column, others: list[Column]) -> bool:
    """Under an unknown title, numbers may be ages as well as ids."""
    if len(others) == 1 and (first.repeats or others[0].role == "item" or holds_lists(others[0])):
        return True
    is_regular = first.kind == "name" or len(_steps(first)) <= 1 + len(first.sample) // 10
    return not first.repeats and (is_regular or first.name.lower().endswith("id"))


def _is_row_label(first: Column, others: list[Column], stem: str | None) -> bool:
    """Names, all different, that no other column has: those of people or days."""
    if stem == "" or first.role == "item" or first.repeats or not first.is_full:
        return False
    if marks.is_marks(first) or holds_lists(first):
        return False
    if all(marks.is_amounts(column) for column in others) or holds_lists(others[0]):
        return True
    beside = np.concatenate([each.used for each in others])
    # A lone column holds the items, and so do columns that they wander between.
    are_items = len(others) == 1 or len(np.unique(beside)) < len(beside)
    are_items = are_items and cells.stem(first.name) is None  # not food1 beside food2
    return (are_items or first.height >= _BEYOND_CHANCE) and not np.isin(first.codes, beside).any()


def _steps(column: Column) -> set[int]:
    texts = [str(column.values[code]) for code in column.codes[:100].tolist()]
    serials = [cells.serial(text) for text in texts if cells.stem(text) is not None]
    return set(np.diff(serials).tolist())


def _counts_up(column: Column) -> bool:
    return min(_steps(column), default=0) > 0


def _may_be_numeric_id(first: Column, others: list[Column]) -> bool:
    """Even steps, among items that look the same. Three rows of 1, 2, 3 are too common to ask."""
    if len(_steps(first)) > 1 or first.height < 3:
        return False
    in_own_row = any((first.dense[each.rows] == each.codes).any() for each in others)
    is_apart = not any(np.isin(first.codes, each.used).any() for each in others)
    return first.height >= _BEYOND_CHANCE or in_own_row or is_apart


def key_choices(ids: list[Column], columns: list[Column]) -> list[list[Column]]:
    """The fair ways to group rows into baskets, in a table of one item a line."""
    dates = [column for column in columns if is_date(column)]
    repeating = [column for column in ids if column.repeats]
    if not repeating:
        return [ids[:1]] if (ids and ids[0].role == "basket") or not dates else [dates]
    best = [column for column in repeating if column.role == repeating[0].role]
    choices: list[list[Column]] = []
    for column in best:
        # A customer comes back, and a till may start its numbers again each day.
        places = [each for each in columns if each.role == "store" or each in dates]
        splitting = [each for each in places if _splits(each, column)]
        choices += [[column, *splitting], [column]] if splitting else [[column]]
    return [
        choice
        for choice in choices
        if len(choice) > 1 or choice[0] is best[0] or not are_alike(choice[0], best[0])
    ]


def is_date(column: Column) -> bool:
    return column.kind == "date" or (column.role == "date" and not marks.is_marks(column))


def are_alike(one: Column, other: Column) -> bool:
    """Whether two columns group the rows in the same way, as a code and its name do."""
    return _determines(one.dense, other.dense) and _determines(other.dense, one.dense)


def _splits(place: Column, key: Column) -> bool:
    """Whether one id occurs on several days or in several stores. Times of day do not count."""
    if _determines(key.dense[place.rows], place.codes):
        return False
    if place.kind != "date":
        return "time" not in place.name.lower()
    days = distinct(map(cells.day, place.texts))[1]
    return not _determines(key.dense[place.rows], place.spread(days.tolist()))


def _determines(cause: Array, effect: Array) -> bool:
    last = np.zeros(int(cause.max(initial=0)) + 1, effect.dtype)
    last[cause] = effect
    return bool((last[cause] == effect).all())
