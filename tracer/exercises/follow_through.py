"""How much work a student's earlier answers have left them, and so what later ones can earn.

A table that follows from a wrong one loses nothing more. But with a threshold of 40, "none"
follows for every table, and there is no work in that to reward.
"""

from collections import Counter
from dataclasses import dataclass, field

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

    def earns_follow_through(self, part: Part, due: Answer) -> bool:
        """Whether every slip has left enough work, counting what is due in this part."""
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
        rows = _rows(part, answer), _rows(part, part.right)
        self.overall = self.overall.plus(*rows)
        self.since_slips = [each.plus(*rows) for each in self.since_slips]

    def skip(self, part: Part) -> None:
        """Count a part that has no answer. It is no slip, since nothing follows from it."""
        self.overall = self.overall.plus(0, _rows(part, part.right))


def _rows(part: Part, answer: Answer) -> int:
    """The rows that took work: itemsets of the table's size, or nodes off the commonest label."""
    if part.shape == "labels":
        return len(answer) - max(Counter(answer.values()).values())
    return sum(len(key) == part.size for key in answer)
