"""A hierarchy drawn whole, or the families along one node's path if it is large."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache

from tracer.data.baskets import Item
from tracer.data.hierarchy import TOP, Placed, Tree
from tracer.explain.climb import label
from tracer.record.climb import ClimbHistory
from tracer.views.lattice.itemsets import MOST_NODES, count_figures
from tracer.views.lattice.layout import Node, Picture, Size, arrange, wrapped
from tracer.views.lattice.scene import Scene
from tracer.views.lattice.tree import Branch, arrange_tree
from tracer.words import notation
from tracer.words.catalogue import TracerError, choose, language, say

VIEWS = ("auto", "whole", "neighbourhood")
# The look of each move. A node is "unjudged" before its turn, and "outside" if it has none.
STATE_OF = {"stays": "frequent", "climbs": "joined", "top": "below"}
_LEGEND = {"unjudged": "waiting", **{v: k for k, v in STATE_OF.items()}, "outside": "unused"}
_LABEL_WIDTH, _SIBLINGS, _DEEPEST = 84, 5, 40


class TreeLattice:
    """`node` makes the Node of a node of the tree, with the key ("node", (its number,))."""

    def __init__(self, tree: Tree, node: Callable[[int], Node], room: Size, view: str) -> None:
        self.tree, self.node, self.room = tree, node, room
        self._around = lru_cache(maxsize=128)(self._families)
        self._whole = lru_cache(maxsize=2)(self._everything)
        nodes = len(tree.names)
        is_drawable = nodes <= MOST_NODES and tree.depth <= _DEEPEST
        if choose("view", view, VIEWS) == "whole" and not is_drawable:
            raise TracerError(say("hierarchy.error.too_large", nodes=nodes, most=MOST_NODES))
        if view == "auto":
            is_legible = nodes <= _DEEPEST and self._whole(language()).scale_in(room) >= 0.7
            view = "whole" if is_legible else "neighbourhood"
        self.view = view

    def picture(self, centre: int | None) -> tuple[Picture, str]:
        """And the note that goes under it."""
        if self.view == "whole":
            return self._whole(language()), say("hierarchy.picture.whole", levels=self.tree.depth)
        picture = self._around(self._deepest if centre is None else centre, language())
        drawn = sum(isinstance(box.node.key, tuple) for box in picture.boxes)
        return picture, say("hierarchy.picture.part", drawn=drawn, total=len(self.tree.names))

    @cached_property
    def _deepest(self) -> int:
        return int(self.tree.levels.argmax())

    def _everything(self, lang: str) -> Picture:
        def branches(parent: int) -> list[Branch]:
            return [Branch(self.node(n), "", branches(n)) for n in self.tree.children[parent]]

        root = Node("all", [say("hierarchy.picture.all")], [(0, "heading")])
        return arrange_tree(Branch(root, "", branches(TOP)), self.room)

    def _families(self, centre: int, lang: str) -> Picture:
        rows, edges = [], []
        path = [TOP, *reversed(self.tree.path(centre))]
        for parent, chosen in list(zip(path, [*path[1:], None], strict=True))[-_SIBLINGS:]:
            family = self.tree.children[parent]
            start = 0 if chosen is None else family.index(chosen) // _SIBLINGS * _SIBLINGS
            start = max(min(start, len(family) - _SIBLINGS), 0)
            row = [self.node(each) for each in family[start : start + _SIBLINGS]]
            if more := len(family) - len(row):
                row.append(Node(parent, [f"+{more:,}"], [(0, "heading")]))
            rows.append(row)
            edges += [(key_of(parent), each.key) for each in row]
        return arrange(rows, edges, self.room)


def key_of(node: int) -> Hashable:
    return "node", (node,)


def plain_scene(shown: Tree | Placed, room: Size, view: str, around: Item) -> Scene:
    """Beside baskets, each node has the count of those that hold it or anything under it."""
    tree = shown if isinstance(shown, Tree) else shown.tree
    counts, total = [None] * len(tree.names), 1
    if isinstance(shown, Placed):
        counts, total = shown.counts(*tree.lineage(shown.nodes)).tolist(), len(shown.baskets)

    def node(at: int) -> Node:
        name, state = notation.name(tree.names[at]), "inner" if tree.children[at] else "leaf"
        figures = count_figures(counts[at], total)
        return Node(key_of(at), wrapped([name], _LABEL_WIDTH), [(0, state)], figures, name)

    centre = None if around is None else tree.node(around)
    picture, note = TreeLattice(tree, node, room, view).picture(centre)
    legend = {state: say(f"hierarchy.state.{state}") for state in ("inner", "leaf")}
    return Scene(picture, 0, legend, note, {} if centre is None else {key_of(centre): "focus"})


class ClimbLattice:
    def __init__(self, history: ClimbHistory, room: Size, view: str = "auto") -> None:
        self.history, self.run, placed = history, history.run, history.run.placed
        self._own = dict(
            zip(placed.nodes.tolist(), placed.baskets.item_counts.tolist(), strict=True)
        )
        self._tree = TreeLattice(placed.tree, self.node, room, view)

    def scene(self, index: int, centre: int | None = None) -> Scene:
        node, marks = self.history.node_at(index), {}
        if node is not None and self.run.move(node) == "climbs":
            marks[key_of(int(self.run.placed.tree.parents[node]))] = "parent"
        if (centre := node if centre is None else centre) is not None:
            marks[key_of(centre)] = "focus"
        picture, note = self._tree.picture(centre)
        legend = {state: say(f"hierarchy.state.{key}") for state, key in _LEGEND.items()}
        return Scene(picture, index, legend, note, marks)

    def node(self, at: int, in_a_table: bool = False) -> Node:
        """Until its turn, an item shows the count that it has in the data."""
        run, tree, total = self.run, self.run.placed.tree, len(self.run.placed.baskets)
        words = wrapped([notation.name(tree.names[at])], _LABEL_WIDTH)
        name = notation.name(label(tree.names[at], at in run.partial))
        if (turn := self.history.step_of.get(at)) is None:
            passed = [(0, "unjudged"), (len(self.history) - 1, "outside")]
            return Node(key_of(at), words, passed, title=name)
        count, share = figures = count_figures(int(run.counts[at]), total)
        if at in run.partial and not in_a_table:  # the node itself keeps the category's name
            figures = say("hierarchy.rest", figure=count), say("hierarchy.rest", figure=share)
        earlier = count_figures(self._own.get(at), total)
        milestones = [(0, "unjudged"), (turn, STATE_OF[run.move(at)])]
        return Node(key_of(at), words, milestones, figures, name, earlier)
