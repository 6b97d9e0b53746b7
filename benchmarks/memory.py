"""Half an hour of autoplay in a real JupyterLab, with all five games on screen: does anything pile up?"""

import argparse
import tempfile
import time
from contextlib import closing
from typing import Any

import psutil

from benchmarks.tables import print_table
from tests.browser.rig import Lab, Server, chromium

SAMPLES = 6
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
IN_KERNEL = """
moves + sum(w.snapshot().moves_made for w in games), len(ipywidgets.widgets.widget._instances), os.getpid()
"""


def sample(lab: Any, page: Any, browser: Any) -> list[float]:
    page.send("HeapProfiler.collectGarbage")
    metrics = {metric["name"]: metric["value"] for metric in page.send("Performance.getMetrics")["metrics"]}
    processes = [process["id"] for process in browser.send("SystemInfo.getProcessInfo")["processInfo"]]
    moves, widgets, kernel = lab.value(IN_KERNEL.strip())
    megabytes = [
        sum(psutil.Process(pid).memory_full_info().uss for pid in pids) / 1e6 for pids in (processes, [kernel])
    ]
    return [moves, widgets, metrics["Nodes"], metrics["JSHeapUsedSize"] / 1e6, *megabytes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    minutes = parser.parse_args().minutes
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        chromium() as browser,
        closing(Lab(browser, server, width=1700, height=640)) as lab,
    ):
        lab.show(PLAY)
        page, whole = lab.context.new_cdp_session(lab.page), browser.new_browser_cdp_session()
        page.send("Performance.enable")
        began, samples = time.monotonic(), {}
        for count in range(1, SAMPLES + 1):
            minute = minutes * count / SAMPLES
            lab.page.wait_for_timeout(max(0, began + 60 * minute - time.monotonic()) * 1000)
            samples[f"{minute:g}"] = sample(lab, page, whole)
    first, *_, last = samples.values()
    rows = [[minute, *(f"{value:,.0f}" for value in values)] for minute, values in samples.items()]
    rows.append(["last / first", "", *(f"{new / old:.2f}" for new, old in zip(last[1:], first[1:], strict=True))])
    head = ["minute", "moves", "widgets", "DOM nodes", "JS heap, MB", "browser, MB", "kernel, MB"]
    print_table("Five games on autoplay", head, rows)


if __name__ == "__main__":
    main()
