"""The customers panel: a count marks, for each customer, the baskets that show the sequence."""

from tracer.data.baskets import Codes, Item
from tracer.data.sequences import Sequences
from tracer.record.lazy import Lazy
from tracer.record.run import place
from tracer.views.player import panels
from tracer.views.player.baskets import ALL_SHOWN, room_for
from tracer.views.player.panels import Row
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.text import as_html

_BASKETS_SHOWN, _ITEMS_SHOWN = 8, 14


def customers_panel(sequences: Sequences, before: Codes = (), after: Codes = ()) -> str:
    """For a count `before` is the sequence, and for a rule `after` is its consequent.

    Small data shows whole. Of large data, the first of the customers that the step is about.
    """
    pattern = sequences.named(before + after)
    classes = "x" * len(sequences.named(before)) + "y" * len(sequences.named(after))
    found = {"hit": before + after, "near": before} if after else {"hit": before} if before else {}
    matches = {state: sequences.matches(tokens) for state, tokens in found.items()}
    having = {state: sequences.owners[rows[:, 0]] for state, rows in matches.items()}
    title = say("sequences.panel.all", n=len(sequences))
    if after:
        title = say("player.baskets.rule", below=len(having["near"]), above=len(having["hit"]))
    elif before:
        title = say("sequences.panel.having", n=len(having["hit"]), total=len(sequences))

    small, about = len(sequences) <= ALL_SHOWN, having.get("near" if after else "hit", ())
    listed = range(len(sequences)) if small or not len(about) else about

    def row(i: int) -> Row:
        customer, state, marks = int(listed[i]), "miss" * bool(before), {}
        for kind in found:
            if (at := place(having[kind], customer)) is not None:
                shown = zip(matches[kind][at].tolist(), pattern, classes, strict=False)
                state, marks = kind, {b: dict.fromkeys(items, mark) for b, items, mark in shown}
                break
        label = f'<span class="at-id">{as_html(notation.name(sequences.ids[customer]))}</span>'
        return Row(label + _bought(sequences, customer, marks, small), state=state)

    html = panels.panel(title, Lazy(len(listed), row), 400, most=ALL_SHOWN if small else 8)
    return html + room_for(len(sequences)) * small


def _bought(
    sequences: Sequences, customer: int, marks: dict[int, dict[Item, str]], small: bool
) -> str:
    """The first baskets, and the marked ones. In large data the marked items stand alone."""
    own = range(sequences.starts[customer], sequences.starts[customer + 1])
    parts, expected = [], own.start
    for at in sorted({*own[: _BASKETS_SHOWN if small else 0 if marks else 2], *marks}):
        basket, wanted = sequences.baskets[at], marks.get(at, {})
        room = _ITEMS_SHOWN if small else 0 if marks else 2
        shown = tuple(item for n, item in enumerate(basket) if n < room or item in wanted)
        items = panels.marked(shown, wanted, bare=True) + " …" * (len(shown) < len(basket))
        parts += ["…"] * (at > expected) + [f"({items})"] * bool(items)
        expected = at + 1
    return " ".join(parts + ["…"] * (expected < own.stop))
