"""How long a class's exam takes: 30 variants with their keys and every other file.

Run it as `python benchmarks/worksheets.py`. Typst works on every core, so both clocks are shown.
"""

from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from timing import print_table

import tracer

VARIANTS = 30
SEED = 2027  # fixed so that timings compare; a real exam leaves the seed out
CASES = [
    ("easy", "en", "letters"),
    ("medium", "en", "letters"),
    ("medium", "ko", "letters"),
    ("medium", "ko", "goods"),
    ("hard", "en", "letters"),
]


def measured(difficulty: str, lang: str, items: str) -> list[str]:
    with TemporaryDirectory() as folder:
        start, work = perf_counter(), process_time()
        options = {"difficulty": difficulty, "lang": lang, "items": items}
        made = tracer.worksheet(variants=VARIANTS, seed=SEED, **options)
        chosen = perf_counter()
        made.save(folder)
        times = chosen - start, perf_counter() - start, process_time() - work
    return [difficulty, lang, items, *(f"{each:.1f} s" for each in times)]


if __name__ == "__main__":
    header = ["difficulty", "language", "items", "choosing", "in all", "processor time"]
    print_table(f"{VARIANTS} variants with keys", header, (measured(*case) for case in CASES))
