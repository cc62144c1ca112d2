"""Apriori, recorded decision by decision.

>>> import tracer
>>> tracer.example().level(4).frequent
[('b', 'c', 'e', 'f')]
"""

from tracer.data.baskets import Baskets
from tracer.data.reading import read
from tracer.mining import apriori, apriori_gen, example, examples
from tracer.trace import Trace
from tracer.words.catalogue import TracerError, set_language

__all__ = [
    "Baskets",
    "Trace",
    "TracerError",
    "apriori",
    "apriori_gen",
    "example",
    "examples",
    "read",
    "set_language",
]
