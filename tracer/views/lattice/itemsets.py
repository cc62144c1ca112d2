"""The itemset lattice: whole, the part that Apriori explored, or one itemset's neighbourhood."""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np

from tracer.data.baskets import Array, Codes, Itemset
from tracer.record import steps
from tracer.record.fate import Fate, decided_at, fate
from tracer.record.history import History
from tracer.record.run import without
from tracer.record.state import itemset_milestones
from tracer.views.lattice.layout import Node, Picture, Size, arrange
from tracer.views.lattice.scene import Group, Scene
from tracer.views.moment import Moment
from tracer.words import notation
from tracer.words.catalogue import TracerError, choose, say

VIEWS = ("auto", "whole", "explored", "neighbourhood")
STATES = ("pending", "doomed", "never", "joined", "candidate", "pruned", "infrequent", "frequent")
MOST_NODES = 1024
SUPERSETS_SHOWN = 4


def pieces(items: Itemset, letters: bool) -> list[str]:
    """A node's label: "abc" where every item is one letter, and otherwise names and commas."""
    names = [notation.name(item) for item in items]
    if letters or not names:
        return ["".join(names) or "∅"]
    return [f"{name}," for name in names[:-1]] + names[-1:]


@lru_cache(maxsize=4096)
def count_figures(count: int | None, total: int) -> tuple[str, str]:
    """A support as a count and as a share, if it was counted."""
    return ("", "") if count is None else (f"{count:,}", notation.percent(Fraction(count, total)))


def legend(states: Iterable[str]) -> dict[str, str]:
    return {state: say(f"tables.state.{state}") for state in states}


class ItemsetLattice:
    """Chooses one view for a run, and gives its scene at any moment."""

    def __init__(self, history: History, room: Size, view: str = "auto") -> None:
        self.history, self.run, self.room = history, history.run, room
        items = self.run.baskets.items
        self.letters = all(len(name) == 1 and name.isascii() for name in map(str, items))
        self.around = lru_cache(maxsize=128)(self._around)
        explored = sum(len(level.candidates.joined) for level in self.run.levels)
        sizes = {"whole": 2 ** len(items), "explored": explored}
        if sizes.get(choose("view", view, VIEWS), 0) > MOST_NODES:
            nodes = notation.large(sizes[view])
            raise TracerError(say("lattice.too_large", view=view, nodes=nodes, most=MOST_NODES))
        self.view = view if view != "auto" else self._legible_view(explored)

    def _legible_view(self, explored: int) -> str:
        items = len(self.run.baskets.items)
        if items <= 6 and self.whole.scale_in(self.room) >= (0.55 if items <= 5 else 0.9):
            return "whole"
        if explored <= 160 and self.explored.scale_in(self.room) >= 0.75:
            return "explored"
        return "neighbourhood"

    @cached_property
    def whole(self) -> Picture:
        codes = range(len(self.run.baskets.items))
        return self.picture([list(combinations(codes, k)) for k in range(len(codes) + 1)])

    @cached_property
    def explored(self) -> Picture:
        joined = (level.candidates.joined.tolist() for level in self.run.levels)
        return self.picture([list(map(tuple, rows)) for rows in joined])

    def scene(self, at: Moment) -> Scene:
        items, groups = len(self.run.baskets.items), []
        total = notation.large(2**items - 1)
        if self.view == "neighbourhood":
            centre = at.itemset if at.itemset is not None else self._landmark(at)
            picture = self.around(centre)
            groups = self._groups([fate(self.run, centre)], at, drawn=None)
        else:
            picture = self.whole if self.view == "whole" else self.explored
            if self.view == "explored":
                groups = self._groups(self._infrequent, at, self._drawn)
        marks: dict[Hashable, str] = dict(at.marks.items())
        if isinstance(at.step, steps.Count) and at.itemset and not (at.step.frequent or at.veiled):
            keys = (box.node.key for box in picture.boxes)
            taken = (key for key in keys if isinstance(key, tuple) and {*at.itemset} < {*key})
            marks |= dict.fromkeys(taken, "taken")
        note = say(f"lattice.{self.view}", drawn=len(picture.boxes), total=total, items=items)
        states = STATES + ("beyond",) * (self.run.settings.max_size is not None)
        states += ("related",) * (self.run.related is not None)
        return Scene(picture, at.now, legend(states), note, marks, groups)

    def _around(self, centre: Codes) -> Picture:
        """An itemset, its subsets above it, and its supersets with the commonest items below."""
        added = self.additions(centre)[:SUPERSETS_SHOWN]
        subsets = [without(centre, at) for at in reversed(range(len(centre)))]
        supersets = sorted(tuple(sorted((*centre, code))) for code in added)
        return self.picture([subsets, [centre], supersets], centre)

    def additions(self, centre: Codes) -> list[int]:
        """The items that make an itemset's supersets, those most worth drawing first."""
        return [code for code in self._commonest if code not in centre]

    @cached_property
    def _commonest(self) -> list[int]:
        return list(np.argsort(-self.run.levels[0].counts, kind="stable")[:64].tolist())

    def _landmark(self, at: Moment) -> Codes:
        """For a step about no one itemset: a candidate of the latest level."""
        levels = self.run.levels[: at.chapter.k or None]
        for level in reversed(levels):
            if len(level.counts):
                row = level.candidates.kept[self.landmark_among(level.counts)]
                return tuple(level.candidates.joined[row].tolist())
        return ()

    def landmark_among(self, counts: Array) -> int:
        """The position of the candidate most worth drawing, given the counts of a level."""
        return int(counts.argmax())

    def picture(self, rows: Sequence[Sequence[Codes]], centre: Codes | None = None) -> Picture:
        nodes = [[self.node(fate(self.run, codes), centre) for codes in row] for row in rows]
        drawn = (codes for row in rows for codes in row)
        edges = [(without(codes, at), codes) for codes in drawn for at in range(len(codes))]
        return arrange(nodes, edges, self.room)

    def node(self, of: Fate, centre: Codes | None = None) -> Node:
        baskets = self.run.baskets
        words, figures = self.words(of.codes, centre), count_figures(of.count, len(baskets))
        milestones = itemset_milestones(self.history, of)
        return Node(of.codes, words, milestones, figures, notation.itemset(baskets.named(of.codes)))

    def words(self, codes: Codes, centre: Codes | None) -> list[str]:
        """A node's label. Long neighbours are named by how they differ from the centre."""
        named = self.run.baskets.named
        if centre is None or codes == centre or len(codes) <= 3 or self.letters:
            return pieces(named(codes), self.letters)
        (differs,) = named({*codes} ^ {*centre})
        return [f"{'+' if len(codes) > len(centre) else '−'} {notation.name(differs)}"]

    @cached_property
    def _drawn(self) -> list[Codes]:
        return [box.node.key for box in self.explored.boxes if isinstance(box.node.key, tuple)]

    @cached_property
    def _infrequent(self) -> list[Fate]:
        fates = (fate(self.run, codes) for codes in self._drawn)
        return [each for each in fates if each.outcome == "infrequent"]

    def _groups(self, fates: list[Fate], at: Moment, drawn: list[Codes] | None) -> list[Group]:
        """The supersets that each infrequent itemset has taken with it so far."""
        groups, kind = [], "never_counted" if drawn is None else "never_generated"
        for each in fates:
            if each.outcome == "infrequent" and decided_at(self.history, each) <= at.now:
                hidden = 2 ** (len(self.run.baskets.items) - len(each.codes)) - 1
                hidden -= sum({*each.codes} < {*codes} for codes in drawn or ())
                name = notation.itemset(self.run.baskets.named(each.codes))
                values = {"n": hidden, "count": notation.large(hidden), "itemset": name}
                texts = say(f"lattice.{kind}", **values), say("lattice.group", **values)
                groups += [Group((kind, each.codes), *texts)] * (hidden > 0)
        return groups
