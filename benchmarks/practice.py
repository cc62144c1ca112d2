"""Time making a problem, asking, marking and checking, beside one run of the five transactions."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations
from statistics import median
from time import process_time

from timing import ms, print_table

import tracer
from tracer.exercises.problems import RECIPES, problem
from tracer.widgets.practice import practice

SEEDS = range(500)


def times(calls: Iterable[Callable[[], object]]) -> list[float]:
    taken = []
    for call in calls:
        start = process_time()
        call()
        taken.append(process_time() - start)
    return taken


def prefix_join(previous: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    return [a + b[-1:] for a, b in combinations(previous, 2) if a[:-1] == b[:-1]]


def main() -> None:
    unit = median(times([tracer.example] * 50))
    problems = [problem("hard", seed) for seed in SEEDS[:50]]
    frequent = [each.question("frequent", k=2) for each in problems]
    runs = [each.question("run") for each in problems]
    jobs = {f"a problem, {d}": [partial(problem, d, seed) for seed in SEEDS] for d in RECIPES} | {
        "the question for a whole run": [partial(each.question, "run") for each in problems],
        "its key": [each.solution for each in runs],
        "marking it, all right": [partial(each.mark, each.answer) for each in runs],
        "marking a wrong L_2": [partial(each.mark, "ab ac") for each in frequent],
        "opening practice": [partial(practice, "hard", seed) for seed in SEEDS[:50]],
        "check_join": [partial(tracer.check_join, prefix_join)] * 5,
    }
    taken = {name: times(calls) for name, calls in jobs.items()}
    print_table(
        f"Practice (one run of the five transactions: {ms(unit)})",
        ["job", "median", "worst", "median, in runs"],
        ([job, ms(median(t)), ms(max(t)), f"{median(t) / unit:.1f}"] for job, t in taken.items()),
    )


if __name__ == "__main__":
    main()
