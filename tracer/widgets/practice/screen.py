"""A sitting as plain data for the card. Strings are escaped HTML, and hold nothing unearned."""

from itertools import groupby
from typing import Any

from tracer.exercises.coach import Coach
from tracer.exercises.hints import HINTS, from_own_answers
from tracer.exercises.model import Question, part_key
from tracer.exercises.part import in_order
from tracer.exercises.reading.answers import as_read
from tracer.exercises.sitting import Sitting, Turn, share_earned
from tracer.exercises.summary import summary
from tracer.record.settings import JOINS
from tracer.widgets.practice.fields import field, labelled_lattice
from tracer.words.catalogue import language, say
from tracer.words.document import Block, Table, to_html
from tracer.words.text import as_html, joined

_JOINING = ("joined", "pruned", "candidates", "generate", "run", "choice")
_LONG_TABLE = 8  # rows


def screen(sitting: Sitting, title: str) -> dict[str, Any]:
    many = sitting.length > 1 or sitting.extras is not None
    place = _place(sitting, sitting.turn) if many else ""
    head = {
        "lang": language(),
        "title": as_html(title),
        "place": as_html(say("practice.summary.title") if sitting.finished else place),
        "dots": _dots(sitting) if many else [],
    }
    return head | (_summary(sitting) if sitting.finished else _work(sitting))


def _place(sitting: Sitting, turn: Turn) -> str:
    if turn.returns_to:
        return say("practice.extra")
    return say("practice.place", at=turn.number + 1, total=sitting.length)


def _dots(sitting: Sitting) -> list[dict[str, Any]]:
    """One for each question. That of a question which has been reached reopens it."""
    dots: list[dict[str, Any]] = []
    for _, group in groupby(sitting.turns, lambda turn: (turn.number, turn.returns_to)):
        turns = list(group)
        is_here = sitting.turn in turns and not sitting.finished
        is_tried = any(turn.marks or turn.revealed for turn in turns)
        tone = _tone(float(share_earned(turns))) if is_tried else "open"
        name = say("practice.reopen", place=_place(sitting, turns[0]))
        at = sitting.turns.index(turns[0])
        dots.append({"tone": "here" if is_here else tone, "at": at, "name": str(name)})
    return dots + [{"tone": "ahead"}] * (sitting.length - 1 - sitting.turns[-1].number)


def _tone(score: float) -> str:
    return "right" if score == 1 else "partly" if score else "wrong"


def _summary(sitting: Sitting) -> dict[str, Any]:
    blocks, again = list(summary(sitting)), "restart"
    if isinstance(coach := sitting.extras, Coach):
        blocks.append(
            say("practice.summary.seed", n=sitting.length, call=coach.call(sitting.length))
        )
        again = "more"
    buttons = [_button("restart", again, main=True), _button("back", "back")]
    return {"summary": to_html(blocks), "buttons": buttons}


def _work(sitting: Sitting) -> dict[str, Any]:
    turn, question = sitting.turn, sitting.turn.question
    lead = [say("practice.again")] * bool(turn.returns_to) + [question.lead] * bool(question.lead)
    return {
        "data": to_html(_data(question)) if question.data else "",
        "lead": as_html(joined(lead)),
        "givens": to_html(question.givens) if question.givens else "",
        "picture": _picture(sitting),
        "earlier": [
            (as_html(each.part.label), as_html(as_read(each.part, each.carried_table)))
            for each in _in_view(sitting)
        ],
        "prompt": as_html(turn.part.prompt),
        "field": field(turn),
        "over": turn.is_over,
        "wrong": _wrong_nodes(turn),
        "notes": _notes(turn),
        "buttons": _buttons(sitting),
    }


def _data(question: Question) -> list[Block]:
    """A card stands alone, so it names the join only where there is joining to do."""
    joins = [say(f"tables.summary.join.{join}") for join in JOINS]
    shown = [block for block in question.data if question.kind in _JOINING or block not in joins]
    table = next((block for block in shown if isinstance(block, Table)), None)
    if table is None or len(table.rows) <= _LONG_TABLE:
        return shown
    # Under a long table of baskets, the thresholds would be out of sight.
    at = shown.index(table) + 1 + _is_cut(table, question)
    return shown[at:] + shown[:at]


def _is_cut(table: Table, question: Question) -> bool:
    """Whether a line after the table says how many more baskets there are."""
    return question.history is not None and len(question.history.run.baskets) > len(table.rows)


def _picture(sitting: Sitting) -> dict[str, Any] | None:
    """The lattice as it was labelled, for the parts that are worked from it."""
    lattice = sitting.turn.question.lattice
    for turn in sitting.earlier:
        if turn.part.shape == "labels" and lattice is not None:
            return labelled_lattice(lattice, turn.part, turn.carried_table)
    return None


def _in_view(sitting: Sitting) -> list[Turn]:
    """The earlier answers that later parts are worked from: a finished level leaves its L_k."""
    earlier, size = sitting.earlier, sitting.turn.part.size
    return [
        turn
        for turn in earlier
        if turn.part.shape != "labels"
        if turn.part.size in (None, size) or turn.part.shape == "counted"
    ]


def _wrong_nodes(turn: Turn) -> list[int]:
    if turn.part.shape != "labels" or turn.mark is None or turn.revealed:
        return []
    return [at for at, node in enumerate(in_order(turn.part.right)) if node in turn.mark.wrong]


def _notes(turn: Turn) -> list[tuple[str, str, str]]:
    """A tone, a heading and a body for the feedback, each hint and the solution."""
    notes = []
    if turn.problem:
        notes.append(("unread", "", to_html([turn.problem])))
    elif (mark := turn.mark) and mark.answer is not None:
        lines = [mistake.message for mistake in mark.mistakes if mistake.sure]
        if turn.part.shape not in ("choice", "labels"):  # those are clicked, and not typed
            lines.insert(0, say("marking.read_as", answer=as_read(turn.part, mark.answer)))
        guesses = joined(mistake.message for mistake in mark.mistakes if not mistake.sure)
        body = to_html([*lines, guesses] if guesses else lines)
        notes.append((_tone(float(mark.score)), as_html(mark.verdict()), body))
    if turn.revealed:
        notes.append(("solution", as_html(say("practice.solution")), to_html(_solution(turn))))
    for at, hint in enumerate(turn.hints * (not turn.is_over), 1):
        heading = say("practice.hint_number", at=at, total=HINTS)
        replay = [say("practice.replay")] * (hint.step is not None)
        notes.append(("hint", as_html(heading), to_html([hint.text, *replay])))
    return notes


def _solution(turn: Turn) -> list[Block]:
    key, basis = part_key(turn.part), turn.basis
    shown = [*key.working]
    if turn.part.shape != "labels":  # those are on the lattice
        shown.append(say("questions.answer", answer=key.answer))
    if basis.due == turn.part.right:
        return shown
    return [say("practice.from_key"), *shown, from_own_answers(turn.part, basis)]


def _buttons(sitting: Sitting) -> list[dict[str, Any]]:
    turn = sitting.turn
    buttons = []
    if not turn.is_over:
        buttons.append(_button("check", "check", main=True))
        buttons += [_button("hint", "hint")] * (len(turn.hints) < HINTS)
    buttons += [_button("reveal", "show_solution")] * (not turn.revealed)
    if sitting.is_last and len(sitting.turns) == 1 and sitting.extras is None:
        return buttons + [_button("restart", "restart")] * turn.is_over
    buttons += [_button("back", "back")] * (sitting.at > 0)
    onward = "finish" if sitting.is_last else "next" if turn.marks or turn.revealed else "skip"
    return [*buttons, _button("next", onward, main=turn.is_over)]


def _button(action: str, key: str, *, main: bool = False) -> dict[str, Any]:
    return {"action": action, "text": as_html(say(f"practice.{key}")), "main": main}
