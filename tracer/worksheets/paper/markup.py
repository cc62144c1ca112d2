"""Text and tables as Typst markup that a person can read and edit. Users' text stays text."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from tracer.words.document import Block, Heading, Table, width
from tracer.words.text import Span, spans_of

# Signs that mean something to Typst, and what it would take for a dash, a comment or an ellipsis.
_SIGN = re.compile(r"""[\\#$*_`<>@\[\]~]|-(?=[-?])|(?<!\w)-(?=\d)|/(?=[/*])|\.(?=\.)""")
_LIST_SIGN = re.compile(r"^( ?\d+(?=\.)| ?(?=[-+=/]))(.)")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
_LINE, _PAGE = 70, 42  # characters, and lines of a table, that surely fit
_POWER = re.compile(r"\^(\(d\+1\)|d|\d+)")


def markup(text: str) -> str:
    done = ""
    for style, spans in groupby(spans_of(text), key=_treatment):
        safe = _escaped("".join(part for part, _ in spans))
        if style:
            safe = f"#{style}[{safe}]"
        # A bracket, a dot or a semicolon would be read as more of the call before it.
        done += f";{safe}" if done and re.match(r"[(;]|\.\S", safe) else safe
    return _LIST_SIGN.sub(r"\1\\\2", done)


def content(text: str) -> str:
    return f"[{markup(text)}]"


def string(text: str) -> str:
    return json.dumps(str(text), ensure_ascii=False)


def array(entries: Iterable[str]) -> str:
    listed = list(entries)
    return f"({', '.join(listed)}{',' * (len(listed) == 1)})"


def call(function: str, *arguments: str, **named: str) -> str:
    """Arguments are Typst already. A long call has one to a line."""
    listed = [*arguments, *(f"{name}: {value}" for name, value in named.items())]
    if sum(map(len, listed)) < 90 and not any("\n" in each for each in listed):
        return f"#{function}({', '.join(listed)})"
    lines = "".join(f"  {each.replace(chr(10), chr(10) + '  ')},\n" for each in listed)
    return f"#{function}(\n{lines})"


def body(paragraphs: Iterable[str]) -> str:
    """Markup as one argument."""
    return "[" + "\n\n".join(filter(None, paragraphs)) + "]"


def row(cells: Sequence[str]) -> str:
    return array(map(content, cells))


def block(shown: Block, *, powers: bool = False) -> str:
    """With `powers`, 2^d is set as a power. That is only for text that names no item."""
    match shown:
        case Heading(text):
            return f"#minor{content(text)}"
        case Table(header, rows):
            long = {"long": "true"} if lines([shown]) > _PAGE else {}
            return call("ruled", row(header), *map(row, rows), **long)
    return raised(markup(shown)) if powers else markup(shown)


def lines(blocks: Iterable[Block]) -> int:
    """Roughly how many they take in print."""

    def wrapped(*texts: str) -> int:
        return 1 + sum(map(width, texts)) // _LINE

    return sum(
        1 + sum(wrapped(*cells) for cells in each.rows)
        if isinstance(each, Table)
        else wrapped(str(each))
        for each in blocks
    )


def raised(marked_up: str) -> str:
    return _POWER.sub(lambda power: f"#super[{power[1].strip('()')}];", marked_up)


def _treatment(span: Span) -> str:
    """A subscript, a name that a line must not break in, or plain text."""
    text, style = span
    if style == "name" and " " in text and width(text) <= _LINE / 2:
        return "box"
    return "sub" if style == "sub" else ""


def _escaped(text: str) -> str:
    return _ODD_SPACE.sub(lambda space: f"#{string(space[0])};", _SIGN.sub(r"\\\g<0>", text))
