"""Product hierarchies: roll up, climb for rare items, mine across levels, and compare."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from tracer.data.baskets import Baskets, Item
from tracer.data.hierarchy import Placed, Tree, placed
from tracer.data.hierarchy.reading import read_tree
from tracer.data.reading import Columns, files, options, read
from tracer.engine.across import across_levels
from tracer.engine.apriori import apriori
from tracer.engine.climb import climb
from tracer.explain.climb import evidence, labels, node_named, sentence, why_node
from tracer.explain.evidence import ROWS_SHOWN
from tracer.explain.why import Why
from tracer.record.climb import ClimbHistory, ClimbRun
from tracer.record.settings import Settings, Share, settle, whole
from tracer.record.steps import Narrator
from tracer.topics.pictured import Pictured
from tracer.trace import Trace
from tracer.views.hierarchy import reports
from tracer.views.reports import SOLUTION_ROWS
from tracer.words.catalogue import Message, TracerError, say, speaking
from tracer.words.document import Block, Shown
from tracer.words.options import checked, refuse_unknown

if TYPE_CHECKING:
    from pandas import DataFrame

    from tracer.views.lattice.figure import Figure
    from tracer.views.lattice.scene import Scene
    from tracer.views.player.script import Script


@checked
def hierarchy(
    source: Any,
    *,
    item: str | int | None = None,
    parent: Columns = None,
    header: bool | None = None,
    skip: int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    lang: str | None = None,
) -> "Hierarchy":
    """From {child: parent}, {parent: [children]}, or a file or DataFrame of items and categories.

    `item` and `parent` name a table's columns, and the other options are as in `read`.
    A cycle, or an item with two parents, is a TracerError.

    >>> list(hierarchy({"Shoes": "Footwear", "Boots": "Footwear"}).roll_up([["Boots", "Hat"]]))
    [('Footwear', 'Hat')]
    """
    given = {name: value for name, value in locals().items() if name in options.OPTIONS}
    with speaking(lang):
        tree = read_tree(source, options.checked(given), parent)
        return Hierarchy(replace(tree, input_file=files.real_path(source)), lang)


class Hierarchy(Shown):
    """Level 1 is the top. An item that is not in the hierarchy stays itself.

    Each `data` is whatever `tracer.read` takes, and that function's options may be added.
    """

    def __init__(self, tree: Tree, lang: str | None = None) -> None:
        self.tree, self.lang = tree, lang

    def ancestors(self, item: Item) -> list[Item]:
        """Its parent, that one's parent, and so on to the top."""
        with self.voice():
            node = self.tree.find(item)
        return [] if node is None else [self.tree.names[n] for n in self.tree.path(node)[1:]]

    def roll_up(self, data: Any, level: int = 1, **reading: Any) -> Baskets:
        """The baskets with each item that lies below `level` replaced by its ancestor there."""
        with self.voice(), speaking(reading.get("lang")):
            refuse_unknown(reading, self.roll_up, read)
            return self._placed(data, reading).rolled_up(self._level(level))

    def climb(
        self,
        data: Any,
        min_support: Share | None = None,
        *,
        min_count: int | None = None,
        **reading: Any,
    ) -> "Climb":
        """Rare items go up until they are rare no more, and common ones stay.

        Rare is below the threshold, or with none given, below the average count of an item.
        """
        with self.voice(), speaking(reading.get("lang")):
            refuse_unknown(reading, self.climb, read)
            within = self._placed(data, reading)
            if min_support is not None or min_count is not None:
                total = len(within.baskets)
                min_count = settle(total, min_support=min_support, min_count=min_count).min_count
            return Climb(climb(within, min_count), within.baskets.lang)

    def mine(
        self,
        data: Any,
        min_support: Share | None = None,
        min_confidence: Share | None = None,
        *,
        notation: str = "L",
        **settings: Any,
    ) -> Trace:
        """Apriori on items and categories together, with the settings of `tracer.apriori`.

        An itemset that holds an item and its own ancestor is a recorded prune.
        """
        with self.voice(), speaking(settings.get("lang"), notation):
            refuse_unknown(settings, self.mine, settle, read)
            within, settled = self._settled(data, min_support, min_confidence, settings)
            baskets, related = within.extended()
            return Trace(across_levels(baskets, settled, related), baskets.lang, notation)

    def compare(
        self,
        data: Any,
        min_support: Share | None = None,
        min_confidence: Share = 0.5,
        *,
        level: int = 1,
        **settings: Any,
    ) -> "Comparison":
        """Three runs at one threshold: as given, after a climb, and rolled up to `level`."""
        with self.voice(), speaking(settings.get("lang")):
            refuse_unknown(settings, self.compare, settle, read)
            within, settled = self._settled(data, min_support, min_confidence, settings)
            return Comparison(within, settled, self._level(level))

    def picture(
        self,
        data: Any = None,
        *,
        view: str = "auto",
        around: Item = None,
        numbers: str = "counts",
        **reading: Any,
    ) -> "Figure":
        """The tree, with each node's support if `data` is given.

        A large tree shows the families `around` one node, unless `view` is "whole".
        """
        from tracer.views.hierarchy.picture import plain_scene
        from tracer.views.lattice.figure import SLIDE, Figure

        with self.voice(), speaking(reading.get("lang")):
            refuse_unknown(reading, self.picture, read)
            within = self.tree if data is None else self._placed(data, reading)
            return Figure(plain_scene(within, SLIDE, view, around), numbers)

    def blocks(self) -> Iterable[Block]:
        return reports.outline(self.tree)

    def _placed(self, data: Any, reading: dict[str, Any]) -> Placed:
        lang = reading.get("lang") or self.lang
        return placed(self.tree, replace(read(data, **reading), lang=lang))

    def _settled(
        self, data: Any, support: Share | None, confidence: Share | None, given: dict[str, Any]
    ) -> tuple[Placed, Settings]:
        reading = {k: v for k, v in given.items() if k in (*options.OPTIONS, "lang")}
        rest = {k: v for k, v in given.items() if k not in reading}
        within = self._placed(data, reading)
        total = len(within.baskets)
        return within, settle(total, min_support=support, min_confidence=confidence, **rest)

    def _level(self, level: object) -> int:
        if (wanted := whole("level", level)) > self.tree.depth:
            raise TracerError(say("hierarchy.error.level", level=wanted, levels=self.tree.depth))
        return wanted


class Climb(Pictured):
    """Each choice of a climb. `.baskets` is the result, ready for `tracer.apriori`."""

    def __init__(self, run: ClimbRun, lang: str | None = None) -> None:
        self.run, self.lang = run, lang
        self.made_from(run.placed.baskets)
        with self.voice():
            self._labels = labels(run)

    @cached_property
    def baskets(self) -> Baskets:
        run = self.run
        note = Message("hierarchy.note.climbed", {"min_count": run.min_count})
        return run.placed.renamed(np.arange(len(run.ends)), run.ends, note, self._labels)

    @property
    def mapping(self) -> dict[Item, Item]:
        """What each item of the data has become."""
        ends = (self._labels[node] for node in self.run.ends.tolist())
        return dict(zip(self.run.placed.baskets.items, ends, strict=True))

    @cached_property
    def steps(self) -> ClimbHistory:
        return ClimbHistory(self.run, Narrator(sentence, evidence, self.voice))

    def why(self, item: Item) -> Why:
        """Where an item or a category ended up, choice by choice."""
        with self.voice():
            return why_node(self.steps, node_named(self.run, item))

    def script(self, *, view: str = "auto") -> "Script":
        from tracer.views.hierarchy.script import ClimbScript

        return ClimbScript(self.steps, view)

    def blocks(self) -> Iterable[Block]:
        return reports.choices(self.steps, ROWS_SHOWN)

    def solution(self) -> Iterable[Block]:
        return reports.choices(self.steps, SOLUTION_ROWS)

    def _scene(self, index: int, /, *, view: str = "auto", around: Item = None) -> "Scene":
        from tracer.views.hierarchy.picture import ClimbLattice
        from tracer.views.lattice.figure import SLIDE

        centre = None if around is None else node_named(self.run, around)
        return ClimbLattice(self.steps, SLIDE, view).scene(index, centre)


class Comparison(Shown):
    """`.fine`, `.mixed` and `.coarse` are whole traces, and `.climb` is what made the mixed one."""

    def __init__(self, within: Placed, settings: Settings, level: int) -> None:
        self.lang, self.level = within.baskets.lang, level
        self.climb = Climb(climb(within, settings.min_count), self.lang)
        ways = within.baskets, self.climb.baskets, within.rolled_up(level)
        self.fine, self.mixed, self.coarse = (Trace(apriori(b, settings), self.lang) for b in ways)
        self._runs = {"fine": self.fine.run, "mixed": self.mixed.run, "coarse": self.coarse.run}

    def table(self) -> "DataFrame":
        """A row for each run: `items`, `candidates`, `frequent`, `rules` and the items' counts."""
        from pandas import DataFrame

        return DataFrame(map(reports.figures, self._runs.values()), index=list(self._runs))

    def blocks(self) -> Iterable[Block]:
        return reports.comparison(self._runs, self.level)
