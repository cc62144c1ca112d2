"""Using the explorer's and the form's controls as a person would, in Python and in a browser."""

import re
from html import unescape
from random import random

LONG_OR_PAIRS = "1,1\n1,2\n2,1\n2,3\n3,1\n3,2\n"
MERGED = "Order,Product\n1,milk\n,bread\n2,milk\n,jam\n3,milk\n,bread\n"


def text_of(widget):
    return unescape(re.sub(r"<[^>]+>", "", widget.value))


def upload(owner, name, content, size=None):
    content = content.encode() if isinstance(content, str) else content
    message = {"name": name, "size": size or len(content), "first": True, "last": True}
    owner.upload._handle_custom_msg(message, [memoryview(content)])


def slide(slider, *stops, let_go=True):
    """Send what the browser sends for one drag over these stops."""
    gesture = random()
    for stop, held in [*((each, True) for each in stops), (stops[-1], not let_go)]:
        slider.move = {"id": random(), "gesture": gesture, "held": held, "to": str(stop)}


def follow_advice(panel, sentence):
    """Find the control that the sentence quotes, by its label, and set it as it says."""
    label, _, value = re.findall(r"[“‘]([^”’]+)[”’]", sentence)[-1].partition(": ")
    [field] = [each for each in panel.fields.values() if each.description == label]
    if hasattr(field, "options"):
        field.label = value
    else:
        field.value = value or True


def choose_file(page, path):
    with page.expect_file_chooser() as chooser:
        page.locator(".at-upload button").click()
    chooser.value.set_files(path)


def retype(page, box, text):
    box.click()
    page.keyboard.press("Control+A")
    page.keyboard.type(text)


def compose(page, *syllables):
    """Type Hangul as an input method does: each syllable is given as its stages."""
    session = page.context.new_cdp_session(page)
    for stages in syllables:
        for text in stages:
            place = {"selectionStart": 1, "selectionEnd": 1}
            session.send("Input.imeSetComposition", {"text": text, **place})
            page.wait_for_timeout(60)  # so that the kernel's answers arrive in mid-syllable
        session.send("Input.insertText", {"text": stages[-1]})
