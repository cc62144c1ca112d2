"""The baskets panel: a count marks its items, and a rule its numerator and denominator."""

from math import ceil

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
_LINES, _MORE_LINES = 5, 9  # in the usual panel, and in a crowded one
_ACROSS, _MARGINS, _ONE_COLUMN = 325, 44, 400.0  # pixels


def baskets_panel(baskets: Baskets, at: Moment) -> str:
    """Small data shows whole. Of large data, the first of the baskets that the step is about."""
    marks: dict[Item, str] = {}
    below = above = np.empty(0, int)  # the baskets of the denominator, and of the numerator
    title = say("player.baskets.all", n=len(baskets))
    is_of_baskets = isinstance(at.step, steps.Count | steps.Rule)
    if at.itemset and is_of_baskets and not at.veiled:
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

    rows = Lazy(len(listed), row)
    if not small:
        return panels.panel(title, rows, _ONE_COLUMN, most=12)
    wide, lines = _arranged(baskets)
    needed = at.veiled and is_of_baskets and fit_on_screen(baskets)
    return panels.panel(title, rows, wide, most=ALL_SHOWN) + room_for(lines, needed)


def room_for(lines: int, needed: bool = False) -> str:
    """A marker that gives a long panel more of its column: all of it, if every line is `needed`."""
    room = "whole-column" if needed and lines > _MORE_LINES else "crowded"
    return f'<i class="at-{room}" hidden></i>' * (lines > _LINES)


def fit_on_screen(baskets: Baskets) -> bool:
    """Whether the panel can show all the baskets at once, so that a student can count in them."""
    return len(baskets) <= ALL_SHOWN and _arranged(baskets)[1] <= ALL_SHOWN


def _arranged(baskets: Baskets) -> tuple[float, int]:
    """The width of a column of these few baskets, and the lines that the panel then has."""
    between = notation.names(baskets.items)[1].replace(",", " ")
    widths = [
        _MARGINS + text_width(f"{label} {between.join(map(notation.name, items))}")
        for label, items in zip(baskets.ids, baskets, strict=True)
    ]
    wide = max(widths) if len(baskets) > _LINES else _ONE_COLUMN
    lines = sum(ceil((each - _MARGINS) / (_ACROSS - _MARGINS)) for each in widths)
    return wide, ceil(lines / max(_ACROSS // wide, 1))


def _among(positions: Array, basket: int) -> bool:
    return place(positions, basket) is not None


def _trimmed(items: tuple[Item, ...], marks: dict[Item, str]) -> tuple[Item, ...]:
    """The first items of a long basket, and those that are marked."""
    return tuple(item for at, item in enumerate(items) if at < _ITEMS_SHOWN // 2 or item in marks)
