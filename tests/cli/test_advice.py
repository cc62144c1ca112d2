"""On the command line, advice names flags and not Python."""

import re
import shlex
from pathlib import Path
from string import Formatter

import pytest

from tracer.words.catalogue import LANGUAGES, entries

PYTHON = re.compile(r"\b[a-z]+_[a-z]+\b|=True|\btracer?\.[a-z]|[a-z]\(\{|=[({]")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("trace wide.txt", "--min-support 0.4"),
        ("trace wide.txt --min-count 1 --limit 1000", "--max-size 2"),
        ("trace wide.txt --min-count 1 --item-separator xx", "--item-separator"),
        ("trace --min-confidence 70", '--min-confidence "70%"'),
        ("trace --max-size 0", "--max-size 0"),
        ("trace --why 'a ->'", '--why "b,c -> g"'),
        ("trace --max-size 1 --why a,b", "--max-size 1"),
        ("trace saved.json --min-count 1", "worksheet --from"),
        ("worksheet --sample 8", "--sample"),
        ("worksheet wide.txt", "--sample 8"),
        ("worksheet --from saved.json --min-count 2", "--min-count"),
        ("worksheet --example five-baskets -q 'rules shape=2'", "shape=2,1"),
        ("worksheet --example five-baskets -q 'lift rule=a'", "rule='b,c -> g'"),
        ("worksheet --example five-baskets -q 'count itemset='", "itemset=a,b"),
    ],
)
def test_advice_names_flags(run, arguments, advice, lang):
    Path("wide.txt").write_text(" ".join(f"i{n}" for n in range(30)))
    Path("saved.json").write_text('{"format": "apriori-tracer trace"}')
    said = "".join(run(*shlex.split(arguments), "--lang", lang)[1:])
    assert advice in said
    assert not PYTHON.search(said)


def test_the_users_own_words_are_not_turned_into_flags(run):
    Path("max_size=2.txt").write_text("limit=high, min_count\nlimit=high, tea\n")
    assert "max_size=2.txt" in run("trace", "max_size=3.txt", "--min-count", "1")[2]
    flags = ["--min-count", "1", "--layout", "baskets", "--no-header"]
    assert "{limit=high, min_count}" in run("trace", "max_size=2.txt", *flags)[1]


def test_a_damaged_manifest_is_told_by_its_own_field_names(run):
    stored = Path(__file__).parents[1] / "worksheets/worksheets.json"
    Path("edited.json").write_text(
        re.sub(r'"min_count": \d+', '"min_count": 7', stored.read_text("utf-8")), "utf-8"
    )
    assert "min_count is 7" in run("worksheet", "--from", "edited.json")[2]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_sentence_said_instead_stands_for_one_with_its_values(lang):
    def placeholders(entry):
        return {name for _, name, _, _ in Formatter().parse(entry) if name}

    instead = {k: v for k, v in entries(lang, "cli").items() if k.startswith("instead.")}
    assert instead
    for key, entry in instead.items():
        _, topic, name = key.split(".", 2)
        assert placeholders(entry) <= placeholders(entries(lang, topic)[name])
