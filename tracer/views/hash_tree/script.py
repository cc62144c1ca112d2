"""The building of a hash tree, and a basket's walk through it, as scripts for the player."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from tracer.data.baskets import Item
from tracer.data.names import Names
from tracer.explain import hash_tree as words
from tracer.explain.why import Why
from tracer.record import hash_tree as built
from tracer.record.hash_tree import Tree, TreeNode
from tracer.record.lazy import Lazy
from tracer.record.timeline import Timeline
from tracer.record.walk import Hash, Way
from tracer.views.hash_tree.picture import building_scene, walking_scene
from tracer.views.lattice.scene import Scene
from tracer.views.player.panels import Row, column_width, marked, panel
from tracer.views.player.queries import parsed, query_for
from tracer.views.player.script import LATTICE_ROOM
from tracer.views.topic import TopicScript
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.text import as_html

_SEARCHABLE, _WHOLE_WIDTH = 300, 400.0


class TreeScript(TopicScript):
    topic = "hash_tree"
    code: tuple[str, ...] = ("each", "descend", "add", "full", "split", "tree")

    def __init__(self, tree: Tree, steps: Timeline) -> None:
        super().__init__(steps)
        self.tree, self._names = tree, Names(tree.items)
        self._wide = column_width(tree.items, tree.k)

    def scene(self, index: int) -> Scene:
        return _from_the_top(building_scene(self.tree, self.steps, index, LATTICE_ROOM))

    def line(self, index: int) -> str:
        lines = {built.TreeStart: "each", built.Insert: "add", built.Split: "split"}
        return lines.get(type(self.steps[index]), "tree")

    def panels(self, index: int) -> tuple[str, str]:
        step, inserted = self.steps[index], self.tree.inserted(index)
        hashed = [item for item, _ in step.hashed] if isinstance(step, built.Insert) else []

        def row(candidate: int) -> Row:
            focus = isinstance(step, built.Insert) and candidate == inserted - 1
            state = "leaf" if candidate < inserted else "pending"
            return self._row(candidate, state, "focus" * focus, hashed if focus else [])

        total = len(self.tree.candidates)
        title = say("hash_tree.panel.candidates", k=self.tree.k, n=inserted, total=total)
        return self._branches(hashed), panel(title, Lazy(total, row), self._wide, inserted)

    def query(self, key: Hashable) -> str:
        return query_for(("node", key))

    def why(self, query: str) -> Why:
        if query.startswith("?"):
            return self._of_candidate(words.candidate_meant(self.tree, self._names, query[1:]))
        kind, (numbers,) = parsed(query)
        if kind == "node":
            return self._of_node(self.tree.descend(numbers))
        return self._of_candidate(numbers[0])

    def searchable(self) -> Iterable[str]:
        return map(_query, range(len(self.tree.candidates))[:_SEARCHABLE])

    def name(self, query: str) -> str:
        kind, (numbers,) = parsed(query)
        return "" if kind == "node" else notation.itemset(self.tree.itemset(numbers[0]))

    def _of_candidate(self, candidate: int) -> Why:
        return words.why_candidate(self.tree, candidate)

    def _of_node(self, node: TreeNode) -> Why:
        return words.why_node(self.tree, node)

    def _row(self, candidate: int, state: str, mark: str, hashed: Iterable[Item] = ()) -> Row:
        name = marked(self.tree.itemset(candidate), dict.fromkeys(hashed, "x"))
        return Row(name, _query(candidate), state, mark)

    def _branches(self, hashed: list[Item]) -> str:
        """Each branch's first items, and those of them that have just been hashed."""
        rows = []
        for branch, items in built.branches(self.tree):
            few = items if len(items) <= 8 else ()
            shown = few or tuple(item for item in items if item in hashed) or items[:2]
            names = marked(shown, dict.fromkeys(hashed, "x"), bare=True)
            more = f" … +{len(items) - len(shown):,}" * (len(shown) < len(items))
            rows.append(Row(f"h = {branch}: {names}{more}"))
        at = next((at for at, row in enumerate(rows) if "<mark" in row.html), 0)
        return panel(say("hash_tree.panel.hash"), rows, _WHOLE_WIDTH, at)


class WalkScript(TreeScript):
    code = ("visit", "inner", "hash", "seen", "leaf", "count")

    def __init__(self, way: Way, steps: Timeline) -> None:
        super().__init__(way.tree, steps)
        self.way = way

    def scene(self, index: int) -> Scene:
        return _from_the_top(walking_scene(self.way, index, LATTICE_ROOM))

    def line(self, index: int) -> str:
        if not isinstance(step := self.steps[index], Hash):
            return "count" if index else "visit"
        return {"leaf": "leaf", "again": "seen"}.get(step.arrival, "hash")

    def panels(self, index: int) -> tuple[str, str]:
        way, step = self.way, self.steps[index]
        chosen = step.chosen if isinstance(step, Hash) else ()
        marks = {**dict.fromkeys(chosen, "x"), **dict.fromkeys(chosen[-1:], "y")}
        rows = [Row(marked(way.basket, marks, bare=True))]
        if isinstance(step, Hash) and chosen:
            split = (words.some_items(each, 8) for each in (chosen, step.rest) if each)
            rows.append(Row(as_html(" + ".join(split))))
        sizes = [len(leaf.members) for leaf in way.leaves if way.reached_at[leaf.path] <= index]
        compared = sum(sizes) if index else 0
        fresh = compared - (len(step.compared) if isinstance(step, Hash) else 0)

        def row(at: int) -> Row:
            state = "frequent" if way.compared[at] in way.matched else "infrequent"
            return self._row(way.compared[at], state, "focus" * (at >= fresh))

        matches = len(way.matched.intersection(way.compared[:compared]))
        title = say("hash_tree.panel.compared", n=compared, matches=matches)
        basket = panel(say("hash_tree.panel.basket"), rows, _WHOLE_WIDTH)
        return basket, panel(title, Lazy(compared, row), self._wide, fresh)

    def _of_candidate(self, candidate: int) -> Why:
        return words.why_walked(self.way, candidate)

    def _of_node(self, node: TreeNode) -> Why:
        visit = words.why_reached(self.way, node)
        held = () if node.children else words.why_node(self.tree, node).sentences
        return Why(visit.outcome, visit.step, (*visit.sentences, *held))


def _from_the_top(scene: Scene) -> Scene:
    """The player centres a picture, so a short one is padded, to keep the root in its place."""
    width, height = scene.picture.size
    size = width, max(height, LATTICE_ROOM[1])
    return replace(scene, picture=replace(scene.picture, size=size))


def _query(candidate: int) -> str:
    return query_for(("candidate", (candidate,)))
