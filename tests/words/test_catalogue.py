import re
from pathlib import Path
from string import Formatter

import pytest

from tracer.words import catalogue
from tracer.words.catalogue import TracerError, entries, say, set_language, speaking

FOLDER = Path(catalogue.__file__).parent
TOPICS = sorted({path.stem for path in FOLDER.glob("*/*.toml")})


def placeholders(entry):
    return {name for _, name, _, _ in Formatter().parse(entry) if name}


@pytest.mark.parametrize("topic", TOPICS)
def test_the_languages_have_the_same_entries_and_placeholders(topic):
    english, *others = (
        {key: placeholders(entry) for key, entry in entries(lang, topic).items()}
        for lang in catalogue.LANGUAGES
    )
    assert others == [english] * len(others)


@pytest.mark.parametrize("topic", TOPICS)
def test_no_korean_particle_depends_on_the_sound_of_a_value(topic):
    changing = re.compile(r"\}(은|는|이|가|을|를|과|와|으로|로)(?![가-힣])")
    assert [entry for entry in entries("ko", topic).values() if changing.search(entry)] == []


def test_nouns_agree_with_their_numbers():
    assert say("baskets.size", baskets=1, items=1200) == "1 basket, 1,200 items."


def test_a_table_name_has_a_subscript_and_follows_the_notation():
    with speaking("en", "F"):
        assert say("common.table.L", k=2).spans == (("F", "symbol"), ("2", "sub"))
        assert say("common.all", things=["L_2"]) == "L_2"
    assert say("common.table.L", k=2) == "L_2"


def test_one_setting_changes_the_language_and_an_argument_overrides_it(monkeypatch):
    monkeypatch.setenv("APRIORI_TRACER_LANG", "en")
    set_language("ko")
    assert say("common.none") == "없음"
    with speaking("en"):
        assert say("common.none") == "none"
    with pytest.raises(TracerError, match='"en", "ko"'):
        set_language("kr")
