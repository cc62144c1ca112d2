"""Questions on the levels: one table, an L_k alone, every frequent itemset, or the whole run."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from tracer.data.baskets import Codes, Itemset
from tracer.exercises.givens import given_level, item_order, run_data
from tracer.exercises.kinds import tables
from tracer.exercises.kinds.tables import Desk
from tracer.exercises.model import Question
from tracer.exercises.part import Answer, Own, Part, Slip, value_part
from tracer.exercises.student import MOST_ROWS, Student, refuse_if_large
from tracer.explain.sentences import sentence
from tracer.explain.why import why_itemset
from tracer.record.history import History
from tracer.record.settings import whole
from tracer.views.levels import Generation, LevelView
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, Table

Source = History | Generation
_MOST_LEVELS = 100


def threshold(history: History) -> Question:
    return Question((_threshold_part(history),), run_data(history.run))


def joined(
    source: Source, k: int | None = None, alone: bool = False, unsorted: bool = False
) -> Question:
    return _from_previous(source, k, alone, unsorted, lambda desk: [tables.joined_part(desk)])


def pruned(
    source: Source, k: int | None = None, alone: bool = False, subsets: bool = False
) -> Question:
    return _from_previous(
        source, k, alone, False, lambda desk: [tables.pruned_part(desk, subsets=subsets)]
    )


def candidates(source: Source, k: int | None = None, alone: bool = False) -> Question:
    if isinstance(source, History) and k == 1:
        return Question((tables.candidates_part(_desk(source, 1)),), run_data(source.run))
    return _from_previous(source, k, alone, False, lambda desk: [tables.candidates_part(desk)])


def generate(source: Source, k: int | None = None, unsorted: bool = False) -> Question:
    """Join, prune and C_k, from L_(k-1) alone."""

    def parts(desk: Desk) -> list[Part]:
        prompt = say("questions.ask.pruned_next", below=desk.k - 1)
        prune = replace(tables.pruned_part(desk, subsets=True), prompt=prompt)
        briefly = replace(desk, working=lambda table: list(desk.working(table))[-1:])
        return [tables.joined_part(desk), prune, tables.candidates_part(briefly)]

    asked = _from_previous(source, k, True, unsorted, parts)
    return replace(asked, lead=say("questions.ask.generate", k=asked.parts[0].size))


def frequent(history: History, k: int = 2, counts: bool = False) -> Question:
    part = tables.frequent_part(_desk(history, whole("k", k)), counts=counts)
    return Question((part,), run_data(history.run))


def run(history: History, counts: bool = False, levels: int | None = None) -> Question:
    """Every table in turn. A fixed number of `levels` does not betray where the run ends."""
    parts = [_threshold_part(history)] if history.run.settings.min_support else []
    last = len(history.run.levels)
    if levels is not None:
        last = whole("levels", levels, most=_MOST_LEVELS)
    for k in range(1, min(last, history.run.settings.max_size or last) + 1):
        desk = _desk(history, k)
        level = [tables.joined_part(desk)] if k > 2 else []
        level += [tables.candidates_part(desk)] if k > 1 else []
        for part in (*level, tables.frequent_part(desk, counts=counts)):
            parts.append(part)
            if levels is None and not part.right:
                break
    weighed = [part if part.right else replace(part, marks=1) for part in parts]
    return Question(tuple(weighed), run_data(history.run), lead=say("questions.ask.run"))


def itemsets(history: History, counts: bool = False) -> Question:
    """The frequent itemsets of every size, as one list."""
    record, careful = history.run, Student(history.run, history.run.settings.join)
    refuse_if_large(record.starts[-1])

    def work(student: Student) -> Answer:
        found: dict[Codes, int] = {}
        for k in range(1, (record.settings.max_size or len(record.baskets.items)) + 1):
            if not (level := student.frequent(k)):
                break
            found |= level
            student = student.knowing({f"L{k}": level}) if student is not careful else student
        return found

    def slips(_: Own) -> Iterator[Slip]:
        right = work(careful)
        for last in reversed(range(1, max(map(len, right), default=0))):
            yield Slip("stopped_early", {key: n for key, n in right.items() if len(key) <= last})
        for kind, hasty in careful.habits():
            with suppress(TracerError):
                yield Slip(kind, work(hasty))

    def working() -> Iterator[Block]:
        for k in range(1, len(record.levels) + 1):
            yield from LevelView(history, k).blocks(MOST_ROWS)

    part = Part(
        "itemsets",
        say("questions.label.itemsets"),
        say(f"questions.ask.itemsets{'_details' * counts}"),
        "counted",
        marks=4,
        method=say("questions.method.itemsets"),
        solve=lambda _: work(careful),
        slips=slips,
        working=working,
        fact=lambda codes, _: why_itemset(history, codes).sentences[0],
        step=lambda codes: why_itemset(history, codes).step,
        items=record.baskets.items,
        total=len(record.baskets),
        needs_details=counts,
    )
    return Question((part,), run_data(record))


def _threshold_part(history: History) -> Part:
    share, total = history.run.settings.min_support, len(history.run.baskets)
    if share is None:
        raise TracerError(say("questions.error.no_share"))
    product = share * total
    slips: list[tuple[str, Fraction | int]] = [
        ("rounded_down", floor(product)),
        ("not_rounded", product),
        ("strict", floor(product) + 1),
        ("count_for_share", share),
        ("count_for_share", share * 100),
    ]
    return value_part(
        "threshold",
        "count",
        ceil(product),
        prompt=say("questions.ask.threshold"),
        slips=slips,
        working=[say("questions.working.total", total=total), sentence(history[0])],
        step=0,
    )


def _desk(history: History, k: int) -> Desk:
    record = history.run
    if k > (record.settings.max_size or k):
        raise TracerError(say("questions.error.beyond", k=k))

    def working(table: str) -> Iterator[Block]:
        if k > len(record.levels):
            yield say("tables.summary.past_end", k=k)
        elif table != "frequent":
            made = Generation(record.baskets.named, record.levels[k - 1].candidates)
            yield from _generation_working(made, table) if k > 2 else [sentence(made.steps[-1])]
        elif len(record.levels[k - 1].counts):
            yield from list(LevelView(history, k).blocks(MOST_ROWS))[-2:]
        else:
            yield say("questions.working.no_candidates", k=k)

    student = Student(record, record.settings.join)
    return Desk(k, student, record.baskets.items, working, history)


def _generation_working(made: Generation, table: str) -> Iterator[Block]:
    """The join's own working leaves out the prune, which is the next thing to be asked."""
    for block in made.join_table(MOST_ROWS):
        if isinstance(block, Table) and table == "joined":
            block = Table(block.header[:2], [row[:2] for row in block.rows])
        yield block
    if table == "candidates" or not made.joined:
        yield sentence(made.steps[-1])


def _from_previous(
    source: Source,
    k: int | None,
    alone: bool,
    unsorted: bool,
    parts: Callable[[Desk], Sequence[Part]],
) -> Question:
    if isinstance(source, History):
        desk = _desk(source, whole("k", min(3, len(source.run.levels) + 1) if k is None else k, 2))
    else:
        desk = _desk_of(source)
    previous = list(desk.student.frequent(desk.k - 1))
    refuse_if_large(len(previous))
    givens: list[Block] = []
    if desk.student.join == "extend" and desk.k > 2:
        singles = (
            desk.student.frequent(1)
            if desk.student.run
            else sorted({(code,) for each in previous for code in each})
        )
        givens.append(given_level(1, [_named(desk, each) for each in singles]))
    if alone or desk.student.run is None:
        desk = replace(desk, shows_baskets=False)
    order = tuple(range(len(desk.items)))
    if unsorted:
        order = order[1::2] + order[::2]
    givens.append(
        given_level(desk.k - 1, [_named(desk, sorted(each, key=order.index)) for each in previous])
    )
    if desk.student.join != "overlap":
        givens.append(item_order(desk.items))
    desk = replace(desk, shows_previous=True, as_written=order if unsorted else ())
    data = run_data(source.run) if isinstance(source, History) and not alone else ()
    return Question(tuple(parts(desk)), data, tuple(givens))


def _named(desk: Desk, codes: Sequence[int]) -> Itemset:
    return tuple(desk.items[code] for code in codes)


def _desk_of(made: Generation) -> Desk:
    if made.record is None or (joins := made.record.joins) is None:
        raise TracerError(say("questions.error.no_itemsets"))
    given = dict.fromkeys(map(tuple, joins.lefts.tolist()))
    k = made.record.k
    return Desk(
        k,
        Student(None, joins.kind, {f"L{k - 1}": given}),
        made.named(range(int(joins.lefts.max()) + 1)),
        lambda table: _generation_working(made, table),
    )
