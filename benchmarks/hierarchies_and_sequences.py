"""GSP and the hierarchy calls, each beside plain Apriori on the same purchases.

The folder must also hold Groceries_dataset.csv (member, date, item).
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from timing import best, data_folder, load, ms, print_table

import tracer
from tracer.data.sequences import Sequences
from tracer.topics.hierarchy import hierarchy
from tracer.topics.sequences import gsp, read_sequences


def sequence_rows(name: str, data: Sequences, counts: list[int]) -> Iterator[list[str]]:
    merged = tracer.read([list(chain.from_iterable(own)) for own in data])
    for count in counts:
        seconds, run = best(partial(gsp, data, min_count=count, min_confidence=0.2))
        plain, _ = best(partial(tracer.apriori, merged, min_count=count))
        script = run.script()
        frame, _ = best(partial(script.frame, len(script) // 2), most=1)
        sizes = [f"{each:,}" for each in (count, len(run.steps), run.run.starts[-1])]
        table, _ = best(run.patterns)
        yield [name, *sizes, ms(seconds), f"{seconds / plain:.1f}×", ms(table), ms(frame)]


def hierarchy_rows(name: str, data: tracer.Baskets, support: str) -> Iterator[list[str]]:
    """The files come with no categories, so items go twenty to an aisle, and aisles twenty up."""
    aisles = {item: f"aisle {at // 20}" for at, item in enumerate(data.items)}
    floors = {aisle: f"floor {at // 400}" for at, aisle in enumerate(aisles.values())}
    tree = hierarchy(aisles | floors)
    plain, _ = best(partial(tracer.apriori, data, support, max_size=3))
    calls = {
        "roll_up": partial(tree.roll_up, data, 2),
        "climb": lambda: tree.climb(data, support).baskets,
        "mine": partial(tree.mine, data, support, max_size=3),
        "compare": partial(tree.compare, data, support, max_size=3),
    }
    for call, run in calls.items():
        seconds, _ = best(run)
        yield [name, support, call, ms(seconds), f"{seconds / plain:.1f}×"]


def main() -> None:
    folder = data_folder(__doc__)
    reading, members = best(partial(read_sequences, folder / "Groceries_dataset.csv"))
    print(f"Reading Groceries_dataset.csv by member and date: {ms(reading)}")
    retail = load(folder / "retail.dat")
    fives = read_sequences([retail[at : at + 5] for at in range(0, len(retail), 5)])
    print_table(
        "GSP with rules; the ratio is to Apriori on each customer's baskets merged",
        ["data", "min_count", "steps", "frequent", "time", "ratio", "patterns()", "a frame"],
        chain(
            sequence_rows("Groceries_dataset.csv", members, [200, 40, 10, 5]),
            sequence_rows("retail.dat, 5 baskets a customer", fives, [900, 350, 180]),
        ),
    )
    print_table(
        "Hierarchies, to size 3; the ratio is to Apriori on the plain items",
        ["data", "min_support", "call", "time", "ratio"],
        chain.from_iterable(
            hierarchy_rows(name, tracer.read(folder / name), "1%")
            for name in ("groceries.csv", "retail.dat")
        ),
    )


if __name__ == "__main__":
    main()
