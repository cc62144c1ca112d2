"""Closed and maximal itemsets: what `trace.closed_and_maximal()` gives."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from tracer.data.names import Names
from tracer.engine.closed import find_witnesses
from tracer.explain import closed as words
from tracer.explain.evidence import ROWS_SHOWN
from tracer.explain.why import Why
from tracer.record.closed import chapters
from tracer.record.run import Run
from tracer.record.steps import Narrator
from tracer.record.timeline import Timeline
from tracer.topics.pictured import Pictured
from tracer.views.dataframes import itemsets_frame
from tracer.views.reports import SOLUTION_ROWS
from tracer.words.catalogue import say
from tracer.words.document import Block, Heading

if TYPE_CHECKING:
    from pandas import DataFrame

    from tracer.views.lattice.scene import Scene
    from tracer.views.player.script import Script


class ClosedAndMaximal(Pictured):
    """A verdict on each frequent itemset, with the superset that decides it."""

    def __init__(self, run: Run, lang: str | None = None, notation: str = "L") -> None:
        self.lang, self.notation = lang, notation
        with self.voice():
            self.record = find_witnesses(run)
        self._names = Names(run.baskets.items)

    lattice = Pictured.picture

    @cached_property
    def steps(self) -> Timeline:
        narrator = Narrator(words.sentence, words.evidence, self.voice)
        return Timeline(chapters(self.record), narrator)

    def closed(self) -> "DataFrame":
        """The frequent itemsets with no superset of the same count."""
        with self.voice():
            return itemsets_frame(self.record.run, self.record.closed)

    def maximal(self) -> "DataFrame":
        """The frequent itemsets with no frequent superset."""
        with self.voice():
            return itemsets_frame(self.record.run, self.record.maximal)

    def why(self, itemset: object) -> Why:
        """Its `outcome` is maximal, closed, neither, infrequent, or beyond (`max_size`).

        >>> import tracer
        >>> tracer.example().closed_and_maximal().why("c").outcome
        'neither'
        """
        with self.voice():
            return words.why_label(self.record, self._names.itemset(itemset))

    def recover(self, itemset: object) -> words.Recovery:
        """An itemset's `count` and `support` from the closed itemsets alone, with the working.

        If `max_size` left some closed itemsets unfound, this is a TracerError.

        >>> import tracer
        >>> tracer.example().closed_and_maximal().recover("c, g").count
        3
        """
        with self.voice():
            return words.recovery(self.record, self._names.itemset(itemset))

    def script(self, *, view: str = "auto") -> "Script":
        """`view` is "whole", "explored" or "neighbourhood", as in `Trace.lattice`."""
        from tracer.views.closed.script import ClosedScript

        return ClosedScript(self.record, self.steps, view)

    def blocks(self, most: int = ROWS_SHOWN) -> Iterator[Block]:
        yield Heading(say("closed.title"), 1)
        yield words.sentence(self.steps[0])
        if len(self.record.superset):
            yield from words.verdict_table(self.record, most)
            yield words.sentence(self.steps[-1])

    def solution(self) -> Iterator[Block]:
        return self.blocks(SOLUTION_ROWS)

    def _scene(self, index: int, /, view: str = "auto", around: object = None) -> "Scene":
        from tracer.views.closed.lattice import LabelledLattice
        from tracer.views.lattice.figure import SLIDE

        centre = None if around is None else self._names.itemset(around)
        return LabelledLattice(self.record, self.steps, SLIDE, view).labelled(index, centre)
