"""Fresh problems for pencil and paper. A seed gives the same one in every process."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from math import ceil
from numbers import Integral
from random import Random
from typing import Any

from tracer.data.baskets import from_lists, natural
from tracer.engine.apriori import apriori
from tracer.exercises.givens import run_data
from tracer.exercises.model import Question
from tracer.exercises.questions import question
from tracer.explain.evidence import narrator
from tracer.record.history import History
from tracer.record.run import Run, Verdict
from tracer.record.settings import CONSEQUENTS, JOINS, Settings
from tracer.words.catalogue import TracerError, choose, quoted, say, speaking
from tracer.words.document import Block, Shown

Seed = int | str
Rows = list[list[int]]


@dataclass(frozen=True)
class Recipe:
    items: int
    thresholds: tuple[tuple[int, int], ...]  # so many baskets, at so many per cent
    density: float
    counted: range  # how many candidates there are to count, over the whole run
    traps: bool  # whether it has an L_3, a pruned candidate, and a larger one that fails the count
    repeat: bool = False  # whether one basket names an item twice


RECIPES = {
    "easy": Recipe(4, ((5, 40), (5, 60), (6, 50)), 0.6, range(7, 12), traps=False),
    "medium": Recipe(5, ((6, 30), (7, 25), (7, 40), (8, 30)), 0.58, range(17, 22), traps=True),
    "hard": Recipe(6, ((9, 25), (9, 30), (10, 25), (10, 30)), 0.54, range(24, 32), True, True),
}
_CONFIDENCES = tuple(Fraction(percent, 100) for percent in (60, 70, 75, 80))


@dataclass(frozen=True, eq=False, repr=False)
class Problem(Shown):
    """Baskets and thresholds to ask about. Showing it gives no result away."""

    run: Run
    lang: str | None
    notation: str

    @property
    def steps(self) -> History:
        return History(self.run, narrator(self))

    def question(self, kind: str, **options: Any) -> Question:
        return question(self.steps, kind, **options)

    def blocks(self) -> tuple[Block, ...]:
        return run_data(self.run)


def problem(
    difficulty: str = "medium",
    seed: Seed = 0,
    *,
    items: str = "letters",
    join: str = "prefix",
    consequents: str = "all",
    lang: str | None = None,
    notation: str = "L",
) -> Problem:
    """`items` is "letters" or "goods". Only `difficulty` and `seed` bear on the numbers.

    >>> len(problem("medium", seed=7).run.levels[2].frequent) > 0
    True
    """
    with speaking(lang, notation):
        recipe = RECIPES[choose("difficulty", difficulty, tuple(RECIPES))]
        choices = {
            "join": choose("join", join, JOINS),
            "consequents": choose("consequents", consequents, CONSEQUENTS),
        }
        rng = Random(f"{difficulty} {checked_seed(seed)}")
        rows, settings = search(recipe, rng)
        names = item_names(choose("items", items, ("letters", "goods")), recipe.items, rng)
        baskets = from_lists([[names[code] for code in row] for row in rows])
        return Problem(apriori(baskets, replace(settings, **choices)), lang, notation)


def checked_seed(seed: object) -> Seed:
    if not isinstance(seed, Integral | str):
        raise TracerError(say("practice.bad_seed", got=quoted(seed)))
    return seed if isinstance(seed, str) else int(seed)


def search(recipe: Recipe, rng: Random) -> tuple[Rows, Settings]:
    """Draw baskets until their run has all that the recipe asks for."""
    total, percent = rng.choice(recipe.thresholds)
    share = Fraction(percent, 100)
    while True:
        rows = [_basket(recipe, rng) for _ in range(total)]
        settings = Settings(ceil(share * total), share, rng.choice(_CONFIDENCES))
        if _is_promising(recipe, rows, settings.min_count) and _is_instructive(
            recipe, apriori(from_lists(rows), settings)
        ):
            break
    if recipe.repeat:
        row = rng.choice(rows)
        row.append(rng.choice(row))
    return rows, settings


def _basket(recipe: Recipe, rng: Random) -> list[int]:
    while True:
        basket = [code for code in range(recipe.items) if rng.random() < recipe.density]
        if 2 <= len(basket) < recipe.items:
            return basket


def _is_promising(recipe: Recipe, rows: Rows, min_count: int) -> bool:
    """A quick look at the triples, which spares the engine most of the hopeless draws."""
    held = [sum(1 << at for at, row in enumerate(rows) if i in row) for i in range(recipe.items)]
    if not all(held) or not recipe.traps:
        return all(held)
    seen = {
        tuple(bits.bit_count() >= min_count for bits in (a & b, a & c, b & c, a & b & c))
        for a, b, c in combinations(held, 3)
    }
    frequent, infrequent, pruned = (1, 1, 1, 1), (1, 1, 1, 0), (1, 1, 0, 0)
    return seen >= {frequent, infrequent, pruned}


def _is_instructive(recipe: Recipe, run: Run) -> bool:
    """The run has the prefix join, which makes the least: what it prunes, every join prunes."""
    if run.rules is None or len(run.levels) < 2:
        return False
    _, pairs, *larger = run.levels
    of_pairs = set(run.rules.verdict[: 2 * len(pairs.frequent)].tolist())
    basics = (
        sum(len(level.counts) for level in run.levels) in recipe.counted
        and 2 <= len(pairs.frequent) < len(pairs.counts)
        and run.settings.min_count in pairs.counts
        and of_pairs == {Verdict.STRONG, Verdict.WEAK}
    )
    traps = (
        any(len(level.frequent) for level in larger)
        and any(len(level.candidates.pruned) for level in larger)
        and any(len(level.frequent) < len(level.counts) for level in larger)
    )
    return basics and (traps or not recipe.traps)


def item_names(kind: str, n: int, rng: Random) -> list[str]:
    """Sorted, so that the problem is the same in either language but for its names."""
    if kind == "letters":
        return list("abcdefgh"[:n])
    return sorted(rng.sample(say("practice.goods").split(), n), key=natural)
