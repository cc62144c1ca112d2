"""The checks in a real kernel, which has its own `exit`, `input`, `display` and interrupt."""

from playwright.sync_api import expect

RUNAWAYS = {
    "while True: pass": "still running",
    "while True: baskets += baskets": "MB of memory",
    "exit()": "end the whole program",
    "return int(input())": "to be typed",
    "while True: display(baskets)": "still running",
}


def checking(body):
    return f"def f(itemset, baskets):\n    {body}\n\ntracer.check_support(f, tuples_only=True)"


def test_the_kernel_outlives_runaway_code(lab):
    set_up = "import tracer, tracer.exercises.checks.limits as limits\nlimits.MOST_LINES = 20_000"
    page = lab.open(set_up, *map(checking, RUNAWAYS), "print('alive', 6 * 7)")
    outputs = page.locator(".jp-OutputArea-output")
    page.wait_for_function(
        "JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON()).includes('alive 42')"
    )
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    for cell, said in zip(cells[1:], RUNAWAYS.values(), strict=False):
        [output] = cell["outputs"]
        assert said in output["data"]["text/html"]
    expect(outputs.first).to_contain_text("line 2: while True: pass")


def test_the_stop_button_interrupts_code_that_catches_everything(lab):
    set_up = (
        "import sys, tracer, tracer.exercises.checks.limits as limits\n"
        "limits.MOST_LINES = limits.MOST_SECONDS = 10**9\nscreen = sys.stdout"
    )
    body = (
        "print('begun', file=screen, flush=True)\n"
        "    while True:\n        try:\n            while True: pass\n        except: pass"
    )
    page = lab.open(set_up, "")
    source = "jupyterapp.shell.currentWidget.model.cells.get(1).sharedModel"
    page.evaluate(f"text => {source}.setSource(text)", checking(body))
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    page.locator(".jp-OutputArea-output", has_text="begun").wait_for()
    page.locator('.jp-Toolbar [data-command="notebook:interrupt-kernel"]').click()
    page.locator(".jp-OutputArea-output", has_text="KeyboardInterrupt").wait_for()
    expect(page.locator(".jp-OutputArea-output", has_text="is wrong")).to_have_count(0)
