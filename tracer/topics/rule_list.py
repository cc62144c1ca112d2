"""The strong rules, sorted and filtered: what `trace.rule_list` gives."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tracer.explain.evidence import ROWS_SHOWN
from tracer.record.contingency import WORKED
from tracer.record.lazy import Lazy
from tracer.record.settings import whole
from tracer.topics.measures import Measures
from tracer.views.dataframes import rules_frame
from tracer.views.lattice.figure import Drawing
from tracer.views.measures import drawings
from tracer.views.measures.listing import Listing
from tracer.views.measures.rule import judgement
from tracer.words.document import Block, Shown

if TYPE_CHECKING:
    from pandas import DataFrame


class RuleList(Shown):
    """Shows as a table. `rules[0]` opens the first rule to its 2×2 table and its measures."""

    def __init__(self, listing: Listing, lang: str | None) -> None:
        self.listing, self.lang = listing, lang

    def __len__(self) -> int:
        return len(self.listing.kept)

    def __getitem__(self, position: int) -> Measures:
        return Lazy(len(self), self._opened)[position]

    def _opened(self, position: int) -> Measures:
        source = self.listing.source
        with self.voice():
            judged = judgement(source.run, *source.sides(self.listing.rules[position]))
        return Measures(judged, self.lang)

    def frame(self) -> "DataFrame":
        """These rows of `rules()`, with the other measures, `low_lift` and `redundant`."""
        source, rules = self.listing.source, self.listing.rules
        with self.voice():
            frame = rules_frame(source.run).iloc[rules]
        further = {name: source.values(name, rules) for name in WORKED if name not in frame}
        flags = {"low_lift": source.low_lift[rules], "redundant": source.redundant[rules]}
        return frame.assign(**further, **flags)

    def plot(self) -> Drawing:
        """Support against confidence, coloured by lift."""
        with self.voice():
            return drawings.rule_plot(self.listing)

    def graph(self, top: int = drawings.GRAPH_RULES) -> Drawing:
        """The first `top` rules, with arrows from and to their items."""
        with self.voice():
            return drawings.rule_graph(self.listing, whole("top", top))

    def blocks(self) -> Iterator[Block]:
        return self.listing.blocks(ROWS_SHOWN)
