"""Typed names mean the items that were typed, and an error names what is really unknown."""

import pytest

from tracer import TracerError
from tracer.data.names import Names

SHOP = ["whole milk", "yogurt", "curd", "butter", "red wine", "white wine", "red bread", "a, b"]
CASES = ["Milk", "milk", "A", "a", "b", "우유", "x->y"]


@pytest.mark.parametrize(
    ("items", "typed", "meant"),
    [
        (SHOP, "red bread, white wine", [["white wine", "red bread"]]),
        (SHOP, "(Yogurt,whole  milk)", [["whole milk", "yogurt"]]),
        (SHOP, "whole milk yogurt -> curd", [["whole milk", "yogurt"], ["curd"]]),
        (SHOP, "['red wine', 'curd']", [["curd", "red wine"]]),
        (SHOP, '{"a, b", curd}', [["curd", "a, b"]]),
        (CASES, "milk, A", [["milk", "A"]]),
        (CASES, " Milk ", [["Milk"]]),
        (CASES, "aB", [["a", "b"]]),
        (CASES, "\u110b\u116e\u110b\u1172 => b", [["우유"], ["b"]]),
        (CASES, "x->y, b", [["b", "x->y"]]),
        ([1, 2, 3], "13", [[1, 3]]),
        ([1, 3, 13], "13", [[13]]),
    ],
)
def test_what_is_typed_is_what_is_found(items, typed, meant):
    assert [[items[code] for code in side] for side in Names(items).sides(typed)] == meant


@pytest.mark.parametrize(
    ("items", "typed", "said"),
    [
        (SHOP, "whole milk, yogurt, curds", "called curds. Did you mean curd?"),
        (SHOP, "whole milk yogurt curds", "called curds."),
        (SHOP, "whole milc yogurt", "called whole milc. Did you mean whole milk?"),
        (SHOP, "yogurt, peanut butter", "called peanut butter."),
        (SHOP, "whole milk -> curds", "called curds."),
        (SHOP, "red wine, white bread", "called white bread."),
        (CASES, "MILK, b", "like MILK: Milk and milk."),
        (list("bcef"), "beef", "called beef."),
        ([1, 3, 10], "13", "called 13."),
    ],
)
def test_an_error_names_the_word_that_is_unknown(items, typed, said):
    with pytest.raises(TracerError) as error:
        Names(items).sides(typed)
    assert said in str(error.value)
