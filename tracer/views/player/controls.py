"""The parts of the player that stay from step to step: controls, timeline and empty panels."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import islice
from typing import Any

from tracer.views.lattice.figure import NUMBERS
from tracer.views.player.script import Script
from tracer.words.catalogue import LANGUAGES, SYMBOLS, language, say, speaking
from tracer.words.text import as_html

_SPEEDS = (0.5, 1, 2, 4, 8)
_KEYS = {
    "step": "← →",
    "phase": "Shift + ← →",
    "level": "↑ ↓",
    "ends": "Home End",
    "play": "Space",
    "speed": "− +",
    "search": "/",
    "full": "F",
    "choose": "1 2 3 …",
    "close": "Esc",
}
# Outlines on a 16 × 16 grid. A control that goes back is the mirror image of its twin.
_ICONS = {
    "next": "M6 3l5 5-5 5",
    "next_phase": "M3 3l5 5-5 5M8 3l5 5-5 5",
    "next_level": "M4 3l5 5-5 5M12 3v10",
    "play": "M5 3l8 5-8 5z",
    "pause": "M5 3v10M11 3v10",
    "full": "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
    "help": "M5.5 5.5a2.5 2.5 0 1 1 3.5 2.3c-1 .5-1 1.2-1 2.2M8 13v.1",
    "zoom_in": "M3 8h10M8 3v10",
    "zoom_out": "M3 8h10",
    "zoom_fit": "M3 4h10v8H3z",
    "close": "M4 4l8 8M12 4l-8 8",
}


def outline(script: Script, notice: str = "", numbers: Sequence[int] = ()) -> dict[str, Any]:
    """What the player needs once for a script. An excerpt gives its steps' own `numbers`."""
    stages = script.stages()
    firsts = sorted({stage.level: stage.start for stage in reversed(stages)}.values())
    timeline = "".join(
        f'<button data-step="{stage.start}" class="{"at-first" * (stage.start in firsts)}">'
        f"<span>{as_html(stage.label)}</span></button>"
        for stage in stages
    )
    skip = f'<button class="at-chip at-skip" data-action="skip">{_word("skip")}</button>'
    toolbar = _toolbar(script, last=numbers[-1] if numbers else len(script) - 1)
    html = f"""
        <div class="at-toolbar">{toolbar}</div>
        <div class="at-timeline" role="group" aria-label="{_word("timeline")}">{timeline}</div>
        <div class="at-said" tabindex="0"><p class="at-sentence" aria-live="polite"></p>
          <div class="at-choices"></div></div>
        <div class="at-picture">
          <div class="at-canvas" role="group" aria-label="{_word("picture")}"></div>
          <div class="at-zoom">{"".join(map(_button, ("zoom_in", "zoom_out", "zoom_fit")))}</div>
          <div class="at-under"></div></div>
        <div class="at-code" tabindex="0"></div>
        <div class="at-baskets"></div><div class="at-tables"></div>
        <div class="at-answer" role="dialog" aria-label="{_word("why")}" hidden>
          <div class="at-answer-bar"><b>{_word("why")}</b>
            <button class="at-chip at-go">{_word("go")}</button>{_button("close")}</div>
          <div class="at-answer-body" tabindex="0" aria-live="polite"></div></div>
        <div class="at-foot"><div class="at-legend"></div><span class="at-score"></span>
          {"".join(_offer(lang) for lang in LANGUAGES if lang != language())}</div>
        {f'<p class="at-notice">{as_html(notice)}</p>' * bool(notice)}"""
    return {
        "html": html,
        "lang": language(),
        "title": say("player.title"),
        "length": len(script),
        "numbers": numbers or None,
        "questions": [(each.start, each.stop) for each in script.questions()],
        "phases": [stage.start for stage in stages],
        "levels": firsts,
        "help": _help(),
        "withheld": f"<p>{_word('withheld')}</p>",
        "unanswered": f"<p>{_word('unanswered')}</p>{skip}",
    }


def _toolbar(script: Script, last: int) -> str:
    moves = [
        "previous_level",
        "previous_phase",
        "previous",
        "play",
        "next",
        "next_phase",
        "next_level",
    ]
    steps = f'min="0" aria-label="{_word("step")}"'
    sample = max(map(script.name, islice(script.searchable(), 12)), key=len, default="")
    hint = say("player.search_hint", sample=sample) if sample else say("player.why")
    symbols = {symbol: f"{symbol}ₖ" for symbol in SYMBOLS}
    return f"""
        <span class="at-moves">{"".join(map(_button, moves))}</span>
        {_select("speed", {str(speed): f"{speed}×" for speed in _SPEEDS})}
        <input class="at-slider" type="range" max="{len(script) - 1}" {steps}>
        <span class="at-counter"><input class="at-number" type="number" {steps}
          style="width:{len(str(last)) + 0.5}ch"> / {last}</span>
        <input class="at-search" type="search" placeholder="{escape(hint)}"
          aria-label="{_word("search")}">
        {_select("numbers", {each: say(f"player.numbers_as.{each}") for each in NUMBERS})}
        {_select("notation", symbols)}{_select("lang", LANGUAGES)}
        {_button("help")}{_button("full")}"""


def _button(action: str) -> str:
    icons = ["play", "pause"] if action == "play" else [action.replace("previous", "next")]
    mirror = ' transform="matrix(-1 0 0 1 16 0)"' * action.startswith("previous")
    paths = "".join(f'<path d="{_ICONS[icon]}"{mirror}/>' for icon in icons)
    return (
        f'<button class="at-icon" data-action="{action}" title="{_word(action)}" '
        f'aria-label="{_word(action)}">'
        f'<svg viewBox="0 0 16 16" aria-hidden="true">{paths}</svg></button>'
    )


def _select(setting: str, choices: Mapping[str, str]) -> str:
    options = "".join(
        f'<option value="{key}">{escape(text)}</option>' for key, text in choices.items()
    )
    label = _word(setting)
    return (
        f'<select data-setting="{setting}" title="{label}" aria-label="{label}">{options}</select>'
    )


def _offer(lang: str) -> str:
    """A button, in that language, that a saved page shows to a browser that prefers it."""
    with speaking(lang):
        label = _word("offer")
    return f'<button class="at-offer" lang="{lang}" data-lang="{lang}" hidden>{label}</button>'


def _help() -> str:
    keys = (
        f"<dt><kbd>{keys}</kbd></dt><dd>{_word(f'keys.{does}')}</dd>"
        for does, keys in _KEYS.items()
    )
    return f"<p>{_word('how')}</p><dl>{''.join(keys)}</dl>"


def _word(key: str) -> str:
    return escape(say(f"player.{key}"))
