"""A run of GSP as a script for the player."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import chain, islice

from tracer.data.baskets import Codes
from tracer.data.names import Names
from tracer.data.sequences import written
from tracer.data.sequences.naming import sequence_sides
from tracer.explain.sequences import rule_name, why_rule, why_sequence
from tracer.explain.why import Why
from tracer.record import sequence_steps as steps
from tracer.record.lazy import Lazy
from tracer.record.run import RuleTests, find
from tracer.record.sequence_history import SequenceHistory
from tracer.record.state import state_at
from tracer.views.lattice.layout import text_width
from tracer.views.lattice.scene import Scene
from tracer.views.player import panels
from tracer.views.player.panels import Row
from tracer.views.player.queries import parsed, query_for
from tracer.views.player.script import LATTICE_ROOM, Stage
from tracer.views.sequences.customers import customers_panel
from tracer.views.sequences.picture import SequenceLattice
from tracer.views.topic import TopicScript
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.text import as_html

_LINE_OF_PHASE = {"candidates": "prune", "frequent": "keep", "stop": "keep"}
_LINE_OF_PHASE |= {"rules_start": "cut", "rules": "strong", "rules_done": "strong"}
_SEARCHABLE = 1023


class SequenceScript(TopicScript):
    topic = "sequences"
    code = ("first", "join", "prune", "count", "keep", "cut", "strong")
    of_sequences = True

    def __init__(self, history: SequenceHistory, view: str = "auto") -> None:
        super().__init__(history)
        self.history, self.run = history, history.run
        self.lattice = SequenceLattice(history, LATTICE_ROOM, view)
        self._names = Names(self.run.sequences.baskets.items)

    def stages(self) -> Sequence[Stage]:
        after = len(self.run.levels) + 1
        return [
            Stage(say(f"player.stage.{chapter.phase}", k=chapter.k), start, chapter.k or after)
            for chapter, start in zip(self.history.chapters, self.history.starts, strict=False)
            if chapter.phase != "rules"  # "rules_start" stands for both
        ]

    def scene(self, index: int) -> Scene:
        return self.lattice.scene(index)

    def line(self, index: int) -> str:
        chapter = self.history.locate(index)[0]
        return "first" if chapter.k == 1 else _LINE_OF_PHASE.get(chapter.phase, chapter.phase)

    def panels(self, index: int) -> tuple[str, str]:
        sides, sequences = [], self.run.sequences
        match self.history[index]:
            case steps.SequenceCount(sequence=sequence):
                sides = [sequence]
            case steps.SequenceRule(antecedent, consequent):
                sides = [antecedent, consequent]
        return customers_panel(sequences, *map(sequences.tokens, sides)), self._tables(index)

    def why(self, query: str) -> Why:
        typed = query.startswith("?")
        sides = sequence_sides(self._names, query[1:]) if typed else parsed(query)[1]
        return (why_rule if len(sides) == 2 else why_sequence)(self.history, *sides)

    def searchable(self) -> Iterable[str]:
        frequent = chain.from_iterable(level.frequent.rows for level in self.run.levels)
        return (query_for(tuple(row.tolist())) for row in islice(frequent, _SEARCHABLE))

    def name(self, query: str) -> str:
        return " ⇒ ".join(written(self.history.named(side)) for side in parsed(query)[1])

    def _tables(self, index: int) -> str:
        chapter, offset = self.history.locate(index)
        k, phase, run = chapter.k, chapter.phase, self.run
        if phase == "threshold":
            return panels.paragraphs([say("sequences.panel.how")])
        if run.rules is not None and phase in ("rules", "rules_done"):
            return self._rules(run.rules, index)
        if phase in ("stop", "rules_start"):
            maximal = run.maximal
            title = say("sequences.panel.maximal", n=len(maximal), total=run.starts[-1])
            return self._panel(title, Lazy(len(maximal), lambda i: run.codes(maximal[i])), index)
        made = run.levels[k - 1].candidates
        if phase in ("join", "prune") or (phase == "candidates" and k > 1):
            n = self.history.joins_made(k, offset) if phase == "join" else len(made.joined)
            title = say(f"player.tables.{'joined' if phase == 'join' else 'pruning'}", k=k, n=n)
            rows = Lazy(n, lambda i: tuple(made.joined[i].tolist()))
            near = n if phase == "join" else offset
            return self._frequent(k - 1, index) + self._panel(title, rows, index, near)
        rows = Lazy(len(made.kept), lambda i: tuple(made.joined[made.kept[i]].tolist()))
        title = say("player.tables.candidates", k=k, n=len(rows))
        return self._panel(title, rows, index, offset) + self._frequent(k, index) if rows else ""

    def _frequent(self, k: int, index: int) -> str:
        """L_k, or as much of it as has been counted."""
        level = self.run.levels[k - 1]
        n = bisect_left(level.passed, index - self.history.start("count", k) + 1)
        places = (find(level.frequent.rows, key) for key in self.lattice.marks(self.history[index]))
        newest = n if self.history.locate(index)[0].phase == "count" else 0
        near = next((at for at in places if at is not None), newest)
        rows = Lazy(n, lambda i: tuple(level.frequent.rows[i].tolist()))
        return self._panel(say("player.tables.frequent", k=k, n=n), rows, index, near)

    def _panel(self, title: str, rows: Sequence[Codes], index: int, near: int = 0) -> str:
        marks = self.lattice.marks(self.history[index])

        def row(i: int) -> Row:
            node = self.lattice.node(rows[i])
            figures = node.figures if node.milestones[-1][0] <= index else ("", "")
            state, mark = state_at(node.milestones, index), marks.get(rows[i], "")
            return Row(as_html(str(node.title)), query_for(node.key), state, mark, figures)

        sample = (self.lattice.node(each).title for each in rows[:: len(rows) // 8 + 1])
        wide, figures = (
            14 + max(map(text_width, sample), default=0),
            (f"{self.run.total:,}", "100%"),
        )
        return panels.panel(title, Lazy(len(rows), row), wide, near, figures=figures)

    def _rules(self, rules: RuleTests, index: int) -> str:
        now = index - self.history.start("rules")
        chosen = range(len(rules)) if now < len(rules) else rules.strong

        def name(test: int) -> str:
            rule = self.history.rule(rules, test)
            return str(rule_name(rule.antecedent, rule.consequent))

        def row(i: int) -> Row:
            test = int(chosen[i])
            rule = self.history.rule(rules, test)
            query = query_for(
                tuple(map(self.run.sequences.tokens, (rule.antecedent, rule.consequent)))
            )
            if test > now:
                return Row(as_html(name(test)), query, "pending")
            share = notation.percent(rule.confidence, rule.min_confidence)
            figures = f"{rule.count}/{rule.antecedent_count}", share
            state = "strong" if rule.strong else "weak"
            return Row(as_html(name(test)), query, state, "focus" * (test == now), figures)

        key = "sequences.panel.rules" if now < len(rules) else "player.tables.strong"
        title = say(key, n=bisect_left(rules.strong, now + 1))
        wide = 14 + text_width(name(len(rules) - 1))
        ratios = f"{self.run.total}/{self.run.total}", "≈66.7%"
        near = now if now < len(rules) else 0
        return panels.panel(title, Lazy(len(chosen), row), wide, near, figures=ratios)
