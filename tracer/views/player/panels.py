"""The HTML of a frame's panels. Users' text enters only through `as_html`, which escapes it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Any

from tracer.data.baskets import Item, Itemset
from tracer.views.lattice.layout import text_width
from tracer.views.lattice.scene import Scene
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.text import as_html

WINDOW = 24
_UNBROKEN = 4  # an itemset of this many short names fits any line
_name_html = lru_cache(maxsize=4096)(as_html)


@dataclass(frozen=True)
class Row:
    """One entry of a table. `html` is escaped already; the rest is plain text."""

    html: str
    query: str = ""
    state: str = ""
    mark: str = ""
    figures: tuple[str, str] = ("", "")


def panel(
    title: str,
    rows: Sequence[Row],
    wide: float,
    at: int = 0,
    most: int = WINDOW,
    figures: tuple[str, str] = ("", ""),
) -> str:
    """A titled table in columns, windowed around row `at` if it is long.

    A column has `wide` pixels for a name, and room for `figures` as long as these.
    """
    count, share = ((text_width(each) + 5) / 14 * bool(each) for each in figures)
    widths = f"--at-wide:{wide / 14:.1f}em;--at-count:{count:.1f}em;--at-share:{share:.1f}em"
    start = max(min(at - most // 2, len(rows) - most), 0)
    start -= start % 6 if start + most < len(rows) else 0  # so the window moves only now and then
    shown = [_row(row) for row in rows[start : start + most]]
    after = len(rows) - start - len(shown)
    if start:
        shown.insert(0, _aside(say("player.rows_before", n=start)))
    if after:
        shown.append(_aside(say("player.rows_after", n=after)))
    return (
        f'<section class="at-panel"><div class="at-title">{as_html(title)}</div>'
        f'<div class="at-rows" tabindex="0" style="{widths}">'
        f"{''.join(shown)}</div></section>"
    )


def marked(items: Itemset, marks: Mapping[Item, str] | None = None, bare: bool = False) -> str:
    """An itemset, with some of its items highlighted. `marks` gives each of those a class."""
    names, between = notation.names(items)
    parts = [
        f'<mark class="at-{marks[item]}">{_name_html(name)}</mark>'
        if marks and item in marks
        else _name_html(name)
        for item, name in zip(items, names, strict=True)
    ]
    if bare:
        return (" " if between == "," else between).join(parts)
    if between == "," and len(items) > _UNBROKEN:  # or a line might end inside the item 12
        between = ",<wbr>"
    return "{" + between.join(parts) + "}"


def column_width(items: Itemset, k: int) -> float:
    """Room for all but the longest itemsets of k of these items."""
    names, between = notation.names(items[:: len(items) // 20 + 1])
    longer = sorted(names, key=text_width)[len(names) // 2 :]
    return 23 + k * text_width(between.join([*longer, ""])) / max(len(longer), 1)


def button(text: str, query: str, kind: str = "chip") -> str:
    return f'<button class="at-{kind}" data-query="{query}">{as_html(text)}</button>'


def listing(lines: Sequence[str], current: int | None) -> str:
    """Pseudocode. A line's leading spaces are its indent."""
    marks = {current: ' aria-current="step"'}
    items = (f"<li{marks.get(at, '')}>{as_html(line)}</li>" for at, line in enumerate(lines))
    return f"<ol>{''.join(items)}</ol>"


def picture_parts(scene: Scene, svg: str, query: Callable[[Hashable], str]) -> dict[str, Any]:
    """The fields of a Frame that show a scene. `query` says what to ask for a node or a group."""
    states = scene.states()
    drawn = zip(scene.picture.boxes, states, scene.node_marks(), scene.figures(), strict=True)
    groups = [button(group.text, query(group.key), "group") for group in scene.groups]
    samples = (
        f'<span class="at-sample at-is-{state}">{as_html(name)}</span>'
        for state, name in scene.legend.items()
    )
    return {
        "svg": svg,
        "nodes": [
            (_classes(state, mark), *figures, query(box.node.key))
            for box, state, mark, figures in drawn
        ],
        "edges": [
            _classes("unseen" * ("unseen" in (states[upper], states[lower])), mark)
            for (upper, lower), mark in zip(scene.picture.edges, scene.edge_marks(), strict=True)
        ],
        "under": f'<p>{as_html(scene.note)}</p><div class="at-groups">{"".join(groups)}</div>',
        "legend": "".join(samples),
    }


def paragraphs(texts: Iterable[str]) -> str:
    return "".join(f"<p>{as_html(text)}</p>" for text in texts)


def _classes(state: str, mark: str) -> str:
    return " ".join([f"at-is-{state}"] * bool(state) + [f"at-marked at-mark-{mark}"] * bool(mark))


def _row(row: Row) -> str:
    count, share = map(escape, row.figures)
    figures = f'<span class="at-count">{count}</span><span class="at-share">{share}</span>'
    content = f'<span class="at-name">{row.html}</span>{figures * bool(count)}'
    classes = f"at-row {_classes(row.state, row.mark)}"
    if row.query:
        return f'<button class="{classes}" data-query="{row.query}">{content}</button>'
    return f'<div class="{classes}">{content}</div>'


def _aside(text: str) -> str:
    return f'<div class="at-aside">{as_html(text)}</div>'
