"""Reading, against the plain ways to do it: python benchmarks/reading.py DATA_FOLDER

The folder holds retail.dat, from the FIMI repository. The one-item-a-line files are made here.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from tracer.data.baskets import from_lists
from tracer.data.reading import read

ROWS, REPEATS = 500_000, 3


def compare(
    what: str, ours: Callable[[], object], plain: Callable[[], object], limit: float
) -> bool:
    """The best of a few runs of each, in turn, so that a busy machine slows both alike."""
    runs = [(seconds(ours), seconds(plain)) for _ in range(REPEATS)]
    best, plain_best = map(min, zip(*runs, strict=True))
    print(f"{what:<58} {best:5.2f} s  {best / plain_best:4.2f} × (limit {limit})")
    return best <= limit * plain_best


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def split_lines(path: Path) -> list[list[str]]:
    with path.open() as file:
        return [line.split() for line in file]


def group_with_pandas(path: Path) -> list[list[str]]:
    return pd.read_csv(path).groupby("Invoice")["Item"].apply(list).tolist()


def write_sales(path: Path, basket_size: int, with_details: bool) -> None:
    chance = random.Random(1)
    lines = ["Invoice,Item" + ",Quantity,Date,Price,Country" * with_details]
    invoice = 500_000
    for _ in range(ROWS):
        invoice += chance.random() < 1 / basket_size
        item = int(4000 ** chance.random())
        date = (
            f"2024-{invoice // 9000 % 12 + 1:02}-{invoice // 300 % 28 + 1:02} 09:{invoice % 60:02}"
        )
        details = f",{chance.randint(1, 12)},{date},{item % 900 / 100},Korea" * with_details
        lines.append(f"{invoice},product number {item}{details}")
    path.write_text("\n".join(lines) + "\n")


def main(folder: Path) -> bool:
    retail = folder / "retail.dat"
    lists = split_lines(retail)
    met = [
        compare("A list of lists / from_lists", lambda: read(lists), lambda: from_lists(lists), 1.2)
    ]
    lists.clear()
    met.append(
        compare(
            "retail.dat / splitting its lines", lambda: read(retail), lambda: split_lines(retail), 4
        )
    )
    with tempfile.TemporaryDirectory() as scratch:
        sales = Path(scratch, "sales.csv")
        for size, with_details in [(4, False), (20, False), (4, True), (20, True)]:
            write_sales(sales, size, with_details)
            what = f"{ROWS:,} rows, {6 if with_details else 2} columns, {size} a basket / pandas"
            met.append(compare(what, lambda: read(sales), lambda: group_with_pandas(sales), 1))
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
