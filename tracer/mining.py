"""The calls that start a run."""

from collections.abc import Iterable, Mapping
from typing import Any

from tracer.data.baskets import Baskets, Item, from_lists
from tracer.data.examples import EXAMPLES
from tracer.data.names import Names
from tracer.data.reading import read
from tracer.data.reading.options import OPTIONS, Options
from tracer.engine import apriori as engine
from tracer.engine.generate import generate
from tracer.record.settings import JOINS, LIMIT, THRESHOLDS, Share, settle
from tracer.trace import Trace
from tracer.views.files import PathLike
from tracer.views.levels import Generation
from tracer.views.progress import showing_progress
from tracer.words.catalogue import TracerError, choose, quoted, say, speaking
from tracer.words.options import checked, refuse_unknown


def apriori(
    data: Any,
    min_support: Share | None = None,
    min_confidence: Share | None = None,
    *,
    min_count: int | None = None,
    join: str = "prefix",
    consequents: str = "all",
    max_size: int | None = None,
    order: Iterable[Item] | None = None,
    limit: int = LIMIT,
    lang: str | None = None,
    notation: str = "L",
    **reading: Any,
) -> Trace:
    """Run Apriori on `data`, which is whatever `tracer.read` takes, and record every decision.

    Give `min_support` (0.4, "40%", "2/5") or `min_count`; both are inclusive. Without
    `min_confidence` there is no rule phase. The options of `tracer.read` may be added.
    Bad data, a bad setting, or a run past `limit` joins and rule tests is a TracerError.

    >>> apriori([["tea", "milk"], ["tea"]], min_support="100%").level(1).frequent
    [('tea',)]
    """
    lang = lang or (data.lang if isinstance(data, Baskets) else None)
    with speaking(lang, notation):
        refuse_unknown(reading, apriori, read)
        baskets = _ordered(read(data, lang=lang, **reading), order)
        settings = settle(
            len(baskets),
            min_support=min_support,
            min_count=min_count,
            min_confidence=min_confidence,
            join=join,
            consequents=consequents,
            max_size=max_size,
            limit=limit,
        )
        with showing_progress() as progress:
            return Trace(engine.apriori(baskets, settings, progress), lang, notation)


def example(name: str = "five-baskets", **changes: Any) -> Trace:
    """A textbook example with its source's settings, or with the `changes` of `apriori`.

    >>> example("beer-diapers", min_support=0.4).settings.min_count
    2
    """
    with speaking(changes.get("lang")):
        chosen = EXAMPLES[choose("name", name, tuple(EXAMPLES))]
        refuse_reading_options(changes)
    settings = dict(chosen.settings)
    if changes.keys() & THRESHOLDS:
        settings |= {"min_support": None, "min_count": None}
    trace = apriori(chosen.baskets(), **settings | changes)
    trace.source = chosen.source
    return trace


def examples() -> list[str]:
    """The names that `example` takes."""
    return list(EXAMPLES)


@checked
def apriori_gen(
    itemsets: Iterable[Iterable[Item]],
    *,
    join: str = "prefix",
    order: Iterable[Item] | None = None,
    lang: str | None = None,
) -> Generation:
    """Join and prune an L_k that comes with no baskets.

    >>> apriori_gen([{1, 2}, {1, 3}, {2, 4}]).pruned
    [(1, 2, 3)]
    """
    with speaking(lang):
        kind = choose("join", join, JOINS)
        given = [_collection(each) for each in _collection(itemsets)]
        if not given:
            return Generation(tuple, None, lang)
        level = _ordered(from_lists(given), order)
        sizes = sorted({len(each) for each in level})
        if len(sizes) > 1 or sizes == [0]:
            raise TracerError(say("tables.given.mixed_sizes", sizes=sizes))
        return Generation(level.named, generate(level.codes.reshape(-1, sizes[0]), kind), lang)


def load(path: PathLike) -> Trace:
    """Open a trace that `trace.save("run.json")` wrote. Any other file is a TracerError."""
    from tracer.views.saved import from_json

    run, shown_as = from_json(path)
    return Trace(run, **shown_as)


def refuse_reading_options(options: Mapping[str, object]) -> None:
    """Refuse the options of `read` where the baskets are ready, since they would do nothing."""
    for name in OPTIONS:
        if options.get(name) not in (None, getattr(Options, name)):
            raise TracerError(say("settings.not_read", option=name))


def _collection(given: object) -> list[Any]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TracerError(say("tables.given.not_itemsets", got=quoted(given)))
    return list(given)


def _ordered(baskets: Baskets, order: Iterable[Item] | None) -> Baskets:
    return baskets if order is None else baskets.in_order(Names(baskets.items).in_turn(order))
