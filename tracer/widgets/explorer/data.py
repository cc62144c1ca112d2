"""The one set of baskets behind the explorer's tabs, and each way of replacing it."""

import json
from collections import deque
from collections.abc import Callable, Iterator

from tracer.data.baskets import Baskets
from tracer.data.examples import EXAMPLES
from tracer.widgets.explorer.loading import (
    TYPED,
    Attempt,
    Source,
    attempt,
    attempt_file,
    described,
    typed,
)
from tracer.words.catalogue import Message, TracerError
from tracer.words.text import Text

MOST_TYPED_BASKETS, MOST_TYPED_ENTRIES = 100, 2000  # the text box is not filled with more
TICKED = Message("explorer.source.ticked")


class Data:
    """Calls `changed` whenever `baskets` is replaced. A failed reading replaces nothing."""

    def __init__(self, changed: Callable[[Baskets], None]) -> None:
        self._changed = changed
        self.baskets: Baskets | None = None
        self.origin = TYPED  # where the baskets came from
        self.example: str | None = None  # its name, while the baskets are an example's
        self.file: Attempt | None = None  # the file in use, or the one that has just failed
        self.set_aside: deque[Source] = deque()  # the user's work that gave way, the latest last
        self._text: Attempt | None = None
        self._read_by: Attempt | None = None

    @property
    def text(self) -> Attempt:
        """What the text box holds: what was last typed, or else the baskets written out."""
        if self._text is None:
            self._text = Attempt(_written_out(self.baskets), self.baskets)
        return self._text

    def description(self, in_view: Attempt | None) -> Text:
        """The baskets' size; and how they were read, if the options to change that are in view."""
        if self.baskets is None:
            return Text()
        read_by = self._read_by
        has_notes = read_by is None or (read_by is in_view and read_by.source.takes_options)
        return described(self.baskets, notes=has_notes)

    def pick_example(self, name: str) -> None:
        self._set_own_work_aside()
        origin = Message("explorer.source.example", {"name": Text([(name, "name")])})
        self._take(EXAMPLES[name].baskets(), origin, example=name)

    def type(self, text: str) -> None:
        """An edit keeps the reading options. Text with no line of the last starts afresh."""
        last = self.text.source
        lines = set(last.text.splitlines()) - {""}
        is_edit = len(lines) < 2 or not lines.isdisjoint(text.splitlines())
        self.read_text(typed(text).having(last.options if text and is_edit else {}))

    def read_text(self, source: Source) -> None:
        self._text = text = attempt(source)
        if text.baskets is not None:
            self._take(text.baskets, TYPED, text=text)

    def tick(self, baskets: Baskets) -> None:
        """Take the grid's baskets. They carry on from typed ones, but not from a failed draft."""
        if self._text is not None and self._text.problem:
            self._set_aside(self._text.source)
        self._take(baskets, TICKED)

    def upload(self, source: Source) -> None:
        self._take_file(attempt_file(source, self.file))

    def read_file(self, source: Source) -> None:
        self._take_file(attempt(source))

    def bring_back(self) -> None:
        """Use the text that was last set aside. Any work that it replaces is set aside in turn."""
        if self.set_aside:
            source, waiting = self.set_aside.pop(), len(self.set_aside)
            self._set_own_work_aside()
            self.set_aside.rotate(len(self.set_aside) - waiting)  # behind those that were there
            self.read_text(source)

    def _take_file(self, file: Attempt) -> None:
        self.file = file
        if file.baskets is not None:
            self._set_own_work_aside()
            self._take(file.baskets, file.source.name, file=file)

    def _take(
        self,
        baskets: Baskets,
        origin: Message,
        *,
        example: str | None = None,
        text: Attempt | None = None,
        file: Attempt | None = None,
    ) -> None:
        self.baskets, self.origin = baskets, origin
        self.example, self._text, self.file = example, text, file
        self._read_by = text or file
        self._changed(baskets)

    def _set_own_work_aside(self) -> None:
        if self.origin in (TYPED, TICKED) or (self._text is not None and self._text.problem):
            self._set_aside(self.text.source)

    def _set_aside(self, source: Source) -> None:
        if source.text.strip():
            self.set_aside.append(source)


def _written_out(baskets: Baskets | None) -> Source:
    """The plainest text that reads back as these baskets. Large data gives none."""
    if not baskets or len(baskets) > MOST_TYPED_BASKETS or len(baskets.codes) > MOST_TYPED_ENTRIES:
        return typed("")
    rows = [list(map(str, basket)) for basket in baskets]
    for source in _ways_to_type(list(map(str, baskets.ids)), rows):
        try:
            if list(map(set, source.reader(**source.options))) == list(map(set, rows)):
                return source
        except TracerError:
            continue
    return typed("")


def _ways_to_type(ids: list[str], rows: list[list[str]]) -> Iterator[Source]:
    """As labelled lines; and, for names that hold commas or brackets, as JSON."""
    lines = "\n".join(f"{label}: {', '.join(row)}" for label, row in zip(ids, rows, strict=True))
    yield typed(lines)
    yield typed(lines).having({"item_separator": ","})
    listed = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    yield typed(f"[\n{listed}\n]").having({"keep_case": True})
