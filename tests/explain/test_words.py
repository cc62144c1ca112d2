import re

import pytest

import tracer
from tests import brute_force


def test_a_prune_is_followed_down_to_its_count():
    assert str(tracer.example().why({"a", "b", "c"})).startswith(
        "{a,b,c} was pruned: {a,c} is not in L_2; it is in 1 of 5 baskets and needs 2"
    )


def test_an_itemset_that_was_never_generated_is_followed_down_too():
    why = tracer.example(join="prefix").why({"a", "b", "d"})
    assert why.outcome == "never"
    assert re.search(r"\{a,d\} is not in L_2.*\{d\} is not in L_1.*1 of 5", str(why), re.DOTALL)


@pytest.mark.parametrize("join", ["prefix", "overlap", "extend"])
def test_every_itemset_has_a_true_answer_that_leads_to_its_deciding_step(join):
    for seed in range(15):
        baskets, min_count, _ = brute_force.random_case(seed)
        trace = tracer.apriori(baskets, min_count=min_count, join=join)
        levels = {k: brute_force.level(baskets, min_count, join, k) for k in range(1, 8)}
        for itemset in brute_force.subsets(brute_force.items_of(baskets)):
            _, pruned, counted, found = levels[len(itemset)]
            named = {"frequent": found, "infrequent": counted, "pruned": pruned}
            expected = next((name for name, sets in named.items() if itemset in sets), "never")
            why = trace.why(itemset)
            step = trace.steps[why.step]
            assert why.outcome == expected
            assert f"{brute_force.count(baskets, itemset)} of {len(baskets)}" in str(why)
            if expected == "never":
                assert set(step.itemset) < set(itemset)
                assert step.count == brute_force.count(baskets, step.itemset) < min_count
            else:
                assert step.itemset == itemset


@pytest.mark.parametrize(
    ("settings", "rule", "outcome", "words"),
    [
        ({}, "b, c -> g", "strong", "3/4 = 0.6/0.8 = 0.75, at least 0.7"),
        ({}, "bc ⇒ g", "strong", "Lift is 0.75/0.6 = 1.25, above 1"),
        ({}, "e => c", "weak", "2/3 = 0.4/0.6 ≈ 0.667, below 0.7"),
        ({}, "a -> c", "untested", "1 of 5 baskets"),
        ({}, "d g -> a", "untested", "undefined"),
        ({"consequents": "pruned"}, "e -> c f", "skipped", "{e,f} ⇒ {c} has already failed"),
        ({"consequents": "single"}, "g -> b c", "untested", "one item on the right"),
        ({"min_confidence": None}, "g -> b", "untested", "no min_confidence"),
        ({"max_size": 2}, "b c -> g", "untested", "max_size=2"),
    ],
)
def test_any_rule_has_an_answer(settings, rule, outcome, words):
    why = tracer.example(**settings).why(rule)
    assert why.outcome == outcome
    assert words in str(why)


@pytest.mark.parametrize("written", ["{Beer, Diaper}", "diaper beer", ["Diaper", "Beer"]])
def test_an_itemset_may_be_written_in_any_usual_way(written):
    assert "{Beer, Diaper} is frequent" in str(tracer.example("beer-diapers").why(written))


@pytest.mark.parametrize(
    ("asked", "words"),
    [(({"Bear"},), "Did you mean Beer"), (({"Beer"}, {"Beer"}), "both"), ((set(), "Beer"), "side")],
)
def test_a_question_that_makes_no_sense_says_why(asked, words):
    with pytest.raises(tracer.TracerError, match=words):
        tracer.example("beer-diapers").why(*asked)


def test_rounding_the_threshold_up_is_shown():
    assert re.search(
        "50% of 5 baskets is 2.5.*round up.*3", str(tracer.example("beer-diapers").steps[0])
    )


@pytest.mark.parametrize("join", ["prefix", "overlap", "extend"])
@pytest.mark.parametrize("name", tracer.examples())
def test_every_step_speaks_korean(name, join):
    trace = tracer.example(name, join=join, consequents="pruned", lang="ko")
    for shown in [trace, trace.level(3), trace.why(trace.baskets.items), *trace.steps]:
        assert re.search("[가-힣]", str(shown))
        assert not re.search("basket|frequent", shown._repr_html_())


def test_odd_names_stay_text_in_a_notebook(odd_names):
    trace = tracer.apriori([odd_names[:3], odd_names[3:7]], min_count=1, min_confidence=1)
    for shown in [trace.baskets, trace.level(1), trace.steps[1], trace.why({"<b>x</b>", "$x$"})]:
        html = shown._repr_html_()
        assert "&lt;b&gt;x&lt;/b&gt;" in html
        assert not re.search(r"<b>x|</script|\$x\$", html)


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "is in basket 2, so its count is 1 of 5"), ("ko", "(트랜잭션 ID: 2)")],
)
def test_an_id_is_not_taken_for_a_count(lang, words):
    assert words in " ".join(str(tracer.example(lang=lang).steps[5]).split())


def test_a_second_missing_subset_is_a_second_reason_to_prune():
    sentences = tracer.example().why("b c e g").sentences
    assert "{c,e,g} is not in L_3 either, which would have been enough to prune" in sentences[-2]
