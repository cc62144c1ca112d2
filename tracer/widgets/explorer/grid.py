"""A basket-by-item grid of tick boxes."""

from collections.abc import Callable, Hashable
from itertools import count

import ipywidgets as w

from tracer.data.baskets import Baskets, from_lists
from tracer.widgets.explorer.parts import Events
from tracer.widgets.explorer.text_box import TextBox
from tracer.words import notation
from tracer.words.catalogue import say
from tracer.words.text import as_html

MOST_BASKETS, MOST_ITEMS = 20, 12


class Grid(w.VBox):  # type: ignore[misc]
    """Calls `changed` with its baskets when the user ticks a cell or adds or removes a basket."""

    def __init__(self, events: Events, changed: Callable[[Baskets], None]) -> None:
        self._events, self._changed = events, changed
        self.items: list[Hashable] = []
        self.cells: dict[Hashable, list[w.Checkbox]] = {}
        self.table = w.GridBox().add_class("at-grid-table")
        self.new_item = TextBox(placeholder=say("explorer.grid.new_item"), empties=True)
        events.on_change(self.new_item, self._add_item)
        self.add = w.Button(description=say("explorer.grid.add"))
        self.drop = w.Button(description=say("explorer.grid.drop"))
        events.on_click(self.add, self._add_basket)
        events.on_click(self.drop, self._drop_basket)
        super().__init__([self.table, w.HBox([self.add, self.drop, self.new_item])])
        self.add_class("at-ticks")
        self._lay_out()

    def baskets(self) -> Baskets:
        ticked = [
            [item for item, cell in zip(self.items, row, strict=True) if cell.value]
            for row in self.cells.values()
        ]
        return from_lists(ticked, list(self.cells))

    def take(self, baskets: Baskets) -> bool:
        """Take these baskets, if a grid can hold them."""
        if len(baskets) > MOST_BASKETS or len(baskets.items) > MOST_ITEMS:
            return False
        ids = baskets.ids if len(set(baskets.ids)) == len(baskets) else range(1, len(baskets) + 1)
        self.items = list(baskets.items)
        self.cells = {
            label: [self._cell(label, item, item in basket) for item in self.items]
            for label, basket in zip(ids, baskets, strict=True)
        }
        self._lay_out()
        return True

    def _cell(self, label: Hashable, item: Hashable, ticked: bool = False) -> w.Checkbox:
        names = {"basket": notation.name(label), "item": notation.name(item)}
        cell = w.Checkbox(ticked, indent=False, tooltip=say("explorer.grid.cell", **names))
        self._events.on_change(cell, lambda _: self._changed(self.baskets()))
        return cell

    def _lay_out(self) -> None:
        def title(name: object) -> w.HTML:
            return w.HTML(as_html(notation.name(name)))

        before = self.table.children
        rows = ([title(label), *row] for label, row in self.cells.items())
        self.table.children = [*map(title, ["", *self.items]), *(each for r in rows for each in r)]
        self.table.layout.grid_template_columns = f"repeat({len(self.items) + 1}, max-content)"
        for gone in set(before) - set(self.table.children):
            gone.close()
        self.add.disabled, self.drop.disabled = len(self.cells) >= MOST_BASKETS, len(self.cells) < 2
        self.new_item.disabled = len(self.items) >= MOST_ITEMS

    def _add_basket(self) -> None:
        if self.add.disabled:  # a second click can arrive before the browser hears of that
            return
        taken = set(map(str, self.cells))
        label = next(n for n in count(len(self.cells) + 1) if str(n) not in taken)
        self.cells[label] = [self._cell(label, item) for item in self.items]
        self._lay_out()
        self._changed(self.baskets())

    def _drop_basket(self) -> None:
        if self.drop.disabled:
            return
        self.cells.popitem()
        self._lay_out()
        self._changed(self.baskets())

    def _add_item(self, typed: str) -> None:
        name, self.new_item.value = typed.strip(), ""
        if name and name not in map(str, self.items) and not self.new_item.disabled:
            self.items.append(name)
            for label, row in self.cells.items():
                row.append(self._cell(label, name))
            self._lay_out()
