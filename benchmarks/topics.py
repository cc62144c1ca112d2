"""Time measures, closed and maximal itemsets, and hash trees, each against the trace itself."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from timing import Lists, best, data_folder, dense, load, ms, print_table

import tracer
from tracer import Trace
from tracer.traced import Traced


def main(folder: Path) -> None:
    cases = [
        ("five transactions", [list(basket) for basket in tracer.example().baskets], 0.4, 0.7),
        ("groceries.csv", load(folder / "groceries.csv"), 0.001, 0.3),
        ("chess.dat", load(folder / "chess.dat"), 0.7, 0.99),
        ("generated, dense", dense(), 0.35, 0.85),
    ]
    tracer.example().itemsets()  # so that no timing includes the import of pandas
    for name, baskets, support, confidence in cases:
        title = f"{name}: support {support}, confidence {confidence}"
        print_table(title, ["call", "time", "× the trace"], rows(baskets, support, confidence))


def rows(baskets: Lists, support: float, confidence: float) -> Iterator[list[str]]:
    """The trace has no rule phase, so that closed itemsets are held to the shorter time."""
    base, trace = best(partial(tracer.apriori, baskets, support))
    yield ["the trace", ms(base), "1"]
    for name, call in calls(trace, tracer.apriori(baskets, support, confidence)).items():
        seconds, _ = best(call, patience=0.5)
        yield [name, ms(seconds), f"{seconds / base:.2f}"]


def calls(trace: Trace, ruled: Trace) -> dict[str, Callable[[], object]]:
    k = max(range(1, 20), key=lambda k: len(trace.level(k).candidates))
    found, tree, rules = trace.closed_and_maximal(), trace.hash_tree(k), ruled.rule_list()
    basket = max(trace.baskets[:100], key=len)
    return {
        "closed()": trace.closed,
        "maximal()": trace.maximal,
        "recover": lambda: repr(found.recover(trace.level(2).frequent[0])),
        "closed: first frame": lambda: middle_frame(trace.closed_and_maximal()),
        f"hash_tree({k}), {len(trace.level(k).candidates):,} candidates": lambda: trace.hash_tree(
            k
        ),
        f"walk, {len(basket)} items": lambda: tree.walk(basket),
        "hash tree: first frame": lambda: middle_frame(tree),
        f"rule_list(), {len(rules):,} rules": lambda: repr(Trace(ruled.run).rule_list()),
        "sort again": lambda: repr(ruled.rule_list(sort="cosine")),
        "open a rule": lambda: repr(rules[0]),
        "plot": lambda: rules.plot().rendered("svg"),
        "graph": lambda: rules.graph().rendered("svg"),
    }


def middle_frame(traced: Traced) -> object:
    return traced.script().frame(len(traced.steps) // 2)


if __name__ == "__main__":
    main(data_folder(__doc__))
