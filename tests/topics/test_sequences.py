import random
from fractions import Fraction
from itertools import combinations

import pytest

from tracer import TracerError
from tracer.engine.refusal import TooLarge
from tracer.record import sequence_steps
from tracer.topics.sequences import gsp
from tracer.words.catalogue import speaking

# Agrawal and Srikant, "Mining Sequential Patterns" (1995).
CUSTOMERS = [
    [[30], [90]],
    [[10, 20], [30], [40, 60, 70]],
    [[30, 50, 70]],
    [[30], [40, 70], [90]],
    [[90]],
]


def has(customer, pattern):
    rest = iter(customer)
    return all(any(set(wanted) <= set(basket) for basket in rest) for wanted in pattern)


def brute_force(customers, min_count, max_size=99):
    """Grow each frequent sequence by every item, with no join and no prune."""
    items = sorted({item for own in customers for basket in own for item in basket})
    found, growing = {}, [()]
    for pattern in growing:
        longer = [(*pattern, (item,)) for item in items]
        if pattern:
            longer += [(*pattern[:-1], (*pattern[-1], i)) for i in items if i > pattern[-1][-1]]
        for each in longer:
            if (count := sum(has(own, each) for own in customers)) >= min_count:
                found[each] = count
                growing += [each] * (sum(map(len, each)) < max_size)
    return found


def counts(frame):
    return dict(zip(frame["sequence"], frame["count"], strict=True))


def random_customers(rng):
    def basket():
        return rng.sample("abcd", rng.choice([0, 1, 1, 2, 3]))

    return [[basket() for _ in range(rng.randint(0, 4))] for _ in range(rng.randint(3, 8))] + [
        ["a"]
    ]


def test_the_published_case():
    run = gsp(CUSTOMERS, min_count=2, min_confidence=0.5)
    assert len(run.patterns()) == 9
    assert counts(run.maximal()) == {((30,), (90,)): 2, ((30,), (40, 70)): 2}
    assert list(run.rules().confidence) == [0.5] * 4


HAN = ["<a(abc)(ac)d(cf)>", "<(ad)c(bc)(ae)>", "<(ef)(ab)(df)cb>", "<eg(af)cbc>"]


@pytest.mark.parametrize(
    ("written", "baskets", "patterns"),
    [
        (HAN, "a abc ac d cf / ad c bc ae / ef ab df c b / e g af c b c", 53),
        (
            "<(ab)(c)>\n<(ac)(bc)>\n<(b)(b)(bc)>\n<(ad)(b)(d)>\n<(cd)(c)(d)>",
            "ab c / ac bc / b b bc / ad b d / cd c d",
            10,
        ),
    ],
)
def test_sequences_in_hans_notation(written, baskets, patterns):
    expected = brute_force([each.split() for each in baskets.split("/")], 2)
    assert len(expected) == patterns
    assert counts(gsp(written, min_count=2).patterns()) == expected
    assert counts(gsp(written, min_count=2, item_separator="letters").patterns()) == expected


def test_a_sequence_is_named_in_hans_notation():
    run = gsp(HAN, min_count=2, min_confidence=0.5)
    for written in ("<(ab)dc>", "(ab)dc", "(a b)(d)(c)", "< (ab) d c >"):
        assert run.steps[run.why(written).step].sequence == (("a", "b"), ("d",), ("c",))
    assert run.why("<cbc>") == run.why(["c", "b", "c"])
    assert run.why("<a> -> <(bc)a>") == run.why(["a"], [["b", "c"], "a"])
    assert run.prospects("<ab>", "<(ab)>") == [2, 4]
    with pytest.raises(TracerError, match=r"Write \(ab\) .* or <ab>"):
        run.why("ab")
    with pytest.raises(TracerError, match="is not a sequence"):
        run.why("<a(bc>")


@pytest.mark.parametrize("bought", [["a"] * 1000, ["a", "b"] * 50])
def test_buying_the_same_things_again_and_again_is_refused_with_a_size_that_fits(bought):
    with pytest.raises(TooLarge, match="too deep") as refused:
        gsp([bought], min_count=1)
    size = refused.value.max_size
    assert (
        len(gsp([bought], min_count=1, max_size=size).level(size).frequent)
        == len({*bought}) ** size
    )


def test_the_join_and_prune_of_the_gsp_paper():
    """Srikant and Agrawal (1996), whose L_3 is these six."""
    level = gsp("(1 2)(3) / (1 2)(4) / (1)(3 4) / (1 3)(5) / (2)(3 4) / (2)(3)(5)", min_count=1)
    kept, pruned = (("1", "2"), ("3", "4")), (("1", "2"), ("3",), ("5",))
    assert level.level(4).joined == [kept, pruned]
    assert (level.level(4).candidates, level.level(4).pruned) == ([kept], [pruned])
    assert "(1)(3)(5) is not in L_3 either" in " ".join(level.why(pruned).sentences)


@pytest.mark.parametrize("seed", range(40))
def test_against_brute_force(seed):
    rng = random.Random(seed)
    customers, min_count = random_customers(rng), rng.randint(2, 3)
    run, expected = (
        gsp(customers, None, 0.5, min_count=min_count),
        brute_force(customers, min_count),
    )
    assert counts(run.patterns()) == expected
    assert set(run.maximal()["sequence"]) == {
        each for each in expected if not any(has(o, each) for o in expected if o != each)
    }
    rules = run.rules(weak=True)
    assert dict(
        zip(zip(rules.antecedents, rules.consequents, strict=True), rules.strong, strict=True)
    ) == {
        (each[:cut], each[cut:]): Fraction(count, expected[each[:cut]]) >= Fraction(1, 2)
        for each, count in expected.items()
        for cut in range(1, len(each))
    }


@pytest.mark.parametrize("seed", range(8))
def test_every_step_carries_true_evidence(seed):
    customers = random_customers(random.Random(seed))
    run, frequent = gsp(customers, min_count=2, min_confidence=0.5), brute_force(customers, 2)
    for index, step in enumerate(run.steps):
        assert str(step)
        match step:
            case sequence_steps.SequenceCount():
                having = [at for at, own in enumerate(customers, 1) if has(own, step.sequence)]
                assert (step.customers, step.frequent) == (having, len(having) >= 2)
                assert run.why(step.sequence).step == index
            case sequence_steps.SequencePrune():
                assert set(step.missing) == set(step.subsequences) - set(frequent)
                assert all(has(step.sequence, each) for each in step.subsequences)
            case sequence_steps.SequenceJoin():
                assert set(step.parents) <= set(frequent)
            case sequence_steps.SequenceRule():
                assert run.why(step.antecedent, step.consequent).step == index


@pytest.mark.parametrize("seed", range(6))
def test_customers_with_more_baskets_than_a_word_has_bits(seed):
    rng = random.Random(seed)
    customers = [
        [rng.sample("abc", rng.randint(1, 2)) if rng.random() < 3 / n else [] for _ in range(n)]
        for n in (1, 31, 32, 63, 64, 65, 127, 128, 129, 300, 700)
    ]
    assert counts(gsp(customers, min_count=1, max_size=4).patterns()) == brute_force(
        customers, 1, 4
    )


def test_rare_items_among_many_customers():
    """Enough customers that the count skips those without a candidate's parent."""
    rng = random.Random(1)
    few = [[rng.sample(range(12), 2) for _ in range(rng.randint(1, 4))] for _ in range(20)]
    few.append([[1, 2], *[[]] * 200, [3, 4]])
    crowd = [[[]] * 40] * 3000
    found = gsp([*few[:10], *crowd, *few[10:]], min_count=2).patterns()
    assert counts(found) == brute_force(few, 2)


def test_why_follows_the_chain_to_a_count():
    run = gsp(CUSTOMERS, min_count=2)
    never = run.why("(30)(40)(90)")
    assert never.outcome == "never"
    assert "Customer 4 has (40)(90), so its count is 1 of 5" in never.sentences[1]
    assert "not maximal: (30)(40 70)" in run.why({40, 70}).sentences[1]
    assert "It is maximal" in run.why([30, 90]).sentences[1]
    assert "would be 2/4" in run.why("30 -> 90").sentences[-1]
    assert gsp(CUSTOMERS, min_count=2, max_size=2).why([30, [40, 70]]).outcome == "beyond"


def test_prospects_have_one_and_not_yet_the_other():
    run = gsp({"Ann": ["a", "b"], "Bo": ["a"], "Cy": ["b", "a"], "Di": ["b"]}, min_count=1)
    assert run.prospects("a", "b") == ["Bo"]
    assert "Another 1 had (b) before" in repr(run.prospects("a", "b"))
    assert run.prospects("a", "b", again=True) == ["Bo", "Cy"]


def test_the_limit_refuses_with_a_size_that_fits():
    with pytest.raises(TooLarge) as refused:
        gsp([[[item] for item in range(30)]], min_count=1, limit=20_000)
    found = gsp([[[item] for item in range(30)]], min_count=1, max_size=refused.value.max_size)
    assert refused.value.max_size == 3
    assert len(found.patterns()) == sum(len([*combinations(range(30), k)]) for k in (1, 2, 3))
    with pytest.raises(TooLarge, match="level 2"):
        gsp([[[item] for item in range(50_000)]], min_count=1)


@pytest.mark.parametrize("customers", [CUSTOMERS, [[[]]], [[["a"]]]])
def test_nothing_frequent_gives_empty_tables_and_still_plays(customers, tmp_path):
    run = gsp(customers, min_count=9, min_confidence=0.5)
    assert list(run.patterns()) == ["support", "sequence", "count"]
    assert run.patterns().empty and run.rules().empty and run.level(5).joined == []
    assert "Lower min_support" in run.save(tmp_path / "run.md").read_text().replace("\\", "")
    assert run.save(tmp_path / "run.html").stat().st_size


def test_a_misspelt_option_or_item_is_named():
    with pytest.raises(TracerError, match="Did you mean customer="):
        gsp(CUSTOMERS, min_count=2, costumer=1)
    with pytest.raises(TracerError, match="called 99"):
        gsp(CUSTOMERS, min_count=2).why("(30)(99)")


@pytest.mark.parametrize("view", ["explored", "neighbourhood"])
@pytest.mark.parametrize("lang", ["en", "ko"])
def test_every_frame_keeps_names_as_text(odd_names, lang, view):
    run = gsp([[odd_names[:2], odd_names[:1]]] * 2, min_count=2, min_confidence=1)
    script = run.script(view=view)
    with speaking(lang):
        for index in range(len(script)):
            frame = script.frame(index)
            shown = frame.sentence + frame.baskets + frame.tables + frame.svg
            assert "&lt;/script&gt;" in shown and "</script>" not in shown


def test_the_page_marks_the_customers_of_a_count(browser, tmp_path):
    run = gsp(CUSTOMERS, min_count=2)
    page = browser.new_page()
    page.goto(run.save(tmp_path / "run.html").as_uri())
    page.fill(".at-search", "(30)(40 70)")
    page.press(".at-search", "Enter")
    page.click(".at-go")
    page.wait_for_selector(".at-sentence:has-text('Customers 2 and 4 have (30)(40 70)')")
    assert page.locator(".at-baskets mark").all_inner_texts() == ["30", "40", "70"] * 2
    page.close()
