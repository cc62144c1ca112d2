"""One item for the names that differ only by case or Unicode form."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

import numpy as np

from tracer.data.baskets import Array
from tracer.data.reading import cells
from tracer.data.reading.asking import words
from tracer.data.reading.options import Advice
from tracer.data.reading.table import distinct, some
from tracer.words import notation
from tracer.words.catalogue import Message


@dataclass
class Entries:
    """The basket `ids[owners[i]]` holds the item `names[codes[i]]`."""

    owners: Array
    codes: Array
    names: list[Hashable]
    ids: Sequence[Hashable]
    notes: list[Message] = field(default_factory=list)


def unify_spellings(entries: Entries) -> None:
    """Give each name its commonest spelling; a tie goes to the first."""
    counts = np.bincount(entries.codes, minlength=len(entries.names))
    used = np.flatnonzero(counts)
    used = used[np.argsort(-counts[used], kind="stable")]
    spellings = [str(entries.names[code]) for code in used.tolist()]
    if (together := "".join(spellings)).isascii() and together.isdigit():
        return
    commonest: dict[str, str] = {}
    chosen = [commonest.setdefault(cells.folded(name), name) for name in spellings]
    if merged := [pair for pair in zip(spellings, chosen, strict=True) if pair[0] != pair[1]]:
        old, new = map(notation.name, merged[0])
        fix = Advice(keep_case=True)
        entries.notes.append(words("note.spellings", names=len(merged), old=old, new=new, fix=fix))
    recoded = np.zeros(len(counts), np.int32)
    entries.names, recoded[used] = distinct(normalize("NFC", name) for name in chosen)
    entries.codes = recoded[entries.codes]


def note_trimmed(entries: Entries, trimmed: set[str]) -> None:
    if trimmed:
        used = np.flatnonzero(np.bincount(entries.codes)).tolist()
        if names := [entries.names[code] for code in used if entries.names[code] in trimmed]:
            entries.notes.append(words("note.trimmed", names=some(names, 2)))
