"""Which column plays which part, from the options and else from the rules."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from tracer.data.reading import cells, ids, marks
from tracer.data.reading.asking import ask, refusal, words
from tracer.data.reading.layout import MOST_CHOICES, grouped_label, item_columns, layout_of
from tracer.data.reading.options import NONE, Options, written
from tracer.data.reading.table import Column, Table, keys
from tracer.words.catalogue import Message


@dataclass
class Plan:
    layout: str
    basket: list[Column]
    items: list[Column]
    quantity: Column | None = None


def plan_of(table: Table, options: Options) -> Plan:
    items = table.named(options.item)
    basket = [] if options.basket == NONE else table.named(options.basket)
    taken = {*items, *basket, *table.named(options.ignore), *table.named(options.quantity)}
    index = [each for each in table.columns[:1] if ids.is_index(each, table) and each not in taken]
    free = [each for each in table.columns if each not in taken and each not in index]
    if options.basket is None:
        found = ids.id_columns(free, items, table, options)
        not_items = found
    else:
        found, not_items = basket, ids.titled_ids([*basket, *free]) if basket else []
    rest = items or [each for each in free if each not in not_items and not _is_aside(each, table)]
    if not rest:
        raise refusal("table.no_items", fix=written(item=table.columns[-1].key))
    layout = options.layout or layout_of(found, rest, free, table, options)
    if layout == "long":
        return _long_plan(found, rest, free, table, options)
    unique = [each for each in found if not each.repeats]
    if layout == "categorical" and not items:
        # Here "price" is a category or a measurement, and so is a "customer" with few values.
        found = [each for each in found if each in unique or len(each.used) > marks.MOST_CATEGORIES]
        rest = [each for each in free if each not in found and each.kind != "date"]
    elif layout == "baskets" and not items and table.has_header:
        rest = item_columns(rest)
    return Plan(layout, basket or (unique or found or index)[:1], rest)


def _is_aside(column: Column, table: Table) -> bool:
    """Dates, prices and remarks, which are not items. Without a header a date fills its column."""
    if not table.has_header:
        is_dated = column.is_full and cells.is_date(str(column.values[column.codes[0]]))
        return is_dated and column.kind == "date" and len(table.columns) > 1
    if column.role == "detail" or (column.role == "date" and column.kind == "number"):
        return not (column.nominal or marks.is_marks(column))
    return column.kind == "date"


def _long_plan(
    found: list[Column], rest: list[Column], free: list[Column], table: Table, options: Options
) -> Plan:
    baskets = ids.key_choices(found, free) if options.basket is None else [found]
    if not baskets[0] and options.basket is None and options.item is None and len(rest) > 1:
        baskets, rest = [rest[:1]], rest[1:]
    if not baskets[0]:
        raise refusal("table.no_basket", fix=written(basket=table.columns[0].key))
    counted = [each for each in free if each.role == "quantity" and each.kind == "number"]
    quantity = next(iter(table.named(options.quantity) + counted), None)
    items, returns = [rest], None
    if options.item is None:
        items = _item_choices([each for each in rest if each is not quantity] or rest)
        if quantity and options.quantity is None and (marks.amounts(quantity, table) < 0).any():
            returns = quantity
    if len(baskets) == len(items) == 1 and not returns:
        return Plan("long", baskets[0], items[0], quantity)
    cause = "basket" if len(baskets) > 1 else "item" if len(items) > 1 else "returns"
    raise ask(words(f"ask.{cause}"), options, _long_readings(baskets, items, returns))


def _item_choices(rest: list[Column]) -> list[list[Column]]:
    """The columns that may name the item, with names before codes."""
    names = [column for column in rest if column.kind == "name"]
    fair = [column for column in rest if column.role == "item"] or names or rest
    fair.sort(key=lambda each: -sum(map(str.isalpha, "".join(each.sample))))
    return [[each] for each in fair if each is fair[0] or not ids.are_alike(each, fair[0])]


def _long_readings(
    baskets: list[list[Column]], items: list[list[Column]], returns: Column | None
) -> list[tuple[Message, dict[str, Any]]]:
    readings = []
    for basket, item in product(baskets[:MOST_CHOICES], items[:MOST_CHOICES]):
        label = grouped_label(basket, item)
        more = {"layout": "long", "basket": keys(basket), "item": keys(item)}
        readings.append((label, more))
        if returns:
            without = words("as.no_returns", reading=label)
            readings.append((without, more | {"quantity": returns.key}))
    return readings
