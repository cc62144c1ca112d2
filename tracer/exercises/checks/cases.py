"""Small inputs for a student's function, and the ways of making one simpler still."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Any

CASES = 100
Itemset = tuple[Any, ...]  # of strings, where the engine's may be of anything
Rows = tuple[Itemset, ...]

_LETTERS = "abcdefg"
# Some cases have words for items, since `tuple(item)` and `"".join(itemset)` work on letters.
_WORDS = ("beer", "bread", "cola", "egg", "eggs", "milk", "nuts")


@dataclass(frozen=True)
class Case:
    rows: Rows  # an L_k, or baskets
    itemset: Itemset = ()  # to count
    min_count: int = 1
    joined: Rows | None = None  # to prune, in place of what the join makes of `rows`

    @property
    def items(self) -> list[str]:
        return sorted(set().union(*self.rows))

    @property
    def size(self) -> int:
        return sum(map(len, self.rows))

    def sorted(self) -> "Case":
        return replace(self, rows=tuple(sorted(self.rows)))

    def lettered(self) -> "Case":
        """The same case with its items renamed a, b, c and so on."""
        letters = dict(zip(self.items, _LETTERS, strict=False))
        itemset, *rows = (
            tuple(map(letters.__getitem__, row)) for row in (self.itemset, *self.rows)
        )
        return replace(self, rows=tuple(rows), itemset=itemset)


def level_cases(*, as_in_a_loop: bool) -> list[Case]:
    """Lists of itemsets of one size. A loop may also pass one that is out of order, or empty."""
    rng, cases = Random(0), list[Case]()
    # Each subset in turn is the only one that is missing, so that a prune has to test them all.
    for size in range(3, len(_LETTERS)):
        subsets = list(combinations(_LETTERS[:size], size - 1))
        cases += (Case(tuple(each for each in subsets if each != out)) for out in subsets[2:])
    for at in range(CASES - len(cases)):
        size = (1, 2, 2, 3, 3, 4, 5)[at % 7]
        every = list(combinations(_some_items(rng, at, least=size + 1), size))
        most = min(len(every), 20)
        cases.append(Case(tuple(rng.sample(every, rng.randint(most // 2, most)))))
    if as_in_a_loop:
        return [*_smallest_first(cases[:-1]), Case(())]
    return _smallest_first(case.sorted() for case in cases)


def stray_candidate_cases() -> list[Case]:
    """Prunes of itemsets that no join would make. They tell apart mistakes that look alike."""
    return [
        replace(case, joined=tuple(combinations(case.items, len(case.rows[0]) + 1)))
        for case in level_cases(as_in_a_loop=False)[::5]
    ]


def count_cases() -> list[Case]:
    """Baskets, and an itemset to count in them."""
    rng, cases = Random(0), []
    for at in range(CASES):
        case = Case(_some_baskets(rng, at))
        itemset = rng.sample(case.items, rng.randint(1, len(case.items)))
        cases.append(replace(case, itemset=tuple(sorted(itemset))))
    return _smallest_first(cases)


def mining_cases() -> list[Case]:
    """Baskets, and a minimum count."""
    rng = Random(0)
    cases = [Case(_some_baskets(rng, at), min_count=rng.randint(1, 4)) for at in range(CASES - 1)]
    return [*_smallest_first(cases), Case((tuple(_LETTERS[:6]),))]  # which has the most levels


def simpler_levels(case: Case) -> Iterator[Case]:
    """The case without a row or an item of every row, in order, or with plainer items."""
    fewer = list(combinations(case.rows, len(case.rows[1:])))
    for shared in (item for item in case.items if all(item in row for row in case.rows)):
        fewer.append(tuple(tuple(item for item in row if item != shared) for row in case.rows))
    for each in (*(replace(case, rows=rows) for rows in fewer), case.sorted(), case.lettered()):
        if each != case and each.rows and all(each.rows) and set(each.itemset) <= set(each.items):
            yield each


def simpler_baskets(case: Case) -> Iterator[Case]:
    """The same, and the case with one item fewer somewhere, or a lower minimum count."""
    yield from simpler_levels(case)
    for less in _one_item_fewer(case.itemset):
        yield replace(case, itemset=less)
    for at, row in enumerate(case.rows):
        for less in _one_item_fewer(row):
            each = replace(case, rows=(*case.rows[:at], less, *case.rows[at + 1 :]))
            if set(each.itemset) <= set(each.items):
                yield each
    if case.min_count > 1:
        yield replace(case, min_count=case.min_count - 1)


def _one_item_fewer(row: Itemset) -> Iterable[Itemset]:
    return combinations(row, len(row) - 1) if len(row) > 1 else ()


def _smallest_first(cases: Iterable[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: case.size)


def _some_items(rng: Random, at: int, least: int) -> list[str]:
    return list(_WORDS if at % 5 == 4 else _LETTERS)[: rng.randint(least, len(_LETTERS))]


def _some_baskets(rng: Random, at: int) -> Rows:
    items = _some_items(rng, at, least=2)
    sizes = [rng.randint(1, min(len(items), 5)) for _ in range(rng.randint(1, 8))]
    return tuple(tuple(sorted(rng.sample(items, size))) for size in sizes)
