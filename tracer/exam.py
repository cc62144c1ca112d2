"""The calls that make exam sheets, and the one that a self-checking notebook starts with."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from secrets import token_hex
from typing import TYPE_CHECKING, Any

from tracer import mining
from tracer.data.baskets import Baskets
from tracer.data.reading import read
from tracer.exercises.feedback import Feedback
from tracer.exercises.model import Question
from tracer.exercises.problems import RECIPES, Seed, checked_seed
from tracer.exercises.sitting import Sitting
from tracer.record.settings import THRESHOLDS, Share, exact_number, whole
from tracer.trace import Trace
from tracer.views.files import PathLike, file_behind
from tracer.words.catalogue import Message, TracerError, choose, language, quoted, say, speaking
from tracer.words.document import Block, Heading, Shown
from tracer.words.notation import name as printable
from tracer.words.options import refuse_unknown
from tracer.worksheets import folder, manifest
from tracer.worksheets.asking import questions as questions_of
from tracer.worksheets.bundle import Worksheets
from tracer.worksheets.model import PAPERS, Exam
from tracer.worksheets.setting import Brief, set_variants
from tracer.worksheets.tasks import read_tasks

if TYPE_CHECKING:
    from ipywidgets import Widget

MOST_VARIANTS = 1000
_LOOK = ("title", "paper", "lang", "notation")  # all that may change when an exam is made again
_SETTINGS = ("min_support", "min_count", "min_confidence", "join", "consequents")


def worksheet(
    data: Any = None,
    *,
    output: PathLike | None = None,
    variants: int | None = None,
    seed: Seed | None = None,
    difficulty: str | None = None,
    questions: object = None,
    points: object = None,
    title: str | None = None,
    paper: str | None = None,
    items: str | None = None,
    example: str | None = None,
    sample: int | None = None,
    min_support: Share | None = None,
    min_count: int | None = None,
    min_confidence: Share | None = None,
    join: str | None = None,
    consequents: str | None = None,
    notation: str | None = None,
    lang: str | None = None,
    from_file: PathLike | None = None,
    overwrite: bool = False,
    **reading: Any,
) -> Worksheets:
    """Exam sheets with worked keys, saved in the folder `output` if one is given.

    The baskets are generated, unless `data` (a trace, or whatever `tracer.read` takes) or an
    `example` is given; `sample=8` then draws eight of its baskets for each variant. With no
    `seed` the exam is new each time, and cannot be guessed; a seed that can be guessed gives
    the keys away. `from_file` makes the exam of a worksheets.json again.
    docs/worksheets.md has every option. Whatever cannot be made is a TracerError.

    >>> sorted(worksheet(questions="run, lift").sources)
    ['all-sheets', 'answers', 'key-01', 'sheet-01']
    """
    given = {name: value for name, value in locals().items() if value is not None}
    for name in ("output", "from_file", "overwrite", "reading"):
        given.pop(name, None)
    with speaking(lang, notation):
        refuse_unknown(reading, worksheet, read)
        if paper is not None:
            given["paper"] = choose(
                "paper", paper.lower() if isinstance(paper, str) else paper, PAPERS
            )
        if title is not None:
            given["title"] = _title(title)
        look = {name: given.pop(name) for name in _LOOK if name in given}
        if output is not None:
            folder.earlier_exam(output, overwrite=overwrite)  # before the slow part
        if from_file is None:
            exam, input_file = _new_exam(given, reading, look), file_behind(data)
        elif others := [*given, *reading]:
            raise TracerError(say("worksheets.error.from_alone", option=others[0]))
        else:
            exam, input_file = manifest.load(from_file), file_behind(manifest.file_at(from_file))
    made = Worksheets(replace(exam, **look), input_file)
    if output is not None:
        made.save(output, overwrite=overwrite)
    return made


def new_seed() -> str:
    """128 random bits as text: too many to try against a printed sheet."""
    return token_hex(16)


def _new_exam(given: dict[str, Any], reading: dict[str, Any], look: dict[str, Any]) -> Exam:
    data = given.get("data")
    if "example" in given:
        if data is not None:
            raise TracerError(say("worksheets.error.data_or_example"))
        data = mining.example(choose("example", given["example"], tuple(mining.examples())))
    if data is None and (needless := [*reading, *given.keys() & {"sample"}]):
        raise TracerError(say("worksheets.error.needs_data", option=needless[0]))
    if data is not None and "items" in given:
        raise TracerError(say("worksheets.error.own_names", option="items"))
    choices = {name: given[name] for name in _SETTINGS if name in given}
    baskets: Baskets | None = None
    credit, symbol = None, "L"
    if isinstance(data, Trace):
        mining.refuse_reading_options(reading)
        baskets, credit, symbol = data.baskets, data.source, data.notation
        choices = _settings_of(data, choices, whole_data="sample" not in given) | choices
    elif data is not None:
        baskets = read(data, **reading)
    tasks = read_tasks(given["questions"]) if "questions" in given else None
    if tasks == []:
        raise TracerError(say("worksheets.error.no_questions"))
    brief = Brief(
        whole("variants", given.get("variants", 1), most=MOST_VARIANTS),
        _seed(given.get("seed", new_seed())),
        choose("difficulty", given.get("difficulty", "medium"), tuple(RECIPES)),
        choose("items", given.get("items", "letters"), ("letters", "goods")),
        choices,
        tasks,
        given.get("points"),
        baskets,
        whole("sample", given["sample"], least=2) if "sample" in given else None,
    )
    lang = look.get("lang") or getattr(data, "lang", None) or language()
    with speaking(lang):
        made = set_variants(brief)
    return Exam(made, lang, symbol, credit=credit, seed=brief.seed, difficulty=brief.difficulty)


def _title(given: object) -> str:
    if not isinstance(given, str):
        raise TracerError(say("worksheets.error.title", got=quoted(given)))
    return printable(given)


def _seed(given: object) -> Seed:
    """A number or a word. A number that is too long to write out is refused."""
    if isinstance(seed := checked_seed(given), int):
        exact_number("seed", seed)
        return seed
    return printable(seed)


def _settings_of(trace: Trace, choices: Mapping[str, Any], *, whole_data: bool) -> dict[str, Any]:
    """A trace's own settings. Its threshold was chosen for all its baskets, not for a sample."""
    if trace.settings.max_size is not None or trace.run.related is not None:
        raise TracerError(say("worksheets.error.special_run"))
    settings = {name: getattr(trace.settings, name) for name in _SETTINGS}
    if settings["min_support"] is not None:
        del settings["min_count"]
    if not whole_data or choices.keys() & THRESHOLDS:
        settings |= {"min_support": None, "min_count": None}
    return {name: value for name, value in settings.items() if value is not None}


class SelfCheck(Shown):
    """The questions of one variant, numbered from 1 as on its sheet."""

    def __init__(self, exam: Exam) -> None:
        self.lang, self.notation = exam.lang, exam.notation
        with self.voice():
            self.questions = questions_of(exam.variants[0])

    def ask(self, number: int) -> "Widget":
        """The question as a widget that marks each answer and names the mistake."""
        from tracer.widgets.practice.exercise import Exercise

        asked, title = self._question(number), Message("worksheets.question", {"n": number})
        return Exercise(Sitting(lambda _: asked, 1), title)

    def check(self, number: int, answer: object) -> Feedback:
        """The same marking with no widget. Several parts are answered as a dict or a list."""
        return self._question(number).mark(answer)

    def blocks(self) -> Iterator[Block]:
        for number, asked in enumerate(self.questions, 1):
            yield Heading(say("worksheets.question", n=number))
            yield from asked.blocks()

    def _question(self, number: int) -> Question:
        with self.voice():
            if whole("number", number) > len(self.questions):
                raise TracerError(say("worksheets.error.number", n=len(self.questions)))
        return self.questions[int(number) - 1]


def self_check(variant: Mapping[str, Any]) -> SelfCheck:
    """The variant that a generated notebook holds: a worksheets.json with one variant in it."""
    return SelfCheck(manifest.from_plain(variant))
