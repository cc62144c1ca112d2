"""How interesting X ⇒ Y is, from four counts.

Each measure is a whole-number numerator and denominator, so one formula gives an exact Fraction
for one rule and a column of floats for a million. n/0 is infinite, and 0/0 is undefined.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from tracer.data.baskets import Array

# Of n baskets, x hold X, y hold Y, and xy hold both.
Formula = Callable[[Any, Any, Any, Any], tuple[Any, Any]]

MEASURES: dict[str, Formula] = {
    "antecedent support": lambda xy, x, y, n: (x, n),
    "consequent support": lambda xy, x, y, n: (y, n),
    "support": lambda xy, x, y, n: (xy, n),
    "confidence": lambda xy, x, y, n: (xy, x),
    "lift": lambda xy, x, y, n: (xy * n, x * y),
    "leverage": lambda xy, x, y, n: (xy * n - x * y, n * n),
    "conviction": lambda xy, x, y, n: (x * (n - y), n * (x - xy)),
    "zhangs_metric": lambda xy, x, y, n: (xy * n - x * y, np.maximum(xy * (n - x), x * (y - xy))),
    "jaccard": lambda xy, x, y, n: (xy, x + y - xy),
    "certainty": lambda xy, x, y, n: (xy * n - x * y, x * (n - y)),
    "kulczynski": lambda xy, x, y, n: (xy * (x + y), 2 * x * y),
}
# These are worked out for a rule that is opened, and are not columns of `rules()`.
FURTHER: dict[str, Formula] = {
    "interest": lambda xy, x, y, n: (xy * n - x * y, x * n),
    "all_confidence": lambda xy, x, y, n: (xy, _larger(x, y)),
    "max_confidence": lambda xy, x, y, n: (xy, x + y - _larger(x, y)),
    "cosine squared": lambda xy, x, y, n: (xy * xy, x * y),
    "imbalance": lambda xy, x, y, n: (abs(x - y), x + y - xy),
    "chi_square": lambda xy, x, y, n: (n * (xy * n - x * y) ** 2, x * y * (n - x) * (n - y)),
}


def _larger(a: Any, b: Any) -> Any:
    """The larger of two counts of any size, or of each pair in two arrays."""
    return (a + b + abs(a - b)) // 2


def column(measure: str, xy: Array, x: Array, y: Array, n: int) -> Array:
    """A measure of many rules, as floats: inf where it is infinite and NaN where undefined."""
    if measure == "cosine":
        return np.sqrt(column("cosine squared", xy, x, y, n))
    kind = np.float64 if measure == "chi_square" else np.int64  # which its terms would overflow
    formula = (MEASURES | FURTHER)[measure]
    above, below = formula(*(np.asarray(each, kind) for each in (xy, x, y, n)))
    with np.errstate(divide="ignore", invalid="ignore"):
        values: Array = above / below
    return values
