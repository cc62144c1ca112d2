"""Is this rule interesting? What `tracer.measures` and `trace.measures` give."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from tracer.data.baskets import Item, Itemset
from tracer.explain import measures as words
from tracer.explain.why import Why
from tracer.record.contingency import CELLS, WORKED, Contingency, Judgement, Value, chapters
from tracer.record.settings import whole
from tracer.record.steps import Narrator
from tracer.record.timeline import Timeline
from tracer.topics.pictured import Pictured
from tracer.words import notation
from tracer.words.catalogue import TracerError, quoted, say, speaking
from tracer.words.document import Block, Heading
from tracer.words.options import checked

if TYPE_CHECKING:
    from tracer.views.lattice.scene import Scene
    from tracer.views.player.script import Script
    from tracer.widgets.measures import NeitherSlider


class Measures(Pictured):
    """One rule's 2×2 table, and each measure worked out from it.

    `measures["lift"]` is a Fraction; or `math.inf`; or None where it is undefined. An irrational
    cosine is a Root, which has its exact `.square` and turns into a float.
    """

    def __init__(self, judged: Judgement, lang: str | None = None) -> None:
        self.judged, self.table, self.lang = judged, judged.table, lang

    def __getitem__(self, measure: str) -> Value:
        with self.voice():
            return self.table.value(words.measure_meant(measure, WORKED))

    def __iter__(self) -> Iterator[str]:
        return iter(WORKED)

    def keys(self) -> list[str]:
        """The measures' names, so that `dict(measures)` holds them all."""
        return list(WORKED)

    @property
    def observed(self) -> dict[str, int]:
        """The counts of `both`, `x_only`, `y_only` and `neither`."""
        return self.table.observed

    @property
    def expected(self) -> dict[str, Fraction]:
        """The same four counts, if the two sides were independent."""
        return self.table.expected

    @property
    def simpler(self) -> tuple[Itemset, Itemset] | None:
        """The two sides of a simpler rule that matches or beats this one."""
        rule = self.judged.simpler
        return None if rule is None else (rule.antecedent, rule.consequent)

    @cached_property
    def steps(self) -> Timeline:
        return Timeline(chapters(self.judged), Narrator(words.sentence, words.evidence, self.voice))

    def why(self, measure: str) -> Why:
        """The working of a measure, or of a cell such as "x_only"."""
        with self.voice():
            return words.why_value(self.table, self.steps, measure)

    def with_neither(self, more: int) -> "Measures":
        """The same rule after `more` baskets that hold neither side are added."""
        with self.voice():
            table = self.table.with_neither(whole("more", more, least=0))
        return Measures(Judgement(table, False, None), self.lang).made_from(self)

    def explore(self, *, lang: str | None = None) -> "NeitherSlider":
        """A slider that adds baskets with neither side, and shows which measures move."""
        from tracer.widgets.measures import NeitherSlider

        with self.voice(), speaking(lang):
            return NeitherSlider(self.table)

    def script(self) -> "Script":
        from tracer.views.measures.script import MeasuresScript

        return MeasuresScript(self.table, self.steps)

    def blocks(self) -> Iterator[Block]:
        yield Heading(words.rule_name(self.table), 1)
        yield words.two_by_two(self.table)
        yield from words.remarks(self.judged)
        yield words.measure_table(self.table)

    def solution(self) -> Iterator[Block]:
        yield Heading(words.rule_name(self.table), 1)
        for step in self.steps:
            yield from step.blocks()

    def _scene(self, index: int, /) -> "Scene":
        from tracer.views.measures.rule import table_scene

        return table_scene(self.table, index)


@checked
def measures(
    both: int,
    x_only: int,
    y_only: int,
    neither: int,
    *,
    names: Sequence[Item] = ("X", "Y"),
    lang: str | None = None,
) -> Measures:
    """The measures of X ⇒ Y, from how many baskets hold both, only one of them, or neither.

    >>> measures(both=150, x_only=50, y_only=650, neither=150, names=("tea", "coffee"))["lift"]
    Fraction(15, 16)
    """
    with speaking(lang):
        given = zip(CELLS, (both, x_only, y_only, neither), strict=True)
        xy, x, y, rest = (whole(cell, count, least=0) for cell, count in given)
        if not xy + x + y + rest:
            raise TracerError(say("measures.error.no_baskets"))
        if not isinstance(names, list | tuple) or len(names) != 2:
            raise TracerError(say("measures.error.names", got=notation.name(quoted(names))))
        table = Contingency((names[0],), (names[1],), xy, xy + x, xy + y, xy + x + y + rest)
        return Measures(Judgement(table, False, None), lang)
