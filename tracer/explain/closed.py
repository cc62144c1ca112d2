"""The verdicts on closed and maximal itemsets in words, and a support recovered from them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tracer.data.baskets import Codes, Itemset
from tracer.explain.evidence import first_rows, headers
from tracer.explain.sentences import listed
from tracer.explain.why import Why
from tracer.record import closed
from tracer.record.closed import LETTERS, Counted, Witnesses
from tracer.record.lazy import Lazy
from tracer.record.steps import Step
from tracer.words.catalogue import TracerError, language, say
from tracer.words.document import Block, Shown
from tracer.words.notation import equals, itemset

_SUPERSETS_SHOWN, _TERMS_SHOWN = 10, 8


def sentence(step: Step) -> str:
    match step:
        case closed.Definitions(frequent):
            return say("closed.start" if frequent else "closed.nothing", n=frequent)
        case closed.Verdict():
            return _verdict(step)
        case closed.VerdictsDone(frequent, found, maximal, max_size) if frequent:
            names = listed(Lazy(len(maximal), lambda at: maximal[at][0]))
            sizes = {"n": frequent, "closed": len(found), "maximal": len(maximal)}
            key = "closed.done" if max_size is None else "closed.done_cut"
            return say(key, **sizes, itemsets=names, max_size=max_size)
    return say("closed.nothing")


def evidence(step: Step) -> Iterator[Block]:
    match step:
        case closed.Verdict(supersets=supersets):
            yield from counts_table(say("closed.superset"), supersets, _SUPERSETS_SHOWN)
        case closed.VerdictsDone(closed=found):
            yield from counts_table(say("closed.closed_itemset"), found)


def counts_table(title: str, counted: Sequence[Counted], most: int = 40) -> Iterator[Block]:
    rows = Lazy(len(counted), lambda at: (itemset(counted[at][0]), f"{counted[at][1]:,}"))
    return first_rows([title, say("tables.count")], rows, most)


def verdict_table(found: Witnesses, most: int) -> Iterator[Block]:
    """Each frequent itemset, its label, and the superset that decides it."""

    def row(number: int) -> list[str]:
        step = closed.verdict(found, found.run.codes(number))
        cells = [itemset(step.itemset), f"{step.count:,}", label_name(step.label)]
        if step.witness is None:
            return [*cells, "", ""]
        return [*cells, itemset(step.witness), f"{step.supersets[0][1]:,}"]

    header = [*headers("itemset", "count", "verdict"), say("closed.witness"), say("tables.count")]
    return first_rows(header, Lazy(len(found.superset), row), most)


def label_name(label: str) -> str:
    name = say(f"closed.label.{label}")
    return f"{LETTERS[label]}: {name}" if label in LETTERS else name


def why_label(found: Witnesses, codes: Codes) -> Why:
    step, number = closed.verdict(found, codes), found.run.number(codes)
    sentences = [sentence(step), *[say("closed.empty_set")] * (not codes)]
    judged = number is not None and number < len(found.superset)
    outcome = "infrequent" if step.label == "outside" else step.label
    return Why(outcome, number + 1 if number is not None and judged else 0, tuple(sentences))


@dataclass(frozen=True, repr=False)
class Recovery(Shown):
    """A support from the closed itemsets alone. `count` is None for an infrequent itemset."""

    itemset: Itemset
    supersets: Sequence[Counted]  # the closed ones, commonest first
    total: int
    min_count: int
    lang: str

    @property
    def count(self) -> int | None:
        return self.supersets[0][1] if self.supersets else None

    @property
    def support(self) -> Fraction | None:
        return None if self.count is None else Fraction(self.count, self.total)

    def blocks(self) -> Iterable[Block]:
        name, n = itemset(self.itemset), len(self.supersets)
        if self.count is None:
            yield say("closed.recover.none", itemset=name, min_count=self.min_count)
            return
        yield say("closed.recover.supersets", itemset=name, n=n)
        yield from counts_table(say("closed.closed_itemset"), self.supersets, _SUPERSETS_SHOWN)
        terms = [str(count) for _, count in self.supersets[:_TERMS_SHOWN]]
        yield say(
            "closed.recover.largest",
            itemset=name,
            working=f"max({', '.join(terms + ['…'] * (n > len(terms)))}) = {self.count}",
            closure=itemset(self.supersets[0][0]),
            share=f"{self.count}/{self.total} {equals(Fraction(self.count, self.total))}",
        )


def recovery(found: Witnesses, codes: Codes) -> Recovery:
    run = found.run
    if found.max_size is not None:
        raise TracerError(say("closed.error.cut", max_size=found.max_size))
    if not codes:
        raise TracerError(say("closed.error.no_items"))
    if run.levels[0].candidates.related_in(codes):
        raise TracerError(say("closed.verdict.related", itemset=itemset(run.baskets.named(codes))))
    supersets = found.counted(found.closed_supersets(codes))
    total, needed = len(run.baskets), run.settings.min_count
    return Recovery(run.baskets.named(codes), supersets, total, needed, language())


def _verdict(step: closed.Verdict) -> str:
    values = {"itemset": itemset(step.itemset), "count": step.count, "min_count": step.min_count}
    if step.label == "outside" and step.count >= step.min_count:
        return say("closed.verdict.related", **values)
    if step.label in ("outside", "beyond"):
        return say(f"closed.verdict.{step.label}", **values)
    if not step.supersets:
        return say("closed.verdict.everything", **values)
    witness, best = step.supersets[0]
    key = step.label if best else "alone"
    return say(f"closed.verdict.{key}", **values, witness=itemset(witness), best=best)
