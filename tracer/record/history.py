"""A whole run as steps: the threshold, each level, the stop, and the rules."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from tracer.record.generation import JoinSteps, candidate_chapters, itemsets
from tracer.record.lazy import Lazy
from tracer.record.run import RuleTests, Run, Search, Verdict, place
from tracer.record.steps import (
    Count,
    FrequentDone,
    Narrator,
    Rule,
    RulesDone,
    RuleSkipped,
    RulesStart,
    Stop,
    StopReason,
    Threshold,
)
from tracer.record.timeline import Chapter, Timeline


class History(Timeline):
    """The steps of a run."""

    def __init__(self, run: Run, narrator: Narrator) -> None:
        self.run = run
        self.joins = {
            k: JoinSteps(run.baskets.named, level.candidates.joins)
            for k, level in enumerate(run.levels, 1)
            if level.candidates.joins is not None
        }
        super().__init__(self._chapters(), narrator)

    def _chapters(self) -> Iterable[Chapter]:
        run, settings = self.run, self.run.settings
        threshold = Threshold(settings.min_support, settings.min_count, len(run.baskets))
        yield Chapter("threshold", 1, 1, lambda _: threshold)
        for k, level in enumerate(run.levels, 1):
            yield from candidate_chapters(run.baskets.named, level.candidates, self.joins.get(k))
            if len(level.counts):
                yield Chapter("count", k, len(level.counts), partial(count_step, run, k))
                yield Chapter("frequent", k, 1, partial(_frequent_step, run, k))
        yield Chapter("stop", len(run.levels), 1, lambda _: stop_step(run))
        if run.rules is not None and settings.min_confidence is not None:
            yield from _rule_chapters(run, run.rules, settings.min_confidence)


def count_step(run: Run, k: int, at: int) -> Count:
    """The count of the candidate at this position of C_k."""
    level, baskets = run.levels[k - 1], run.baskets
    codes = level.candidates.joined[level.candidates.kept[at]].tolist()
    held = baskets.holding(codes)
    return Count(
        k,
        baskets.named(codes),
        baskets=Lazy(len(held), lambda i: baskets.ids[int(held[i])]),
        count=int(level.counts[at]),
        total=len(baskets),
        min_count=run.settings.min_count,
        frequent=place(level.passed, at) is not None,
    )


def stop_step(run: Search) -> Stop:
    last = run.levels[-1]
    reason: StopReason = "nothing_frequent"
    if len(last.frequent):
        reason = "max_size"
    elif not len(last.counts) and len(run.levels) > 1:
        reason = "all_pruned" if len(last.candidates.joined) else "nothing_joined"
    return Stop(len(run.levels), reason, run.starts[-1])


def rule_step(run: Run, rules: RuleTests, at: int) -> Rule | RuleSkipped:
    if rules.verdict[at] != Verdict.SKIPPED:
        return tested_rule(run, rules, at)
    rule = tested_rule(run, rules, at)
    failed = tested_rule(run, rules, failed_test(run, rules, at))
    return RuleSkipped(rule.antecedent, rule.consequent, rule.itemset, failed)


def tested_rule(run: Run, rules: RuleTests, at: int) -> Rule:
    parts = [int(side[at]) for side in (rules.antecedent, rules.consequent, rules.itemset)]
    antecedent, consequent, itemset = (run.baskets.named(run.codes(part)) for part in parts)
    antecedent_count, consequent_count, count = run.counts[parts].tolist()
    return Rule(
        antecedent,
        consequent,
        itemset,
        count,
        antecedent_count,
        consequent_count,
        len(run.baskets),
        run.settings.min_confidence,
        Verdict(int(rules.verdict[at])),
    )


def failed_test(run: Run, rules: RuleTests, skipped: int) -> int:
    """The first weak rule of the same itemset whose consequent lies within the skipped one's."""
    start = rules.of(int(rules.itemset[skipped])).start
    consequent = set(run.codes(int(rules.consequent[skipped])))
    weak = start + (rules.verdict[start:skipped] == Verdict.WEAK).nonzero()[0]
    return next(int(at) for at in weak if consequent > set(run.codes(int(rules.consequent[at]))))


def _frequent_step(run: Run, k: int, _: int) -> FrequentDone:
    level = run.levels[k - 1]
    counts = Lazy(len(level.frequent), lambda i: int(level.frequent.counts[i]))
    return FrequentDone(
        k, len(level.counts), itemsets(run.baskets.named, level.frequent.rows), counts
    )


def _rule_chapters(run: Run, rules: RuleTests, min_confidence: Fraction) -> Iterable[Chapter]:
    def done(_: int) -> RulesDone:
        tested = len(rules) - rules.skipped
        return RulesDone(tested, rules.skipped, len(rules.strong), min_confidence)

    splittable = run.starts[-1] - run.starts[1]
    start = RulesStart(splittable, len(rules), min_confidence, run.settings.consequents)
    yield Chapter("rules_start", 0, 1, lambda _: start)
    yield Chapter("rules", 0, len(rules), partial(rule_step, run, rules))
    yield Chapter("rules_done", 0, min(len(rules), 1), done)
