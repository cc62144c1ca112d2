"""The working of one rule's measures as a script for the player."""

from collections.abc import Hashable, Iterable

from tracer.explain import measures as words
from tracer.explain.why import Why
from tracer.record.contingency import FIRST_MEASURE, WORKED, Contingency
from tracer.record.timeline import Timeline
from tracer.views.lattice.scene import Scene
from tracer.views.measures.rule import table_scene
from tracer.views.player.panels import Row, panel
from tracer.views.topic import TopicScript
from tracer.words.catalogue import say
from tracer.words.text import as_html

_LINE_OF = {"observed": "table", "expected": "table", "support": "shares", "confidence": "shares"}
_LINE_OF |= dict.fromkeys(("lift", "interest", "leverage", "conviction"), "chance")
_LINE_OF |= dict.fromkeys(("all_confidence", "max_confidence", "kulczynski"), "both_ways")
_LINE_OF |= dict.fromkeys(("jaccard", "cosine", "imbalance"), "overlap")
_NAME_WIDTH = 112  # pixels, so that the measures stand in two columns


class MeasuresScript(TopicScript):
    topic = "measures"
    code = ("table", "shares", "chance", "both_ways", "overlap", "chi_square", "judgement")

    def __init__(self, table: Contingency, steps: Timeline) -> None:
        super().__init__(steps)
        self.table = table

    def scene(self, index: int) -> Scene:
        return table_scene(self.table, index)

    def line(self, index: int) -> str:
        phase = self.steps.locate(index)[0].phase
        return _LINE_OF.get(phase, phase)

    def panels(self, index: int) -> tuple[str, str]:
        table = self.table
        counts = {"X ∪ Y": table.xy, "X": table.x, "Y": table.y}
        given = [Row(f"count({each}) = {count:,}") for each, count in counts.items()]
        upper = panel(words.rule_name(table), [*given, Row(f"n = {table.n:,}")], 400)
        rows = [
            Row(
                as_html(say(f"measures.name.{name}")),
                name,
                "cell" if at <= index else "pending",
                "focus" * (at == index),
                (value := words.shown(table, name) * (at <= index), value),
            )
            for at, name in enumerate(WORKED, FIRST_MEASURE)
        ]
        longest = max((words.shown(table, name) for name in WORKED), key=len)
        return upper, panel(say("measures.title"), rows, _NAME_WIDTH, figures=(longest, longest))

    def query(self, key: Hashable) -> str:
        return key if isinstance(key, str) else ""

    def why(self, query: str) -> Why:
        return words.why_value(self.table, self.steps, query.removeprefix("?"))

    def searchable(self) -> Iterable[str]:
        return WORKED

    def name(self, query: str) -> str:
        return say(f"measures.name.{query}") if query in WORKED else ""
