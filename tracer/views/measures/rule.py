"""One rule, opened: its 2×2 table as blocks and as a picture."""

from collections.abc import Hashable, Iterator

from tracer.data.baskets import Codes
from tracer.engine.simpler import contingency, simpler_rule
from tracer.explain import measures as words
from tracer.explain.why import check_sides
from tracer.record.contingency import CELLS, FIRST_MEASURE, WORKED, Contingency, Judgement
from tracer.record.fate import find_rule
from tracer.record.run import Run, Verdict
from tracer.views.lattice.layout import LINE, Box, Node, Picture, wrapped
from tracer.views.lattice.scene import Scene
from tracer.words.catalogue import say
from tracer.words.document import Block, Table

_COLUMNS, _GAP = (140, 160, 160, 84), 10
_HEADING_LINES = 4
_STATES = {1: "above", 0: "cell", -1: "below"}


def judgement(run: Run, antecedent: Codes, consequent: Codes) -> Judgement:
    """Any rule of the run's items, whether or not the run tried it."""
    check_sides(run, antecedent, consequent, "measures.error.no_side")
    test = find_rule(run, antecedent, consequent)
    strong = (
        run.rules is not None and test is not None and run.rules.verdict[test] == Verdict.STRONG
    )
    table = contingency(run.baskets, antecedent, consequent)
    return Judgement(table, bool(strong), simpler_rule(run.baskets, antecedent, consequent))


def rule_blocks(run: Run, antecedent: Codes, consequent: Codes) -> Iterator[Block]:
    """A rule's 2×2 table, remarks and measures, narrow enough for the player's side panel."""
    judged = judgement(run, antecedent, consequent)
    table, names = judged.table, list(WORKED)[2:]
    (left, _), (right, _) = words.headings(table)
    yield say("measures.key", left=left, right=right)
    grid = words.two_by_two(table, brief=True)
    yield Table(["", *grid.header[1:]], grid.rows)
    yield from words.remarks(judged)
    rows = [(say(f"measures.name.{name}"), words.shown(table, name)) for name in names]
    yield Table([say("measures.measure"), say("measures.value")], rows)


def table_scene(table: Contingency, index: int) -> Scene:
    """From step 1, each cell is coloured against chance. A measure marks the cells it needs."""
    name = dict(enumerate(WORKED, FIRST_MEASURE)).get(index)
    marks: dict[Hashable, str] = dict.fromkeys(WORKED[name] if name else (), "focus")
    legend = {state: say(f"measures.state.{state}") for state in _STATES.values()}
    note = say("measures.note.marked" if name else "measures.note.table")
    return Scene(_grid(table), index, legend if index else {}, note, marks)


def _grid(table: Contingency) -> Picture:
    def fixed(text: str, state: str) -> Node:
        return Node(None, text.split(" "), [(0, state)], title=text)

    (left, no_left), (right, no_right) = words.headings(table)
    total, x, y, n = say("measures.total"), table.x, table.y, table.n
    totals = [fixed(f"{count:,}", "total") for count in (x, n - x, y, n - y, n)]
    cells = [_cell(table, cell) for cell in CELLS]
    rows = [
        [fixed(text, "heading") for text in ("", right, no_right, total)],
        [fixed(left, "heading"), *cells[:2], totals[0]],
        [fixed(no_left, "heading"), *cells[2:], totals[1]],
        [fixed(total, "heading"), *totals[2:]],
    ]
    boxes, top = [], 4.0
    for at, row in enumerate(rows):
        labels = [_lines(node, width) for node, width in zip(row, _COLUMNS, strict=True)]
        height = max((max(map(len, labels)) + 1) * LINE + 5, 84 * (at in (1, 2)))
        for column, (node, lines) in enumerate(zip(row, labels, strict=True)):
            middle = sum(_COLUMNS[:column]) + _GAP * column + _COLUMNS[column] / 2
            boxes.append(Box(node, lines, middle, top + height / 2, _COLUMNS[column], height))
        top += height + _GAP
    return Picture(boxes, (), (sum(_COLUMNS) + 3 * _GAP + 2, top))


def _cell(table: Contingency, cell: str) -> Node:
    observed, expected = table.observed[cell], table.expected[cell]
    state = _STATES[(observed > expected) - (observed < expected)]
    figure = say("measures.cell.expected", n=words.expected_of(table, cell))
    label = say("measures.cell.observed", n=observed)
    return Node(cell, [label], [(0, "cell"), (1, state)], (figure, figure), label)


def _lines(node: Node, width: float) -> list[str]:
    lines = wrapped(node.words, width - 8)
    return lines if len(lines) <= _HEADING_LINES else [*lines[: _HEADING_LINES - 2], "…", lines[-1]]
