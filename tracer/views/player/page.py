"""The player as one HTML file that needs no Python and makes no request."""

import gzip
import json
import re
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from itertools import pairwise
from string import Template
from typing import Any

from tracer.data.names import ARROW, BRACKETED, LISTED
from tracer.views.player.controls import outline
from tracer.views.player.panels import paragraphs
from tracer.views.player.script import (
    Answer,
    Frame,
    Script,
    Stage,
    module,
    packed,
    sources,
    stylesheet,
)
from tracer.views.progress import showing_progress
from tracer.words import notation
from tracer.words.catalogue import LANGUAGES, language, say, speaking, symbol
from tracer.words.document import to_html

WHOLE = 1_200  # a run of up to this many steps goes on a page whole
EXCERPT = 300  # and a longer one is cut to about this many
_QUERY = re.compile(r'data-query="([^"]+)"')
_STYLE = re.compile(r' style="[^"]*"')
_BLANK = "\0"  # in a sentence, where the search box puts a name; no item is shown with one


class Excerpt:
    """The first steps of each stage of a script."""

    def __init__(self, script: Script) -> None:
        self.script, starts = script, [stage.start for stage in script.stages()]
        self.each = len(script) if len(script) <= WHOLE else max(2 * EXCERPT // len(starts), 4)
        spans = pairwise([*starts, len(script)])
        kept = (at for start, end in spans for at in range(start, end)[: self.each])
        self.position = {step: at for at, step in enumerate(kept)}
        self.steps = list(self.position)
        self.solution, self.still = script.solution, script.still
        self.searchable, self.name = script.searchable, script.name
        self.item_names, self.of_sequences = script.item_names, script.of_sequences

    def __len__(self) -> int:
        return len(self.steps)

    def stages(self) -> Sequence[Stage]:
        return [replace(each, start=self.position[each.start]) for each in self.script.stages()]

    def frame(self, index: int) -> Frame:
        return self.script.frame(self.steps[index])

    def answer(self, query: str) -> Answer:
        answer = self.script.answer(query)
        step = None if answer.step is None else self.position.get(answer.step)
        return Answer(answer.html, step, self._first_from(answer.opens_after))

    def questions(self) -> Sequence[range]:
        spans = self.script.questions()
        kept = (range(self._first_from(each.start), self._first_from(each.stop)) for each in spans)
        return [each for each in kept if each]

    def notice(self) -> str:
        if len(self) == len(self.script):
            return ""
        return say("player.excerpt", each=self.each, kept=len(self), total=len(self.script))

    def _first_from(self, step: int) -> int:
        """The position of this step of the script, or of the next that is kept."""
        return bisect_left(self.steps, step)


def page(script: Script, numbers: str = "counts") -> str:
    """The page's HTML. It opens in the language in force, and holds the other too."""
    excerpt, editions = Excerpt(script), {}
    subjects: dict[str, str] = {}  # what can be searched for, in either language: its query
    with showing_progress() as progress:
        for done, lang in enumerate(LANGUAGES):
            progress("save", 0, done / len(LANGUAGES))
            with speaking(lang):
                editions[lang] = _edition(excerpt)
                subjects |= {script.name(query): query for query in editions[lang]["answers"]}
    subjects.pop("", None)
    settings = {"lang": language(), "numbers": numbers, "notation": symbol(), "step": 0}
    data = {"editions": editions, "settings": settings, "index": _index(script, subjects)}
    compact = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Template(sources("page.html")).substitute(
        lang=language(),
        title=escape(say("player.title")),
        no_script=_without_script(script),
        css=stylesheet(),
        player=module() + sources("search.js", "page.js"),
        data=b64encode(gzip.compress(compact.encode(), compresslevel=6, mtime=0)).decode(),
    )


def _edition(excerpt: Excerpt) -> dict[str, Any]:
    """All that the page holds in the language in force."""
    frames = {at: excerpt.frame(at) for at in range(len(excerpt))}
    answers: dict[str, dict[str, Any]] = {}
    asked = [*excerpt.searchable(), *(q for frame in frames.values() for q in _queries(frame))]
    for query in asked:  # an answer may offer more to click, so this list grows
        if query and query not in answers:
            answer = excerpt.answer(query)
            answers[query] = vars(answer)
            asked += _QUERY.findall(answer.html) if len(excerpt) == len(excerpt.script) else []
    fixed = outline(excerpt, excerpt.notice(), excerpt.steps)
    return {"outline": fixed, **packed(frames), "answers": answers, "misses": _misses(excerpt)}


def _index(script: Script, subjects: dict[str, str]) -> dict[str, Any]:
    """What the search box needs to find a subject, however its items are ordered or punctuated."""
    items = [*map(notation.name, script.item_names().items)] or [*subjects]
    patterns = {"arrow": ARROW.pattern, "bracketed": BRACKETED.pattern, "listed": LISTED.pattern}
    known = {"subjects": [*subjects.items()], "items": items, "sequences": script.of_sequences}
    return known | patterns


def _misses(script: Script) -> dict[str, dict[str, Any]]:
    """The answers to a search that finds nothing, for each of the reasons that there can be."""
    names, absent = script.item_names(), say("player.not_on_page")
    unknown = names.unknown(_BLANK) if names.items else absent
    ambiguous = say("names.ambiguous", item=_BLANK, items=_BLANK)
    unordered = say("sequences.why.together_or_in_turn", text=_BLANK)
    return {
        "unordered": vars(Answer(paragraphs([unordered]))),
        "unknown": vars(Answer(paragraphs([unknown]))),
        "ambiguous": vars(Answer(paragraphs([ambiguous]))),
        # That a rule is absent would tell that its itemset is not frequent.
        "absent": vars(Answer(paragraphs([absent]), opens_after=len(script) - 1)),
    }


def _without_script(script: Script) -> str:
    """What to press to start the player, in each language, and then the working."""
    advice = []
    for lang in sorted(LANGUAGES, key=lambda each: each != language()):
        with speaking(lang):
            advice.append(f'<p lang="{lang}">{escape(say("player.no_script"))}</p>')
    working = _STYLE.sub("", to_html(script.solution()))  # the page styles every cell at once
    return f'<div class="at-advice">{"".join(advice)}</div>{working}'


def _queries(frame: Frame) -> Iterable[str]:
    yield from (query for *_, query in frame.nodes)
    yield from _QUERY.findall(frame.tables + frame.under + frame.baskets)
