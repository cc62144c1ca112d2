from itertools import combinations

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import brute_force

WAIT = 30_000

# Tan's lattice exercise.
BASKETS = ["abde", "bcd", "abde", "acde", "bcde", "bde", "cd", "abc", "ade", "bd"]


def answer(card, label, text):
    box = card.get_by_label(label, exact=True)
    box.click()
    box.press("Control+A")
    box.press_sequentially(text)
    box.press("Enter")


def onward(card, verdict="Right."):
    expect(card.locator(".aq-note strong").first).to_have_text(verdict, timeout=WAIT)
    card.locator(".aq-next").click()
    expect(card.locator(".aq-note")).to_have_count(0, timeout=WAIT)


def written(itemsets):
    return " ".join("".join(each) for each in itemsets) or "none"


def test_a_quiz_is_completed_with_the_lattice_labelled_by_clicking(lab):
    page = lab.open("import tracer\ntracer.example('tan-lattice').quiz()")
    card, counts = page.locator(".aq-card"), brute_force.frequent(BASKETS, 3)
    answer(card, "Minimum count", "a few")
    expect(card).to_contain_text("cannot be read as a number", timeout=WAIT)
    answer(card, "Minimum count", "3")
    onward(card)
    labels = {}
    for k in (1, 2, 3, 4):
        joined, _, kept, frequent = brute_force.level(BASKETS, 3, "prefix", k)
        labels |= dict.fromkeys(kept, "I") | dict.fromkeys(frequent, "F")
        tables = [(f"Join for C{k}", written(joined))] * (k > 2)
        tables += [(f"C{k}", written(kept))] * (k > 1 and bool(joined))
        with_counts = ", ".join(f"{''.join(each)}:{counts[each]}" for each in frequent)
        for label, text in tables + [(f"L{k}", with_counts)] * bool(kept):
            answer(card, label, text)
            onward(card)

    for letter in "FIN":
        card.locator(".aq-brush", has=page.get_by_text(letter, exact=True)).click()
        for node in (each for k in range(1, 6) for each in combinations("abcde", k)):
            if labels.get(node, "N") == letter:
                card.get_by_label("{" + ",".join(node) + "}: no label").click()
    violations = Axe().run(page, context=".aq-card").response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []
    card.locator(".aq-check").click()
    onward(card)
    expect(card.locator(".aq-picture .at-is-never")).to_have_count(11)
    answer(card, "Pruning ratio", "11/32")
    onward(card)
    answer(card, "False-alarm rate", "5/31")
    expect(card).to_contain_text("The empty set is a node", timeout=WAIT)
    onward(card, "Not right.")
    expect(card.locator(".aq-summary")).to_contain_text("leaving out the empty set", timeout=WAIT)


def test_hints_open_the_replay_and_odd_names_stay_text(lab, odd_names):
    page = lab.open(
        f"import tracer\ntrace = tracer.apriori([{odd_names[:3]!r}] * 2, 0.5, lang='ko')",
        "trace.ask('frequent', k=2)",
    )
    card = page.locator(".aq-card")
    expect(card.locator(".aq-data")).to_contain_text("<b>x</b>", timeout=WAIT)
    for hints in (1, 2, 3):
        card.locator("button.aq-hint").click()
        expect(card.locator(".aq-note")).to_have_count(hints, timeout=WAIT)
    expect(page.locator(".at-player")).to_be_visible(timeout=WAIT)


def test_the_closed_lattice_is_labelled_from_the_keyboard(lab):
    page = lab.open(
        "import tracer\ntracer.apriori('a b / a b / a / c', min_count=2).ask('closed_lattice')"
    )
    card = page.locator(".aq-card")
    card.get_by_label("{a}: no label").focus()
    page.keyboard.type("cnimiii")  # a, b, c, ab, ac, bc, abc
    card.locator(".aq-check").click()
    expect(card.locator(".aq-note strong")).to_have_text("Right.", timeout=WAIT)


def test_shift_enter_starts_a_line_and_enter_waits_for_an_input_method(lab):
    page = lab.open(
        "import tracer\ntracer.apriori('E K / E K', min_count=2).ask('itemsets')",
        "tracer.apriori('빵 잼 / 빵', min_count=2).ask('frequent', k=1)",
    )
    card, korean = page.locator(".aq-card").first, page.locator(".aq-card").nth(1)
    card.locator(".aq-box").click()
    for line in ("E", "K"):
        page.keyboard.type(line)
        page.keyboard.press("Shift+Enter")
    page.keyboard.type("E,K")
    expect(card.locator(".aq-box")).to_have_value("E\nK\nE,K")
    page.keyboard.press("Enter")
    expect(card.locator(".aq-right")).to_contain_text("read as: {E}, {K}, {E,K}", timeout=WAIT)

    korean.locator(".aq-box").click()
    keys = page.context.new_cdp_session(page)
    keys.send("Input.imeSetComposition", {"text": "잼", "selectionStart": 1, "selectionEnd": 1})
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    keys.send("Input.dispatchKeyEvent", enter)
    keys.send("Input.insertText", {"text": "빵"})
    page.keyboard.press("Enter")
    expect(korean.locator(".aq-note strong")).to_have_text("Right.", timeout=WAIT)
    page.keyboard.press("Control+S")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")


@pytest.mark.parametrize("pause", [0, 300])
def test_a_double_click_is_one_step_and_a_question_can_be_reopened(lab, pause):
    page = lab.open("import tracer\ntracer.example().quiz(topics='rules')")
    card = page.locator(".aq-card")
    card.locator(".aq-box").click()
    page.keyboard.type("3/")
    card.locator(".aq-next").hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        page.wait_for_timeout(pause)
        if pause:  # the next question's button comes under the pointer between the two clicks
            expect(card.locator(".aq-head")).to_contain_text("2 of 3", timeout=WAIT)
            card.locator(".aq-next").hover()
    expect(card.locator(".aq-head")).to_contain_text("2 of 3", timeout=WAIT)
    card.locator("button.aq-hint").click()
    expect(card.locator(".aq-note")).to_contain_text("Split a frequent itemset", timeout=WAIT)
    card.locator(".aq-back").click()
    expect(card.get_by_label("Confidence", exact=True)).to_have_value("3/", timeout=WAIT)
    card.get_by_label("Reopen: 2 of 3").click()
    expect(card.locator(".aq-note")).to_contain_text("Split a frequent itemset", timeout=WAIT)


def test_the_second_click_on_next_leaves_the_keys_with_the_card(lab):
    page = lab.open("import tracer\ntracer.example().quiz()")
    card = page.locator(".aq-card")
    answer(card, "Minimum count", "3")
    expect(card).to_contain_text("Not right.", timeout=WAIT)
    cells = page.locator(".jp-Cell").count()
    card.locator(".aq-next").hover()
    page.mouse.down()
    page.mouse.up()
    expect(card.get_by_label("L1", exact=True)).to_be_focused(timeout=WAIT)
    card.locator(".aq-how").hover()  # as when the button has moved from under the pointer
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.keyboard.type("a b dd")  # to Jupyter, these would add and delete cells
    expect(card.get_by_label("L1", exact=True)).to_have_value("a b dd")
    assert page.locator(".jp-Cell").count() == cells
