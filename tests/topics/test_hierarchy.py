import random
from itertools import combinations

import openpyxl
import pandas as pd
import pytest

import tracer
from tracer import TracerError
from tracer.record.steps import Prune
from tracer.topics.hierarchy import hierarchy
from tracer.words.catalogue import speaking

# Srikant and Agrawal, "Mining Generalized Association Rules" (1995).
PARENTS = {
    "Jacket": "Outerwear",
    "Ski Pants": "Outerwear",
    "Outerwear": "Clothes",
    "Shirt": "Clothes",
    "Shoes": "Footwear",
    "Boots": "Footwear",
}
BASKETS = [["Shirt"], ["Jacket", "Boots"], ["Ski Pants", "Boots"], ["Shoes"], ["Shoes"], ["Jacket"]]
SHOP = hierarchy(PARENTS)
LINES = "".join(f"{child},{parent}\n" for child, parent in PARENTS.items())
REVERSED = "".join(f"{parent},{child}\n" for child, parent in PARENTS.items())


def line_of(parents, item):
    return [item, *line_of(parents, parents[item])] if item in parents else [item]


def random_case(seed):
    """Baskets may hold categories, and items that are outside the hierarchy."""
    rng = random.Random(seed)
    parents = {n: rng.randrange(n) for n in range(1, 9) if n == 1 or rng.random() < 0.8}
    return parents, [rng.sample(range(10), rng.randint(1, 3)) for _ in range(9)], rng.randint(2, 4)


def test_the_published_case():
    trace = SHOP.mine(BASKETS, min_count=2, min_confidence=0.6)
    rules = {(*r.antecedents, *r.consequents): r.confidence for r in trace.rules().itertuples()}
    assert rules == {
        ("Outerwear", "Boots"): 2 / 3,
        ("Outerwear", "Footwear"): 2 / 3,
        ("Boots", "Outerwear"): 1,
        ("Boots", "Clothes"): 1,
    }
    assert all(set(pair) & set(PARENTS.values()) for pair in trace.level(2).frequent)
    assert SHOP.compare(BASKETS, min_count=2).fine.level(2).frequent == []


def test_an_item_with_its_ancestor_is_a_recorded_prune(tmp_path):
    trace = SHOP.mine(BASKETS, min_count=2)
    why = trace.why({"Jacket", "Clothes"})
    step = trace.steps[why.step]
    assert (why.outcome, step.pruned, step.related) == ("pruned", True, ("Jacket", "Clothes"))
    assert "Clothes is an ancestor of Jacket" in str(step)
    assert "ancestor of Outerwear" in trace.why("Boots, Clothes, Outerwear").sentences[1]
    assert "pruned: Jacket is under Clothes" in repr(trace.level(2))
    sheet = openpyxl.load_workbook(trace.save(tmp_path / "run.xlsx")).worksheets[3]
    assert "pruned: Jacket is under Clothes" in [row[3] for row in sheet.values]
    loaded = tracer.load(trace.save(tmp_path / "run.json"))
    assert list(map(str, loaded.steps)) == list(map(str, trace.steps))


@pytest.mark.parametrize("seed", range(30))
def test_mining_against_brute_force(seed):
    parents, baskets, min_count = random_case(seed)
    extended = [{node for item in basket for node in line_of(parents, item)} for basket in baskets]

    def is_related(items):
        return any(above in items for item in items for above in line_of(parents, item)[1:])

    every = (frozenset(each) for k in range(1, 11) for each in combinations(range(10), k))
    counts = {each: sum(each <= b for b in extended) for each in every if not is_related(each)}
    join = ("prefix", "overlap", "extend")[seed % 3]
    trace = hierarchy(parents).mine(baskets, min_count=min_count, join=join)
    found = trace.itemsets()
    assert dict(zip(found.itemsets, found["count"], strict=True)) == {
        each: count for each, count in counts.items() if count >= min_count
    }
    for step in trace.steps:
        if isinstance(step, Prune):
            assert bool(step.related) == is_related(step.itemset)
    for items in combinations(trace.baskets.items, 3):
        is_found = counts.get(frozenset(items), 0) >= min_count
        assert (trace.why(items).outcome == "frequent") == is_found


@pytest.mark.parametrize("seed", range(30))
def test_rolling_up_and_climbing_against_brute_force(seed):
    parents, baskets, min_count = random_case(seed)
    tree = hierarchy(parents)
    for level in (1, 2):
        rolled = [{line_of(parents, item)[::-1][:level][-1] for item in b} for b in baskets]
        assert list(map(set, tree.roll_up(baskets, level))) == rolled

    at = {item: item for basket in baskets for item in basket}
    choices = {}
    for node in sorted(range(10), key=lambda node: -len(line_of(parents, node))):
        if count := sum(any(at[item] == node for item in basket) for basket in baskets):
            choices[node] = count, {item for item in at if at[item] == node}
            if count < min_count and node in parents:
                at = {item: parents[node] if end == node else end for item, end in at.items()}
    climb = tree.climb(baskets, min_count=min_count)
    assert {s.item: (s.count, set(s.members)) for s in climb.steps[1:-1]} == choices
    assert all(len(list(step.baskets)) == step.count for step in climb.steps[1:-1])
    assert {i: int(str(end).removesuffix(" (other)")) for i, end in climb.mapping.items()} == at
    assert list(map(set, climb.baskets)) == [{climb.mapping[item] for item in b} for b in baskets]


def test_part_of_a_category_does_not_pass_for_the_whole():
    climb = SHOP.climb(BASKETS)
    assert climb.mapping["Jacket"] == "Jacket"
    assert climb.mapping["Shirt"] == climb.mapping["Ski Pants"] == "Clothes (other)"
    first, second, last = climb.why("ski pants").sentences
    assert "to Outerwear" in first and "to Clothes" in second and "so it stays" in last
    assert climb.why("Clothes (other)").outcome == "stays"
    assert set(SHOP.climb(BASKETS, "50%").mapping.values()) == {
        "Outerwear",
        "Clothes (other)",
        "Footwear",
    }


def test_compare():
    table = SHOP.compare(BASKETS, min_count=2).table()
    assert table["items"].to_dict() == {"fine": 5, "mixed": 4, "coarse": 2}
    assert list(table.candidates) == [5 + 3, 4 + 6, 2 + 1]
    assert list(table.rules) == [0, 0, 2]


@pytest.mark.parametrize(
    "source",
    [
        {
            "Clothes": ["Outerwear", "Shirt"],
            "Outerwear": {"Jacket", "Ski Pants"},
            "Footwear": ("Shoes", "Boots"),
        },
        {
            "Clothes": {"Outerwear": ["Jacket", "Ski Pants"], "Shirt": None},
            "Footwear": ["Shoes", "Boots"],
        },
        list(PARENTS.items()),
        pd.Series(PARENTS),
        pd.DataFrame(PARENTS.items(), columns=["item", "category"]),
        LINES,
        REVERSED,
        LINES + "Clothes,\nFootwear,Footwear\n",
        "child,parent\n" + LINES,
        "분류,상품명\n" + REVERSED,
        "Department,Aisle,Product,Price\n"
        "Clothes,Outerwear,Jacket,9\nClothes,Outerwear,Ski Pants,8\n"
        "Clothes,,Shirt,7\nFootwear,,Shoes,6\nFootwear,,Boots,5\n",
    ],
)
def test_each_way_to_write_a_hierarchy(source, tmp_path):
    if isinstance(source, str):
        (path := tmp_path / "tree.csv").write_text(source, encoding="utf-8")
    tree = hierarchy(path if isinstance(source, str) else source)
    assert len(tree.tree.names) == 8
    assert all(tree.ancestors(item) == line_of(PARENTS, item)[1:] for item in PARENTS)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"x": "a", "a": "b", "b": "c", "c": "a"}, "cycle: a → b → c → a"),
        ({"a": "a"}, "cycle: a → a"),
        ("a,b\nb,a\n", "cycle"),
        ({"A": ["x"], "B": ["x"]}, "x is under both A and B"),
        ("item,category\nx,A\nx,B\n", "x is under both A and B"),
        ({}, "empty"),
        (["a", "b"], "two columns"),
        (7, "is a dict such as"),
    ],
)
def test_a_bad_hierarchy_is_named(source, message):
    with pytest.raises(TracerError, match=message):
        hierarchy(source)


def test_items_are_matched_by_their_text_and_strangers_stay():
    rolled = hierarchy("1,Low\n2,Low\nTea,Drink\n").roll_up([[1, 2, "tea", "hat"]])
    assert list(rolled) == [("Drink", "hat", "Low")]
    assert "1 item is not in the hierarchy" in repr(rolled)
    assert list(hierarchy({"a": "X"}).roll_up([["a", "A"]])) == [("A", "X")]
    with pytest.raises(TracerError, match="from 1, the top, to 3"):
        SHOP.roll_up(BASKETS, 4)
    with pytest.raises(TracerError, match="Did you mean min_count="):
        SHOP.mine(BASKETS, min_cuont=2)


@pytest.mark.parametrize("view", ["whole", "neighbourhood"])
@pytest.mark.parametrize("lang", ["en", "ko"])
def test_every_frame_keeps_names_as_text(odd_names, lang, view):
    tree = hierarchy({"</script>": [name for name in odd_names if name != "</script>"]})
    script = tree.climb([odd_names[2:], odd_names[:1], odd_names[2:4]]).script(view=view)
    with speaking(lang):
        for index in range(len(script)):
            frame = script.frame(index)
            shown = frame.sentence + frame.baskets + frame.tables + frame.svg
            assert "&lt;/script&gt;" in shown and "</script>" not in shown
    assert "&lt;/script&gt;" in tree.picture(view=view).rendered("svg").decode()


def test_the_page_answers_a_click_on_the_tree(browser, tmp_path):
    page = browser.new_page()
    page.goto(SHOP.climb(BASKETS).save(tmp_path / "climb.html").as_uri())
    page.click(".at-node:has-text('Shirt')")
    page.click(".at-go")
    page.wait_for_selector(".at-sentence:has-text('Shirt is in basket 1')")
    assert page.locator(".at-baskets mark").all_inner_texts() == ["Shirt"]
    page.close()
