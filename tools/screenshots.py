"""Take the pictures of docs/images and the arcade's covers in a real JupyterLab."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from nbgames import classics, pictures
from nbgames.registry import GAMES
from nbgames.widgets.arcade.covers import CLASSIC_COVER, COVER
from tests.browser.quality import keep_quality_high
from tests.browser.rig import Lab, Server, chromium, pixels

ROOT = Path(__file__).resolve().parent.parent
IMAGES, COVERS = ROOT / "docs" / "images", ROOT / "nbgames" / "static" / "arcade" / "covers"

# A middling player, since a good one leaves little to look at.
PLAY = """
def play(w, moves):
    from nbgames import agents
    name, careless = w.snapshot().name, agents.random(2)
    for move in range(moves):
        game = w.snapshot()
        well = name in ("blockdrop", "tetris")
        agent = agents.weighted({"landing_height": -1, "holes": -2, "eroded_cells": -3}) if well else agents.best(name)
        slips = {"letters": move >= 14 and move % 4 > 0, "banana": move >= 5}.get(name)
        w.act((careless if slips else agent)(game))
    w.advance(4000)
"""
MOVES = {"blockdrop": 21, "tetris": 22, "banana": 17, "mahjong": 8, "letters": 30}

IN_THE_ARCADE = """
arcade.game._session.clock.manual = True
arcade.game.restart(7)
arcade.game.act("hold")
play(arcade.game, 15)
"""
RACE = """
mine = agents.weighted({"landing_height": -1, "holes": -1})
race = nbgames.Race("tetris", {"my agent": mine, "built-in": agents.best("tetris")}, 7, garbage=True, clock="manual")
while race.status == "playing" and race.games["my agent"].board.count("#") < 18:  # two rows of garbage
    race.advance(1000)
race.advance(500)
"""

# The part of each stage that makes its cover: the centre's x and y, and the width, as shares of the stage.
# A card may show only the square in its middle.
CROPS = {
    "blockdrop": (0.58, 0.6, 0.29),
    "tetris": (0.485, 0.565, 0.3),
    "banana": (0.525, 0.826, 0.19),
    "mahjong": (0.39, 0.41, 0.52),
    "letters": (0.43, 0.88, 0.26),
}

# A classic's small cover: the game's options, its moves, the cell in the middle, and how many cells it is wide.
CLASSICS: dict[str, tuple[dict[str, Any], list[Any], tuple[int, int], int]] = {
    "ConnectFour": ({}, [3, 2, 4, 3, 3, 4, 2], (4, 3), 3),
    "Hex": ({}, [(3, 3), (3, 2), (2, 4), (3, 4), (4, 2), (2, 3)], (3, 3), 2),
    "Maze": ({"text": "S.#..\n#.#.#\n#.~~#\n#.#..\n..##G"}, [], (2, 2), 5),
    "Minesweeper": ({"seed": 1}, [(4, 4), (4, 1, "flag")], (4, 1), 3),
    "SlidingPuzzle": ({"tiles": "123 7_5 846"}, [], (1, 1), 3),
    "Sokoban": ({"level": "#####\n##*##\n#@$ #\n## .#\n#####"}, [], (2, 2), 3),
    "Sudoku": ({"seed": 1}, [(1, 0, 1), (0, 2, 9)], (1, 1), 3),
    "TicTacToe": ({}, [(1, 1), (0, 0), (0, 2), (2, 0), (1, 0), (1, 2)], (1, 1), 3),
}


def cover_classic(name: str) -> None:
    """It is cut from the flat picture, which has the page's art and says where each cell is."""
    options, moves, (row, column), cells = CLASSICS[name]
    game = getattr(classics, name)(**options)
    for move in moves:
        game.act(move)
    places = pictures.places(game)
    (x, y), (next_x, _) = places[row, column].centre, places[row, column + 1].centre
    half = (next_x - x) * cells / 2
    cover = pictures.draw(game, (), scale=2).crop((2 * (x - half), 2 * (y - half), 2 * (x + half), 2 * (y + half)))
    cover.resize(CLASSIC_COVER, Image.Resampling.LANCZOS).save(COVERS / f"classics.{name}.webp", quality=90)


def settle(lab: Any, game: Any) -> None:
    game.focus()
    lab.page.wait_for_timeout(3000)
    lab.page.locator('[data-drawn="still"]').first.wait_for()


def save(picture: Image.Image, name: str) -> None:
    picture.resize((picture.width * 5 // 8, picture.height * 5 // 8), Image.Resampling.LANCZOS).save(
        IMAGES / f"{name}.png", optimize=True
    )


def shoot_game(lab: Any, name: str) -> None:
    lab.clear()
    widget = f"nbgames.{GAMES[name].widget_class().__name__}(7, clock='manual', layout={{'width': '860px'}})"
    game = lab.show(f"w = {widget}\nplay(w, {MOVES[name]})\nw")
    lab.page.add_style_tag(content=".nbgames { border-radius: 0 !important }")
    settle(lab, game)
    stage = pixels(game.locator(".nbg-stage"))
    save(stage, name)
    x, y, width = (share * length for share, length in zip(CROPS[name], (*stage.size, stage.width), strict=True))
    cover = stage.crop((x - width / 2, y - width / 4, x + width / 2, y + width / 4))
    ImageOps.fit(cover, COVER, Image.Resampling.LANCZOS).save(COVERS / f"{name}.webp", quality=85)


def shoot_arcade(lab: Any) -> None:
    lab.show("arcade = nbgames.Arcade('tetris')\narcade")
    for name, value in {"ghost": True, "hold": True, "preview": 3}.items():
        lab.run(f"arcade._set('tetris.{name}', {value})")
        lab.page.locator(f"[data-id='{lab.value('arcade.game._id')}'][data-drawn]").wait_for()
    lab.run(f"{PLAY}\n{IN_THE_ARCADE}")
    settle(lab, lab.page.locator(f"[data-id='{lab.value('arcade.game._id')}']"))
    save(pixels(lab.page), "arcade")


def shoot_race(lab: Any) -> None:
    lab.clear()
    lab.show(f"{RACE}\nrace")
    race = lab.page.locator(".nbg-race")
    settle(lab, race)
    save(pixels(race), "race")


def shoot_puzzle(lab: Any) -> None:
    lab.clear()
    lab.show("arcade = nbgames.Arcade('tetris')\narcade")
    lab.page.get_by_role("button", name="Puzzles").click()
    lab.until("arcade.game.snapshot().goal")
    for _ in range(11):
        lab.run("while arcade.game.status != 'won': arcade.game.act(arcade.game.hint())\narcade._course.go_on()")
    game = lab.page.locator(f"[data-id='{lab.value('arcade.game._id')}']")
    settle(lab, game)
    save(pixels(lab.page.locator(".nbg-arcade-box")), "puzzles")


def shoot_trace(lab: Any) -> None:
    """The example of the teaching guide."""
    lab.clear()
    lab.cell((ROOT / "docs" / "teaching.md").read_text("utf-8").split("```python\n")[1].split("```")[0])
    trace = lab.page.locator(".nbg-trace")
    trace.focus()
    lab.page.keyboard.press("Home")
    for _ in range(17):
        lab.page.keyboard.press("ArrowRight")
    lab.page.wait_for_timeout(1000)
    save(pixels(trace), "trace")


def shoot_review(lab: Any) -> None:
    lab.clear()
    agent = 'agents.weighted({"landing_height": -1, "holes": -1})'
    review = lab.show(f'agents.review(agents.evaluate({agent}, "tetris", [1], progress=False).replays[0])')
    settle(lab, review)
    save(pixels(review), "review")


def main() -> None:
    for folder in (IMAGES, COVERS):
        folder.mkdir(exist_ok=True)
    for name in classics.__all__:
        cover_classic(name)
    with tempfile.TemporaryDirectory() as home, Server(home) as server, chromium() as browser:
        keep_quality_high(browser)
        with closing(Lab(browser, server, device_scale_factor=2)) as lab:
            lab.run(PLAY)
            for name in GAMES:
                shoot_game(lab, name)
        shutil.move(server.root / server.write(), server.root / "play.ipynb")
        with closing(Lab(browser, server, "play.ipynb", width=1366, height=800, device_scale_factor=2)) as lab:
            shoot_arcade(lab)
            shoot_puzzle(lab)
            lab.page.set_viewport_size({"width": 1280, "height": 760})
            shoot_race(lab)
            shoot_trace(lab)
            shoot_review(lab)


if __name__ == "__main__":
    main()
