"""How much work a student's earlier answers have left them, and so what later ones can earn.

A table that follows from a wrong one loses nothing more. But with a threshold of 40, "none"
follows for every table, and after an L_2 of every pair, every triple does. There is no work in
either to reward.
"""

from collections import Counter
from dataclasses import dataclass, field
from math import comb

from tracer.exercises.comparing import wrong_rows
from tracer.exercises.part import SINGLE_VALUES, Answer, Part


@dataclass(frozen=True)
class Tally:
    """The rows in some of the student's tables, and in the same tables of the key."""

    written: int = 0
    in_key: int = 0

    @property
    def is_enough(self) -> bool:
        """Whether the student has a third as many rows as the key."""
        return 3 * self.written >= self.in_key

    def plus(self, written: int, in_key: int) -> "Tally":
        return Tally(self.written + written, self.in_key + in_key)


@dataclass
class WorkDone:
    """The rows so far: in all, and from each slip onwards."""

    overall: Tally = field(default_factory=Tally)
    since_slips: list[Tally] = field(default_factory=list)
    skipped_counting: bool = False  # whether an L_k had every combination, with no right counts

    def earns_follow_through(self, part: Part, due: Answer, answer: Answer) -> bool:
        """Whether every slip has left enough work, counting what is due in this part."""
        if self.skipped_counting and _is_every_combination(part, answer):
            return False
        if _needs_no_counting(part, answer) and set(answer) != set(due):
            return False
        rows = _rows(part, due), _rows(part, part.right)
        return all(each.plus(*rows).is_enough for each in self.since_slips)

    def earns_empty_table(self) -> bool:
        """Whether enough was written for a "none" to be a finding, and not a guess."""
        return self.overall.is_enough

    def add(self, part: Part, due: Answer, answer: Answer) -> None:
        """Count an answer. A slip is one that is shorter than is due, or a wrong value."""
        is_shorter = _rows(part, answer) < _rows(part, due)
        if is_shorter or (part.shape in SINGLE_VALUES and wrong_rows(due, answer)):
            self.since_slips.append(Tally())
        if _needs_no_counting(part, answer):
            self.skipped_counting |= None in answer.values() or bool(wrong_rows(due, answer))
        rows = _rows(part, answer), _rows(part, part.right)
        self.overall = self.overall.plus(*rows)
        self.since_slips = [each.plus(*rows) for each in self.since_slips]

    def skip(self, part: Part) -> None:
        """Count a part that has no answer. It is no slip, since nothing follows from it."""
        self.overall = self.overall.plus(0, _rows(part, part.right))


def _needs_no_counting(part: Part, answer: Answer) -> bool:
    """Whether an L_k has every combination, and so could have been written with no counting.

    One row too many is an ordinary slip, and so is an L_1 of every item.
    """
    is_longer = part.shape == "counted" and part.size != 1 and len(answer) > len(part.right) + 1
    return is_longer and _is_every_combination(part, answer)


def _is_every_combination(part: Part, answer: Answer) -> bool:
    """Whether a table has rows, and among them all that its items can make."""
    items = {code for key in answer for code in key}
    return part.size is not None and 0 < _rows(part, answer) == comb(len(items), part.size)


def _rows(part: Part, answer: Answer) -> int:
    """The rows that took work: itemsets of the table's size, or nodes off the commonest label."""
    if part.shape == "labels":
        return len(answer) - max(Counter(answer.values()).values())
    return sum(len(key) == part.size for key in answer)
