"""A product hierarchy, and baskets rewritten in its terms."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from tracer.data.baskets import Array, Baskets, Item, from_entries
from tracer.data.names import Names
from tracer.words import notation
from tracer.words.catalogue import Message, TracerError, quoted, say

TOP = -1  # the parent of a node that has none
MOST_LEVELS = 200


@dataclass(frozen=True, eq=False)
class Tree:
    """Items and categories alike are nodes. Level 1 is the top."""

    names: tuple[Item, ...]
    parents: Array
    levels: Array
    notes: tuple[Message, ...] = ()
    input_file: Path | None = None  # where it was read from

    @property
    def depth(self) -> int:
        return int(self.levels.max())

    @cached_property
    def children(self) -> dict[int, list[int]]:
        """Those of each node, and of TOP."""
        children: dict[int, list[int]] = {node: [] for node in range(TOP, len(self.names))}
        for node, parent in enumerate(self.parents.tolist()):
            children[parent].append(node)
        return children

    @cached_property
    def finder(self) -> Names:
        return Names(self.names)

    def find(self, name: object) -> int | None:
        """The node of this name, if there is one. A list or a set is no name, and an error."""
        if not isinstance(name, Hashable):
            raise TracerError(say("hierarchy.error.one_name", got=notation.name(quoted(name))))
        return self.finder.find(name)

    def node(self, name: Item) -> int:
        if (node := self.find(name)) is None:
            raise TracerError(say("hierarchy.error.unknown", item=notation.name(name)))
        return node

    def path(self, node: int) -> list[int]:
        """A node and its ancestors, nearest first."""
        path = []
        while node != TOP:
            path.append(node)
            node = int(self.parents[node])
        return path

    def lifted(self, nodes: Array, level: int) -> Array:
        """Each node's ancestor at `level`, or itself if it is no deeper."""
        while (deeper := self.levels[nodes] > level).any():
            nodes = np.where(deeper, self.parents[nodes], nodes)
        return nodes

    def lineage(self, nodes: Array) -> tuple[Array, Array]:
        """Each position in `nodes`, beside its node and then beside each ancestor of that."""
        steps = [(np.arange(len(nodes)), nodes)]
        while (has_parent := self.parents[steps[-1][1]] != TOP).any():
            places, nodes = steps[-1]
            steps.append((places[has_parent], self.parents[nodes[has_parent]]))
        places, nodes = map(np.concatenate, zip(*steps, strict=True))
        return places, nodes


@dataclass(frozen=True, eq=False)
class Placed:
    """Baskets beside a tree in which each of their items is a node."""

    baskets: Baskets
    tree: Tree
    nodes: Array  # of each item

    def counts(self, items: Array, nodes: Array) -> Array:
        """How many baskets hold each node, where `items[i]` stands for `nodes[i]`."""
        return np.bincount(self._entries(items, nodes)[1], minlength=len(self.tree.names))

    def renamed(
        self, items: Array, nodes: Array, note: Message, names: Sequence[Item] | None = None
    ) -> Baskets:
        """The baskets with `items[i]` turned into `nodes[i]`. An item may be listed many times."""
        owners, entries = self._entries(items, nodes)
        made = from_entries(owners, entries, names or self.tree.names, self.baskets.ids)
        notes = (*self.baskets.notes, note, *self.tree.notes)
        return replace(
            self.baskets, items=made.items, starts=made.starts, codes=made.codes, notes=notes
        )

    def rolled_up(self, level: int) -> Baskets:
        note = Message("hierarchy.note.rolled_up", {"level": level})
        return self.renamed(np.arange(len(self.nodes)), self.tree.lifted(self.nodes, level), note)

    def extended(self) -> tuple[Baskets, Array]:
        """The baskets with all their items' ancestors added, and each (item, ancestor) there."""
        items, nodes = self.tree.lineage(self.nodes)
        present = np.unique(nodes)
        added = Message("hierarchy.note.extended", {"n": len(present) - len(self.nodes)})
        baskets = self.renamed(items, nodes, added)
        code = np.array([baskets.code_of.get(name, TOP) for name in self.tree.names])
        below, above = self.tree.lineage(present)
        return baskets, code[np.column_stack((present[below], above))[len(present) :]]

    def _entries(self, items: Array, nodes: Array) -> tuple[Array, Array]:
        """Each distinct (basket, node)."""
        sizes = np.bincount(items, minlength=len(self.nodes))
        nodes, firsts = nodes[np.argsort(items, kind="stable")], sizes.cumsum() - sizes
        codes, owners = self.baskets.codes, self.baskets.owners.astype(np.int64) << 32
        keys = [np.empty(0, np.int64)]
        for turn in range(sizes.max(initial=0)):
            has_more = sizes[codes] > turn
            codes, owners = codes[has_more], owners[has_more]
            keys.append(owners | nodes[firsts[codes] + turn])
        pairs = np.sort(np.concatenate(keys))
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        return pairs >> 32, pairs & 0xFFFF_FFFF


def tree_of(links: Iterable[tuple[Item, Item | None]], notes: Iterable[Message] = ()) -> Tree:
    """From (child, parent) pairs. A cycle, or a child with two parents, is a TracerError."""
    parent_of: dict[Item, Item | None] = {}
    for child, parent in links:
        if (known := parent_of.setdefault(child, parent)) is None:
            parent_of[child] = parent
        elif parent is not None and parent != known:
            names = map(notation.name, (child, known, parent))
            values = dict(zip(("item", "first", "second"), names, strict=True))
            raise TracerError(say("hierarchy.error.two_parents", **values))
        if parent is not None:
            parent_of.setdefault(parent, None)
    if not parent_of:
        raise TracerError(say("hierarchy.error.empty"))
    node = {name: at for at, name in enumerate(parent_of)}
    parents = np.array([node.get(parent, TOP) for parent in parent_of.values()])
    levels = _levels(parent_of)
    check_depth(max(levels))
    return Tree(tuple(node), parents, np.array(levels), tuple(notes))


def check_depth(levels: int) -> None:
    """Refuse more levels than any shop has: every item is paired with each of its ancestors."""
    if levels > MOST_LEVELS:
        raise TracerError(say("hierarchy.error.too_deep", most=MOST_LEVELS))


def placed(tree: Tree, baskets: Baskets) -> Placed:
    """Nodes take the baskets' spelling. An item that is not in the tree joins it at the top."""
    names, nodes = list(tree.names), []
    for item in baskets.items:
        node = tree.finder.find(item)
        if node is None or (names[node] != item and names[node] in baskets.code_of):
            node = len(names)
            names.append(item)
        names[node] = item
        nodes.append(node)
    outside, notes = names[len(tree.names) :], []
    if outside:
        first = ", ".join(map(notation.name, outside[:3])) + ", …" * (len(outside) > 3)
        notes.append(Message("hierarchy.note.outside", {"n": len(outside), "items": first}))
    parents, levels = (
        np.pad(array, (0, len(outside)), constant_values=value)
        for array, value in ((tree.parents, TOP), (tree.levels, 1))
    )
    baskets = replace(baskets, hierarchy_file=tree.input_file)
    return Placed(baskets, Tree(tuple(names), parents, levels, tuple(notes)), np.array(nodes, int))


def _levels(parent_of: dict[Item, Item | None]) -> list[int]:
    level: dict[Item | None, int] = {None: 0}
    for name in parent_of:
        trail: dict[Item, None] = {}
        while name not in level:
            if name in trail:
                cycle = [*trail][[*trail].index(name) :]
                shown = " → ".join(map(notation.name, [*cycle, name]))
                raise TracerError(say("hierarchy.error.cycle", cycle=shown))
            trail[name], name = None, parent_of[name]
        level.update((each, level[name] + n) for n, each in enumerate(reversed(trail), 1))
    return [level[name] for name in parent_of]
