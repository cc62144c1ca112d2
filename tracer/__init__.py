"""Apriori, recorded decision by decision.

>>> import tracer
>>> tracer.example().level(4).frequent
[('b', 'c', 'e', 'f')]
"""

from importlib import import_module
from typing import Any

from tracer.data.baskets import Baskets
from tracer.data.reading import Ambiguous, read
from tracer.engine.refusal import TooLarge
from tracer.mining import apriori, apriori_gen, example, examples, load
from tracer.trace import Trace
from tracer.words.catalogue import TracerError, set_language

__all__ = [
    "Ambiguous",
    "Baskets",
    "TooLarge",
    "Trace",
    "TracerError",
    "apriori",
    "apriori_gen",
    "example",
    "examples",
    "load",
    "read",
    "set_language",
]

# These are imported on first use, so that `import tracer` does not wait for widgets or PDFs.
_ON_DEMAND = {
    "worksheet": "tracer.exam",
    "self_check": "tracer.exam",
    "worksheet_form": "tracer.widgets.worksheet_form",
    "hash_tree": "tracer.topics.hash_tree",
    "measures": "tracer.topics.measures",
    "hierarchy": "tracer.topics.hierarchy",
    "gsp": "tracer.topics.sequences",
    "read_sequences": "tracer.topics.sequences",
    "explore": "tracer.widgets.explorer",
    "question": "tracer.exercises.questions",
    "problem": "tracer.exercises.problems",
    "FourCounts": "tracer.exercises.kinds.counts",
    "ask": "tracer.widgets.practice",
    "practice": "tracer.widgets.practice",
    "check_join": "tracer.exercises.checks",
    "check_prune": "tracer.exercises.checks",
    "check_support": "tracer.exercises.checks",
    "check_apriori": "tracer.exercises.checks",
}
__all__ += list(_ON_DEMAND)


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'tracer' has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)


def __dir__() -> list[str]:
    return __all__
