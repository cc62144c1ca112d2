"""What the player and the lattice show at each step, without a browser."""

import re
from itertools import combinations

import pytest

import tracer
from tests import brute_force
from tracer.record import steps
from tracer.views.lattice.palette import LOOKS


def states(figure):
    scene = figure.scene
    return {
        box.node.title: state
        for box, state in zip(scene.picture.boxes, scene.states(), strict=True)
    }


def name(itemset):
    return "{" + ",".join(itemset) + "}"


@pytest.mark.parametrize("join", ["prefix", "overlap", "extend"])
def test_the_finished_lattice_matches_a_brute_force(join):
    for seed in range(12):
        baskets, min_count, _ = brute_force.random_case(seed)
        shown = states(
            tracer.apriori(baskets, min_count=min_count, join=join).lattice(view="whole")
        )
        expected = dict.fromkeys(brute_force.subsets(brute_force.items_of(baskets)), "never")
        for k in range(1, 8):
            _, *sets = brute_force.level(baskets, min_count, join, k)
            for state, members in zip(("pruned", "infrequent", "frequent"), sets, strict=True):
                expected |= dict.fromkeys(members, state)
        assert shown == {"{}": "frequent"} | {name(each): state for each, state in expected.items()}


def test_an_infrequent_itemset_takes_its_supersets_with_it():
    trace = tracer.example("tan-lattice")
    at = trace.why("ac").step
    before, after = states(trace.lattice(at - 1)), states(trace.lattice(at))
    changed = {title for title in after if after[title] != before[title]}
    assert changed == {name(s) for s in brute_force.subsets("abcde") if {"a", "c"} <= set(s)}


def test_undrawn_supersets_are_a_counted_group_that_opens():
    trace = tracer.example()
    script = trace.script()
    under = script.frame(trace.why("d").step).under
    assert "63 supersets of <b>{d}</b>, never generated" in under
    assert script.answer(re.search('data-query="(.*?)"', under)[1]).html.count("at-is-never") == 63


@pytest.mark.parametrize("example", tracer.examples())
def test_nodes_never_overlap_and_stay_legible(example):
    for join in ("prefix", "overlap", "extend"):
        script = tracer.example(example, join=join).script()
        picture = getattr(script.lattice, script.lattice.view)
        assert picture.scale_in(script.lattice.room) >= 0.9
        for a, b in combinations(picture.boxes, 2):
            assert (
                abs(a.x - b.x) >= (a.width + b.width) / 2
                or abs(a.y - b.y) >= (a.height + b.height) / 2
            )


def test_no_two_states_of_a_lattice_look_alike_in_a_photocopy():
    def grey(colour):
        return round(sum(bytes.fromhex(colour[0][1:])) / 3 / 20)

    for legend in (
        tracer.example(max_size=3).lattice(0).scene.legend,
        ["pending", "doomed", "skipped", "weak", "strong"],
    ):
        looks = [
            (LOOKS[s].line, LOOKS[s].weight, LOOKS[s].struck, grey(LOOKS[s].fill)) for s in legend
        ]
        assert len(set(looks)) == len(looks)


@pytest.mark.parametrize("predict", [False, True])
@pytest.mark.parametrize("view", ["auto", "neighbourhood"])
def test_every_step_of_any_run_has_a_frame(view, predict):
    for seed in range(9):
        baskets, min_count, least = brute_force.random_case(seed)
        choices = {"join": ["prefix", "overlap", "extend"][seed % 3], "max_size": seed % 4 or None}
        way = ["all", "pruned", "single"][seed // 3]
        trace = tracer.apriori(
            baskets, min_count=min_count, min_confidence=least, consequents=way, **choices
        )
        script = trace.script(view=view, predict=predict)
        for at in {*trace.steps.starts[:-1], *range(0, len(script), len(script) // 25 + 1)}:
            frame = script.frame(at)
            assert frame.svg.count('class="at-node"') == len(frame.nodes)
            assert frame.code.count("aria-current") == 1
            assert all(script.answer(query).html for *_, query in frame.nodes[:3])


def test_baskets_with_no_items_can_be_replayed():
    script = tracer.apriori([[], []], 0.5, 0.5).script()
    assert "no basket holds any item" in [script.frame(at) for at in range(len(script))][1].sentence


def test_a_join_a_prune_a_count_and_a_rule_mark_their_evidence():
    trace = tracer.example()
    script = trace.script()

    def marked(frame, mark):
        return [
            script.name(query) for classes, *_, query in frame.nodes if f"mark-{mark}" in classes
        ]

    join = script.frame(trace.steps.start("join", 3))
    assert (marked(join, "parent"), marked(join, "focus")) == (["{a,b}", "{b,c}"], ["{a,b,c}"])
    assert re.findall("<mark.*?>(.)", join.tables) == ["b"] * 3
    assert marked(script.frame(trace.why("abc").step), "missing") == ["{a,c}"]
    count = script.frame(trace.why("bcg").step)
    assert re.findall("<mark.*?>(.)", count.baskets) == list("bcg" * 3)
    rule = script.frame(trace.why("bc", "g").step)
    assert re.findall("at-is-(\\w+)", rule.baskets) == ["hit", "miss", "hit", "near", "hit"]


@pytest.mark.parametrize("view", ["whole", "explored", "neighbourhood"])
def test_a_prediction_gives_nothing_away_and_knows_the_right_answer(view):
    trace = tracer.example()
    script, baskets, asked = trace.script(predict=True, view=view), list(trace.baskets), 0
    found = brute_force.frequent(baskets, 2)
    for at, step in enumerate(trace.steps):
        if (question := script.frame(at).question) is None:
            continue
        asked += 1
        veiled, right = question.veiled, question.choices[question.right]
        everything = repr(veiled)
        assert not re.search("doomed|<mark|mark-(missing|found|refused|taken)", everything)
        focus = [
            (classes.split()[0], count) for classes, count, *_ in veiled.nodes if "focus" in classes
        ]
        match step:
            case steps.Count():
                assert right == str(brute_force.count(baskets, step.itemset))
                assert focus == [("at-is-candidate", "")]
            case steps.Prune():
                kept = all(each in found for each in combinations(step.itemset, step.k - 1))
                assert (right, focus) == ("keep" if kept else "prune", [("at-is-joined", "")])
            case steps.Rule():
                ratio = found[step.itemset] / found[step.antecedent]
                assert right == ("strong" if ratio >= 0.7 else "not strong")
                assert focus == [("at-is-pending", "")]
            case _:
                left, other = map(set, re.findall(r"\{(.*?)\}", veiled.sentence.replace(",", "")))
                assert (right, focus) == ("join" if len(left - other) == 1 else "no join", [])
    assert asked > 28 + 16 + 62  # every count, prune and rule, and the joins


@pytest.mark.parametrize("consequents", ["all", "pruned"])
def test_the_steps_with_a_question_are_those_that_a_jump_stops_at(consequents):
    script = tracer.example(consequents=consequents).script(predict=True)
    frames = [script.frame(at) for at in range(len(script))]
    asked = [at for at, frame in enumerate(frames) if frame.question]
    assert asked == [at for span in script.questions() for at in span]
    rules = [frames[at].question for at in script.questions()[-1]]
    assert [each.choices[each.right] for each in rules].count("strong") == 29
    assert len({each.veiled.code for each in rules}) == 1  # a skipped rule looks like any other


@pytest.mark.parametrize("view", ["whole", "neighbourhood"])
def test_runs_that_differ_only_in_what_is_to_come_look_alike_until_then(view):
    """The baskets are not shown whole, and differ past the first twelve."""
    seen = [["a", "b", "c"]] * 12
    runs = [seen + [[item]] * 20 for item in "bc"]
    one, other = (
        tracer.apriori(each, min_count=13).script(predict=True, view=view) for each in runs
    )
    assert [one.frame(at) for at in range(3)] == [other.frame(at) for at in range(3)]


@pytest.mark.parametrize("join", ["prefix", "overlap"])
def test_an_answer_opens_only_after_every_step_that_it_tells_of(join):
    trace = tracer.example(join=join, consequents="single")
    script, last = trace.script(predict=True), len(trace.steps) - 1
    decided = {
        step.itemset: at
        for at, step in enumerate(trace.steps)
        if isinstance(step, steps.Count | steps.Prune)
    }
    for itemset in brute_force.subsets("abcdefg"):
        opens = script.answer(f"?{name(itemset)}").opens_after
        if itemset in decided:
            assert opens == decided[itemset]
        else:  # that it was never made tells how its level's joins went
            joins = (at for at, s in enumerate(trace.steps) if isinstance(s, steps.Join))
            assert opens >= max(at for at in joins if trace.steps[at].k <= len(itemset))
    capped = tracer.example(max_size=2)
    assert capped.script(predict=True).answer("?acd").opens_after == capped.steps.start("stop", 2)
    assert script.answer("?b -> c").opens_after == trace.why("b -> c").step
    assert [script.answer(f"?{rule}").opens_after for rule in ("a -> c", "e -> bf")] == [last] * 2


@pytest.mark.parametrize("threshold", [{"min_count": 12}, {"min_support": "30%"}])
def test_with_many_baskets_a_question_gives_the_counts_that_it_needs(threshold):
    every = {"a": 1, "b": 2, "c": 3, "d": 5}
    baskets = [[item for item, n in every.items() if i % n == 0] for i in range(40)]
    trace = tracer.apriori(baskets, min_confidence=0.6, **threshold)
    script, verdicts = trace.script(predict=True), set()
    for at, step in enumerate(trace.steps):
        if not isinstance(step, steps.Count | steps.Rule):
            continue
        question, count = script.frame(at).question, brute_force.count(baskets, step.itemset)
        numbers = re.findall(r"\d+(?:\.\d+)?%?", question.veiled.sentence)
        if isinstance(step, steps.Count):
            assert numbers == [str(count), "40", *map(str, threshold.values())]
            right = "frequent" if count >= 12 else "infrequent"
        else:
            below = brute_force.count(baskets, step.antecedent)
            assert numbers == ["0.6", str(below), str(count)]
            right = "strong" if 5 * count >= 3 * below else "not strong"
        assert question.choices[question.right] == right
        verdicts.add(right)
    assert len(verdicts) == 4


def test_a_count_is_given_when_long_baskets_cannot_all_be_seen():
    basket = [f"item number {n}" for n in range(8)]
    script = tracer.apriori([basket] * 20, 0.5, max_size=1).script(predict=True)
    assert "is in 20 of 20 baskets" in script.frame(2).question.veiled.sentence


def test_a_count_is_never_the_only_choice():
    for total in range(1, 25):
        question = tracer.apriori([["a"]] * total, 0.5).script(predict=True).frame(2).question
        assert question.choices[question.right] == str(total)
        assert len(question.choices) >= min(total + 1, 4)


@pytest.mark.parametrize(
    ("join", "rule"),
    [("prefix", "only in their last"), ("overlap", "all but one"), ("extend", "after its last")],
)
def test_a_question_on_a_join_states_the_join(join, rule):
    trace = tracer.example(join=join)
    frame = trace.script(predict=True).frame(trace.steps.start("join", 3))
    assert rule in frame.question.veiled.sentence


def test_a_saved_lattice_crosses_out_with_no_line_through_a_name():
    drawn = tracer.example().lattice().rendered("svg").decode()
    assert "line-through" not in drawn
    assert drawn.count(">×<") == 1 + 6 + 8 + 2 + 2  # d, pairs, pruned at 3 and 4, and the legend


def test_a_large_run_jumps_anywhere_with_small_frames(groceries):
    trace = tracer.apriori(groceries, min_support=0.001, min_confidence=0.5)
    replay = trace.replay()
    for at in [*trace.steps.starts[:-1], *range(7, len(trace.steps), 19_997)]:
        replay.step = at
        assert str(at) in replay._window["frames"]
        assert len(repr(replay._window)) < 600_000
    assert len(trace._repr_html_() + trace.level(3)._repr_html_() + repr(trace.steps)) < 100_000


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda trace: trace.replay(500), "0 to 191"),
        (lambda trace: trace.steps.start("join", 9), '"join", 4'),
        (lambda trace: trace.replay(predcit=True), "predict="),
        (lambda trace: trace.replay(numbers="percent"), '"shares"'),
        (lambda trace: trace.lattice(view="all"), '"whole"'),
        (lambda trace: trace.lattice(setp=3), "step="),
        (lambda _: tracer.apriori([range(11)], min_count=2).lattice(view="whole"), "2,048 nodes"),
    ],
)
def test_a_bad_option_says_what_to_write(call, words):
    with pytest.raises(tracer.TracerError, match=words):
        call(tracer.example())


def test_a_still_picture_stands_in_where_widgets_cannot_run():
    shown, _ = tracer.example().replay()._repr_mimebundle_()
    assert "21 frequent itemsets" in shown["text/html"]
    assert "data:image/svg+xml" in shown["text/html"]
