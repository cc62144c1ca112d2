import json

import pytest

import tracer
from tracer.exercises.marking import distinct_slips
from tracer.widgets.practice import ask, practice, quiz


def answer_rightly(widget):
    part = widget.sitting.turn.part
    with widget.sitting.turn.question.voice():
        widget.act("check", part.written(part.right))
    widget.act("next")


def test_the_answer_reaches_the_browser_only_when_asked_for():
    widget = ask(tracer.example(), "lift", rule="b e -> c")
    assert "5/6" not in json.dumps([widget.card.screen, widget._repr_mimebundle_()])
    widget.act("reveal")
    assert "5/6" in json.dumps(widget.card.screen)


def test_the_join_is_named_only_where_there_is_joining_to_do():
    trace = tracer.example()
    assert "overlap" in ask(trace, "joined", k=3).card.screen["data"]
    counting = ask(trace, "count", itemset="b, c").card.screen["data"]
    assert "40%" in counting and "overlap" not in counting


def test_an_unreadable_answer_costs_no_attempt():
    widget = ask(tracer.example(), "confidence", rule="b c -> g")
    widget.act("check", "three quarters")
    assert "cannot be read" in widget.card.screen["notes"][0][2]
    widget.act("check", "3/4")
    assert widget.sitting.score() == 1 and len(widget.sitting.turn.marks) == 1


def test_the_last_hint_opens_the_replay_at_the_deciding_step():
    trace = tracer.example()
    widget = ask(trace, "frequent", k=2)
    widget.act("check", "bc be bf bg ce cf cg ef")
    for opened in (0, 0, 1):
        widget.act("hint")
        assert len(widget.children) == 1 + opened
    assert trace.steps[widget.children[1].step].itemset == ("a", "b")


@pytest.mark.parametrize("name", tracer.examples())
def test_a_quiz_on_each_example_can_be_finished(name):
    widget = quiz(tracer.example(name, lang="ko"))
    while not widget.sitting.finished:
        answer_rightly(widget)
    assert "100%" in widget.card.screen["summary"]


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_practice_with_every_solution_shown_ends_with_a_summary(difficulty):
    widget = practice(difficulty, seed=1, questions=12)
    while not widget.sitting.finished:
        for action in ("hint", "hint", "reveal", "next"):
            widget.act(action)
    assert "You scored 0%" in widget.card.screen["summary"]


@pytest.mark.parametrize("seed", range(10))
def test_practice_comes_back_to_the_mistake_that_was_made(seed):
    widget = practice("medium", seed, questions=3)
    first = widget.sitting.turn
    slip = next(iter(distinct_slips(first.part)), None)
    widget.act("check", first.part.written(slip.answer if slip else first.part.right))
    widget.act("next")
    answer_rightly(widget)
    made = {mistake.kind for mistake in first.marks[0].mistakes}
    again = widget.sitting.turn
    assert bool(slip) == bool(made & {each.kind for each in distinct_slips(again.part)})
    assert bool(slip) == ("comes back" in widget.card.screen["lead"])
    assert again.question.data != first.question.data


def kinds_asked(widget):
    while not widget.sitting.finished:
        answer_rightly(widget)
    assert widget.sitting.score() == 1
    return {turn.question.kind for turn in widget.sitting.turns}


@pytest.mark.parametrize(
    ("topic", "kinds"),
    [
        ("measures", {"expected", "measure", "neither"}),
        ("closed", {"maximal", "closed", "recover", "closed_lattice"}),
        ("hash_trees", {"hash_tree", "hash_walk"}),
    ],
)
def test_a_topic_can_be_chosen_for_a_quiz_and_for_practice(topic, kinds):
    assert kinds_asked(tracer.example().quiz(topics=topic)) == kinds
    for difficulty in ("easy", "medium", "hard"):
        assert kinds_asked(practice(difficulty, seed=3, topics=[topic])) == kinds


def test_an_unknown_topic_is_refused_with_the_known_ones():
    with pytest.raises(tracer.TracerError, match="hash_trees"):
        practice(topics="trees")


def test_the_closed_lattice_is_labelled_by_clicking():
    field = ask(tracer.example("zaki-meira"), "closed_lattice").card.screen["field"]
    assert [letter for letter, _, _ in field["labels"]] == list("MCNI")
    assert field["answer"][1:] == [""] * 31
