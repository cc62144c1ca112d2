"""One answer space of a question, with all that is needed to mark it.

Every answer is a table from a key to a detail:

    itemsets   {itemset: None}            count, share, number   {(): Fraction}
    counted    {itemset: count}           choice                 {(): "B"}
    pruned     {itemset: missing subsets} labels                 {itemset: "F"}
    rules      {(X, Y): confidence}
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from string import ascii_uppercase
from typing import Any, Literal

from tracer.data.baskets import Itemset
from tracer.data.names import Names
from tracer.words import notation
from tracer.words.catalogue import Message, say
from tracer.words.document import Block
from tracer.words.text import joined

Shape = Literal[
    "count", "share", "number", "choice", "itemsets", "counted", "pruned", "rules", "labels"
]
Key = tuple[Any, ...]
Answer = Mapping[Key, Any]
Own = Mapping[str, Answer]  # what the student wrote for earlier parts, by their names

ONLY: Key = ()  # the key of an answer that is a single value
SINGLE_VALUES = ("count", "share", "number", "choice")
WITH_DETAILS = ("counted", "pruned", "rules")  # a row may have a count, subsets or a confidence
LETTERS = ascii_uppercase


@dataclass(frozen=True)
class Slip:
    """What one known mistake gives. Its name and the rule it breaks are in `marking.toml`."""

    kind: str
    answer: Answer
    why: Message | None = None  # closer to this case than the general advice
    unlikely: bool = False  # named only when nothing else fits


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    label: str  # beside the answer space: L_2
    prompt: str
    shape: Shape
    marks: int
    method: str  # the first hint
    solve: Callable[[Own], Answer]
    slips: Callable[[Own], Iterable[Slip]]
    working: Callable[[], Iterable[Block]]
    fact: Callable[[Key, Own], str]  # what is sure about one row, with its numbers
    step: Callable[[Key], int | None] = lambda _: None  # of the replay, where a row was decided
    items: Itemset = ()
    size: int | None = None  # of each itemset, where all have the same
    total: int = 0  # the number of baskets
    needs_details: bool = False  # whether each row must have its count or missing subset
    options: tuple[str, ...] = ()  # of a choice, or the labels that a node may have

    @cached_property
    def right(self) -> Answer:
        return self.solve({})

    @cached_property
    def names(self) -> Names:
        return Names(self.items)

    def row_name(self, key: Key) -> str:
        """{a,b}, or {a} ⇒ {b}."""
        if self.shape == "rules":
            return notation.rule(*([self.items[code] for code in side] for side in key))
        return notation.itemset(self.items[code] for code in key)

    def written(self, answer: Answer, *, details: bool = True) -> str:
        """An answer as a key would print it. Marking reads this form back."""
        match self.shape:
            case "choice":
                return joined([f"{answer[ONLY]}.", self.options[LETTERS.index(answer[ONLY])]])
            case "count" | "share" | "number":
                return _number(answer[ONLY])
        keys = in_order(answer)
        rows = [self._row(key, answer[key]) if details else self.row_name(key) for key in keys]
        return joined(rows, ", ") if rows else say("common.none")

    def _row(self, key: Key, detail: Any) -> str:
        name = self.row_name(key)
        match self.shape:
            case _ if detail is None:
                pass
            case "counted" | "labels":
                return joined([name, str(detail)], ": ")
            case "pruned" if detail:
                missing = joined(map(self.row_name, sorted(detail)))
                return joined([name, " (", missing, ")"], "")
            case "rules":
                return joined([name, f"({detail})"])
        return name


def value_part(
    name: str,
    shape: Shape,
    value: Fraction | int | str,
    *,
    prompt: str,
    slips: Iterable[tuple[str, Fraction | int | str | None]],
    working: Iterable[str],
    step: int | None = None,
    **more: Any,
) -> Part:
    """A part with one value, whose label and method are in `questions.toml` under its name."""
    wrong = [Slip(kind, {ONLY: given}) for kind, given in slips if given is not None]
    lines = list(working)
    return Part(
        name,
        say(f"questions.label.{name}"),
        prompt,
        shape,
        marks=1,
        method=say(f"questions.method.{name}"),
        solve=lambda _: {ONLY: value},
        slips=lambda _: wrong,
        working=lambda: lines,
        fact=lambda *_: lines[0],
        step=lambda _: step,
        **more,
    )


def in_order(keys: Iterable[Key]) -> list[Key]:
    """Smaller itemsets first, and those of one size in item order."""
    return sorted(keys, key=lambda key: (len(key), key))


def _number(value: Fraction | int) -> str:
    if value.denominator == 1:
        return f"{value.numerator:,}".replace("-", "−")
    return f"{value} {notation.equals(Fraction(value))}".replace("-", "−")
