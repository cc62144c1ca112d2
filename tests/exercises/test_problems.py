import os
import subprocess
import sys

import pytest

from tests import brute_force
from tracer.exercises.problems import problem
from tracer.record.settings import JOINS


@pytest.mark.parametrize("difficulty", ["medium", "hard"])
def test_every_problem_holds_every_trap(difficulty):
    seen = set()
    for seed in range(200):
        run = problem(difficulty, seed, join=JOINS[seed % 3]).run
        baskets, settings = list(run.baskets), run.settings
        levels = [brute_force.level(baskets, settings.min_count, settings.join, k) for k in (3, 4)]
        assert levels[0][3]
        assert any(pruned for _, pruned, _, _ in levels)
        assert any(len(frequent) < len(kept) for _, _, kept, frequent in levels)
        assert settings.min_count in brute_force.frequent(baskets, settings.min_count).values()
        values = brute_force.confidences(baskets, settings.min_count).values()
        assert min(values) < settings.min_confidence <= max(values)
        assert len(baskets) <= 10 and len(run.baskets.items) <= 6
        seen.add(tuple(baskets))
    assert len(seen) == 200


def test_the_join_the_names_and_the_language_change_no_number():
    plain = problem("hard", 3).run
    other = problem("hard", 3, join="extend", items="goods", lang="ko").run
    assert other.baskets.codes.tolist() == plain.baskets.codes.tolist()
    assert other.settings.join == "extend" and not other.baskets.items[0].isascii()


def test_a_seed_gives_the_same_problem_in_another_process():
    code = (
        "from tracer.exercises.problems import problem\n"
        "print(problem('easy', 'x', items='goods').question('choice'))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment).decode()
    here = problem("easy", "x", items="goods").question("choice")
    assert printed.splitlines() == repr(here).splitlines()
