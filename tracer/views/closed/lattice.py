"""The lattice labelled M, C, N and I, with the border between frequent and infrequent."""

from collections.abc import Hashable, Sequence

from tracer.data.baskets import Codes
from tracer.explain.closed import label_name
from tracer.record.closed import LETTERS, Witnesses
from tracer.record.fate import Fate
from tracer.record.history import History
from tracer.record.timeline import Timeline
from tracer.views.lattice.border import bordered
from tracer.views.lattice.itemsets import ItemsetLattice, count_figures
from tracer.views.lattice.layout import Node, Picture, Size
from tracer.views.lattice.scene import Scene
from tracer.words import notation
from tracer.words.catalogue import say

_WITNESS_MARKS = {"neither": "parent", "closed": "found", "maximal": "missing"}
_MARKED = 40


def lettered(label: str, figures: tuple[str, str]) -> tuple[str, str]:
    """A count and a share, each after the label's letter if it has one."""
    letter = f"{LETTERS[label]} · " if label in LETTERS else ""
    return letter + figures[0], letter + figures[1]


class LabelledLattice(ItemsetLattice):
    """The same views as the run's own lattice, with other labels on the nodes."""

    def __init__(self, found: Witnesses, steps: Timeline, room: Size, view: str = "auto") -> None:
        self.found, self.last = found, len(steps) - 1
        super().__init__(History(found.run, steps.narrator), room, view)

    def judged_at(self, index: int) -> Codes | None:
        return self.run.codes(index - 1) if 0 < index < self.last else None

    def labelled(self, index: int, around: Codes | None = None) -> Scene:
        focus = self.judged_at(index) if around is None else around
        view = self.view if around is None else "neighbourhood"
        if view == "neighbourhood":
            picture = self.around(self._telling() if focus is None else focus)
        else:
            picture = self.whole if view == "whole" else self.explored
        total = notation.large(2 ** len(self.run.baskets.items) - 1)
        drawn = {"drawn": len(picture.boxes), "total": total}
        note = say(f"closed.note.{view}" + "_border" * bool(picture.border), **drawn)
        states = ["unjudged", *LETTERS, *["beyond"] * (self.found.max_size is not None)]
        legend = {state: label_name(state) for state in states}
        return Scene(picture, index, legend, note, {} if focus is None else self._marks(focus))

    def additions(self, centre: Codes) -> list[int]:
        return list(self.found.one_more(centre)[1][:_MARKED].tolist())

    def picture(self, rows: Sequence[Sequence[Codes]], centre: Codes | None = None) -> Picture:
        if self.found.max_size is not None:  # past it, nothing says on which side an itemset lies
            return super().picture(rows, centre)
        frequent = {each for row in rows for each in row if self.found.label(each) != "outside"}
        rows = [sorted(row, key=lambda each: each not in frequent) for row in rows]
        return bordered(super().picture(rows, centre), rows, frequent.__contains__)

    def node(self, of: Fate, centre: Codes | None = None) -> Node:
        baskets, label, number = (
            self.run.baskets,
            self.found.label(of.codes),
            self.run.number(of.codes),
        )
        count = len(baskets.holding(of.codes)) if of.count is None else of.count
        plain = count_figures(count, len(baskets))
        milestones: list[tuple[int, str]] = [(0, label)]
        if label not in ("outside", "beyond"):
            milestones = [(0, "unjudged"), (self.last if number is None else number + 1, label)]
        title = notation.itemset(baskets.named(of.codes))
        words = self.words(of.codes, centre)
        return Node(of.codes, words, milestones, lettered(label, plain), title, earlier=plain)

    def _marks(self, focus: Codes) -> dict[Hashable, str]:
        """The witness; and for a maximal itemset, every superset, since all of them fail."""
        label = self.found.label(focus)
        added = self.additions(focus)[: None if label == "maximal" else 1]
        supersets = (tuple(sorted((*focus, code))) for code in added)
        mark = _WITNESS_MARKS.get(label)
        return {**{each: mark for each in supersets if mark}, focus: "focus"}

    def _telling(self) -> Codes:
        """For a step about no one itemset: the commonest maximal one, which lies on the border."""
        maximal = self.found.maximal
        if not len(maximal):
            return self.run.codes(len(self.found.superset) - 1) if self.run.starts[-1] else ()
        return self.run.codes(int(maximal[self.run.counts[maximal].argmax()]))
