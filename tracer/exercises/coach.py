"""What to ask: a quiz through one run, or fresh problems with returns to past mistakes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any

from tracer.exercises.marking import distinct_slips
from tracer.exercises.model import Question
from tracer.exercises.problems import Seed, problem
from tracer.exercises.questions import question
from tracer.exercises.sitting import Sitting, Turn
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
SEEDS = 10_000  # how many there are to draw from: few, since a student may note one down
_DRAWS = 25  # in search of a problem on which one mistake shows


def quiz_questions(source: object, topics: Topics = None, **options: Any) -> list[Question]:
    """What this run has to ask on each topic. The options are those of the kind "run"."""
    voice = {"lang": options.pop("lang", None)}
    chosen, questions = chosen_topics(CORE if topics is None else topics), []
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


def chosen_topics(topics: str | Iterable[str]) -> list[str]:
    """The topics that are named, in the order in which they are asked."""
    several = isinstance(topics, Iterable) and not isinstance(topics, str)
    named: list[object] = [*topics] if several else []
    chosen = {choose("topics", each, (*TOPICS, "all")) for each in named or [topics]}
    return [topic for topic in TOPICS if chosen & {topic, "all"}]


def _tasks(difficulty: str, topics: Topics) -> list[Task]:
    """On each topic, this difficulty's own tasks, or else those of a quiz."""
    if topics is None:
        return TASKS[difficulty]
    tasks = []
    for topic in chosen_topics(topics):
        kinds = {kind for kind, _ in TOPICS[topic]} | _ALSO.get(topic, set())
        tasks += [task for task in TASKS[difficulty] if task[0] in kinds] or TOPICS[topic]
    return tasks


@dataclass
class Coach:
    """Sets each question on a fresh problem, and an extra one for each mistake that is made.

    The seed alone fixes the planned questions, however they are answered.
    """

    difficulty: str
    seed: Seed
    topics: Topics
    style: dict[str, Any]  # options for `problem`
    round: int = 0
    owed_before: dict[str, Task] = field(default_factory=dict)  # from an earlier sitting
    _extras: dict[tuple[int, str], Question | None] = field(default_factory=dict, init=False)
    _task_of: dict[Question, Task] = field(default_factory=dict, init=False)

    def planned_question(self, number: int) -> Question:
        return self._fresh(self._plan[number % len(self._plan)], number, f"{self.seed} {number}")

    def extra_question(self, turns: Sequence[Turn], *, at_end: bool) -> tuple[str, Question] | None:
        """Return to the oldest mistake, after one question more if there is one to come."""
        number = turns[-1].number
        settled = [turn for turn in turns if at_end or turn.number < number]
        for kind, task in self._owed(settled).items():
            if (number, kind) not in self._extras:
                seeds = (f"{self.seed} {number} {kind} {at}" for at in range(_DRAWS))
                draws = (self._fresh(task, number, seed) for seed in seeds)
                self._extras[number, kind] = next((q for q in draws if _shows(q, kind)), None)
            if (asked := self._extras[number, kind]) is not None:
                return kind, asked
        return None

    def more(self, sitting: Sitting) -> Sitting:
        """A sitting of new problems, which also returns to the mistakes that are still owed."""
        seed = Random(f"after {self.seed} {self.round}").randrange(SEEDS)
        owed = self._owed(sitting.turns)
        coach = replace(self, seed=seed, round=self.round + 1, owed_before=owed)
        return Sitting(coach.planned_question, sitting.length, coach)

    def call(self, length: int) -> str:
        """The line of Python that gives the same planned questions."""
        usual = {"topics": None, "questions": 8, "join": "prefix", "lang": "en", "notation": "L"}
        options = {"seed": self.seed, "topics": self.topics, "questions": length, **self.style}
        given = (f"{name}={each!r}" for name, each in options.items() if each != usual.get(name))
        return f"tracer.practice({self.difficulty!r}, {', '.join(given)})"

    @cached_property
    def _plan(self) -> list[Task]:
        tasks = _tasks(self.difficulty, self.topics)
        return Random(f"plan {self.seed}").sample(tasks, len(tasks))

    def _owed(self, turns: Sequence[Turn]) -> dict[str, Task]:
        """Each kind of mistake, made or suspected since its last return, and where it was made."""
        owed = dict(self.owed_before)
        for turn in turns:
            if turn.returns_to and turn.part is turn.question.parts[0]:
                owed.pop(turn.returns_to, None)
            for kind in turn.mistakes(suspected=True):
                owed.setdefault(kind, self._task_of[turn.question])
        return owed

    def _fresh(self, task: Task, number: int, seed: str) -> Question:
        style = {"items": ("letters", "goods")[number % 3 == 2], **self.style}
        asked = problem(self.difficulty, seed, **style).question(task[0], **task[1])
        self._task_of[asked] = task
        return asked


def _shows(asked: Question, kind: str) -> bool:
    with asked.voice():
        return any(slip.kind == kind for part in asked.parts for slip in distinct_slips(part))
