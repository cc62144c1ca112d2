"""Variants that take the same amount of work and have different answers."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice

from tracer.exercises.model import Question
from tracer.exercises.part import LETTERS, ONLY, Part
from tracer.words.catalogue import TracerError
from tracer.words.document import Table
from tracer.worksheets.asking import Source, pinned
from tracer.worksheets.model import Dataset
from tracer.worksheets.supply import candidates, refuse_if_large
from tracer.worksheets.tasks import Task

Work = tuple[int, ...]

_SPREAD = 15  # per cent
_PROBES, _SHORTLIST = 60, 8  # draws that are looked at to see what amount of work is typical
_PATIENCE = 800  # draws in a row that give no new variant


@dataclass(frozen=True)
class Draw:
    """Some tasks on one set of data. Most draws are turned down before a question is made."""

    source: Source
    wanted: Sequence[Task]
    seed: str

    @cached_property
    def made(self) -> list[tuple[Task, Question]]:
        return [pinned(task, self.source, self.seed) for task in self.wanted]

    @cached_property
    def run_work(self) -> Work:
        """Candidates to count and rules to test, over the whole run."""
        if not isinstance(self.source, Dataset):
            return 0, 0
        return candidates(self.source.run), len(self.source.run.rules or ())

    @cached_property
    def asked_work(self) -> Work:
        """The rows of working that each question takes. Too many is a TracerError."""
        work = []
        for task, asked in self.made:
            is_whole = task.kind in ("run", "itemsets")
            work.append(self.run_work[0] if is_whole else max(map(_rows, asked.parts)))
            refuse_if_large(**{"rules" if task.inner_kind == "rules" else "candidates": work[-1]})
        return tuple(work)

    @cached_property
    def form(self) -> list[str]:
        """The answer spaces, which must be alike on every sheet."""
        return [part.name for _, asked in self.made for part in asked.parts]

    @cached_property
    def dull(self) -> int:
        """How many questions have nothing for an answer, or every rule that there is to test."""
        return sum(all(map(_is_dull, asked.parts)) for _, asked in self.made)


def fair_draws(
    sources: Iterator[Source], tasks: Sequence[Task], seed: str, *, main: bool
) -> Iterator[Draw]:
    """As many as can be found, in an order that does not depend on how many are taken.

    Every amount of work lies between that of one draw and 15% more, so it is within 15% of any
    median. The `main` baskets of two variants never give the same answers under other names.
    """
    draws = (Draw(source, tasks, f"{seed} {at}") for at, source in enumerate(sources))
    probes = list(islice(draws, _PROBES if main else _PROBES // 3))
    least = _typical(probes, main=main)
    seen: set[Hashable] = set()
    misses = 0
    for draw in chain(probes, draws):
        misses += 1
        fits = _fits(draw, least, main=main)
        marks = _fingerprints(draw) if fits and main else []
        if fits and seen.isdisjoint(marks):
            seen.update(marks)
            misses = 0
            yield draw
        elif misses > _PATIENCE:
            return


def _typical(probes: list[Draw], *, main: bool) -> Draw:
    """A draw with no dull question, if there is one, that as many others as possible are like."""

    def variety(least: Draw) -> int:
        alike = (each for each in probes if _in_band(each.run_work, least.run_work))
        return len({_frequent_print(each.source) for each in alike})

    if main:
        probes = sorted(probes, key=variety, reverse=True)
    shortlist: list[Draw] = []
    for draw in workable(probes):
        shortlist.append(draw)
        if sum(not each.dull for each in shortlist) >= _SHORTLIST:
            break
    return max(
        shortlist,
        key=lambda least: (-least.dull, sum(_fits(each, least, main=main) for each in shortlist)),
    )


def _fits(draw: Draw, least: Draw, *, main: bool) -> bool:
    try:
        return (
            (not main or _in_band(draw.run_work, least.run_work))
            and _in_band(draw.asked_work, least.asked_work)
            and draw.form == least.form
            and draw.dull <= least.dull
        )
    except TracerError:  # these baskets cannot carry one of the questions
        return False


def workable(draws: Iterable[Draw]) -> Iterator[Draw]:
    """Those that can carry every question. If none can, the first says why."""
    found, errors = False, []
    for draw in draws:
        try:
            found = draw.asked_work is not None
        except TracerError as error:
            errors.append(error)
        else:
            yield draw
    if not found:
        raise errors[0]


def _in_band(work: Work, least: Work) -> bool:
    pairs = zip(work, least, strict=True)
    return all(low * 100 <= n * 100 <= low * (100 + _SPREAD) for n, low in pairs)


def _rows(part: Part) -> int:
    return sum(len(block.rows) for block in part.working() if isinstance(block, Table))


def _is_dull(part: Part) -> bool:
    return not part.right or (part.shape == "rules" and len(part.right) == _rows(part))


def _fingerprints(draw: Draw) -> list[Hashable]:
    """Of the answers, and of the frequent itemsets behind them. Renaming items changes neither."""
    parts = [part for _, asked in draw.made for part in asked.parts]
    answers = [
        ((at, _detail(part, key)), _codes(key))
        for at, part in enumerate(parts)
        for key in part.right
    ]
    return [_nameless(answers), _frequent_print(draw.source)]


@lru_cache(maxsize=2 * _PROBES)
def _frequent_print(source: Source) -> Hashable:
    if not isinstance(source, Dataset):
        return source
    run = source.run
    return _nameless([(n, list(run.codes(at))) for at, n in enumerate(run.counts.tolist())])


def _nameless(rows: Sequence[tuple[Hashable, list[int]]]) -> Hashable:
    """Each item is known only by the sorts of row that it is in."""

    def bag(things: Iterator[Hashable]) -> Hashable:
        return frozenset(Counter(things).items())

    items = {code for _, codes in rows for code in codes}
    role = {i: bag((what, len(codes)) for what, codes in rows if i in codes) for i in items}
    return bag((what, bag(role[code] for code in codes)) for what, codes in rows)


def _detail(part: Part, key: tuple[object, ...]) -> Hashable:
    if part.shape == "choice":
        return part.options[LETTERS.index(part.right[ONLY])]
    detail: Hashable = part.right[key]
    return len(detail) if isinstance(detail, frozenset) else detail


def _codes(key: object) -> list[int]:
    """The items of an itemset, or of both sides of a rule."""
    if isinstance(key, tuple):
        return [code for each in key for code in _codes(each)]
    return [key] if isinstance(key, int) else []
