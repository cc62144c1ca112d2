"""Every kind: a right answer earns full marks however it is written, and a wrong one never does."""

from random import Random

import pytest

import tracer
from tests.exercises.spellings import spellings
from tracer.exercises.feedback import mark_parts
from tracer.exercises.questions import KINDS

NAMES = {
    "letters": list("abcde"),
    "digits": [1, 2, 3, 4, 5],
    "numbers": [1, 2, 10, 12, 21],
    "words": ["milk", "whole milk", "Beer", "ice cream", "tea"],
    "codes": ["I1", "I2", "I10", "C1", "L2"],
    "korean": ["우유", "빵", "식빵", "맥주", "기저귀"],
    "odd": ["<b>x</b>", "a:b", "=1+1", "7up", "R&D (new)"],
}
OPTIONS = {
    "frequent": [{"k": 1}, {"k": 2}, {"k": 3, "counts": True}, {"k": 5}],
    "pruned": [{}, {"subsets": True}],
    "rules": [{}, {"shape": (1, 1)}],
    "measure": [{"name": name} for name in ("leverage", "cosine", "jaccard")],
    "choice": [{"of": "count"}, {"of": "candidates"}],
}


def trace_of(names, seed):
    """A fresh problem's baskets under other names."""
    run = tracer.problem("medium", seed).run
    baskets = [[names["abcde".index(item)] for item in basket] for basket in run.baskets]
    settings = run.settings
    return tracer.apriori(
        baskets, settings.min_support, settings.min_confidence, lang=("en", "ko")[seed % 2]
    )


def score(asked, part, written):
    with asked.voice():
        try:
            return next(mark_parts([part], {part.name: written})).score
        except tracer.TracerError as error:
            return str(error)


def spoilt(part, rng):
    """The right answer with one thing changed."""
    right = dict(part.right)
    key = rng.choice([key for key in right if key] or [()])
    match part.shape:
        case "count" | "share" | "number":
            return {(): right[()] + 1}
        case "choice":
            return {(): "AB"[right[()] == "A"]}
        case "labels":
            return right | {key: next(each for each in part.options if each != right[key])}
    if not right:
        return {(0, 1): 1} if part.shape in ("counted", "itemsets") else None
    del right[key]
    return right


def check(asked, rng):
    for part in asked.parts:
        for written in spellings(part, part.right, rng):
            assert score(asked, part, written) == 1, (part.name, written)
        if (wrong := spoilt(part, rng)) is not None:
            for written in rng.sample(found := spellings(part, wrong, rng), min(len(found), 4)):
                assert score(asked, part, written) != 1, (part.name, written)


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("kind", [*KINDS, "choice"])
def test_only_the_right_answer_earns_full_marks_in_any_spelling(kind, names):
    rng = Random(f"{kind} {names}")
    trace = trace_of(NAMES[names], rng.randrange(1000))
    for options in OPTIONS.get(kind, [{}]):
        check(trace.question(kind, **options), rng)


@pytest.mark.parametrize(
    ("baskets", "right", "wrong"),
    [
        ("a b / a b", ["{a,b}", "ab", "a b", "a, b", "{{a, b}}"], ["{a}, {b}", "a; b", "a\nb"]),
        ("a / a / b / b", ["{a} {b}", "a b", "a, b", "{{a},{b}}"], ["{a,b}", "ab", "(a, b)"]),
        ("a b / a b / c / c", ["{a,b} {c}", "{ab, c}", "c, {a, b}"], ["{a,b,c}", "a b c", "ac b"]),
    ],
)
def test_where_sizes_are_free_brackets_and_glued_items_stay_whole(baskets, right, wrong):
    asked = tracer.apriori(baskets, min_count=2).question("maximal")
    assert [asked.mark(each).score for each in right] == [1] * len(right)
    assert all(asked.mark(each).score < 1 for each in wrong)


def test_digits_are_not_pulled_apart_where_an_item_has_two():
    asked = tracer.apriori([[1, 2], [1, 2], [10, 12]], min_count=2).question("frequent", k=2)
    assert asked.mark("{1,2}").score == 1 and asked.mark("12").score == 0
    assert "several ways" in asked.mark("21").problem


def test_an_answer_in_several_parts_may_run_over_lines():
    asked = tracer.example(join="prefix").question("generate", k=4)
    typed = "Join for C4:\nbcef\nbceg\nbcfg\npruned4 = bceg (beg)\nbcfg: bfg\nC_4 = {{b,c,e,f}}"
    assert asked.mark(typed).score == 1


@pytest.mark.parametrize(
    ("kind", "options", "written"),
    [
        ("closed", {}, "∅, b:5, ab:2, bc:4, bcg:3, bef:3, bcef:2"),
        ("maximal", {}, "1. ab\n2. bcg\n3. bcef"),
        ("candidates", {"k": 3}, "bce:2 bcf:2 bcg:3 bef:3 cef:2"),
        ("frequent", {"k": 1}, "a: 0.4, b: 1, c: 0.8, e: 0.6, f: 0.6, g: 0.6"),
        ("rules", {"itemset": "cef"}, "ce -> f (s=40%, c=100%), cf -> e [conf=1, sup=0.4]"),
        ("support", {"itemset": "bc"}, "4/5 (80 percent)"),
        ("association", {"rule": "b e -> c"}, "negative"),
        ("measure", {"name": "leverage", "rule": "e -> c"}, "-2/25"),
    ],
)
def test_other_habits_of_writing(kind, options, written):
    assert tracer.example().question(kind, **options).mark(written).score == 1


def test_a_frame_of_itemsets_is_an_answer():
    trace = tracer.example()
    assert trace.question("itemsets").mark(trace.itemsets()).score == 1
    assert trace.question("closed").mark(trace.maximal()).score == 0.5


def test_a_sign_matters_and_giving_up_is_not_an_empty_table():
    trace = tracer.example()
    assert trace.question("measure", name="leverage", rule="e -> c").mark("0.08").score == 0
    assert not trace.question("frequent", k=5).mark("no idea").readable
