"""The arrays that a run leaves behind. They are the whole record: steps are read off them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import accumulate, permutations

import numpy as np

from tracer.data.baskets import Array, Baskets, Codes
from tracer.record.settings import JoinKind, Settings

MISSING = -1


@dataclass(frozen=True, eq=False)
class Frequent:
    """An L_k, in item order."""

    rows: Array  # (n, k) item codes
    subsets: Array  # (n, k) the row in L_(k-1) of the itemset without its j-th item
    counts: Array  # (n,)

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True, eq=False)
class Joins:
    """Every join of one level, ordered by left parent and then by right."""

    kind: JoinKind
    lefts: Array  # the rows of L_(k-1)
    rights: Array  # the same rows, or those of L_1 for the extend join
    left: Array  # (joins,) a row of `lefts`
    right: Array  # (joins,) a row of `rights`
    made: Array  # (joins,) a row of `joined`
    joined: Array  # (distinct, k) item codes, in item order
    first: Array  # (distinct,) the first join that made each


@dataclass(frozen=True, eq=False)
class Candidates:
    """The way from L_(k-1) to C_k. C_1 has no joins, and all of it is kept."""

    joins: Joins | None
    joined: Array  # (distinct, k)
    subsets: Array  # (distinct, k) the row in L_(k-1) without the j-th item, or MISSING
    kept: Array  # (candidates,) the rows of `joined` that are C_k
    related: Array | None = None  # (n, 2) an item and an ancestor, which no candidate holds both of

    @property
    def k(self) -> int:
        return int(self.joined.shape[1])

    @cached_property
    def pruned(self) -> Array:
        """The rows of `joined` that are not in C_k."""
        return np.delete(np.arange(len(self.joined)), self.kept)

    @cached_property
    def prefixes(self) -> Array:
        """For each of C_k, the row in L_(k-1) of all but its last item. They are ascending."""
        return self.subsets[:, -1].take(self.kept)

    def related_in(self, codes: Codes) -> Codes:
        """An item of this itemset and an ancestor of it that is there too, or else nothing."""
        return next((pair for pair in permutations(codes, 2) if pair in self._related), ())

    @cached_property
    def _related(self) -> set[Codes]:
        return set() if self.related is None else set(map(tuple, self.related.tolist()))


@dataclass(frozen=True, eq=False)
class Level:
    candidates: Candidates
    counts: Array  # (candidates,)
    passed: Array  # (frequent,) the positions in C_k that are L_k
    frequent: Frequent


class Verdict(IntEnum):
    WEAK = 0
    STRONG = 1
    SKIPPED = 2


@dataclass(frozen=True, eq=False)
class RuleTests:
    """Every rule tried, itemset by itemset, smaller consequents first.

    An itemset is given by its number: its place in L_1, L_2, ... laid end to end.
    """

    itemset: Array
    antecedent: Array
    consequent: Array
    verdict: Array

    def __len__(self) -> int:
        return len(self.verdict)

    @cached_property
    def strong(self) -> Array:
        return np.flatnonzero(self.verdict == Verdict.STRONG)

    @cached_property
    def skipped(self) -> int:
        return int(np.count_nonzero(self.verdict == Verdict.SKIPPED))

    def of(self, number: int) -> range:
        """The tests of one itemset's rules."""
        return range(bisect_left(self.itemset, number), bisect_right(self.itemset, number))


class Search:
    """What any level-wise search leaves behind, whether for itemsets or for sequences."""

    settings: Settings
    levels: tuple[Level, ...]
    rules: RuleTests | None

    @property
    def total(self) -> int:
        """What a support is a share of."""
        raise NotImplementedError

    def parents(self, codes: Codes) -> list[Codes]:
        """What the join would make this itemset or sequence from."""
        raise NotImplementedError

    def one_fewer(self, codes: Codes) -> list[Codes]:
        """Each distinct way to drop one item, from the last to the first: what the prune tests."""
        raise NotImplementedError

    def contains(self, codes: Codes, part: Codes) -> bool:
        """Whether `part` is a subset or a subsequence of `codes`."""
        raise NotImplementedError

    def parts_among(self, made: Candidates, rows: Array, codes: Codes) -> Array:
        """Whether `codes` contains each of these joined rows. It has all but their last items."""
        raise NotImplementedError

    @cached_property
    def starts(self) -> list[int]:
        """The number of the first itemset of each L_k, and last the total."""
        return [0, *accumulate(len(level.frequent) for level in self.levels)]

    @cached_property
    def counts(self) -> Array:
        """Each frequent itemset's count, by number."""
        return np.concatenate([level.frequent.counts for level in self.levels])

    def codes(self, number: int) -> Codes:
        k = bisect_right(self.starts, number)
        return tuple(self.levels[k - 1].frequent.rows[number - self.starts[k - 1]].tolist())

    def number(self, codes: Codes) -> int | None:
        """The number of this itemset, if it is frequent."""
        if not 0 < len(codes) <= len(self.levels):
            return None
        row = find(self.levels[len(codes) - 1].frequent.rows, codes)
        return None if row is None else self.starts[len(codes) - 1] + row


@dataclass(frozen=True, eq=False)
class Run(Search):
    baskets: Baskets
    settings: Settings
    levels: tuple[Level, ...]
    rules: RuleTests | None = None

    @property
    def total(self) -> int:
        return len(self.baskets)

    @property
    def related(self) -> Array | None:
        """In a run across the levels of a hierarchy, each item beside each of its ancestors."""
        return self.levels[0].candidates.related

    def parents(self, codes: Codes) -> list[Codes]:
        """What the join would make this itemset from. The overlap join needs any two of them."""
        match self.settings.join:
            case "prefix":
                return [codes[:-1], without(codes, len(codes) - 2)]
            case "extend":
                return [codes[:-1], codes[-1:]]
        return self.one_fewer(codes)

    def one_fewer(self, codes: Codes) -> list[Codes]:
        return [without(codes, at) for at in reversed(range(len(codes)))]

    def contains(self, codes: Codes, part: Codes) -> bool:
        return set(part) <= set(codes)

    def parts_among(self, made: Candidates, rows: Array, codes: Codes) -> Array:
        is_held = np.zeros(len(self.baskets.items), bool)
        is_held[list(codes)] = True
        return is_held.take(made.joined[:, -1].take(rows))


def find(rows: Array, codes: Codes) -> int | None:
    """Where an itemset stands among `rows`, which are in item order."""
    at = bisect_left(rows, list(codes), key=np.ndarray.tolist)
    return at if at < len(rows) and tuple(rows[at].tolist()) == codes else None


def place(rows: Array, row: int) -> int | None:
    """Where `row` stands in an ascending list of row numbers."""
    at = bisect_left(rows, row)
    return at if at < len(rows) and rows[at] == row else None


def ranges(starts: Array, ends: Array) -> Array:
    """The positions from each start up to its end, one range after another."""
    sizes = ends - starts
    positions: Array = (ends - sizes.cumsum()).repeat(sizes) + np.arange(sizes.sum())
    return positions


def without(codes: Codes, position: int) -> Codes:
    return codes[:position] + codes[position + 1 :]
