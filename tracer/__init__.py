"""Apriori, recorded decision by decision.

>>> import tracer
>>> tracer.example().level(4).frequent
[('b', 'c', 'e', 'f')]
"""

from tracer.data.baskets import Baskets
from tracer.words.catalogue import TracerError, set_language

__all__ = ["Baskets", "TracerError", "set_language"]
