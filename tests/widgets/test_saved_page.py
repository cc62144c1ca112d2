"""A saved page: its search box, its memory, its languages, and what it is without JavaScript."""
# ruff: noqa: F811

import pytest
from playwright.sync_api import expect

import tracer
from tests.widgets.player import at_step, jump, offline, search  # noqa: F401

WINE = [["red wine", "white bread"], ["red wine", "white bread"], ["white wine", "red bread"]]
SEARCHES = {
    "words": (
        WINE,
        {
            "red wine, white bread": "{red wine, white bread} is frequent: it is in 2 of 3",
            "white wine, red bread": "{red bread, white wine} is frequent: it is in 1 of 3",
            "White Bread  red wine": "{red wine, white bread} is frequent",
            "('red wine', 'white bread')": "{red wine, white bread} is frequent",
            "white bread => red wine": "{white bread} ⇒ {red wine}: of the 2 baskets",
            "red wine, white breads": "an item called white breads.",
            "red wine <i>rosé</i> $&": "an item called <i>rosé</i> $&.",
            "wine red": "an item called wine red.",
        },
    ),
    "capitals": (
        [["Milk", "b", "c"], ["milk", "b", "c"], ["milk", "1", "3", "10"]],
        {
            "milk": "{milk} is frequent: it is in 2 of 3",
            "Milk": "{Milk} is frequent: it is in 1 of 3",
            "B, milk": "{b, milk} is frequent: it is in 1 of 3",
            "MILK": "Several items are spelt like MILK",
            "(b, c)": "{b,c} is frequent",
            "[cb] -> {Milk}": "{b,c} ⇒ {Milk}: of the 2 baskets",
            "bcb": "an item called bcb.",
            "13": "an item called 13.",
        },
    ),
}


@pytest.mark.parametrize("case", SEARCHES)
def test_the_page_reads_a_search_as_the_notebook_does(offline, case):
    baskets, expected = SEARCHES[case]
    trace = tracer.apriori(baskets, min_count=1, min_confidence=0.5)
    (page, player), script = offline(trace), trace.script()
    as_text = "html => new DOMParser().parseFromString(html, 'text/html').body.textContent"
    for typed, words in expected.items():
        assert words in page.evaluate(as_text, script.answer(f"?{typed}").html)
        search(player, typed)
        expect(player.locator(".at-answer")).to_contain_text(words)
        page.keyboard.press("Escape")


def test_the_order_of_a_sequence_matters_to_a_search(offline):
    trace = tracer.gsp("(a)(b c) / (b)(a)(a)", min_count=1)
    (_, player), script = offline(trace), trace.script()
    meant = {"(b) (a)": "(b)(a)", "<a(cb)>": "(a)(b c)", "<AB>": "(a)(b)", "(c, b)": "(b c)"}
    meant |= {"<baa>": "(b)(a)(a)", "a(bc)": "(a)(b c)", "{b}{a}": "(b)(a)", "b c": "(b c)"}
    for typed, found in meant.items():
        assert script.answer(f"?{typed}") == script.answer(f"?{found}")
        search(player, typed)
        expect(player.locator(".at-answer b").nth(1)).to_have_text(found)
    unclear = {"bc": "or <bc> for one after another", "<a (b>": "No basket", "a -> cb": "(cb)"}
    for typed, words in unclear.items():
        assert script.answer(f"?{typed}").step is None
        search(player, typed)
        expect(player.locator(".at-answer")).to_contain_text(words)


def test_a_measure_is_found_by_its_name_in_either_language(offline):
    _, player = offline(tracer.example().measures("b, c -> g"), lang="ko")
    search(player, "LIFT")
    expect(player.locator(".at-answer")).to_contain_text("1.25")


def test_a_reload_keeps_the_step_and_the_settings(offline):
    page, player = offline()
    jump(player, 46)
    for setting, value in {"lang": "ko", "notation": "F"}.items():
        player.locator(f'[data-setting="{setting}"]').select_option(value)
    page.reload()
    at_step(player, 46)
    expect(player.locator(".at-sentence")).to_contain_text("F2에 들어갑니다")
    page.goto(page.url.partition("#")[0] + "#step=-1&lang=xx&numbers=7")
    at_step(player, 191)
    expect(player).to_have_attribute("data-numbers", "counts")


def test_a_browser_is_offered_its_own_language_until_the_reader_chooses(offline):
    _, player = offline()
    at_step(player, 0)
    expect(player.locator(".at-offer")).to_be_hidden()
    page, player = offline(locale="ko-KR")
    player.get_by_text("한국어로 보기").click()
    expect(player.locator(".at-sentence")).to_contain_text("최소지지도")
    player.locator('[data-setting="lang"]').select_option("en")
    page.reload()
    expect(player.locator(".at-sentence")).to_contain_text("minimum support")
    expect(player.locator(".at-offer")).to_be_hidden()


def test_a_double_click_in_jupyterlab_shows_the_solution_and_what_to_press(lab):
    tracer.example().save(lab.folder / "five.html")
    page = lab.open("1")
    page.locator(".jp-DirListing-item", has_text="five.html").dblclick()
    inside = page.frame_locator(".jp-HTMLViewer iframe")
    body = inside.locator("body")
    expect(body).to_contain_text("press “Trust HTML”", use_inner_text=True)
    assert "It found 21 frequent itemsets" in body.inner_text()
    page.get_by_text("Trust HTML", exact=True).click()
    inside.locator('[data-action="next"]').click()
    at_step(inside.locator(".at-player"), 1)
    assert "It found 21 frequent itemsets" not in body.inner_text()


def test_a_topic_has_its_steps_without_javascript_and_names_stay_text(offline):
    name = "</noscript><b>x"
    found = tracer.apriori([[name]], min_count=1).closed_and_maximal()
    page, _ = offline(found, script=False)
    assert name in page.locator("tbody tr").nth(1).inner_text()


def test_a_count_stands_apart_from_its_share(offline):
    _, player = offline(numbers="both")
    jump(player, 42)
    row = player.locator(".at-row.at-is-infrequent", has_text="{a,c}")
    count, share = (row.locator(part).bounding_box() for part in (".at-count", ".at-share"))
    assert share["x"] - (count["x"] + count["width"]) > count["width"]  # a digit would fit between


def test_no_share_is_hidden_under_another_node_of_a_row_that_zigzags(offline):
    _, player = offline(tracer.example().closed_and_maximal(), numbers="both")
    jump(player, 22)
    covered = """share => {
        const { left, right, top, bottom } = share.getBoundingClientRect();
        const y = (top + bottom) / 2;
        const ends = [left + 2, right - 2].map(x => document.elementFromPoint(x, y));
        return ends.some(end => end.closest(".at-node") !== share.closest(".at-node"));
    }"""
    assert player.locator(".at-node .at-share").evaluate_all(f"all => all.filter({covered})") == []
