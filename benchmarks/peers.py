"""Time a full trace beside mlxtend, efficient-apriori and pyfim, and check that all agree.

Every library starts from the same list of baskets. Needs `requirements.txt`, and Linux.
"""

import resource
import signal
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import ceil, inf
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import efficient_apriori
import fim
import pandas as pd
from mlxtend import frequent_patterns
from mlxtend.preprocessing import TransactionEncoder
from timing import Lists, best, data_folder, dense, load, ms, print_table, sparse

import tracer
from tracer.engine.rules import try_rules

MEMORY = 6 << 30  # mlxtend's default mode would take hundreds of GB on retail.dat


def main(folder: Path) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    groceries, chess = load(folder / "groceries.csv"), load(folder / "chess.dat")
    cases = [
        ("groceries.csv", groceries, "0.01"),
        ("groceries.csv", groceries, "0.001"),
        ("chess.dat", chess, "0.7"),
        ("retail.dat", load(folder / "retail.dat"), "0.002"),
        ("generated, dense", dense(), "0.3"),
        ("generated, sparse", sparse(), "0.003"),
    ]
    header = ["data", "support", "itemsets", "trace", "with `itemsets()`", "mlxtend"]
    header += ["efficient-apriori", "pyfim", "faster Python peer ÷ ours", "pyfim ÷ our trace"]
    print_table("Frequent itemsets", header, itemset_rows(cases))

    header = ["data", "support", "confidence", "strong rules", "rule phase and `rules()`"]
    header += ["mlxtend", "efficient-apriori", "faster peer ÷ ours"]
    rule_cases = [("groceries.csv", groceries, "0.001", "0.5"), ("chess.dat", chess, "0.8", "0.9")]
    print_table("Rules", header, (rule_row(*case) for case in rule_cases))


def itemset_rows(cases: list[tuple[str, Lists, str]]) -> Iterator[list[str]]:
    ratios = []
    for name, baskets, support in cases:
        found, (trace, table, mlxtend, efficient, c) = time_itemsets(baskets, support)
        ratios.append((min(mlxtend, efficient) / table, c / trace))
        times = [shown(each) for each in (trace, table, mlxtend, efficient, c)]
        yield [name, support, f"{found:,}", *times, *(f"{each:.1f}×" for each in ratios[-1])]
    means = [f"**{geometric_mean(column):.1f}×**" for column in zip(*ratios, strict=True)]
    yield ["**geometric mean**", *[""] * 7, *means]


def time_itemsets(baskets: Lists, support: str) -> tuple[int, list[float]]:
    n, min_count = len(baskets), ceil(Fraction(support) * len(baskets))
    trace, _ = best(lambda: tracer.apriori(baskets, support))
    table, ours = best(lambda: tracer.apriori(baskets, support).itemsets())
    expected = dict(zip(ours.itemsets, ours["count"], strict=True))

    c, found = best(lambda: fim.apriori(baskets, supp=-min_count))
    in_all = {frozenset(each): n for each, count in expected.items() if count == n}  # it omits them
    assert in_all | {frozenset(each): count for each, count in found} == expected

    efficient, levels = best(lambda: efficient_itemsets(baskets, min_count))
    assert {frozenset(each): level[each] for level in levels.values() for each in level} == expected

    mlxtend = inf
    for low_memory in (True, False):
        call = partial(mlxtend_itemsets, baskets, min_count, low_memory)
        seconds, found = best_or_stopped(call, after=min(3 * efficient, 30) + 3)
        if found is not None:
            assert dict(zip(found.itemsets, (found.support * n).round(), strict=True)) == expected
        mlxtend = min(mlxtend, seconds)
    return len(expected), [trace, table, mlxtend, efficient, c]


def rule_row(name: str, baskets: Lists, support: str, confidence: str) -> list[str]:
    """Each library starts from the frequent itemsets, in its own form."""
    trace = tracer.apriori(baskets, support, confidence)
    run, n = trace.run, len(baskets)

    def our_rules() -> pd.DataFrame:
        tests = try_rules(run, Fraction(confidence))
        return tracer.Trace(replace(run, rules=tests)).rules()

    ours, table = best(our_rules)
    expected = set(zip(table.antecedents, table.consequents, strict=True))
    least = float(confidence) - 1e-9  # in floats, a rule right on the threshold can be lost

    itemsets = trace.itemsets()
    mlxtend, table = best(
        lambda: frequent_patterns.association_rules(itemsets, n, min_threshold=least)
    )
    assert set(zip(table.antecedents, table.consequents, strict=True)) == expected

    levels = efficient_itemsets(baskets, run.settings.min_count)
    efficient, rules = best(
        lambda: list(efficient_apriori.generate_rules_apriori(levels, least, n))
    )
    assert {(frozenset(rule.lhs), frozenset(rule.rhs)) for rule in rules} == expected

    times = [ms(each) for each in (ours, mlxtend, efficient)]
    ratio = f"{min(mlxtend, efficient) / ours:.1f}×"
    return [name, support, confidence, f"{len(expected):,}", *times, ratio]


def efficient_itemsets(baskets: Lists, min_count: int) -> Any:
    share = (min_count - 0.5) / len(baskets)  # half a basket lower, so that floats cannot matter
    return efficient_apriori.itemsets_from_transactions(baskets, share, max_length=99)[0]


def mlxtend_itemsets(baskets: Lists, min_count: int, low_memory: bool) -> Any:
    encoder = TransactionEncoder()
    table = pd.DataFrame(encoder.fit_transform(baskets), columns=encoder.columns_, copy=False)
    share = (min_count - 0.5) / len(baskets)
    return frequent_patterns.apriori(table, share, use_colnames=True, low_memory=low_memory)


def best_or_stopped(call: Callable[[], Any], after: float) -> tuple[float, Any]:
    """Like `best`, but a call that runs out of memory or has clearly lost takes for ever."""

    def stop(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, after + 2)
    try:
        return best(call, patience=1, most=5)
    except (MemoryError, TimeoutError):
        return inf, None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def shown(seconds: float) -> str:
    return "stopped" if seconds == inf else ms(seconds)


if __name__ == "__main__":
    main(data_folder(__doc__))
