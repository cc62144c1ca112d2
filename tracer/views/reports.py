"""A run on paper: its summary, its worked solution, and the highlights of a large one."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb

import numpy as np

from tracer.explain.evidence import first_rows, headers
from tracer.explain.sentences import confidence, rule_name, sentence
from tracer.record.history import History, rule_step, stop_step
from tracer.record.lazy import Lazy
from tracer.record.measures import column
from tracer.record.run import RuleTests, Run
from tracer.record.steps import RuleSkipped
from tracer.views.dataframes import rule_counts
from tracer.views.levels import LevelView
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.document import Block, Heading, Table
from tracer.words.text import joined

SOLUTION_ROWS = 1_000
PRINTED_STEPS = 1_000
_HIGHLIGHTS = 10


def conventions(run: Run) -> list[str]:
    """Every choice that could differ from a student's own course."""
    settings = run.settings
    counts = {"min_count": settings.min_count, "total": len(run.baskets)}
    if settings.min_support is None:
        lines = [say("tables.summary.count", **counts)]
    else:
        share = notation.exact(settings.min_support, as_percent=True)
        lines = [say("tables.summary.share", share=share, **counts)]
    lines.append(say(f"tables.summary.join.{settings.join}"))
    if run.related is not None:
        lines.append(say("tables.summary.across"))
    if settings.max_size is not None:
        lines.append(say("tables.summary.max_size", max_size=settings.max_size))
    if settings.min_confidence is not None:
        key = f"tables.summary.consequents.{settings.consequents}"
        lines.append(say(key, min_confidence=notation.exact(settings.min_confidence)))
    return list(lines)


def preamble(run: Run, source: str | None) -> Iterator[Block]:
    if source:
        yield say("tables.summary.source", source=source)
    yield joined(run.baskets.description())
    yield from conventions(run)


def summary(history: History, source: str | None) -> Iterator[Block]:
    yield Heading(say("tables.summary.title"), 1)
    yield from preamble(history.run, source)
    yield from work_saved(history.run)
    yield sentence(stop_step(history.run))
    if history.run.rules is not None:
        yield sentence(history[-1])
    yield say("tables.summary.steps", steps=len(history))


def solution(history: History, source: str | None, most: int = SOLUTION_ROWS) -> Iterator[Block]:
    """Every table of the run, as a student would hand it in, with up to `most` rows each."""
    run = history.run
    yield Heading(say("tables.summary.solution"), 1)
    yield from preamble(run, source)
    if max(chapter.length for chapter in history.chapters) > most:
        yield say("tables.summary.cut", most=most)
    yield from run.baskets.table(most=40, wide=40)
    yield sentence(history[0])
    for k in range(1, len(run.levels) + 1):
        yield from LevelView(history, k).blocks(most)
    yield Heading(say("tables.summary.result"))
    yield sentence(stop_step(run))
    yield from work_saved(run)
    if (rules := run.rules) is not None:
        yield Heading(say("tables.summary.rules"))
        yield sentence(history[history.start("rules_start")])
        rows = Lazy(len(rules), lambda at: _rule_row(run, rules, at))
        yield from first_rows(_rule_header(), rows, most)
        if len(rules):
            yield sentence(history[-1])


def printout(history: History, source: str | None) -> Iterator[Block]:
    """The worked solution, or for a large run its summary and highlights."""
    if len(history) <= PRINTED_STEPS:
        yield from solution(history, source)
        return
    yield from summary(history, source)
    yield from _highlights(history.run)
    yield say("tables.summary.too_large")


def work_saved(run: Run) -> Iterator[Block]:
    """Itemsets possible, joined, pruned, counted and frequent, by size."""
    items = len(run.baskets.items)
    rows: list[tuple[str, list[int]]] = []
    for k, level in enumerate(run.levels, 1):
        made, counted = len(level.candidates.joined), len(level.counts)
        if made:
            rows.append(
                (str(k), [comb(items, k), made, made - counted, counted, len(level.frequent)])
            )
    if rest := 2**items - 1 - sum(figures[0] for _, figures in rows):
        rows.append((say("tables.larger", k=len(rows) + 1), [rest, 0, 0, 0, 0]))
    totals = [sum(figures[at] for _, figures in rows) for at in range(5)]
    rows.append((say("tables.all_sizes"), totals))
    yield Table(
        headers("size", "possible", "joined", "pruned", "counted", "frequent"),
        [[size, *map(notation.large, figures)] for size, figures in rows],
    )
    possible = notation.large(totals[0])
    yield say("tables.summary.saved", possible=possible, counted=totals[3], frequent=totals[4])


def _highlights(run: Run) -> Iterator[Block]:
    def itemset_row(number: int) -> list[str]:
        count = int(run.counts[number])
        share = notation.percent(Fraction(count, len(run.baskets)))
        return [notation.itemset(run.baskets.named(run.codes(number))), f"{count:,}", share]

    commonest = run.starts[1] + np.argsort(-run.counts[run.starts[1] :], kind="stable")
    if len(commonest):
        yield Heading(say("tables.summary.top_itemsets"))
        rows = Lazy(len(commonest), lambda i: itemset_row(int(commonest[i])))
        yield from first_rows(headers("itemset", "count", "support"), rows, _HIGHLIGHTS)
    if (rules := run.rules) is not None and len(rules.strong):
        lifts = column("lift", *rule_counts(run, rules, rules.strong), len(run.baskets))
        best = rules.strong[np.argsort(-lifts, kind="stable")]
        yield Heading(say("tables.summary.top_rules"))
        rows = Lazy(len(best), lambda i: _rule_row(run, rules, int(best[i]))[:-1])
        yield from first_rows(_rule_header()[:-1], rows, _HIGHLIGHTS)


def _rule_header() -> list[str]:
    return headers("rule", "support", "confidence", "lift", "verdict")


def _rule_row(run: Run, rules: RuleTests, at: int) -> list[str]:
    step = rule_step(run, rules, at)
    if isinstance(step, RuleSkipped):
        cause = joined([say("tables.state.skipped"), rule_name(step.failed)], " ← ")
        return [rule_name(step), "", "", "", cause]
    return [
        rule_name(step),
        notation.percent(step.support),
        confidence(step),
        notation.decimal(step.lift, apart_from=Fraction(1)),
        say("tables.state.strong" if step.strong else "tables.state.weak"),
    ]
