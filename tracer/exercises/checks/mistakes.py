"""Known mistakes, each as the wrong function that a student who makes it would write."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import combinations

from tracer.exercises.checks import answers
from tracer.exercises.checks.cases import Case, Itemset
from tracer.exercises.checks.results import Answer, Counts
from tracer.exercises.mistakes import advice
from tracer.record.settings import JOINS, JoinKind
from tracer.words.catalogue import say


@dataclass(frozen=True)
class WrongFunction:
    kind: str
    answer: Callable[[Case], Answer]
    advice_key: str = ""  # where the advice for a written answer would not suit code
    finds_nothing: bool = False  # as when a tuple is looked up among frozensets, or the reverse

    def advice(self) -> str:
        return say(self.advice_key) if self.advice_key else advice(self.kind)


def of_join(join: JoinKind) -> list[WrongFunction]:
    def other_join(kind: JoinKind, case: Case) -> Counts:
        return dict.fromkeys(answers.joined(case, kind))

    def any_pair(case: Case) -> Counts:
        return {tuple(sorted({*a, *b})): None for a, b in combinations(case.rows, 2)}

    def all_combinations(case: Case) -> Counts:
        return dict.fromkeys(combinations(case.items, len(case.rows[0]) + 1) if case.rows else ())

    return [
        WrongFunction("pruned_early", lambda case: dict.fromkeys(answers.candidates(case))),
        WrongFunction("any_pair", any_pair, "checks.advice.any_pair"),
        WrongFunction("all_combinations", all_combinations),
        *(
            WrongFunction("wrong_join", partial(other_join, kind), "checks.advice.wrong_join")
            for kind in JOINS
            if kind != join
        ),
    ]


def of_prune() -> list[WrongFunction]:
    def keeping(test: Callable[[list[bool]], bool], size: int = 0) -> Callable[[Case], Counts]:
        """A prune whose `test` is told, for each subset in order, whether it is frequent."""
        return lambda case: {
            itemset: None
            for itemset in answers.joined(case)
            if test([each in case.rows for each in combinations(itemset, size or len(itemset) - 1)])
        }

    inverted, one_subset = "checks.advice.inverted", "checks.advice.one_subset"
    return [
        WrongFunction("skipped_prune", keeping(lambda _: True), "checks.advice.keeps_all", True),
        WrongFunction("keeps_nothing", keeping(lambda _: False), "checks.advice.keeps_none", True),
        WrongFunction("kept_for_pruned", keeping(lambda found: not all(found)), inverted),
        WrongFunction("kept_for_pruned", keeping(lambda found: not any(found)), inverted),
        WrongFunction("any_subset", keeping(any), "checks.advice.any_subset"),
        WrongFunction("one_subset", keeping(lambda found: found[0]), one_subset),
        WrongFunction("one_subset", keeping(lambda found: found[-1]), one_subset),
        *(
            WrongFunction("subset_size", keeping(all, size), "checks.advice.subset_size")
            for size in (1, 2, 3)
        ),
    ]


def of_support(share: bool) -> list[WrongFunction]:
    def counting(
        test: Callable[[set[str], set[str]], int], as_share: bool = share
    ) -> Callable[[Case], Fraction]:
        """A count whose `test` is given the itemset and one basket."""
        return lambda case: Fraction(
            sum(test(set(case.itemset), set(basket)) for basket in case.rows),
            len(case.rows) if as_share else 1,
        )

    return [
        WrongFunction("any_item", counting(lambda items, basket: bool(items & basket))),
        WrongFunction("exact_basket", counting(set.__eq__)),
        WrongFunction("proper_subset", counting(set.__lt__), "checks.advice.proper_subset"),
        WrongFunction("subset_reversed", counting(set.__ge__), "checks.advice.subset_reversed"),
        WrongFunction(
            "each_item",
            counting(lambda items, basket: len(items & basket)),
            "checks.advice.each_item",
        ),
        WrongFunction("count_for_share", counting(set.__le__, as_share=not share)),
    ]


def of_apriori() -> list[WrongFunction]:
    def only_sizes(sizes: Callable[[int], Iterable[int]]) -> Callable[[Case], Counts]:
        """A loop that returns only some levels. `sizes` is given the size of the last."""

        def answer(case: Case) -> Counts:
            found = answers.frequent(case)
            kept = set(sizes(max(map(len, found), default=0)))
            return {itemset: n for itemset, n in found.items() if len(itemset) in kept}

        return answer

    def up_to(size: int) -> Callable[[Case], Counts]:
        return only_sizes(lambda _: range(size + 1))

    def strict(case: Case) -> Counts:
        return answers.frequent(replace(case, min_count=case.min_count + 1))

    def shares(case: Case) -> dict[Itemset, float]:
        return {itemset: n / len(case.rows) for itemset, n in answers.frequent(case).items()}

    return [
        WrongFunction("strict", strict),
        WrongFunction("count_for_share", shares),
        WrongFunction("kept_infrequent", answers.counted, "checks.advice.kept_infrequent"),
        WrongFunction("only_last_level", only_sizes(lambda k: [k]), "checks.advice.only_last"),
        WrongFunction("no_last_level", only_sizes(range), "checks.advice.no_last"),
        WrongFunction(
            "no_first_level", only_sizes(lambda k: range(2, k + 1)), "checks.advice.no_first"
        ),
        *(
            WrongFunction("stopped_early", up_to(size), "checks.advice.stopped_early")
            for size in range(1, 6)
        ),
    ]
