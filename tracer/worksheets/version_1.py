"""The options of a question in version 1 of `worksheets.json`, as release 0.1.0 understood them."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from tracer.worksheets.task_options import NAMING_OPTIONS, SWITCHES

# Its measures, each with the other names that it had then.
_MEASURES = {
    "support": ["지지도"],
    "confidence": ["신뢰도"],
    "lift": ["향상도"],
    "leverage": ["레버리지"],
    "conviction": ["확신도"],
    "jaccard": ["자카드"],
    "kulczynski": ["쿨친스키"],
    "cosine": ["코사인"],
    "imbalance": ["imbalance ratio", "불균형 비율"],
    "chi_square": ["χ²"],
}


def upgraded(options: Mapping[str, Any], items: Collection[str] = ()) -> dict[str, Any]:
    """Return the options that ask, today, the question that these printed then.

    Any text or number turned a switch on, and a measure was the one with the nearest name. Letters
    that were `items` could run together even if one was repeated.

    >>> upgraded({"name": "max_confidence", "alone": "no", "rule": "aab -> c"}, ["a", "b", "c"])
    {'name': 'confidence', 'alone': True, 'rule': 'ab -> c'}
    """
    meant: dict[str, Any] = {each: bool(options[each]) for each in SWITCHES if each in options}
    if isinstance(options.get("name"), str):
        meant["name"] = _nearest_measure(options["name"])
    for name in NAMING_OPTIONS:
        if isinstance(options.get(name), str):
            meant[name] = re.sub(r"\w+", lambda word: _each_once(word[0], items), options[name])
    return {**options, **meant}


def _each_once(word: str, items: Collection[str]) -> str:
    known = {item.casefold() for item in items}
    are_letters = word.casefold() not in known and known.issuperset(word.casefold())
    return "".join(dict.fromkeys(word)) if are_letters else word


def _nearest_measure(written: str) -> str:
    keys = {name: key for key, others in _MEASURES.items() for name in (key, *others)}
    text = written.strip().casefold()
    close = get_close_matches(text, keys, n=1, cutoff=0.8)
    return keys[close[0]] if close and text not in keys else written
