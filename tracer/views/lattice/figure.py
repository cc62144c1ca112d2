"""A scene as a finished figure for a notebook or a slide, with its legend and its note."""

from base64 import b64encode
from dataclasses import replace
from html import escape
from itertools import accumulate
from pathlib import Path

import graphviz

from tracer.views import files
from tracer.views.lattice import drawing
from tracer.views.lattice.layout import LINE, Box, Node, text_width, wrapped
from tracer.views.lattice.palette import GROUND, LOOKS, MARKS, MUTED, RED, Look
from tracer.views.lattice.scene import Scene
from tracer.words.catalogue import choose, language, say, speaking

FORMS = ("svg", "png", "pdf", "dot")
NUMBERS = ("counts", "shares", "both")
_GROUPS = 6  # named under a figure
SLIDE = (860.0, 480.0)

Caption = tuple[str, dict[str, str], Look | None]  # text, style, and the look it is a sample of


class Drawing:
    """Shows itself in a notebook. `.graph` is a graphviz.Digraph, and `.note` says what it is."""

    def __init__(self, graph: graphviz.Digraph, note: str) -> None:
        self.graph, self.note, self.lang = graph, note, language()

    def rendered(self, form: str) -> bytes:
        return self.graph.source.encode() if form == "dot" else drawing.render(self.graph, form)

    def save(self, path: files.PathLike) -> Path:
        """Write it as .svg, .png, .pdf or .dot."""
        with speaking(self.lang), files.writing(path):  # drawing takes temporary files
            return files.write(path, self.rendered(files.form_of(path, FORMS)))

    def __repr__(self) -> str:
        return self.note

    def _repr_html_(self) -> str:
        # An image keeps its ids to itself, and also shows in a notebook that is not trusted.
        source = f"data:image/svg+xml;base64,{b64encode(self.rendered('svg')).decode()}"
        return f'<img src="{source}" alt="{escape(self.note)}" style="max-width:100%">'


class Figure(Drawing):
    """The drawing of a scene. Every position in its graph is fixed."""

    def __init__(self, scene: Scene, numbers: str = "counts") -> None:
        super().__init__(drawing.new_graph(), scene.note)
        self.scene = scene
        _add_lattice(self.graph, scene, choose("numbers", numbers, NUMBERS))
        _add_caption(self.graph, scene)

    def __repr__(self) -> str:
        return "\n".join([self.note, *(group.text for group in self.scene.groups)])


def _add_lattice(graph: graphviz.Digraph, scene: Scene, numbers: str) -> None:
    states = scene.states()
    nodes = zip(scene.picture.boxes, states, scene.figures(), scene.node_marks(), strict=True)
    for at, (box, state, (count, share), mark) in enumerate(nodes):
        shown = {"counts": [count], "shares": [share], "both": [count, share]}[numbers]
        if len(shown) == 2 and all(shown) and text_width(" · ".join(shown)) < box.width:
            shown = [" · ".join(shown)]
        box = replace(box, height=box.height + (LINE - 4) * (len(shown) == 2 and all(shown)))
        if state == "unseen":
            continue
        if mark in MARKS:
            ring = replace(box, width=box.width + 7, height=box.height + 7)
            drawing.add_box(graph, f"ring{at}", ring, " ", color=MARKS[mark][0], penwidth="3")
        text = drawing.label(box.lines, list(filter(None, shown)))
        drawing.add_box(graph, f"n{at}", box, text, **drawing.style_of(LOOKS[state]))
        if LOOKS[state].struck:
            drawing.add_cross(graph, f"n{at}", box, LOOKS[state])
    for at, mark in enumerate(scene.edge_marks()):
        if "unseen" in (states[end] for end in scene.picture.edges[at]):
            continue
        style = {"color": MARKS[mark][0], "penwidth": "2"} if mark else {}
        drawing.add_edge(graph, scene.picture, at, **style)
        if text := scene.picture.labels.get(at, ""):
            backed = {"style": "filled", "fillcolor": GROUND[0], "fontsize": "11"}
            x, y = scene.picture.label_place(at)
            drawing.add_text(graph, x, y, text, **backed)
    if border := scene.picture.border:
        drawing.add_lines(graph, "border", border, color=RED[0], penwidth="2", style="dashed")


def _add_caption(graph: graphviz.Digraph, scene: Scene) -> None:
    """The groups that are not drawn, a sample of each state that occurs, and the note."""
    width, top = scene.picture.size
    groups = [group.short if at else group.text for at, group in enumerate(scene.groups)]
    if len(groups) > _GROUPS + 1:
        groups[_GROUPS:] = [say("player.more_groups", n=len(groups) - _GROUPS)]
    stack = drawing.style_of(LOOKS["never"]) | {"shape": "box3d", "style": "filled"}
    stack["color"] = MUTED[0]
    top = _add_row(graph, [(text, stack, None) for text in groups], width, top)

    occurring = set(scene.states())
    samples: list[Caption] = [
        (name, drawing.style_of(LOOKS[state]), LOOKS[state])
        for state, name in scene.legend.items()
        if state in occurring
    ]
    top = _add_row(graph, samples, width, top + 12)
    for line in wrapped(scene.note.split(), width):
        plain = {"shape": "none", "fontcolor": MUTED[0]}
        top = _add_row(graph, [(line, plain, None)], width, top - 4)


def _add_row(graph: graphviz.Digraph, boxes: list[Caption], width: float, top: float) -> float:
    """Boxes of text, centred on as many lines as they need. Gives their foot."""
    sizes = [text_width(text) + 28 for text, _, _ in boxes]
    fitting = max(sum(total <= width for total in accumulate(sizes)), 1)
    left = (width - sum(sizes[:fitting])) / 2
    for (text, style, look), size in zip(boxes[:fitting], sizes, strict=False):
        box = Box(Node(text, [text]), [text], left + size / 2, top + 16, size - 8, 26)
        name = f"caption{len(graph.body)}"
        drawing.add_box(graph, name, box, drawing.label([text]), **style)
        if look and look.struck:
            drawing.add_cross(graph, name, box, look)
        left += size
    return _add_row(graph, boxes[fitting:], width, top + 32) if boxes else top
