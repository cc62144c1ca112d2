"""Strings that remember which parts are subscripts and which are users' names."""

from collections.abc import Iterable
from html import escape
from typing import Literal, Self

# "symbol" is the L of L_k, which some courses write as F; "name" is a user's own text.
Style = Literal["", "sub", "symbol", "name"]
Span = tuple[str, Style]

_TAGS = {"sub": "<sub>{}</sub>", "name": "<b>{}</b>", "symbol": '<span class="at-symbol">{}</span>'}


class Text(str):
    """A plain string ("L_2") whose `spans` let a page or a PDF set it properly."""

    spans: tuple[Span, ...]

    def __new__(cls, spans: Iterable[Span] = ()) -> Self:
        spans = tuple(span for span in spans if span[0])
        plain = "".join(f"_{part}" if style == "sub" else part for part, style in spans)
        text = super().__new__(cls, plain)
        text.spans = spans
        return text

    def __getnewargs__(self) -> tuple[tuple[Span, ...]]:  # type: ignore[override]
        return (self.spans,)


def spans_of(text: str) -> tuple[Span, ...]:
    return text.spans if isinstance(text, Text) else ((text, ""),)


def joined(parts: Iterable[str], between: str = " ") -> Text:
    """`str.join` that keeps each part's spans."""
    spans: list[Span] = []
    for i, part in enumerate(parts):
        spans += [(between if i else "", ""), *spans_of(part)]
    return Text(spans)


def as_html(text: str) -> str:
    """Escaped HTML. Each dollar sign stands alone, or a notebook would typeset `$x$` as maths."""
    html = "".join([_TAGS.get(style, "{}").format(escape(part)) for part, style in spans_of(text)])
    return html.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
