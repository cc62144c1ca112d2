"""What the scripts of the topics share: each gives a scene and its panels, and the rest follows."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache

from tracer.data.names import Names
from tracer.explain.evidence import first_rows, headers
from tracer.explain.why import Why
from tracer.record.lazy import Lazy
from tracer.record.timeline import Timeline
from tracer.views.lattice.drawing import bare_svg
from tracer.views.lattice.figure import Figure
from tracer.views.lattice.scene import Scene
from tracer.views.player import panels
from tracer.views.player.queries import query_for
from tracer.views.player.script import Answer, Frame, Stage
from tracer.words.catalogue import TracerError, say
from tracer.words.document import Block, to_html
from tracer.words.text import as_html

_STEPS_PRINTED = 200


class TopicScript:
    """The names of the stages and the lines of pseudocode are in the catalogue, under `topic`."""

    topic: str
    code: Sequence[str]  # the keys of the pseudocode's lines
    of_sequences = False
    _names = Names(())  # a topic whose search box takes items gives its own

    def __init__(self, steps: Timeline) -> None:
        self.steps = steps
        self._svg = lru_cache(maxsize=128)(bare_svg)

    def scene(self, index: int) -> Scene:
        raise NotImplementedError

    def line(self, index: int) -> str:
        """The key of the line of pseudocode that a step carries out."""
        raise NotImplementedError

    def panels(self, index: int) -> tuple[str, str]:
        """The HTML of the upper and the lower panel."""
        raise NotImplementedError

    def why(self, query: str) -> Why:
        raise NotImplementedError

    def query(self, key: Hashable) -> str:
        """What a click on a node asks."""
        return query_for(key)

    def searchable(self) -> Iterable[str]:
        return ()

    def name(self, query: str) -> str:
        return ""

    def item_names(self) -> Names:
        return self._names

    def questions(self) -> Sequence[range]:
        return ()

    def solution(self) -> Iterable[Block]:
        """A table of the steps, each with its sentence."""
        said = self.steps.narrator.sentence
        rows = Lazy(len(self), lambda at: [str(at), said(self.steps[at])])
        return first_rows(headers("step", "what_happens"), rows, _STEPS_PRINTED)

    def __len__(self) -> int:
        return len(self.steps)

    def stages(self) -> Sequence[Stage]:
        chapters = zip(self.steps.chapters, self.steps.starts, strict=False)
        return [
            Stage(say(f"{self.topic}.stage.{chapter.phase}", k=chapter.k), start, level)
            for level, (chapter, start) in enumerate(chapters)
        ]

    def frame(self, index: int) -> Frame:
        scene, (upper, lower) = self.scene(index), self.panels(index)
        lines = [say(f"{self.topic}.code.{key}") for key in self.code]
        return Frame(
            number=index,
            sentence=as_html(self.steps.narrator.sentence(self.steps[index])),
            code=panels.listing(lines, self.code.index(self.line(index))),
            baskets=upper,
            tables=lower,
            **panels.picture_parts(scene, self._svg(scene.picture), self.query),
        )

    def still(self, index: int) -> str:
        """From the very start, the finished picture says more than the first."""
        index = index or len(self) - 1
        said = self.steps.narrator.sentence(self.steps[index])
        return to_html([said]) + Figure(self.scene(index))._repr_html_()

    def answer(self, query: str) -> Answer:
        try:
            why = self.why(query)
        except TracerError as error:
            return Answer(panels.paragraphs(error.args))
        return Answer(panels.paragraphs(why.sentences), why.step)
