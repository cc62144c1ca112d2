"""The baskets panel: a count marks its items, and a rule its numerator and denominator."""

import numpy as np

from tracer.data.baskets import Array, Baskets, Item
from tracer.record import steps
from tracer.record.lazy import Lazy
from tracer.record.run import place
from tracer.views.lattice.layout import text_width
from tracer.views.moment import Moment
from tracer.views.player import panels
from tracer.views.player.panels import Row
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.text import as_html

ALL_SHOWN = 24  # up to this many baskets are listed whole
_ITEMS_SHOWN = 14
_LINES, _ACROSS = 5, 325  # the usual panel, in lines and in pixels


def baskets_panel(baskets: Baskets, at: Moment) -> str:
    """Small data shows whole. Of large data, the first of the baskets that the step is about."""
    marks: dict[Item, str] = {}
    below = above = np.empty(0, int)  # the baskets of the denominator, and of the numerator
    title = say("player.baskets.all", n=len(baskets))
    if at.itemset and not at.veiled and isinstance(at.step, steps.Count | steps.Rule):
        below = above = baskets.holding(at.itemset)
        marks = dict.fromkeys(baskets.named(at.itemset), "x")
        title = say("player.baskets.holding", n=len(above), total=len(baskets))
        if at.rule:
            below = baskets.holding(at.rule[0])
            marks |= dict.fromkeys(baskets.named(at.rule[1]), "y")
            title = say("player.baskets.rule", below=len(below), above=len(above))

    small = len(baskets) <= ALL_SHOWN
    listed = range(len(baskets)) if small or not len(below) else below

    def row(i: int) -> Row:
        basket = int(listed[i])
        state = "hit" if _among(above, basket) else "near" if _among(below, basket) else ""
        items = baskets[basket]
        shown = items if small or len(items) <= _ITEMS_SHOWN else _trimmed(items, marks)
        names = panels.marked(shown, marks if state else None, bare=True)
        more = f" … +{len(items) - len(shown)}" * (len(shown) < len(items))
        label = f'<span class="at-id">{as_html(notation.name(baskets.ids[basket]))}</span>'
        return Row(f"{label}{names}{more}", state=state or "miss" * bool(marks))

    wide = 400.0
    if small and len(baskets) > 5:
        between = notation.names(baskets.items)[1].replace(",", " ")
        wide = 44 + max(
            text_width(f"{label} {between.join(map(str, items))}")
            for label, items in zip(baskets.ids, baskets, strict=True)
        )
    rows = Lazy(len(listed), row)
    html = panels.panel(title, rows, wide, most=ALL_SHOWN if small else 12)
    # Small data that five lines cannot hold gets more of the column, at every step alike.
    crowded = small and len(baskets) > _LINES * max(_ACROSS // wide, 1)
    return html + '<i class="at-crowded" hidden></i>' * crowded


def _among(positions: Array, basket: int) -> bool:
    return place(positions, basket) is not None


def _trimmed(items: tuple[Item, ...], marks: dict[Item, str]) -> tuple[Item, ...]:
    """The first items of a long basket, and those that are marked."""
    return tuple(item for at, item in enumerate(items) if at < _ITEMS_SHOWN // 2 or item in marks)
