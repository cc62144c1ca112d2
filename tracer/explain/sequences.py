"""GSP's steps and its "why" in words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tracer.data.baskets import Codes
from tracer.data.sequences import Pattern, written
from tracer.explain.evidence import first_rows
from tracer.explain.sentences import basket_ids, item_name, listed, threshold
from tracer.explain.sentences import sentence as apriori_sentence
from tracer.explain.why import Why
from tracer.record import sequence_steps as steps
from tracer.record.fate import Fate, also_lacking, blamed_for, chain
from tracer.record.lazy import Lazy
from tracer.record.sequence_history import SequenceHistory
from tracer.record.sequences import SequenceRun, parents
from tracer.record.steps import Step, Stop, Threshold
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Table
from tracer.words.notation import equals, exact, percent
from tracer.words.text import Text, joined


def sentence(step: Step) -> Text:
    match step:
        case Threshold():
            return threshold(step, "sequences")
        case steps.SequenceJoin(k, made, (left, right), shared):
            key = f"{'singles' if k == 2 else 'longer'}_{'later' if step.later else 'together'}"
            names = _written(sequence=made, left=left, right=right, shared=shared)
            return say(f"sequences.join.{key}", **names, added=item_name(step.added))
        case steps.NoPartner(k, sequence, rest):
            return say("sequences.join.none", **_written(sequence=sequence, rest=rest), below=k - 1)
        case steps.SequencePrune(k, sequence, every, missing):
            key = "pruned" if missing else "pair" if k == 2 else "kept"
            names = {"sequence": written(sequence), "subsequences": some(missing or every)}
            return say(f"sequences.prune.{key}", **names, n=len(missing), below=k - 1)
        case steps.TableDone(letter, k, of, left):
            key = "first" if (letter, k) == ("C", 1) else "some"
            key = key if left else "none" if of or k == 1 else "nothing_joined"
            sizes = {"k": k, "below": k - 1, "of": of, "n": len(left), "gone": of - len(left)}
            return say(f"sequences.{letter}.{key}", **sizes, sequences=some(left, 110))
        case steps.SequenceCount(count=count):
            key = "frequent" if step.frequent else "infrequent" if count else "nobody"
            names = {"sequence": written(step.sequence), "customers": basket_ids(step.customers, 6)}
            return say(f"sequences.count.{key}", **vars(step) | names, share=percent(step.support))
        case Stop(reason=reason, frequent=frequent):
            key = (
                "nothing_at_all" if not frequent else "max_size" if reason == "max_size" else "done"
            )
            return say(f"sequences.stop.{key}", **vars(step))
        case steps.CutsStart(rules, least):
            key = "start" if rules else "none"
            return say(f"sequences.rule.{key}", rules=rules, min_confidence=exact(least))
        case steps.SequenceRule():
            return _rule(step)
    return apriori_sentence(step)


def evidence(step: Step) -> Iterator[Block]:
    match step:
        case steps.SequencePrune(k, _, every, missing):
            rows = [
                (written(each), say("tables.no" if each in missing else "tables.yes"))
                for each in every
            ]
            yield Table(
                (say("sequences.column.subsequence"), say("tables.in_table", k=k - 1)), rows
            )
        case steps.TableDone(sequences=left):
            listing = Lazy(len(left), lambda i: [written(left[i])])
            yield from first_rows([say("sequences.column.sequence")], listing)


def some(patterns: Sequence[Pattern], room: int = 90) -> Text:
    return listed(patterns, room, written)


def rule_name(before: Pattern, after: Pattern) -> Text:
    return Text([(f"{written(before)} ⇒ {written(after)}", "name")])


def confidence(rule: steps.SequenceRule) -> str:
    return f"{rule.count}/{rule.antecedent_count} {equals(rule.confidence, rule.min_confidence)}"


def why_sequence(history: SequenceHistory, tokens: Codes) -> Why:
    if not tokens:
        raise TracerError(say("sequences.why.empty"))
    run = history.run
    fates, name = chain(run, tokens), written(history.named(tokens))
    sentences = list(_causes(history, fates))
    if others := [history.named(each) for each in also_lacking(run, fates)]:
        values = {"others": some(others, 200), "n": len(others), "below": len(tokens) - 1}
        sentences.append(say("sequences.why.also_missing", sequence=name, **values))
    if fates[0].count is None:
        count = len(run.sequences.holding(tokens))
        sentences.append(
            say("sequences.why.uncounted", sequence=name, count=count, total=run.total)
        )
    elif (number := run.number(tokens)) is not None:
        sentences.append(_maximal(run, number))
    return Why(fates[0].outcome, history.decided_at(fates[0]), tuple(sentences))


def why_rule(history: SequenceHistory, before: Codes, after: Codes) -> Why:
    if not before or not after:
        raise TracerError(say("sequences.why.empty"))
    run, named = history.run, history.named
    if (at := history.find_rule(before, after)) is not None and run.rules is not None:
        rule = history.rule(run.rules, at)
        return Why("strong" if rule.strong else "weak", history.start("rules") + at, (_rule(rule),))
    fates = chain(run, before + after)
    names = {"rule": rule_name(named(before), named(after))}
    if fates[0].outcome == "frequent":
        sentences = [say("why.rule.no_phase", **names)]
    else:
        sentences = [say("sequences.why.no_rule", **names), *_causes(history, fates)]
    whole, first = (len(run.sequences.holding(each)) for each in (before + after, before))
    if first:
        untried = steps.SequenceRule(named(before), named(after), whole, first, None, None)
        sentences.append(_rule(untried))
    return Why("untested", history.decided_at(fates[0]), tuple(sentences))


def _causes(history: SequenceHistory, fates: list[Fate]) -> Iterator[Text]:
    """A sentence or two for each link of the chain, and one for its end."""
    named, last = history.named, fates[-1]
    for fate, cause in pairwise(fates):
        blamed = blamed_for(history.run, fate, cause)
        if blamed is None:
            yield _beyond(history, fate)
        else:
            left, right = map(named, parents(fate.codes))
            names = _written(
                sequence=named(fate.codes), cause=named(blamed), left=left, right=right
            )
            key = "sequences.why.never" if fate.row is None else "sequences.why.pruned"
            yield say(key, **names, below=len(blamed))
        if blamed != cause.codes:
            names = _written(sequence=named(fate.codes), cause=named(cause.codes))
            yield say("sequences.why.ruled_out", **names)
    if last.candidate is None:
        yield _beyond(history, last)
    else:
        yield sentence(history.tally(len(last.codes), last.candidate))


def _beyond(history: SequenceHistory, fate: Fate) -> Text:
    sizes = {"k": len(fate.codes), "max_size": history.run.settings.max_size}
    return say("sequences.why.beyond", sequence=written(history.named(fate.codes)), **sizes)


def _maximal(run: SequenceRun, number: int) -> Text:
    if (witness := int(run.witnesses[number])) >= 0:
        return say("sequences.why.within", longer=written(run.sequences.named(run.codes(witness))))
    at_cap = len(run.codes(number)) == run.settings.max_size
    return say("sequences.why.longest" if at_cap else "sequences.why.maximal")


def _rule(rule: steps.SequenceRule) -> Text:
    names = _written(before=rule.antecedent, after=rule.consequent)
    counts = {"count": rule.count, "first": rule.antecedent_count}
    said = say(
        "sequences.rule.counts", rule=rule_name(rule.antecedent, rule.consequent), **names, **counts
    )
    key = "untested" if rule.strong is None else "strong" if rule.strong else "weak"
    least = "" if rule.min_confidence is None else exact(rule.min_confidence)
    return joined([said, say(f"steps.rule.{key}", working=confidence(rule), min_confidence=least)])


def _written(**patterns: Pattern) -> dict[str, Text]:
    return {name: written(pattern) for name, pattern in patterns.items()}
