"""Where baskets come from: the generator, the lecturer's own data, or samples of that data."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from tracer.data.baskets import Baskets, from_lists
from tracer.exercises.kinds.counts import FourCounts
from tracer.exercises.problems import RECIPES, item_names, search
from tracer.record.run import Run
from tracer.record.settings import THRESHOLDS, Settings, settle
from tracer.words.catalogue import TracerError, say
from tracer.worksheets.model import Dataset, dataset

MOST = {"baskets": 20, "items": 12, "candidates": 60, "rules": 60}  # to work by hand
OTHER_LETTERS = "pqrstuvw"  # so that a question's own data is not taken for the main baskets
# So many baskets, at so many per cent: sizes that are alike, and leave room for a large class.
_SIZES = {
    "easy": ((7, 25), (7, 40), (8, 30), (8, 40)),
    "medium": ((7, 25), (7, 40), (8, 30)),
    "hard": ((10, 25), (10, 30)),
}
_USUAL_CANDIDATES = 31

Choices = Mapping[str, Any]  # the keywords of `settle` that the lecturer gave


def generated(difficulty: str, seed: str, items: str, choices: Choices) -> Iterator[Dataset]:
    recipe, rng = replace(RECIPES[difficulty], thresholds=_SIZES[difficulty]), Random(seed)
    naming = Random(seed)  # apart, so that the names change no number
    while True:
        rows, settings = search(recipe, rng)
        names = item_names(items, recipe.items, naming)
        usual = {"min_confidence": settings.min_confidence}
        if not choices.keys() & THRESHOLDS:
            usual["min_support"] = settings.min_support
        yield Dataset(
            tuple(tuple(names[code] for code in sorted(row)) for row in rows),
            tuple(str(at + 1) for at in range(len(rows))),
            tuple(names),
            settle(len(rows), **{**usual, **choices}),
        )


def four_counts(seed: str) -> Iterator[FourCounts]:
    """A hundred baskets in fives, so that the arithmetic is light."""
    rng = Random(seed)
    while True:
        first, second, third = sorted(rng.sample(range(5, 100, 5), 3))
        cells = first, second - first, third - second, 100 - third
        if len(set(cells)) == len(cells):
            yield FourCounts(*cells)


def given(baskets: Baskets, choices: Choices) -> Dataset:
    """With no threshold, it takes the lowest count that leaves an ordinary amount of work."""
    refuse_if_large(baskets=len(baskets), items=len(baskets.items))
    if choices.keys() & THRESHOLDS:
        return dataset(baskets, _settings(len(baskets), choices))
    for least in range(min(2, len(baskets)), len(baskets) + 1):
        data = dataset(baskets, _settings(len(baskets), {**choices, "min_count": least}))
        if candidates(data.run) <= _USUAL_CANDIDATES:
            break
    return data


def sampled(
    baskets: Baskets, size: int, difficulty: str, seed: str, choices: Choices
) -> Iterator[Dataset]:
    """Real baskets, cut down to the commonest items, each of which still holds two or more."""
    refuse_if_large(baskets=size)
    common = np.sort(np.argsort(-baskets.item_counts, kind="stable")[: RECIPES[difficulty].items])
    held = np.bincount(baskets.owners[np.isin(baskets.codes, common)], minlength=len(baskets))
    usable, items = np.flatnonzero(held >= 2).tolist(), baskets.named(common.tolist())
    if len(usable) < size:
        raise TracerError(say("worksheets.error.sample", size=size, n=len(usable), d=len(items)))
    usual = {} if choices.keys() & THRESHOLDS else {"min_support": "25%" if size > 4 else "50%"}
    settings, rng = _settings(size, {**usual, **choices}), Random(seed)
    while True:
        rows = [[item for item in baskets[at] if item in items] for at in rng.sample(usable, size)]
        data = dataset(from_lists(rows), settings)
        yield replace(data, items=tuple(sorted(data.items, key=list(map(str, items)).index)))


def candidates(run: Run) -> int:
    return sum(len(level.counts) for level in run.levels)


def refuse_if_large(**sizes: int) -> None:
    for what, n in sizes.items():
        if n > MOST[what]:
            raise TracerError(say(f"worksheets.error.large.{what}", n=n, most=MOST[what]))


def _settings(baskets: int, choices: Choices) -> Settings:
    return settle(baskets, **{"min_confidence": "70%", **choices})
