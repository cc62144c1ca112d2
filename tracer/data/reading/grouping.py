"""Gathering lines of one item each into baskets."""

import re
from collections.abc import Hashable

import numpy as np

from tracer.data.baskets import Array
from tracer.data.reading import cells
from tracer.data.reading.asking import refusal
from tracer.data.reading.options import Options, written
from tracer.data.reading.table import Column, Table, shown

_ROUNDED = re.compile(r"\d\.\d{1,5}E\+(1[1-9]|2\d)")  # how Excel saves a long number
_NO_ID = cells.MISSING - {"na"}


def grouped(table: Table, key: list[Column], options: Options) -> tuple[Array, list[Hashable]]:
    """Each row's basket, and the baskets' ids in order of appearance."""
    parts = [_id_codes(table, column, options) for column in key]
    combined = parts[0].astype(np.int64)
    for part in parts[1:]:
        combined = np.unique(combined << 32 | part, return_inverse=True)[1]
    first = np.full(int(combined.max()) + 1, table.height)
    first[combined[::-1]] = np.arange(table.height)[::-1]
    firsts = np.sort(first[first < table.height])
    place = np.zeros(table.height, np.int64)
    place[firsts] = np.arange(len(firsts))
    labels = [[key[0].values[code] for code in part[firsts].tolist()] for part in parts]
    ids = (
        labels[0]
        if len(key) == 1
        else [" ".join(map(str, each)) for each in zip(*labels, strict=True)]
    )
    return place[first[combined]], ids


def _id_codes(table: Table, column: Column, options: Options) -> Array:
    """Every row's id as a code, the same for 7 and 7.0, and for T1 and t1."""
    codes = column.dense
    if not "".join(column.texts).isdigit() or not "".join(column.texts).isascii():
        if rounded := next(filter(_ROUNDED.fullmatch, column.texts), None):
            raise refusal("table.rounded_id", cell=rounded, column=shown([column]))
        spell = str if options.keep_case or not table.is_text else cells.folded
        same = dict.fromkeys(_NO_ID, 0)
        pairs = zip(column.texts, column.used.tolist(), strict=True)
        codes = codes.copy()
        codes[column.rows] = column.spread(
            [same.setdefault(spell(text).removesuffix(".0"), code) for text, code in pairs]
        )
    if options.fill_down:
        codes = codes[np.maximum.accumulate(np.where(codes, np.arange(len(codes)), 0))]
    if not codes.all():
        line = int(table.lines[codes.argmin()])
        raise refusal("table.no_id", line=line, column=shown([column]), fix=written(fill_down=True))
    return codes
