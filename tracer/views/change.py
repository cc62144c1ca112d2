"""What a change of data or settings added to a run's results, and what it removed."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from tracer.data.baskets import Baskets
from tracer.record.run import Run
from tracer.record.settings import Settings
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
        self.tested = 0 if run.rules is None else len(run.rules) - run.rules.skipped

    def ordered(self, items: frozenset[Hashable]) -> list[Hashable]:
        return sorted(items, key=self.run.baskets.code_of.__getitem__)

    def itemset(self, items: Any) -> str:
        return notation.itemset(self.ordered(items))

    def rule(self, sides: Any) -> str:
        return notation.rule(*map(self.ordered, sides))


def support_share(settings: Settings, baskets: int) -> Fraction:
    """The threshold as a share, whichever way it was given."""
    return settings.min_support or Fraction(settings.min_count, baskets)


def share_as_percent(share: Fraction) -> str:
    """With all its digits if they end, as those of a typed one do, and otherwise rounded.

    >>> share_as_percent(Fraction("0.3334")), share_as_percent(Fraction(1, 3))
    ('33.34%', '≈33.3%')
    """
    exact = notation.exact(share, as_percent=True)
    return exact if exact.endswith("%") else notation.percent(share)


def support_words(settings: Settings, baskets: int) -> Text:
    """The threshold both ways: "40% (count ≥ 2)"."""
    share = share_as_percent(support_share(settings, baskets))
    return say("explorer.support", share=share, count=settings.min_count)


def change(before: Results | None, after: Results) -> Text:
    """The totals; then what was changed, from what to what, and what that added and removed."""
    key = "explorer.totals_without_rules" if after.run.rules is None else "explorer.totals"
    totals = say(key, itemsets=len(after.itemsets), rules=len(after.rules))
    if before is None:
        return totals
    effects = [*_differences(before, after)] or [_no_difference(before, after)]
    return joined([totals, *_causes(before.run, after.run), *effects])


def _causes(before: Run, after: Run) -> Iterator[Text]:
    if not _hold_the_same(before.baskets, after.baskets):
        yield say("explorer.change.baskets")
    old, new = _dials(before), _dials(after)
    for dial in old:
        if old[dial] != new[dial]:
            yield say("explorer.change.dial", dial=say(dial), before=old[dial], after=new[dial])


def _hold_the_same(old: Baskets, new: Baskets) -> bool:
    return old is new or (
        old.items == new.items
        and np.array_equal(old.starts, new.starts)
        and np.array_equal(old.codes, new.codes)
    )


def _dials(run: Run) -> dict[str, str]:
    """Each setting in words, by the catalogue's key for its dial."""
    settings, confidence = run.settings, run.settings.min_confidence
    return {
        "explorer.dial.min_support": support_words(settings, run.total),
        "explorer.dial.min_confidence": (
            say("explorer.no_rules") if confidence is None else notation.exact(confidence)
        ),
        "explorer.dial.join": settings.join,
        "explorer.dial.consequents": settings.consequents,
        "explorer.dial.max_size": str(settings.max_size or say("explorer.any_size")),
    }


def _differences(before: Results, after: Results) -> Iterator[Text]:
    """What a run does not look for may still be frequent or strong, so it is only "not found"."""
    same_itemsets = before.run.settings.max_size == after.run.settings.max_size
    same_rules = same_itemsets and _rules_sought(before.run) == _rules_sought(after.run)
    keys = "explorer.change.itemsets_added", "explorer.change.itemsets_removed"
    if not same_itemsets:
        keys = "explorer.change.itemsets_found", "explorer.change.itemsets_not_found"
    yield from _only(keys[0], after.itemsets, before.itemsets, after.itemset)
    yield from _only(keys[1], before.itemsets, after.itemsets, before.itemset)
    keys = "explorer.change.rules_added", "explorer.change.rules_removed"
    if not same_rules:
        keys = "explorer.change.rules_found", "explorer.change.rules_not_found"
    yield from _only(keys[0], after.rules, before.rules, after.rule)
    yield from _only(keys[1], before.rules, after.rules, before.rule)


def _rules_sought(run: Run) -> str:
    if run.rules is None:
        return "none"
    return "single" if run.settings.consequents == "single" else "all"


def _no_difference(before: Results, after: Results) -> Text:
    if before.joined != after.joined:
        return say("explorer.change.same_but_joins", before=before.joined, after=after.joined)
    if before.tested != after.tested:
        return say("explorer.change.same_but_tests", before=before.tested, after=after.tested)
    return say("explorer.change.same")


def _only(
    key: str, these: dict[Any, None], not_those: dict[Any, None], name: Callable[[Any], str]
) -> Iterator[Text]:
    if found := [each for each in these if each not in not_those]:
        names = [name(each) for each in found[:_NAMED]]
        while len(names) > 1 and sum(map(len, names)) > _ROOM:
            names.pop()
        yield say(key, n=len(found), names=notation.some(names, len(found)))
