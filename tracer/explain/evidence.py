"""What a step shows under its sentence, when it is shown on its own."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tracer.explain.sentences import sentence
from tracer.record import steps
from tracer.record.lazy import Lazy
from tracer.words.catalogue import say
from tracer.words.document import Block, Shown, Table
from tracer.words.notation import itemset, name, percent

ROWS_SHOWN = 40


def narrator(owner: Shown) -> steps.Narrator:
    """Words for the steps of `owner`, in its language."""
    return steps.Narrator(sentence, evidence, owner.voice)


def evidence(step: steps.Step) -> Iterator[Block]:
    match step:
        case steps.Prune(related=(item, ancestor)):
            yield Table(headers("item", "ancestor"), [(name(item), name(ancestor))])
        case steps.Prune(k, _, subsets, missing):
            rows = [
                (itemset(each), say("tables.no" if each in missing else "tables.yes"))
                for each in subsets
            ]
            yield Table((say("tables.subset"), say("tables.in_table", k=k - 1)), rows)
        case steps.FrequentDone(itemsets=found, counts=counts) if found:
            counted = Lazy(len(found), lambda i: (itemset(found[i]), f"{counts[i]:,}"))
            yield from first_rows(headers("itemset", "count"), counted)
        case steps.Rule():
            sides = [
                (itemset(items), f"{count:,}", percent(Fraction(count, step.total)))
                for items, count in (
                    (step.itemset, step.count),
                    (step.antecedent, step.antecedent_count),
                    (step.consequent, step.consequent_count),
                )
            ]
            yield Table(headers("itemset", "count", "support"), sides)


def headers(*keys: str) -> list[str]:
    return [say(f"tables.{key}") for key in keys]


def first_rows(
    header: Sequence[str], rows: Sequence[Sequence[str]], most: int = ROWS_SHOWN
) -> Iterator[Block]:
    """A table of at most `most` rows, and how many it leaves out. No rows give no table."""
    if rows:
        yield Table(header, list(rows[:most]))
    if len(rows) > most:
        yield say("tables.more_rows", more=len(rows) - most)
