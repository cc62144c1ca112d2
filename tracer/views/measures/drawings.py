"""Rules as a support–confidence plot and as a graph, both coloured by lift."""

from collections import Counter
from collections.abc import Callable
from itertools import chain
from math import ceil, cos, floor, log, log10, sin, sqrt
from statistics import mean

import graphviz
import numpy as np

from tracer.data.baskets import Array, Codes
from tracer.explain import measures as words
from tracer.views.lattice import drawing
from tracer.views.lattice.figure import Drawing
from tracer.views.lattice.layout import Box, Node, text_width, wrapped
from tracer.views.lattice.palette import EDGE, GROUND, INK, LIFT_SCALE, LOOKS, MUTED, RED
from tracer.views.measures.listing import Listing
from tracer.words import notation
from tracer.words.catalogue import say

_WIDTH, _HEIGHT, _INSET = 520, 300, 22
_EVERY_POINT, _MOST_POINTS = 150, 950
_GOLDEN_ANGLE = 2.39996
_PITCH, _REACH = 30, 220  # of the graph: from row to row, and from its middle to its items
GRAPH_RULES = 12


def rule_plot(listing: Listing) -> Drawing:
    """Each point's node has the id "rule-N", for a widget to find."""
    source, rules, graph = listing.source, listing.rules, drawing.new_graph()
    if not len(rules):
        return _nothing()
    supports, confidences, lifts = (
        source.values(m, rules) for m in ("support", "confidence", "lift")
    )
    xs, ys = _axes(graph, supports, confidences)
    few, most = len(rules) <= _EVERY_POINT, lifts.max()
    drawn = range(len(rules)) if few else _one_for_each_spot(xs, ys)
    places = _fanned_out(xs, ys) if few else [(xs[at], ys[at]) for at in drawn]
    for at, (x, y) in reversed(list(zip(drawn, places, strict=True))):  # the first ends on top
        style = _mark(lifts[at], most, 10 if few else 7) | _clickable(listing, int(rules[at]))
        graph.node(f"rule{at}", " ", pos=f"{x:.1f},{-y:.1f}", **style)
    _lift_key(graph, lifts)
    key = "measures.plot.note" if few else "measures.plot.crowded"
    note = say(key, n=len(rules), drawn=len(drawn), sort=say(f"measures.name.{listing.sort}"))
    return _noted(graph, note, _WIDTH / 2 + 20, _HEIGHT + 60)


def rule_graph(listing: Listing, top: int = GRAPH_RULES) -> Drawing:
    """Three columns: the antecedents' items, the rules in order, and the consequents' items."""
    source, rules = listing.source, listing.rules[:top].tolist()
    if not rules:
        return _nothing()
    graph, lifts = drawing.new_graph(), source.values("lift", listing.rules[:top])
    sides = [source.sides(rule) for rule in rules]
    columns = [_item_column([each[side] for each in sides]) for side in (0, 1)]
    height = _PITCH * max(len(rules), *map(len, columns))
    middles = []
    for at, (rule, lift) in enumerate(zip(rules, lifts, strict=True)):
        text = say("measures.graph.lift", lift=words.shown(source.table(rule), "lift"))
        middles.append(_box(text, 0, (at + 0.5) * height / len(rules), width=112))
        look = drawing.style_of(LOOKS["below"]) if lift <= 1 else _tint(lift, lifts.max())
        style = {"style": "rounded,filled"} | look | _clickable(listing, rule)
        drawing.add_box(graph, f"rule{at}", middles[-1], drawing.label([text]), **style)
    for side, (column, way) in enumerate(zip(columns, (-1, 1), strict=True)):
        for place, (code, rows) in enumerate(column.items()):
            name, node = notation.name(source.run.baskets.items[code]), f"item{side}_{code}"
            width, y = text_width(name) + 20, (place + 0.5) * height / len(column)
            box = _box(name, way * (_REACH + width / 2), y, width)
            drawing.add_box(
                graph, node, box, drawing.label([name]), **drawing.style_of(LOOKS["inner"])
            )
            for at in rows:
                ends = [
                    (f"rule{at}", way * middles[at].width / 2, middles[at].y),
                    (node, way * _REACH, y),
                ]
                start, end = ends[::way]
                drawing.add_arrow(graph, start, end, color=MUTED[0])
    sort = say(f"measures.name.{listing.sort}")
    note = say("measures.graph.note", drawn=len(rules), n=len(listing.rules), sort=sort)
    return _noted(graph, note, 0, height + 20)


def _item_column(sides: list[Codes]) -> dict[int, list[int]]:
    """Each item's rules. An item stands level with the middle of them, so fewer arrows cross."""
    rows = {code: [at for at, side in enumerate(sides) if code in side] for code in chain(*sides)}
    return dict(sorted(rows.items(), key=lambda entry: mean(entry[1])))


def _box(text: str, x: float, y: float, width: float) -> Box:
    return Box(Node(text, [text]), [text], x, y, width, _PITCH - 6)


def _noted(graph: graphviz.Digraph, note: str, x: float, top: float) -> Drawing:
    for at, line in enumerate(wrapped(note.split(), _WIDTH + 130)):
        drawing.add_text(graph, x, top + 17 * at, line, fontcolor=MUTED[0])
    return Drawing(graph, note)


def _nothing() -> Drawing:
    return _noted(drawing.new_graph(), say("measures.rules.nothing"), 0, 0)


def _clickable(listing: Listing, rule: int) -> dict[str, str]:
    table = listing.source.table(rule)
    values = {name: words.shown(table, name) for name in ("support", "confidence", "lift")}
    tip = say("measures.plot.tip", rule=words.rule_name(table), **values)
    return {"id": f"rule-{rule}", "tooltip": drawing.tooltip(tip)}


def _tint(lift: float, most: float) -> dict[str, str]:
    """It darkens with the logarithm of a lift above 1, and is the same on either ground."""
    share, colours = log(lift) / log(most), [bytes.fromhex(each[1:]) for each in LIFT_SCALE]
    mixed = bytes(round(a + (b - a) * share) for a, b in zip(*colours, strict=True))
    ink = "white" if share > 0.72 else "black"
    return {"fillcolor": f"#{mixed.hex()}", "color": MUTED[0], "fontcolor": ink}


def _mark(lift: float, most: float, size: int) -> dict[str, str]:
    """A disc, or a triangle for a lift of 1 or less."""
    if lift > 1:
        look = {"shape": "circle", **_tint(lift, most)}
    else:
        fill, size = RED if lift < 1 else GROUND, size + 2
        look = {"shape": "invtriangle", "fillcolor": fill[0], "color": RED[0]}
    inches = f"{size / 72:.3f}"
    return look | {"style": "filled", "width": inches, "height": inches, "penwidth": "0.8"}


def _axes(graph: graphviz.Digraph, across: Array, up: Array) -> tuple[Array, Array]:
    """Draws the grid, and gives each point's place on it."""
    (x_ticks, to_x), (y_ticks, rise) = _scale(across, _WIDTH), _scale(up, _HEIGHT)
    xs, ys = to_x(x_ticks), _HEIGHT - rise(y_ticks)
    lines = [(x, 0.0, x, float(_HEIGHT)) for x in xs] + [(0.0, y, float(_WIDTH), y) for y in ys]
    drawing.add_lines(graph, "grid", lines, color=EDGE[0])
    for tick, x in zip(x_ticks, xs, strict=True):
        drawing.add_text(graph, x, _HEIGHT + 12, f"{tick:.6g}", fontcolor=MUTED[0])
    for tick, y in zip(y_ticks, ys, strict=True):
        drawing.add_text(graph, -24, y, f"{tick:.6g}", fontcolor=MUTED[0])
    drawing.add_text(graph, _WIDTH / 2, _HEIGHT + 34, say("tables.support"), fontcolor=INK[0])
    drawing.add_text(graph, -10, -14, say("tables.confidence"), fontcolor=INK[0])
    return to_x(across), _HEIGHT - rise(up)


def _scale(values: Array, length: int) -> tuple[Array, Callable[[Array], Array]]:
    """Round ticks that span these shares, and the way from a share to pixels."""
    low, high = float(values.min()), float(values.max())
    low = low if low < high else low * 0.8
    power = 10 ** floor(log10((high - low) / 6))
    step = next(power * each for each in (1, 2, 5, 10) if power * each * 6 >= high - low)
    ticks = step * np.arange(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)
    pixels = (length - 2 * _INSET) / (ticks[-1] - ticks[0])
    return ticks, lambda shares: _INSET + (shares - ticks[0]) * pixels


def _fanned_out(xs: Array, ys: Array) -> list[tuple[float, float]]:
    """Points that coincide spiral out from their place, so that each can be seen and clicked."""
    places, before = [], Counter[tuple[float, float]]()
    for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
        turn = before[x, y]
        before[x, y] += 1
        angle, radius = turn * _GOLDEN_ANGLE, 6.4 * sqrt(turn + 1) * (turn > 0)
        places.append((x + radius * cos(angle), y + radius * sin(angle)))
    return places


def _one_for_each_spot(xs: Array, ys: Array) -> list[int]:
    """The first point in each square of the finest grid that leaves few enough to draw."""
    drawn = np.arange(len(xs))
    for side in (2, 4, 6, 8, 13):
        squares = (xs[drawn] / side).astype(np.int32) * _HEIGHT + (ys[drawn] / side).astype(
            np.int32
        )
        first = np.full(_WIDTH * _HEIGHT, len(xs))
        np.minimum.at(first, squares, drawn)
        drawn = np.sort(first[first < len(xs)])
        if len(drawn) <= _MOST_POINTS:
            break
    return list(drawn.tolist())


def _lift_key(graph: graphviz.Digraph, lifts: Array) -> None:
    most = float(lifts.max())
    samples = {f"{most**share:.3g}": most**share for share in (0.25, 0.5, 0.75, 1) if most > 1}
    samples = dict(reversed(samples.items())) | {"= 1": 1, "< 1": 0}
    drawing.add_text(graph, _WIDTH + 50, 10, say("tables.lift"), fontcolor=INK[0])
    for at, (text, lift) in enumerate(samples.items()):
        y = 36 + 22 * at
        graph.node(f"key{at}", " ", pos=f"{_WIDTH + 28},{-y}", **_mark(lift, most, 11))
        drawing.add_text(graph, _WIDTH + 60, y, text, fontcolor=MUTED[0])
