"""Predict mode shows and opens nothing ahead of the student's own answers."""
# ruff: noqa: F811

import pytest
from playwright.sync_api import expect

import tracer
from tests.widgets.player import at_step, drag_slider, enter, offline, search  # noqa: F401

NOT_YET = "Not yet"


@pytest.fixture(params=["page", "notebook"])
def at_40(request, offline):
    """The five baskets at step 40, where C_2 is finished and {a,b} is the next to be counted."""
    if request.param == "page":
        page, player = offline(predict=True)
        enter(player.locator(".at-number"), 40)
        player.get_by_text("Skip them and go there").dblclick()
    else:
        lab = request.getfixturevalue("lab")
        page = lab.open("import tracer\ntracer.example().replay(40, predict=True)")
        player = page.locator(".at-player")
    at_step(player, 40)
    return page, player


def test_no_route_leads_past_an_open_question(at_40):
    page, player = at_40
    panel, choices = player.locator(".at-answer"), player.locator(".at-choices button")
    for part in (".at-node", ".at-row"):
        player.locator(part, has_text="{a,b}").click()
        expect(panel).to_contain_text(NOT_YET)
        page.keyboard.press("Escape")
    for ahead in ("b, c", "abc", "a, b, d", "b -> c", "a -> c"):
        search(player, "d")
        expect(panel).to_contain_text("{d} was counted and is infrequent")
        search(player, ahead)
        expect(panel).to_contain_text(NOT_YET)
    player.locator(".at-sentence").click()
    page.keyboard.press("ArrowRight")
    at_step(player, 41)
    expect(panel).to_be_hidden()

    for leap in (
        lambda: page.keyboard.press("End"),
        lambda: page.keyboard.press("ArrowDown"),
        lambda: page.keyboard.press("Shift+ArrowRight"),
        lambda: enter(player.locator(".at-number"), 42),
        lambda: drag_slider(page, to=0.9),
    ):
        leap()
        expect(panel).to_contain_text("Answer this question first")
        at_step(player, 41)
        expect(choices).to_have_count(6)
        page.keyboard.press("Escape")

    page.keyboard.press("2")
    expect(player.locator(".at-reply")).to_have_text("Right: 2.")
    for digit in "213":  # neither a second answer, nor Jupyter's "make this cell a heading"
        page.keyboard.press(digit)
    player.locator(".at-node", has_text="{a,b}").click()
    expect(panel).to_contain_text("{a,b} is frequent")
    expect(player.locator(".at-score")).to_have_text("✓ 1 / 1")

    player.locator('[data-action="next"]').dblclick()
    at_step(player, 42)
    expect(choices).to_have_count(6)


def test_a_held_key_stops_at_a_question_and_a_fresh_press_passes_it(offline):
    page, player = offline(predict=True)
    at_step(player, 0)
    for _ in range(9):
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    expect(player.locator(".at-sentence")).to_have_text("How many baskets hold {a}?")
    page.keyboard.press("ArrowRight")
    expect(player.locator(".at-sentence")).to_contain_text("{a} is in baskets 2 and 3")
    expect(player.locator(".at-score")).to_be_empty()


def test_a_reload_keeps_the_answers_and_the_address_leads_no_further(offline):
    page, player = offline(predict=True)
    for key in ["ArrowRight", "ArrowRight", "2", "ArrowRight"]:
        page.keyboard.press(key)
    at_step(player, 3)
    page.reload()
    expect(player.locator(".at-sentence")).to_have_text("How many baskets hold {b}?")
    expect(player.locator(".at-score")).to_have_text("✓ 1 / 1")
    page.goto(page.url.replace("step=3", "step=-1"))
    expect(player.locator(".at-answer")).to_contain_text("Answer this question first")
    at_step(player, 3)


def test_without_javascript_there_is_the_problem_and_no_solution(offline):
    page, _ = offline(predict=True, script=False)
    shown = page.inner_text("body")
    assert "Trust HTML" in shown and "{a,b,d,e,f}" in shown and "frequent" not in shown


@pytest.mark.parametrize("where", ["page", "notebook"])
def test_a_predict_run_can_be_completed(offline, lab, where):
    if where == "page":
        page, player = offline(tracer.example("beer-diapers"), predict=True)
    else:
        page = lab.open("import tracer\ntracer.example('beer-diapers').replay(predict=True)")
        player = page.locator(".at-player")
    player.locator(".at-sentence").click()
    # Han's counts in item order, with one slip (Coffee is in 2), then the pairs and the two rules.
    answers = iter([*"314323", *"311222", "strong", "strong"])
    trace = tracer.example("beer-diapers")
    for step in range(1, len(trace.steps)):
        page.keyboard.press("ArrowRight")
        at_step(player, step)
        if player.locator(".at-choices button").count():
            answer = (
                next(answers, None)
                if "join" not in player.locator(".at-said").inner_text()
                else "no join"
            )
            player.locator(".at-choices").get_by_text(answer, exact=True).click()
            expect(player.locator(".at-reply")).to_be_visible()
    expect(player.locator(".at-score")).to_have_text("✓ 13 / 14")


def test_every_basket_is_in_view_while_a_count_is_asked_and_two_digits_can_be_typed(lab):
    baskets = [["apple juice", "brown bread", "coffee"]] * 12 + [["brown bread", "tea"]] * 12
    page = lab.open(f"import tracer\ntracer.apriori({baskets}, 0.5).replay(2, predict=True)")
    player = page.locator(".at-player")
    player.get_by_text("How many baskets hold").click()
    expect(player.locator(".at-baskets .at-row")).to_have_count(24)
    expect(player.locator(".at-baskets .at-row").last).to_be_in_viewport(ratio=0.9)
    page.keyboard.type("12")
    expect(player.locator(".at-reply")).to_have_text("Right: 12.")
    expect(player.locator(".at-tables")).to_be_visible()


def test_a_digit_that_could_begin_a_longer_count_is_taken_alone_after_a_moment(offline):
    page, player = offline(tracer.apriori([["a", "b"]] + [["a"]] * 9, 0.5), predict=True)
    for keys, reply in [(["ArrowRight"] * 2 + ["1", "0"], 10), (["ArrowRight", "1"], 1)]:
        for key in keys:
            page.keyboard.press(key)
        expect(player.locator(".at-reply")).to_have_text(f"Right: {reply}.")
