"""A notebook that nbconvert has run and turned into HTML, where no kernel answers."""

import subprocess
import sys
from contextlib import closing

import pytest

from nbgames.registry import GAMES
from tests.browser.rig import Tab

pytestmark = pytest.mark.slow


def test_nbconvert_ends_and_its_page_shows_each_game_as_a_picture(browser, server):
    cells = [
        f"import nbgames\nw = nbgames.{game.widget_class().__name__}(7)\nw.autoplay()\nw" for game in GAMES.values()
    ]
    row = "nbgames.side_by_side({'Live': nbgames.Tetris(1), 'Played': w.replay()})"
    notebook = server.root / server.write(*cells, "w.replay()", "nbgames.Arcade()", "w.snapshot()", row)
    subprocess.run([sys.executable, "-m", "nbconvert", "--execute", "--to", "html", notebook], check=True, timeout=300)
    with closing(Tab(browser, server)) as tab:
        tab.page.set_content(notebook.with_suffix(".html").read_text("utf-8"))
        widths = "all => all.map(cell => [...cell.querySelectorAll('img')].map(img => img.naturalWidth > 200))"
        assert tab.page.locator(".jp-CodeCell").evaluate_all(widths) == [[True]] * 8 + [[True, True]]
        assert tab.page.locator(".jp-OutputArea").last.inner_text().split() == ["Live", "Played", "Out[9]:"]
