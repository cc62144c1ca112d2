"""A task as a question: what it leaves open, what its parts are worth, and what it gives away."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from tracer.data.baskets import Codes
from tracer.exercises.kinds.counts import FourCounts, telling_rule
from tracer.exercises.kinds.rules import _number as telling_itemset
from tracer.exercises.model import Question
from tracer.exercises.part import SINGLE_VALUES
from tracer.exercises.questions import question
from tracer.record.run import Run
from tracer.worksheets.model import Dataset, Entry, Variant
from tracer.worksheets.tasks import Task, options_of, plain, shared_out

Source = Dataset | FourCounts


def ask(task: Task, source: Source) -> Question:
    made = source.history if isinstance(source, Dataset) else source
    return question(made, task.kind, **task.options)


def questions(variant: Variant) -> list[Question]:
    """In the language in force, with each part's share of the points as its marks."""
    return [_priced(entry, variant.data) for entry in variant.entries]


def takes(task: Task, option: str) -> bool:
    return option in options_of(task.inner_kind)


def names_items(task: Task) -> bool:
    """Whether the lecturer has tied it to the items of the exam's own baskets."""
    named = (task.options.get(option) for option in ("itemset", "rule", "items"))
    return any(isinstance(each, str | list) for each in named)


def pinned(task: Task, source: Source, seed: str) -> tuple[Task, Question]:
    """With every choice written down, so that a later release asks the very same question."""
    if task.kind == "choice":
        task = task.having(seed=seed)
    if isinstance(source, Dataset):
        task = task.having(**_choices(task, source.run))
    asked = ask(task, source)
    if asked.lattice and takes(task, "items"):
        task = task.having(items=list(asked.lattice.run.baskets.items))
    if takes(task, "alone") and takes(task, "k"):
        task = task.having(k=asked.parts[0].size)
    return task, asked


def weights(task: Task, asked: Question) -> list[int]:
    """A run's tables weigh the same whether or not they are empty, or the marks would tell."""
    if task.kind != "run":
        return [part.marks for part in asked.parts]
    light = (None, max(task.options.get("levels") or 0, 3))
    return [
        1 if part.size in light or (part.size or 0) > 3 else 2 + part.needs_details
        for part in asked.parts
    ]


def gives_away(task: Task, asked: Question, others: Sequence[Question]) -> bool:
    """Whether its text would answer one of the `others`, if they were on the same baskets."""
    if asked.givens or task.kind == "choice":
        return bool(others)
    # To ask for the rules of an itemset is to say that it is frequent.
    tables = (part.shape not in SINGLE_VALUES for other in others for part in other.parts)
    return task.kind == "rules" and "shape" not in task.options and any(tables)


def _choices(task: Task, run: Run) -> dict[str, Any]:
    def named(codes: Codes) -> list[object]:
        return list(run.baskets.named(sorted(codes)))

    if task.kind == "run":
        return {"counts": True, "levels": _levels(run)}
    if task.options.keys() & {"itemset", "rule", "shape"}:
        return {}
    if task.inner_kind == "rules" and run.rules:
        return {"itemset": named(run.codes(telling_itemset(run, run.rules, None)))}
    if task.inner_kind in ("count", "support"):
        return {"itemset": named(sum(telling_rule(run), ()))}
    return {"rule": list(map(named, telling_rule(run)))} if takes(task, "rule") else {}


def _levels(run: Run) -> int:
    """Set by the number of items, so that the blank tables do not show where the run ends."""
    items = len(run.baskets.items)
    deepest = sum(bool(len(level.counts)) for level in run.levels)
    return min(items, max(3 if items <= 4 else 4, deepest))


def _priced(entry: Entry, data: Dataset) -> Question:
    asked = ask(entry.task, entry.own or data)
    usual = weights(entry.task, asked)
    shares = shared_out(entry.task.points or Fraction(sum(usual)), usual)
    # On paper a part may be worth half a mark.
    marks = (cast(int, plain(share)) for share in shares)
    parts = (replace(part, marks=each) for part, each in zip(asked.parts, marks, strict=True))
    return replace(asked, parts=tuple(parts))
