"""What every traced algorithm offers: its steps, the player, and files to take away."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tracer.data.baskets import Baskets
from tracer.record.timeline import Timeline
from tracer.views import files
from tracer.words.catalogue import SYMBOLS, choose, speaking
from tracer.words.document import Block, Shown, to_markdown
from tracer.words.options import checked

if TYPE_CHECKING:
    from tracer.views.player.script import Script
    from tracer.widgets.replay import Replay


class Traced(Shown):
    """A subclass gives `steps`, `script` and `blocks`."""

    lang: str | None = None
    notation: str = "L"
    # Where the data and its hierarchy were read from, which `save` never replaces.
    input_file: Path | None = None
    hierarchy_file: Path | None = None

    def made_from(self, source: "Baskets | Traced") -> Self:
        """Note the files that `source` was read from as this one's own, and return this one."""
        self.input_file, self.hierarchy_file = source.input_file, source.hierarchy_file
        return self

    @property
    def steps(self) -> Timeline:
        """A lazy sequence of typed steps; `str(step)` is each one's explanation."""
        raise NotImplementedError

    def script(self) -> "Script":
        """What the player plays, in a notebook or on a page."""
        raise NotImplementedError

    def solution(self) -> Iterable[Block]:
        """The working, on paper."""
        return self.blocks()

    def replay(
        self,
        step: int = 0,
        *,
        numbers: str = "counts",
        notation: str | None = None,
        lang: str | None = None,
        **options: Any,
    ) -> "Replay":
        """The player, open at `step`. `numbers` is "counts", "shares" or "both".

        The other `options` are those of `script`, such as `predict=True`.
        """
        from tracer.views.lattice.figure import NUMBERS
        from tracer.widgets.replay import Replay

        with self.voice(), speaking(lang):
            choose("numbers", numbers, NUMBERS)
            symbol = choose("notation", notation or self.notation, SYMBOLS)
            script, at = checked(self.script)(**options), self.steps.index_of(step)
            return Replay(script, at, numbers=numbers, notation=symbol)

    def save(self, path: files.PathLike, **options: Any) -> Path:
        """Write the form that the file's ending names: .html is the player, and takes the options
        of `replay`; .md is the working. A Trace also writes .xlsx, .json, and its lattice.

        If that fails it is a TracerError, and an earlier file of that name stays whole. The file
        that the data came from is never replaced, nor is a read-only one.
        """
        with self.voice(), speaking(options.pop("lang", None), options.pop("notation", None)):
            writer = self._writers()[self.form_to_save(path)]
            with files.writing(path):  # a workbook or a picture is made in temporary files
                content = checked(writer)(**options)
            return files.write(path, content)

    def form_to_save(self, path: files.PathLike) -> str:
        """The form that `save` would write there, such as "html". A refusal is a TracerError."""
        files.check_replaceable(path, self.input_file, self.hierarchy_file)
        return files.form_of(path, self._writers())

    def _writers(self) -> dict[str, Callable[..., bytes]]:
        return {"html": self._page, "md": lambda: to_markdown(self.solution()).encode()}

    def _page(self, *, numbers: str = "counts", **options: Any) -> bytes:
        from tracer.views.lattice.figure import NUMBERS
        from tracer.views.player.page import page

        script = checked(self.script)(**options)
        return page(script, choose("numbers", numbers, NUMBERS)).encode()
