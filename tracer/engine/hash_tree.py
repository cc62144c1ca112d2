"""Counting with a hash tree, as in section 2.1.2 of Agrawal and Srikant (1994)."""

from collections.abc import Iterator, Sequence

from tracer.data.baskets import Codes, Item, Itemset, natural
from tracer.record.hash_tree import Path, Tree, TreeNode
from tracer.record.hashing import Hashing, hashing_of
from tracer.record.run import Run
from tracer.record.settings import whole
from tracer.record.walk import Move, Way
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

_DEEPEST = 100  # items of a candidate, each of which may add a level to the tree


def build(items: Itemset, candidates: Sequence[Codes], hashing: Hashing, leaf_size: int) -> Tree:
    """A leaf at depth d that outgrows `leaf_size` is split on its candidates' item d + 1.

    The finished tree does not depend on the order in which they come, so it is built from the top.
    """
    if (k := max(map(len, candidates[:1]), default=0)) > _DEEPEST:
        raise TracerError(say("hash_tree.error.too_long", k=k, most=_DEEPEST))
    branch_of = [_branch(hashing, item) for item in items]

    def grow(path: Path, members: Sequence[int], made_by: int) -> TreeNode:
        depth = len(path)
        if len(members) <= leaf_size or depth == len(candidates[0]):
            return TreeNode(path, members)
        groups: dict[int, list[int]] = {}
        for member in members:
            groups.setdefault(branch_of[candidates[member][depth]], []).append(member)
        split_by, branches = max(members[leaf_size], made_by), sorted(groups, key=hashing.rank)
        children = {each: grow((*path, each), groups[each], split_by) for each in branches}
        return TreeNode(path, members, children, split_by)

    root = grow((), range(len(candidates)), 0)
    return Tree(items, candidates, hashing, branch_of, leaf_size, root)


def level_tree(run: Run, k: int, hash: object, leaf_size: int) -> Tree:
    """The hash tree of a run's C_k."""
    if whole("k", k) > len(run.levels) or not len(run.levels[int(k) - 1].counts):
        last = sum(bool(len(level.counts)) for level in run.levels)
        raise TracerError(say("hash_tree.error.empty", k=k, last=last))
    candidates, items = run.levels[int(k) - 1].candidates, run.baskets.items
    rows = list(zip(*candidates.joined[candidates.kept].T.tolist(), strict=True))
    return build(items, rows, hashing_of(hash, items), whole("leaf_size", leaf_size))


def walk(tree: Tree, items: Sequence[Item], every_item: bool) -> Way:
    """At an inner node, hash each later item in turn. At a leaf, compare its candidates.

    Unless `every_item`, an item is hashed only if enough follow it to complete a k-itemset.
    """
    basket, left_out = _in_tree_order(tree, items)
    branches = [_branch(tree.hashing, item) for item in basket]
    reached: set[Path] = set()

    def visit(node: TreeNode, chosen: tuple[int, ...]) -> Iterator[Move]:
        reached.add(node.path)
        yield Move(chosen, node.path, "inner" if node.children else "leaf")
        needed_after = 0 if every_item else tree.k - len(chosen) - 1
        later = range(max(chosen, default=-1) + 1, len(basket) - needed_after)
        for at in later if node.children else ():
            path = (*node.path, branches[at])
            if branches[at] not in node.children:
                yield Move((*chosen, at), path, "nowhere")
            elif path in reached:  # the first visit had more items left, so this finds nothing new
                yield Move((*chosen, at), path, "again")
            else:
                yield from visit(node.children[branches[at]], (*chosen, at))

    moves = list(visit(tree.root, ())) if every_item or len(basket) >= tree.k else []
    in_basket = set(basket)
    held = {code for code, item in enumerate(tree.items) if item in in_basket}
    compared = (each for leaf in tree.leaves if leaf.path in reached for each in leaf.members)
    matches = sorted(each for each in compared if held.issuperset(tree.candidates[each]))
    return Way(tree, basket, left_out, every_item, moves[bool(tree.root.children) :], matches)


def _in_tree_order(tree: Tree, items: Sequence[Item]) -> tuple[Itemset, Itemset]:
    """The basket, sorted; and those of its items that have no branch or no place in the order."""
    place = {item: code for code, item in enumerate(tree.items)}
    strangers = [item for item in dict.fromkeys(items) if item not in place]
    if strangers and list(tree.items) == sorted(tree.items, key=natural):
        hashable = (item for item in strangers if tree.hashing.of(item) is not None)
        place = {item: at for at, item in enumerate(sorted([*place, *hashable], key=natural))}
    basket = sorted({item for item in items if item in place}, key=place.__getitem__)
    return tuple(basket), tuple(item for item in strangers if item not in place)


def _branch(hashing: Hashing, item: Item) -> int:
    if (branch := hashing.of(item)) is None:
        raise TracerError(say("hash_tree.error.no_branch", item=notation.name(item)))
    return branch
