"""The player in Chromium: in real JupyterLab, and on the offline page."""
# ruff: noqa: F811

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import tracer
from tests.widgets.player import at_step, compose, drag_slider, jump, offline, search  # noqa: F401

PANELS = ".at-said, .at-picture, .at-code, .at-baskets, .at-tables, .at-toolbar, .at-timeline"
SCREEN = """root =>
    [...root.querySelectorAll(".at-sentence, .at-picture, .at-code, .at-baskets, .at-tables")]
    .map(panel => panel.innerHTML).join()"""
FIVE = tracer.example()
NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
BROKEN_NUMBERS = """root => {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode())
      for (const number of texts.currentNode.data.matchAll(/\\d[\\d,.]*\\d/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, number.index);
        range.setEnd(texts.currentNode, number.index + number[0].length);
        if (range.getClientRects().length > 1) broken.push(number[0]);
    }
    return broken; }"""


def serious(page):
    found = Axe().run(page, context=".at-player").response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def test_two_players_in_a_notebook_keep_to_themselves(lab):
    page = lab.open(
        "import tracer, ipywidgets\nfirst = tracer.example().replay()\nfirst",
        "box = ipywidgets.IntText()\nipywidgets.link((first, 'step'), (box, 'value'))\nbox",
        "tracer.example('beer-diapers').replay()",
        window={"width": 1366, "height": 1800},
    )
    first, second = page.locator(".at-player").nth(0), page.locator(".at-player").nth(1)
    at_step(second, 0)
    first.locator(".at-sentence").click()
    for key in ["ArrowRight", "ArrowRight", "ArrowDown", "Shift+ArrowRight"]:
        page.keyboard.press(key)
    at_step(first, FIVE.steps.start("prune", 2))
    at_step(second, 0)
    expect(page.locator(".jp-Cell").first).to_have_class(re.compile("jp-mod-active"))  # not ↓'s

    linked = page.locator(".widget-text input")
    expect(linked).to_have_value(str(FIVE.steps.start("prune", 2)))
    linked.fill(str(FIVE.why("abc").step))
    linked.press("Enter")
    expect(first.locator(".at-sentence")).to_contain_text("Prune {a,b,c}")

    first.locator('[data-setting="lang"]').select_option("ko")
    expect(first.locator(".at-sentence")).to_contain_text("가지치기")
    expect(second.locator(".at-sentence")).to_contain_text("minimum support")
    second.locator(".at-node").first.click()
    expect(second.locator(".at-answer")).to_contain_text("{Beer} is frequent")
    expect(first.locator(".at-answer")).to_be_hidden()


@pytest.mark.parametrize(("dark", "lang"), [(False, "en"), (True, "ko")])
def test_the_example_fits_a_small_jupyterlab_window(lab, dark, lang):
    page = lab.open(f"import tracer\ntracer.example(lang='{lang}').replay()", dark=dark)
    player = page.locator(".at-player")
    at_step(player, 0)
    assert player.bounding_box()["height"] <= page.locator(".jp-Notebook").bounding_box()["height"]
    measure = """(root, panels) => [...root.querySelectorAll(panels)].map(panel => {
        const [own, whole] = [panel, root].map(each => each.getBoundingClientRect());
        return [own.x - whole.x, own.y - whole.y, own.width, own.height].map(Math.round); })"""
    scrolling = """root => [...root.querySelectorAll(".at-said, .at-code, .at-rows, .at-tables")]
        .filter(each => each.scrollHeight > each.clientHeight + 1).map(each => each.className)"""
    scale = "svg => svg.getScreenCTM().a * parseFloat(getComputedStyle(svg).fontSize)"
    places = player.evaluate(measure, PANELS)
    for step in [*(start - 1 for start in FIVE.steps.starts[1:-1]), FIVE.why("abc").step]:
        jump(player, step)
        assert player.evaluate(measure, PANELS) == places
        assert (step, player.evaluate(scrolling)) == (step, [])
        assert player.locator(".at-lattice").evaluate(scale) >= 14
    assert serious(page) == []


def test_stepping_back_in_a_notebook_gives_the_same_screens(lab):
    page = lab.open("import tracer\ntracer.example().replay(40)")
    player, forward = page.locator(".at-player"), {}
    player.locator(".at-sentence").click()
    for step in range(41, 100):
        page.keyboard.press("ArrowRight")
        at_step(player, step)
        forward[step] = player.evaluate(SCREEN)
    for step in range(98, 40, -1):
        page.keyboard.press("ArrowLeft")
        at_step(player, step)
        assert player.evaluate(SCREEN) == forward[step]


def test_a_large_run_jumps_and_searches_in_a_notebook(lab):
    baskets = "[[f'item {(i * j) % 41}' for j in range(1, 12)] for i in range(300)]"
    page = lab.open(f"import tracer\ntracer.apriori({baskets}, min_count=14).replay(1000)")
    player = page.locator(".at-player")
    expect(player.locator(".at-row.at-mark-focus").first).to_be_in_viewport()
    jump(player, 2000)
    player.locator(".at-search").fill("item 2, item 4")
    player.locator(".at-search").press("Enter")
    player.get_by_text("Go to that step").click()
    expect(player.locator(".at-sentence")).to_contain_text("{item 2, item 4} is in baskets")


def test_the_page_takes_keys_as_soon_as_it_opens(offline):
    page, player = offline()
    page.keyboard.press("ArrowRight")
    at_step(player, 1)
    for key, step in [
        ("ArrowDown", FIVE.steps.start("join", 2)),
        ("Shift+ArrowRight", FIVE.steps.start("prune", 2)),
        ("ArrowLeft", FIVE.steps.start("prune", 2) - 1),
        ("End", len(FIVE.steps) - 1),
        ("Home", 0),
    ]:
        page.keyboard.press(key)
        at_step(player, step)
    for key in "+++ ":
        page.keyboard.press(key)
    page.wait_for_function("document.querySelector('.at-player').dataset.step > 3")
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")


def test_the_page_answers_clicks_and_searches(offline):
    _, player = offline()
    player.locator(".at-node", has_text="{a,b,c}").click()
    expect(player.locator(".at-answer")).to_contain_text("{a,c} is not in L2")
    player.get_by_text("Go to that step").click()
    at_step(player, FIVE.why("abc").step)
    for typed, words in [("cb -> g", "3/4"), ("G, d", "never generated"), ("a -> c", "no answer")]:
        player.locator(".at-search").fill(typed)
        player.locator(".at-search").press("Enter")
        expect(player.locator(".at-answer")).to_contain_text(words)


def test_the_page_switches_language_numbers_and_symbol_and_zooms(offline):
    _, player = offline()
    jump(player, FIVE.why("bc").step)
    for setting, value in {"lang": "ko", "numbers": "shares", "notation": "F"}.items():
        player.locator(f'[data-setting="{setting}"]').select_option(value)
    expect(player.locator(".at-sentence")).to_contain_text("F2에 들어갑니다")
    node = player.locator(".at-node.at-mark-focus")
    expect(node.get_by_text("80%")).to_be_visible()
    expect(node.locator(".at-count")).to_be_hidden()
    before = node.bounding_box()["width"]
    player.locator('[data-action="zoom_in"]').click()
    assert node.bounding_box()["width"] == pytest.approx(before * 1.5, rel=0.05)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_on_the_page(offline, scheme):
    page, player = offline(tracer.example(consequents="pruned"), scheme=scheme)
    for asked in ("abc", "bc", "e -> cf", "e -> c"):
        jump(player, FIVE.why(asked).step)
        assert serious(page) == []


def test_a_phone_needs_no_sideways_scrolling(offline):
    page, player = offline(window={"width": 375, "height": 700})
    jump(player, FIVE.why("fg").step)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(player.locator(".at-sentence")).to_be_in_viewport()
    expect(player.locator(".at-node.at-mark-focus")).to_be_in_viewport()


def test_odd_names_stay_text_in_the_player(offline, lab, odd_names):
    baskets = [[name] for name in odd_names]
    _, saved = offline(tracer.apriori(baskets, min_count=2))
    page = lab.open(
        f"import tracer\ntrace = tracer.apriori({baskets}, min_count=2)\ntrace.replay()",
        "trace.level(1)",
    )
    for player in (saved, page.locator(".at-player")):
        jump(player, 1)
        assert set(player.locator(".at-node .at-name").all_text_contents()) == set(odd_names)
        assert set(player.locator(".at-tables .at-name").all_text_contents()) == {
            f"{{{name}}}" for name in odd_names
        }
    cells = page.locator(".jp-OutputArea td:first-child")
    expect(cells).to_have_count(len(odd_names))
    assert set(cells.all_inner_texts()) == {f"{{{name}}}" for name in odd_names}


def test_a_run_too_large_for_a_page_says_what_it_holds(offline):
    trace = tracer.apriori([range(9)], min_count=1)
    page, player = offline(trace)
    expect(player.locator(".at-notice")).to_contain_text(f"{len(trace.steps):,} steps, too many")
    page.keyboard.press("End")
    at_step(player, len(trace.steps) - 1)


@pytest.mark.parametrize(("name", "height"), [("start.ipynb", 768), ("start.ko.ipynb", 650)])
def test_the_start_notebook_followed_as_written_shows_the_whole_player(lab, name, height):
    """650 is what a browser's own bars leave of a screen 768 high."""
    shutil.copy(NOTEBOOKS / name, lab.folder)
    page = lab.visit(name, window={"width": 1366, "height": height})
    for cell in (1, 2):
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(f"jupyterapp.shell.currentWidget.content.activeCellIndex == {cell}")
    player = page.locator(".at-player")
    at_step(player, 0)
    corner = player.locator(".at-said").bounding_box()
    page.mouse.click(corner["x"] + 9, corner["y"] + 9)
    page.keyboard.press("ArrowRight")
    at_step(player, 1)
    expect(player).to_be_in_viewport(ratio=0.995)


def test_jupyter_gets_every_key_that_the_player_does_not_use(lab):
    page = lab.open("import tracer\ntracer.example().replay()", "'last'")
    player, cells = page.locator(".at-player"), page.locator(".jp-CodeCell")
    player.locator(".at-search").click()
    page.keyboard.type("abdd")  # in the search box these are letters
    expect(player.locator(".at-search")).to_have_value("abdd")
    page.keyboard.press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    path = lab.folder / page.evaluate("jupyterapp.shell.currentWidget.context.path")
    assert [len(cell.outputs) for cell in nbformat.read(path, 4).cells][:1] == [1]
    assert cells.count() == 2

    player.locator(".at-sentence").click()
    page.keyboard.press("b")
    expect(cells).to_have_count(3)
    player.locator(".at-sentence").click()
    page.keyboard.press("Shift+Enter")
    expect(cells.first.locator(".jp-InputPrompt")).to_have_text("[3]:")


def test_a_presenters_keys_and_typing_never_reach_jupyter(lab):
    page = lab.open("import tracer\ntracer.example().replay()")
    player = page.locator(".at-player")
    number, box = player.locator(".at-number"), player.locator(".at-search")
    player.locator(".at-sentence").click()
    page.evaluate("window.got = []; addEventListener('keydown', (event) => got.push(event.key))")
    page.keyboard.type("-=?100/")
    for step, leave in ((46, lambda: page.keyboard.press("Tab")), (47, box.click)):
        number.click(click_count=3)
        page.keyboard.type(str(step))
        leave()
        at_step(player, step)
        page.keyboard.type("dd")
    expect(box).to_have_value("dddd")
    page.keyboard.press("PageDown")  # a clicker works from inside the box too
    at_step(player, 48)

    number.click(click_count=3)
    page.keyboard.type("99")
    page.keyboard.press("Escape")
    expect(number).to_have_value("48")
    page.keyboard.press("ArrowRight")
    at_step(player, 49)
    assert page.evaluate("got") == []


@pytest.mark.parametrize("where", ["page", "notebook"])
def test_an_enter_that_ends_a_composition_does_not_search(offline, lab, where):
    if where == "page":
        page, player = offline(tracer.apriori([["우유", "빵"]], 1))
    else:
        page = lab.open("import tracer\ntracer.apriori([['우유', '빵']], 1).replay()")
        player = page.locator(".at-player")
    search(player, "빵")
    expect(player.locator(".at-answer")).to_contain_text("{빵} is frequent")
    player.locator(".at-search").fill("우")
    player.locator(".at-answer").evaluate(
        "panel => new MutationObserver(() => (window.opened ??= []).push(panel.innerText))"
        ".observe(panel, {childList: true, subtree: true})"
    )
    with compose(page, "ㅇ", then="유"):
        page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(player.locator(".at-answer")).to_contain_text("{우유} is frequent")
    assert len(page.evaluate("window.opened")) == 1


def test_a_drag_follows_the_slider_and_a_step_closes_the_panel(offline):
    page, player = offline()
    player.locator(".at-row, .at-node").first.dblclick()
    expect(player.locator(".at-answer")).to_contain_text("{a} is frequent")
    drag_slider(page, to=1)
    at_step(player, len(FIVE.steps) - 1)
    expect(player.locator(".at-answer")).to_be_hidden()
    player.locator('[data-action="previous"]').dblclick()
    at_step(player, len(FIVE.steps) - 3)


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_numbers_never_break(offline, lang):
    baskets = [["curd", "milk"]] * 1234 + [["curd"]] * 11_111 + [["milk"]] * 22_222 + [[]] * 77_777
    _, player = offline(
        tracer.apriori(baskets, min_count=9, min_confidence=0.5, lang=lang),
        window={"width": 900, "height": 600},
    )
    search(player, "curd -> milk")
    expect(player.locator(".at-answer")).to_contain_text("112,344")
    assert player.evaluate(BROKEN_NUMBERS) == []


def test_a_cross_marks_what_is_struck_out_and_covers_no_letter(offline):
    _, player = offline()
    jump(player, FIVE.why("fg").step)
    crossed = player.locator(".at-node").filter(has=player.page.locator(".at-cross:visible"))
    assert crossed.locator(".at-name").all_text_contents() == [
        "d",
        "ac",
        "ae",
        "af",
        "ag",
        "eg",
        "fg",
    ]
    for node in crossed.all():
        cross, name = (node.locator(each).bounding_box() for each in (".at-cross", ".at-name"))
        assert cross["y"] + cross["height"] < name["y"] + name["height"] / 4
    looks = """rows => rows.map(row => [row.offsetHeight, ...[null, "::before"].map(part =>
        getComputedStyle(row.firstChild, part)[part ? "display" : "textDecorationLine"])])"""
    (height, _, plain), *_ = player.locator(".at-row.at-is-frequent").evaluate_all(looks)
    struck = player.locator(".at-row.at-is-infrequent").evaluate_all(looks)
    assert (plain, struck) == ("none", [[height, "none", "inline-block"]] * 6)
