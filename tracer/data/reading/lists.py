"""Cells that hold a whole basket: `milk, bread`, `{a, b}`, `['milk', 'bread']`."""

import ast
import csv
from collections.abc import Hashable, Sequence

from tracer.data.reading import cells
from tracer.data.reading.asking import ask, words
from tracer.data.reading.options import NONE, Options
from tracer.data.reading.table import Column

_SEPARATORS = ",;|\n，、\t"
_BRACKETS = ("{}", "[]", "()")


def holds_lists(column: Column) -> bool:
    """Whether a third of the cells are lists. Fewer are names with a comma in them."""
    if len(column.codes) and isinstance(column.values[column.codes[0]], tuple):
        return True
    if column.kind != "name":
        return False
    lists = sum(
        _is_bracketed(text) or any(sign in text for sign in _SEPARATORS) for text in column.sample
    )
    return 3 * lists >= len(column.sample) > 0


def item_separator(column: Column, options: Options, *, may_be_spaces: bool) -> str:
    """What parts the items in the cells of a table's only item column."""
    if options.item_separator:
        return options.item_separator
    texts = [column.values[code] for code in column.used.tolist()]
    texts = [_inside(text) for text in texts if isinstance(text, str)]
    sign = max(_SEPARATORS, key=lambda sign: sum(sign in text for text in texts))
    if any(sign in text for text in texts):
        return sign
    if any(" " in text for text in texts):
        if not may_be_spaces:
            return NONE
        if cells.words_recombine(texts):
            return " "
        cause, reading = "ask.spaces", (words("as.spaces"), {"item_separator": " "})
    elif _are_letter_runs(texts):
        cause, reading = "ask.letters", (words("as.letters"), {"item_separator": "letters"})
    else:
        return NONE
    raise ask(words(cause), options, [reading, (words("as.names"), {"item_separator": NONE})])


def parted(cell: Hashable, separator: str) -> Sequence[Hashable]:
    if isinstance(cell, tuple):
        return cell
    if not isinstance(cell, str):
        return [cell]
    text = _inside(cell)
    if text[:1] in ("'", '"') and separator in (",", NONE):
        try:
            return [str(item).strip() for item in ast.literal_eval(f"[{text}]")]
        except (ValueError, SyntaxError, TypeError):
            pass  # a name that merely begins with a quotation mark
    if separator == NONE:
        return [text]
    if separator == "letters":
        return list(text)
    if '"' in text and "\n" not in text + separator:
        items = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        items = text.split(separator)
    return [item.strip() for item in items]


def _are_letter_runs(texts: list[str]) -> bool:
    """ABDE, BCE: textbooks run letters together, in order."""
    in_order = all(
        text.isascii() and text.isalpha() and list(text) == sorted(text) for text in texts
    )
    return in_order and sum(len(text) > 1 for text in texts) > 1


def _is_bracketed(text: str) -> bool:
    ends = text[:1] + text[-1:]
    return ends in _BRACKETS and ends[1] not in text[1:-1]


def _inside(text: str) -> str:
    bare = text.rstrip(",; ")
    return bare[1:-1].strip() if _is_bracketed(bare) or bare[:2] in ("['", '["') else text
