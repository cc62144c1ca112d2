import pytest
from playwright.sync_api import expect

import tracer


def test_the_slider_shows_which_measures_move():
    slider = tracer.measures(150, 50, 650, 150).explore()
    slider.more = 1000
    rows = {line.split()[0]: line.split()[1:] for line in repr(slider).splitlines() if line.strip()}
    assert rows["Lift"] == ["0.9375", "1.875", "▲", "up"]
    assert rows["Cosine"] == ["0.375", "0.375", "unmoved"]
    assert rows["Interest"] == ["−0.05", "0.35", "▲", "up"]
    assert rows["Max-confidence"] == ["0.75", "0.75", "unmoved"]
    with pytest.raises(tracer.TracerError, match="0 or more"):
        slider.more = -1


def test_an_item_that_is_not_there_is_explained_and_can_be_put_right():
    explorer = tracer.example("beer-diapers").explore_rules(items="Bear")
    assert "Beer" in explorer._body and "at-problem" in explorer._body
    explorer.items = "-> Beer"
    assert "{Diaper} ⇒ {Beer}" in repr(explorer) and "{Beer} ⇒" not in repr(explorer)


def test_both_widgets_answer_in_jupyterlab(lab):
    page = lab.open(
        "import tracer\ntracer.measures(150, 50, 650, 150).explore()",
        "tracer.example().explore_rules()",
    )
    slider, explorer = (page.locator(".at-measures").nth(at) for at in range(2))
    slider.locator("[type=range]").press("End", timeout=60_000)
    expect(slider).to_contain_text("With 1,000,000 more", timeout=30_000)

    explorer.locator("[data-trait=show]").select_option("low_lift")
    explorer.get_by_role("button", name="{a} ⇒ {b}").click()
    expect(explorer.locator(".at-opened")).to_contain_text("tells us nothing", timeout=30_000)
    explorer.locator("[data-trait=view]").select_option("plot")
    explorer.locator("[data-trait=lang]").select_option("ko")
    expect(explorer.locator("svg")).to_contain_text("신뢰도", timeout=30_000)
    explorer.locator("svg [data-rule]", has_text="{b} ⇒ {c}").click()
    expect(explorer.locator(".at-opened h4")).to_have_text("{b} ⇒ {c}", timeout=30_000)


def test_jupyter_gets_the_keys_that_the_controls_do_not_use(lab):
    page = lab.open("import tracer\ntracer.example().explore_rules()")
    items, cell = page.locator("[data-trait=items]"), page.locator(".jp-CodeCell").first
    items.click()
    page.keyboard.type("dd")
    expect(items).to_have_value("dd")
    page.keyboard.press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")

    view = page.locator("[data-trait=view]")
    for key in ("x", "ArrowDown"):  # to Jupyter, "cut this cell" and "go to the next"
        view.press(key)
    expect(view).to_have_value("plot")
    view.press("Shift+Enter")
    expect(cell.locator(".jp-InputPrompt")).to_have_text("[2]:", timeout=30_000)
