"""The rules that tell the four layouts apart, in the order of docs/input.md."""

from dataclasses import dataclass

import numpy as np

from tracer.data.reading import cells, ids, marks, titles
from tracer.data.reading.asking import ask, refusal, words
from tracer.data.reading.lists import holds_lists
from tracer.data.reading.options import NONE, Options, written
from tracer.data.reading.table import Column, Table, keys, shown

from tracer.words.catalogue import Message

_MOST_CHOICES = 4


@dataclass
class Plan:
    """A layout, and the part that each column plays in it."""

    layout: str
    basket: list[Column]
    items: list[Column]
    quantity: Column | None = None


def plan_of(table: Table, options: Options) -> Plan:
    ignored = table.named(options.ignore)
    items = table.named(options.item)
    quantity = table.named(options.quantity)
    no_id = options.basket == NONE
    basket = [] if no_id else table.named(options.basket)
    free = [each for each in table.columns if each not in (*ignored, *items, *basket, *quantity)]
    index = [each for each in free if ids.is_index(each, table) and not no_id]
    free = [each for each in free if each not in index]
    found = basket if basket or no_id else _id_columns(free, table, options, bool(items))
    if basket and not no_id:
        free = [each for each in free if each not in ids.titled_ids([*basket, *free])]
    rest = items or _contents([each for each in free if each not in found], table)
    if not rest:
        raise refusal("table.no_items", fix=written(item=table.columns[-1].key))
    layout = options.layout or _layout(found, rest, free, table, options)
    if layout == "long":
        return _long_plan(found, rest, free, table, options)
    if not items:
        rest = _item_columns(layout, rest, table)
    unique = [each for each in found if not each.repeats]
    return Plan(layout, basket or (unique or found or index)[:1], rest)


def _id_columns(free: list[Column], table: Table, options: Options, told: bool) -> list[Column]:
    if table.ids is not None and free and free[0].number == 0:
        return free[:1]
    if titled := ids.titled_ids([*free, *table.named(options.item)]):
        return [column for column in titled if column in free]
    undated = [each for each in free[:4] if not ids.is_date(each)] + free[4:]
    if not undated or (told and undated[0].repeats):
        return undated[:1] if len(undated) == 1 or options.layout == "long" else []
    first = ids.untitled_id([*undated, *table.named(options.item)], table, options)
    return [first] if first else []


def _contents(columns: list[Column], table: Table) -> list[Column]:
    """All but dates, prices and remarks. Without a header, a date must fill its column."""
    if not table.has_header:
        return [each for each in columns if not (each.is_full and each.kind == "date")] or columns
    return [
        column
        for column in columns
        if column.kind != "date" and not (column.role == "date" and column.kind == "number")
        if column.role != "detail" or column.nominal or marks.is_marks(column)
    ] + [
        column
        for column in columns
        if column.role == "date" and column.kind == "number" and marks.is_marks(column)
    ]


def _layout(
    found: list[Column], rest: list[Column], free: list[Column], table: Table, options: Options
) -> str:
    repeats = bool(found) and found[0].repeats
    if _is_onehot(rest, repeats, table, options):
        return "onehot"
    if not table.has_header:
        return _untitled_layout(found, rest, table, options)
    titled = _titled_items(rest)
    if len(titled) == 1 and holds_lists(titled[0]):
        return "baskets"
    _ask_if_partly_marks(rest, titled, table, options)
    if _is_spread(titled):
        if repeats and found[0].role == "basket" and options.basket is None:
            layouts = {"long": {"item": keys(titled)}, "baskets": {}}
            choices = [(words(f"as.{k}"), {"layout": k, **more}) for k, more in layouts.items()]
            raise ask(words("ask.repeated", column=shown(found[:1])), options, choices)
        return "baskets"
    dated = not found and any(ids.is_date(each) and each.repeats for each in free)
    if (repeats and (titled or len(rest) == 1 or found[0].role == "basket")) or (dated and titled):
        return "long"
    if options.quantity is not None or (repeats and options.basket is not None):
        return "long"
    if len(rest) == 1 or _share_values(rest):
        return "baskets"
    if any(holds_lists(column) and not column.repeats for column in rest):
        return "baskets"
    if found and titled and all(each in titled or each.kind == "number" for each in rest):
        return "long"
    _ask_if_long(found if repeats else rest[:1], rest, "categorical", table, options)
    return "categorical"


def _is_onehot(rest: list[Column], repeats: bool, table: Table, options: Options) -> bool:
    """Every column holds marks or quantities, and some cell says absent."""
    if not table.has_header:
        if len(rest) < 2 or (table.spaced and not all(each.is_full for each in rest)):
            return False
        every = all(marks.is_marks(column) for column in rest)
        return every and marks.shared_marks(rest) is not None and _rows_repeating(rest) > 0
    if all(marks.is_marks(column) for column in rest):
        return True
    if not all(marks.is_amounts(column) for column in rest):
        return False
    if any(column.role == "quantity" for column in rest) or (repeats and len(rest) == 1):
        return False
    if _titled_items(rest):
        # Under Item1, Item2, ... numbers are items, unless zeros or repeats show them as amounts.
        zeros = sum("0" in map(cells.mark, column.texts) for column in rest)
        return not repeats and zeros > 1 and _rows_repeating(rest) > 0
    return any(marks.has_absences(column) for column in rest)


def _untitled_layout(
    found: list[Column], rest: list[Column], table: Table, options: Options
) -> str:
    is_even = all(len(column.rows) >= 0.9 * table.height for column in rest)
    names = [column for column in rest if column.kind == "name"]
    if found and found[0].repeats and is_even and not (names and holds_lists(names[0])):
        if len(rest) == 1 or (len(names) == 1 and found[0].is_grouped) or options.basket:
            return "long"
        _ask_if_long(found, rest, "baskets", table, options, is_likely=True)
    elif is_even and not found and options.basket is None and len(rest) > 1:
        if len(rest) > 2 and table.height > 4 and _rows_repeating(rest) > 0.5:
            choices = [(words(f"as.{k}"), {"layout": k}) for k in ("categorical", "baskets")]
            raise ask(words("ask.categories"), options, choices)
        if len(rest) <= 3 and all(column.is_full for column in rest):
            _ask_if_long(rest[:1], rest, "baskets", table, options)
    return "baskets"


def _ask_if_long(
    found: list[Column],
    rest: list[Column],
    otherwise: str,
    table: Table,
    options: Options,
    is_likely: bool = False,
) -> None:
    """A first column that repeats may be the basket's id, with one item on each line."""
    key = found[0]
    others = [column for column in rest if column is not key]
    if not is_likely and key.role is None:
        if not key.repeats or table.height < (6 if table.spaced else 4) or len(key.used) < 2:
            return
        numeric = all(column.kind == "number" for column in rest)
        if table.has_header:
            is_numbered = all(cells.stem(text) is not None for text in key.sample)
            is_likely = (len(key.used) > 10 or len(others) == 1 or is_numbered) and (
                key.is_grouped or len(key.used) > 10
            )
            is_likely = is_likely and not (marks.is_measurement(key) and not key.is_grouped)
        else:
            is_apart = not np.isin(key.used, others[0].used).any()
            is_likely = key.is_grouped and (numeric or is_apart)
            is_likely = is_likely or (
                len(others) == 1 and table.height >= 20 and is_apart | numeric
            )
        # One item a line lists an item once in a basket; categories pair up again and again.
        pairs = np.unique(key.dense.astype(np.int64) << 32 | others[0].dense)
        if not is_likely or (len(pairs) < 0.5 * table.height and len(key.used) <= 10):
            return
    choices = [
        (_long_label([key], item), {"layout": "long", "basket": key.key, "item": item.key})
        for item in ([each for each in others if each.kind == "name"] or others)[:_MOST_CHOICES]
    ]
    choices.append((words(f"as.{otherwise}"), {"layout": otherwise}))
    raise ask(words("ask.long", column=shown([key])), options, choices)


def _ask_if_partly_marks(
    rest: list[Column], titled: list[Column], table: Table, options: Options
) -> None:
    marked = [column for column in rest if marks.is_marks(column) and len(column.rows)]
    if len(marked) < 2 or 2 * len(marked) <= len(rest) or len(titled) == 1:
        return
    if all(column.nominal and len(column.used) == 1 for column in marked):
        return  # Weka's way to write baskets, to which other attributes add items of their own
    others = [column for column in rest if not marks.is_amounts(column)]
    if not others:
        return
    ignore = keys([*table.named(options.ignore), *others])
    choices = [(words("as.only_marks"), {"layout": "onehot", "ignore": ignore})]
    if _is_spread(titled) or _share_values(others):
        choices.append((words("as.baskets"), {"layout": "baskets", "item": keys(others)}))
    elif not any(map(marks.is_measurement, others)):
        choices.append((words("as.categorical"), {"layout": "categorical"}))
    else:
        return
    raise ask(words("ask.marks", columns=shown(others)), options, choices)


def _titled_items(columns: list[Column]) -> list[Column]:
    """Columns titled as items or not at all, and the one that holds lists if there are none."""
    titled = [each for each in columns if each.role == "item" or titles.is_placeholder(each.name)]
    lists = [each for each in columns if each.role == "basket" or not titled and each.role is None]
    lists = [each for each in lists if holds_lists(each) and len(each.used) > 0.3 * each.height]
    return lists[:1] + [each for each in titled if each.role or not lists or not each.name]


def _is_spread(titled: list[Column]) -> bool:
    """Item 1, Item 2, ..., or Items and then no titles: not a code beside its description."""
    follow = [
        each for each in titled[1:] if titles.is_placeholder(each.name) or each.name[-1].isdigit()
    ]
    return len(titled) > 1 and (len(follow) == len(titled) - 1 or _share_values(titled))


def _share_values(columns: list[Column]) -> bool:
    """Whether items wander between columns, where a category keeps to its own."""
    if len(columns) < 2 or any(column.nominal for column in columns):
        return False
    homes = np.bincount(np.concatenate([column.used for column in columns]))
    shared = sum(int((homes[column.codes] > 1).sum()) for column in columns)
    is_shared = 2 * shared > sum(len(column.codes) for column in columns)
    return is_shared and _rows_repeating(columns) < 0.2


def _rows_repeating(columns: list[Column]) -> float:
    """The share of rows that hold some value twice."""
    pairs = np.concatenate([each.rows.astype(np.int64) << 32 | each.codes for each in columns])
    pairs.sort()
    return len(np.unique(pairs[1:][pairs[1:] == pairs[:-1]] >> 32)) / columns[0].height


def _item_columns(layout: str, rest: list[Column], table: Table) -> list[Column]:
    if layout == "baskets" and table.has_header:
        titled = _titled_items(rest)
        is_plain = len(titled) == 1 and not holds_lists(titled[0]) and _share_values(rest)
        return rest if is_plain else titled or rest
    return rest


def _long_plan(
    found: list[Column], rest: list[Column], free: list[Column], table: Table, options: Options
) -> Plan:
    if options.basket is not None:
        baskets = [found]
    else:
        baskets = ids.key_choices(found, free)
        if not baskets[0] and len(rest) > 1:
            baskets, rest = [rest[:1]], rest[1:]
    if not baskets[0]:
        raise refusal("table.no_basket", fix=written(basket=table.columns[0].key))
    counted = [each for each in free if each.role == "quantity" and each.kind == "number"]
    quantity = next(iter(table.named(options.quantity) + counted), None)
    if options.item is not None:
        items = [rest]
    else:
        items = [[each] for each in _item_choices([e for e in rest if e is not quantity] or rest)]
    has_returns = quantity is not None and (marks.amounts(quantity, table) < 0).any()
    open_returns = has_returns and options.quantity is None and options.item is None
    if len(baskets) == len(items) == 1 and not open_returns:
        return Plan("long", baskets[0], items[0], quantity)
    choices = []
    for basket in baskets[:_MOST_CHOICES]:
        for item in items[:_MOST_CHOICES]:
            more = {"basket": keys(basket), "item": keys(item)}
            if len(item) == 1 and not (basket[0].repeats and table.has_header):
                more["layout"] = "long"
            label = _long_label(basket, *item)
            choices.append((label, more))
            if open_returns and quantity:
                without = words("as.no_returns", reading=label)
                choices.append((without, more | {"quantity": quantity.key}))
    cause = "basket" if len(baskets) > 1 else "item" if len(items) > 1 else "returns"
    raise ask(words(f"ask.{cause}"), options, choices)


def _item_choices(rest: list[Column]) -> list[Column]:
    """The columns that may name the item, with names before codes."""
    names = [column for column in rest if column.kind == "name"]
    fair = [column for column in rest if column.role == "item"] or names or rest
    fair.sort(key=lambda each: sum(any(map(str.isdigit, text)) for text in each.sample))
    return [each for each in fair if each is fair[0] or not ids.are_alike(each, fair[0])]


def _long_label(basket: list[Column], *item: Column) -> Message:
    return words("as.grouped", basket=shown(basket), item=shown(item))
