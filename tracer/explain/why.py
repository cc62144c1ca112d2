"""The answer to "why?" for any itemset or rule, followed down to the count that caused it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from tracer.data.baskets import Codes
from tracer.explain.sentences import basket_ids, kin, listed, sentence
from tracer.record.fate import Fate, also_lacking, blamed_for, chain, decided_at, find_rule
from tracer.record.history import History, count_step, rule_step
from tracer.record.run import Run, Verdict
from tracer.record.steps import Rule
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Shown


@dataclass(frozen=True, repr=False)
class Why(Shown):
    """`outcome` is frequent, infrequent, pruned, never or beyond for an itemset, and strong,
    weak, skipped or untested for a rule. `step` is the index of the step that decided it. For
    an itemset that was never generated, that is the first step to rule out one of its subsets."""

    outcome: str
    step: int
    sentences: tuple[str, ...]

    def blocks(self) -> Iterable[Block]:
        return self.sentences


def why_itemset(history: History, codes: Codes) -> Why:
    fates = chain(history.run, codes)
    sentences = [*_causes(history.run, fates), *_asides(history.run, fates)]
    return Why(fates[0].outcome, decided_at(history, fates[0]), tuple(sentences))


def why_rule(history: History, antecedent: Codes, consequent: Codes) -> Why:
    run = history.run
    check_sides(run, antecedent, consequent, "why.no_side")
    at = find_rule(run, antecedent, consequent)
    if at is not None and run.rules is not None:
        outcome = Verdict(run.rules.verdict[at]).name.lower()
        return Why(outcome, history.start("rules") + at, (sentence(rule_step(run, run.rules, at)),))

    fates = chain(run, tuple(sorted(antecedent + consequent)))
    rule = notation.rule(run.baskets.named(antecedent), run.baskets.named(consequent))
    step, causes = decided_at(history, fates[0]), []
    if fates[0].outcome != "frequent":
        key, causes = "infrequent", list(_causes(run, fates))
    elif run.rules is None:
        key = "no_phase"
    else:
        key, step = "single", history.start("rules_start")
    reason = say(f"why.rule.{key}", rule=rule, itemset=_name(run, fates[0].codes))
    return Why("untested", step, (reason, *causes, _worked_anyway(run, antecedent, consequent)))


def check_sides(run: Run, antecedent: Codes, consequent: Codes, no_side: str) -> None:
    """Refuse what is no rule. `no_side` is the message that shows how to write the caller's."""
    if not antecedent or not consequent:
        raise TracerError(say(no_side))
    if shared := sorted(set(antecedent) & set(consequent)):
        raise TracerError(say("why.both_sides", shared=_name(run, tuple(shared))))


def _causes(run: Run, fates: list[Fate]) -> Iterator[str]:
    """A sentence or two for each link of the chain, and one for its end."""
    values = {"total": len(run.baskets), "min_count": run.settings.min_count}
    for fate, cause in pairwise(fates):
        name, blamed = _name(run, fate.codes), blamed_for(run, fate, cause)
        if blamed is None:
            yield _beyond(run, fate)
        else:
            link = {"itemset": name, "cause": _name(run, blamed), "below": len(blamed)}
            if fate.outcome == "never":
                overlap = run.settings.join == "overlap" and len(fate.codes) > 2
                key = "why.never.overlap" if overlap else "why.never.parents"
                made_from = [_name(run, each) for each in run.parents(fate.codes)[:2]]
                yield say(key, **link, parents=made_from)
            elif blamed == cause.codes and cause.count is not None:
                yield say("why.pruned.counted", **link, **values, count=cause.count)
                return
            else:
                yield say("why.pruned.further", **link)
        if blamed != cause.codes:
            yield say("why.ruled_out", itemset=name, cause=_name(run, cause.codes))

    last, name = fates[-1], _name(run, fates[-1].codes)
    if not last.codes:
        yield say("why.empty", **values)
    elif last.outcome == "pruned":
        related = run.baskets.named(run.levels[1].candidates.related_in(last.codes))
        yield say("why.pruned.related", itemset=name, **kin(related))
    elif last.count is None:
        yield _beyond(run, last)
    else:
        share = notation.percent(Fraction(last.count, len(run.baskets)))
        yield say(f"why.{last.outcome}", itemset=name, count=last.count, share=share, **values)


def _beyond(run: Run, fate: Fate) -> str:
    sizes = {"k": len(fate.codes), "max_size": run.settings.max_size}
    return say("why.beyond", itemset=_name(run, fate.codes), **sizes)


def _asides(run: Run, fates: list[Fate]) -> Iterator[str]:
    """The rest of the evidence on the itemset that was asked about."""
    asked, k = fates[0], len(fates[0].codes)
    if others := [run.baskets.named(each) for each in also_lacking(run, fates)]:
        names = {"itemset": _name(run, asked.codes), "others": listed(others, room=200)}
        yield say("why.also_missing", **names, n=len(others), below=k - 1)
    if asked.count is None:
        count, name = len(run.baskets.holding(asked.codes)), _name(run, asked.codes)
        yield say("why.uncounted", itemset=name, count=count, total=len(run.baskets))
    elif asked.count and asked.candidate is not None:
        held = count_step(run, k, asked.candidate).baskets
        yield say("why.held_by", count=asked.count, baskets=basket_ids(held, most=12))


def _worked_anyway(run: Run, antecedent: Codes, consequent: Codes) -> str:
    rule = untried_rule(run, antecedent, consequent)
    if not rule.antecedent_count:
        return say("why.rule.undefined", antecedent=_name(run, antecedent))
    if not rule.consequent_count:
        return say("steps.rule.untested", working=f"0/{rule.antecedent_count} = 0")
    return sentence(rule)


def untried_rule(run: Run, antecedent: Codes, consequent: Codes) -> Rule:
    """Any rule's counts, taken from the baskets, with no verdict."""
    baskets, union = run.baskets, tuple(sorted(antecedent + consequent))
    return Rule(
        baskets.named(antecedent),
        baskets.named(consequent),
        baskets.named(union),
        count=len(baskets.holding(union)),
        antecedent_count=len(baskets.holding(antecedent)),
        consequent_count=len(baskets.holding(consequent)),
        total=len(baskets),
        min_confidence=run.settings.min_confidence,
        verdict=None,
    )


def _name(run: Run, codes: Codes) -> str:
    return notation.itemset(run.baskets.named(codes))
