import re
from pathlib import Path

import pytest

from tracer.data.reading import read
from tracer.data.reading.options import OPTIONS

PAGE = (Path(__file__).parents[3] / "docs" / "input.md").read_text(encoding="utf-8")
LAYOUTS = re.findall(r"^\| [^|]+ \| (`.*`) \| (\{.*\}) \|$", PAGE, re.MULTILINE)


@pytest.mark.parametrize(("lines", "baskets"), LAYOUTS)
def test_each_layout_gives_the_baskets_shown_beside_it(lines, baskets):
    found = read(lines.replace("`", "").replace("<br>", "\n"))
    assert "<br>".join("{" + ", ".join(basket) + "}" for basket in found) == baskets


def test_the_page_shows_the_layouts_and_every_option():
    assert len(LAYOUTS) >= 4
    assert [name for name in OPTIONS if f"| `{name}` |" not in PAGE] == []
