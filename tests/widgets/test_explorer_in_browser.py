"""The explorer in JupyterLab, with a real mouse, real keys, an input method and real uploads."""

import pytest
from playwright.sync_api import expect

from tests.widgets.controls import LONG_OR_PAIRS, MERGED, choose_file, compose, retype

SOON = {"timeout": 60_000}


@pytest.fixture
def page(lab):
    page = lab.open("import tracer\ntracer.explore()", window={"width": 1366, "height": 1400})
    shows(page, ".at-baskets", "5 baskets")
    page.locator(".at-upload button").wait_for(state="attached")  # the small scripts have loaded
    return page


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, **SOON)


def open_tab(page, name):
    page.locator(".at-tabs").get_by_role("button", name=name).click()


def drag(page, slider, end, pause=100):
    """Take the handle to the share `end` of its track, in several moves."""
    track = page.locator(".at-dial input").nth(slider)
    box, start = track.bounding_box(), track.evaluate("input => input.value / input.max")

    def move_to(share):  # the handle is 16 pixels wide
        page.mouse.move(box["x"] + 8 + (box["width"] - 16) * share, box["y"] + box["height"] / 2)

    move_to(start)
    page.mouse.down()
    for step in range(1, 13):
        move_to(start + (end - start) * step / 12)
        page.wait_for_timeout(pause)
    page.mouse.up()


def test_the_dials_take_drags_keys_and_typing(page):
    drag(page, 1, 1)
    shows(page, ".at-change", "Min. confidence: 0.7 → 1. No longer strong (4)")
    drag(page, 1, 15 / 21, pause=0)  # the stops are no rules, then 0 to 1 in twentieths
    shows(page, ".at-change", "Min. confidence: 1 → 0.7. Now strong (4)")
    page.locator(".at-dial input").nth(1).press("ArrowLeft")
    shows(page, ".at-change", "Min. confidence: 0.7 → 0.65.")
    for _ in range(7):
        page.keyboard.down("ArrowRight")  # held down, so it repeats
    page.keyboard.up("ArrowRight")
    shows(page, ".at-change", "Min. confidence: 0.65 → 1.")

    confidence, support = (page.locator(f".at-min_{n} input") for n in ("confidence", "support"))
    retype(page, confidence, "0.9\n")
    shows(page, ".at-change", "25 strong rules. Min. confidence: 1 → 0.9.")
    retype(page, support, "50\n")
    shows(page, ".at-dials .at-problem", "“Min. support: 50%”")
    expect(support).to_have_value("50")
    page.keyboard.type("%")
    page.keyboard.press("Tab")
    shows(page, ".at-change", "→ 50% (count ≥ 3)")
    expect(page.locator(".at-min_count input")).to_have_value("3")

    handle = page.locator(".at-dial input").first
    expect(handle).to_have_value("2", **SOON)  # after 20% and 40%
    handle.press("ArrowRight")
    shows(page, ".at-change", "50% (count ≥ 3) → 60% (count ≥ 3). That change added and removed")
    handle.press("ArrowRight")
    shows(page, ".at-change", "60% (count ≥ 3) → 80% (count ≥ 4)")
    expect(support).to_have_value("80%")


def test_a_drag_straight_after_typing_between_the_stops_is_not_lost(page):
    for slider, name, typed, said in [
        (0, "support", "0.5", "50% (count ≥ 3) → 100% (count ≥ 5)"),
        (1, "confidence", "0.72\n", "Min. confidence: 0.72 → 1."),
    ]:
        retype(page, page.locator(f".at-min_{name} input"), typed)
        drag(page, slider, 1)
        shows(page, ".at-change", said)


def test_a_late_answer_leaves_a_number_that_is_being_typed_alone(page):
    retype(page, page.locator(".at-min_support input"), "0.8")
    page.keyboard.press("Tab")
    page.keyboard.type("1")  # in the box for the count, which the kernel is about to make 4
    shows(page, ".at-change", "→ 80% (count ≥ 4)")
    page.keyboard.type("0")
    page.keyboard.press("Shift+Enter")  # the cell is not run again
    shows(page, ".at-change", "80% (count ≥ 4) → 200% (count ≥ 10)")


def test_no_quick_key_press_is_lost_to_a_late_answer(page):
    page.locator(".at-dial input").nth(1).focus()
    for _ in range(10):
        page.keyboard.press("ArrowLeft", delay=25)
    page.keyboard.press("ArrowDown")  # which Jupyter would take to mean the next cell
    expect(page.locator(".at-min_confidence input")).to_have_value("0.15", **SOON)


def test_the_text_and_the_grid_edit_the_same_baskets(page):
    box = page.locator(".at-explorer textarea")
    open_tab(page, "Type or paste")
    expect(box).not_to_be_empty(**SOON)
    retype(page, box, "tea, <b>x</b>\ntea, ")
    compose(page, ["ㅇ", "우"], ["ㅇ", "유"])
    shows(page, ".at-baskets", "tea, 우유")
    expect(box).to_have_value("tea, <b>x</b>\ntea, 우유")

    open_tab(page, "Tick a grid")
    page.get_by_placeholder("New item").click()
    compose(page, ["ㅃ", "빠", "빵"])
    page.keyboard.press("Enter")
    expect(page.locator(".at-grid-table input")).to_have_count(8, **SOON)
    page.locator(".at-grid-table input").last.click()
    shows(page, ".at-status", "In use: the baskets of the grid")
    open_tab(page, "Type or paste")
    expect(box).to_have_value("1: <b>x</b>, tea\n2: tea, 빵, 우유", **SOON)
    box.press("Control+End")
    page.keyboard.type("\n3: {tea")
    shows(page, ".at-problem", "Line 3 has a bracket without its partner")
    page.keyboard.type("}")
    shows(page, ".at-status", "In use: the typed baskets. 3 baskets, 4 items")
    expect(page.locator(".at-min_support input")).to_have_value("40%")  # new stops moved nothing

    open_tab(page, "Example")
    page.locator(".at-bar select").select_option(label="beer-diapers")
    shows(page, ".at-baskets", "Diaper")
    page.get_by_role("button", name="Bring back my baskets").dblclick()
    expect(box).to_have_value("1: <b>x</b>, tea\n2: tea, 빵, 우유\n3: {tea}", **SOON)


def test_lists_and_the_grid_keep_their_keys(page):
    page.get_by_label("Join").press("ArrowDown")
    shows(page, ".at-change", "Join: overlap → extend")
    page.locator(".at-bar select").press("b")  # to Jupyter, a new cell
    shows(page, ".at-status", "beer-diapers")
    open_tab(page, "Tick a grid")
    page.get_by_placeholder("New item").click()
    page.keyboard.type("tea\njam\nrice\nsalt\n", delay=20)
    expect(page.locator(".at-grid-table")).to_contain_text("teajamricesalt", **SOON)
    page.locator(".at-grid-table input").first.press("x")  # to Jupyter, cut the cell
    page.keyboard.press("Space")
    shows(page, ".at-status", "the baskets of the grid")
    expect(page.locator(".jp-Cell")).to_have_count(1)


def test_uploads_say_which_data_is_in_use(page, tmp_path):
    files = {"merged.csv": MERGED, "pairs.csv": LONG_OR_PAIRS}
    files["large.csv"] = f"{'milk' * 250},tea\n{'milk' * 250}\n" * 6000  # past Jupyter's 10 MB
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    open_tab(page, "Upload")
    choose_file(page, tmp_path / "merged.csv")
    shows(page, ".at-problem", "use “Fill ids down” under Reading options")
    shows(page, ".at-status", "Still in use: the example five-baskets")
    page.get_by_role("button", name="Reading options").dblclick()
    page.get_by_label("Fill ids down").click()
    shows(page, ".at-status", "In use: the file merged.csv. 3 baskets")
    expect(page.locator(".at-upload button")).to_have_text("Choose a file")

    choose_file(page, tmp_path / "pairs.csv")
    page.locator(".at-choice", has_text="{1,2}, {1,3} and {1,2}").locator("button").dblclick()
    shows(page, ".at-status", "In use: the file pairs.csv. 3 baskets")
    choose_file(page, tmp_path / "large.csv")
    shows(page, ".at-status", "In use: the file large.csv. 12,000 baskets")
