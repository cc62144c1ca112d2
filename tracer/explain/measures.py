"""A rule's 2×2 table and its measures in words, with the working."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from fractions import Fraction

from tracer.explain.why import Why
from tracer.record import contingency as steps
from tracer.record.contingency import CELLS, WORKED, Contingency, Root, Value
from tracer.record.steps import Step
from tracer.record.timeline import Timeline
from tracer.words import notation
from tracer.words.catalogue import LANGUAGES, TracerError, quoted, say, speaking
from tracer.words.document import Block, Table
from tracer.words.notation import decimal, itemset
from tracer.words.text import joined

# The value that a measure must not be rounded onto, because it is read against it.
_NEUTRAL = {"lift": Fraction(1), "conviction": Fraction(1), "kulczynski": Fraction(1, 2)}
_AGAINST_CHANCE = ("lift", "interest", "leverage", "conviction", "chi_square")
# What some books call them. Tan's "interest factor" is not the interest of MMDS.
_OTHER_NAMES = {
    "interest factor": "lift",
    "개선도": "lift",
    "added value": "interest",
    "chi squared": "chi_square",
    "카이제곱": "chi_square",
}


def sentence(step: Step) -> str:
    match step:
        case steps.Observed(table):
            return say("measures.observed", **_sides(table), **table.observed, n=table.n)
        case steps.Expected(table):
            value = notation.equals(table.expected["both"], Fraction(table.xy))
            working = f"{table.x} × {table.y} / {table.n} {value}"
            return say("measures.expected", **_sides(table), working=working, both=table.xy)
        case steps.Measure(table, name):
            values = {"name": say(f"measures.name.{name}"), "formula": formula(table, name)}
            worked = say("measures.worked", **values, working=working_of(table, name))
            return joined([worked, reading(table, name)])
        case steps.Judgement():
            return joined(remarks(step))
    raise TypeError(f"no sentence for a {type(step).__name__}")


def evidence(step: Step) -> Iterator[Block]:
    if isinstance(step, steps.Observed | steps.Expected):
        yield two_by_two(step.table, expected=isinstance(step, steps.Expected))


def rule_name(table: Contingency) -> str:
    return notation.rule(table.antecedent, table.consequent)


def two_by_two(table: Contingency, *, expected: bool = True, brief: bool = False) -> Table:
    """Each cell is its count, then in brackets what chance would give. `brief` writes X and Y."""
    cells = [
        f"{table.observed[cell]:,}" + f" ({expected_of(table, cell)})" * expected for cell in CELLS
    ]
    (left, no_left), (right, no_right) = headings(table, brief)
    total, x, y, n = say("measures.total"), table.x, table.y, table.n
    rows = [
        [left, *cells[:2], f"{x:,}"],
        [no_left, *cells[2:], f"{n - x:,}"],
        [total, f"{y:,}", f"{n - y:,}", f"{n:,}"],
    ]
    corner = say("measures.corner" if expected else "tables.baskets")
    return Table([corner, right, no_right, total], rows)


def headings(table: Contingency, brief: bool = False) -> list[tuple[str, str]]:
    """For each side: the baskets with it, and those without."""
    sides = ("X", "Y") if brief else tuple(_sides(table).values())
    return [(side, say("measures.without", side=side)) for side in sides]


def expected_of(table: Contingency, cell: str) -> str:
    shown = decimal(table.expected[cell], apart_from=Fraction(table.observed[cell]), places=1)
    whole = shown.lstrip("≈").partition(".")[0]
    return shown.replace(whole, f"{int(whole):,}", 1)


def measure_table(table: Contingency) -> Table:
    rows = [[say(f"measures.name.{m}"), working_of(table, m), reading(table, m)] for m in WORKED]
    return Table([say(f"measures.{key}") for key in ("measure", "working", "meaning")], rows)


def formula(table: Contingency, name: str) -> str:
    by_totals = name == "chi_square" and not _tidy(table)
    return say(f"measures.formula.{'chi_by_totals' if by_totals else name}")


def working_of(table: Contingency, name: str) -> str:
    """The formula with the counts put in, and its value: (150/200) / (800/1000) = 0.9375."""
    xy, x, y, n = table.xy, table.x, table.y, table.n
    terms = {
        "support": f"{xy}/{n}",
        "confidence": f"{xy}/{x}",
        "lift": f"({xy}/{x}) / ({y}/{n})",
        "interest": f"{xy}/{x} − {y}/{n}",
        "leverage": f"{xy}/{n} − ({x}/{n}) × ({y}/{n})",
        "conviction": f"(1 − {y}/{n}) / (1 − {xy}/{x})",
        "jaccard": f"{xy} / ({x} + {y} − {xy})",
        "all_confidence": f"{xy} / max({x}, {y})",
        "max_confidence": f"{xy} / min({x}, {y})",
        "kulczynski": f"({xy}/{x} + {xy}/{y}) / 2",
        "cosine": f"{xy} / √({x} × {y})",
        "imbalance": f"|{x} − {y}| / ({x} + {y} − {xy})",
        "chi_square": _chi_terms(table),
    }[name]
    value, text = table.value(name), shown(table, name)
    if value is None:
        return f"{terms}: {text}"
    if not text.startswith("≈"):
        return f"{terms} = {text}"
    exact = f" = {value}".replace("-", "−")
    return f"{terms}{exact * (len(exact) <= 16 and exact != f' = {terms}')} ≈ {text[1:]}"


def shown(table: Contingency, name: str) -> str:
    """0.9375, ≈0.667, ∞ or "undefined"."""
    return written(table.value(name), _NEUTRAL.get(name, Fraction(1)))


def written(value: Value, apart_from: Fraction | None = None) -> str:
    if isinstance(value, Root):
        value = value.nearly()
    if isinstance(value, Fraction):
        return decimal(value, apart_from).replace("-", "−")
    return say("measures.undefined") if value is None else "∞"


def reading(table: Contingency, name: str) -> str:
    """What the value says, or why there is none."""
    value = table.value(name)
    if value is None:
        return say(f"measures.no_value.{_empty_margin(table, name)}", **_sides(table))
    key = name
    if isinstance(value, float):
        key = "infinite"
    elif name in _AGAINST_CHANCE:
        key = f"{name}.{association(table)}"
    elif name == "kulczynski" and isinstance(value, Fraction):
        key = f"{name}.{_side_of(value - Fraction(1, 2))}"
    return say(f"measures.reading.{key}")


def association(table: Contingency) -> str:
    return _side_of(table.xy - table.expected["both"])


def remarks(step: steps.Judgement) -> list[str]:
    """What the lift says of the rule, and the simpler rule that matches or beats it."""
    table, simpler = step.table, step.simpler
    if table.value("lift") is None:
        return [say("measures.remark.no_lift", rule=rule_name(table)), reading(table, "lift")]
    base, share = Fraction(table.y, table.n), Fraction(table.xy, table.x)
    values = {"confidence": notation.percent(share, base), "base": notation.percent(base, share)}
    key = association(table)
    key += "_strong" * (step.strong and key != "positive")
    named = {"rule": rule_name(table), "lift": shown(table, "lift"), **_sides(table)}
    said = [say(f"measures.remark.{key}", **named, **values)]
    if simpler is not None:
        key = "matched" if Fraction(simpler.xy, simpler.x) == share else "beaten"
        extra = itemset(item for item in table.antecedent if item not in simpler.antecedent)
        theirs, ours = (working_of(each, "confidence") for each in (simpler, table))
        both = {"simpler": rule_name(simpler), "theirs": theirs, "ours": ours}
        said.append(say(f"measures.remark.{key}", **both, extra=extra))
    return list(said)


def why_value(table: Contingency, timeline: Timeline, asked: object) -> Why:
    """Of a measure, or of a cell of the table. The `outcome` is its value, as it is shown."""
    if isinstance(asked, str) and asked in CELLS:
        (left, _), (right, _) = headings(table)
        observed, (row, column) = table.observed[asked], table.totals[asked]
        working = f"{row} × {column} / {table.n} {notation.equals(table.expected[asked])}"
        held = say(f"measures.cell.{asked}", n=observed, left=left, right=right)
        return Why(str(observed), 1, (held, say("measures.cell.by_chance", working=working)))
    name = measure_meant(asked, WORKED)
    moves = say(f"measures.{'moves' if 'neither' in WORKED[name] else 'stays'}")
    step = timeline.start(name)
    return Why(shown(table, name), step, (sentence(timeline[step]), moves))


def measure_meant(written: object, known: Collection[str]) -> str:
    """The key of the measure with this whole name, in either language and any letter case.

    A name that is only close to one is a TracerError: max_confidence is not confidence.
    """
    names = _names(known)
    text = _plain(written) if isinstance(written, str) else ""
    if text in names:
        return names[text]
    got, allowed = notation.name(quoted(written)), ", ".join(f'"{name}"' for name in known)
    begun = [name for name in names if text and name.startswith(text)]
    if close := begun or get_close_matches(text, names, cutoff=0.65):
        meant, *others = dict.fromkeys(f'"{names[each]}"' for each in close)
        for other in others:
            meant = say("measures.error.either", first=meant, second=other)
        raise TracerError(say("measures.error.misspelt", got=got, meant=meant, allowed=allowed))
    raise TracerError(say("measures.error.unknown", got=got, allowed=allowed))


def _names(known: Collection[str]) -> dict[str, str]:
    """The key of each of these measures, under every name that it has."""
    names = {_plain(name): name for name in known}
    for lang in LANGUAGES:
        with speaking(lang):
            for kind in ("name", "stage"):
                names |= {_plain(say(f"measures.{kind}.{name}")): name for name in known}
    return names | {other: name for other, name in _OTHER_NAMES.items() if name in known}


def _plain(name: str) -> str:
    """A name in lower case, with a space for each hyphen or underscore."""
    return re.sub(r"[\s_-]+", " ", name.strip().casefold())


def _chi_terms(table: Contingency) -> str:
    """Cell by cell; or where that would take rounding, by the shortcut for a 2×2 table."""
    if _tidy(table):
        cells = ((table.observed[cell], decimal(table.expected[cell])) for cell in CELLS)
        return " + ".join(f"({observed} − {expected})²/{expected}" for observed, expected in cells)
    (a, b, c, d), x, y, n = table.observed.values(), table.x, table.y, table.n
    return f"{n} × ({a} × {d} − {b} × {c})² / ({x} × {n - x} × {y} × {n - y})"


def _tidy(table: Contingency) -> bool:
    return not any(decimal(each).startswith("≈") for each in table.expected.values())


def _empty_margin(table: Contingency, name: str) -> str:
    """Which row or column of the table is empty, and so leaves this measure as 0/0."""
    if not table.x:
        return "no_x"
    if name == "conviction":
        return "all_y"
    return "no_y" if not table.y else "all_x" if table.x == table.n else "all_y"


def _side_of(difference: Fraction) -> str:
    return "positive" if difference > 0 else "negative" if difference < 0 else "independent"


def _sides(table: Contingency) -> dict[str, str]:
    return {"left": itemset(table.antecedent), "right": itemset(table.consequent)}
