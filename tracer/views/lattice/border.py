"""A line round some of a picture's nodes, such as the frequent ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from tracer.data.baskets import Array
from tracer.views.lattice.layout import Box, Node, Picture, Segment

Rectangle = tuple[float, float, float, float]  # left, top, right, bottom
_CLEARANCE = 7


def bordered(picture: Picture, is_inside: Callable[[Node], bool]) -> Picture:
    """The picture with a border, if it has nodes on both sides of one."""
    if len({is_inside(box.node) for box in picture.boxes}) < 2:
        return picture
    boxes = [replace(box, y=box.y + _CLEARANCE) for box in picture.boxes]  # room above the first
    in_order = sorted(boxes, key=lambda box: (box.y, box.x))
    rows = [list(row) for _, row in groupby(in_order, key=lambda box: box.y)]
    gaps = [b[0].y - a[0].y - (a[0].height + b[0].height) / 2 for a, b in pairwise(rows)]
    margins = [_CLEARANCE, *(min(gap / 3, _CLEARANCE) for gap in gaps), _CLEARANCE]
    runs = [list(_runs(row, is_inside, *margins[at : at + 2])) for at, row in enumerate(rows)]
    bridges = [
        (min(a[0][0], b[0][0]), a[0][3], max(a[-1][2], b[-1][2]), b[0][1])
        for a, b in pairwise(runs)
        if a and b
    ]
    border = _outline([*(run for row in runs for run in row), *bridges])
    size = picture.size[0], picture.size[1] + _CLEARANCE
    return replace(picture, boxes=boxes, border=border, size=size)


def _runs(
    row: Sequence[Box], is_inside: Callable[[Node], bool], above: float, below: float
) -> Iterator[Rectangle]:
    """A rectangle round each unbroken run of a row's inside nodes."""
    aside = min([_CLEARANCE, *((b.x - a.x - a.width) / 2 for a, b in pairwise(row))])
    top, bottom = row[0].y - row[0].height / 2 - above, row[0].y + row[0].height / 2 + below
    for inside, group in groupby(row, key=lambda box: is_inside(box.node)):
        if inside:
            run, reach = list(group), row[0].width / 2 + aside
            yield run[0].x - reach, top, run[-1].x + reach, bottom


def _outline(rectangles: Sequence[Rectangle]) -> list[Segment]:
    """The edge of their union, found on the grid that their sides make."""
    corners = np.array(rectangles).round(1)
    xs, ys = np.unique(corners[:, ::2]), np.unique(corners[:, 1::2])
    covered = np.zeros((len(ys) + 1, len(xs) + 1), bool)  # with an empty cell on every side
    for left, top, right, bottom in corners:
        down, across = ys.searchsorted([top, bottom]) + 1, xs.searchsorted([left, right]) + 1
        covered[slice(*down), slice(*across)] = True
    level = [(xs[a], ys[at], xs[b], ys[at]) for at, a, b in _changes(covered)]
    return level + [(xs[at], ys[a], xs[at], ys[b]) for at, a, b in _changes(covered.T)]


def _changes(covered: Array) -> Iterator[tuple[int, int, int]]:
    """Each stretch of a grid line that has a covered cell on one side only: line, start, end."""
    for at, differs in enumerate(covered[1:] != covered[:-1]):
        ends = np.flatnonzero(differs[1:] != differs[:-1]).tolist()
        yield from ((at, start, end) for start, end in zip(ends[::2], ends[1::2], strict=True))
