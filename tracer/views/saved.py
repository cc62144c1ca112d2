"""A trace as versioned JSON. docs/saving.md describes the format.

The file holds the baskets, the settings and the results. The record is a function of the first
two, so loading runs the engine again, and the stored results prove that it is the same trace.
"""

import json
from collections.abc import Callable, Hashable
from dataclasses import asdict, replace
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import isfinite
from pathlib import Path
from typing import Any, cast

import numpy as np

from tracer.data.baskets import Baskets, from_lists
from tracer.engine.across import across_levels
from tracer.engine.apriori import apriori
from tracer.record.run import Run
from tracer.record.settings import settle
from tracer.views.files import PathLike
from tracer.words.catalogue import LANGUAGES, Message, TracerError, language, say, speaking
from tracer.words.text import Text

FORMAT, VERSION = "apriori-tracer trace", 1
_TAGGED: dict[str, tuple[type, Callable[[str], Hashable]]] = {
    "datetime": (datetime, datetime.fromisoformat),
    "date": (date, date.fromisoformat),
    "time": (time, time.fromisoformat),
    "decimal": (Decimal, Decimal),
    "fraction": (Fraction, Fraction),
    "float": (float, float),
}


class StoredNote(Message):
    """A note on the data, kept as its sentences so that no file depends on the catalogues' keys."""

    def said(self) -> Text:
        return Text([(str(self.values.get(language(), self.values["en"])), "")])


def to_json(run: Run, shown_as: dict[str, str | None]) -> bytes:
    """`shown_as` has the trace's `lang`, `notation` and `source`."""
    baskets = run.baskets
    settings = {
        k: str(v) if isinstance(v, Fraction) else v for k, v in asdict(run.settings).items()
    }
    codes, starts = baskets.codes.tolist(), baskets.starts.tolist()
    saved = {
        "format": FORMAT,
        "version": VERSION,
        **shown_as,
        "settings": settings,
        "items": [_plain(item) for item in baskets.items],
        "ids": [_plain(each) for each in baskets.ids],
        "baskets": [codes[start:end] for start, end in pairwise(starts)],
        **({} if run.related is None else {"ancestors": run.related.tolist()}),
        "notes": [_in_each_language(note) for note in baskets.notes],
        "results": _results(run),
    }
    return json.dumps(saved, ensure_ascii=False, separators=(",", ":")).encode()


def from_json(path: PathLike) -> tuple[Run, dict[str, Any]]:
    """The run, and its `lang`, `notation` and `source`."""
    try:
        saved = json.loads(Path(path).expanduser().read_bytes())
        if saved["format"] != FORMAT:
            raise KeyError("format")
        if saved["version"] > VERSION:
            versions = {"version": saved["version"], "known": VERSION}
            raise TracerError(say("files.newer", path=str(path), **versions))
        baskets, settings = _baskets(saved), dict(saved["settings"])
        if settings["min_support"] is not None:
            del settings["min_count"]
        for share in ("min_support", "min_confidence"):
            settings[share] = settings[share] and Fraction(settings[share])
        settled = settle(len(baskets), **settings)
        if "ancestors" in saved:
            run = across_levels(baskets, settled, np.array(saved["ancestors"], int).reshape(-1, 2))
        else:
            run = apriori(baskets, settled)
        if _results(run) != saved["results"]:
            raise TracerError(say("files.altered", path=str(path)))
        return run, {key: saved[key] for key in ("lang", "notation", "source")}
    except OSError as error:
        raise TracerError(say("files.unreadable", path=str(path), cause=error.strerror)) from None
    except TracerError:
        raise
    except (ValueError, LookupError, TypeError, ArithmeticError):
        raise TracerError(say("files.not_a_trace", path=str(path))) from None


def _results(run: Run) -> dict[str, Any]:
    return {
        "frequent": [
            {"itemsets": level.frequent.rows.tolist(), "counts": level.frequent.counts.tolist()}
            for level in run.levels
        ],
        "strong_rules": None if run.rules is None else len(run.rules.strong),
    }


def _baskets(saved: dict[str, Any]) -> Baskets:
    items = [_value(item) for item in saved["items"]]
    lists = [[items[code] for code in basket] for basket in saved["baskets"]]
    ids = [_value(each) for each, _ in zip(saved["ids"], lists, strict=True)]
    baskets = from_lists(lists, ids)
    notes = tuple(StoredNote("", note) for note in saved["notes"])
    return replace(baskets.in_order([baskets.code_of[item] for item in items]), notes=notes)


def _in_each_language(note: Message) -> dict[str, str]:
    said = {}
    for lang in LANGUAGES:
        with speaking(lang):
            said[lang] = note.said()
    return dict(said)


def _plain(value: object) -> object:
    """An item or an id as JSON. Other types than JSON's own are tagged with their name."""
    match value:
        case None | str() | int():
            return value
        case float() if isfinite(value):
            return value
        case tuple() | frozenset():
            return {"tuple" if isinstance(value, tuple) else "frozenset": [*map(_plain, value)]}
        case np.datetime64():
            return _plain(value.astype("datetime64[us]").item())
        case np.generic():
            return _plain(value.item())
    for name, (kind, _) in _TAGGED.items():
        if isinstance(value, kind):
            return {name: str(value)}
    raise TracerError(say("files.odd_value", value=repr(value), kind=type(value).__name__))


def _value(plain: Any) -> Hashable:
    if not isinstance(plain, dict):
        return cast(Hashable, plain)
    ((name, content),) = plain.items()
    if name in ("tuple", "frozenset"):
        return (tuple if name == "tuple" else frozenset)(map(_value, content))
    return _TAGGED[name][1](content)
