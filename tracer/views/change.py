"""What a change of data or settings added to a run's results, and what it removed."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from tracer.record.run import Run
from tracer.views.dataframes import itemsets_frame, rules_frame
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.text import Text, joined

_NAMED, _ROOM = 6, 60


class Results:
    """A run's frequent itemsets and strong rules by their items, so any two runs compare."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.itemsets = dict.fromkeys(itemsets_frame(run)["itemsets"])
        self.rules: dict[Hashable, None] = {}
        if run.rules is not None:
            rules = rules_frame(run)
            self.rules = dict.fromkeys(zip(rules["antecedents"], rules["consequents"], strict=True))
        self.joined = sum(len(level.candidates.joined) for level in run.levels)

    def ordered(self, items: frozenset[Hashable]) -> list[Hashable]:
        return sorted(items, key=self.run.baskets.code_of.__getitem__)

    def itemset(self, items: Any) -> str:
        return notation.itemset(self.ordered(items))

    def rule(self, sides: Any) -> str:
        return notation.rule(*map(self.ordered, sides))


def change(before: Results | None, after: Results) -> Text:
    totals = say("explorer.totals", itemsets=len(after.itemsets), rules=len(after.rules))
    if before is None:
        return totals
    sentences = [
        *_only("itemsets_added", after.itemsets, before.itemsets, after.itemset),
        *_only("itemsets_removed", before.itemsets, after.itemsets, before.itemset),
        *_only("rules_added", after.rules, before.rules, after.rule),
        *_only("rules_removed", before.rules, after.rules, before.rule),
    ]
    if not sentences:
        key = "same" if before.joined == after.joined else "same_but_work"
        sentences = [say(f"explorer.change.{key}", before=before.joined, after=after.joined)]
    return joined([totals, *sentences])


def _only(
    key: str, these: dict[Any, None], not_those: dict[Any, None], name: Callable[[Any], str]
) -> Iterator[Text]:
    if found := [each for each in these if each not in not_those]:
        names = [name(each) for each in found[:_NAMED]]
        while len(names) > 1 and sum(map(len, names)) > _ROOM:
            names.pop()
        yield say(f"explorer.change.{key}", n=len(found), names=notation.some(names, len(found)))
