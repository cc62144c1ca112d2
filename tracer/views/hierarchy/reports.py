"""A hierarchy, a climb, and runs at several levels, on paper."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

import numpy as np

from tracer.data.hierarchy import Tree
from tracer.explain.climb import label, sentence, written_span
from tracer.explain.evidence import first_rows, headers
from tracer.explain.sentences import confidence, item_name, listed, rule_name
from tracer.record.climb import ClimbHistory, span
from tracer.record.history import tested_rule
from tracer.record.lazy import Lazy
from tracer.record.measures import column
from tracer.record.run import Run
from tracer.views.dataframes import rule_counts
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.document import Block, Heading, Table

_RULES_SHOWN = 3


def outline(tree: Tree) -> Iterator[Block]:
    """Each category and what is directly under it."""
    inner = [n for n in np.argsort(tree.levels, kind="stable").tolist() if tree.children[n]]
    items = len(tree.names) - len(inner)
    yield say("hierarchy.size", items=items, categories=len(inner), levels=tree.depth)
    yield from (note.said() for note in tree.notes)

    def row(at: int) -> list[str]:
        under = [tree.names[child] for child in tree.children[inner[at]]]
        name = notation.name(tree.names[inner[at]])
        return [str(tree.levels[inner[at]]), name, listed(under, 70, notation.name)]

    yield from first_rows(_columns("level", "category", "under"), Lazy(len(inner), row))


def choices(history: ClimbHistory, most: int) -> Iterator[Block]:
    def row(at: int) -> list[str]:
        node = int(history.run.turns[at])
        step = history.choice(node)
        return [
            str(history.run.placed.tree.levels[node]),
            notation.name(label(step.item, step.others_stayed)),
            "" if step.members == (step.item,) else listed(step.members, 40, notation.name),
            f"{step.count:,}",
            say(f"hierarchy.move.{step.move}", parent=item_name(step.parent)),
        ]

    yield Heading(say("hierarchy.title.climb"), 1)
    yield sentence(history[0])
    yield from (note.said() for note in history.run.placed.tree.notes)
    header = [*_columns("level", "item", "members"), say("tables.count"), *_columns("choice")]
    yield from first_rows(header, Lazy(len(history.run.turns), row), most)
    yield sentence(history[-1])


def figures(run: Run) -> dict[str, int]:
    least, most = span(run.baskets.item_counts)
    return {
        "items": len(run.baskets.items),
        "least count": least,
        "greatest count": most,
        "candidates": sum(len(level.counts) for level in run.levels),
        "frequent": run.starts[-1],
        "rules": len(run.rules.strong) if run.rules else 0,
    }


def comparison(runs: Mapping[str, Run], level: int) -> Iterator[Block]:
    """`runs` are the "fine", the "mixed" and the "coarse" one."""
    settings, total = runs["fine"].settings, len(runs["fine"].baskets)
    least = notation.exact(settings.min_confidence or Fraction(0))
    yield Heading(say("hierarchy.title.compare"), 1)
    yield say("hierarchy.compare.ways", level=level, min_count=settings.min_count)
    yield say("hierarchy.compare.settings", min_count=settings.min_count, total=total, least=least)
    columns = [_columns("items", "counts", "candidates", "frequent", "rules")]
    for run in runs.values():
        items, low, high, *rest = figures(run).values()
        columns.append([f"{items:,}", written_span((low, high)), *(f"{n:,}" for n in rest)])
    ways = [say(f"hierarchy.way.{way}") for way in runs]
    yield Table(["", *ways], list(zip(*columns, strict=True)))
    best = [[way, *row] for way, run in zip(ways, runs.values(), strict=True) for row in _best(run)]
    if best:
        yield say("hierarchy.compare.best")
        yield Table(["", *headers("rule", "confidence", "lift")], best)


def _best(run: Run) -> Iterator[list[str]]:
    if (rules := run.rules) is None:
        return
    lifts = column("lift", *rule_counts(run, rules, rules.strong), len(run.baskets))
    for at in rules.strong[np.argsort(-lifts, kind="stable")[:_RULES_SHOWN]]:
        rule = tested_rule(run, rules, at)
        yield [rule_name(rule), confidence(rule), notation.decimal(rule.lift, Fraction(1))]


def _columns(*keys: str) -> list[str]:
    return [say(f"hierarchy.column.{key}") for key in keys]
