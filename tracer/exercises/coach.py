"""What to ask next: a quiz through one run, or fresh problems that return to past mistakes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

from tracer.exercises.marking import PLAIN_KINDS, distinct_slips
from tracer.exercises.model import Question
from tracer.exercises.problems import RECIPES, Seed, checked_seed, problem
from tracer.exercises.questions import question
from tracer.exercises.sitting import Turn
from tracer.words.catalogue import TracerError, choose, say

Task = tuple[str, dict[str, Any]]  # a kind of question, and its options
Topics = str | Iterable[str] | None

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
TOPICS: dict[str, list[Task]] = {
    "itemsets": [("run", {"counts": True})],
    "rules": [("confidence", {}), ("rules", {}), ("lift", {})],
    "lattice": [("lattice", {})],
    "measures": [
        ("expected", {}),
        *(("measure", {"name": name}) for name in ("leverage", "jaccard", "kulczynski", "cosine")),
        *(("neither", {"name": name}) for name in ("lift", "cosine")),
    ],
    "closed": [("maximal", {}), ("closed", {}), ("recover", {}), ("closed_lattice", {})],
    "hash_trees": [("hash_tree", {}), ("hash_walk", {})],
}
CORE = ("itemsets", "rules", "lattice")
_ALSO = {
    "itemsets": {
        "threshold",
        "support",
        "joined",
        "pruned",
        "candidates",
        "generate",
        "frequent",
        "choice",
    },
    "rules": {"association"},
    "lattice": {"possible_rules"},
}
_DRAWS = 25  # in search of a problem on which one mistake shows


def quiz_questions(source: object, topics: Topics = None, **options: Any) -> list[Question]:
    """What this run has to ask on each topic. The options are those of the kind "run"."""
    voice = {"lang": options.pop("lang", None)}
    chosen, questions = _topics(CORE if topics is None else topics), []
    for topic in chosen:
        for kind, own in TOPICS[topic]:
            if kind == "run":
                questions.append(question(source, kind, **voice, **(own | options)))
            elif topic != "rules" or topics is not None or _has_rules(questions[0]):
                with suppress(TracerError):  # a run may have no rule, or no item, to ask about
                    questions.append(question(source, kind, **voice, **own))
    if not questions:
        raise TracerError(say("questions.error.no_questions"))
    return questions


def _has_rules(asked: Question) -> bool:
    return bool(asked.history and asked.history.run.rules)


def _topics(topics: str | Iterable[str]) -> list[str]:
    several = isinstance(topics, Iterable) and not isinstance(topics, str)
    named: list[object] = [*topics] if several else []
    chosen = {choose("topics", each, (*TOPICS, "all")) for each in named or [topics]}
    return [topic for topic in TOPICS if chosen & {topic, "all"}]


def _tasks(difficulty: str, topics: Topics) -> list[Task]:
    """On each topic, this difficulty's own tasks, or else those of a quiz."""
    if topics is None:
        return TASKS[difficulty]
    tasks = []
    for topic in _topics(topics):
        kinds = {kind for kind, _ in TOPICS[topic]} | _ALSO.get(topic, set())
        tasks += [task for task in TASKS[difficulty] if task[0] in kinds] or TOPICS[topic]
    return tasks


class Coach:
    """Sets each question on a fresh problem, and returns to a mistake after one question more."""

    def __init__(self, difficulty: str, seed: Seed, topics: Topics = None, **style: Any) -> None:
        self.difficulty = choose("difficulty", difficulty, tuple(RECIPES))
        self.seed, self.style = checked_seed(seed), style
        tasks = _tasks(difficulty, topics)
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
