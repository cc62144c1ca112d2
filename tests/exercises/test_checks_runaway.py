"""Code that never ends, or would harm the kernel, is reported and leaves everything as it was."""

import builtins
import itertools
import signal
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from textwrap import indent

import pytest

from tests import brute_force
from tracer.exercises.checks import check_apriori, check_support, limits

PRELUDE = """
import contextlib, itertools, os, signal, sys, time
from itertools import combinations
from time import sleep
"""
RIGHT = "return sum(set(itemset) <= basket for basket in level)"


def function(body):
    names = {}
    exec(f"{PRELUDE}def f(itemset, level):\n{indent(body, ' ')}", names)
    return names["f"]


def surroundings():
    hooks = sys.gettrace(), signal.getsignal(signal.SIGINT), tracemalloc.is_tracing()
    return *hooks, sys.stdout, sys.stdin, builtins.input, time.sleep, itertools.combinations


@pytest.fixture
def few_lines(monkeypatch):
    monkeypatch.setattr(limits, "MOST_LINES", 5_000)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True: pass", "still running"),
        ("while level: pass", "still running"),
        ("for each in level: level.append(each)", "still running"),
        ("while True: yield 1", "still running"),
        ("return itertools.count()", "still running"),
        ("return sum(itertools.cycle([0]))", "still running"),
        ("level = range(7)\nwhile True: level = list(combinations(level, 2))", "still running"),
        ("while True: print('here')", "here\nhere\n…"),
        ("while True:\n try:\n  while True: pass\n except: pass", "still running"),
        ("while True:\n try: level = level\n finally: continue", "still running"),
        ("while True:\n with contextlib.suppress(BaseException): x = 1", "still running"),
        (f"try:\n while True: pass\nexcept: {RIGHT}", "still running"),
        ("while True: level += level", "MB of memory"),
        ("while True:\n try: level += level\n except: pass", "MB of memory"),
        ("while True: print('x' * 10**6)", "MB of memory"),
        ("return f(itemset, level)", "recursion"),
        ("try: return f(itemset, level)\nexcept: return f(itemset, level)", "recursion"),
        ("sys.exit()", "end the whole program"),
        ("exit()", "end the whole program"),
        ("os._exit(0)", "end the whole program"),
        ("raise GeneratorExit", "GeneratorExit"),
        ("return 1 / 0", "ZeroDivisionError"),
        ("return int(input())", "to be typed"),
        ("while True:\n try: return int(input())\n except: pass", "to be typed"),
        ("breakpoint()", "to be typed"),
        ("sleep(10**6)", "slept"),
        ("while True: time.sleep(1)", "slept"),
        ("level.append(level); return level", "changed one of its arguments"),
    ],
)
def test_runaway_code_is_reported(body, said, few_lines, capsys):
    before, f = surroundings(), function(body)
    report = check_support(f)
    assert report.outcome == "wrong" and said in repr(report)
    assert surroundings() == before and f.__globals__["combinations"] is itertools.combinations
    assert capsys.readouterr() == ("", "")


def test_a_few_lines_that_are_ever_slower_are_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SECONDS", 0.1)
    assert "still computing" in repr(check_support(function("n = 3\nwhile True: n *= n")))


def test_waiting_for_the_processor_is_not_running(monkeypatch):
    """The wall clock leaps an hour on every line, as on a machine that is busy elsewhere."""
    monkeypatch.setattr(limits, "perf_counter", itertools.count(0, 3600).__next__)
    assert check_support(function(RIGHT))


def test_right_code_may_be_slow_and_may_sleep_and_print():
    calls = itertools.count()

    def slow(baskets, min_count):
        for _ in range(0 if next(calls) else 150_000):
            pass
        time.sleep(1)
        print(baskets)
        return brute_force.frequent(baskets, min_count)

    assert check_apriori(slow)


def test_code_that_is_stopped_can_clean_up(few_lines):
    f = function("try:\n while True: pass\nfinally:\n f.cleaned_up = True")
    assert not check_support(f) and f.cleaned_up


def test_a_first_import_is_not_limited_and_keeps_no_stand_in(few_lines, tmp_path, monkeypatch):
    source = "from time import sleep\nrows = [str(n) for n in range(20_000)]\nbig = bytes(10**8)"
    (tmp_path / "large_library.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert check_support(function(f"import large_library\n{RIGHT}"))
    assert sys.modules.pop("large_library").sleep is time.sleep
    assert "still running" in repr(check_support(function("import large_library\nwhile 1: pass")))
    assert len(sys.modules.pop("large_library").rows) == 20_000


@pytest.mark.parametrize(
    "body",
    [
        "raise KeyboardInterrupt",
        f"signal.raise_signal(signal.SIGINT)\n{RIGHT}",
        "while True:\n try: signal.raise_signal(signal.SIGINT)\n except: pass",
    ],
)
def test_an_interrupt_still_interrupts(body):
    before = surroundings()
    with pytest.raises(KeyboardInterrupt):
        check_support(function(body))
    assert surroundings() == before


def test_a_check_works_outside_the_main_thread(few_lines):
    with ThreadPoolExecutor() as pool:
        assert "still running" in repr(pool.submit(check_support, function("while 1: 0")).result())


@pytest.mark.parametrize("moment", [0, 1, 50])
def test_an_interrupt_that_lands_in_the_guard_itself_is_not_lost(moment, monkeypatch):
    """The guard reads the clock once as it starts, and then on each line."""
    readings = itertools.count()

    def clock():
        if next(readings) == moment:
            signal.raise_signal(signal.SIGINT)
        return 0

    monkeypatch.setattr(limits, "perf_counter", clock)
    before = surroundings()
    with pytest.raises(KeyboardInterrupt):
        check_support(function("while True:\n try:\n  while True: pass\n except: pass"))
    assert surroundings() == before
