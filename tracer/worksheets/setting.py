"""Setting an exam: which question goes on which data, variant by variant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from itertools import chain, islice

from tracer.data.baskets import Baskets
from tracer.exercises.model import Question
from tracer.record.settings import THRESHOLDS
from tracer.words.catalogue import TracerError, say
from tracer.worksheets import supply
from tracer.worksheets.asking import Source, gives_away, names_items, takes, weights
from tracer.worksheets.fairness import Draw, fair_draws, workable
from tracer.worksheets.model import Dataset, Entry, Variant
from tracer.worksheets.progress import tracked
from tracer.worksheets.tasks import Task, as_points, shared_out, usual_tasks

_CODE_SIGNS = "ACDEFHJKMNPRTUVWXY34679"  # none that is taken for another in handwriting
_TRIAL_DRAWS = 24


@dataclass(frozen=True)
class Brief:
    """What the lecturer asked for."""

    variants: int
    seed: int | str
    difficulty: str
    items: str  # of generated baskets: "letters" or "goods"
    choices: supply.Choices
    tasks: Sequence[Task] | None = None
    points: object = None  # a total, or an amount for each question
    baskets: Baskets | None = None
    sample: int | None = None


def set_variants(brief: Brief) -> tuple[Variant, ...]:
    data = _main_data(brief)
    trial = list(islice(data, _TRIAL_DRAWS))
    has_triples = any(len(each.run.levels) > 3 for each in trial)
    tasks = brief.tasks or usual_tasks(brief.difficulty, has_triples=has_triples)
    tasks = _with_sources(tasks, trial)
    on_main = [task for task in tasks if task.source == "auto"]
    mains = fair_draws(chain(trial, data), on_main, f"{brief.seed}", main=True) if on_main else None
    owns = {at: _own_draws(brief, task, at) for at, task in enumerate(tasks) if task not in on_main}

    variants: list[Variant] = []
    for number in tracked(range(1, brief.variants + 1), "choosing"):
        main = next(mains, None) if mains else Draw(trial[0], [], "")
        own = {at: next(draws, None) for at, draws in owns.items()}
        if main is None or None in own.values():
            key = "too_few" if brief.baskets is None else "too_few_samples"
            raise TracerError(say(f"worksheets.error.{key}", n=number - 1, asked=brief.variants))
        variants.append(_variant(number, main, [own.get(at) for at in range(len(tasks))], brief))
    return tuple(variants)


def _main_data(brief: Brief) -> Iterator[Dataset]:
    seed = f"{brief.seed} main"
    if brief.baskets is None:
        return supply.generated(brief.difficulty, seed, brief.items, brief.choices)
    if brief.sample:
        return supply.sampled(brief.baskets, brief.sample, brief.difficulty, seed, brief.choices)
    if brief.variants > 1:
        raise TracerError(say("worksheets.error.one_variant"))
    return iter([supply.given(brief.baskets, brief.choices)])


def _with_sources(tasks: Sequence[Task], trial: list[Dataset]) -> list[Task]:
    """A question whose text would answer another is moved to data of its own."""
    made = {
        at: next(workable(Draw(data, [task], "") for data in trial)).made[0][1]
        for at, task in enumerate(tasks)
        if task.source == "auto"
    }
    staying = {at: asked for at, asked in made.items() if asked.data or asked.givens}
    for at in reversed(list(staying)):
        others = [asked for place, asked in staying.items() if place != at]
        if not names_items(tasks[at]) and gives_away(tasks[at], made[at], others):
            del staying[at]
    moved = {at for at, asked in made.items() if asked.data or asked.givens} - staying.keys()
    return [replace(task, source="own") if at in moved else task for at, task in enumerate(tasks)]


def _own_draws(brief: Brief, task: Task, at: int) -> Iterator[Draw]:
    """With no other question on the main baskets, these are what makes the variants differ."""
    seed = f"{brief.seed} question {at}"
    alone = brief.tasks is not None and all(each.source != "auto" for each in brief.tasks)
    sources: Iterator[Source] = supply.four_counts(seed)
    if task.source == "own":
        # Easy baskets have nothing to prune.
        difficulty = "medium" if brief.difficulty == "easy" else brief.difficulty
        # A minimum support or count is meant for the main baskets, if there are any.
        for_main = () if alone and brief.baskets is None else THRESHOLDS
        style = {key: value for key, value in brief.choices.items() if key not in for_main}
        sources = supply.generated(difficulty, seed, "letters", style)
        if not names_items(task):
            sources = (data.renamed(supply.OTHER_LETTERS) for data in sources)
        if takes(task, "alone"):
            task = task.having(alone=True)
    return fair_draws(sources, [task], seed, main=alone and at == 0)


def _variant(number: int, main: Draw, own: list[Draw | None], brief: Brief) -> Variant:
    assert isinstance(main.source, Dataset)
    shared = iter(main.made)
    made = [draw.made[0] if draw else next(shared) for draw in own]
    points = _points(made, brief.points)
    entries = tuple(
        Entry(replace(task, points=worth, source="auto"), draw.source if draw else None)
        for (task, _), worth, draw in zip(made, points, own, strict=True)
    )
    digest = sha256(repr((main.source.rows, [entry.own for entry in entries])).encode()).digest()
    check = "".join(_CODE_SIGNS[byte % len(_CODE_SIGNS)] for byte in digest[:3])
    return Variant(f"{number:02}-{check}", main.source, entries)


def _points(made: list[tuple[Task, Question]], written: object) -> list[Fraction]:
    """A total is shared among the questions that were given no points of their own."""
    usual = [task.points or Fraction(sum(weights(task, asked))) for task, asked in made]
    if written is None:
        return usual
    amounts = written.split(",") if isinstance(written, str) else written
    points = list(map(as_points, amounts if isinstance(amounts, list | tuple) else [amounts]))
    if len(points) == len(made):
        return points
    free = [at for at, (task, _) in enumerate(made) if task.points is None]
    left = sum(points) - sum(task.points or Fraction(0) for task, _ in made)
    if len(points) != 1 or (left <= 0 if free else left != 0):
        raise TracerError(say("worksheets.error.total", n=len(made)))
    shares = shared_out(Fraction(left), [usual[at] for at in free]) if free else []
    return [shares[free.index(at)] if at in free else each for at, each in enumerate(usual)]
