"""A task as a question: what it leaves open, what its parts are worth, and what it gives away."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Any, cast

from tracer.data.baskets import Codes
from tracer.exercises.kinds.counts import FourCounts, rule_counts, telling_rule
from tracer.exercises.model import Question
from tracer.exercises.part import SINGLE_VALUES
from tracer.exercises.questions import question
from tracer.record.run import Run, without
from tracer.words.notation import itemset
from tracer.words.text import joined, spans_of
from tracer.worksheets.model import Dataset, Entry, Variant
from tracer.worksheets.task_options import ITEMSET_OPTIONS, NAMING_OPTIONS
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
    named = (task.options.get(option) for option in NAMING_OPTIONS)
    return any(isinstance(each, str | list) for each in named)


def pinned(task: Task, source: Source, seed: str) -> tuple[Task, Question]:
    """With every choice written down, so that a later release asks the very same question."""
    if task.kind == "choice":
        task = task.having(seed=seed)
    if isinstance(source, Dataset):
        task = task.having(**_choices(task, source.run, seed))
    asked = ask(task, source)
    if isinstance(source, Dataset):
        task = task.having(**_chosen(task, asked, source.items))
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
    if task.kind == "choice" or (asked.givens and asked.parts[0].shape != "labels"):
        return bool(others)
    # To ask for the rules of an itemset is to say that it is frequent.
    tables = (part.shape not in SINGLE_VALUES for other in others for part in other.parts)
    return task.kind == "rules" and "shape" not in task.options and any(tables)


def _choices(task: Task, run: Run, seed: str) -> dict[str, Any]:
    if task.kind == "run":
        return {"counts": True, "levels": _levels(run)}
    if names_items(task) or not (takes(task, "rule") or task.inner_kind == "count"):
        return {}
    left, right = _any_rule(run, Random(f"{seed} {task.kind}"))
    if takes(task, "itemset"):
        return {"itemset": list(run.baskets.named(sorted(left + right)))}
    return {"rule": [list(run.baskets.named(side)) for side in (left, right)]}


def _any_rule(run: Run, rng: Random) -> tuple[Codes, Codes]:
    """One whose four counts differ. It may be infrequent, or naming it would hint at an L_k."""
    rules = [
        (without(codes, at), codes[at : at + 1])
        for size in (2, 3)
        for codes in combinations(range(len(run.baskets.items)), size)
        for at in range(size)
    ]
    rng.shuffle(rules)
    telling = (rule for rule in rules if len(set(rule_counts(run, *rule)) - {0}) == 4)
    return next(telling, None) or telling_rule(run)


def _chosen(task: Task, asked: Question, items: Sequence[str]) -> dict[str, Any]:
    """What the question chose for itself, read back from it."""
    last, chosen = asked.parts[-1], dict[str, Any]()
    if asked.parts[0].shape == "labels" and takes(task, "items"):
        chosen["items"] = list(asked.parts[0].items)
    if takes(task, "k") and last.size:
        chosen["k"] = last.size
    named = [text for text, style in spans_of(joined([asked.lead, last.prompt])) if style == "name"]
    for option in ITEMSET_OPTIONS:
        if named and takes(task, option) and "rule" not in task.options:
            near = [item for item in items if item in named[0]]
            subsets = (each for n in range(len(near)) for each in combinations(near, n + 1))
            chosen[option] = next((list(s) for s in subsets if itemset(s) == named[0]), None)
    return chosen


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
