"""Time what users wait for: a key press, a slider, a frame, an export, and starting up."""

import random
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from timing import best, data_folder, ms, print_table

import tracer

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.browser import Lab, launched

# From the key's event to the end of the first paint that shows another step or picture.
TO_PAINT = """() => {
  window.waited = new Promise((done) => document.addEventListener("keydown", (event) => {
    const shown = () => { const p = document.querySelector(".at-player");
      return p.dataset.step + p.querySelector(".at-sentence").textContent; };
    const before = shown();
    const look = () => shown() === before ? requestAnimationFrame(look)
      : setTimeout(() => done(performance.now() - event.timeStamp));
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


def main(folder: Path) -> None:
    groceries = f"tracer.apriori({str(folder.resolve() / 'groceries.csv')!r}, 0.001, 0.5)"
    runs = {
        "the five transactions": tracer.example(),
        "groceries.csv, 0.1%": tracer.apriori(folder / "groceries.csv", 0.001, 0.5),
        "chess.dat, 70%": tracer.apriori(folder / "chess.dat", 0.7, 0.95),
        "retail.dat, 0.2%": tracer.apriori(folder / "retail.dat", 0.002, 0.5),
    }
    with TemporaryDirectory() as scratch:
        header = ["key press to paint", "median", "worst", "median ÷ target"]
        print_table("In Chromium", header, in_the_browser(Path(scratch), groceries, folder))
        header = ["run", "steps", "median", "worst", "worst ÷ 50 ms"]
        print_table("A frame at any step", header, map(frames, runs, runs.values()))
        endings = ["svg", "md", "json", "xlsx", "html"]
        rows = (exports(name, run, endings, Path(scratch)) for name, run in runs.items())
        print_table("Saving", ["run", *endings], rows)
    print_table("Starting", ["command", "time", "÷ importing pandas"], starting())


def in_the_browser(scratch: Path, groceries: str, folder: Path) -> Iterator[list[str]]:
    data = repr(str(folder.resolve() / "groceries.csv"))
    with launched() as browser:
        page = browser.new_page()
        page.goto(tracer.example().save(scratch / "run.html").as_uri())
        yield presses("offline page, the five transactions", page, ["ArrowRight"] * 150, 20)
        lab = Lab(browser, scratch)
        try:
            for name, code, keys, target in [
                ("the five transactions", "tracer.example().replay()", ["ArrowRight"] * 150, 20),
                ("groceries.csv, 0.1%", f"{groceries}.replay(200_000)", ["ArrowRight"] * 100, 50),
                ("groceries.csv, by phase", f"{groceries}.replay()", ["Shift+ArrowRight"] * 30, 50),
            ]:
                page = lab.open(f"import tracer\n{code}")
                page.locator(".at-sentence").click()
                yield presses(f"JupyterLab, {name}", page, keys, target)
                lab.close_pages()
            for name, code, keys in [
                ("the five transactions", "", ["ArrowRight", "ArrowLeft"] * 10),
                ("groceries.csv, 1% to 0.1%", f"{data}, min_support=0.01", ["ArrowLeft"] * 6),
            ]:
                page = lab.open(f"import tracer\ntracer.explore({code})")
                page.locator(".at-dial input").first.focus()
                yield presses(f"explorer's slider, {name}", page, keys, 150, pause=600)
                lab.close_pages()
        finally:
            lab.stop()


def presses(name: str, page: Any, keys: list[str], target: int, pause: int = 120) -> list[str]:
    page.wait_for_selector(".at-node")
    page.wait_for_timeout(1500)
    times = []
    for *held, key in (each.split("+") for each in keys):
        for modifier in held:
            page.keyboard.down(modifier)
        page.evaluate(TO_PAINT)
        page.keyboard.press(key)
        times.append(page.evaluate("window.waited") / 1000)
        page.wait_for_timeout(pause)
    return [name, ms(median(times)), ms(max(times)), f"{median(times) * 1000 / target:.2f}"]


def frames(name: str, run: tracer.Trace) -> list[str]:
    script, rng = run.script(), random.Random(1)
    steps = [*run.steps.starts[:-1], *(rng.randrange(len(script)) for _ in range(100))]
    times = [best(partial(script.frame, step), most=1)[0] for step in steps]
    worst = max(times)
    return [name, f"{len(script):,}", ms(median(times)), ms(worst), f"{worst / 0.05:.2f}"]


def exports(name: str, run: tracer.Trace, endings: list[str], scratch: Path) -> list[str]:
    saves = (partial(run.save, scratch / f"run.{ending}") for ending in endings)
    return [name, *(ms(best(save, patience=0.5)[0]) for save in saves)]


def starting() -> Iterator[list[str]]:
    def seconds(*arguments: str) -> float:
        start = perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return perf_counter() - start

    commands = {
        "import pandas": ["-c", "import pandas"],
        "import tracer": ["-c", "import tracer"],
        "apriori-tracer trace --example five-baskets": ["-m", "tracer", "trace"],
    }
    times = {name: min(seconds(*each) for _ in range(7)) for name, each in commands.items()}
    for name, time in times.items():
        yield [f"`{name}`", ms(time), f"{time / times['import pandas']:.2f}"]


if __name__ == "__main__":
    main(data_folder(__doc__))
