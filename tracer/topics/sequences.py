"""Sequences: who buys A later buys B."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from tracer.data.names import Names
from tracer.data.sequences import Sequences
from tracer.data.sequences.naming import sequence_of, sequence_sides
from tracer.data.sequences.reading import read_sequences
from tracer.engine.gsp import search
from tracer.explain.sequences import evidence, sentence, why_rule, why_sequence
from tracer.explain.why import Why
from tracer.record.sequence_history import SequenceHistory
from tracer.record.sequences import SequenceRun
from tracer.record.settings import LIMIT, Settings, Share, settle, whole
from tracer.record.steps import Narrator
from tracer.topics.pictured import Pictured
from tracer.views.sequences import reports
from tracer.words.catalogue import TracerError, say, speaking
from tracer.words.document import Block
from tracer.words.options import checked, refuse_unknown, switch

if TYPE_CHECKING:
    from pandas import DataFrame

    from tracer.views.lattice.figure import Figure
    from tracer.views.lattice.scene import Scene
    from tracer.views.player.script import Script


def gsp(
    data: Any,
    min_support: Share | None = None,
    min_confidence: Share | None = None,
    *,
    min_count: int | None = None,
    max_size: int | None = None,
    limit: int = LIMIT,
    lang: str | None = None,
    notation: str = "L",
    **reading: Any,
) -> "SequenceTrace":
    """Run GSP on customers' ordered baskets, and record every decision.

    `data` and the other options are those of `read_sequences`. A support counts customers, and
    `max_size` counts items. Bad data, a bad setting, or a run past `limit` is a TracerError.

    >>> gsp("(a)(b) / (a)(b c) / (b)(a)", min_count=2).level(2).frequent
    [(('a',), ('b',))]
    """
    with speaking(lang, notation):
        refuse_unknown(reading, gsp, read_sequences)
        sequences = read_sequences(data, lang=lang, **reading)
        settings = settle(
            len(sequences),
            min_support=min_support,
            min_count=min_count,
            min_confidence=min_confidence,
            max_size=max_size,
            limit=limit,
        )
        return SequenceTrace(search.gsp(sequences, settings), lang, notation)


class SequenceTrace(Pictured):
    """Everything that one run of GSP decided. A sequence is a tuple of baskets, each a tuple.

    To name one, write "(30)(40 70)", [30, [40, 70]], or as Han does, "<a(bc)>".
    """

    def __init__(self, run: SequenceRun, lang: str | None = None, notation: str = "L") -> None:
        self.run, self.lang, self.notation = run, lang, notation
        self._names = Names(run.sequences.baskets.items)
        self.made_from(run.sequences.baskets)

    @property
    def sequences(self) -> Sequences:
        return self.run.sequences

    @property
    def settings(self) -> Settings:
        return self.run.settings

    @cached_property
    def steps(self) -> SequenceHistory:
        return SequenceHistory(self.run, Narrator(sentence, evidence, self.voice))

    def level(self, k: int) -> reports.SequenceLevel:
        """The four sets of sequences with k items in all. Past the end they are empty."""
        with self.voice():
            return reports.SequenceLevel(self.steps, whole("k", k))

    def patterns(self) -> "DataFrame":
        """The frequent sequences: `support`, `sequence` and `count`."""
        with self.voice():
            return reports.patterns_frame(self.run, np.arange(self.run.starts[-1]))

    def maximal(self) -> "DataFrame":
        """Those of `patterns` that are within no other."""
        with self.voice():
            return reports.patterns_frame(self.run, self.run.maximal)

    @checked
    def rules(self, *, weak: bool = False) -> "DataFrame":
        """The strong rules "X, then later Y". With `weak=True` or no `min_confidence`, all."""
        with self.voice():
            return reports.rules_frame(self.run, switch("weak", weak))

    @checked
    def prospects(self, a: object, b: object, *, again: bool = False) -> reports.Prospects:
        """The ids of the customers who have `a` and not yet `b`.

        With `again=True`, also those who had `b` before or with `a`, but not since.
        """
        with self.voice():
            sides = sequence_of(self._names, a), sequence_of(self._names, b)
            if not all(sides):
                raise TracerError(say("sequences.why.empty"))
            again = switch("again", again)
            return reports.Prospects(self.sequences, sides, again, self.lang)

    def why(self, sequence: object, later: object = None) -> Why:
        """What became of a sequence, or of the rule `sequence` ⇒ `later`, and why."""
        with self.voice():
            sides = sequence_sides(self._names, sequence)
            if later is not None:
                sides = [sequence_of(self._names, each) for each in (sequence, later)]
            return (why_rule if len(sides) == 2 else why_sequence)(self.steps, *sides)

    def lattice(self, step: int = -1, **options: Any) -> "Figure":
        """The `picture` after `step`. `view` is "explored" or "neighbourhood", or `around` one."""
        return self.picture(step, **options)

    def script(self, *, view: str = "auto") -> "Script":
        from tracer.views.sequences.script import SequenceScript

        return SequenceScript(self.steps, view)

    def blocks(self) -> Iterable[Block]:
        return reports.summary(self.steps)

    def solution(self) -> Iterable[Block]:
        return reports.solution(self.steps)

    def _scene(self, index: int, /, *, view: str = "auto", around: object = None) -> "Scene":
        from tracer.views.lattice.figure import SLIDE
        from tracer.views.sequences.picture import SequenceLattice

        centre = None if around is None else sequence_of(self._names, around)
        return SequenceLattice(self.steps, SLIDE, view).scene(index, centre)
