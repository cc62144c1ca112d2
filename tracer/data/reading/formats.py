"""Text that declares its own shape: Weka's ARFF, SPMF, and JSON or a Python literal."""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import numpy as np

from tracer.data.reading.asking import refusal, words
from tracer.data.reading.spelling import Entries
from tracer.data.reading.table import Table, distinct, grid_of
from tracer.data.reading.workbooks import MOST_CELLS

_ARFF = re.compile(r"\s*(%.*\n\s*)*@relation\s", re.IGNORECASE)
_SPMF = re.compile(r"\s*([%#].*\n\s*)*@(CONVERTED_FROM_|ITEM=)")
_SPMF_NAME = re.compile(r"^@ITEM=(\d+)=(.*)", re.MULTILINE)
_LITERAL = re.compile(r"\s*(\w+ *= *)?(?P<value>\[\s*[\[({]|\{\s*(\"[^\"]*\"|'[^']*'|\d+)\s*:)")


def is_arff(text: str) -> bool:
    return bool(_ARFF.match(text))


def table_of_arff(text: str) -> Table:
    import arff

    # Weka allows a comment after a declaration, and dates; the library knows neither.
    head, *body = re.split(r"(?im)^(?=[ \t]*@data\b)", text.replace("\r\n", "\n"), maxsplit=1)
    head = re.sub(r"(?im)^(@attribute.*(\}|numeric|real|integer|string))[ \t]*%.*", r"\1", head)
    head = re.sub(r"(?im)^(@attribute\s+('.*?'|\S+)\s+)date\b.*", r"\1string", head)
    is_sparse = bool(re.search(r"(?m)^[ \t]*\{", "".join(body)))
    lines = (head.replace("\t", " ") + "".join(body)).split("\n")
    numbers = count(1)
    counted = (line for line, _ in zip(lines, numbers, strict=False))
    try:
        relation = arff.load(counted, return_type=arff.LOD_GEN if is_sparse else arff.DENSE_GEN)
        kinds = [kind for _, kind in relation["attributes"]]
        if len(kinds) * len(lines) > MOST_CELLS:
            raise refusal("file.too_many_cells", cells=MOST_CELLS)
        rows = _filled_in(relation["data"], kinds) if is_sparse else relation["data"]
        grid = grid_of([c if type(c) is str else _arff_text(c) for c in row] for row in rows)
    except arff.ArffException:
        raise refusal("file.bad_arff", line=next(numbers) - 1) from None
    if not len(grid.lines):
        raise refusal("file.empty")
    columns = grid.columns(grid.lines - 1, [name for name, _ in relation["attributes"]])
    for column in columns:
        column.nominal = isinstance(kinds[column.number - 1], list)
    return Table(columns, grid.lines, has_header=True)


def _filled_in(rows: Iterable[dict[int, Any]], kinds: list[Any]) -> Iterator[Iterable[Any]]:
    """What a sparse row leaves out is 0, or the first of several declared values."""
    unsaid = {
        at: 0 if isinstance(kind, str) else kind[0] if len(kind) > 1 else None
        for at, kind in enumerate(kinds)
    }
    return ((unsaid | row).values() for row in rows)


def _arff_text(cell: float | None) -> str:
    return "" if cell is None else repr(cell).removesuffix(".0")


def is_spmf(text: str) -> bool:
    return bool(_SPMF.match(text))


def entries_of_spmf(text: str) -> Entries:
    named = {code: name.strip() for code, name in _SPMF_NAME.findall(text)}
    grid = grid_of(line.split() for line in text.splitlines() if line.strip()[:1] not in "@#%")
    names, places = distinct(named.get(code, code) for code in grid.values)
    owners = np.arange(len(grid.lines)).repeat(grid.sizes)
    ids = range(1, len(grid.lines) + 1)
    return Entries(owners, places[grid.codes], names, ids, [words("read.spmf")])


def literal_in(text: str, *, is_json: bool) -> Any:
    """The lists and dicts that the text spells out, or None if it is not that kind of text."""
    found = _LITERAL.match(text)
    if not (found or is_json):
        return None
    source = text[found.start("value") :] if found else text
    try:
        return json.loads(source, parse_int=str, parse_float=str)
    except (json.JSONDecodeError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
    # A value on each line, as in JSON Lines, is a list of those values.
    for attempt in (source.strip(), f"[{','.join(filter(str.strip, source.splitlines()))}]"):
        for parse in (lambda s: json.loads(s, parse_int=str, parse_float=str), _python_literal):
            try:
                return parse(attempt)
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
    if is_json or not source.rstrip().endswith(("]", "}")) or re.search("[\"']", source):
        raise refusal("file.bad_json", line=line)
    return None


def _python_literal(source: str) -> Any:
    """`ast.literal_eval`, with a ValueError also for a number that is too long to be printed."""
    repr(value := ast.literal_eval(source))
    return value
