"""Headings, paragraphs and tables, written once and set as plain text, HTML or Markdown."""

import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from wcwidth import wcswidth

from tracer.words.catalogue import speaking
from tracer.words.text import as_html, spans_of


@dataclass(frozen=True)
class Heading:
    text: str
    depth: int = 2


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = Heading | Table | str  # a string is a paragraph

_CELL = 'style="text-align:left;padding:.2em .9em .2em .4em;word-break:keep-all"'
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]#|~$]|(?<=\w):(?=//)|^[-+]")


class Shown:
    """Shows its `blocks` in a terminal and in a notebook."""

    def blocks(self) -> Iterable[Block]:
        raise NotImplementedError

    def voice(self) -> AbstractContextManager[None]:
        """Speak in this object's own `lang` and `notation`, if it has them."""
        return speaking(getattr(self, "lang", None), getattr(self, "notation", None))

    def __repr__(self) -> str:
        with self.voice():
            return to_text(self.blocks())

    def _repr_html_(self) -> str:
        with self.voice():
            return to_html(self.blocks())


def width(text: str) -> int:
    """Columns in a terminal, where Hangul takes two."""
    return len(text) if text.isascii() else max(int(wcswidth(text)), 1)


def to_text(blocks: Iterable[Block]) -> str:
    lines: list[str] = []
    for block in blocks:
        match block:
            case Heading(text, depth):
                lines += ["", text, ("=" if depth == 1 else "-") * width(text)]
            case Table(header, rows):
                widths = [max(map(width, column)) for column in zip(header, *rows, strict=True)]
                ruled = [header, ["-" * size for size in widths], *rows]
                lines += ["", *(_padded(row, widths) for row in ruled), ""]
            case _:
                lines.append(block)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


def to_html(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        match block:
            case Heading(text, depth):
                parts.append(f"<h{depth + 2}>{as_html(text)}</h{depth + 2}>")
            case Table(header, rows):
                body = "".join(_html_row(row, "td") for row in rows)
                parts.append(
                    '<table style="margin:.5em 0;font-size:inherit;table-layout:auto">'
                    f"<thead>{_html_row(header, 'th')}</thead><tbody>{body}</tbody></table>"
                )
            case _:
                parts.append(f'<p style="margin:.4em 0">{as_html(block)}</p>')
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def to_markdown(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        match block:
            case Heading(text, depth):
                parts.append(f"{'#' * depth} {_markdown(text)}")
            case Table(header, rows):
                lines = [f"| {' | '.join(map(_markdown, row))} |" for row in (header, *rows)]
                parts.append("\n".join([lines[0], "|" + " --- |" * len(header), *lines[1:]]))
            case _:
                parts.append(_markdown(block))
    return "\n\n".join(parts) + "\n"


def _padded(row: Sequence[str], widths: list[int]) -> str:
    cells = (cell + " " * (size - width(cell)) for cell, size in zip(row, widths, strict=True))
    return ("  " + "  ".join(cells)).rstrip()


def _html_row(row: Sequence[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag} {_CELL}>{as_html(cell)}</{tag}>" for cell in row) + "</tr>"


def _markdown(text: str) -> str:
    parts = []
    for part, style in spans_of(text):
        safe = _MARKDOWN_SIGN.sub(r"\\\g<0>", part).replace("&", "&amp;").replace("<", "&lt;")
        parts.append(f"<sub>{safe}</sub>" if style == "sub" else safe)
    return "".join(parts)
