"""A hierarchy from a dict, or from a table with a column for each level."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from tracer.data.baskets import Item
from tracer.data.hierarchy import Tree, check_depth, tree_of
from tracer.data.reading import cells, formats, titles
from tracer.data.reading.ids import is_index
from tracer.data.reading.options import Options, listed
from tracer.data.reading.table import Column, Table, shown
from tracer.data.tables import opened, table_in
from tracer.words import notation
from tracer.words.catalogue import Message, TracerError, quoted, say

Link = tuple[Item, Item | None]  # a child and its parent

_CHILD = re.compile(r"child|labels?|name|하위(항목|분류)?|자식")
_PARENT = re.compile(
    r"(parent|ancestor|(item|product|sub|super)?(category|group|type|class|family)|department|aisle"
    r"|level)(id|name|\d)?|(상위|[대중소]|상품)?(분류|범주|카테고리)명?|상위(항목)?|부모|품목군|상품군"
)


def read_tree(source: Any, options: Options, parent: object = None) -> Tree:
    """`options.item` and `parent` name a table's columns, the latter from the bottom up."""
    content = opened(source, options)
    if isinstance(content, str) and content.lstrip().startswith("{"):
        content = formats.literal_in(content, is_json=False) or content
    if hasattr(content, "items") and not hasattr(content, "columns"):
        return tree_of(_links_in(dict(content.items())))
    if not isinstance(content, Iterable):
        raise TracerError(say("hierarchy.error.not_a_hierarchy", got=quoted(content)))
    table = table_in(content, replace(options, header=False, skip=options.skip or 0))
    has_titles = table.is_text and (options.header or _starts_with_titles(table, options, parent))
    if has_titles:
        table = table_in(content, replace(options, header=True, skip=options.skip or 0))
    columns = _columns(table, options, parent)
    links = list(_links_of(columns))
    notes = [
        Message("hierarchy.note.read", {"item": shown(columns[:1]), "above": shown(columns[1:])})
    ]
    if same := [child for child, above in links if child == above]:
        notes.append(
            Message("hierarchy.note.same", {"n": len(same), "item": notation.name(same[0])})
        )
    return tree_of([(child, None if child == above else above) for child, above in links], notes)


def _links_in(given: Mapping[Any, Any], level: int = 1) -> Iterator[Link]:
    """An entry is a child and its parent, or a parent and a collection of what is under it."""
    check_depth(level)
    for key, value in given.items():
        if not _is_collection(value):
            yield key, value if value == value and value != "" else None
            continue
        yield key, None
        for member in [value] if isinstance(value, Mapping) else value:
            if isinstance(member, Mapping):
                yield from ((child, key) for child in member)
                filled = {k: v for k, v in member.items() if _is_collection(v) or v}
                under = {k: v if _is_collection(v) else [v] for k, v in filled.items()}
                yield from _links_in(under, level + 1)
            elif _is_collection(member):
                raise TracerError(say("hierarchy.error.not_a_hierarchy", got=quoted(member)))
            elif member is not None:
                yield member, key


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _starts_with_titles(table: Table, options: Options, parent: object) -> bool:
    if options.header is False:
        return False
    if any(not str(each).isdecimal() for each in (*listed(options.item), *listed(parent))):
        return True
    firsts = [int(column.dense[0]) for column in table.columns]
    if any(code in column.dense[1:] for column in table.columns for code in firsts if code):
        return False
    return any(_side(str(table.columns[0].values[code])) for code in firsts)


def _side(title: str) -> int:
    """-1 for the title of items, 1 for that of categories, and otherwise 0."""
    plain = re.sub(r"[\W_]", "", cells.folded(title))
    if _CHILD.fullmatch(plain) or titles.role(title) == "item":
        return -1
    return int(bool(_PARENT.fullmatch(plain)))


def _columns(table: Table, options: Options, parent: object) -> list[Column]:
    """From the bottom up: as told, or by their titles, or the way that gives each one parent."""
    below, above = table.named(options.item), table.named(parent)
    rest = [
        column
        for column in table.columns
        if column not in (*below, *above) and column.role not in ("detail", "quantity", "date")
        if not is_index(column, table)
    ]
    columns = [*below, *(() if below and above else rest), *above]
    if len(columns) < 2:
        raise TracerError(say("hierarchy.error.one_column"))
    if below or above:
        return columns
    first, last = _side(columns[0].name), _side(columns[-1].name)
    if first != last:
        return columns[:: 1 if first < last else -1]
    return min(columns, columns[::-1], key=_extra_parents)


def _extra_parents(columns: list[Column]) -> int:
    links = [link for link in _links_of(columns) if link[1] not in (None, link[0])]
    return len(links) - len(dict(links))


def _links_of(columns: list[Column]) -> Iterable[Link]:
    """Each cell is under the next of its row that is not blank."""
    values, links = columns[0].values, {}
    for row in zip(*(column.dense.tolist() for column in columns), strict=True):
        links.update(dict.fromkeys(pairwise([*(values[code] for code in row if code), None])))
    return links
