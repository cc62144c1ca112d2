"""A sitting as plain data for the card. Strings are escaped HTML, and hold nothing unearned."""

from typing import Any

from tracer.data.baskets import Itemset
from tracer.exercises.coach import Coach
from tracer.exercises.model import Question, part_key
from tracer.exercises.part import LETTERS, SINGLE_VALUES, Part, in_order
from tracer.exercises.reading.answers import how_to_write, read_answer
from tracer.exercises.reading.numbers import Number
from tracer.exercises.sitting import HINTS, Sitting, Turn
from tracer.record import closed
from tracer.record.settings import JOINS
from tracer.views.lattice.drawing import bare_svg
from tracer.views.lattice.itemsets import ItemsetLattice
from tracer.words.catalogue import language, say
from tracer.words.document import Block, Table, to_html
from tracer.words.text import as_html, joined

_LATTICE_ROOM = (600.0, 350.0)
_STATES = {"F": "frequent", "I": "infrequent", "N": "never"}
_JOINING = ("joined", "pruned", "candidates", "generate", "run", "choice")


def screen(sitting: Sitting, title: str) -> dict[str, Any]:
    turn, many = sitting.turn, sitting.length > 1
    place = say("practice.place", at=turn.number + 1, total=sitting.length)
    head = {
        "lang": language(),
        "title": as_html(title),
        "place": as_html(say("practice.summary.title") if sitting.finished else place * many),
        "dots": [_dot(sitting, number) for number in range(sitting.length * many)],
    }
    return head | (_summary(sitting) if sitting.finished else _work(sitting))


def labels_given(part: Part, labels: list[str]) -> dict[Itemset, str]:
    """The card sends one label for each node, and "" where there is none yet."""
    nodes = (tuple(part.items[code] for code in node) for node in in_order(part.right))
    return {node: label for node, label in zip(nodes, labels, strict=False) if label}


def _dot(sitting: Sitting, number: int) -> str:
    if number > sitting.turn.number:
        return "ahead"
    if number == sitting.turn.number and not sitting.finished:
        return "here"
    return _tone(float(sitting.score(number)))


def _tone(score: float) -> str:
    return "right" if score == 1 else "partly" if score else "wrong"


def _summary(sitting: Sitting) -> dict[str, Any]:
    blocks, again = list(sitting.summary()), "restart"
    if isinstance(sitting.setter, Coach):
        blocks, again = (
            [*blocks, say("practice.summary.seed", seed=repr(sitting.setter.seed))],
            "more",
        )
    return {"summary": to_html(blocks), "buttons": [_button("restart", again, main=True)]}


def _work(sitting: Sitting) -> dict[str, Any]:
    turn, question = sitting.turn, sitting.turn.question
    returning = isinstance(sitting.setter, Coach) and turn.number in sitting.setter.returns
    lead = [say("practice.again")] * returning + [question.lead] * bool(question.lead)
    return {
        "data": to_html(_data(question)) if question.data else "",
        "lead": as_html(joined(lead)),
        "givens": to_html(question.givens) if question.givens else "",
        "earlier": [_earlier(each) for each in _in_view(sitting)],
        "prompt": as_html(turn.part.prompt),
        "field": _field(turn),
        "over": turn.is_over,
        "wrong": _wrong_nodes(turn),
        "notes": _notes(turn),
        "buttons": _buttons(sitting),
    }


def _data(question: Question) -> list[Block]:
    """A card stands alone, so it names the join only where there is joining to do."""
    joins = [say(f"tables.summary.join.{join}") for join in JOINS]
    shown = [block for block in question.data if question.kind in _JOINING or block not in joins]
    # Under a long table of baskets, the thresholds would be out of sight.
    is_long = any(isinstance(block, Table) and len(block.rows) > 8 for block in shown)
    return sorted(shown, key=lambda block: is_long and isinstance(block, Table))


def _in_view(sitting: Sitting) -> list[Turn]:
    """The earlier answers that later parts are worked from: a finished level leaves its L_k."""
    earlier, size = sitting.earlier, sitting.turn.part.size
    return [
        turn
        for turn in earlier
        if turn.part.shape != "labels" and turn.part.shape != "share"
        if turn.part.size in (None, size) or turn.part.shape == "counted"
    ]


def _earlier(turn: Turn) -> tuple[str, str]:
    """An earlier answer, set out tidily however it was typed."""
    answer = read_answer(turn.part, turn.carried)
    numbers = {key: n.value * n.of for key, n in answer.items() if isinstance(n, Number)}
    has_numbers = len(numbers) == len(answer)
    shown = turn.part.written(numbers if has_numbers else answer, details=has_numbers)
    return as_html(turn.part.label), as_html(shown)


def _field(turn: Turn) -> dict[str, Any]:
    part, lattice = turn.part, turn.question.lattice
    field: dict[str, Any] = {"label": as_html(part.label), "how": as_html(how_to_write(part))}
    if part.shape == "choice":
        options = zip(LETTERS, map(as_html, part.options), strict=False)
        return field | {"type": "choice", "options": list(options), "answer": turn.answer}
    if part.shape == "labels" and lattice is not None:
        nodes = in_order(part.right)
        shown = turn.carried if turn.marks or turn.revealed else None
        known = read_answer(part, shown) if shown else {(): part.right[()]}
        return field | {
            "type": "lattice",
            "how": as_html(say("practice.brush")),
            "svg": bare_svg(ItemsetLattice(lattice, _LATTICE_ROOM, "whole").whole),
            "names": [str(part.row_name(node)) for node in nodes],
            "labels": _brushes(part),
            "unlabelled": str(say("practice.no_label")),
            "answer": [known.get(node, "") for node in nodes],
        }
    typed = turn.answer if isinstance(turn.answer, str) else ""
    return field | {"type": "value" if part.shape in SINGLE_VALUES else "list", "answer": typed}


def _brushes(part: Part) -> list[tuple[str, str, str]]:
    """Each label's letter, the state whose look it takes, and its meaning."""
    if set(part.options) == set(_STATES):
        return [
            (each, _STATES[each], as_html(say(f"practice.label.{each}"))) for each in part.options
        ]
    return [
        (letter, state, as_html(say(f"closed.label.{state}")))
        for state, letter in closed.LETTERS.items()
    ]


def _wrong_nodes(turn: Turn) -> list[int]:
    if turn.part.shape != "labels" or not turn.marks or turn.revealed:
        return []
    return [at for at, node in enumerate(in_order(turn.part.right)) if node in turn.marks[-1].wrong]


def _notes(turn: Turn) -> list[tuple[str, str, str]]:
    """A tone, a heading and a body for the feedback, each hint and the solution."""
    notes = []
    if turn.problem:
        notes.append(("unread", "", to_html([turn.problem])))
    elif turn.marks:
        mark = turn.marks[-1]
        sure = [mistake.message for mistake in mark.mistakes if mistake.sure]
        guesses = joined(mistake.message for mistake in mark.mistakes if not mistake.sure)
        body = to_html([*sure, guesses] if guesses else sure)
        notes.append((_tone(float(mark.score)), as_html(mark.verdict()), body))
    if turn.revealed:
        key = part_key(turn.part)
        shown = [*key.working] + [say("questions.answer", answer=key.answer)] * (
            turn.part.shape != "labels"
        )
        notes.append(("solution", as_html(say("practice.solution")), to_html(shown)))
    for at, hint in enumerate(turn.hints * (not turn.is_over), 1):
        lines = [hint.text] + [say("practice.replay")] * (hint.step is not None)
        notes.append(
            ("hint", as_html(say("practice.hint_number", at=at, total=HINTS)), to_html(lines))
        )
    return notes


def _buttons(sitting: Sitting) -> list[dict[str, Any]]:
    turn = sitting.turn
    buttons = []
    if not turn.is_over:
        buttons.append(_button("check", "check", main=True))
        buttons += [_button("hint", "hint")] * (len(turn.hints) < HINTS)
    buttons += [_button("reveal", "show_solution")] * (not turn.revealed)
    if sitting.is_last and len(sitting.turns) == 1 and not isinstance(sitting.setter, Coach):
        return buttons + [_button("restart", "restart")] * turn.is_over
    onward = "finish" if sitting.is_last else "next" if turn.marks or turn.revealed else "skip"
    return [*buttons, _button("next", onward, main=turn.is_over)]


def _button(action: str, key: str, *, main: bool = False) -> dict[str, Any]:
    return {"action": action, "text": as_html(say(f"practice.{key}")), "main": main}
