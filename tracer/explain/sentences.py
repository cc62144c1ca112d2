"""Each step as a teacher would say it, with the actual numbers."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any

from tracer.data.baskets import Itemset
from tracer.record import steps
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.notation import decimal, equals, exact, itemset, percent
from tracer.words.text import Text, joined

_ROOM = 80  # characters that a list may take up in a sentence


def sentence(step: steps.Step) -> Text:
    match step:
        case steps.Threshold():
            return threshold(step)
        case steps.Join():
            return _join(step)
        case steps.NoJoin():
            return _no_join(step)
        case steps.Prune():
            return _prune(step)
        case steps.CandidatesDone():
            return _candidates(step)
        case steps.Count():
            return _count(step)
        case steps.FrequentDone(k, candidates, found):
            key = "steps.frequent.some" if found else "steps.frequent.none"
            return say(
                key, k=k, candidates=candidates, n=len(found), itemsets=listed(found, room=160)
            )
        case steps.Stop(k, reason, frequent):
            return say(f"steps.stop.{reason if frequent else 'nothing_at_all'}", **vars(step))
        case steps.RulesStart(rules=rules, consequents=way):
            values = vars(step) | {"min_confidence": exact(step.min_confidence)}
            return say(f"steps.rules_start.{way if rules else 'none'}", **values)
        case steps.Rule():
            return _rule(step)
        case steps.RuleSkipped(failed=failed):
            shown = {"rule": rule_name(step), "failed": rule_name(failed)}
            return say("steps.rule.skipped", **shown, working=confidence(failed))
        case steps.RulesDone(skipped=skipped, strong=strong):
            key = "none" if not strong else "skipped" if skipped else "some"
            values = vars(step) | {"min_confidence": exact(step.min_confidence)}
            return say(f"steps.rules_done.{key}", **values)
    raise TypeError(f"no sentence for a {type(step).__name__}")


def listed(
    itemsets: Sequence[Any], room: int = _ROOM, write: Callable[[Any], str] = itemset
) -> Text:
    """As many itemsets as fit in `room` characters, and how many more there are."""
    shown: list[str] = []
    for each in map(write, itemsets):
        room -= len(each) + 2
        if shown and room < 0:
            break
        shown.append(each)
    return notation.some(shown, len(itemsets))


def basket_ids(ids: Sequence[Hashable], most: int = 8) -> Text:
    return notation.some([notation.name(each) for each in ids[:most]], len(ids))


def kin(related: Itemset) -> dict[str, Text]:
    """An item and its ancestor, for a sentence."""
    return {"item": item_name(related[0]), "ancestor": item_name(related[1])}


def item_name(item: Hashable) -> Text:
    return Text([(notation.name(item), "name")])


def rule_name(step: steps.Rule | steps.RuleSkipped) -> Text:
    return notation.rule(step.antecedent, step.consequent)


def confidence(rule: steps.Rule) -> str:
    """3/4 = 0.75"""
    return f"{rule.count}/{rule.antecedent_count} {equals(rule.confidence, rule.min_confidence)}"


def threshold(step: steps.Threshold, topic: str = "steps") -> Text:
    """In the words of the catalogue `topic`."""
    values: dict[str, object] = {"min_count": step.min_count, "total": step.total}
    if step.min_support is None:
        key = "impossible" if step.min_count > step.total else "count"
        share = percent(Fraction(step.min_count, step.total))
        return say(f"{topic}.threshold.{key}", share=share, **values)
    product = step.min_support * step.total
    return say(
        f"{topic}.threshold.{'share' if product == step.min_count else 'rounded'}",
        share=exact(step.min_support, as_percent=True),
        product=decimal(product, apart_from=Fraction(round(product))),
        **values,
    )


def _join(step: steps.Join) -> Text:
    key = "singles" if step.k == 2 else "duplicate" if step.duplicate else step.kind
    left, right = map(itemset, step.parents)
    made, shared = itemset(step.itemset), itemset(step.shared)
    return say(f"steps.join.{key}", left=left, right=right, itemset=made, shared=shared)


def _no_join(step: steps.NoJoin) -> Text:
    return say(
        f"steps.no_join.{step.kind}",
        itemset=itemset(step.itemset),
        others=listed(step.others),
        n=len(step.others),
        prefix=itemset(step.itemset[:-1]),
        shared=step.k - 2,
        k=step.k,
    )


def _prune(step: steps.Prune) -> Text:
    if step.related:
        return say("steps.prune.related", itemset=itemset(step.itemset), **kin(step.related))
    pair = "pair" if step.related is None else "unrelated"
    key = "pruned" if step.pruned else pair if step.k == 2 else "kept"
    if step.k > 2 and (step.k - 1) * len(itemset(step.itemset)) > _ROOM:
        key += "_briefly"  # the subsets would bury the point; the step itself lists them
    return say(
        f"steps.prune.{key}",
        k=step.k,
        itemset=itemset(step.itemset),
        subsets=listed(step.subsets, room=120),
        missing=listed(step.missing, room=120),
        n=len(step.missing),
        below=step.k - 1,
    )


def _candidates(step: steps.CandidatesDone) -> Text:
    n = len(step.itemsets)
    if step.k == 1:
        key = "first" if n else "no_items"
    elif n:
        key = "all_kept" if n == step.joined else "some_pruned"
    else:
        key = "all_pruned" if step.joined else "nothing_joined"
    sizes = {"n": n, "joined": step.joined, "pruned": step.joined - n}
    shown = listed(step.itemsets, room=110)
    return say(f"steps.candidates.{key}", k=step.k, below=step.k - 1, itemsets=shown, **sizes)


def _count(step: steps.Count) -> Text:
    if step.frequent:
        key = "just" if step.count == step.min_count else "frequent"
    else:
        key = "infrequent" if step.count else "nowhere"
    shown = {"itemset": itemset(step.itemset), "baskets": basket_ids(step.baskets)}
    return say(f"steps.count.{key}", **vars(step) | shown, share=percent(step.support))


def _rule(rule: steps.Rule) -> Text:
    sides = {"antecedent": itemset(rule.antecedent), "consequent": itemset(rule.consequent)}
    shares = [_share(count, rule.total) for count in (rule.count, rule.antecedent_count)]
    value = equals(rule.confidence, rule.min_confidence)
    verdict = say(
        f"steps.rule.{'untested' if rule.verdict is None else rule.verdict.name.lower()}",
        working=f"{rule.count}/{rule.antecedent_count} = {'/'.join(shares)} {value}",
        min_confidence=exact(rule.min_confidence or Fraction(0)),
    )
    ratio = (
        f"{_share(rule.count, rule.antecedent_count)}/{_share(rule.consequent_count, rule.total)}"
    )
    meaning = "positive" if rule.lift > 1 else "negative" if rule.lift < 1 else "independent"
    lift = say(f"steps.rule.{meaning}", working=f"{ratio} {equals(rule.lift, Fraction(1))}")
    return joined(
        [say("steps.rule.confidence", **vars(rule) | sides, rule=rule_name(rule)), verdict, lift]
    )


def _share(part: int, whole: int) -> str:
    """A term of a calculation: 0.6, or (2/3) where a decimal would make the sum untrue."""
    shown = decimal(Fraction(part, whole))
    return f"({part}/{whole})" if shown.startswith("≈") else shown
