"""The player as one HTML file that needs no Python and makes no request."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from itertools import pairwise
from string import Template
from typing import Any

from tracer.views.player.controls import outline
from tracer.views.player.script import (
    FOLDER,
    Answer,
    Frame,
    Script,
    Stage,
    module,
    packed,
    stylesheet,
)
from tracer.views.progress import showing_progress
from tracer.words.catalogue import LANGUAGES, language, say, speaking, symbol

WHOLE = 1_200  # a run of up to this many steps goes on a page whole
EXCERPT = 300  # and a longer one is cut to about this many
_QUERY = re.compile(r'data-query="([^"]+)"')


class Excerpt:
    """The first steps of each stage of a script."""

    def __init__(self, script: Script) -> None:
        self.script, starts = script, [stage.start for stage in script.stages()]
        self.each = len(script) if len(script) <= WHOLE else max(2 * EXCERPT // len(starts), 4)
        spans = pairwise([*starts, len(script)])
        kept = (at for start, end in spans for at in range(start, end)[: self.each])
        self.position = {step: at for at, step in enumerate(kept)}
        self.steps = list(self.position)
        self.predict, self.still = script.predict, script.still
        self.searchable, self.name = script.searchable, script.name

    def __len__(self) -> int:
        return len(self.steps)

    def stages(self) -> Sequence[Stage]:
        return [replace(each, start=self.position[each.start]) for each in self.script.stages()]

    def frame(self, index: int) -> Frame:
        return self.script.frame(self.steps[index])

    def answer(self, query: str) -> Answer:
        answer = self.script.answer(query)
        return (
            answer if answer.step is None else Answer(answer.html, self.position.get(answer.step))
        )

    def notice(self) -> str:
        if len(self) == len(self.script):
            return ""
        return say("player.excerpt", each=self.each, kept=len(self), total=len(self.script))


def page(script: Script, numbers: str = "counts") -> str:
    """It opens in the language in force, and holds the other too."""
    excerpt, editions = Excerpt(script), {}
    with showing_progress() as progress:
        for done, lang in enumerate(LANGUAGES):
            progress("save", 0, done / len(LANGUAGES))
            with speaking(lang):
                editions[lang] = _edition(excerpt)
    settings = {"lang": language(), "numbers": numbers, "notation": symbol(), "step": 0}
    data = {"editions": editions, "settings": settings}
    compact = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Template((FOLDER / "page.html").read_text(encoding="utf-8")).substitute(
        lang=language(),
        title=escape(say("player.title")),
        no_script=escape(say("player.no_script")),
        css=stylesheet(),
        player=module() + (FOLDER / "page.js").read_text(encoding="utf-8"),
        data=b64encode(gzip.compress(compact.encode(), compresslevel=6, mtime=0)).decode(),
    )


def _edition(excerpt: Excerpt) -> dict[str, Any]:
    frames = {at: excerpt.frame(at) for at in range(len(excerpt))}
    answers: dict[str, tuple[str, int | None, str]] = {}
    asked = [*excerpt.searchable(), *(q for frame in frames.values() for q in _queries(frame))]
    for query in asked:  # an answer may offer more to click, so this list grows
        if query and query not in answers:
            answer = excerpt.answer(query)
            answers[query] = answer.html, answer.step, excerpt.name(query)
            asked += _QUERY.findall(answer.html) if len(excerpt) == len(excerpt.script) else []
    fixed = outline(excerpt, excerpt.notice(), excerpt.steps)
    return {"outline": fixed, **packed(frames), "answers": answers}


def _queries(frame: Frame) -> Iterable[str]:
    yield from (query for *_, query in frame.nodes)
    yield from _QUERY.findall(frame.tables + frame.under + frame.baskets)
