"""A lattice to label, blank or filled in. Typst draws it, so its glyphs are checked like any."""

from collections.abc import Sequence
from itertools import groupby
from string import ascii_lowercase

from tracer.data.baskets import Itemset
from tracer.exercises.part import Part, in_order
from tracer.record.run import without
from tracer.views.lattice.itemsets import pieces
from tracer.views.lattice.layout import Node, Picture, arrange
from tracer.worksheets.paper.markup import array, call, content, markup, string
from tracer.worksheets.paper.short import legend

_WIDTH = 740  # of a page, where the layout's 14-pixel font is 9 points
_AIR = 6  # more between the rows than the least, so that an edge can be followed
_WIDEST, _TALLEST = 860, 640  # beyond these the names would be too small, or the page too short


def lattice(part: Part, *, filled: bool) -> list[str]:
    """Names that are too long for the nodes give way to letters, with a line that says which."""
    picture, said = _picture(part, part.items), []
    zigzags = len({box.y for box in picture.boxes}) > len(part.items) + 1
    if zigzags or picture.size[0] > _WIDEST or picture.size[1] > _TALLEST:
        picture, said = _picture(part, tuple(ascii_lowercase)), [markup(legend(part.items))]
    nodes = []
    for box in picture.boxes:
        label = part.right[box.node.key] if filled and isinstance(box.node.key, tuple) else ""
        place = (f"{each:.0f}" for each in (box.x, box.y, box.width, box.height))
        nodes.append(array([*place, array(map(content, box.lines)), string(label)]))
    size = array(f"{each:.0f}" for each in picture.size)
    edges = array(array(map(str, edge)) for edge in picture.edges)
    shades = array(map(string, part.options))
    return [*said, call("lattice", *nodes, size=size, labels=shades, edges=edges)]


def _picture(part: Part, names: Itemset) -> Picture:
    """From the names alone: a node that was sized for its count would hint at its label."""
    letters = all(len(str(name)) == 1 and str(name).isascii() for name in names)

    def node(codes: Sequence[int]) -> Node:
        return Node(codes, pieces(tuple(names[code] for code in codes), letters))

    nodes = in_order(part.right)
    rows = [list(map(node, row)) for _, row in groupby(nodes, len)]
    edges = [(without(codes, at), codes) for codes in nodes for at in range(len(codes))]
    tight = arrange(rows, edges, (_WIDTH, 0)).size[1]
    return arrange(rows, edges, (_WIDTH, tight + _AIR * (len(rows) - 1)))
