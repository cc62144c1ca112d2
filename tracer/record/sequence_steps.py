"""The kinds of step that GSP adds to Apriori's threshold, stop and end of the rules."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from tracer.data.baskets import Item
from tracer.data.sequences import Pattern
from tracer.record.steps import Step


class SequenceJoin(Step):
    k: int
    sequence: Pattern
    parents: tuple[Pattern, Pattern]
    shared: Pattern  # the first without its first item, and the second without its last

    @property
    def added(self) -> Item:
        return self.sequence[-1][-1]

    @property
    def later(self) -> bool:
        """Whether the added item has a basket of its own."""
        return len(self.sequence[-1]) == 1


class NoPartner(Step):
    """No frequent sequence goes on from the `rest` of this one, after its first item."""

    k: int
    sequence: Pattern
    rest: Pattern


class SequencePrune(Step):
    k: int
    sequence: Pattern
    subsequences: tuple[Pattern, ...]
    missing: tuple[Pattern, ...]

    @property
    def pruned(self) -> bool:
        return bool(self.missing)


class SequenceCount(Step):
    k: int
    sequence: Pattern
    customers: Sequence[Hashable]  # the ids of those who have it
    count: int
    total: int
    min_count: int
    frequent: bool

    @property
    def support(self) -> Fraction:
        return Fraction(self.count, self.total)


class TableDone(Step):
    """A finished C_k or L_k: the `sequences` that are left `of` those joined or counted."""

    letter: str
    k: int
    of: int
    sequences: Sequence[Pattern]


class CutsStart(Step):
    rules: int
    min_confidence: Fraction


class SequenceRule(Step):
    """Who buys the antecedent later buys the consequent."""

    antecedent: Pattern
    consequent: Pattern
    count: int
    antecedent_count: int
    min_confidence: Fraction | None
    strong: bool | None  # None for a rule that was asked about and that the run never tried

    @property
    def sequence(self) -> Pattern:
        return self.antecedent + self.consequent

    @property
    def confidence(self) -> Fraction:
        return Fraction(self.count, self.antecedent_count)
