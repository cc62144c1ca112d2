"""A picture through Graphviz: styled for a file, or bare for a browser to restyle."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr
from dataclasses import replace
from html import escape
from xml.etree import ElementTree

import graphviz

from tracer.views import fonts
from tracer.views.lattice.layout import LINE, Box, Picture, Segment
from tracer.views.lattice.palette import EDGE, GROUND, Look

End = tuple[str, float, float]  # a node, and a point on its edge

# Smaller than the 14 that boxes are measured for, since the font that stands in may be wide.
_FONT = {"fontname": "Helvetica", "fontsize": "13"}
_MARGIN = 5
_CROSS = 5  # the radius of its disc
_SVG = "{http://www.w3.org/2000/svg}"
_TOOLTIP = "{http://www.w3.org/1999/xlink}title"


def new_graph() -> graphviz.Digraph:
    """A graph whose nodes all have fixed places."""
    return graphviz.Digraph(
        "lattice",
        graph_attr={"layout": "nop2", "outputorder": "edgesfirst", "pad": "0.15"},
        node_attr={"shape": "box", "fixedsize": "shape", "style": "rounded", **_FONT},
        edge_attr={"dir": "none", "color": EDGE[0]},
    )


def add_box(graph: graphviz.Digraph, name: str, box: Box, text: str, **style: str) -> None:
    inches = {"width": f"{box.width / 72:.3f}", "height": f"{box.height / 72:.3f}"}
    graph.node(name, text, pos=f"{box.x:.1f},{-box.y:.1f}", **inches, **style)


def add_edge(graph: graphviz.Digraph, picture: Picture, at: int, **style: str) -> None:
    """A straight line from the foot of one box to the head of the other."""
    upper, lower = (picture.boxes[end] for end in picture.edges[at])
    start = f"{upper.x:.1f},{-upper.y - upper.height / 2:.1f}"
    end = f"{lower.x:.1f},{-lower.y + lower.height / 2:.1f}"
    names = (f"n{each}" for each in picture.edges[at])
    graph.edge(*names, pos=f"{start} {start} {end} {end}", **style)


def add_arrow(graph: graphviz.Digraph, start: End, end: End, **style: str) -> None:
    """A curve that leaves one node and meets the other heading right."""
    (_, x, y), (_, to_x, to_y) = start, end
    middle = (x + to_x) / 2
    points = [(to_x, to_y), (x, y), (middle, y), (middle, to_y), (to_x - 6, to_y)]  # the tip first
    path = "e," + " ".join(f"{across:.1f},{-down:.1f}" for across, down in points)
    graph.edge(start[0], end[0], pos=path, dir="forward", arrowsize="0.55", **style)


def add_lines(graph: graphviz.Digraph, name: str, lines: Sequence[Segment], **style: str) -> None:
    """Straight lines that belong to no box. Graphviz draws them as one edge, from a hidden node."""
    ends = [(f"{x:.1f},{-y:.1f}", f"{to_x:.1f},{-to_y:.1f}") for x, y, to_x, to_y in lines]
    graph.node(name, " ", pos=ends[0][0], shape="point", style="invis", width="0", height="0")
    graph.edge(name, name, pos=";".join(f"{a} {a} {b} {b}" for a, b in ends), **style)


def add_text(graph: graphviz.Digraph, x: float, y: float, text: str, **style: str) -> None:
    """Text that is centred on a point."""
    snug = {"shape": "box", "fixedsize": "false", "width": "0", "height": "0", "margin": "0.02,0"}
    place = {"pos": f"{x:.1f},{-y:.1f}", "style": "solid", "penwidth": "0"}
    graph.node(f"text{len(graph.body)}", label([text]), **snug | place | style)


def add_cross(graph: graphviz.Digraph, name: str, box: Box, look: Look) -> None:
    """The mark of a box that is struck out: a small cross in a disc, on its corner."""
    x, y = _cross_place(box)
    disc = replace(box, x=x, y=y, width=2 * _CROSS + 2, height=2 * _CROSS + 2)
    colours = {"fillcolor": look.cross_colour[0], "color": GROUND[0], "fontcolor": GROUND[0]}
    add_box(graph, f"{name}cross", disc, "×", shape="circle", style="filled", **colours)


def label(lines: Sequence[str], figures: Sequence[str] = ()) -> str:
    """A DOT label in which users' text stays text."""
    plain = (graphviz.escape(line.replace("&", "&amp;")) for line in [*lines, *figures])
    text: str = graphviz.nohtml("\\n".join(plain))
    return text


def tooltip(text: str) -> str:
    """Users' text as a tooltip. Graphviz undoes a tooltip's backslashes twice."""
    plain: str = graphviz.nohtml(text.replace("\\", "\\" * 4).replace("&", "&amp;"))
    return plain


def style_of(look: Look) -> dict[str, str]:
    return {
        "style": f"rounded,filled,{look.line.replace('none', 'solid')}",
        "penwidth": str(look.weight),
        "color": look.stroke[0],
        "fillcolor": look.fill[0],
        "fontcolor": look.ink[0],
    }


def render(graph: graphviz.Digraph, form: str) -> bytes:
    """SVG, PNG or PDF, from the Graphviz inside pygraphviz: no `dot` program is needed.

    Give every node a position. Mixing in the `dot` layout has crashed the whole process.
    """
    import pygraphviz

    drawing = pygraphviz.AGraph(string=graph.source)
    if form == "png":
        drawing.graph_attr["dpi"] = "200"
    with _without_font_chatter(), fonts.offered_to_graphviz():
        return bytes(drawing.draw(format=form, prog="nop2"))


def bare_svg(picture: Picture) -> str:
    """An SVG with no ids or colours, so that any number can share a page and follow its theme.

    `g.at-node` and `path.at-edge` come in the order of the picture's boxes and edges. A node holds
    `.at-ring`, `.at-box`, its `.at-name` lines, its figures `.at-count` and `.at-share`, and
    an `.at-cross` to show if it is struck out.
    """
    graph = new_graph()
    for at, box in enumerate(picture.boxes):
        add_box(graph, f"n{at}", box, " ", id=f"n{at}")
    for at in range(len(picture.edges)):
        add_edge(graph, picture, at, id=f"e{at}")
    graph.attr(notranslate="true")
    drawn = ElementTree.fromstring(render(graph, "svg"))
    outline = {
        g.get("id"): path.get("d") for g in drawn.iter() for path in g.findall(f"{_SVG}path")
    }

    width, height = picture.size
    parts = [f'<path class="at-edge" d="{outline[f"e{at}"]}"/>' for at in range(len(picture.edges))]
    if picture.border:
        path = "".join("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*each) for each in picture.border)
        parts.append(f'<path class="at-border" d="{path}"/>')
    for at, text in picture.labels.items():
        x, y = picture.label_place(at)
        parts.append(f'<text class="at-branch" x="{x:.1f}" y="{y + 4:.1f}">{escape(text)}</text>')
    parts += [_bare_node(box, outline[f"n{at}"]) for at, box in enumerate(picture.boxes)]
    view = f"0 {-_MARGIN} {width:.0f} {height + _MARGIN:.0f}"
    return f'<svg class="at-lattice" viewBox="{view}">{"".join(parts)}</svg>'


def inline_svg(graph: graphviz.Digraph) -> str:
    """A drawing for a widget, with no ids: the node "rule-7" has data-rule="7" instead."""
    root = ElementTree.fromstring(render(graph, "svg"))
    for element in list(root.iter()):
        element.tag = element.tag.removeprefix(_SVG)
        element[:] = [child for child in element if child.tag != f"{_SVG}title"]
        kind, is_ours, value = element.attrib.pop("id", "").partition("-")
        if is_ours and kind.isalpha():
            element.set(f"data-{kind}", value)
        if tip := element.attrib.pop(_TOOLTIP, ""):
            ElementTree.SubElement(element, "title").text = tip
    root[0].remove(root[0][0])  # the white ground
    root.attrib = {"class": "at-drawing", "viewBox": root.get("viewBox", "")}
    return ElementTree.tostring(root, encoding="unicode")


def _bare_node(box: Box, outline: str | None) -> str:
    def text(role: str, y: float, content: str) -> str:
        return f'<text class="at-{role}" x="{box.x:.1f}" y="{y:.1f}">{escape(content)}</text>'

    last = box.y + len(box.lines) * LINE / 2 + 5  # the baseline of the figure
    names = [text("name", last - (len(box.lines) - i) * LINE, s) for i, s in enumerate(box.lines)]
    texts = "".join([*names, text("count", last, ""), text("share", last, "")])
    if box.in_zigzag:
        texts = f'<g class="at-zigzag" transform-origin="{box.x:.1f} {box.y:.1f}">{texts}</g>'
    x, y = _cross_place(box)
    return (
        f'<g class="at-node"><title>{escape(box.node.title)}</title>'
        f'<path class="at-ring" d="{outline}"/><path class="at-box" d="{outline}"/>{texts}'
        f'<g class="at-cross" transform="translate({x:.1f} {y:.1f})"><circle r="{_CROSS}"/>'
        '<path d="M-2-2l4 4m0-4l-4 4"/></g></g>'
    )


def _cross_place(box: Box) -> tuple[float, float]:
    """On the top edge, at the right: clear of the name, and of the next box."""
    return box.x + box.width / 2 - _CROSS + 1, box.y - box.height / 2


@contextmanager
def _without_font_chatter() -> Iterator[None]:
    """Fontconfig complains of new files and pygraphviz of many nodes, in red in a notebook."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "w") as nowhere, redirect_stderr(nowhere):
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
