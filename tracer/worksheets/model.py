"""An exam as plain facts: what `worksheets.json` holds, and all that its pages are made from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tracer.data.baskets import Baskets, from_lists
from tracer.engine.apriori import apriori
from tracer.exercises.kinds.counts import FourCounts
from tracer.exercises.student import repeated
from tracer.explain.evidence import narrator
from tracer.record.history import History
from tracer.record.run import Run
from tracer.record.settings import Settings
from tracer.words import notation
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Shown
from tracer.worksheets.tasks import Task

PAPERS = ("a4", "letter")
MARK = "apriori-tracer-worksheets"  # in every file that we write, so that we know our own


@dataclass(frozen=True)
class Dataset:
    """Baskets as they are printed, with a repeated item if there is one, and their settings."""

    rows: tuple[tuple[str, ...], ...]
    ids: tuple[str, ...]
    items: tuple[str, ...]  # in the order that the join uses
    settings: Settings

    @cached_property
    def run(self) -> Run:
        baskets = from_lists(self.rows, self.ids)
        order = [baskets.code_of[item] for item in self.items if item in baskets.code_of]
        return apriori(baskets.in_order(order), self.settings)

    @property
    def history(self) -> History:
        """Its words follow whichever language is in force."""
        return History(self.run, narrator(Shown()))

    def renamed(self, names: Sequence[str]) -> "Dataset":
        new = dict(zip(self.items, names, strict=False))
        rows = tuple(tuple(new[item] for item in row) for row in self.rows)
        return replace(self, rows=rows, items=tuple(new.values()))


def dataset(baskets: Baskets, settings: Settings) -> Dataset:
    items, ids = (tuple(map(notation.name, each)) for each in (baskets.items, baskets.ids))
    if twins := [item for item in items if items.count(item) > 1]:
        raise TracerError(say("worksheets.error.twins", item=twins[0]))
    rows = [tuple(map(notation.name, basket)) for basket in baskets]
    if repeat := repeated(baskets):
        at = ids.index(repeat[1])
        rows[at] = tuple(sorted((*rows[at], items[repeat[0]]), key=items.index))
    return Dataset(tuple(rows), ids, items, settings)


@dataclass(frozen=True)
class Entry:
    """One question of one variant. Nothing in its task is left to be chosen later."""

    task: Task
    own: Dataset | FourCounts | None = None  # None where it uses the variant's baskets


@dataclass(frozen=True)
class Variant:
    code: str
    data: Dataset
    entries: tuple[Entry, ...]
    full_names: tuple[str, ...] = ()  # on paper only, where letters stand for the items


@dataclass(frozen=True)
class Exam:
    variants: tuple[Variant, ...]
    lang: str
    notation: str = "L"
    paper: str = "a4"
    title: str | None = None  # None is the usual title, in the exam's language
    credit: str | None = None  # where an example comes from
    seed: int | str | None = None  # only a record: no page depends on it
    difficulty: str | None = None

    @property
    def heading(self) -> str:
        return notation.name(self.title) if self.title else say("worksheets.title")

    def number(self, at: int) -> str:
        """01, 02, ...: as in a file's name."""
        return f"{at + 1:0{max(2, len(str(len(self.variants))))}}"
