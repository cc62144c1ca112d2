"""`worksheets.json`: an exam written down. docs/worksheets.md describes the format."""

import json
import os
import re
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from typing import Any

from tracer.exercises.kinds.counts import FourCounts
from tracer.record.settings import settle
from tracer.views.files import PathLike, as_path
from tracer.views.stored import check_field, check_format, check_shape, read_json, reporting_damage
from tracer.words import notation
from tracer.words.catalogue import LANGUAGES, SYMBOLS, Message, TracerError, quoted, say
from tracer.worksheets import version_1
from tracer.worksheets.model import MARK, PAPERS, Dataset, Entry, Exam, Variant
from tracer.worksheets.supply import refuse_if_large
from tracer.worksheets.tasks import plain, read_tasks

NAME = "worksheets.json"
VERSION = 2
Json = dict[str, Any]

_HEAD = {
    "title": str | int | None,
    "lang": tuple(LANGUAGES),
    "notation": SYMBOLS,
    "paper": PAPERS,
    "credit": str | None,
    "seed": str | int | None,
    "difficulty": str | None,
}
_VARIANT = {"code": str | int, "questions": [{"kind": str, "options": dict, "points": object}]}
_NAMES = [str | int | float]
_DATA = {
    "baskets": [_NAMES],
    "ids": _NAMES,
    "items": _NAMES,
    **dict.fromkeys(("min_support", "min_confidence"), str | int | float | None),
    **dict.fromkeys(("join", "consequents"), str),
}
_COUNTS = dict.fromkeys(("both", "x_only", "y_only", "neither"), int)
_FLAT_LIST = re.compile(r'\[\n(?: *(?:"(?:[^"\\]|\\.)*"|\d+),?\n)+ *\]')


def to_plain(exam: Exam) -> Json:
    head = {name: getattr(exam, name) for name in _HEAD}
    variants = [
        {"code": each.code, **_data(each.data), "questions": list(map(_entry, each.entries))}
        for each in exam.variants
    ]
    options = (entry.task.options for each in exam.variants for entry in each.entries)
    # The lowest version that can say it, since a student may have an older release.
    version = 1 if all(version_1.upgraded(each) == each for each in options) else VERSION
    return {"format": MARK, "version": version, **head, "variants": variants}


def to_json(exam: Exam) -> bytes:
    """Indented, with a basket to a line."""
    text = json.dumps(to_plain(exam), indent=1, ensure_ascii=False)
    text = _FLAT_LIST.sub(lambda found: json.dumps(json.loads(found[0]), ensure_ascii=False), text)
    return f"{text}\n".encode()


def file_at(path: PathLike) -> Path:
    """The manifest that `path` means: that file, or the one in that folder."""
    place = as_path(path)
    return place / NAME if os.path.isdir(place) else place


def load(path: PathLike) -> Exam:
    """The exam in a manifest. `path` is that file, or the folder that holds it."""
    return from_plain(read_json(file_at(path)), str(path))


def from_plain(stored: Any, path: str = NAME) -> Exam:
    """The exam that `to_plain` wrote. Anything else is a TracerError about `path`."""
    damaged = Message("worksheets.error.not_manifest", {"path": path})
    check_format(stored, MARK, VERSION, damaged)
    with reporting_damage(damaged):
        check_shape(stored, {**_HEAD, "variants": [_VARIANT]})
        check_field(bool(stored["variants"]), "variants")
        variants = tuple(_read_variant(each, stored["version"]) for each in stored["variants"])
    return Exam(variants, **{name: stored[name] for name in _HEAD})


def _data(data: Dataset) -> Json:
    settings = data.settings
    return {
        "baskets": list(map(list, data.rows)),
        "ids": list(data.ids),
        "items": list(data.items),
        "min_count": settings.min_count,
        "min_support": _share(settings.min_support),
        "min_confidence": _share(settings.min_confidence),
        "join": settings.join,
        "consequents": settings.consequents,
    }


def _share(value: Fraction | None) -> float | str | None:
    """A number where that is exact, and otherwise text such as "5/6"."""
    if value is None:
        return None
    return float(value) if Fraction(str(float(value))) == value else str(value)


def _entry(entry: Entry) -> Json:
    task = entry.task
    stored: Json = {"kind": task.kind, "options": dict(task.options)}
    stored["points"] = plain(task.points or Fraction(0))
    if isinstance(entry.own, Dataset):
        stored["data"] = _data(entry.own)
    elif entry.own:
        stored["counts"] = asdict(entry.own)
    return stored


def _read_variant(stored: Json, version: int) -> Variant:
    check_field(bool(stored["questions"]), "questions")
    data = _read_data(stored)
    entries = tuple(_read_entry(each, version, data) for each in stored["questions"])
    return Variant(notation.name(stored["code"]), data, entries)


def _read_entry(stored: Json, version: int, main: Dataset) -> Entry:
    options = stored["options"]
    if version == 1:
        options = version_1.upgraded(options, main.items)
    (task,) = read_tasks({**options, "kind": stored["kind"], "points": stored["points"]})
    if "counts" in stored:
        check_shape(stored["counts"], _COUNTS, "counts")
        check_shape([stored["counts"].get(side, "") for side in ("x", "y")], [str], "counts")
        return Entry(task, FourCounts(**stored["counts"]))
    return Entry(task, _read_data(stored["data"]) if "data" in stored else None)


def _read_data(stored: Json) -> Dataset:
    check_shape(stored, _DATA, "data")
    lists = [*stored["baskets"], stored["ids"], stored["items"]]
    *rows, ids, items = (tuple(map(notation.name, each)) for each in lists)
    check_field(any(rows), "baskets")
    check_field(len(ids) == len(rows), "ids")
    check_field(len(set(items)) == len(items), "items")
    refuse_if_large(baskets=len(rows), items=len(set().union(*rows)))
    threshold = "min_count" if stored["min_support"] is None else "min_support"
    names = (threshold, "min_confidence", "join", "consequents")
    settings = settle(len(rows), **{name: stored[name] for name in names})
    if (due := settings.min_count) != stored.get("min_count", due):
        raise TracerError(
            say("worksheets.error.thresholds", got=quoted(stored["min_count"]), due=due)
        )
    return Dataset(tuple(rows), ids, items, settings)
