"""A run of Apriori as a script for the player."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations, islice

from tracer.data.baskets import Codes
from tracer.data.names import Names
from tracer.explain.pseudocode import pseudocode
from tracer.explain.sentences import sentence
from tracer.explain.why import why_itemset, why_rule
from tracer.record.fate import fate
from tracer.record.history import History
from tracer.views.lattice.drawing import bare_svg
from tracer.views.lattice.figure import Figure
from tracer.views.lattice.rules import RunLattice
from tracer.views.lattice.scene import Group, Scene
from tracer.views.measures.rule import rule_blocks
from tracer.views.moment import Moment, moment
from tracer.views.player import panels
from tracer.views.player.baskets import baskets_panel
from tracer.views.player.queries import parsed, query_for
from tracer.views.player.script import LATTICE_ROOM, Answer, Frame, Stage
from tracer.views.player.tables import Tables
from tracer.views.reports import conventions, solution
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, to_html
from tracer.words.text import as_html

_LISTED = 200  # rows in a level or a group that has been opened
_PRINTED = 100  # rows in a table of the solution on a saved page
_SEARCHABLE = 1023


class AprioriScript:
    lattice_type = RunLattice
    of_sequences = False

    def __init__(self, history: History, view: str = "auto") -> None:
        self.history, self.run = history, history.run
        self.lattice = self.lattice_type(history, LATTICE_ROOM, view)
        self.tables = Tables(history)
        self._names = Names(self.run.baskets.items)
        self._end = moment(history, history.start("stop", len(self.run.levels)))
        self._svg = lru_cache(maxsize=128)(bare_svg)

    def __len__(self) -> int:
        return len(self.history)

    def stages(self) -> Sequence[Stage]:
        last = len(self.run.levels)
        return [
            Stage(say(f"player.stage.{chapter.phase}", k=chapter.k), start, chapter.k or last + 1)
            for chapter, start in zip(self.history.chapters, self.history.starts, strict=False)
            if chapter.phase != "rules"  # "rules_start" stands for both
        ]

    def frame(self, index: int) -> Frame:
        at = moment(self.history, index)
        return self.frame_of(at, self.scene(at), sentence(at.step))

    def scene(self, at: Moment) -> Scene:
        return self.lattice.scene(at)

    def frame_of(self, at: Moment, scene: Scene, said: str) -> Frame:
        lines, line = pseudocode(at.chapter.phase, at.step, self.run.settings.consequents)
        if len(groups := scene.groups) > 2:  # there is room for one, and a way to the others
            first = next((each for each in groups if each.key[1] == at.itemset), groups[0])
            others = say("player.more_groups", n=len(groups) - 1)
            scene = replace(scene, groups=[first, Group(("groups", (len(groups),)), others)])
        return Frame(
            number=at.index,
            sentence=as_html(said),
            code=panels.listing(lines, line),
            baskets=baskets_panel(self.run.baskets, at),
            tables=self.tables.at(at),
            **panels.picture_parts(scene, self._svg(scene.picture), query_for),
        )

    def questions(self) -> Sequence[range]:
        return ()

    def solution(self) -> Iterable[Block]:
        return solution(self.history, None, _PRINTED)

    def still(self, index: int) -> str:
        """The step and its lattice; from the very start, the finished lattice says more."""
        at = moment(self.history, index) if index else self._end
        said = [*conventions(self.run), sentence(at.step)]
        return to_html(said) + Figure(self.scene(at))._repr_html_()

    def answer(self, query: str) -> Answer:
        try:
            if not query.startswith("?"):
                return self.answer_about(*parsed(query))
            sides = self._names.sides(query[1:])
            return self.answer_about("rule" if len(sides) == 2 else "set", sides)
        except TracerError as error:
            return Answer(panels.paragraphs(error.args))

    def answer_about(self, kind: str, sides: list[Codes]) -> Answer:
        """The answer to a query that has been parsed."""
        match kind:
            case "set":
                why = why_itemset(self.history, *sides)
                return Answer(panels.paragraphs(why.sentences), why.step)
            case "rule":
                why, opened = why_rule(self.history, *sides), rule_blocks(self.run, *sides)
                return Answer(panels.paragraphs(why.sentences) + to_html(opened), why.step)
            case "level":
                return self._level(sides[0][0])
            case "groups":
                groups = self.scene(self._end).groups[: sides[0][0]]
                buttons = (panels.button(g.text, query_for(g.key), "group") for g in groups)
                return Answer("".join(buttons))
        return self._group(kind, sides[0])

    def item_names(self) -> Names:
        return self._names

    def searchable(self) -> Iterable[str]:
        return map(query_for, islice(self._supersets(()), _SEARCHABLE))

    def name(self, query: str) -> str:
        kind, sides = parsed(query)
        if kind not in ("set", "rule"):
            return ""
        return " ⇒ ".join(notation.itemset(self.run.baskets.named(side)) for side in sides)

    def _level(self, k: int) -> Answer:
        end = self.history.start("frequent", k)
        return Answer(self.tables.frequent(k, moment(self.history, end), _LISTED), end)

    def _group(self, kind: str, codes: Codes) -> Answer:
        """The smallest of the supersets that an infrequent itemset took with it."""
        members = self._supersets(codes)
        if kind == "never_generated":
            members = (each for each in members if fate(self.run, each).row is None)
        most = _LISTED if kind == "never_generated" else panels.WINDOW
        first = list(islice(members, most + 1))
        rows = [self.tables.row(each, self._end) for each in first[:most]]
        name = notation.itemset(self.run.baskets.named(codes))
        key = "player.tables.smallest" if len(first) > most else "player.tables.supersets"
        title = say(key, itemset=name, n=len(rows))
        wide = self.tables.wide(len(first[len(rows) // 2]) + 1)
        why = why_itemset(self.history, codes)
        html = panels.paragraphs([why.sentences[0], say("player.principle")])
        html += panels.panel(title, rows, wide, most=_LISTED)
        return Answer(html, why.step)

    def _supersets(self, codes: Codes) -> Iterator[Codes]:
        others = [code for code in range(len(self.run.baskets.items)) if code not in codes]
        added = chain.from_iterable(combinations(others, n) for n in range(1, len(others) + 1))
        return (tuple(sorted((*codes, *each))) for each in added)
