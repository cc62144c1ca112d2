"""The kinds of step. Each carries the evidence for its decision, in the user's own items."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, dataclass_transform

from tracer.data.baskets import Itemset
from tracer.record.run import Verdict
from tracer.record.settings import Consequents, JoinKind
from tracer.words.document import Block, Shown


@dataclass(frozen=True)
class Narrator:
    """How steps are put into words. The record has none of its own, so a front lends them."""

    sentence: Callable[[Any], str]
    evidence: Callable[[Any], Iterable[Block]]
    voice: Callable[[], AbstractContextManager[None]]


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True, repr=False)
class Step(Shown):
    """`str(step)` is its sentence; shown on its own, it adds the evidence."""

    narrator: Narrator = field(init=False, compare=False)

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, repr=False)(cls)

    def __str__(self) -> str:
        with self.voice():
            return self.narrator.sentence(self)

    def voice(self) -> AbstractContextManager[None]:
        return self.narrator.voice()

    def blocks(self) -> Iterable[Block]:
        return [self.narrator.sentence(self), *self.narrator.evidence(self)]


class Threshold(Step):
    """The minimum support, turned into a count."""

    min_support: Fraction | None
    min_count: int
    total: int


class Join(Step):
    k: int
    kind: JoinKind
    parents: tuple[Itemset, Itemset]
    shared: Itemset
    itemset: Itemset
    duplicate: bool  # an earlier pair has already made it


class NoJoin(Step):
    """The others that one itemset does not join with; the kind of join is the reason."""

    k: int
    kind: JoinKind
    itemset: Itemset
    others: Sequence[Itemset]


class Prune(Step):
    k: int
    itemset: Itemset
    subsets: tuple[Itemset, ...]
    missing: tuple[Itemset, ...]
    # Across the levels of a hierarchy: an item and its ancestor that it holds, or () if none.
    related: Itemset | None = None

    @property
    def pruned(self) -> bool:
        return bool(self.missing or self.related)


class CandidatesDone(Step):
    """A finished C_k."""

    k: int
    joined: int
    itemsets: Sequence[Itemset]


class Count(Step):
    k: int
    itemset: Itemset
    baskets: Sequence[Hashable]  # the ids of those that hold it
    count: int
    total: int
    min_count: int
    frequent: bool

    @property
    def support(self) -> Fraction:
        return Fraction(self.count, self.total)


class FrequentDone(Step):
    """A finished L_k."""

    k: int
    candidates: int
    itemsets: Sequence[Itemset]
    counts: Sequence[int]


StopReason = Literal["nothing_joined", "all_pruned", "nothing_frequent", "max_size"]


class Stop(Step):
    k: int  # the last level that was tried
    reason: StopReason
    frequent: int


class RulesStart(Step):
    itemsets: int  # those of two or more items
    rules: int
    min_confidence: Fraction
    consequents: Consequents


class Rule(Step):
    """A rule whose confidence was worked out."""

    antecedent: Itemset
    consequent: Itemset
    itemset: Itemset
    count: int
    antecedent_count: int
    consequent_count: int
    total: int
    min_confidence: Fraction | None
    verdict: Verdict | None  # None for a rule that was asked about and that the run never tried

    @property
    def strong(self) -> bool:
        return self.verdict == Verdict.STRONG

    @property
    def support(self) -> Fraction:
        return Fraction(self.count, self.total)

    @property
    def confidence(self) -> Fraction:
        return Fraction(self.count, self.antecedent_count)

    @property
    def lift(self) -> Fraction:
        return self.confidence / Fraction(self.consequent_count, self.total)


class RuleSkipped(Step):
    """A rule that was never worked out, because one with a smaller consequent failed."""

    antecedent: Itemset
    consequent: Itemset
    itemset: Itemset
    failed: Rule


class RulesDone(Step):
    tested: int
    skipped: int
    strong: int
    min_confidence: Fraction
