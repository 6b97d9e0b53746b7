"""How quickly the games answer in a real JupyterLab, beside a bare anywidget that echoes a message in the same page."""

import random
import statistics
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from benchmarks.lab import open_lab
from benchmarks.tables import print_table
from nbgames.registry import GAMES

HERE = Path(__file__).parent
ROUNDS, INPUTS = 5, 20
ECHO = f"""
import anywidget, nbgames, traitlets
class Echo(anywidget.AnyWidget):
    _esm = {(HERE / "echo.js").read_text("utf-8")!r}
    count = traitlets.Int().tag(sync=True)
    def _handle_custom_msg(self, content, buffers):
        self.count += 1
"""
SCRIPT = """
import random, time
def script(w):
    dice, began = random.Random(1), time.perf_counter()
    for move in range(10_000):
        if w.status != "playing":
            w.restart(move)
        w.act(dice.choice(w.legal_actions()))
    return 1000 * (time.perf_counter() - began)
"""
LOW = ", low quality"

Times = dict[str, list[float]]


def code(name: str) -> str:
    # Time stands still, so that whatever is drawn is the answer to the input.
    game, low, _ = name.partition(LOW)
    quality = ", quality='low'" if low else ""
    return "Echo()" if name == "echo" else f"nbgames.{GAMES[game].widget_class().__name__}(1, clock='manual'{quality})"


def show(lab: Any, name: str) -> Any:
    lab.clear()
    root = lab.cell(f"w = {code(name)}\nw").locator("[data-drawn]")
    root.wait_for()
    lab.page.wait_for_timeout(1000)
    return root


def timed(lab: Any, send: Callable[[int], None]) -> list[float]:
    """The answers to a row of inputs, which come at random points of the page's frames."""
    times = []
    for count in range(INPUTS):
        lab.page.wait_for_timeout(random.uniform(200, 234))
        send(count)
        times.append(lab.page.evaluate("stopwatch.lap()"))
    return times


def keys(lab: Any, name: str, in_turn: Sequence[str] = ("ArrowLeft", "ArrowRight")) -> list[float]:
    show(lab, name).click(position={"x": 4, "y": 100})
    lab.page.wait_for_timeout(500)
    return timed(lab, lambda count: lab.page.keyboard.press(in_turn[count % len(in_turn)], delay=80))


def race_keys(lab: Any, name: str) -> list[float]:
    """The clock runs, also in a game alone, and any agent plays. The arrows are those of the last board."""
    if name == "echo":
        return keys(lab, name)
    game, _, rival = name.partition(", beside ")
    players = f"{{'rival': {f'agents.best({game!r})' if rival == 'an agent' else None}, 'me': None}}"
    lab.clear()
    if rival:
        lab.show(f"w = nbgames.Race({game!r}, {players}, 1)\nw")
        lab.page.locator(".nbg-race-card button").click()
        lab.page.locator('.nbg-race[data-status="playing"]').wait_for()
    else:
        lab.show(f"w = rules.{GAMES[game].rules_class().__name__}(1).widget()\nw").click(position={"x": 4, "y": 100})
    lab.page.wait_for_timeout(1000)
    return timed(lab, lambda count: lab.page.keyboard.press(("ArrowLeft", "ArrowRight")[count % 2], delay=80))


def races(lab: Any) -> None:
    names = [
        f"{game}{rival}" for game in ("tetris", "letters") for rival in ("", ", beside a person", ", beside an agent")
    ]
    report("Key press to drawn frame, in a race", in_turns(lab, race_keys, names, ROUNDS))


def drags(lab: Any, name: str) -> list[float]:
    root, mouse = show(lab, name), lab.page.mouse
    (root if name == "echo" else root.locator("[data-control=piece_1]").first).hover()
    box = (root if name == "echo" else root.locator(".bm-board")).bounding_box()
    mouse.down()
    times = timed(lab, lambda count: mouse.move(box["x"] + box["width"] * (0.3, 0.45)[count % 2], box["y"] + 99))
    mouse.up()
    return times


def script_row(lab: Any, name: str) -> list[str]:
    lab.clear()
    lab.show(f"seen, unseen = {code(name)}, {code(name)}\nunseen._connection.shown = False\nseen")
    times = [lab.value("script(unseen), script(seen)") for _ in range(3)]
    unseen, seen = (statistics.median(column) for column in zip(*times, strict=True))
    return [name, f"{unseen:,.0f} ms", f"{seen / unseen:.2f}"]


def in_turns(lab: Any, measure: Callable[[Any, str], list[float]], names: list[str], rounds: int) -> Times:
    times: Times = {name: [] for name in ["echo", *names]}
    for _ in range(rounds):
        for name in times:
            times[name] += measure(lab, name)
    return times


def report(title: str, times: Times) -> None:
    def figures(values: list[float]) -> list[float]:
        return [statistics.median(values), statistics.quantiles(values, n=20)[-1]]

    rows = []
    for name, values in times.items():
        pairs = zip(figures(values), figures(times["echo"]), strict=True)
        rows.append([name, *(text for ms, echo in pairs for text in (f"{ms:.0f} ms", f"{ms / echo:.2f}"))])
    print_table(title, ["widget", "median", "x echo", "95th percentile", "x echo"], rows)


def prepare(lab: Any) -> None:
    lab.run(ECHO + SCRIPT)
    lab.page.evaluate(f"() => {{ {(HERE / 'stopwatch.js').read_text('utf-8')} }}")


def main() -> None:
    with open_lab() as lab:
        prepare(lab)
        report(
            "Key press to drawn frame",
            in_turns(lab, keys, ["blockdrop", f"blockdrop{LOW}", "tetris", "letters"], ROUNDS),
        )
        races(lab)
        report("Pointer move to drawn drag preview", in_turns(lab, drags, ["banana"], ROUNDS))
        print_table(
            "A script's 10,000 moves", ["game", "unseen", "seen / unseen"], [script_row(lab, name) for name in GAMES]
        )


if __name__ == "__main__":
    main()
