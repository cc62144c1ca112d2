"""Where nodes stand: a row for each size, in item order, centred. They never move again."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from tracer.record.state import Milestones
from tracer.words.document import width as columns

Size = tuple[float, float]  # in pixels of a 14-pixel font
Segment = tuple[float, float, float, float]  # from (x, y) to (x, y)

LINE = 16
_PADDING, _GAP = 5, 3
_ROW_GAPS = 22, 64
_WIDEST_NODE, _WORD, _NAME = 260, 16, 64  # pixels; characters in an unbroken word, and in a name


@dataclass(frozen=True)
class Node:
    key: Hashable
    words: Sequence[str]  # the label, in pieces that are kept on one line where they fit
    milestones: Milestones = ()
    figures: tuple[str, str] = ("", "")  # as a count and as a share, shown once it is decided
    title: str = ""  # its full name
    earlier: tuple[str, str] = ("", "")  # the figures that show until it is decided


@dataclass(frozen=True)
class Box:
    node: Node
    lines: Sequence[str]
    x: float  # of the centre; y grows downwards
    y: float
    width: float
    height: float
    in_zigzag: bool = False


@dataclass(frozen=True, eq=False)
class Picture:
    boxes: Sequence[Box]
    edges: Sequence[tuple[int, int]]  # positions in `boxes`, the upper one first
    size: Size
    labels: Mapping[int, str] = field(default_factory=dict)  # of edges, by position
    border: Sequence[Segment] = ()

    def label_place(self, edge: int) -> tuple[float, float]:
        """Just above the lower box, where edges that fan out are furthest apart."""
        upper, lower = (self.boxes[end] for end in self.edges[edge])
        lean = min(max((upper.x - lower.x) / 6, -6), 6)
        return lower.x + lean, lower.y - lower.height / 2 - 11

    def scale_in(self, room: Size) -> float:
        return min(room[0] / self.size[0], room[1] / self.size[1])


@dataclass(frozen=True)
class _Row:
    nodes: Sequence[Node]
    labels: Sequence[Sequence[str]]
    box: Size  # all of a row's boxes are one size
    tiers: int  # a crowded row zigzags over two

    @property
    def size(self) -> Size:
        across = (len(self.nodes) + self.tiers - 1) / self.tiers
        return across * (self.box[0] + _GAP) + _GAP, self.tiers * (self.box[1] + _GAP) - _GAP


def arrange(
    rows: Iterable[Sequence[Node]], edges: Iterable[tuple[Hashable, Hashable]], room: Size
) -> Picture:
    """Wrap the labels to fit `room` if they can. An edge to a key that is not there is dropped."""
    straight = [_measured(row, room[0], tiers=1) for row in rows if row]
    zigzag = [_measured(r.nodes, room[0], 2) if r.size[0] > room[0] * 1.1 else r for r in straight]
    best = max(_placed(straight, room), _placed(zigzag, room), key=lambda p: p.scale_in(room))
    place = {box.node.key: at for at, box in enumerate(best.boxes)}
    drawn = [(place[a], place[b]) for a, b in edges if a in place and b in place]
    return Picture(best.boxes, drawn, best.size)


@lru_cache(maxsize=8192)
def text_width(text: str) -> float:
    """A slightly generous guess, since the reader's font is not known."""
    narrow, wide = sum(map(text.count, " ,.:;'iljftrI/|")), sum(map(text.count, "mwMW%⇒<>=+−&#≈@"))
    hangul = columns(text) - len(text)
    return 7.8 * len(text) - 3.3 * narrow + 4.5 * wide + 6.2 * hangul + 1.7 * _capitals(text)


def wrapped(pieces: Iterable[str], room: float) -> list[str]:
    """Lines no wider than `room`, where the words allow it."""
    lines: list[str] = []
    for piece in pieces:
        whole = text_width(piece) <= room
        for at, word in enumerate([piece] if whole else _words(piece)):
            if lines and (whole or at) and text_width(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


def _words(piece: str) -> list[str]:
    if len(piece) > _NAME:  # the node's title and its "why" have the rest
        piece = f"{piece[: _NAME - 12]}…{piece[-11:]}"
    # A sign stays with its word, and only a long word breaks: after a slash, if it has one.
    return re.findall(rf"(?:[⇒+−] )?(?:\S{{1,12}}(?!\S)|\S{{3,{_WORD}}}/|\S{{1,{_WORD}}},?)", piece)


def _capitals(text: str) -> int:
    return sum(map(str.isupper, text))


def _measured(nodes: Sequence[Node], width: float, tiers: int) -> _Row:
    room = min(width * tiers / (len(nodes) + tiers - 1) - _GAP, _WIDEST_NODE) - _PADDING
    labels = [wrapped(node.words, room) for node in nodes]
    texts = [*(line for lines in labels for line in lines), *(f for n in nodes for f in n.figures)]
    widest = max(*map(text_width, texts), 26)
    roomy = min(widest + 16, max(room - 4, widest) + _PADDING)
    return _Row(nodes, labels, (roomy, (max(map(len, labels)) + 1) * LINE + 5), tiers)


def _placed(rows: Sequence[_Row], room: Size) -> Picture:
    width = max([room[0], *(row.size[0] for row in rows)])
    spare = (room[1] - LINE - sum(row.size[1] for row in rows)) / max(len(rows) - 1, 1)
    gap = min(max(spare, _ROW_GAPS[0]), _ROW_GAPS[1])
    boxes, top = [], 0.0
    for row in rows:
        pitch = min((width - _GAP) / (len(row.nodes) + row.tiers - 1), row.box[0] + 44)
        for at, (node, lines) in enumerate(zip(row.nodes, row.labels, strict=True)):
            x = width / 2 + (at - (len(row.nodes) - 1) / 2) * pitch
            y = top + row.box[1] / 2 + at % row.tiers * (row.box[1] + _GAP)
            boxes.append(Box(node, lines, x, y, *row.box, in_zigzag=row.tiers > 1))
        top += row.size[1] + gap
    return Picture(boxes, (), (width, max(top - gap, 0) + LINE))
