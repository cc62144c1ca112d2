import io

import pytest

import tracer
from tracer.engine.apriori import apriori
from tracer.views import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def run(callback):
    example = tracer.example()
    return apriori(example.baskets, example.settings, callback)


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)


def test_the_engine_reports_each_phase_in_order():
    heard = []
    run(lambda phase, k, done: heard.append((phase, k)))
    levels = [(phase, k) for k in (2, 3, 4) for phase in ("join", "count")]
    assert heard == [*levels, ("join", 5), ("rules", 2), ("rules", 3), ("rules", 4)]


def test_a_short_run_shows_nothing(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 60)
    with progress.showing_progress() as callback:
        run(callback)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("lang", "line"), [("en", "Level 3: counting"), ("ko", "레벨 3: 지지 개수 세기")]
)
def test_a_pipe_gets_plain_lines_on_stderr(slow, capsys, lang, line):
    tracer.example(lang=lang)
    out, err = capsys.readouterr()
    assert out == "" and "\r" not in err
    assert err.splitlines().count(line) == 1


def test_an_interrupt_clears_the_bar_and_the_next_run_works(slow, monkeypatch):
    terminal = Terminal()
    monkeypatch.setattr("sys.stderr", terminal)
    with pytest.raises(KeyboardInterrupt), progress.showing_progress() as callback:

        def interrupted(phase, k, done):
            callback(phase, k, done)
            if k == 3:
                raise KeyboardInterrupt

        run(interrupted)
    *drawn, last = terminal.getvalue().strip("\r").split("\r")
    assert drawn[-1].startswith("Level 3: joining") and last.isspace()
    assert len(tracer.example().itemsets()) == 21
