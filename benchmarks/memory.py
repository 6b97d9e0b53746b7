"""Half an hour of autoplay in a real JupyterLab, with all five games on screen: does anything pile up?"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.tables import print_table
from benchmarks.unwatched import PATIENCE, SESSION, Unwatched, unwatched
from nbgames.registry import GAMES
from tests.browser.rig import Server, until

SAMPLES = 10
REST = 60  # seconds of pause before a last sample, in which the page does what it put off until it was idle
PLAY = """
import asyncio, ipywidgets, os
from nbgames.registry import GAMES
games, moves = [entry.widget_class()(1) for entry in GAMES.values()], 0
def play_on(w):
    global moves
    moves += w.snapshot().moves_made
    w.restart(moves)
    w.autoplay()
def watch(change, loop=asyncio.get_running_loop()):
    if change.new in ("won", "lost"):
        loop.call_soon_threadsafe(play_on, change.owner)
for w in games:
    w.observe(watch, "status")
    w.autoplay()
ipywidgets.HBox([ipywidgets.VBox([w], layout={"width": "20%"}) for w in games])
"""
SCROLL = """
document.querySelector(".nbgames, [data-drawn]")?.scrollIntoView({block: "end"});
document.querySelector("[data-drawn]") !== null
"""
CONTROL = f"""
import anywidget, ipywidgets, os, traitlets
class Busy(anywidget.AnyWidget):
    _esm = {Path(__file__).with_name("busy.js").read_text("utf-8")!r}
    count = traitlets.Int().tag(sync=True)
    def _handle_custom_msg(self, content, buffers):
        self.count += 1
games, moves = [], 0
ipywidgets.HBox([Busy() for _ in range(5)])
"""
COUNT_MESSAGES = f"window.messages = 0; {SESSION}.kernel.anyMessage.connect(() => messages++)"
IN_KERNEL = """
moves + sum(w.snapshot().moves_made for w in games), len(ipywidgets.widgets.widget._instances), os.getpid()
"""


def sample(page: Unwatched) -> list[float]:
    moves, widgets, kernel = page.value(IN_KERNEL.strip())
    messages = page.evaluate("messages")
    page.call("HeapProfiler.collectGarbage")
    nodes, usage = page.call("Memory.getDOMCounters")["nodes"], page.call("Runtime.getHeapUsage")
    heaps = usage["usedSize"], usage["embedderHeapUsedSize"]
    browser = page.processes()
    pages = [process for process in browser if "--type=renderer" in " ".join(process.cmdline())]
    held = [sum(each.memory_full_info().uss for each in group) for group in (pages, browser, [psutil.Process(kernel)])]
    return [moves, messages, widgets, nodes, *(size / 1e6 for size in (*heaps, *held))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--control", action="store_true", help="run five bare anywidgets with as much traffic")
    options = parser.parse_args()
    cell, title = (CONTROL, "The control") if options.control else (PLAY, "Five games on autoplay")
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, unwatched(server, cell, 1700, 780) as page:
        until(lambda: page.evaluate(SCROLL), "the games", PATIENCE)
        page.evaluate(COUNT_MESSAGES)
        began, samples = time.monotonic(), {}
        for count in range(1, SAMPLES + 1):
            minute = options.minutes * count / SAMPLES
            time.sleep(max(0, began + 60 * minute - time.monotonic()))
            samples[f"{minute:g}"] = sample(page)
            print(f"minute {minute:g}:", *map(round, samples[f"{minute:g}"]), file=sys.stderr)
        if (drawn := page.evaluate("document.querySelectorAll('[data-drawn]').length")) != len(GAMES):
            raise RuntimeError(f"only {drawn} games were drawn")
        first, *_, last = samples.values()
        if not options.control:
            page.value("[w.pause() for w in games]")
            time.sleep(REST)
            samples["paused"] = sample(page)
    rows = [[minute, *(f"{value:,.0f}" for value in values)] for minute, values in samples.items()]
    growth = (f"{new / old:.2f}" if old else "" for new, old in zip(last, first, strict=True))
    rows.insert(SAMPLES, ["last / first", *growth])
    head = ["minute", "moves", "messages", "widgets", "DOM nodes", "JS heap, MB", "DOM heap, MB", "page, MB"]
    print_table(title, [*head, "browser, MB", "kernel, MB"], rows)


if __name__ == "__main__":
    main()
