"""Printing where the output is not Unicode, as in a pipe on Windows."""

import codecs
import io
import sys

_ERRORS = "apriori-tracer"
_PLAIN_SIGNS = {
    **{"⇒": "=>", "→": "->", "←": "<-", "↑": "^", "↓": "v", "▲": "^", "▼": "v"},
    **{"≈": "~", "≥": ">=", "≤": "<=", "−": "-", "–": "-", "×": "x", "÷": "/", "·": "*"},
    **{"∪": "U", "∅": "{}", "∞": "inf", "√": "sqrt", "χ": "chi", "Σ": "sum", "…": "..."},
    **{"✓": "v", "✗": "x", "●": "*", "○": "o", "•": "*", "⟨": "<", "⟩": ">"},
    **{"“": '"', "”": '"', "‘": "'", "’": "'"},
    **{raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
}


def allow_any_sign() -> None:
    """Make `print` write a sign that its encoding lacks in plain characters: ⇒ as =>.

    Whatever could be printed before is printed as it was.
    """
    out = sys.stdout
    would_raise = isinstance(out, io.TextIOWrapper) and out.errors in ("strict", "surrogateescape")
    if would_raise and not out.closed and not out.encoding.lower().startswith("utf"):
        codecs.register_error(_ERRORS, _in_plain_characters)
        out.reconfigure(errors=_ERRORS)  # type: ignore[union-attr]


def _in_plain_characters(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    plain = "".join(_PLAIN_SIGNS.get(sign, sign) for sign in lacking)
    return plain.encode("ascii", "backslashreplace"), error.end
