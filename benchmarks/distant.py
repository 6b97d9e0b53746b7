"""How the games answer when the kernel is 150 ms away, beside the echo, which must wait for it."""

import copy
import random
import statistics
import tempfile
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from benchmarks.latency import INPUTS, drags, in_turns, keys, prepare, show
from benchmarks.relay import Relay
from benchmarks.tables import print_table
from tests.browser.page.distant import catch_the_shell, piece_in
from tests.browser.rig import Lab, Server, chromium

ROUND_TRIP, JITTER, ROUNDS = 150, 30, 3
FALLING = ["blockdrop", "tetris", "letters"]
NOTE_RELEASES = "addEventListener('keyup', () => { window.seen = window.shell?.foresee(shell.frame); }, true)"


def turns(lab: Any, name: str) -> list[float]:
    return keys(lab, name, ["ArrowUp"])


def taps(lab: Any, name: str) -> list[float]:
    root, mouse, times = show(lab, name), lab.page.mouse, []
    root.click(position={"x": 4, "y": 100})
    for _ in range(INPUTS // 2):
        lab.page.wait_for_timeout(500)
        box = (root if name == "echo" else root.locator(".fm-spot:enabled").last).bounding_box()
        mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        lab.page.wait_for_timeout(random.uniform(700, 734))
        mouse.down()
        times.append(lab.page.evaluate("stopwatch.lap()"))
        mouse.up()
        lab.page.wait_for_timeout(1200)
        lab.page.keyboard.press("u")
    return times


def held_row(lab: Any, name: str) -> list[str]:
    """Keys are let go while they repeat, short of the wall."""
    root = show(lab, name)
    catch_the_shell(lab.page)
    root.click(position={"x": 4, "y": 100})
    stayed = repeated = 0
    for count in range(INPUTS):
        lab.run("w.restart()")
        lab.page.wait_for_timeout(300)
        lab.page.keyboard.press(("ArrowLeft", "ArrowRight", "ArrowDown")[count % 3], delay=random.uniform(170, 260))
        lab.page.wait_for_timeout(3 * ROUND_TRIP)
        cells, moves = lab.value("[list(cell) for cell in w.snapshot().piece.cells], len(w.replay()) - 1")
        stayed += piece_in(lab.page.evaluate("seen"))[0] == cells
        repeated += moves > 1
    return [name, f"{INPUTS}", f"{repeated}", f"{stayed}"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        relay, far = Relay(urlsplit(server.url).port or 0), copy.copy(server)
        with relay.running(), chromium() as browser:
            far.url = relay.url
            with closing(Lab(browser, far)) as lab:
                prepare(lab)
                relay.round_trip = ROUND_TRIP / 1000
                measure(lab, relay)


def measure(lab: Any, relay: Relay) -> None:
    rows = []
    for what, how, names in (
        ("a move", keys, FALLING),
        ("a turn", turns, FALLING),
        ("a drag", drags, ["banana"]),
        ("a tap", taps, ["mahjong"]),
    ):
        for name, values in in_turns(lab, how, names, ROUNDS).items():
            figures = statistics.median(values), statistics.quantiles(values, n=20)[-1]
            rows.append([what, name, f"{figures[0]:.0f} ms", *(f"{ms / ROUND_TRIP:.2f}" for ms in figures)])
    head = ["input", "widget", "median", "in round trips", "95th percentile"]
    print_table(f"Input to drawn frame, at a round trip of {ROUND_TRIP} ms", head, rows)
    relay.jitter = JITTER / 1000
    lab.page.evaluate(NOTE_RELEASES)
    head = ["game", "keys held", "that repeated", "left the piece where it was seen"]
    print_table(f"Held keys, with up to {JITTER} ms more each way", head, [held_row(lab, name) for name in FALLING])


if __name__ == "__main__":
    main()
