"""Cells that hold a whole basket: `milk, bread`, `{a, b}`, `['milk', 'bread']`."""

import ast
import csv
import re
from collections.abc import Hashable, Sequence

from tracer.data.reading import cells
from tracer.data.reading.asking import Ambiguous, ask, words
from tracer.data.reading.options import NONE, Options
from tracer.data.reading.table import Column

_SEPARATORS = ",;|\n，、\t"
_FEW_NAMES, _MOST_CELLS = 200, 20_000
_LETTERS = re.compile(r"[a-zA-Z]( [a-zA-Z])+|\d+( \d+)+")
_PANDAS_ARRAY = re.compile(r"<\w+Array>\n(\[.*\])\nLength: \d+, dtype: .+", re.DOTALL)
_BRACKETS = ("{}", "[]", "()")
_ASIDE = r"[(\[][^()\[\]]*[)\]]"  # Tea (green, large), or a bin


def holds_lists(column: Column) -> bool:
    """Whether a third of the cells are lists. Fewer are names with a comma in them."""
    if len(column.codes) and isinstance(column.values[column.codes[0]], tuple):
        return True
    if column.kind != "name" or column.nominal:
        return False
    return 3 * sum(map(is_list, column.sample)) >= len(column.sample) > 0


def holds_baskets(column: Column) -> bool:
    """Lists whose names turn up in different company, unlike `Smith, J`."""
    names = [name for text in set(column.sample) for name in names_in(text)]
    return holds_lists(column) and len(set(names)) < len(names)


def is_list(text: str) -> bool:
    bare = re.sub(_ASIDE, "", text)
    return is_bracketed(text) or any(sign in bare for sign in _SEPARATORS)


def names_in(text: str) -> set[str]:
    """The names in a cell, whichever sign parts them."""
    names = re.split(f"[{_SEPARATORS}]", _inside(text))
    return {cells.folded(name).strip("'\"") for name in names} - {""}


def sign_in(column: Column) -> str | None:
    """The separator that most of its cells hold."""
    texts = _texts(column)
    sign = max(_SEPARATORS, key=lambda sign: sum(sign in text for text in texts))
    return sign if any(sign in text for text in texts) else None


def item_separator(column: Column, options: Options, *, may_be_spaces: bool) -> str:
    """What parts the items in the cells of a table's only item column."""
    if sign := options.item_separator or sign_in(column):
        return sign
    texts = _texts(column)
    if spaced := sum(" " in text for text in texts):
        if not may_be_spaces and not all(map(is_bracketed, column.sample)):
            return NONE
        if cells.are_codes(texts) or (2 * spaced >= len(texts) and cells.words_recombine(texts)):
            return " "
        raise _ask("spaces", " ", options)
    if _are_letter_runs(texts):
        raise _ask("letters", "letters", options)
    return NONE


def ask_if_mixed(names: list[Hashable], options: Options) -> None:
    """Commas on some lines and spaces on others show as names made of other names: a, b, a b."""
    if len(names) > _FEW_NAMES:
        return
    texts = {name for name in names if isinstance(name, str) and name}
    mixed = [text for text in texts if " " in text and texts.issuperset(text.split())]
    if 3 * len(mixed) > len(texts) or any(map(_LETTERS.fullmatch, texts)):
        raise _ask("spaces", " ", options)


def _ask(what: str, separator: str, options: Options) -> Ambiguous:
    parting = (words(f"as.{what}"), {"item_separator": separator})
    return ask(
        words(f"ask.{what}"), options, [parting, (words("as.names"), {"item_separator": NONE})]
    )


def _texts(column: Column) -> list[str]:
    values = (column.values[code] for code in column.used[:_MOST_CELLS].tolist())
    return [_inside(value) for value in values if isinstance(value, str)]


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
    elif "(" in text or "[" in text:
        items = re.findall(f"(?:{_ASIDE}|[^{re.escape(separator)}])+", text)
    else:
        items = text.split(separator)
    return [item.strip() for item in items]


def _are_letter_runs(texts: list[str]) -> bool:
    """ABDE, BCE: textbooks run letters together, in order."""
    in_order = all(
        text.isascii() and text.isalpha() and list(text) == sorted(text) for text in texts
    )
    return in_order and sum(len(text) > 1 for text in texts) > 1


def is_bracketed(text: str) -> bool:
    ends = text[:1] + text[-1:]
    return ends in _BRACKETS and not re.search(
        "}" if ends == "{}" else r"[)\]]", re.sub(_ASIDE, "", text[1:-1])
    )


def _inside(text: str) -> str:
    bare = text.rstrip(",;. ")
    if printed := _PANDAS_ARRAY.fullmatch(bare):
        bare = printed[1]
    if bare.startswith(("frozenset(", "set(")):
        bare = bare[bare.index("(") + 1 : -1] or "{}"
    if bare[:2] in ("['", '["') and bare[-1] == "]":
        return re.sub(r"(?<=[^\s,]['\"])\s+(?=['\"])", ", ", bare[1:-1])  # NumPy writes no commas
    return bare[1:-1].strip() if is_bracketed(bare) else text
