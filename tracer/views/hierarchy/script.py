"""A climb as a script for the player."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from tracer.data.baskets import Item
from tracer.explain.climb import labels, node_named, why_node
from tracer.explain.why import Why
from tracer.record.climb import ClimbHistory
from tracer.record.lazy import Lazy
from tracer.record.run import place
from tracer.record.state import state_at
from tracer.views.hierarchy.picture import ClimbLattice, key_of
from tracer.views.lattice.scene import Scene
from tracer.views.player.baskets import ALL_SHOWN, room_for
from tracer.views.player.panels import Row, column_width, marked, panel
from tracer.views.player.queries import parsed, query_for
from tracer.views.player.script import LATTICE_ROOM
from tracer.views.topic import TopicScript
from tracer.words import notation
from tracer.words.catalogue import language, say
from tracer.words.text import as_html

_ITEMS_SHOWN, _SEARCHABLE = 12, 1023


class ClimbScript(TopicScript):
    topic = "hierarchy"
    code = ("loop", "each", "count", "stays", "climbs", "return")

    def __init__(self, history: ClimbHistory, view: str = "auto") -> None:
        super().__init__(history)
        self.history, self.run, self.tree = history, history.run, history.run.placed.tree
        self.lattice = ClimbLattice(history, LATTICE_ROOM, view)
        self._labels = lru_cache(lambda lang: labels(self.run))

    def scene(self, index: int) -> Scene:
        return self.lattice.scene(index)

    def line(self, index: int) -> str:
        if (node := self.history.node_at(index)) is None:
            return "return" if index else "loop"
        return "climbs" if self.run.move(node) == "climbs" else "stays"

    def panels(self, index: int) -> tuple[str, str]:
        return self._baskets(index), self._items(index)

    def why(self, query: str) -> Why:
        typed = query.startswith("?")
        return why_node(self.history, node_named(self.run, query[1:]) if typed else _node(query))

    def searchable(self) -> Iterable[str]:
        return (query_for(key_of(node)) for node in range(len(self.tree.names))[:_SEARCHABLE])

    def name(self, query: str) -> str:
        return notation.name(self.tree.names[_node(query)])

    def _baskets(self, index: int) -> str:
        """The baskets as they stand when this step begins."""
        baskets, nodes = self.run.placed.baskets, self.run.placed.nodes
        node, names = self.history.node_at(index), self._labels(language())
        held, title = np.empty(0, int), say("player.baskets.all", n=len(baskets))
        marks: dict[Item, str] = {}
        if node is not None:
            held, marks = self.run.holding(node), {names[node]: "x"}
            title = say("player.baskets.holding", n=len(held), total=len(baskets))
        small = len(baskets) <= ALL_SHOWN
        listed = range(len(baskets)) if small or node is None else held

        def row(i: int) -> Row:
            at = int(listed[i])
            own = nodes[baskets.codes[baskets.starts[at] : baskets.starts[at + 1]]].tolist()
            items = dict.fromkeys(names[self._standing(each, index)] for each in own)
            shown = tuple(item for n, item in enumerate(items) if n < _ITEMS_SHOWN or item in marks)
            more = f" … +{len(items) - len(shown)}" * (len(shown) < len(items))
            label = f'<span class="at-id">{as_html(notation.name(baskets.ids[at]))}</span>'
            state = "miss" * bool(marks) if place(held, at) is None else "hit"
            return Row(label + marked(shown, marks, bare=True) + more, state=state)

        html = panel(title, Lazy(len(listed), row), 400, most=ALL_SHOWN if small else 12)
        return html + room_for(len(baskets)) * small

    def _standing(self, node: int, index: int) -> int:
        """How far a node has climbed before this step."""
        while self.history.step_of[node] < index and self.run.move(node) == "climbs":
            node = int(self.tree.parents[node])
        return node

    def _items(self, index: int) -> str:
        """Those of the level in hand; at the start and the end, all that the baskets hold."""
        chapter, offset = self.history.locate(index)
        if chapter.phase == "level":
            nodes = self.run.turns[index - offset - 1 :][: chapter.length]
        else:
            nodes = np.unique(self.run.ends) if index else self.run.placed.nodes

        def row(i: int) -> Row:
            node = self.lattice.node(int(nodes[i]), in_a_table=True)
            figures = node.figures if node.milestones[-1][0] <= index else node.earlier
            mark = "focus" * (chapter.phase == "level" and i == offset)
            state = state_at(node.milestones, index)
            return Row(as_html(node.title), query_for(node.key), state, mark, figures)

        title = say(f"hierarchy.panel.{chapter.phase}", n=len(nodes), level=chapter.k)
        wide = column_width(tuple(self._labels(language())), 1)
        figures = f"{len(self.run.placed.baskets):,}", "≈66.7%"
        return panel(title, Lazy(len(nodes), row), wide, offset, figures=figures)


def _node(query: str) -> int:
    return parsed(query)[1][0][0]
