"""The verdicts as a script for the player."""

from collections.abc import Iterable
from itertools import combinations, islice

from tracer.data.baskets import Codes, Itemset
from tracer.data.names import Names
from tracer.explain.closed import recovery, why_label
from tracer.explain.why import Why
from tracer.record.closed import Verdict, Witnesses
from tracer.record.lazy import Lazy
from tracer.record.timeline import Timeline
from tracer.views.closed.lattice import LabelledLattice, lettered
from tracer.views.lattice.itemsets import count_figures
from tracer.views.lattice.scene import Scene
from tracer.views.player.panels import Row, column_width, marked, panel
from tracer.views.player.queries import parsed, query_for
from tracer.views.player.script import LATTICE_ROOM
from tracer.views.topic import TopicScript
from tracer.words import notation
from tracer.words.catalogue import say

_SEARCHABLE, _SUPERSETS_SHOWN = 255, 6


class ClosedScript(TopicScript):
    topic = "closed"
    code = ("each", "witness", "neither", "closed", "maximal", "return")

    def __init__(self, found: Witnesses, steps: Timeline, view: str = "auto") -> None:
        super().__init__(steps)
        self.found, self.baskets = found, found.run.baskets
        self.lattice = LabelledLattice(found, steps, LATTICE_ROOM, view)
        self._names = Names(self.baskets.items)
        self._widest = lettered("maximal", (f"{len(self.baskets):,}", "≈66.7%"))

    def scene(self, index: int) -> Scene:
        return self.lattice.labelled(index)

    def line(self, index: int) -> str:
        if self.lattice.judged_at(index) is None:
            return "return" if index else "each"
        return self.found.label_of(index - 1)

    def panels(self, index: int) -> tuple[str, str]:
        step, found = self.steps[index], self.found
        if isinstance(step, Verdict):
            return self._supersets(step), self._level(index, len(step.itemset))
        if not index:
            return "", self._listed("frequent", range(len(found.superset)), index)
        maximal, closed = Lazy(len(found.maximal), found.maximal.item), found.closed
        lower = self._listed("closed", Lazy(len(closed), closed.item), index)
        return self._listed("maximal", maximal, index), lower

    def why(self, query: str) -> Why:
        codes = self._names.itemset(query[1:]) if query.startswith("?") else parsed(query)[1][0]
        why = why_label(self.found, codes)
        if why.outcome != "neither" or not codes or self.found.max_size is not None:
            return why
        *_, recovered = recovery(self.found, codes).blocks()
        return Why(why.outcome, why.step, (*why.sentences, str(recovered)))

    def searchable(self) -> Iterable[str]:
        codes = range(len(self.baskets.items))
        itemsets = (each for size in codes for each in combinations(codes, size + 1))
        return map(query_for, islice(itemsets, _SEARCHABLE))

    def name(self, query: str) -> str:
        return notation.itemset(self.baskets.named(parsed(query)[1][0]))

    def _supersets(self, step: Verdict) -> str:
        def row(at: int) -> Row:
            items, count = step.supersets[at]
            added = dict.fromkeys({*items} - {*step.itemset}, "x")
            return Row(
                marked(items, added),
                query_for(self._codes(items)),
                "outside" if count < step.min_count else "neither",
                "parent" * (count == step.count),
                count_figures(count, len(self.baskets)),
            )

        title = say("closed.panel.supersets", count=step.count)
        wide = column_width(self.baskets.items, len(step.itemset) + 1)
        rows = Lazy(len(step.supersets), row)
        return panel(title, rows, wide, most=_SUPERSETS_SHOWN, figures=self._widest)

    def _level(self, index: int, k: int) -> str:
        numbers = range(*self.found.run.starts[k - 1 : k + 1])
        return self._listed("level", numbers, index, at=index - 1 - numbers.start, k=k)

    def _listed(
        self, key: str, numbers: range | Lazy[int], index: int, at: int = 0, k: int = 2
    ) -> str:
        def row(position: int) -> Row:
            run, number = self.found.run, numbers[position]
            state = self.found.label_of(number) if number < index else "unjudged"
            plain = count_figures(int(run.counts[number]), len(self.baskets))
            codes, mark = run.codes(number), "focus" * (number == index - 1)
            name = marked(self.baskets.named(codes))
            return Row(name, query_for(codes), state, mark, lettered(state, plain))

        title = say(f"closed.panel.{key}", n=len(numbers), k=k)
        size = len(self.found.run.codes(numbers[: at + 24][-1])) if numbers else 1
        wide = column_width(self.baskets.items, size)
        return panel(title, Lazy(len(numbers), row), wide, at, figures=self._widest)

    def _codes(self, items: Itemset) -> Codes:
        return tuple(self.baskets.code_of[item] for item in items)
