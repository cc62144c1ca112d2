"""The guarantees, checked from the manifest by brute force."""

import os
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, permutations
from statistics import median

import pytest

import tracer
from tests import brute_force as brute
from tracer.worksheets.manifest import to_json, to_plain

DIFFICULTIES = ("easy", "medium", "hard")
# All 200 take some minutes: WORKSHEET_SEEDS=200 pytest tests/worksheets/test_fairness.py
SEEDS = int(os.environ.get("WORKSHEET_SEEDS", "5"))


def variants(**options):
    return to_plain(tracer.worksheet(**options).exam)["variants"]


def levels(variant):
    return [
        brute.level(variant["baskets"], variant["min_count"], variant["join"], k)
        for k in range(1, 7)
    ]


def work(variant):
    rules = brute.confidences(variant["baskets"], variant["min_count"])
    (shape,) = (q["options"]["shape"] for q in variant["questions"] if q["kind"] == "rules")
    asked = [rule for rule in rules if list(map(len, rule)) == shape]
    return sum(len(kept) for _, _, kept, _ in levels(variant)), len(rules), len(asked)


def without_names(variant):
    found = brute.frequent(variant["baskets"], variant["min_count"])
    items = brute.items_of(found)
    renamings = (dict(zip(items, order, strict=True)) for order in permutations(range(len(items))))
    return tuple(
        min(
            sorted((tuple(sorted(map(new.get, s))), n) for s, n in found.items())
            for new in renamings
        )
    )


def assert_fair(made):
    for amounts in zip(*map(work, made), strict=True):
        assert all(abs(n - median(amounts)) <= 0.15 * median(amounts) for n in amounts)
    assert len(set(map(without_names, made))) == len(made)
    forms = {
        str([(q["kind"], q["points"], q["options"].get("levels")) for q in v["questions"]])
        for v in made
    }
    assert len(forms) == 1


def assert_instructive(variant, difficulty):
    found = brute.frequent(variant["baskets"], variant["min_count"])
    assert variant["min_count"] in found.values()
    run, rules = (next(q for q in variant["questions"] if q["kind"] == k) for k in ("run", "rules"))
    assert not any(kept for _, _, kept, _ in levels(variant)[run["options"]["levels"] :])
    verdicts = {
        value >= Fraction(str(variant["min_confidence"]))
        for rule, value in brute.confidences(variant["baskets"], variant["min_count"]).items()
        if list(map(len, rule)) == rules["options"]["shape"]
    }
    assert verdicts == {True, False}
    if difficulty != "easy":
        larger = levels(variant)[2:]
        assert larger[0][3] and any(pruned for _, pruned, _, _ in larger)
        assert any(len(kept) > len(frequent) for _, _, kept, frequent in larger)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_every_guarantee_holds(difficulty, seed):
    made = variants(variants=4, seed=seed, difficulty=difficulty)
    assert_fair(made)
    for variant in made:
        assert_instructive(variant, difficulty)


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
def test_a_whole_class_is_fair(difficulty):
    assert_fair(variants(variants=30, seed=7, difficulty=difficulty))


def test_more_variants_leave_the_earlier_ones_as_they_were():
    assert variants(variants=3, seed=1)[:2] == variants(variants=2, seed=1)


def test_a_seed_gives_the_same_exam_in_another_process():
    code = (
        "import sys, tracer; from tracer.worksheets.manifest import to_json;"
        "sys.stdout.buffer.write(to_json(tracer.worksheet(variants=2, seed='spring').exam))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    there = subprocess.run([sys.executable, "-c", code], capture_output=True, env=environment)
    assert there.stdout == to_json(tracer.worksheet(variants=2, seed="spring").exam)


@pytest.mark.parametrize(
    "telling", ["generate", "joined", "choice", "rules", "recover", "hash_tree"]
)
def test_a_question_that_would_answer_another_gets_its_own_data(telling):
    (variant,) = variants(seed=1, questions=[telling, "run"])
    first, second = variant["questions"]
    assert not set(first["data"]["items"]) & set(variant["items"]) and "data" not in second
    (alone,) = variants(seed=1, questions=telling)
    assert "data" not in alone["questions"][0]


def test_samples_are_real_baskets_cut_down_to_common_items():
    pool = [list(each) for size in (2, 3, 4) for each in combinations("abcde", size)] * 2
    made = variants(data=[*pool, ["a", "b", "rare"]], sample=8, variants=4, seed=1)
    assert_fair(made)
    assert all(len(v["baskets"]) == 8 and all(b in pool for b in v["baskets"]) for v in made)


def test_it_says_how_many_it_could_find(monkeypatch):
    monkeypatch.setattr("tracer.worksheets.fairness._PATIENCE", 30)
    with pytest.raises(tracer.TracerError, match="Only 1 of the 3 variants"):
        tracer.worksheet(variants=3, questions="possible_rules", seed=1)
