"""What one step points at, for the lattice, the tables and the baskets to mark alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tracer.data.baskets import Codes, Itemset
from tracer.record import steps
from tracer.record.history import History
from tracer.record.timeline import Chapter

Split = tuple[Codes, Codes]  # a rule's antecedent and consequent
_REFUSALS_MARKED = 40


@dataclass(frozen=True)
class Moment:
    index: int
    chapter: Chapter
    offset: int  # within the chapter
    step: steps.Step
    itemset: Codes | None = None
    rule: Split | None = None
    # Each mark is "focus", "parent", "refused", "found" or "missing".
    marks: Mapping[Codes | Split, str] = field(default_factory=dict)
    shared: Codes = ()
    veiled: bool = False  # the step is put as a question, so its outcome must not show

    @property
    def now(self) -> int:
        """The last step whose outcome may be shown."""
        return self.index - self.veiled


def moment(history: History, index: int) -> Moment:
    def codes(items: Itemset) -> Codes:
        return tuple(history.run.baskets.code_of[item] for item in items)

    step = history[index]
    itemset = codes(step.itemset) if hasattr(step, "itemset") else None
    rule, shared = None, codes(getattr(step, "shared", ()))
    marks: dict[Codes | Split, str] = {}
    match step:
        case steps.Join(parents=parents):
            marks = {codes(each): "parent" for each in parents}
        case steps.NoJoin(others=others):
            marks = {codes(each): "refused" for each in others[:_REFUSALS_MARKED]}
        case steps.Prune(k=2, related=(item, ancestor)):
            marks = {codes((item,)): "parent", codes((ancestor,)): "missing"}
        case steps.Prune(subsets=subsets, missing=missing):
            marks = {codes(each): "missing" if each in missing else "found" for each in subsets}
        case steps.Rule() | steps.RuleSkipped():
            rule = codes(step.antecedent), codes(step.consequent)
            if isinstance(step, steps.RuleSkipped):
                marks = {(codes(step.failed.antecedent), codes(step.failed.consequent)): "missing"}
    if itemset is not None:
        marks[rule or itemset] = "focus"
    return Moment(index, *history.locate(index), step, itemset, rule, marks, shared)
