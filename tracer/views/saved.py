"""A trace as versioned JSON. docs/saving.md describes the format.

The file holds the baskets, the settings and the results. The record is a function of the first
two, so loading runs the engine again, and the stored results prove that it is the same trace.
"""

import json
from collections.abc import Callable, Hashable
from dataclasses import asdict, fields, replace
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction
from itertools import chain, pairwise
from math import isfinite
from typing import Any, cast

import numpy as np

from tracer.data.baskets import Baskets, from_lists
from tracer.engine.across import across_levels
from tracer.engine.apriori import apriori
from tracer.engine.refusal import TooLarge
from tracer.record.run import Run
from tracer.record.settings import Settings, settle
from tracer.views.files import PathLike, as_path
from tracer.views.stored import check_field, check_format, check_shape, read_json, reporting_damage
from tracer.words import notation
from tracer.words.catalogue import LANGUAGES, SYMBOLS, Message, TracerError, language, say, speaking
from tracer.words.text import Text

FORMAT, VERSION = "apriori-tracer trace", 1
_SETTINGS = [each.name for each in fields(Settings)]
_SHAPE = {
    "lang": (None, *LANGUAGES),
    "notation": SYMBOLS,
    "source": str | None,
    "settings": dict.fromkeys(_SETTINGS, str | int | float | None),
    "items": list,
    "ids": list,
    "baskets": list,
    "notes": [{"en": str}],
    "results": dict,
}
_TAGGED: dict[str, tuple[type, Callable[[str], Hashable]]] = {
    "datetime": (datetime, datetime.fromisoformat),
    "date": (date, date.fromisoformat),
    "time": (time, time.fromisoformat),
    "decimal": (Decimal, Decimal),
    "fraction": (Fraction, lambda text: Fraction(*map(int, str(text).split("/")))),
    "float": (float, float),
}


class StoredNote(Message):
    """A note on the data, kept as its sentences so that no file depends on the catalogues' keys."""

    def said(self) -> Text:
        return Text([(notation.name(self.values.get(language(), self.values["en"])), "")])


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
    return json.dumps(saved, ensure_ascii=False, separators=(",", ":")).encode(
        errors="backslashreplace"
    )


def from_json(path: PathLike) -> tuple[Run, dict[str, Any]]:
    """The run, and its `lang`, `notation` and `source`."""
    saved, damaged = read_json(as_path(path)), Message("files.not_a_trace", {"path": str(path)})
    check_format(saved, FORMAT, VERSION, damaged)
    with reporting_damage(damaged):
        check_shape(saved, _SHAPE)
        run = _run_again(saved)
    if run is None or _results(run) != saved["results"]:
        raise TracerError(say("files.altered", path=str(path)))
    return run, {key: saved[key] for key in ("lang", "notation", "source")}


def _run_again(saved: dict[str, Any]) -> Run | None:
    """The run of these baskets and settings, or None if it is past the limit that it once met."""
    baskets, written = _baskets(saved), {name: saved["settings"][name] for name in _SETTINGS}
    stored_count = written["min_count"]
    if written["min_support"] is not None:
        del written["min_count"]
    settings = settle(len(baskets), **written)
    check_field(settings.min_count == stored_count, "min_count")
    try:
        if "ancestors" not in saved:
            return apriori(baskets, settings)
        pairs = saved["ancestors"]
        _check_codes(pairs, len(baskets.items), "ancestors")
        check_field(all(len(pair) == 2 for pair in pairs), "ancestors")
        return across_levels(baskets, settings, np.array(pairs, int).reshape(-1, 2))
    except TooLarge:
        return None


def _check_codes(lists: Any, items: int, field: str) -> None:
    """Refuse all but lists of items' codes. It is quick, since there may be millions."""
    check_shape(lists, [list], field)
    check_field(set(map(type, chain.from_iterable(lists))) <= {int}, field)
    check_field(set(chain.from_iterable(lists)) <= set(range(items)), field)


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
    check_field(len(set(items)) == len(items), "items")
    _check_codes(saved["baskets"], len(items), "baskets")
    check_field(len(saved["ids"]) == len(saved["baskets"]), "ids")
    lists = [[items[code] for code in basket] for basket in saved["baskets"]]
    baskets = from_lists(lists, [_value(each) for each in saved["ids"]])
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
    """The item or id that `_plain` wrote."""
    if isinstance(plain, list):
        raise TypeError
    if not isinstance(plain, dict):
        return cast(Hashable, plain)
    ((name, content),) = plain.items()
    if name in ("tuple", "frozenset"):
        return (tuple if name == "tuple" else frozenset)(map(_value, content))
    return _TAGGED[name][1](content)
