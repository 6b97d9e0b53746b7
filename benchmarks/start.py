"""How soon a game shows after its cell is run in a real JupyterLab, beside a bare anywidget in the same page."""

import statistics
from pathlib import Path
from typing import Any

from benchmarks.lab import open_lab
from benchmarks.latency import ECHO
from benchmarks.tables import print_table

ROUNDS, STARTS, NEW_PAGES = 2, 4, 3
REST = 1200  # milliseconds; software WebGL is still busy with the last picture
IN_3D = ("BlockDrop 3D", "Tetris", "Felt Mahjong")
STAGES = {"picture": "first picture", "playable": "playable", "real": "scene or canvas"}
# Time stands still, so that whatever is drawn is the start or the answer to the move. A page that is
# found slow would start at low quality, which is the easier case.
CELLS = {
    "echo": "Echo()",
    "BlockDrop 3D": "nbgames.BlockDrop3D(1, clock='manual', quality='high')",
    "Tetris": "nbgames.Tetris(1, clock='manual', quality='high')",
    "Felt Mahjong": "nbgames.FeltMahjong(1, clock='manual', quality='high')",
    "Banana Merge": "nbgames.BananaMerge(1, clock='manual')",
    "Falling Letters": "nbgames.FallingLetters(1, clock='manual')",
}

Start = dict[str, float]


def prepare(lab: Any) -> None:
    lab.run(ECHO)
    lab.page.evaluate(f"() => {{ {Path(__file__).with_suffix('.js').read_text('utf-8')} }}")


def start(lab: Any, name: str) -> Start:
    """Run the notebook's one cell with a widget's code."""
    lab.page.evaluate(f"code => {lab.PANEL}.content.model.sharedModel.cells[0].setSource(code)", CELLS[name])
    lab.page.wait_for_timeout(REST)
    times: Start = lab.settle("timeStart", [stage for stage in STAGES if stage != "playable" or name in IN_3D])
    return times


def again(lab: Any, name: str) -> list[Start]:
    """The starts of a game that the page has just shown."""
    return [start(lab, name) for _ in range(1 + STARTS)][1:]


def in_new_page(lab: Any, name: str) -> Start:
    """The page has yet to load any widget's code, start WebGL and compile shaders. The kernel has done its imports."""
    lab.clear()
    lab.visit()
    prepare(lab)
    return start(lab, name)


def report(title: str, starts: dict[str, list[Start]]) -> None:
    def figure(name: str, stage: str) -> str:
        if stage not in starts[name][0]:
            return ""
        median = statistics.median(times[stage] for times in starts[name])
        return f"{median:.0f} ms, {median / statistics.median(times['picture'] for times in starts['echo']):.1f} x"

    rows = [[name, *(figure(name, stage) for stage in STAGES)] for name in starts]
    print_table(f"{title}, against the echo's first picture", ["widget", *STAGES.values()], rows)


def main() -> None:
    with open_lab(width=1366, height=657) as lab:
        prepare(lab)
        starts: dict[str, list[Start]] = {name: [] for name in CELLS}
        for _ in range(ROUNDS):
            for name in starts:
                starts[name] += again(lab, name)
        report("Running a cell again", starts)
        starts = {name: [] for name in ("echo", *IN_3D)}
        for _ in range(NEW_PAGES):
            for name in starts:
                starts[name].append(in_new_page(lab, name))
        report("The first widget of a page", starts)


if __name__ == "__main__":
    main()
