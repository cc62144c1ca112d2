"""Remakes the README's picture of a sheet: `python docs/worksheet_picture.py`."""

from pathlib import Path

import tracer


def remake(path: Path = Path(__file__).parent / "images" / "worksheet.png") -> None:
    made = tracer.worksheet(
        seed=7,
        lang="en",
        questions="frequent k=2 counts; rules shape=2,1; lattice",
        title="Data Mining: midterm",
    )
    path.write_bytes(made.pages("sheet-01", ppi=110)[0])


if __name__ == "__main__":
    remake()
