"""The sequences that GSP explored, or one sequence's neighbourhood."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from tracer.data.baskets import Codes
from tracer.data.sequences import bracketed, written
from tracer.record import sequence_steps as steps
from tracer.record.fate import fate
from tracer.record.sequence_history import SequenceHistory
from tracer.record.sequences import subsequences
from tracer.record.steps import Step
from tracer.views.lattice.itemsets import MOST_NODES, SUPERSETS_SHOWN, count_figures, legend
from tracer.views.lattice.layout import Node, Picture, Size, arrange
from tracer.views.lattice.scene import Scene
from tracer.words.catalogue import TracerError, choose, say

VIEWS = ("auto", "explored", "neighbourhood")
_LONGEST = 125  # items of a sequence that is asked for with its neighbours
_STATES = ("pending", "joined", "candidate", "pruned", "infrequent", "frequent")


class SequenceLattice:
    """Chooses one view for a run, and gives its scene at any step."""

    def __init__(self, history: SequenceHistory, room: Size, view: str = "auto") -> None:
        self.history, self.run, self.room = history, history.run, room
        self.made = sum(len(level.candidates.joined) for level in self.run.levels)
        self.node = lru_cache(maxsize=4096)(self._node)
        self.around = lru_cache(maxsize=128)(self._around)
        if choose("view", view, VIEWS) == "explored" and self.made > MOST_NODES:
            raise TracerError(say("lattice.too_large", view=view, nodes=self.made, most=MOST_NODES))
        if view == "auto":
            legible = self.made <= 160 and self.explored.scale_in(room) >= 0.75
            view = "explored" if legible else "neighbourhood"
        self.view = view

    def scene(self, index: int, centre: Codes | None = None) -> Scene:
        if centre and len(centre) > _LONGEST:
            raise TracerError(say("sequences.picture.too_long", items=len(centre), most=_LONGEST))
        marks = {centre: "focus"} if centre else self.marks(self.history[index])
        view = "neighbourhood" if centre else self.view
        if view == "explored":
            picture = self.explored
        else:
            focus = next((key for key, mark in marks.items() if mark == "focus"), None)
            picture = self.around(focus or self._landmark(self.history.locate(index)[0].k))
        note = say(f"sequences.picture.{view}", drawn=len(picture.boxes), total=self.made)
        states = _STATES + ("never", "beyond") * bool(centre)
        keyed: dict[Hashable, str] = dict(marks.items())
        return Scene(picture, index, legend(states), note, keyed)

    def marks(self, step: Step) -> dict[Codes, str]:
        """What a step points at."""
        match step:
            case steps.SequenceJoin(parents=parents):
                marks = dict.fromkeys(parents, "parent")
            case steps.SequencePrune(subsequences=every, missing=missing):
                marks = {each: "missing" if each in missing else "found" for each in every}
            case steps.SequenceRule(antecedent=before):
                marks = {before: "parent"}
            case steps.NoPartner() | steps.SequenceCount():
                marks = {}
            case _:
                return {}
        marks[step.sequence] = "focus"
        return {self.run.sequences.tokens(each): mark for each, mark in marks.items()}

    @cached_property
    def explored(self) -> Picture:
        joined = (level.candidates.joined.tolist() for level in self.run.levels)
        return self._picture([list(map(tuple, rows)) for rows in joined])

    def _around(self, centre: Codes) -> Picture:
        """A sequence, its subsequences above it, and the commonest that go on from it below."""
        k, number, longer = len(centre), self.run.number(centre), []
        if number is not None and k < len(self.run.levels):
            level, row = self.run.levels[k], np.int32(number - self.run.starts[k - 1])
            made = level.candidates
            start, stop = made.kept.searchsorted(made.subsets[:, -1].searchsorted([row, row + 1]))
            best = start + np.argsort(-level.counts[start:stop], kind="stable")[:SUPERSETS_SHOWN]
            longer = sorted(map(tuple, made.joined[made.kept[best]].tolist()))
        return self._picture([subsequences(centre) * (k > 1), [centre] * (k > 0), longer])

    def _landmark(self, k: int) -> Codes:
        """For a step about no one sequence: the commonest candidate of the latest level."""
        for level in reversed(self.run.levels[: k or None]):
            if len(level.counts):
                made = level.candidates
                return tuple(made.joined[made.kept[level.counts.argmax()]].tolist())
        return ()

    def _picture(self, rows: Sequence[Sequence[Codes]]) -> Picture:
        edges = [(shorter, each) for row in rows for each in row for shorter in subsequences(each)]
        return arrange([list(map(self.node, row)) for row in rows], edges, self.room)

    def _node(self, tokens: Codes) -> Node:
        of, pattern = fate(self.run, tokens), self.history.named(tokens)
        figures = count_figures(of.count, self.run.total)
        milestones = self.history.milestones(of)
        return Node(tokens, bracketed(pattern), milestones, figures, written(pattern))
