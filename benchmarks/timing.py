"""What the benchmarks share: their data, their clock and their tables."""

import gc
import random
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from time import process_time
from typing import TypeVar

T = TypeVar("T")
Lists = list[list[str]]


def data_folder(about: str | None) -> Path:
    parser = ArgumentParser(description=about)
    parser.add_argument("folder", type=Path, help="holds groceries.csv, chess.dat and retail.dat")
    folder: Path = parser.parse_args().folder
    return folder


def load(path: Path) -> Lists:
    """A basket a line, read without our reader so that every library gets plain lists."""
    between = "," if path.suffix == ".csv" else None
    return [line.split(between) for line in path.read_text(encoding="utf-8").splitlines()]


def dense(baskets: int = 5000, items: int = 40, seed: int = 1) -> Lists:
    """Each item is in its own share of the baskets, from 20% to 90%."""
    rng = random.Random(seed)
    shares = {f"I{n}": rng.uniform(0.2, 0.9) for n in range(items)}
    return [[item for item in shares if rng.random() < shares[item]] for _ in range(baskets)]


def sparse(baskets: int = 50_000, items: int = 2000, seed: int = 1) -> Lists:
    """Each basket is two of 500 patterns and five stray items, of which a few are popular."""
    rng = random.Random(seed)
    names = [f"I{n}" for n in range(items)]
    popularity = list(accumulate(1 / (n + 10) for n in range(items)))
    patterns = [rng.sample(names, rng.randint(2, 5)) for _ in range(500)]

    def basket() -> list[str]:
        strays = rng.choices(names, cum_weights=popularity, k=5)
        return list(dict.fromkeys(rng.choice(patterns) + rng.choice(patterns) + strays))

    return [basket() for _ in range(baskets)]


def best(call: Callable[[], T], patience: float = 1.5, most: int = 15) -> tuple[float, T]:
    """The least processor time of as many calls as start within `patience` seconds; a result."""
    times: list[float] = []
    while True:
        gc.collect()
        start = process_time()
        result = call()
        times.append(process_time() - start)
        if sum(times) > patience or len(times) == most:
            return min(times), result
        del result


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
