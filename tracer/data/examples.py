"""The textbooks' worked examples, each with its source's own settings."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tracer.data.baskets import Baskets, from_lists


@dataclass(frozen=True)
class Example:
    source: str
    rows: str  # baskets parted by "/", items by spaces
    settings: Mapping[str, Any]
    ids: Sequence[Hashable] | None = None

    def baskets(self) -> Baskets:
        return from_lists([row.split() for row in self.rows.split("/")], self.ids)


def _t_hundreds(baskets: int) -> list[str]:
    return [f"T{i}00" for i in range(1, baskets + 1)]


EXAMPLES = {
    "five-baskets": Example(
        "Chi-Hyuck Jun (POSTECH), article on association rules",
        "b c g / a b d e f / a b c g / b c e f / b c e f g",
        {"min_support": 0.4, "min_confidence": 0.7, "join": "overlap"},
    ),
    "beer-diapers": Example(
        "Jiawei Han, CS 412 slides (2017)",
        "Beer Nuts Diaper / Beer Coffee Diaper / Beer Diaper Eggs / Nuts Eggs Milk"
        " / Nuts Coffee Diaper Eggs Milk",
        {"min_support": 0.5, "min_confidence": 0.5},
        range(10, 60, 10),
    ),
    "agrawal-srikant": Example(
        "Agrawal and Srikant (1994), Figure 3",
        "1 3 4 / 2 3 5 / 1 2 3 5 / 2 5",
        {"min_count": 2},
        range(100, 500, 100),
    ),
    "han-allelectronics": Example(
        "Han, Kamber and Pei, 3rd edition, chapter 6",
        "I1 I2 I5 / I2 I4 / I2 I3 / I1 I2 I4 / I1 I3 / I2 I3 / I1 I3 / I1 I2 I3 I5 / I1 I2 I3",
        {"min_count": 2, "min_confidence": 0.7},
        _t_hundreds(9),
    ),
    "han-monkey": Example(
        "Han, Kamber and Pei, chapter 6, exercise",
        "M O N K E Y / D O N K E Y / M A K E / M U C K Y / C O O K I E",
        {"min_support": 0.6, "min_confidence": 0.8},
        _t_hundreds(5),
    ),
    "tan-bread-milk": Example(
        "Tan, Steinbach, Karpatne and Kumar, 2nd edition, slides",
        "Bread Milk / Bread Diaper Beer Eggs / Milk Diaper Beer Coke / Bread Milk Diaper Beer"
        " / Bread Milk Diaper Coke",
        {"min_count": 3},
    ),
    "tan-lattice": Example(
        "Tan, Steinbach, Karpatne and Kumar, lattice exercise",
        "a b d e / b c d / a b d e / a c d e / b c d e / b d e / c d / a b c / a d e / b d",
        {"min_support": 0.3},
    ),
    "zaki-meira": Example(
        "Zaki and Meira, chapters 8 and 9",
        "A B D E / B C E / A B D E / A B C E / A B C D E / B C D",
        {"min_count": 3, "min_confidence": 0.9},
    ),
}
