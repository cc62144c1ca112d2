"""How the numbers of frequent itemsets and strong rules fall as the minimum support rises."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from html import escape
from math import ceil, log10

from tracer.data.baskets import Baskets
from tracer.engine.apriori import apriori
from tracer.record.settings import Settings
from tracer.words import notation
from tracer.words.catalogue import TracerError, say

_EVERY_COUNT = 30  # with up to this many baskets, each count is a stop of the slider
_PERCENTS = (
    "0.01 0.02 0.05 0.1 0.15 0.2 0.3 0.5 0.75 1 1.5 2 3 5 7.5"
    " 10 15 20 25 30 40 50 60 70 75 80 85 90 95 100"
)
_ENOUGH_WORK = 60_000  # the curve goes no lower than the first run of this many decisions
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 326, 26, 128


def stops(baskets: int) -> list[Fraction]:
    """Supports worth trying, ascending, each a different count."""
    if baskets <= _EVERY_COUNT:
        return [Fraction(count, baskets) for count in range(1, baskets + 1)]
    shares = [Fraction(each) / 100 for each in _PERCENTS.split()]
    return list({ceil(share * baskets): share for share in shares}.values())


@dataclass(frozen=True)
class Point:
    share: Fraction
    itemsets: int
    rules: int


def curve(baskets: Baskets, settings: Settings) -> list[Point]:
    """The results at each stop, as far down as runs stay quick."""
    points: list[Point] = []
    for share in reversed(stops(len(baskets))):
        quick = replace(settings, min_count=ceil(share * len(baskets)), limit=10 * _ENOUGH_WORK)
        try:
            run = apriori(baskets, replace(quick, join="prefix"))
        except TracerError:
            break
        points.append(Point(share, run.starts[-1], len(run.rules.strong) if run.rules else 0))
        if sum(len(level.counts) for level in run.levels) + len(run.rules or ()) > _ENOUGH_WORK:
            break
    return points


def telling_support(baskets: Baskets) -> Fraction:
    """A support to start from: 40% of a few baskets, or else one that finds some rules."""
    if len(baskets) <= _EVERY_COUNT:
        return Fraction(2, 5)
    points = curve(baskets, Settings(1, min_confidence=Fraction(1, 2)))
    enough = (point.share for point in points if point.rules >= 10 or point.itemsets >= 500)
    return next(enough, points[-1].share if points else Fraction(1))


def plot(points: Sequence[Point], current: Point, *, has_rules: bool = True) -> str:
    """An SVG for a page to colour. Stops are evenly spaced, and the numbers on a log scale."""
    shown = sorted({p.share: p for p in (*points, current)}.values(), key=lambda p: p.share)
    decades = max(ceil(log10(max(1, *(max(p.itemsets, p.rules) for p in shown)))), 1)
    x = {
        point.share: _LEFT + 8 + (_RIGHT - _LEFT - 16) * at / max(len(shown) - 1, 1)
        for at, point in enumerate(shown)
    }

    def y(count: int) -> float:
        return (
            _BOTTOM if not count else _BOTTOM - 14 - (_BOTTOM - 14 - _TOP) * log10(count) / decades
        )

    parts = []
    for tick in [0, *(10**power for power in range(decades, -1, -(decades // 4 + 1)))]:
        parts.append(f'<path class="at-grid" d="M{_LEFT} {y(tick):.1f}H{_RIGHT}"/>')
        parts.append(_text(_LEFT - 5, y(tick) + 4, f"{tick:,}", "end"))
    for point in shown[:: len(shown) // 6 + 1]:
        parts.append(_text(x[point.share], _BOTTOM + 16, notation.percent(point.share), "middle"))
    parts.append(f'<path class="at-now" d="M{x[current.share]:.1f} {_TOP - 4}V{_BOTTOM}"/>')
    for at, series in enumerate(("itemsets", "rules") if has_rules else ("itemsets",)):
        line = " ".join(f"{x[p.share]:.1f},{y(getattr(p, series)):.1f}" for p in shown)
        left = _LEFT + 145 * at
        parts.append(
            f'<g class="at-{series}"><polyline points="{line}"/>'
            f'<polyline points="{left},9 {left + 18},9"/>'
            f'<circle cx="{x[current.share]:.1f}" cy="{y(getattr(current, series)):.1f}" r="4"/>'
            "</g>"
        )
        parts.append(_text(left + 23, 13, say(f"explorer.plot.{series}"), "start"))
    parts.append(_text((_LEFT + _RIGHT) / 2, _BOTTOM + 32, say("explorer.plot.axis"), "middle"))
    title = escape(say("explorer.plot.title"))
    opening = f'<svg class="at-plot" viewBox="0 0 340 166" role="img" aria-label="{title}">'
    return f"{opening}{''.join(parts)}</svg>"


def _text(x: float, y: float, content: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(content)}</text>'
