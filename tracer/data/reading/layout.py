"""The rules that tell the four layouts apart, in the order of docs/input.md.

Throughout, `found` are the id columns and `rest` those that may hold items.
"""

import re
from typing import Any, NoReturn

import numpy as np

from tracer.data.reading import cells, ids, lists, marks, titles
from tracer.data.reading.asking import ask, refusal, words
from tracer.data.reading.options import Options, written
from tracer.data.reading.table import Column, Table, keys, shown
from tracer.words.catalogue import Message

MOST_CHOICES = 4
_BASKET_TITLE = re.compile(r"(t|tid|transaction|basket|거래|트랜잭션)[ _]?\d+", re.IGNORECASE)


def layout_of(
    found: list[Column], rest: list[Column], free: list[Column], table: Table, options: Options
) -> str:
    key = found[0] if found and found[0].repeats else None
    if _is_onehot(rest, key, table):
        return "onehot"
    if not table.has_header:
        return _untitled_layout(found, rest, table, options)
    _ask_if_partly_marks(rest, table, options)
    if len(rest) > 1 and all(_BASKET_TITLE.fullmatch(str(each.key)) for each in rest):
        raise refusal("table.sideways", columns=shown(rest[:3]), fix=written(layout="categorical"))
    titled = _titled_items(rest)
    has_quantity = options.quantity is not None or any(each.role == "quantity" for each in free)
    if _is_spread(titled) or (len(titled) == 1 and lists.holds_lists(titled[0])):
        if key and len(titled) == 1 and has_quantity:
            return "long"
        if key and (key.role == "basket" or not _is_spread(titled)):
            _ask_if_merged(key, titled, options)
        if (
            len(titled) == 1
            and not lists.holds_baskets(titled[0])
            and any(map(lists.holds_baskets, rest))
        ):
            _ask_if_lists(rest, options)
        return "baskets"
    if found and len(titled or rest) == 1 and (key or not found[0].is_full or has_quantity):
        return "long"
    if key and (titled or has_quantity or options.basket is not None):
        return "long"
    if titled and any(ids.is_date(each) and each.repeats for each in free) and not found:
        return "long"
    if len(rest) == 1 or _share_values(rest):
        return "baskets"
    _ask_if_lists(rest, options)
    if key or _may_be_key(rest, table):
        _ask_if_long(key or rest[0], rest, "categorical", options)
    return "categorical"


def _is_onehot(rest: list[Column], key: Column | None, table: Table) -> bool:
    """Every column holds marks or quantities, and some cell says absent."""
    if all(map(marks.is_marks, rest)):
        if table.has_header:
            return len(rest) > 1 or not _titled_items(rest)
        is_even = not table.spaced or all(each.is_full for each in rest)
        return is_even and bool(marks.shared_marks(rest)) and _rows_repeating(rest) > 0
    if not table.has_header or not all(map(marks.is_amounts, rest)):
        return False
    if any(column.role == "quantity" for column in rest) or (key and len(rest) == 1):
        return False
    if _titled_items(rest):
        # Under Item1, Item2, ... numbers are items, unless zeros and repeats show them as amounts.
        zeros = sum("0" in map(cells.mark, column.texts) for column in rest)
        return not key and zeros > 1 and _rows_repeating(rest) > 0
    return any(map(marks.has_absences, rest))


def _untitled_layout(
    found: list[Column], rest: list[Column], table: Table, options: Options
) -> str:
    if options.quantity is not None:
        return "long"
    if table.height == 1 or any(len(column.rows) < 0.9 * table.height for column in rest):
        return "baskets"
    if found and (found[0].repeats or not found[0].is_full):
        if table.labelled and not found[0].repeats:
            return "baskets"
        if len(rest) == 1 and lists.holds_lists(rest[0]):
            _ask_if_merged(found[0], rest, options)
            return "baskets"
        names = [column for column in rest if column.kind == "name"]
        if len(rest) == 1 or options.basket or (len(names) == 1 and found[0].is_grouped):
            return "long"
        _ask_if_long(found[0], rest, "baskets", options)
    if not found and options.basket is None and len(rest) > 1:
        if len(rest) <= 3 and _may_be_key(rest, table):
            _ask_if_long(rest[0], rest, "baskets", options)
        _ask_if_table(rest, table, options)
    return "baskets"


def _ask_if_table(rest: list[Column], table: Table, options: Options) -> None:
    """Equally long lines that repeat values are more like a table without its header."""
    if len(rest) < 3 or table.height < 3 or not (repeating := _rows_repeating(rest)):
        return
    has_zeros = all(each.kind == "number" and marks.has_absences(each) for each in rest[1:])
    if has_zeros or (table.height > 4 and repeating > 0.25 and rest[-1].is_full):
        layouts = ["onehot"] * has_zeros + ["categorical", "baskets"]
        choices = [(words(f"as.{layout}"), {"layout": layout}) for layout in layouts]
        raise ask(words("ask.table"), options, choices)


def _may_be_key(rest: list[Column], table: Table) -> bool:
    """Whether a first column that nothing marks as an id repeats the way that one would."""
    first, second = rest[:2]
    if not first.repeats or len(first.used) < 2 or table.height < (6 if table.spaced else 4):
        return False
    has_many = len(first.used) > marks.MOST_CATEGORIES
    # A basket lists an item once, while categories pair up again and again.
    pairs = np.unique(first.dense.astype(np.int64) << 32 | second.dense)
    if len(pairs) < 0.5 * table.height and not has_many:
        return False
    if table.has_header:
        is_numbered = all(cells.stem(text) is not None for text in first.sample)
        if first.is_grouped:
            return has_many or is_numbered or len(rest) == 2
        return has_many and (len(rest) == 2 or not marks.is_measurement(first))
    if table.spaced and all(text.isalpha() and len(text) == 1 for text in first.sample):
        return False
    is_apart = not np.isin(first.used, second.used).any()
    is_likely = first.is_grouped or (len(rest) == 2 and table.height >= 20)
    return is_likely and (is_apart or all(column.kind == "number" for column in rest))


def _ask_if_long(key: Column, rest: list[Column], otherwise: str, options: Options) -> NoReturn:
    others = [column for column in rest if column is not key]
    items = [each for each in others if each.kind == "name"] or others
    choices: list[tuple[Message, dict[str, Any]]] = [
        (grouped_label([key], [item]), {"layout": "long", "basket": key.key, "item": item.key})
        for item in items[:MOST_CHOICES]
    ]
    choices.append((words(f"as.{otherwise}"), {"layout": otherwise}))
    raise ask(words("ask.long", column=shown([key])), options, choices)


def _ask_if_merged(key: Column, items: list[Column], options: Options) -> None:
    """Lines that each hold a basket's worth of items, under ids that repeat."""
    merged: dict[str, Any] = {"layout": "long", "basket": key.key, "item": keys(items)}
    choices = [(words("as.baskets"), {"layout": "baskets"}), (words("as.long"), merged)]
    if len(items) == 1 and (sign := lists.sign_in(items[0])):
        choices[1:] = [
            (words("as.long"), merged | {"item_separator": sign}),
            (words("as.long_names"), merged),
        ]
    raise ask(words("ask.repeated", column=shown([key])), options, choices)


def _ask_if_lists(rest: list[Column], options: Options) -> None:
    """Columns of lists, such as genres, in a table that has other things to say too."""
    candidates = [each for each in rest if each.role != "person" and lists.holds_lists(each)]
    if candidates and options.item is None:
        choices: list[tuple[Message, dict[str, Any]]] = [
            (words("as.lists", column=shown([each])), {"layout": "baskets", "item": each.key})
            for each in candidates[:MOST_CHOICES]
        ]
        choices.append((words("as.categorical"), {"layout": "categorical"}))
        raise ask(words("ask.lists", columns=shown(candidates)), options, choices)


def _ask_if_partly_marks(rest: list[Column], table: Table, options: Options) -> None:
    marked = [column for column in rest if len(column.rows) and marks.is_marks(column)]
    others = [column for column in rest if not marks.is_amounts(column)]
    if len(marked) < 2 or 2 * len(marked) <= len(rest) or len(_titled_items(others)) == 1:
        return
    if not others or all(column.nominal and len(column.used) == 1 for column in marked):
        return  # Weka's way to write baskets, to which other attributes add items of their own
    ignore = keys([*table.named(options.ignore), *others])
    choices = [(words("as.only_marks"), {"layout": "onehot", "ignore": ignore})]
    if _is_spread(_titled_items(others)) or _share_values(others):
        choices.append((words("as.baskets"), {"layout": "baskets", "item": keys(others)}))
    elif not (measured := list(filter(marks.is_measurement, others))):
        choices.append((words("as.categorical"), {"layout": "categorical"}))
    elif measured != others:
        ignore = keys([*table.named(options.ignore), *measured])
        choices.append((words("as.categorical"), {"layout": "categorical", "ignore": ignore}))
    else:
        return
    raise ask(words("ask.marks", columns=shown(others)), options, choices)


def item_columns(rest: list[Column]) -> list[Column]:
    """The columns to take from a table of one basket a line."""
    titled = _titled_items(rest)
    is_one_of_many = len(titled) == 1 and not lists.holds_lists(titled[0]) and _share_values(rest)
    first, *others = columns = rest if is_one_of_many or not titled else titled
    # Numbers before columns of names count the items.
    is_count = first.kind == "number" and others and all(each.kind == "name" for each in others)
    return others if is_count and first.is_full else columns


def _titled_items(columns: list[Column]) -> list[Column]:
    """Columns titled as items or not at all. A "Basket" or "Items" that holds lists is enough."""
    if (
        columns[1:]
        and not any(each.name for each in columns[1:])
        and 3 * len(columns[1].rows) > columns[1].height
    ):
        return columns  # one title for a list that runs on to the right
    titled = [each for each in columns if each.role == "item" or titles.is_placeholder(each.name)]
    if not _is_spread(titled):
        for column in columns:
            if column.role in ("item", "basket") and lists.holds_lists(column):
                return [column]
    return titled


def _is_spread(titled: list[Column]) -> bool:
    """Item 1, Item 2, ..., or Items and then no titles: not a code beside its description."""
    follow = all(not each.name or each.name[-1].isdigit() for each in titled[1:])
    if len(titled) < 2 or not (follow or _share_values(titled)):
        return False
    # V1, V2, ... also head categories, which fill every row and repeat within it.
    is_table = not titled[0].role and len(titled) > 2 and all(each.is_full for each in titled)
    return not (is_table and _rows_repeating(titled) > 0.5)


def _share_values(columns: list[Column]) -> bool:
    """Whether items wander between columns, where a category keeps to its own."""
    if len(columns) < 2 or any(column.nominal for column in columns):
        return False
    homes = np.bincount(np.concatenate([column.used for column in columns]))
    shared = sum(int((homes[column.codes] > 1).sum()) for column in columns)
    is_shared = 2 * shared >= sum(len(column.codes) for column in columns)
    return is_shared and _rows_repeating(columns) < 0.2


def _rows_repeating(columns: list[Column]) -> float:
    """The share of rows that hold some value twice."""
    pairs = np.concatenate([each.rows.astype(np.int64) << 32 | each.codes for each in columns])
    pairs.sort()
    return len(np.unique(pairs[1:][pairs[1:] == pairs[:-1]] >> 32)) / columns[0].height


def grouped_label(basket: list[Column], item: list[Column]) -> Message:
    return words("as.grouped", basket=shown(basket), item=shown(item))
