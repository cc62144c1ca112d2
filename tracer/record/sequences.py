"""A run of GSP. Its levels are Apriori's arrays, with tokens where those have item codes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tracer.data.baskets import Array, Codes
from tracer.data.sequences import Sequences, dropped, parted
from tracer.record.run import Candidates, Level, RuleTests, Search
from tracer.record.settings import Settings


@dataclass(frozen=True, eq=False)
class SequenceRun(Search):
    sequences: Sequences
    settings: Settings
    levels: tuple[Level, ...]
    rules: RuleTests | None = None

    @property
    def total(self) -> int:
        return len(self.sequences)

    @cached_property
    def witnesses(self) -> Array:
        """For each frequent sequence, the number of a frequent one that contains it, or -1."""
        witnesses = np.full(self.starts[-1], -1)
        for k, level in enumerate(self.levels[1:], 2):
            numbers = np.arange(self.starts[k - 1], self.starts[k])
            witnesses[level.frequent.subsets + self.starts[k - 2]] = numbers[:, None]
        return witnesses

    @property
    def maximal(self) -> Array:
        return np.flatnonzero(self.witnesses < 0)

    def parents(self, codes: Codes) -> list[Codes]:
        return list(parents(codes))

    def one_fewer(self, codes: Codes) -> list[Codes]:
        return subsequences(codes)

    def contains(self, codes: Codes, part: Codes) -> bool:
        later = map(set, parted(codes))
        return all(any(basket.issuperset(each) for basket in later) for each in parted(part))

    def parts_among(self, made: Candidates, rows: Array, codes: Codes) -> Array:
        found = np.isin(made.joined[:, -1].take(rows) >> 1, [token >> 1 for token in codes])
        found[found] = [self.contains(codes, row) for row in made.joined[rows[found]].tolist()]
        return found


def parents(tokens: Codes) -> tuple[Codes, Codes]:
    """What the join makes a sequence from."""
    return tokens[:-1], dropped(tokens, 0)


def subsequences(tokens: Codes) -> list[Codes]:
    """Each distinct way to drop one item, from the last to the first."""
    return list(dict.fromkeys(dropped(tokens, at) for at in reversed(range(len(tokens)))))
