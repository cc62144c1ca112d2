"""Text and tables as Typst markup that a person can read and edit. Users' text stays text."""

import json
import re
from collections.abc import Iterable, Sequence

from tracer.words.document import Block, Heading, Table
from tracer.words.text import spans_of

# Signs that mean something anywhere, a list's "1.", an ellipsis, and what could continue a call.
_SIGN = re.compile(r"""[\\#$*_`<>@\[\]~]|^[-+=/(.;]|-(?=[-?\d])|/(?=[/*])|\.(?=\.)""")
_NUMBERED = re.compile(r"^(\s*\d+)\.(?=\s|$)")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
_POWER = re.compile(r"\^(\(d\+1\)|d|\d+)")


def markup(text: str) -> str:
    parts = []
    for part, style in spans_of(text):
        safe = _escaped(part)
        if style == "sub":
            safe = f"#sub[{safe}]"
        elif style == "name" and " " in part:
            safe = f"#box[{safe}]"
        parts.append(safe)
    return "".join(parts)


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
            return call("ruled", row(header), *map(row, rows))
    return raised(markup(shown)) if powers else markup(shown)


def raised(marked_up: str) -> str:
    return _POWER.sub(lambda power: f"#super[{power[1].strip('()')}];", marked_up)


def _escaped(text: str) -> str:
    lead = text[: len(text) - len(text.lstrip(" "))]
    safe = _NUMBERED.sub(r"\1\\.", _SIGN.sub(r"\\\g<0>", text[len(lead) :]))
    return _ODD_SPACE.sub(lambda space: f"#{string(space[0])};", lead + safe)
