"""The tables of the current phase, as far as they have been written at one moment."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import cast

import numpy as np

from tracer.data.baskets import Array, Codes, Item
from tracer.record import steps
from tracer.record.fate import fate
from tracer.record.history import History, tested_rule
from tracer.record.lazy import Lazy
from tracer.record.run import RuleTests, Verdict, find
from tracer.record.state import itemset_milestones, state_at
from tracer.views.lattice.itemsets import count_figures
from tracer.views.lattice.rules import rule_figures
from tracer.views.moment import Moment
from tracer.views.player import panels
from tracer.views.player.panels import Row, marked, panel
from tracer.views.player.queries import query_for
from tracer.views.reports import conventions
from tracer.words import notation
from tracer.words.catalogue import say

_ARROW = 30  # pixels that " ⇒ " and a second pair of braces add


class Tables:
    def __init__(self, history: History) -> None:
        self.history, self.run = history, history.run
        total = len(self.run.baskets)
        self._counts = f"{total:,}", max("100%", count_figures(1, total)[1], key=len)
        self._ratios = f"{total}/{total}", "≈66.7%"
        self._facts = lru_cache(maxsize=4096)(self._facts_of)
        self._in_order_made = cache(self._order_made)

    def at(self, at: Moment) -> str:
        k, phase = at.chapter.k, at.chapter.phase
        if phase == "threshold":
            return panels.paragraphs(conventions(self.run))
        if phase in ("join", "prune") or (phase == "candidates" and k > 1):
            shown, tables = k - 1, self.frequent(k - 1, at) + self._joined(k, at)
        elif phase in ("candidates", "count", "frequent"):
            shown, tables = k, self._candidates(k, at) + self.frequent(k, at)
        elif self.run.rules is not None and phase in ("rules", "rules_done"):
            shown, tables = len(self.run.levels) + 1, self._rules(self.run.rules, at)
        else:
            shown, tables = len(self.run.levels) + 1, self._found(at)
        return self._folded(shown) + tables

    def frequent(self, k: int, at: Moment, most: int = panels.WINDOW) -> str:
        """L_k, or as much of it as has been counted."""
        level = self.run.levels[k - 1]
        counted = at.now - self.history.start("candidates", k)  # the counts follow that step
        rows = level.frequent.rows[: bisect_left(level.passed, counted)]
        places = (find(rows, cast(Codes, key)) for key in at.marks)
        newest = len(rows) if at.chapter.phase == "count" else 0
        near = next((each for each in places if each is not None), newest)
        title = say("player.tables.frequent", k=k, n=len(rows))
        return panel(title, self._itemsets(rows, None, at), self.wide(k), near, most, self._counts)

    def row(self, codes: Codes, at: Moment) -> Row:
        milestones, figures = self._facts(codes)
        baskets, mark = self.run.baskets, at.marks.get(codes, "")
        shared: dict[Item, str] = dict.fromkeys(baskets.named(at.shared) if mark else (), "x")
        return Row(
            marked(baskets.named(codes), shared),
            query_for(codes),
            state_at(milestones, at.now),
            mark,
            figures if milestones[-1][0] <= at.now else ("", ""),
        )

    def wide(self, k: int) -> float:
        return panels.column_width(self.run.baskets.items, k)

    def _facts_of(self, codes: Codes) -> tuple[Sequence[tuple[int, str]], tuple[str, str]]:
        of = fate(self.run, codes)
        return itemset_milestones(self.history, of), count_figures(of.count, len(self.run.baskets))

    def _itemsets(self, rows: Array, chosen: Array | None, at: Moment) -> Sequence[Row]:
        def row(i: int) -> Row:
            return self.row(tuple(rows[i if chosen is None else chosen[i]].tolist()), at)

        return Lazy(len(rows if chosen is None else chosen), row)

    def _order_made(self, k: int) -> tuple[Array, Array]:
        """The joined itemsets in the order that they are first made, and the join of each."""
        first = self.history.joins[k].joins.first
        order = np.argsort(first, kind="stable")
        return order, first[order]

    def _joined(self, k: int, at: Moment) -> str:
        joined = self.run.levels[k - 1].candidates.joined
        if at.chapter.phase != "join":
            title = say("player.tables.pruning", k=k, n=len(joined))
            return panel(title, self._itemsets(joined, None, at), self.wide(k), at.offset)
        turns, (order, firsts) = self.history.joins[k], self._in_order_made(k)
        done = turns.progress(at.offset - at.veiled)[1] if at.offset >= at.veiled else 0
        made = near = bisect_left(firsts, done)
        if isinstance(at.step, steps.Join) and not at.veiled:
            near = bisect_left(firsts, turns.joins.first[turns.joins.made[done - 1]])
        title = say("player.tables.joined", k=k, n=made)
        return panel(title, self._itemsets(joined, order[:made], at), self.wide(k), near)

    def _candidates(self, k: int, at: Moment) -> str:
        candidates = self.run.levels[k - 1].candidates
        rows = self._itemsets(candidates.joined, candidates.kept, at)
        title = say("player.tables.candidates", k=k, n=len(rows))
        return panel(title, rows, self.wide(k), at.offset, figures=self._counts) if rows else ""

    def _found(self, at: Moment) -> str:
        rows = Lazy(self.run.starts[-1], lambda n: self.row(self.run.codes(n), at))
        wide = self.wide(len(self.run.codes(min(len(rows), panels.WINDOW) - 1))) if rows else 0
        return panel(
            say("player.tables.found", n=len(rows)), rows, wide, most=60, figures=self._counts
        )

    def _rules(self, rules: RuleTests, at: Moment) -> str:
        def row(test: int) -> Row:
            rule, reached = tested_rule(self.run, rules, test), test <= at.now - start
            key = self.run.codes(rules.antecedent[test]), self.run.codes(rules.consequent[test])
            return Row(
                f"{marked(rule.antecedent)} ⇒ {marked(rule.consequent)}",
                query_for(key),
                Verdict(rules.verdict[test]).name.lower() if reached else "pending",
                at.marks.get(key, ""),
                rule_figures(rule) if reached else ("", ""),
            )

        start = self.history.start("rules")
        strong = bisect_left(rules.strong, at.now - start + 1)
        if at.itemset is None:
            rows = Lazy(strong, lambda i: row(int(rules.strong[i])))
            return panel(
                say("player.tables.strong", n=strong),
                rows,
                self.wide(3) + _ARROW,
                most=60,
                figures=self._ratios,
            )
        tests = rules.of(int(rules.itemset[at.offset]))
        name = notation.itemset(self.run.baskets.named(at.itemset))
        title = say("player.tables.rules", itemset=name, strong=strong)
        rows = Lazy(len(tests), lambda i: row(tests[i]))
        return panel(
            title,
            rows,
            self.wide(len(at.itemset)) + _ARROW,
            at.offset - tests.start,
            figures=self._ratios,
        )

    def _folded(self, below: int) -> str:
        """A button for each finished L_k that is not open."""
        buttons = [
            panels.button(say("player.tables.folded", k=k, n=len(level.frequent)), f"level:{k}")
            for k, level in enumerate(self.run.levels[: below - 1], 1)
            if len(level.frequent)
        ]
        return f'<div class="at-folded">{"".join(buttons)}</div>'
