"""What a question shows before it asks: the baskets and the conventions, and no result."""

from collections.abc import Iterator, Sequence

from tracer.data.baskets import Baskets, Itemset
from tracer.exercises.student import repeated
from tracer.record.run import Run
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.document import Block, Table
from tracer.words.text import joined

MOST_BASKETS = 40


def run_data(run: Run) -> tuple[Block, ...]:
    """The baskets, a warning if they are too many or too long to print, and the conventions."""
    baskets = run.baskets
    is_cut = len(baskets) > MOST_BASKETS or any(len(each) > MOST_BASKETS for each in baskets)
    warning = [say("questions.given.cut", total=len(baskets))] * is_cut
    return (*_baskets(baskets), *warning, *_conventions(run))


def given_level(k: int, itemsets: Sequence[Itemset]) -> str:
    listed = joined(map(notation.itemset, itemsets), ", ") if itemsets else say("common.none")
    return say("questions.given.level", k=k, itemsets=listed)


def item_order(items: Itemset) -> str:
    shown = [notation.name(item) for item in items[:MOST_BASKETS]]
    return say(
        "questions.given.order", items=joined(shown + ["…"] * (len(items) > len(shown)), " < ")
    )


def _baskets(baskets: Baskets) -> Iterator[Block]:
    """As `Baskets.table`, but an item that was written twice stays so: it is a trap."""
    table, *rest = baskets.table(MOST_BASKETS, wide=MOST_BASKETS)
    if isinstance(table, Table) and (repeat := repeated(baskets)):
        rows = list(table.rows)
        for at, (name, _) in enumerate(rows):
            if name == repeat[1]:
                codes = [baskets.code_of[item] for item in baskets[at]]
                rows[at] = (name, notation.itemset(baskets.named(sorted([*codes, repeat[0]]))))
        table = Table(table.header, rows)
    yield from (table, *rest)


def _conventions(run: Run) -> Iterator[str]:
    settings = run.settings
    if settings.min_support is None:
        yield say("questions.given.count", min_count=settings.min_count)
    else:
        share = notation.exact(settings.min_support, as_percent=True)
        yield say("questions.given.share", share=share)
    if settings.min_confidence is not None:
        share = notation.exact(settings.min_confidence, as_percent=True)
        yield say("questions.given.confidence", share=share)
        if settings.consequents == "single":
            yield say("questions.given.single")
    yield say(f"tables.summary.join.{settings.join}")
    if settings.max_size is not None:
        yield say("tables.summary.max_size", max_size=settings.max_size)
