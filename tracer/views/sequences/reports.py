"""A run of GSP as worked tables and as DataFrames."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from tracer.data.baskets import Array, Codes
from tracer.data.sequences import OPENS, Pattern, Sequences, written
from tracer.engine.budget import most_in_a_table
from tracer.engine.gsp.search import try_rules
from tracer.explain.evidence import ROWS_SHOWN, first_rows, headers
from tracer.explain.sentences import basket_ids
from tracer.explain.sequences import confidence, rule_name, sentence, some
from tracer.record.history import stop_step
from tracer.record.lazy import Lazy
from tracer.record.run import RuleTests, Verdict
from tracer.record.sequence_history import SequenceHistory
from tracer.record.sequences import SequenceRun, parents
from tracer.views.reports import SOLUTION_ROWS
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Heading, Shown
from tracer.words.text import joined

if TYPE_CHECKING:
    from pandas import DataFrame


class SequenceLevel(Shown):
    """Level k: `.joined`, `.pruned`, `.candidates` (C_k), `.frequent` (L_k), and `.counts`."""

    def __init__(self, history: SequenceHistory, k: int) -> None:
        self.k, self._history = k, history
        self.voice = history.voice  # type: ignore[method-assign]
        self._level = history.run.levels[k - 1] if k <= len(history.run.levels) else None
        self.joined = self.pruned = self.candidates = self.frequent = history.patterns(np.empty(0))
        if self._level is not None:
            made = self._level.candidates
            self.joined, self.pruned, self.candidates = (
                history.patterns(made.joined, rows) for rows in (None, made.pruned, made.kept)
            )
            self.frequent = history.patterns(self._level.frequent.rows)

    @property
    def counts(self) -> dict[Pattern, int]:
        """The count of each candidate in C_k."""
        counts = self._level.counts.tolist() if self._level else []
        return dict(zip(self.candidates, counts, strict=True))

    def blocks(self, most: int = ROWS_SHOWN) -> Iterator[Block]:
        history, k, first = self._history, self.k, say("sequences.column.sequence")
        yield Heading(say("tables.summary.level", k=k))
        if self._level is None:
            yield say("tables.summary.past_end", k=k)
            return
        if k > 2:  # every pair is kept, so its table would say nothing
            header = [first, say("tables.joined_from"), say("tables.missing", k=k - 1)]
            rows = Lazy(len(self.joined), self._join_row)
            yield from first_rows([*header, say("tables.verdict")], rows, most)
        yield sentence(history[history.start("candidates", k)])
        if self.candidates:
            header = [first, say("sequences.column.customers")]
            rows = Lazy(len(self.candidates), self._count_row)
            yield from first_rows([*header, *headers("count", "support", "verdict")], rows, most)
            yield sentence(history[history.start("frequent", k)])

    def _join_row(self, row: int) -> list[str]:
        sequences, test = self._history.run.sequences, self._history.prune(self.k, row)
        made_from = map(sequences.named, parents(sequences.tokens(test.sequence)))
        return [
            written(test.sequence),
            joined(map(written, made_from), " + "),
            joined(map(written, test.missing), ", "),
            say("tables.state.pruned" if test.pruned else "tables.state.candidate"),
        ]

    def _count_row(self, at: int) -> list[str]:
        step = self._history.tally(self.k, at)
        return [
            written(step.sequence),
            basket_ids(step.customers, most=10 if step.total <= 30 else 3),
            f"{step.count:,}",
            notation.percent(step.support),
            say("tables.state.frequent" if step.frequent else "tables.state.infrequent"),
        ]


class Prospects(Shown, Lazy[Hashable]):
    """The ids of the customers who have one sequence and not yet another. It equals a list."""

    def __init__(
        self, sequences: Sequences, sides: tuple[Codes, Codes], again: bool, lang: str | None
    ) -> None:
        self.lang, (before, after) = lang, sides
        having = sequences.holding(before)
        waiting = np.setdiff1d(having, sequences.holding(before + after))
        new = np.setdiff1d(waiting, sequences.holding(after))
        chosen = waiting if again else new
        super().__init__(len(chosen), lambda i: sequences.ids[int(chosen[i])])
        self._again, self._earlier = again, len(waiting) - len(new)
        self._values = {
            "before": written(sequences.named(before)),
            "after": written(sequences.named(after)),
            "having": len(having),
        }

    def blocks(self) -> Iterator[Block]:
        key = f"sequences.prospects.{'again' if self._again else 'new'}"
        yield say(key, **self._values, n=len(self), customers=basket_ids(self, most=40))
        if self._earlier and not self._again:
            yield say("sequences.prospects.earlier", **self._values, n=self._earlier)


def summary(history: SequenceHistory) -> Iterator[Block]:
    yield Heading(say("sequences.title"), 1)
    yield joined(history.run.sequences.description())
    yield sentence(history[0])
    yield from _result(history.run)
    if history.run.rules is not None:
        yield sentence(history[-1])
    yield say("tables.summary.steps", steps=len(history))


def solution(history: SequenceHistory) -> Iterator[Block]:
    """Every table of the run, as a student would hand it in."""
    run = history.run
    yield Heading(say("sequences.title"), 1)
    yield joined(run.sequences.description())
    yield from run.sequences.table(most=40, wide=40)
    yield sentence(history[0])
    for k in range(1, len(run.levels) + 1):
        yield from SequenceLevel(history, k).blocks(SOLUTION_ROWS)
    yield Heading(say("tables.summary.result"))
    yield from _result(run)
    if (rules := run.rules) is not None:
        yield Heading(say("tables.summary.rules"))
        yield sentence(history[history.start("rules_start")])
        rows = Lazy(len(rules), lambda at: _rule_row(history, rules, at))
        yield from first_rows(headers("rule", "confidence", "verdict"), rows, SOLUTION_ROWS)


def patterns_frame(run: SequenceRun, numbers: Array) -> "DataFrame":
    from pandas import DataFrame

    _check_size(len(numbers), run.settings.limit)
    counts = run.counts[numbers].astype(np.int64)
    sequences = _patterns(run, numbers)[numbers]
    return DataFrame({"support": counts / run.total, "sequence": sequences, "count": counts})


def rules_frame(run: SequenceRun, weak: bool) -> "DataFrame":
    from pandas import DataFrame

    rules = try_rules(run, Fraction(0)) if run.rules is None else run.rules
    chosen = np.arange(len(rules)) if weak else rules.strong
    _check_size(len(chosen), run.settings.limit)
    before, after = rules.antecedent[chosen], rules.consequent[chosen]
    patterns = _patterns(run, np.append(before, after))
    counts = run.counts.astype(np.int64)
    whole, first, second = counts[rules.itemset[chosen]], counts[before], counts[after]
    columns = {
        "antecedents": patterns[before],
        "consequents": patterns[after],
        "support": whole / run.total,
        "confidence": whole / first,
        "count": whole,
        "antecedent count": first,
        "consequent count": second,
    }
    return DataFrame(columns | ({"strong": rules.verdict == Verdict.STRONG} if weak else {}))


def _check_size(rows: int, limit: int) -> None:
    if rows > (most := most_in_a_table(limit)):
        raise TracerError(say("sequences.too_many", rows=rows, most=most, more=str(5 * rows)))


def _patterns(run: SequenceRun, numbers: Array) -> Array:
    """The frequent sequences in the user's items, up to the last of these `numbers`."""
    alone = [(item,) for item in run.sequences.baskets.items]
    found: list[Pattern] = []
    previous: list[Pattern] = [()]
    for level in run.levels:
        if len(found) > numbers.max(initial=-1):
            break
        heads = map(previous.__getitem__, level.frequent.subsets[:, -1].tolist())
        previous = [
            (*head, alone[last >> 1]) if last & OPENS else (*head[:-1], head[-1] + alone[last >> 1])
            for head, last in zip(heads, level.frequent.rows[:, -1].tolist(), strict=True)
        ]
        found += previous
    return np.fromiter(found, object, len(found))


def _result(run: SequenceRun) -> Iterator[Block]:
    rows = []
    for k, level in enumerate(run.levels, 1):
        if made := len(level.candidates.joined):
            sizes = k, made, made - len(level.counts), len(level.counts), len(level.frequent)
            rows.append([f"{each:,}" for each in sizes])
    yield from first_rows(headers("size", "joined", "pruned", "counted", "frequent"), rows)
    yield sentence(stop_step(run))
    if len(maximal := run.maximal):
        named = Lazy(len(maximal), lambda i: run.sequences.named(run.codes(maximal[i])))
        yield say("sequences.maximal", n=len(maximal), sequences=some(named, 200))


def _rule_row(history: SequenceHistory, rules: RuleTests, at: int) -> list[str]:
    rule = history.rule(rules, at)
    verdict = say("tables.state.strong" if rule.strong else "tables.state.weak")
    return [rule_name(rule.antecedent, rule.consequent), confidence(rule), verdict]
