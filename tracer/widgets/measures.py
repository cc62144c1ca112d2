"""The slider of baskets with neither side, and the rule explorer. Python writes all their HTML."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from tracer.data.names import ARROW
from tracer.explain.measures import measure_meant
from tracer.record.contingency import WORKED, Contingency
from tracer.record.settings import whole
from tracer.views.lattice import palette
from tracer.views.measures import pages
from tracer.views.measures.listing import SHOWS, Listing, StrongRules, select
from tracer.views.player.script import sources
from tracer.words.catalogue import LANGUAGES, TracerError, choose, language, quoted, say, speaking
from tracer.words.document import to_html, to_text
from tracer.words.options import switch
from tracer.words.text import as_html

_HERE = Path(__file__)
_CHOICES = {"lang": tuple(LANGUAGES), "view": pages.VIEWS, "show": SHOWS}


class _Painted(anywidget.AnyWidget):
    """A control with `data-trait` sets that trait, and `_paint` then writes the HTML again."""

    _esm = sources("keys.js") + _HERE.with_suffix(".js").read_text(encoding="utf-8")
    _css = palette.stylesheet() + _HERE.with_suffix(".css").read_text(encoding="utf-8")

    lang = traitlets.Unicode("en").tag(sync=True)
    _controls = traitlets.Unicode().tag(sync=True)
    _body = traitlets.Unicode().tag(sync=True)
    _opened = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(lang=language(), **traits)
        self._repaint()
        self.observe(self._repaint, ["lang", *traits])

    def _paint(self, changed: str) -> None:
        raise NotImplementedError

    def _repaint(self, change: Any = None) -> None:
        with speaking(self.lang), self.hold_sync():
            self._paint(change["name"] if change else "lang")

    @traitlets.validate(*_CHOICES)
    def _a_choice(self, proposal: Any) -> str:
        return str(choose(proposal.trait.name, proposal.value, _CHOICES[proposal.trait.name]))

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/html": self._still()}, metadata

    def _still(self) -> str:
        """Stands in for the widget where it cannot run."""
        return self._body


class NeitherSlider(_Painted):
    """`more` is the number of baskets added. Python can set, observe and link it."""

    more = traitlets.Int(0).tag(sync=True)

    def __init__(self, table: Contingency) -> None:
        self._table = table
        super().__init__(more=0)

    def _paint(self, changed: str) -> None:
        self._controls = pages.slider_controls(self._table)
        self._body = to_html(pages.slider_blocks(self._table, self.more))

    @traitlets.validate("more")
    def _a_count(self, proposal: Any) -> int:
        with speaking(self.lang):
            added = self._table.with_neither(whole("more", proposal.value, least=0))
        return added.n - self._table.n

    def __repr__(self) -> str:
        with speaking(self.lang):
            return to_text(pages.slider_blocks(self._table, self.more))


class RuleExplorer(_Painted):
    """Its traits are its controls. `items` is text such as "a, b", "a ->" or "-> b"."""

    view = traitlets.Unicode("table").tag(sync=True)
    sort = traitlets.Unicode("lift").tag(sync=True)
    ascending = traitlets.Bool(False).tag(sync=True)
    show = traitlets.Unicode("all").tag(sync=True)
    items = traitlets.Unicode().tag(sync=True)
    min_lift = traitlets.CUnicode().tag(sync=True)
    page = traitlets.Int(0).tag(sync=True)
    rule = traitlets.Int(None, allow_none=True).tag(sync=True)  # the open one: a row of `rules()`

    def __init__(
        self,
        source: StrongRules,
        *,
        view: str = "table",
        sort: str = "lift",
        ascending: bool = False,
        show: str = "all",
        items: str = "",
        min_lift: object = "",
    ) -> None:
        self._source = source
        self._listing: Listing | None = None
        # Checked here, since traitlets would refuse a wrong type with an error of its own.
        if not isinstance(items, str):
            raise TracerError(say("measures.error.items_as_text", got=quoted(items)))
        super().__init__(
            view=choose("view", view, pages.VIEWS),
            sort=measure_meant(sort, WORKED),
            ascending=switch("ascending", ascending),
            show=choose("show", show, SHOWS),
            items=items,
            min_lift="" if min_lift is None else min_lift,
            page=0,
            rule=None,
        )

    def _paint(self, changed: str) -> None:
        self._controls = pages.explorer_controls()
        if changed in ("rule", "lang"):
            self._opened = pages.opened_html(self._source, self.rule)
        if changed not in ("rule", "lang", "view", "page"):
            self._listing, self.page = None, 0
        if changed == "rule":
            return
        try:
            self._listing = self._listing or self._selected()
            self._body = pages.listing_html(self._listing, self.view, self.page)
        except TracerError as error:
            self._body = f'<p class="at-problem" role="alert">{as_html(error.args[0])}</p>'

    def _selected(self) -> Listing:
        sides = [side.strip() or None for side in ARROW.split(self.items, maxsplit=1)]
        where = ("antecedent", "consequent") if len(sides) == 2 else ("items",)
        held: dict[str, Any] = dict(zip(where, sides, strict=True))
        order: dict[str, Any] = {"sort": self.sort, "ascending": self.ascending, "show": self.show}
        return select(self._source, **order, **held, min_lift=self.min_lift.strip() or None)

    @traitlets.validate("sort")
    def _a_measure(self, proposal: Any) -> str:
        return measure_meant(proposal.value, WORKED)

    def _still(self) -> str:
        with speaking(self.lang):
            return to_html(self._listing.blocks(pages.PAGE)) if self._listing else self._body

    def __repr__(self) -> str:
        with speaking(self.lang):
            return to_text(self._listing.blocks(pages.PAGE)) if self._listing else ""
