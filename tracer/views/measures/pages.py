"""The HTML of the two widgets. Users' text enters only through `as_html` or `escape`."""

from collections.abc import Iterator, Mapping
from html import escape

from tracer.explain import measures as words
from tracer.record.contingency import WORKED, Contingency, comparable
from tracer.views.lattice.drawing import inline_svg
from tracer.views.measures.drawings import rule_graph, rule_plot
from tracer.views.measures.listing import SHOWS, Listing, StrongRules
from tracer.views.measures.rule import judgement
from tracer.words.catalogue import LANGUAGES, say
from tracer.words.document import Block, Heading, Table, to_html
from tracer.words.text import as_html

VIEWS = ("table", "plot", "graph")
PAGE = 10
_ROUND_STEPS = (1, 2, 5)
_MOST_ADDED = 10**15  # a browser's numbers are exact up to here


def slider_stops(table: Contingency) -> list[int]:
    """0, then round numbers from a hundredth of the baskets to a thousand times them."""
    powers = range(len(str(table.n)) + 4)
    stops = (step * 10**power for power in powers for step in _ROUND_STEPS)
    most = min(table.n * 1000, _MOST_ADDED)
    return [0, *(stop for stop in stops if table.n / 100 <= stop <= most)]


def slider_controls(table: Contingency) -> str:
    stops = slider_stops(table)
    scale = f'min="0" max="{len(stops) - 1}" data-stops="{stops}"'
    slider = f'<input type="range" data-trait="more" {scale}>'
    box = f'<input type="number" data-trait="more" min="0" max="{_MOST_ADDED}" step="1">'
    return _labelled("slider", slider, "at-wide") + _labelled("more", box) + _language()


def slider_blocks(table: Contingency, more: int) -> Iterator[Block]:
    """The table with the baskets added, and each measure before and after."""
    now = table.with_neither(more)
    yield Heading(words.rule_name(table))
    yield words.two_by_two(now)
    header = [say("measures.measure"), say("measures.before"), say("measures.after", n=more), ""]
    rows = [
        [say(f"measures.name.{name}"), words.shown(table, name), words.shown(now, name), change]
        for name in WORKED
        for change in [_change(table, now, name) if more else ""]
    ]
    yield Table(header, rows)
    yield say("measures.null_invariant")


def explorer_controls() -> str:
    sorts = {name: say(f"measures.name.{name}") for name in WORKED}
    views = {view: say(f"measures.view.{view}") for view in VIEWS}
    shows = {show: say(f"measures.show.{show}") for show in SHOWS}
    hint = escape(say("measures.control.items_hint"))
    return "".join(
        [
            _labelled("view", _select("view", views)),
            _labelled("sort", _select("sort", sorts)),
            _labelled("ascending", '<input type="checkbox" data-trait="ascending">'),
            _labelled("show", _select("show", shows)),
            _labelled("items", f'<input type="search" data-trait="items" placeholder="{hint}">'),
            _labelled("min_lift", '<input type="text" data-trait="min_lift" size="4">'),
            _language(),
        ]
    )


def listing_html(listing: Listing, view: str, page: int) -> str:
    summary = f"<p>{as_html(listing.summary())}</p>"
    if view != "table":
        drawn = rule_plot(listing) if view == "plot" else rule_graph(listing)
        label, svg = escape(drawn.note), inline_svg(drawn.graph)
        return f'{summary}<div role="img" aria-label="{label}">{svg}</div>'
    rows = []
    for rule in listing.rules[page * PAGE : (page + 1) * PAGE].tolist():
        name, *rest = map(as_html, listing.row(rule))
        cells = "".join(f"<td>{cell}</td>" for cell in [f"<button>{name}</button>", *rest])
        rows.append(f'<tr data-rule="{rule}">{cells}</tr>')
    header = "".join(f"<th>{as_html(cell)}</th>" for cell in listing.header())
    table = f"<table><thead><tr>{header}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    return summary + (table + _pager(len(listing.rules), page) if rows else "")


def opened_html(source: StrongRules, rule: int | None) -> str:
    if rule is None:
        return f"<p>{as_html(say('measures.rules.click'))}</p>" * bool(len(source))
    judged = judgement(source.run, *source.sides(rule))
    table = judged.table
    opening: list[Block] = [Heading(words.rule_name(table)), words.two_by_two(table)]
    return to_html([*opening, *words.remarks(judged), words.measure_table(table)])


def _change(before: Contingency, after: Contingency, name: str) -> str:
    old, new = before.value(name), after.value(name)
    if old == new:
        return say("measures.change.same")
    if old is None or new is None:
        return say("measures.change.defined")
    return say(f"measures.change.{'up' if comparable(new) > comparable(old) else 'down'}")


def _pager(rules: int, page: int) -> str:
    def button(key: str, to: int) -> str:
        disabled = " disabled" * (not 0 <= to * PAGE < rules)
        return (
            f'<button data-page="{to}"{disabled}>{as_html(say(f"measures.control.{key}"))}</button>'
        )

    shown = f"{page * PAGE + 1:,}–{min((page + 1) * PAGE, rules):,} / {rules:,}"
    return (
        f'<p class="at-pager">{button("previous", page - 1)}{shown}{button("next", page + 1)}</p>'
    )


def _labelled(key: str, control: str, kind: str = "") -> str:
    return f'<label class="{kind}">{as_html(say(f"measures.control.{key}"))}{control}</label>'


def _select(trait: str, choices: Mapping[str, str]) -> str:
    options = (f'<option value="{key}">{escape(text)}</option>' for key, text in choices.items())
    return f'<select data-trait="{trait}">{"".join(options)}</select>'


def _language() -> str:
    return f"<label>{as_html(say('player.lang'))}{_select('lang', LANGUAGES)}</label>"
