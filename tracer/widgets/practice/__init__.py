"""Questions as notebook widgets: one on its own, a quiz through a run, or fresh practice."""

from secrets import randbelow
from typing import Any

from tracer.exercises.coach import SEEDS, Coach, Topics, chosen_topics, quiz_questions
from tracer.exercises.problems import RECIPES, Seed, checked_seed
from tracer.exercises.questions import question
from tracer.exercises.sitting import Sitting
from tracer.record.settings import whole
from tracer.trace import Trace
from tracer.widgets.practice.exercise import Exercise
from tracer.words.catalogue import Message, choose, language, speaking

_MOST_QUESTIONS = 100


def ask(source: object, kind: str, **options: Any) -> Exercise:
    """One question, with an answer box, hints, and a solution that is hidden until asked for.

    `source`, `kind` and the options are those of `question`.
    """
    asked = question(source, kind, **options)
    return Exercise(Sitting(lambda _: asked, 1), Message("practice.ask"))


def quiz(trace: Trace, topics: Topics = None, **options: Any) -> Exercise:
    """The whole run by hand, then its rules and its lattice. The options are those of "run".

    `topics` is "all", or one or more of "itemsets", "rules", "lattice", "measures", "closed" and
    "hash_trees".
    """
    with trace.voice(), speaking(options.get("lang")):
        asked = quiz_questions(trace, topics, **options)
    return Exercise(Sitting(asked.__getitem__, len(asked)), Message("practice.quiz"))


def practice(
    difficulty: str = "medium",
    seed: Seed | None = None,
    *,
    topics: Topics = None,
    questions: int = 8,
    items: str | None = None,
    join: str = "prefix",
    lang: str | None = None,
    notation: str = "L",
) -> Exercise:
    """Fresh problems that come back to this student's mistakes, and a summary at the end.

    `difficulty` is "easy", "medium" or "hard". `items` is "letters" or "goods"; left out, both
    occur. A `seed` fixes the problems, and with none they are new each time; those that come back
    to a mistake are extra. `topics` is as for `quiz`.
    """
    with speaking(lang, notation):
        length = whole("questions", questions, most=_MOST_QUESTIONS)
        style = {"join": join, "lang": language(), "notation": notation}
        coach = Coach(
            choose("difficulty", difficulty, tuple(RECIPES)),
            checked_seed(randbelow(SEEDS) if seed is None else seed),
            None if topics is None else chosen_topics(topics),
            style if items is None else style | {"items": items},
        )
        title = Message(f"practice.title.{difficulty}")
        return Exercise(Sitting(coach.planned_question, length, coach), title)
