"""Item names that nobody could write out by hand become letters, with a line that says which."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from tracer.words.catalogue import say
from tracer.words.document import width
from tracer.words.text import joined
from tracer.worksheets.model import Entry, Variant
from tracer.worksheets.task_options import NAMING_OPTIONS

_LONGEST = 13  # characters in the average name


def shortened(variant: Variant) -> Variant:
    """Left as it is where a question names items in the lecturer's own spelling."""
    items = variant.data.items
    if sum(map(width, items)) <= _LONGEST * len(items):
        return variant
    letters = dict(zip(items, ascii_lowercase, strict=False))

    def short(named: object) -> object:
        if isinstance(named, list):
            return list(map(short, named))
        return letters[named] if isinstance(named, str) else named

    def renamed(entry: Entry) -> Entry:
        options = entry.task.options
        changed = {name: short(options[name]) for name in NAMING_OPTIONS if name in options}
        return replace(entry, task=replace(entry.task, options={**options, **changed}))

    try:
        entries = tuple(entry if entry.own else renamed(entry) for entry in variant.entries)
    except KeyError:
        return variant
    return Variant(variant.code, variant.data.renamed(ascii_lowercase), entries, full_names=items)


def legend(items: Sequence[object]) -> str:
    pairs = (
        f"{letter}\xa0=\xa0{item}" for letter, item in zip(ascii_lowercase, items, strict=False)
    )
    return say("worksheets.legend", names=joined(pairs, "; "))
