"""Which frequent itemsets are closed or maximal, and the superset that decides each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Literal

import numpy as np

from tracer.data.baskets import Array, Codes, Itemset
from tracer.record.lazy import Lazy
from tracer.record.run import MISSING, Run, ranges
from tracer.record.steps import Step
from tracer.record.timeline import Chapter

# "outside" is infrequent, and "beyond" is larger than max_size.
Label = Literal["maximal", "closed", "neither", "outside", "beyond"]
LETTERS = {"maximal": "M", "closed": "C", "neither": "N", "outside": "I"}
Counted = tuple[Itemset, int]


@dataclass(frozen=True, eq=False)
class Witnesses:
    """For each frequent itemset, by number: its commonest frequent superset, or MISSING.

    Where `max_size` cut the user's run short, `run` goes one level further, so that the verdicts
    on the user's last level are true. That level's own itemsets are not judged.
    """

    run: Run
    superset: Array
    max_size: int | None = None  # set only if larger itemsets are frequent too

    @cached_property
    def maximal(self) -> Array:
        return np.flatnonzero(self.superset == MISSING)

    @cached_property
    def closed(self) -> Array:
        counts = self.run.counts
        differs = counts[self.superset] < counts[: len(self.superset)]
        return np.flatnonzero(differs | (self.superset == MISSING))

    def label(self, codes: Codes) -> Label:
        if not codes:  # which Apriori does not record
            total, needed = len(self.run.baskets), self.run.settings.min_count
            best = int(self.run.levels[0].frequent.counts.max(initial=0))
            return _label(total, best) if total >= needed else "outside"
        if self.max_size is not None and len(codes) > self.max_size:
            ruled_out = len(codes) == self.max_size + 1 and self.run.number(codes) is None
            return "outside" if ruled_out else "beyond"
        number = self.run.number(codes)
        return "outside" if number is None else self.label_of(number)

    def label_of(self, number: int) -> Label:
        superset = self.superset[number]
        best = 0 if superset == MISSING else int(self.run.counts[superset])
        return _label(int(self.run.counts[number]), best)

    def closed_supersets(self, codes: Codes) -> Array:
        """The numbers of the closed itemsets that contain this one, commonest first."""
        found: Array = self.closed[containing(self.run, codes)[self.closed]]
        return found[np.argsort(-self.run.counts[found], kind="stable")]

    @cached_property
    def one_more(self) -> Callable[[Codes], tuple[int, Array, Array]]:
        """A step's sentence, picture and panel all ask this of the same itemset."""
        return lru_cache(maxsize=64)(partial(_one_more, self.run))

    def counted(self, numbers: Array) -> Sequence[Counted]:
        def member(at: int) -> Counted:
            number = int(numbers[at])
            return self.run.baskets.named(self.run.codes(number)), int(self.run.counts[number])

        return Lazy(len(numbers), member)


class Definitions(Step):
    frequent: int


class Verdict(Step):
    """An itemset beside its supersets of one item more. The commonest of them is the witness."""

    itemset: Itemset
    count: int
    min_count: int
    label: Label
    supersets: Sequence[Counted]  # commonest first

    @property
    def witness(self) -> Itemset | None:
        return self.supersets[0][0] if self.supersets else None


class VerdictsDone(Step):
    frequent: int
    closed: Sequence[Counted]
    maximal: Sequence[Counted]
    max_size: int | None


def chapters(found: Witnesses) -> Iterator[Chapter]:
    """The verdict on itemset number n is step n + 1."""
    run, judged = found.run, len(found.superset)

    def judge(start: int, at: int) -> Verdict:
        return verdict(found, run.codes(start + at))

    yield Chapter("start", 0, 1, lambda _: Definitions(judged))
    for k, level in enumerate(run.levels[: found.max_size], 1):
        yield Chapter("judge", k, len(level.frequent), partial(judge, run.starts[k - 1]))
    closed, maximal = found.counted(found.closed), found.counted(found.maximal)
    yield Chapter("done", 0, 1, lambda _: VerdictsDone(judged, closed, maximal, found.max_size))


def verdict(found: Witnesses, codes: Codes) -> Verdict:
    baskets = found.run.baskets
    count, added, counts = found.one_more(codes)

    def superset(at: int) -> Counted:
        return baskets.named(sorted((*codes, int(added[at])))), int(counts[at])

    supersets, needed = Lazy(len(added), superset), found.run.settings.min_count
    return Verdict(baskets.named(codes), count, needed, found.label(codes), supersets)


def containing(run: Run, codes: Codes) -> Array:
    """For each frequent itemset, by number: whether it has all these items."""
    wanted = np.zeros(len(run.baskets.items), np.int8)
    wanted[list(codes)] = 1
    held = np.zeros(run.starts[-1], np.int8)
    for level, part in zip(run.levels, np.split(held, run.starts[1:-1]), strict=True):
        for column in level.frequent.rows.T if level.candidates.k >= len(codes) else ():
            part += wanted.take(column)
    has_all: Array = held == len(codes)
    return has_all


def _one_more(run: Run, codes: Codes) -> tuple[int, Array, Array]:
    """An itemset's count; the other items, those most often with it first; and how often.

    They are read from the baskets, because Apriori never counts most infrequent supersets.
    """
    baskets = run.baskets
    held = baskets.holding(codes)
    entries = ranges(baskets.starts[held], baskets.starts[held + 1])
    counts = np.bincount(baskets.codes[entries], minlength=len(baskets.items))
    added = np.argsort(-counts, kind="stable")
    barred = list(codes)
    if run.related is not None:  # across a hierarchy, an item never stands with its own ancestor
        barred += run.related[np.isin(run.related, codes).any(axis=1)].ravel().tolist()
    added = added[~np.isin(added, barred)]
    return len(held), added, counts[added]


def _label(count: int, best_superset: int) -> Label:
    """From an itemset's count, and that of its commonest frequent superset or else 0."""
    return "neither" if best_superset == count else "closed" if best_superset else "maximal"
