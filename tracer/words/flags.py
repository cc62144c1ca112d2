"""An option that is on or off."""

from numbers import Integral

import numpy as np

from tracer.words.catalogue import TracerError, say


def require_bool(option: str, given: object) -> bool:
    """`given`, if it is True or False. Python would take "no" for True, so that is an error."""
    if isinstance(given, Integral | np.bool_) and given in (0, 1):
        return bool(given)
    raise TracerError(
        say("common.bad_choice", option=option, got=repr(given), allowed="True, False")
    )
