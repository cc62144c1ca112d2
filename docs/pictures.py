"""Remake every picture in docs/images: `uv run --group test python docs/pictures.py`.

It needs Chromium.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import tracer

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.browser import launched

IMAGES = Path(__file__).parent / "images"


def replay(scratch: Path) -> None:
    trace = tracer.example()
    with launched() as browser:
        page = browser.new_page(viewport={"width": 1080, "height": 620}, device_scale_factor=1.5)
        page.goto(trace.save(scratch / "run.html").as_uri())
        page.fill(".at-number", str(trace.why({"a", "b", "c"}).step))
        page.press(".at-number", "Enter")
        page.screenshot(path=IMAGES / "replay.png")


def lattice(_: Path) -> None:
    tracer.example().lattice().save(IMAGES / "lattice.png")


def worksheet(_: Path) -> None:
    questions = "frequent k=2 counts; rules shape=2,1; lattice"
    made = tracer.worksheet(lang="en", questions=questions, title="Data Mining: midterm")
    (IMAGES / "worksheet.png").write_bytes(made.pages("sheet-01", ppi=110)[0])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for picture in (replay, lattice, worksheet):
            picture(Path(folder))
