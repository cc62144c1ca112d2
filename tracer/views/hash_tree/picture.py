"""A hash tree at any step. Of a wide one, only the way to one node and the branches beside it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tracer.explain.hash_tree import hashed_at, path_name
from tracer.record import hash_tree as built
from tracer.record.hash_tree import Path, Tree, TreeNode
from tracer.record.timeline import Timeline
from tracer.record.walk import Way
from tracer.views.lattice.layout import Node, Size, text_width
from tracer.views.lattice.scene import Scene
from tracer.views.lattice.tree import Branch, arrange_tree
from tracer.words import notation
from tracer.words.catalogue import say

_MOST_LEAVES, _LEGIBLE = 30, 0.62  # for a tree to be drawn whole
_LINES, _BESIDE, _LEVELS = 4, 2, 3  # in a leaf; on each side of the way; and down it
_LONGEST_LINE, _LONGEST_LABEL = 34, 64


def building_scene(tree: Tree, steps: Timeline, index: int, room: Size) -> Scene:
    step = steps[index]
    focus = step.path if isinstance(step, built.Insert | built.Split) else None
    return _Sketch(tree, index, None, index, room).scene(focus, ("inner", "leaf", "overfull"))


def walking_scene(way: Way, index: int, room: Size) -> Scene:
    move = way.moves[index - 1] if 0 < index <= len(way.moves) else None
    sketch = _Sketch(way.tree, way.tree.last_step, way, index, room)
    scene = sketch.scene(move.path if move else None, ("pending", "reached", "matched"))
    if move and move.arrival == "again":
        return replace(scene, marks={**scene.marks, move.path: "refused"})
    return scene


@dataclass(frozen=True)
class _Sketch:
    tree: Tree
    built_to: int  # a step of the building
    way: Way | None
    now: int
    room: Size

    def scene(self, focus: Path | None, states: Sequence[str]) -> Scene:
        tree, note, picture = self.tree, "whole", None
        if len(tree.leaves) <= _MOST_LEAVES or tree.inserted(self.built_to) <= _MOST_LEAVES:
            picture = arrange_tree(self._branch(tree.root, None), self.room)
        if picture is None or picture.scale_in(self.room) < _LEGIBLE:
            path = tree.descend(self._landmark() if focus is None else focus, self.built_to).path
            top = tree.descend(path[: max(len(path) - _LEVELS, 0)])
            picture, note = arrange_tree(self._branch(top, path), self.room), "part"
        marks: dict[Hashable, str] = {}
        if focus is not None:
            marks = {focus[:depth]: "parent" for depth in range(len(focus))} | {focus: "focus"}
        legend = {state: say(f"hash_tree.state.{state}") for state in states}
        said = say(f"hash_tree.note.{note}", leaf_size=tree.leaf_size)
        return Scene(picture, self.now, legend, said, marks)

    def _landmark(self) -> Path:
        """For a step about no one node: the way to the first match, or to the first candidate."""
        return self.tree.route(self.way.matches[0] if self.way and self.way.matches else 0)

    def _branch(self, node: TreeNode, towards: Path | None) -> Branch:
        """With all that hangs from it; or, given a path, only what lies on it and beside it."""
        children = self.tree.children(node, self.built_to)
        is_inner, on_the_way = bool(children), towards is None or _leads(node.path, towards)
        if towards is not None:
            at = next((i for i, each in enumerate(children) if _leads(each.path, towards)), 0)
            children = children[max(at - _BESIDE, 0) : at + _BESIDE + 1] if on_the_way else []
        held = self.tree.held(node, self.built_to)
        lines: list[str]
        if not on_the_way:
            lines = [say("hash_tree.node.folded", n=len(held))]
        elif is_inner:
            lines = [say("hash_tree.node.inner", at=hashed_at(node.path))]
        else:
            shown = held if len(held) <= _LINES else [*held[: _LINES - 2], held[-1]]
            lines = [self._line(each) for each in shown] or [say("hash_tree.node.empty")]
            lines[-1:-1] = [f"… +{len(held) - len(shown):,}"] * (len(shown) < len(held))
        state = "inner" if is_inner else "overfull" if len(held) > self.tree.leaf_size else "leaf"
        drawn = Node(node.path, lines, self._milestones(node, state), title=path_name(node.path))
        below = [self._branch(each, towards) for each in children]
        return Branch(drawn, self._labels[node.path[-1]] if node.path else "", below)

    def _milestones(self, node: TreeNode, state: str) -> list[tuple[int, str]]:
        if self.way is None:
            return [(0, state)]
        if (step := self.way.reached_at.get(node.path)) is None:
            return []
        matched = state != "inner" and not self.way.matched.isdisjoint(node.members)
        return [(step, "matched" if matched else "reached")]

    def _line(self, candidate: int) -> str:
        names, between = notation.names(self.tree.itemset(candidate))
        line = (" " if between == "," else between).join(names)
        line = line if len(line) <= _LONGEST_LINE else f"…{line[1 - _LONGEST_LINE :]}"
        # A tick widens its leaf, so it waits for the end, and the tree keeps still until then.
        if self.way and self.now > len(self.way.moves) and candidate in self.way.matched:
            return f"{line} ✓"
        return line

    @cached_property
    def _labels(self) -> dict[int, str]:
        """Of each branch: the items that take it, as in Tan's book, if there is room for them."""
        taking = built.branches(self.tree)
        labels = {branch: ",".join(map(notation.name, items[:12])) for branch, items in taking}
        if max(map(text_width, labels.values())) <= _LONGEST_LABEL:
            return labels
        return {branch: f"h = {branch}" for branch in labels}


def _leads(path: Path, towards: Path) -> bool:
    return towards[: len(path)] == path
