"""The object that users hold: a thin front on the record, its words and its views."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from tracer.data.baskets import Baskets
from tracer.data.names import Names
from tracer.explain.evidence import narrator
from tracer.explain.why import Why, why_itemset, why_rule
from tracer.record.history import History
from tracer.record.run import Run
from tracer.record.settings import Settings, whole
from tracer.views import dataframes, reports
from tracer.views.levels import LevelView
from tracer.words.document import Block, Shown

if TYPE_CHECKING:
    from pandas import DataFrame


class Trace(Shown):
    """Everything that one run decided. `tracer.apriori` and `tracer.example` make one."""

    def __init__(
        self, run: Run, lang: str | None = None, notation: str = "L", source: str | None = None
    ) -> None:
        self.run, self.lang, self.notation, self.source = run, lang, notation, source

    @property
    def baskets(self) -> Baskets:
        return self.run.baskets

    @property
    def settings(self) -> Settings:
        return self.run.settings

    @cached_property
    def steps(self) -> History:
        """A lazy sequence of typed steps; `str(step)` is each one's explanation."""
        return History(self.run, narrator(self))

    def level(self, k: int) -> LevelView:
        """The four sets of level k. Past the end of the run they are empty.

        >>> import tracer
        >>> tracer.example().level(4).pruned
        [('b', 'c', 'e', 'g'), ('b', 'c', 'f', 'g')]
        """
        with self.voice():
            return LevelView(self.steps, whole("k", k))

    def why(self, itemset: object, consequent: object = None) -> Why:
        """What became of an itemset, or of the rule `itemset` ⇒ `consequent`, and why.

        Each may be a set of items or text, and so may a whole rule: "b, c -> g".
        An item that is in no basket is a TracerError.

        >>> import tracer
        >>> tracer.example().why({"a", "b", "c"}).sentences[0]
        '{a,b,c} was pruned: {a,c} is not in L_2; it is in 1 of 5 baskets and needs 2.'
        """
        with self.voice():
            sides = self._names.sides(itemset)
            if consequent is not None:
                sides = [self._names.itemset(itemset), self._names.itemset(consequent)]
            return (why_rule if len(sides) == 2 else why_itemset)(self.steps, *sides)

    def itemsets(self) -> "DataFrame":
        """The frequent itemsets: `support`, `itemsets` and `count`."""
        return dataframes.itemsets_frame(self.run)

    def rules(self, *, weak: bool = False) -> "DataFrame":
        """The strong rules and their measures; with `weak=True`, every rule that was tested.

        A run without `min_confidence` has no rule phase, and this is a TracerError.
        """
        with self.voice():
            return dataframes.rules_frame(self.run, weak)

    def blocks(self) -> Iterable[Block]:
        return reports.summary(self.steps, self.source)

    @cached_property
    def _names(self) -> Names:
        return Names(self.baskets.items)
