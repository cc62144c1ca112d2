"""The worksheet form's inputs, and the keywords of `tracer.worksheet` that they stand for."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as w

from tracer.data.examples import EXAMPLES
from tracer.exercises.problems import RECIPES
from tracer.widgets.explorer.advice import typed_number
from tracer.widgets.explorer.dials import consequent_choices, join_choices
from tracer.words.catalogue import LANGUAGES, SYMBOLS, language, say
from tracer.worksheets.tasks import kinds

FILE = "file"  # the choice of baskets that stands for an upload
GENERATED = ("letters", "goods")
_NUMBERS = ("variants", "sample", "min_count")
# Not points: an error about those may come from a question's own points=4.
_ADVISED = (*_NUMBERS, "min_support", "min_confidence", "join", "consequents", "questions")


def new_fields() -> dict[str, w.Widget]:
    """An input for each option, by the option's name. A blank one leaves it to its default."""
    automatic = say("form.automatic")
    baskets = [(say(f"form.data.{each}"), each) for each in (*GENERATED, FILE)]
    baskets += [(say("form.data.example", name=name), name) for name in EXAMPLES]
    difficulties = [(say(f"form.difficulty.{each}"), each) for each in RECIPES]
    fields = {
        "title": w.Text(placeholder=say("worksheets.title")),
        "lang": w.Dropdown(options=[(v, k) for k, v in LANGUAGES.items()], value=language()),
        "paper": w.Dropdown(options=[("A4", "a4"), ("Letter", "letter")]),
        "notation": w.Dropdown(options=[(f"{letter}ₖ", letter) for letter in SYMBOLS]),
        "variants": w.Text(placeholder="1"),
        "difficulty": w.Dropdown(options=difficulties, value="medium"),
        "points": w.Text(placeholder=automatic),
        "seed": w.Text(placeholder=say("form.seed_hint")),
        "data": w.Dropdown(options=baskets),
        "sample": w.Text(),
        "min_support": w.Text(placeholder=automatic),
        "min_count": w.Text(placeholder=automatic),
        "min_confidence": w.Text(placeholder=automatic),
        "join": w.Dropdown(options=[(automatic, ""), *join_choices()]),
        "consequents": w.Dropdown(options=[(automatic, ""), *consequent_choices()]),
        "questions": w.Text(placeholder=say("form.questions_hint")),
    }
    for name, field in fields.items():
        field.description = _label(name)
        field.add_class("at-field").add_class(f"at-field-{name}")
    return fields


def advised_labels() -> dict[str, str]:
    """The labels of the inputs that an error may name, by the option that it names."""
    return {name: _label(name) for name in _ADVISED} | {"question": _label("questions")}


def kind_choices() -> list[tuple[str, str]]:
    return [(kind_in_words(kind), kind) for kind in kinds()]


def kind_in_words(kind: str) -> str:
    return say(f"form.kind.{kind}")


def keywords(values: Mapping[str, str]) -> dict[str, Any]:
    """What the inputs' values ask of `tracer.worksheet`. An upload's baskets are not among them."""
    options: dict[str, Any] = {name: each.strip() for name, each in values.items() if each.strip()}
    for name in options.keys() & _NUMBERS:
        options[name] = typed_number(options[name])
    data = options.pop("data")
    if data in GENERATED:
        options.pop("sample", None)
        options["items"] = data
    elif data != FILE:
        options["example"] = data
    return options


def _label(name: str) -> str:
    return say(f"form.field.{name}")
