"""How each state looks. In one picture no two share line, fill and cross, for a photocopier."""

from dataclasses import dataclass
from typing import Literal

Colour = tuple[str, str]  # on a light ground, and on a dark one

GROUND: Colour = ("#ffffff", "#16191d")
INK: Colour = ("#1b1f24", "#e9ecef")
MUTED: Colour = ("#59616b", "#aab2bc")
EDGE: Colour = ("#ccd2d9", "#3d444d")
_GREY: Colour = ("#e8eaed", "#2b3036")
# Blue, bluish green and vermilion stay apart for colour-blind readers (Okabe and Ito).
BLUE: Colour = ("#0b63b0", "#6db8f5")
GREEN: Colour = ("#00704f", "#56d0a5")
RED: Colour = ("#b53d00", "#ff9a66")
PURPLE: Colour = ("#8a3a86", "#e3a0de")
GOLD: Colour = ("#e09b00", "#ffd24d")
LIFT_SCALE = ("#d6e9fa", "#0a55c4")  # just above 1, and the highest; on either ground


@dataclass(frozen=True)
class Look:
    line: Literal["solid", "dashed", "dotted", "none"]
    weight: float
    stroke: Colour
    fill: Colour = GROUND
    ink: Colour = INK
    struck: bool = False  # marked with a cross beside the name; a line through it turns c into e

    @property
    def cross_colour(self) -> Colour:
        return self.ink if self.line == "none" else self.stroke


_KEPT = Look("solid", 1.5, GREEN, fill=GREEN, ink=GROUND)
_FAILED = Look("solid", 1.5, RED, fill=("#fde8dc", "#43220f"), struck=True)
_CUT = Look("dashed", 2, PURPLE, ink=PURPLE, struck=True)
_HELD = Look("solid", 2, BLUE, fill=("#e3f0fc", "#12304a"))
_PLAIN = Look("solid", 1, INK)
_GREYED = Look("none", 1, _GREY, fill=_GREY, ink=MUTED)
LOOKS = {
    "pending": Look("dotted", 1, MUTED, ink=MUTED),
    "doomed": Look("dashed", 1, MUTED, fill=_GREY, ink=MUTED),
    "never": Look("none", 1, _GREY, fill=_GREY, ink=MUTED, struck=True),
    "beyond": Look("none", 1, GROUND, ink=MUTED),
    "joined": Look("dashed", 2, BLUE),
    "candidate": _HELD,
    "pruned": _CUT,
    "related": Look("dotted", 2, PURPLE, fill=_GREY, ink=PURPLE, struck=True),
    "infrequent": _FAILED,
    "frequent": _KEPT,
    "skipped": _CUT,
    "weak": _FAILED,
    "strong": _KEPT,
    # Closed and maximal itemsets.
    "unjudged": Look("dotted", 1.5, INK),
    "maximal": _KEPT,
    "closed": _HELD,
    "neither": _PLAIN,
    "outside": _GREYED,
    # A hash tree, and a basket's way through it.
    "inner": Look("solid", 1, MUTED, fill=_GREY),
    "leaf": _PLAIN,
    "overfull": Look("dashed", 2, RED, fill=_FAILED.fill),
    "reached": _HELD,
    "matched": _KEPT,
    # The cells of a 2×2 table, against what chance would give.
    "heading": Look("none", 1, GROUND),
    "total": _GREYED,
    "cell": _PLAIN,
    "above": _HELD,
    "below": Look("dashed", 2, RED, fill=_FAILED.fill),
}
# The ring round a node that the current step points at, and the edges that lead to it.
MARKS = {"focus": GOLD, "parent": BLUE, "found": GREEN, "missing": RED, "refused": MUTED}


def stylesheet() -> str:
    """The same looks as CSS variables, on the classes `at-is-STATE` and `at-mark-MARK`."""
    named = {"ground": GROUND, "ink": INK, "muted": MUTED, "edge": EDGE, "blue": BLUE}
    named |= {"green": GREEN, "red": RED, "gold": GOLD}
    rules = [".at-colours{" + "".join(f"--at-{k}:{_css(v)};" for k, v in named.items()) + "}"]
    for state, look in LOOKS.items():
        dashes = {"dashed": "5 3", "dotted": "1.5 2.5"}.get(look.line, "none")
        rules.append(
            f".at-is-{state}{{--at-fill:{_css(look.fill)};--at-stroke:{_css(look.stroke)};"
            f"--at-text:{_css(look.ink)};--at-line:{look.line.replace('none', 'solid')};"
            f"--at-dashes:{dashes};--at-weight:{look.weight}px;"
            f"--at-cross:{'inline-block' if look.struck else 'none'};"
            f"--at-struck:{_css(look.cross_colour)}}}"
        )
    rules += [f".at-mark-{mark}{{--at-ring:{_css(colour)}}}" for mark, colour in MARKS.items()]
    rules += [
        f".at-border{{fill:none;stroke:{_css(RED)};stroke-width:2;stroke-dasharray:6 3}}",
        ".at-cross{display:none}",
        ".at-branch{fill:var(--at-ink);stroke:var(--at-ground);stroke-width:4;paint-order:stroke;"
        "text-anchor:middle;font-size:12px}",
    ]
    # A drawing that Graphviz coloured for a light ground follows the theme inside `.at-drawing`.
    for colour in (GROUND, INK, MUTED, EDGE, _GREY, RED, _FAILED.fill):
        paints = ("fill", "stroke")
        rules += [f'.at-drawing [{p}="{colour[0]}"]{{{p}:{_css(colour)}}}' for p in paints]
    return "\n".join(rules)


def _css(colour: Colour) -> str:
    return f"light-dark({colour[0]},{colour[1]})"
