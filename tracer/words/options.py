"""A misspelt keyword is the user's slip, so it gets a TracerError that says what to write."""

from collections.abc import Callable, Hashable, Iterable
from difflib import get_close_matches
from functools import wraps
from inspect import signature
from typing import ParamSpec, TypeVar

from tracer.words.catalogue import TracerError, quoted, say

P = ParamSpec("P")
R = TypeVar("R")

# What other Apriori libraries call our options.
_ELSEWHERE = {"max_len": "max_size", "max_length": "max_size", "min_threshold": "min_confidence"}


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """`function`, refusing keywords that it does not have. One with `**options` checks its own."""
    parameters = signature(function).parameters.values()
    if any(each.kind == each.VAR_KEYWORD for each in parameters):
        return function

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        refuse_unknown(kwargs, function)
        return function(*args, **kwargs)

    return call


def switch(option: str, value: object) -> bool:
    """`value`, if it is True or False. Text is refused, since "no" would count as True."""
    if not (isinstance(value, Hashable) and value in (True, False, None)):
        raise TracerError(say("settings.not_switch", option=option, got=quoted(value)))
    return bool(value)


def refuse_unknown(given: Iterable[str], *functions: Callable[..., object]) -> None:
    """Raise if a keyword is one that none of the `functions` names."""
    for option in given:
        parameters = (each for f in functions for each in signature(f).parameters.values())
        known = [p.name for p in parameters if p.kind != p.VAR_KEYWORD and p.name != "self"]
        if option in known:
            continue
        for meant in get_close_matches(_ELSEWHERE.get(option, option), known, n=1):
            raise TracerError(say("settings.misspelt", got=option, meant=meant))
        key = "settings.unknown" if known else "settings.not_here"
        raise TracerError(say(key, got=option, options=[*dict.fromkeys(known)]))
