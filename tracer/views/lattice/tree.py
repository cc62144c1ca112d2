"""A tree's layout: leaves side by side, and each other node above the middle of its children."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tracer.views.lattice.layout import LINE, Box, Node, Picture, Size, text_width

_GAP, _ROW_GAP = 8, 36


@dataclass(frozen=True)
class Branch:
    """A node, each of whose words is a line, and all that hangs from it."""

    node: Node
    label: str = ""  # of the edge that leads to it
    children: Sequence["Branch"] = ()

    def levels(self) -> Iterator[Sequence["Branch"]]:
        level: Sequence[Branch] = [self]
        while level:
            yield level
            level = [child for branch in level for child in branch.children]


def arrange_tree(root: Branch, room: Size) -> Picture:
    """A tree that is narrower than `room` is centred in it."""
    tops = [float(_GAP)]
    for level in root.levels():
        tallest = max(_size(branch.node)[1] for branch in level)
        parents = max((_size(b.node)[1] for b in level if b.children), default=tallest)
        tops.append(tops[-1] + max(parents + _ROW_GAP, (parents + tallest) / 2 + _ROW_GAP))
    boxes: list[Box] = []
    edges: list[tuple[int, int]] = []
    labels: dict[int, str] = {}

    def place(branch: Branch, depth: int, left: float) -> int:
        width, height = _size(branch.node)
        x, children = left + _span(branch) / 2, []
        left = x - sum(map(_span, branch.children)) / 2
        for child in branch.children:
            children.append(place(child, depth + 1, left))
            left += _span(child)
        for child, at in zip(branch.children, children, strict=True):
            labels[len(edges)] = child.label
            edges.append((len(boxes), at))
        if children:
            x = (boxes[children[0]].x + boxes[children[-1]].x) / 2
        top = tops[depth]
        boxes.append(Box(branch.node, branch.node.words, x, top + height / 2, width, height))
        return len(boxes) - 1

    place(root, 0, 0)
    left = min(0, *(box.x - box.width / 2 for box in boxes))
    span = max(_span(root), *(box.x + box.width / 2 for box in boxes)) - left
    width, foot = max(span + _GAP, room[0]), max(box.y + box.height / 2 for box in boxes)
    centred = [replace(box, x=box.x - left + (width - span) / 2) for box in boxes]
    return Picture(centred, edges, (width, foot + LINE / 2), labels)


def _size(node: Node) -> Size:
    widest = max(map(text_width, [*node.words, *node.figures]))
    return max(widest + 10, 36), (len(node.words) + any(node.figures)) * LINE + 9


def _span(branch: Branch) -> float:
    own = max(_size(branch.node)[0], text_width(branch.label)) + _GAP
    return max(own, sum(map(_span, branch.children)))
