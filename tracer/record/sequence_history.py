"""A run of GSP as steps, and the state of any sequence at each of them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, partial

import numpy as np

from tracer.data.baskets import Array, Codes
from tracer.data.sequences import Pattern, dropped
from tracer.record import sequence_steps as steps
from tracer.record.fate import Fate, earliest_cause
from tracer.record.history import stop_step
from tracer.record.lazy import Lazy
from tracer.record.run import MISSING, RuleTests, Verdict, place
from tracer.record.sequences import SequenceRun, parents, subsequences
from tracer.record.state import Milestones
from tracer.record.steps import Narrator, RulesDone, Threshold
from tracer.record.timeline import Chapter, Timeline


class SequenceHistory(Timeline):
    def __init__(self, run: SequenceRun, narrator: Narrator) -> None:
        self.run, self.named = run, run.sequences.named
        self._turns = cache(self._turns_of)
        super().__init__(self._chapters(), narrator)

    def _chapters(self) -> Iterable[Chapter]:
        run, settings = self.run, self.run.settings
        threshold = Threshold(settings.min_support, settings.min_count, run.total)
        yield Chapter("threshold", 1, 1, lambda _: threshold)
        for k, level in enumerate(run.levels, 1):
            if k > 1:
                yield Chapter("join", k, int(self._turns(k)[1][-1]), partial(self._join, k))
                yield Chapter("prune", k, len(level.candidates.joined), partial(self.prune, k))
            yield Chapter("candidates", k, 1, partial(self._table, "C", k))
            yield Chapter("count", k, len(level.counts), partial(self.tally, k))
            yield Chapter("frequent", k, min(len(level.counts), 1), partial(self._table, "L", k))
        yield Chapter("stop", len(run.levels), 1, lambda _: stop_step(run))
        if (rules := run.rules) is not None and (least := settings.min_confidence) is not None:
            done = RulesDone(len(rules), 0, len(rules.strong), least)
            yield Chapter("rules_start", 0, 1, lambda _: steps.CutsStart(len(rules), least))
            yield Chapter("rules", 0, len(rules), partial(self.rule, rules))
            yield Chapter("rules_done", 0, min(len(rules), 1), lambda _: done)

    def patterns(self, rows: Array, chosen: Array | None = None) -> Sequence[Pattern]:
        """Rows of tokens, or the `chosen` ones among them, in the user's own items."""
        at = range(len(rows)) if chosen is None else chosen
        return Lazy(len(at), lambda i: self.named(rows[at[i]].tolist()))

    def joins_made(self, k: int, offset: int) -> int:
        """How many joins there have been when this step of the join is over."""
        firsts, turns = self._turns(k)
        left = bisect_right(turns, offset) - 1
        return int(min(firsts[left] + offset - turns[left] + 1, firsts[left + 1]))

    def prune(self, k: int, row: int) -> steps.SequencePrune:
        tokens, found = self._joined(k, row), self.run.levels[k - 1].candidates.subsets[row]
        lacking = {dropped(tokens, at) for at in range(k) if found[at] == MISSING}
        every = subsequences(tokens)
        missing = tuple(self.named(each) for each in every if each in lacking)
        return steps.SequencePrune(k, self.named(tokens), tuple(map(self.named, every)), missing)

    def tally(self, k: int, at: int) -> steps.SequenceCount:
        run, level = self.run, self.run.levels[k - 1]
        tokens, count = self._joined(k, level.candidates.kept[at]), int(level.counts[at])
        held = cache(lambda: run.sequences.holding(tokens))
        customers = Lazy(count, lambda i: run.sequences.ids[int(held()[i])])
        verdict = run.settings.min_count, place(level.passed, at) is not None
        return steps.SequenceCount(k, self.named(tokens), customers, count, run.total, *verdict)

    def rule(self, rules: RuleTests, at: int) -> steps.SequenceRule:
        run = self.run
        whole, before, after = rules.itemset[at], rules.antecedent[at], rules.consequent[at]
        return steps.SequenceRule(
            self.named(run.codes(before)),
            self.named(run.codes(after)),
            int(run.counts[whole]),
            int(run.counts[before]),
            run.settings.min_confidence,
            bool(rules.verdict[at] == Verdict.STRONG),
        )

    def find_rule(self, before: Codes, after: Codes) -> int | None:
        """The position of a rule among the run's tests."""
        rules, number = self.run.rules, self.run.number(before + after)
        if rules is None or number is None:
            return None
        return next(
            at for at in rules.of(number) if rules.antecedent[at] == self.run.number(before)
        )

    def milestones(self, of: Fate) -> Milestones:
        """The states of a sequence, each with the step that brings it."""
        k = len(of.codes)
        if of.outcome == "beyond":
            return [(self.start("stop", len(self.run.levels)), "beyond")]
        if of.row is None:
            return [(self.decided_at(of), "never")]
        reached = [(self.start("candidates", 1), "candidate")]
        if k > 1:
            firsts, turns = self._turns(k)
            left = bisect_right(firsts, of.row) - 1
            joined = self.start("join", k) + int(turns[left] + of.row - firsts[left])
            tested = "pruned" if of.candidate is None else "candidate"
            reached = [(joined, "joined"), (self.start("prune", k) + of.row, tested)]
        if of.candidate is not None:
            reached.append((self.start("count", k) + of.candidate, of.outcome))
        return reached

    def decided_at(self, of: Fate) -> int:
        """The step that settled it: its count, its prune test, or the first that ruled it out."""
        cause = earliest_cause(self.run, of.codes) if of.row is None else None
        return self.milestones(cause or of)[-1][0]

    def _turns_of(self, k: int) -> tuple[Array, Array]:
        """Where the joins of each of L_(k-1) begin, and its steps. With no partner it has one."""
        joins = self.run.levels[k - 1].candidates.joins
        assert joins is not None
        firsts = joins.left.searchsorted(np.arange(len(joins.lefts) + 1, dtype=np.int32))
        return firsts, np.append(0, np.diff(firsts).clip(1).cumsum())

    def _join(self, k: int, offset: int) -> steps.SequenceJoin | steps.NoPartner:
        (firsts, turns), named = self._turns(k), self.named
        at = bisect_right(turns, offset) - 1
        if firsts[at] == firsts[at + 1]:
            left = tuple(self.run.levels[k - 2].frequent.rows[at].tolist())
            return steps.NoPartner(k, named(left), named(dropped(left, 0)))
        tokens = self._joined(k, self.joins_made(k, offset) - 1)
        left, right = parents(tokens)
        return steps.SequenceJoin(k, named(tokens), (named(left), named(right)), named(right[:-1]))

    def _table(self, letter: str, k: int, _: int) -> steps.TableDone:
        level = self.run.levels[k - 1]
        if letter == "L":
            return steps.TableDone(letter, k, len(level.counts), self.patterns(level.frequent.rows))
        joined, kept = level.candidates.joined, level.candidates.kept
        return steps.TableDone(letter, k, len(joined), self.patterns(joined, kept))

    def _joined(self, k: int, row: int) -> Codes:
        return tuple(self.run.levels[k - 1].candidates.joined[row].tolist())
