"""Measures, closed itemsets and hash trees in the player, and as files."""

from xml.etree import ElementTree

import pytest

import tracer
from tracer.views.lattice.drawing import inline_svg
from tracer.words.catalogue import speaking

TOPICS = {
    "measures": lambda trace: trace.measures(trace.baskets[0][:1], trace.baskets[0][1:2]),
    "closed": lambda trace: trace.closed_and_maximal(),
    "tree": lambda trace: trace.hash_tree(2, leaf_size=2),
    "walk": lambda trace: trace.hash_tree(2, leaf_size=2).walk(trace.baskets[0]),
}


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("settings", [{}, {"max_size": 2}, {"min_count": 4}])
def test_every_frame_paints_and_every_node_answers_in_korean(topic, settings):
    script = TOPICS[topic](tracer.example(**settings)).script()
    with speaking("ko"):
        for index in range(len(script)):
            frame = script.frame(index)
            assert any("가" <= letter <= "힣" for letter in frame.sentence)
            assert frame.svg.count('class="at-node"') == len(frame.nodes)
        answers = [script.answer(query) for *_, query in frame.nodes if query]
    assert answers and all(0 <= each.step < len(script) for each in answers)


def test_nothing_frequent_still_has_a_replay_and_a_picture(tmp_path):
    found = tracer.example(min_count=6).closed_and_maximal()
    assert found.closed().empty and "Lower min_support" in repr(found)
    assert all(found.save(tmp_path / name).stat().st_size for name in ("a.html", "a.svg", "a.md"))


@pytest.mark.parametrize("topic", TOPICS)
def test_a_saved_page_plays_to_the_end_and_shows_names_as_typed(browser, tmp_path, topic):
    names = ["<b>x</b>", "a\\n&amp;"]
    traced = TOPICS[topic](tracer.apriori([names, names, ["z"]], min_count=1))
    page = browser.new_page()
    page.goto(traced.save(tmp_path / "topic.html").as_uri())
    page.keyboard.press("End")
    page.wait_for_selector(f'.at-player[data-step="{len(traced.steps) - 1}"]')
    assert page.inner_text(".at-sentence") == str(traced.steps[-1])
    assert all(name in page.text_content(".at-canvas") for name in names)
    page.close()


def test_names_stay_text_in_the_plot_and_the_graph(odd_names):
    trace = tracer.apriori(
        [[name, "z"] for name in odd_names] + [["y"]], min_count=1, min_confidence=1
    )
    for drawn in (trace.rule_plot(), trace.rule_graph()):
        tips = [each.text for each in ElementTree.fromstring(inline_svg(drawn.graph)).iter("title")]
        assert sorted(tip.partition(" ⇒ ")[0] for tip in tips) == sorted(
            f"{{{n}}}" for n in odd_names
        )
