"""`worksheets.json`: an exam written down. docs/worksheets.md describes the format."""

import json
import re
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from typing import Any

from tracer.exercises.kinds.counts import FourCounts
from tracer.record.settings import settle
from tracer.views.files import PathLike
from tracer.words import notation
from tracer.words.catalogue import LANGUAGES, SYMBOLS, TracerError, choose, say
from tracer.worksheets.model import MARK, PAPERS, Dataset, Entry, Exam, Variant
from tracer.worksheets.supply import refuse_if_large
from tracer.worksheets.tasks import plain, read_tasks

NAME = "worksheets.json"
VERSION = 1
Json = dict[str, Any]

_HEAD = ("title", "lang", "notation", "paper", "credit", "seed", "difficulty")
_FLAT_LIST = re.compile(r'\[\n(?: *(?:"(?:[^"\\]|\\.)*"|\d+),?\n)+ *\]')


def to_plain(exam: Exam) -> Json:
    head = {name: getattr(exam, name) for name in _HEAD}
    variants = [
        {"code": each.code, **_data(each.data), "questions": list(map(_entry, each.entries))}
        for each in exam.variants
    ]
    return {"format": MARK, "version": VERSION, **head, "variants": variants}


def to_json(exam: Exam) -> bytes:
    """Indented, with a basket to a line."""
    text = json.dumps(to_plain(exam), indent=1, ensure_ascii=False)
    text = _FLAT_LIST.sub(lambda found: json.dumps(json.loads(found[0]), ensure_ascii=False), text)
    return f"{text}\n".encode()


def load(path: PathLike) -> Exam:
    """`path` is the manifest, or the folder that holds it."""
    file = Path(path).expanduser()
    try:
        stored = json.loads((file / NAME if file.is_dir() else file).read_bytes())
    except OSError as error:
        raise TracerError(say("files.unreadable", path=str(path), cause=error.strerror)) from None
    except ValueError:
        stored = None
    return from_plain(stored, str(path))


def from_plain(stored: Any, path: str = NAME) -> Exam:
    try:
        if stored["format"] != MARK or not stored["variants"]:
            raise LookupError
        if stored["version"] > VERSION:
            values = {"version": stored["version"], "known": VERSION}
            raise TracerError(say("files.newer", path=path, **values))
        for name, allowed in (("lang", tuple(LANGUAGES)), ("notation", SYMBOLS), ("paper", PAPERS)):
            choose(name, stored[name], allowed)
        variants = tuple(map(_read_variant, stored["variants"]))
        return Exam(variants, **{name: stored[name] for name in _HEAD})
    except (LookupError, TypeError, AttributeError):
        raise TracerError(say("worksheets.error.not_manifest", path=path)) from None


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
    """A number where its digits end, and otherwise text such as "5/6"."""
    if value is None:
        return None
    return str(value) if "/" in notation.exact(value) else float(value)


def _entry(entry: Entry) -> Json:
    task = entry.task
    stored: Json = {"kind": task.kind, "options": dict(task.options)}
    stored["points"] = plain(task.points or Fraction(0))
    if isinstance(entry.own, Dataset):
        stored["data"] = _data(entry.own)
    elif entry.own:
        stored["counts"] = asdict(entry.own)
    return stored


def _read_variant(stored: Json) -> Variant:
    entries = tuple(map(_read_entry, stored["questions"]))
    if not entries:
        raise LookupError
    return Variant(notation.name(stored["code"]), _read_data(stored), entries)


def _read_entry(stored: Json) -> Entry:
    (task,) = read_tasks({**stored["options"], "kind": stored["kind"], "points": stored["points"]})
    if "counts" in stored:
        return Entry(task, FourCounts(**stored["counts"]))
    return Entry(task, _read_data(stored["data"]) if "data" in stored else None)


def _read_data(stored: Json) -> Dataset:
    lists = [*stored["baskets"], stored["ids"], stored["items"]]
    if not all(isinstance(each, list) for each in lists):
        raise TypeError
    *rows, ids, items = (tuple(map(notation.name, each)) for each in lists)
    if len(ids) != len(rows):
        raise LookupError
    refuse_if_large(baskets=len(rows), items=len(set().union(*rows)))
    threshold = "min_count" if stored["min_support"] is None else "min_support"
    names = (threshold, "min_confidence", "join", "consequents")
    settings = settle(len(rows), **{name: stored[name] for name in names})
    if (due := settings.min_count) != stored.get("min_count", due):
        raise TracerError(say("worksheets.error.thresholds", got=stored["min_count"], due=due))
    return Dataset(tuple(rows), ids, items, settings)
