"""A traced topic that has a picture at every step, to show or to save."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from tracer.traced import Traced
from tracer.words.catalogue import language, speaking
from tracer.words.options import checked

if TYPE_CHECKING:
    from tracer.views.lattice.figure import Figure
    from tracer.views.lattice.scene import Scene


class Pictured(Traced):
    """A subclass gives `_scene` too. `save` then also writes .svg, .png, .pdf and .dot."""

    def picture(
        self, step: int = -1, *, numbers: str = "counts", lang: str | None = None, **options: Any
    ) -> "Figure":
        """The picture as it stands after `step`. `numbers` is "counts", "shares" or "both"."""
        from tracer.views.lattice.figure import Figure

        with self.voice(), speaking(lang):
            return Figure(checked(self._scene)(self.steps.index_of(step), **options), numbers)

    def _scene(self, index: int, /) -> "Scene":
        raise NotImplementedError

    def _writers(self) -> dict[str, Callable[..., bytes]]:
        from tracer.views.lattice.figure import FORMS

        def rendered(form: str, /, **options: Any) -> bytes:
            return self.picture(**options, lang=language()).rendered(form)

        return super()._writers() | {form: partial(rendered, form) for form in FORMS}
