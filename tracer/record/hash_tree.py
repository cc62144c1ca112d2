"""A hash tree of candidates, and the steps that built it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tracer.data.baskets import Codes, Item, Itemset
from tracer.record.hashing import Hashing
from tracer.record.lazy import Lazy
from tracer.record.steps import Step
from tracer.record.timeline import Chapter

Path = tuple[int, ...]  # the branches from the root to a node
Hashed = tuple[Item, int]  # an item and its branch


@dataclass(frozen=True, eq=False)
class TreeNode:
    path: Path
    members: Sequence[int]  # the candidates in or under it, by the order in which they came
    children: dict[int, "TreeNode"] = field(default_factory=dict)  # by branch, left to right
    split_by: int = -1  # the candidate whose coming split it

    def nodes(self) -> Iterator["TreeNode"]:
        yield self
        for child in self.children.values():
            yield from child.nodes()


@dataclass(frozen=True, eq=False)
class Tree:
    items: Itemset
    candidates: Sequence[Codes]
    hashing: Hashing
    branch_of: Sequence[int]  # of each item
    leaf_size: int
    root: TreeNode

    @property
    def k(self) -> int:
        return len(self.candidates[0])

    @cached_property
    def leaves(self) -> list[TreeNode]:
        return [node for node in self.root.nodes() if not node.children]

    @cached_property
    def splits(self) -> list[TreeNode]:
        """The inner nodes, in the order in which they were split."""
        inner = (node for node in self.root.nodes() if node.children)
        return sorted(inner, key=lambda node: (node.split_by, len(node.path)))

    @cached_property
    def split_steps(self) -> list[int]:
        """The step of each split. Step 0 is the start, and a split follows its candidate's step."""
        return [node.split_by + at + 2 for at, node in enumerate(self.splits)]

    @cached_property
    def _split_at(self) -> dict[Path, int]:
        return {node.path: at for node, at in zip(self.splits, self.split_steps, strict=True)}

    @property
    def last_step(self) -> int:
        return len(self.candidates) + len(self.splits) + 1

    def itemset(self, candidate: int) -> Itemset:
        return tuple(self.items[code] for code in self.candidates[candidate])

    def itemsets(self, candidates: Sequence[int]) -> Sequence[Itemset]:
        return Lazy(len(candidates), lambda at: self.itemset(candidates[at]))

    def inserted(self, step: int) -> int:
        """How many candidates are in the tree after this step."""
        return min(step - bisect_right(self.split_steps, step), len(self.candidates))

    def insertion(self, candidate: int) -> int:
        """The step at which it came."""
        return candidate + 1 + bisect_left(self.splits, candidate, key=lambda node: node.split_by)

    def held(self, node: TreeNode, step: int) -> Sequence[int]:
        return Lazy(bisect_left(node.members, self.inserted(step)), node.members.__getitem__)

    def children(self, node: TreeNode, step: int) -> list[TreeNode]:
        """Those that it has after this step: none, while it is still a leaf."""
        if not node.children or self._split_at[node.path] > step:
            return []
        return [each for each in node.children.values() if each.members[0] < self.inserted(step)]

    def route(self, candidate: int) -> Path:
        """The branch of each of its items. Its leaf lies somewhere along them."""
        return tuple(self.branch_of[code] for code in self.candidates[candidate])

    def descend(self, route: Path, step: int | None = None) -> TreeNode:
        """The last node along a route, after `step` or else in the finished tree."""
        node, step = self.root, self.last_step if step is None else step
        for branch in route:
            if node.children.get(branch) not in self.children(node, step):
                break
            node = node.children[branch]
        return node


class TreeStart(Step):
    k: int
    candidates: int
    leaf_size: int
    hashing: Hashing
    branches: Sequence[tuple[int, Itemset]]  # each with the items that take it


class Insert(Step):
    itemset: Itemset
    hashed: Sequence[Hashed]  # one for each inner node on the way to its leaf
    path: Path
    held: int  # by that leaf now
    leaf_size: int


class Split(Step):
    path: Path
    leaf_size: int
    groups: Sequence[tuple[int, Sequence[Itemset]]]  # each branch, and what goes down it


class TreeDone(Step):
    candidates: int
    inner: int
    leaves: Sequence[Sequence[Itemset]]
    overfull: int  # leaves past their size, which have no item left to hash on


def chapters(tree: Tree) -> Iterator[Chapter]:
    yield Chapter("start", tree.k, 1, lambda _: _start(tree))
    yield Chapter("build", tree.k, tree.last_step - 1, lambda at: _building(tree, at + 1))
    yield Chapter("done", tree.k, 1, lambda _: _done(tree))


def step_at(tree: Tree, index: int) -> Step:
    return (
        _done(tree)
        if index == tree.last_step
        else _building(tree, index)
        if index
        else _start(tree)
    )


def branches(tree: Tree) -> list[tuple[int, Itemset]]:
    """Left to right, each with the items that take it."""
    taking: dict[int, list[Item]] = {}
    for item, branch in zip(tree.items, tree.branch_of, strict=True):
        taking.setdefault(branch, []).append(item)
    return [(branch, tuple(taking[branch])) for branch in sorted(taking, key=tree.hashing.rank)]


def hashed(tree: Tree, candidate: int, depth: int) -> list[Hashed]:
    return list(zip(tree.itemset(candidate), tree.route(candidate)[:depth], strict=False))


def _start(tree: Tree) -> TreeStart:
    return TreeStart(tree.k, len(tree.candidates), tree.leaf_size, tree.hashing, branches(tree))


def _building(tree: Tree, step: int) -> Insert | Split:
    splits = bisect_right(tree.split_steps, step)
    if splits and tree.split_steps[splits - 1] == step:
        node = tree.splits[splits - 1]
        children = tree.children(node, step)
        groups = [(each.path[-1], tree.itemsets(tree.held(each, step))) for each in children]
        return Split(node.path, tree.leaf_size, groups)
    candidate = tree.inserted(step) - 1
    leaf = tree.descend(tree.route(candidate), step)
    way, held = hashed(tree, candidate, len(leaf.path)), len(tree.held(leaf, step))
    return Insert(tree.itemset(candidate), way, leaf.path, held, tree.leaf_size)


def _done(tree: Tree) -> TreeDone:
    leaves = Lazy(len(tree.leaves), lambda at: tree.itemsets(tree.leaves[at].members))
    overfull = sum(len(leaf.members) > tree.leaf_size for leaf in tree.leaves)
    return TreeDone(len(tree.candidates), len(tree.splits), leaves, overfull)
