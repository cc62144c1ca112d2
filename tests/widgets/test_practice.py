import json
import re
from html import unescape

import pytest

import tracer
from tracer.exercises.marking import distinct_slips
from tracer.widgets.practice import ask, practice, quiz
from tracer.words.catalogue import entries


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
    widget.act("check", "most of them")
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


def planned(widget, wrongly):
    """Work a sitting to its end, and give the questions that were not extra."""
    while not widget.sitting.finished:
        turn = widget.sitting.turn
        slips = distinct_slips(turn.part) if wrongly else []
        widget.act("check", turn.part.written(slips[0].answer if slips else turn.part.right))
        widget.act("next")
    asked = dict.fromkeys(turn.question for turn in widget.sitting.turns if not turn.returns_to)
    return list(map(repr, asked))


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_seed_alone_fixes_the_problems(difficulty):
    careless = practice(difficulty, seed=5)
    asked = planned(careless, wrongly=True)
    assert len(asked) == 8 and asked == planned(practice(difficulty, seed=5), wrongly=False)
    assert any(turn.returns_to for turn in careless.sitting.turns)


def test_the_summary_gives_a_call_that_repeats_the_sitting_after_more_problems_too():
    widget = practice("easy", topics="rules", questions=3, join="overlap", items="goods")
    seen = []
    for _ in range(2):
        seen.append(planned(widget, wrongly=True))
        call = re.search(r"tracer\.practice\(.*\)", unescape(widget.card.screen["summary"]))[0]
        assert planned(eval(call), wrongly=False) == seen[-1]
        widget.act("restart")
    assert not set(seen[0]) & set(seen[1])


def summary_of(widget):
    return unescape(re.sub(r"<[^>]+>", " ", widget.card.screen["summary"]))


def test_the_summary_counts_the_hints_and_shows_the_marks_that_weigh_the_total():
    widget = ask(tracer.example("tan-lattice"), "lattice")
    for wrong in (None, None, "5/31"):
        for _ in range(3):
            widget.act("hint")
        widget.act("check", wrong) if wrong else answer_rightly(widget)
    widget.act("next")
    summary = summary_of(widget)
    assert "You scored 83%: 5 / 6 marks." in summary and "9 hints, at 3 of 3 steps" in summary
    assert re.findall(r"\d / \d", summary)[1:] == ["4 / 4", "1 / 1", "0 / 1"]
    assert "Every answer was right" not in summary


def test_a_reminder_in_the_summary_points_at_no_answer():
    rules = [entry for key, entry in entries("en", "marking").items() if key.startswith("rule.")]
    assert rules and not [each for each in rules if re.match(r"(That|You|This)\b", each)]


def test_going_back_keeps_the_first_mark_and_later_feedback_follows_the_new_table():
    widget = ask(tracer.example(), "run")
    for answer in ("3", "b c e f g"):
        widget.act("check", answer)
        widget.act("next")
    widget.act("back")
    assert "Right for your own" in widget.card.screen["notes"][0][1]
    widget.act("back")
    widget.act("check", "2")
    widget.act("next")
    assert widget.card.screen["earlier"] == [("Minimum count", "2")]
    assert "You left out <b>{a}</b>" in widget.card.screen["notes"][0][2]
    assert [turn.score for turn in widget.sitting.turns[:2]] == [0, 1]


def test_a_skipped_question_can_be_answered_later_but_not_a_part_whose_answer_was_shown():
    widget = quiz(tracer.example(), topics="rules")
    for action in ("next", "back"):
        widget.act(action)
    answer_rightly(widget)
    assert widget.sitting.turns[0].score == 1
    widget = ask(tracer.example(), "run")
    for action in ("next", "back"):
        widget.act(action)
    answer_rightly(widget)
    assert widget.sitting.turns[0].score == 0


@pytest.mark.parametrize("join", ["prefix", "overlap", "extend"])
def test_the_prompt_names_the_join_in_force(join):
    for kind in ("joined", "pruned"):
        assert f"by the {join} join (" in ask(tracer.example(join=join), kind).card.screen["prompt"]


def test_the_lessons_join_on_a_quiz_with_another_is_told_apart():
    (mistake,) = (
        tracer.example()
        .question("joined", k=3)
        .mark("bce bcf bcg bef beg bfg cef ceg cfg")
        .mistakes
    )
    assert re.search("comes of the prefix join .* uses the overlap join", mistake.message)


def test_the_line_on_more_baskets_stays_under_their_table():
    data = ask(tracer.apriori([["a", "b"]] * 50, 0.5), "count").card.screen["data"]
    assert data.index("Minimum support") < data.index("<table") < data.index("10 more")


def test_a_sitting_has_a_bound():
    with pytest.raises(tracer.TracerError, match="100 or less"):
        practice(questions=10**9)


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
