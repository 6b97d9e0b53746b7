"""How a `SearchTrace` slows with its size, in a real JupyterLab."""

import time
from statistics import median

from benchmarks.lab import open_lab
from benchmarks.tables import print_table
from tests.browser.rig import Lab

SIZES = (100, 10_000, 20_000)
SEARCH = """
from nbgames.lessons import SearchTrace
from nbgames.rules import MahjongGame
def search(size):
    trace, frontier = SearchTrace(), [(MahjongGame(1), None)]
    for game, parent in frontier:
        trace.visit(game, parent, game.tray)
        for pick in game.legal_actions()[:5]:
            frontier.append((after := game.copy(), game))
            after.act(pick)
        if len(trace) == size:
            return trace
"""
# From the key to the end of the frame that draws the tree, and to the arrival of the picture.
STEP = """async root => {
    await new Promise(done => setTimeout(done, 200));
    const loaded = new Promise(done => root.querySelector("img").addEventListener("load", done, {once: true}));
    const began = performance.now();
    root.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const drawn = performance.now() - began;
    await loaded;
    return [drawn, performance.now() - began];
}"""


def measure(lab: Lab, size: int) -> list[float]:
    lab.clear()
    lab.run(f"trace = search({size})")
    began = time.perf_counter()
    root = lab.cell("trace").locator(".nbg-trace")
    root.locator("img").wait_for()
    shown = 1000 * (time.perf_counter() - began)
    root.focus()
    return [shown, *map(median, zip(*(root.evaluate(STEP) for _ in range(30)), strict=True))]


def main() -> None:
    with open_lab(width=1366, height=657) as lab:
        lab.run(SEARCH)
        measure(lab, SIZES[0])  # loads the modules
        times = {size: measure(lab, size) for size in SIZES}
    rows = [
        [f"{size:,}", *(f"{ms:.0f} ms, {ms / least:.1f}x" for ms, least in zip(row, times[SIZES[0]], strict=True))]
        for size, row in times.items()
    ]
    print_table("A search's trace", ["nodes", "showing it", "a step: the tree", "a step: the picture"], rows)
