"""What to ask next: a quiz through one run, or fresh problems that return to past mistakes."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

from tracer.exercises.marking import PLAIN_KINDS, distinct_slips
from tracer.exercises.model import Question
from tracer.exercises.problems import RECIPES, Seed, checked_seed, problem
from tracer.exercises.questions import question
from tracer.exercises.sitting import Turn
from tracer.words.catalogue import TracerError, choose

Task = tuple[str, dict[str, Any]]  # a kind of question, and its options

_BASICS: list[Task] = [
    ("support", {}),
    ("frequent", {"k": 2, "counts": True}),
    ("confidence", {}),
    ("rules", {}),
    ("lift", {}),
]
TASKS: dict[str, list[Task]] = {
    "easy": [*_BASICS, ("threshold", {}), ("candidates", {"k": 2}), ("frequent", {"k": 1})],
    "medium": [
        *_BASICS,
        ("threshold", {}),
        ("joined", {}),
        ("pruned", {"subsets": True}),
        ("candidates", {}),
        ("frequent", {"k": 3, "counts": True}),
        ("association", {}),
    ],
    "hard": [
        *_BASICS[2:],
        ("frequent", {"k": 1, "counts": True}),
        ("frequent", {"k": 3, "counts": True}),
        ("generate", {"unsorted": True}),
        ("rules", {"shape": (2, 1)}),
        ("lattice", {}),
        ("association", {}),
        ("choice", {"of": "candidates"}),
        ("possible_rules", {}),
    ],
}
_DRAWS = 25  # in search of a problem on which one mistake shows


def quiz_questions(source: object, **options: Any) -> list[Question]:
    """The whole run table by table, then its rules, then its lattice."""
    options.setdefault("counts", True)
    questions = [question(source, "run", **options)]
    for kind in ("confidence", "rules", "lift", "lattice"):
        history = questions[0].history
        if kind == "lattice" or (history and history.run.rules):
            with suppress(TracerError):  # a run may have no rule, or no item, to ask about
                questions.append(question(source, kind, lang=questions[0].lang))
    return questions


class Coach:
    """Sets each question on a fresh problem, and returns to a mistake after one question more."""

    def __init__(self, difficulty: str, seed: Seed, **style: Any) -> None:
        self.difficulty = choose("difficulty", difficulty, tuple(RECIPES))
        self.seed, self.style = checked_seed(seed), style
        tasks = TASKS[difficulty]
        self._plan = Random(f"plan {seed}").sample(tasks, len(tasks))
        self._planned, self._problems = count(), count()
        self._asked: dict[int, Task] = {}
        self._owed: dict[str, Task] = {}  # each kind of mistake, and where it was made
        self.returns: dict[int, str] = {}  # the kind that each returning question is aimed at

    def __call__(self, number: int, turns: Sequence[Turn]) -> Question:
        if number == 0:
            self.returns = {}
        due = next(iter(self._owed), None) if number - 1 not in self.returns else None
        self.note(turns)
        if due is not None:
            task = self._owed.pop(due)
            for _ in range(_DRAWS):
                if _shows(asked := self._fresh(task), due):
                    self._asked[number], self.returns[number] = task, due
                    return asked
        self._asked[number] = self._plan[next(self._planned) % len(self._plan)]
        return self._fresh(self._asked[number])

    def note(self, turns: Sequence[Turn]) -> None:
        """Remember the mistakes of the latest question, the suspected ones too."""
        for turn in turns:
            if turn.number == turns[-1].number:
                for mistake in (each for mark in turn.marks for each in mark.mistakes):
                    if mistake.kind not in PLAIN_KINDS:
                        self._owed.setdefault(mistake.kind, self._asked[turn.number])

    def _fresh(self, task: Task) -> Question:
        at = next(self._problems)
        style = {"items": ("letters", "goods")[at % 3 == 2], **self.style}
        return problem(self.difficulty, f"{self.seed} {at}", **style).question(task[0], **task[1])


def _shows(asked: Question, kind: str) -> bool:
    with asked.voice():
        return any(slip.kind == kind for part in asked.parts for slip in distinct_slips(part))
