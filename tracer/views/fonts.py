"""The Hangul font that is installed with us, for a system that has none."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from importlib.util import find_spec
from tempfile import NamedTemporaryFile

FONT_PACKAGE = "pylopdf_fonts_ko"  # Noto Serif KR and Noto Sans KR


def font_folders() -> list[str]:
    package = find_spec(FONT_PACKAGE)
    return list(package.submodule_search_locations or ()) if package else []


@contextmanager
def offered_to_graphviz() -> Iterator[None]:
    """Linux's font configuration with our folders added, for Graphviz to read on its first use."""
    if sys.platform != "linux":
        yield
        return
    before = os.environ.get("FONTCONFIG_FILE")
    system = f'<include ignore_missing="yes">{escape(before or "/etc/fonts/fonts.conf")}</include>'
    ours = "".join(f"<dir>{escape(folder)}</dir>" for folder in font_folders())
    with NamedTemporaryFile(suffix=".conf", buffering=0) as file:
        file.write(f"<fontconfig>{system}{ours}</fontconfig>".encode())
        os.environ["FONTCONFIG_FILE"] = file.name
        try:
            yield
        finally:
            del os.environ["FONTCONFIG_FILE"]
            os.environ.update({"FONTCONFIG_FILE": before} if before else {})
