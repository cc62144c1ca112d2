"""Using the player as a person does, in a notebook or on a saved page."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import tracer
from tests.browser import WINDOW

expect.set_options(timeout=30_000)


@pytest.fixture
def offline(browser, tmp_path):
    """Opens a saved trace. It may make no request and raise no error."""
    pages, trouble = [], []

    def offline(trace=None, window=WINDOW, scheme="light", locale="en-GB", script=True, **options):
        page = browser.new_page(
            viewport=window, color_scheme=scheme, locale=locale, java_script_enabled=script
        )
        pages.append(page)
        page.on("pageerror", trouble.append)
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r))
        page.goto((trace or tracer.example()).save(tmp_path / "run.html", **options).as_uri())
        return page, page.locator(".at-player")

    yield offline
    for page in pages:
        page.close()
    assert trouble == []


def at_step(player, step):
    expect(player).to_have_attribute("data-step", str(step))


def enter(box, text):
    box.fill(str(text))
    box.press("Enter")


def jump(player, step):
    enter(player.locator(".at-number"), step)
    at_step(player, step)


def search(player, text):
    enter(player.locator(".at-search"), text)


def drag_slider(page, to):
    """Drag from the left end to this share of the slider's length, a little at a time."""
    box = page.locator(".at-slider").bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 8, y)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * to, y, steps=12)
    page.mouse.up()


@contextmanager
def compose(page, unfinished, then):
    """Inside the block an input method is composing. After it, the text `then` is put in."""
    session = page.context.new_cdp_session(page)
    caret = {"selectionStart": len(unfinished), "selectionEnd": len(unfinished)}
    session.send("Input.imeSetComposition", {"text": unfinished, **caret})
    yield
    session.send("Input.insertText", {"text": then})
