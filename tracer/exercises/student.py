"""One level as a student would work it: from their own earlier tables, and with their habits.

A careful student with no tables of their own reads the record. Any other hands each L_(k-1) to
the engine's join and prune.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import ceil, floor

import numpy as np

from tracer.data.baskets import Array, Baskets, Codes
from tracer.data.names import Names
from tracer.engine.budget import Budget
from tracer.engine.generate import generate
from tracer.engine.join import join
from tracer.exercises.part import ONLY, Own
from tracer.record.run import Candidates, Frequent, Level, Run
from tracer.record.settings import JoinKind
from tracer.words.catalogue import TracerError, say

MOST_ROWS = 200  # in a table that anyone is asked to write
_MOST_COUNTS = 2_000

Counter = Callable[[Baskets, Codes], int]


def holding_all(baskets: Baskets, codes: Codes) -> int:
    return len(baskets.holding(codes))


def holding_any(baskets: Baskets, codes: Codes) -> int:
    held = np.zeros(len(baskets), bool)
    for code in codes:
        held[baskets.holding([code])] = True
    return int(np.count_nonzero(held))


def holding_exactly(baskets: Baskets, codes: Codes) -> int:
    held = baskets.holding(codes)
    return int(np.count_nonzero(baskets.starts[held + 1] - baskets.starts[held] == len(codes)))


def with_repeats(baskets: Baskets, codes: Codes) -> int:
    repeat = repeated(baskets)
    return holding_all(baskets, codes) + (repeat is not None and codes == (repeat[0],))


MISCOUNTS: Mapping[str, Counter] = {
    "any_item": holding_any,
    "exact_basket": holding_exactly,
    "repeated_item": with_repeats,
}


def repeated(baskets: Baskets) -> tuple[int, str] | None:
    """The first item that was written twice in one basket, and that basket's name."""
    for note in baskets.notes:
        if note.key == "baskets.repeats":
            code = Names(baskets.items).find(note.values["item"])
            return None if code is None else (code, str(note.values["basket"]))
    return None


@dataclass(frozen=True)
class Student:
    run: Run | None  # None where an L_k comes alone, as `own`
    join: JoinKind
    own: Own = field(default_factory=dict)
    counter: Counter = holding_all
    threshold: int | None = None  # in place of the run's
    # Shared by every student made from this one, since they count much the same itemsets.
    tallies: dict[tuple[Counter, Codes], int] = field(default_factory=dict, compare=False)

    def knowing(self, own: Own) -> "Student":
        return replace(self, own={**self.own, **own})

    @property
    def min_count(self) -> int:
        if self.threshold is not None:
            return self.threshold
        if "threshold" in self.own:
            return max(ceil(Fraction(self.own["threshold"][ONLY].value)), 1)
        return self.run.settings.min_count if self.run else 0

    def count(self, codes: Codes) -> int:
        if self.run and (self.counter, codes) not in self.tallies:
            self.tallies[self.counter, codes] = self.counter(self.run.baskets, codes)
        return self.tallies.get((self.counter, codes), 0)

    def joined(self, k: int) -> list[Codes]:
        if (written := self._own(f"joined{k}", k)) is not None:
            return written
        if self.run and (k == 1 or self._is_careful):
            level = self._level(k)
            return _tuples(level.candidates.joined) if level else []
        if not (previous := self._previous(k)):
            return []
        if self.join == "extend" and self.run:  # it draws on all of L_1, and on no subsets
            singles = np.array(sorted(self.frequent(1)), np.int32).reshape(-1, 1)
            bare = Frequent(np.array(previous, np.int32), np.empty(0), np.empty(0))
            return _tuples(join(bare, singles, "extend", Budget(self.run.settings)).joined)
        return _tuples(_generated(previous, self.join).joined)

    def without(self, name: str) -> "Student":
        """This student, before they had written one of their tables."""
        return replace(self, own={each: rows for each, rows in self.own.items() if each != name})

    def candidates(self, k: int) -> list[Codes]:
        if (written := self._own(f"C{k}", k)) is not None:
            return written
        if (pruned := self._own(f"pruned{k}", k)) is not None:
            return [each for each in self.joined(k) if each not in pruned]
        if self.run and (k == 1 or self._is_careful):
            level = self._level(k)
            return _tuples(level.candidates.joined[level.candidates.kept]) if level else []
        if not (previous := self._previous(k)):
            return []
        made = _generated(previous, "prefix")  # every join prunes to the same C_k
        return sorted(set(_tuples(made.joined[made.kept])) & set(self.joined(k)))

    def frequent(self, k: int) -> dict[Codes, int]:
        if (written := self._own(f"L{k}", k)) is not None:
            return dict.fromkeys(written, 0)
        if self._is_careful:
            if (level := self._level(k)) is None:
                return {}
            rows, counts = _tuples(level.frequent.rows), level.frequent.counts.tolist()
            return dict(zip(rows, counts, strict=True))
        counts_of = self.counts(k)
        return {codes: count for codes, count in counts_of.items() if count >= self.min_count}

    def counts(self, k: int) -> dict[Codes, int]:
        candidates = self.candidates(k)
        refuse_if_large(len(candidates), _MOST_COUNTS)
        return {codes: self.count(codes) for codes in candidates}

    def missing(self, itemsets: list[Codes], k: int) -> dict[Codes, frozenset[Codes]]:
        """For each itemset, its subsets that are not in L_(k-1)."""
        previous = self.frequent(k - 1).keys()
        return {each: frozenset(set(combinations(each, k - 1)) - previous) for each in itemsets}

    def habits(self) -> Iterator[tuple[str, "Student"]]:
        """This student with each known mistake of counting, or of testing a count."""
        if self.run is None:
            return
        share, total = self.run.settings.min_support, len(self.run.baskets)
        yield "strict", replace(self, threshold=self.min_count + 1)
        if share is not None and share * total < self.min_count:
            yield "rounded_down", replace(self, threshold=floor(share * total))
        if share is not None:  # a count of 1 beats 0.4, and few counts reach 40
            yield "count_for_share", replace(self, threshold=1)
            yield "count_for_share", replace(self, threshold=ceil(share * 100))
        for kind, counter in MISCOUNTS.items():
            yield kind, replace(self, counter=counter)

    @property
    def _is_careful(self) -> bool:
        return self.run is not None and self == Student(self.run, self.run.settings.join)

    def _level(self, k: int) -> Level | None:
        return self.run.levels[k - 1] if self.run and k <= len(self.run.levels) else None

    def _own(self, name: str, k: int) -> list[Codes] | None:
        written = self.own.get(name)
        return None if written is None else sorted(each for each in written if len(each) == k)

    def _previous(self, k: int) -> tuple[Codes, ...]:
        previous = tuple(sorted(self.frequent(k - 1)))
        refuse_if_large(len(previous))
        return previous


@lru_cache(maxsize=64)
def _generated(previous: tuple[Codes, ...], kind: JoinKind) -> Candidates:
    return generate(np.array(previous, np.int32), kind)


def refuse_if_large(rows: int, most: int = MOST_ROWS) -> None:
    if rows > most:
        raise TracerError(say("questions.error.too_large", rows=rows, most=most))


def _tuples(rows: Array) -> list[Codes]:
    refuse_if_large(len(rows), 100 * _MOST_COUNTS)
    return list(map(tuple, rows.tolist()))
