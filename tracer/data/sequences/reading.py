"""Sequences from nested lists, from text in brackets, or from a table of purchases."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from tracer.data.baskets import Codes, from_lists
from tracer.data.names import ARROW, Names
from tracer.data.reading import cells, formats, titles
from tracer.data.reading.options import checked
from tracer.data.sequences import Sequences, flattened
from tracer.data.sequences.purchases import PARTS, from_table
from tracer.data.sequences.times import ORDERS
from tracer.data.tables import opened, table_in
from tracer.words.catalogue import TracerError, choose, say, speaking
from tracer.words.options import checked as keywords_checked

Columns = str | int | Sequence[str | int] | None

_BASKET = re.compile(r"[({]((?:[^(){}]|\([^()]*\))*)[)}]")
_CUSTOMER = re.compile(rf"(?:([^(){{}}<⟨]+?)[:\s]\s*)?[<⟨]?((?:[\s,]*{_BASKET.pattern})+)\s*[>⟩]?")
_BETWEEN_CUSTOMERS = re.compile(r"[\r\n]+|(?<=[)}>⟩])\s*[/;]")


@keywords_checked
def read_sequences(
    data: Any,
    *,
    customer: Columns = None,
    time: Columns = None,
    item: Columns = None,
    dates: str | None = None,
    drop_blank: bool = False,
    quantity: str | int | None = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    item_separator: str | None = None,
    keep_case: bool = False,
    lang: str | None = None,
) -> Sequences:
    """Each customer's baskets in order, from nested lists, a dict, text, a file or a DataFrame.

    >>> list(read_sequences("(a)(b c) / (c)"))
    [(('a',), ('b', 'c')), (('c',),)]

    `customer`, `time` and `item` name a table's columns. `dates` is "day-first", "month-first" or
    "year-first". `drop_blank` leaves out rows with no customer or time. The rest are as in `read`.
    """
    given = {k: v for k, v in locals().items() if v is not None and k not in ("data", "lang")}
    given = {k: v for k, v in given.items() if v is not False or k == "header"}
    with speaking(lang):
        if isinstance(data, Sequences):
            return data
        if dates is not None:
            choose("dates", dates, tuple(ORDERS))
        own = ("customer", "time", "dates", "drop_blank")
        shared = {name: value for name, value in given.items() if name not in own}
        options = checked(shared | {"basket": customer, "ignore": time})
        is_told = not given.keys().isdisjoint(PARTS)
        content = data if isinstance(data, str) and _typed(data) else opened(data, options)
        if isinstance(content, str) and not is_told:
            content = _typed(content) or formats.literal_in(content, is_json=False) or content
        if isinstance(content, Iterable) and not hasattr(content, "__len__"):
            content = list(content)
        if is_told or _is_table(content):
            return replace(from_table(table_in(content, options), options, given), lang=lang)
        return replace(_nested(content), lang=lang)


def sequence_sides(names: Names, written: object) -> list[Codes]:
    """A sequence as a list of one, or "(a) -> (b c)" as its two sides."""
    if isinstance(written, str) and names.find(written) is None:
        return [sequence_of(names, side) for side in ARROW.split(written, maxsplit=1)]
    return [sequence_of(names, written)]


def sequence_of(names: Names, written: object) -> Codes:
    """The tokens of "(a)(b c)" or ["a", ["b", "c"]]. A set, or "b, c", is one basket."""
    baskets: Iterable[object] = [written]
    if isinstance(written, str):
        if names.find(written) is None and _CUSTOMER.fullmatch(text := written.strip()):
            baskets = _BASKET.findall(text) if text[0] in "({<⟨" else baskets
    elif isinstance(written, Iterable) and not isinstance(written, set | frozenset):
        baskets = written
    return flattened(map(names.itemset, baskets))


def _typed(text: str) -> dict[Hashable, list[list[str]]] | None:
    """Customers written as `(a)(b c)`, each on a line or after a slash, or in SPMF's format."""
    if re.search(r"-1\s+-2\s*$", text[-200:]):
        lines = (line for line in text.splitlines() if line.strip()[:1].isdigit())
        spmf = ([each.split() for each in line.split("-1")[:-1]] for line in lines)
        return dict(enumerate(spmf, 1))
    customers: list[tuple[str | None, list[str]]] = []
    for line in filter(None, map(str.strip, _BETWEEN_CUSTOMERS.split(text))):
        if not (found := _CUSTOMER.fullmatch(line)):
            if customers and not customers[0][0]:
                raise TracerError(say("sequences.read.brackets", text=repr(line[:60])))
            return None
        customers.append((found[1], _BASKET.findall(found[2])))
    # One comma anywhere shows that a space is part of a name.
    between = "," if any("," in basket for _, own in customers for basket in own) else None
    sequences: dict[Hashable, list[list[str]]] = {}
    for number, (name, own) in enumerate(customers, 1):
        baskets = [[item.strip() for item in basket.split(between)] for basket in own]
        sequences.setdefault(name.strip() if name else number, []).extend(baskets)
    return sequences


def _is_table(content: Any) -> bool:
    """A file's table, a DataFrame, its columns as a dict, or its rows as records or triples."""
    if isinstance(content, str | bytes) or hasattr(content, "columns"):
        return True
    if isinstance(content, Mapping):
        return {titles.role(str(key)) for key in list(content)[:20]} >= {"person", "item"}
    if not isinstance(content, list | tuple) or not content:
        return False
    if all(isinstance(row, Mapping) for row in content):
        return True
    if not all(_is_list(row) and len(row) == 3 and not any(map(_is_list, row)) for row in content):
        return False
    _, time, item = (cells.kind([*map(str, each)]) for each in zip(*content[:200], strict=True))
    return time == "date" or (time, item) == ("number", "name")


def _nested(content: Any) -> Sequences:
    """A list of baskets for each customer. A bare item there is a basket of one."""
    if not _is_list(content) or not len(content):
        raise TracerError(say("sequences.read.not_sequences", got=repr(content)[:60]))
    pairs = list(content.items() if hasattr(content, "items") else enumerate(content, 1))
    for _, own in pairs:
        if not _is_list(own) or isinstance(own, set | frozenset | Mapping):
            raise TracerError(say("sequences.read.not_sequences", got=repr(own)[:60]))
    lists = [[list(each) if _is_list(each) else [each] for each in own] for _, own in pairs]
    baskets = from_lists(list(chain.from_iterable(lists)))
    return Sequences(baskets, np.cumsum([0, *map(len, lists)]), [who for who, _ in pairs])


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)
