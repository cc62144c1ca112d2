"""Time small runs, huge runs, single steps and refusals. Needs Linux, to measure and cap memory."""

import random
import resource
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

from timing import Lists, best, data_folder, load, ms, print_table

import tracer
from tracer.engine.refusal import TooLarge
from tracer.record.settings import JOINS

CAP = 2 << 30
ONE_BASKET = "one 30-item basket"
TOO_LARGE: list[tuple[str, dict[str, Any]]] = [
    (ONE_BASKET, {"min_count": 1}),
    ("chess.dat", {"min_support": 0.1}),
    ("retail.dat", {"min_count": 1}),
    ("chess.dat", {"min_support": 0.6, "min_confidence": 0.1}),
    ("groceries.csv", {"min_count": 1}),
]


def main(folder: Path) -> None:
    groceries, chess, retail = (
        load(folder / name) for name in ("groceries.csv", "chess.dat", "retail.dat")
    )
    cases = [
        ("the five transactions", [list(each) for each in tracer.example().baskets], 0.4),
        ("groceries.csv", groceries, 0.001),
        ("chess.dat", chess, 0.7),
        ("retail.dat", retail, 0.002),
    ]
    header = ["data", "support", "prefix", "overlap ÷ prefix", "extend ÷ prefix"]
    print_table("The three joins", header, (join_row(*case) for case in cases))

    header = ["data", "steps", "call", "first", "median", "slowest"]
    rows = [*step_rows("chess.dat", chess, 0.78), *step_rows("retail.dat", retail, 0.002)]
    print_table("One step of a long run", header, rows)

    header = ["retail.dat at 0.2%", "time", "÷ once", "memory beyond the input"]
    print_table("Ten times the baskets", header, tenfold_rows(retail))

    header = ["data", "settings", "join", "refused in", "peak memory", "level", "fits with"]
    refused = [(folder, *case, join) for case in TOO_LARGE for join in JOINS]
    with get_context("spawn").Pool(1, maxtasksperchild=1) as alone:
        rows = alone.starmap(refusal_row, refused, chunksize=1)
    print_table("Refusals under a 2 GB cap", header, rows)


def join_row(name: str, baskets: Lists, support: float) -> list[str]:
    prefix, *others = (best(partial(tracer.apriori, baskets, support, join=j))[0] for j in JOINS)
    return [name, str(support), ms(prefix), *(f"{each / prefix:.1f}×" for each in others)]


def step_rows(name: str, baskets: Lists, support: float) -> Iterator[list[str]]:
    """Each kind of call gets a new trace, so that what it works out on first use is timed too."""
    rng = random.Random(1)
    sample = tracer.apriori(baskets, support, 0.5)
    steps, frequent = len(sample.steps), sample.level(3).frequent

    def step(trace: tracer.Trace) -> object:
        return str(trace.steps[rng.randrange(steps)])

    def itemset(trace: tracer.Trace) -> object:
        return trace.why({*rng.choice(frequent), *rng.sample(rng.choice(baskets), 1)})

    def rule(trace: tracer.Trace) -> object:
        *antecedent, consequent = rng.choice(frequent)
        return trace.why(antecedent, [consequent])

    calls = {"`str(steps[i])`": step, "`why(itemset)`": itemset, "`why(x, y)`": rule}
    for label, call in calls.items():
        trace = tracer.apriori(baskets, support, 0.5)
        times = [seconds(partial(call, trace)) for _ in range(500)]
        yield [name, f"{steps:,}", label, *map(ms, (times[0], median(times), max(times)))]


def tenfold_rows(once: Lists) -> Iterator[list[str]]:
    # New strings, as a file ten times as long would give: the same ones would stay in the cache.
    tenfold = [" ".join(basket).split() for _ in range(10) for basket in once]
    times = []
    for baskets in (once, tenfold):
        run = partial(tracer.apriori, baskets, 0.002)
        times.append(best(run, patience=4)[0])
        tracemalloc.start()
        run()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        ratio = f"{times[-1] / times[0]:.1f}×"
        yield [f"{len(baskets):,} baskets", ms(times[-1]), ratio, f"{peak >> 20:,} MB"]


def refusal_row(folder: Path, name: str, settings: dict[str, Any], join: str) -> list[str]:
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    baskets = [list(map(str, range(30)))] if name == ONE_BASKET else load(folder / name)
    start = process_time()
    try:
        tracer.apriori(baskets, join=join, **settings)
    except TooLarge as error:
        taken, peak = process_time() - start, peak_memory()
        fixes = [f"max_size={error.max_size}"]
        fixes += [f"min_support={float(error.min_support)}"] if error.min_support else []
        written = ", ".join(f"{option}={value}" for option, value in settings.items())
        return [name, written, join, ms(taken), peak, str(error.k), " or ".join(fixes)]
    raise AssertionError(f"{name} was not refused")


def peak_memory() -> str:
    """Of this process alone: `getrusage` would include the peak of the one that started it."""
    kilobytes = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    return f"{int(kilobytes) >> 10:,} MB"


def seconds(call: Callable[[], object]) -> float:
    start = process_time()
    call()
    return process_time() - start


if __name__ == "__main__":
    main(data_folder(__doc__))
