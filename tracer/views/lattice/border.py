"""One line across a lattice: some nodes, such as the frequent, lie above it or to its left."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tracer.views.lattice.layout import Box, Picture, Segment

Row = Sequence[Box]
_CLEARANCE = 9  # between the line and a box


def bordered(
    picture: Picture, rows: Sequence[Sequence[Hashable]], is_inside: Callable[[Hashable], bool]
) -> Picture:
    """The picture with a border, if it has nodes on both sides of one.

    `rows` are its nodes' keys. In each row the inside ones come first, and they are moved apart
    from the others, so that the line passes straight down between them even where a row zigzags.
    """
    box_of = {box.node.key: box for box in picture.boxes}
    if len(set(map(is_inside, box_of))) < 2:
        return picture
    halves = [
        _moved_apart(
            [box_of[key] for key in row if is_inside(key)],
            [box_of[key] for key in row if not is_inside(key)],
        )
        for row in rows
        if row
    ]
    every = [box for inside, outside in halves for box in (*inside, *outside)]
    shift = max(_CLEARANCE - _left(every), 0)  # to bring them all back into the picture
    halves = [(_moved(inside, shift), _moved(outside, shift)) for inside, outside in halves]
    width = max(picture.size[0], _right(every) + shift + 2 * _CLEARANCE)
    box_of = {box.node.key: box for inside, outside in halves for box in (*inside, *outside)}
    border: list[Segment] = [(*a, *b) for a, b in pairwise(_corners(halves, width)) if a != b]
    boxes = [box_of[box.node.key] for box in picture.boxes]
    return replace(picture, boxes=boxes, border=border, size=(width, picture.size[1]))


def _moved_apart(inside: Row, outside: Row) -> tuple[Row, Row]:
    """The two halves of a row, with room for the line between them."""
    if not inside or not outside:
        return inside, outside
    needed = max(_right(inside) + 2 * _CLEARANCE - _left(outside), 0)
    return _moved(inside, -needed / 2), _moved(outside, needed / 2)


def _corners(halves: Sequence[tuple[Row, Row]], width: float) -> Iterator[tuple[float, float]]:
    """The line's way from the top, or the right edge, to the bottom, or the left edge."""
    rows = [[*inside, *outside] for inside, outside in halves]
    tops = [min(box.y - box.height / 2 for box in row) for row in rows]
    feet = [max(box.y + box.height / 2 for box in row) for row in rows]
    gaps = [(foot + top) / 2 for foot, top in zip(feet, tops[1:], strict=False)]
    above, below = [tops[0] - 3, *gaps], [*gaps, feet[-1] + _CLEARANCE]

    first = next(at for at, (_, outside) in enumerate(halves) if outside)
    x = 0.0
    if first:
        yield width, above[first]
    for at, (inside, outside) in enumerate(halves[first:], first):
        if not inside:
            yield 0, above[at]
            return
        least, most = _right(inside) + _CLEARANCE, _left(outside) - _CLEARANCE if outside else width
        if not least <= x <= most:  # otherwise it goes straight on
            x = (least + most) / 2 if outside else least
        yield from ((x, above[at]), (x, below[at]))


def _moved(boxes: Row, by: float) -> Row:
    return [replace(box, x=box.x + by) for box in boxes]


def _left(boxes: Row) -> float:
    return min(box.x - box.width / 2 for box in boxes)


def _right(boxes: Row) -> float:
    return max(box.x + box.width / 2 for box in boxes)
