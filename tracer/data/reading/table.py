"""Cells as arrays of codes, so that each distinct value is looked at once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np

from tracer.data.baskets import Array
from tracer.data.reading import cells, titles
from tracer.data.reading.asking import refusal
from tracer.data.reading.options import listed
from tracer.words import notation
from tracer.words.catalogue import Message

BLANK = 0  # the code of an empty cell
_SAMPLE = 100
_SPACES = " \t\r\n\0\u00a0\u200b\u3000\ufeff"


@dataclass
class Grid:
    """Rows as they were written: row r is `codes[starts[r]:starts[r + 1]]`."""

    values: list[Any]
    codes: Array
    starts: Array
    lines: Array  # each row's line in the file
    trimmed: set[str]  # values that had spaces around them
    spaced: bool = False  # spaces parted the cells, so none can be blank
    ends_abruptly: bool = False  # no line break follows the last row
    one_column: bool = False  # each row was a list in one quoted cell
    labelled: bool = False  # each row is an id and a list
    notes: list[Message] = field(default_factory=list)

    def row(self, at: int) -> list[str]:
        return [str(self.values[code]) for code in self.codes[slice(*self.starts[at : at + 2])]]

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.starts)

    @cached_property
    def filled(self) -> Array:
        """The positions of the rows that have something in a cell."""
        blanks = np.flatnonzero(self.codes == BLANK)
        return np.flatnonzero(np.diff(blanks.searchsorted(self.starts)) < self.sizes)

    def columns(self, rows: Array, names: Sequence[str]) -> list["Column"]:
        """These rows by column, at a cost that follows the cells however ragged the rows are."""
        found = []
        at, starts, sizes = np.arange(len(rows)), self.starts[rows], self.sizes[rows]
        for place in range(max(int(sizes.max(initial=0)), len(names))):
            if not (long_enough := sizes > place).all():
                at, starts, sizes = at[long_enough], starts[long_enough], sizes[long_enough]
            codes = self.codes[starts + place]
            kept = slice(None) if codes.all() else codes != BLANK
            name = names[place] if place < len(names) else ""
            found.append(Column(place + 1, name, at[kept], codes[kept], self.values, len(rows)))
        return [column for column in found if column.name or len(column.rows)]


def grid_of(rows: Iterable[Sequence[str]]) -> Grid:
    sizes = [0]

    def measured() -> Iterator[Sequence[str]]:
        for row in rows:
            sizes.append(len(row))
            yield row

    texts, codes = distinct(chain([""], chain.from_iterable(measured())))
    return tidied(texts, codes[1:], np.cumsum(sizes))


def tidied(texts: list[str], codes: Array, starts: Array) -> Grid:
    """A grid whose values are distinct and have no spaces around them. `texts` begins with ""."""
    tidy = [text.strip(_SPACES) for text in texts]
    trimmed = {new for old, new in zip(texts, tidy, strict=True) if old != new}
    values, merged = distinct(tidy)
    return Grid(values, merged[codes], starts, np.arange(1, len(starts)), trimmed)


def distinct(values: Iterable[Hashable]) -> tuple[list[Any], Array]:
    """The distinct values in order of appearance, and each value's place among them."""
    seen: dict[Hashable, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(seen.__getitem__, values), np.int32)
    return list(seen), codes


@dataclass(eq=False)
class Column:
    """The cells that are not blank: row `rows[i]` holds `values[codes[i]]`."""

    number: int
    label: Any  # the title, which in a DataFrame need not be text
    rows: Array
    codes: Array
    values: list[Any]  # shared by all columns of a table
    height: int
    nominal: bool = False  # declared to hold categories, even if they look like numbers

    @cached_property
    def name(self) -> str:
        return str(self.label)

    @property
    def key(self) -> str | int:
        """How an option names this column."""
        return self.name or self.number

    @cached_property
    def role(self) -> titles.Role | None:
        return titles.role(self.name)

    @cached_property
    def used(self) -> Array:
        """The distinct codes."""
        if len(self.codes) < 2:
            return self.codes
        if len(self.codes) < len(self.values) // 100:
            return np.unique(self.codes)
        return np.flatnonzero(np.bincount(self.codes))

    @cached_property
    def texts(self) -> list[str]:
        """The text of each code in `used`."""
        return [str(self.values[code]) for code in self.used.tolist()]

    @cached_property
    def sample(self) -> list[str]:
        """Cells from top to bottom, evenly spread."""
        step = len(self.codes) // _SAMPLE + 1
        return [str(self.values[code]) for code in self.codes[::step].tolist()]

    @cached_property
    def kind(self) -> cells.Kind:
        return cells.kind(self.sample if len(self.used) > _SAMPLE else set(self.sample))

    @cached_property
    def dense(self) -> Array:
        """Every row's code."""
        codes = np.full(self.height, BLANK, np.int32)
        codes[self.rows] = self.codes
        return codes

    @property
    def is_full(self) -> bool:
        return len(self.rows) == self.height

    @property
    def repeats(self) -> bool:
        return len(self.used) < len(self.rows)

    @property
    def is_grouped(self) -> bool:
        """Whether equal cells stand together."""
        return int(np.count_nonzero(np.diff(self.codes))) + 1 == len(self.used)

    def spread(self, per_value: Sequence[Any]) -> Array:
        """From an answer for each of `texts` to one for each cell."""
        answers = np.asarray(per_value)
        by_code = np.zeros(int(self.used.max(initial=0)) + 1, answers.dtype)
        by_code[self.used] = answers
        return by_code[self.codes]


@dataclass
class Table:
    columns: list[Column]
    lines: Array  # each row's line in the file
    has_header: bool
    notes: list[Message] = field(default_factory=list)
    ids: Sequence[Hashable] | None = None  # a DataFrame's index
    trimmed: set[str] = field(default_factory=set)
    spaced: bool = False
    labelled: bool = False
    is_text: bool = True  # as against Python values, which stay as they are given
    blank_rows: int = 0  # how many were skipped
    cut_short: bool = False  # the last line alone lacks cells, and its line break

    @property
    def height(self) -> int:
        return len(self.lines)

    def named(self, option: object) -> list[Column]:
        """The columns that an option names, by title or else by number from 1."""
        return [self._column(str(each)) for each in listed(option)]

    def _column(self, wanted: str) -> Column:
        found = (
            [each for each in self.columns if each.name == wanted]
            or [each for each in self.columns if cells.folded(each.name) == cells.folded(wanted)]
            or [
                each
                for each in self.columns
                if str(each.number) == wanted and not each.name.isdecimal()
            ]
        )
        if not found:
            known = shown(self.columns, most=20)
            raise refusal("table.no_column", wanted=notation.name(wanted), columns=known)
        return found[0]


def shown(columns: Sequence[Column], most: int = 5) -> Message:
    """Columns as a sentence names them."""
    return some([column.key for column in columns], most)


def some(things: Sequence[object], most: int) -> Message:
    first = [notation.name(thing) for thing in things[:most]]
    if len(things) > most:
        return Message("common.some", {"first": ", ".join(first), "more": len(things) - most})
    return Message("common.all", {"things": first})


def keys(columns: Sequence[Column]) -> object:
    """Columns as an option names them."""
    return columns[0].key if len(columns) == 1 else [column.key for column in columns]
