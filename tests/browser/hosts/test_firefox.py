"""Firefox draws and plays all five games, in JupyterLab."""

import io
from pathlib import Path

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from nbgames.registry import GAMES
from tests.browser.hosts.firefox import firefox
from tests.browser.hosts.playing import CANVAS_ONLY, FIVE_GAMES, MOVES, SETUP, count_differing
from tests.browser.rig import PATIENCE, until

pytestmark = pytest.mark.slow

KEYS = {"ArrowLeft": Keys.ARROW_LEFT, "ArrowRight": Keys.ARROW_RIGHT, "Space": Keys.SPACE, "Enter": Keys.RETURN}
READY = """return window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle"
    && !document.querySelector("#jupyterlab-splash")"""
RUN_CELL = """jupyterapp.shell.currentWidget.content.activeCellIndex = arguments[0];
    jupyterapp.commands.execute("notebook:run-cell")"""

# JupyterLab scrolls too when a cell runs, and a 3D game that is out of sight is not drawn.
DRAWN_IN_SIGHT = """const [game] = arguments, { top } = game.getBoundingClientRect();
    game.scrollIntoView({block: "center"});
    return game.dataset.drawn === "still" && Math.abs(game.getBoundingClientRect().top - top) < 2"""


def painted(game):
    """What pythreejs or ipycanvas has drawn, without the text and buttons around it."""
    add = "return document.head.appendChild(Object.assign(document.createElement('style'), {innerHTML: arguments[0]}))"
    style = game.parent.execute_script(add, CANVAS_ONLY)
    picture = Image.open(io.BytesIO(game.screenshot_as_png)).convert("RGB")
    game.parent.execute_script("arguments[0].remove()", style)
    return picture


def play(driver, name, board):
    game = until(lambda: driver.find_elements(By.CSS_SELECTOR, f'.nbgames[data-game="{name}"]'), name, 3 * PATIENCE)[0]
    until(lambda: driver.execute_script(DRAWN_IN_SIGHT, game), f"the drawing of {name}")
    assert game.get_dom_attribute("data-flat") is None, game.text
    picture = until(lambda: len((seen := painted(game)).getcolors(1 << 24)) > 200 and seen, "a picture of many colours")
    before, size = board.read_text(), game.size
    ActionChains(driver).move_to_element_with_offset(
        game, 16 - size["width"] // 2, size["height"] // 2 - 12
    ).click().perform()
    until(lambda: driver.switch_to.active_element == game, "the focus")
    ActionChains(driver).send_keys(*(KEYS.get(key, key) for key in MOVES[name])).perform()
    until(lambda: board.read_text() != before, f"a move in {name}")
    until(lambda: count_differing(picture, painted(game)) > 300, f"a new picture of {name}")
    assert game.get_dom_attribute("data-flat") is None, game.text
    assert not game.find_element(By.CSS_SELECTOR, ".nbg-error").is_displayed()


def test_all_five_are_drawn_and_played_with_no_error(server):
    notebook, errors = server.write(SETUP, *FIVE_GAMES), []
    with firefox() as driver:
        try:
            driver.get(f"{server.url}/lab/workspaces/{Path(notebook).stem}/tree/{notebook}?token={server.token}")
            until(lambda: driver.execute_script(READY), "JupyterLab's start", 3 * PATIENCE)
            driver.script.add_javascript_error_handler(lambda entry: errors.append(entry.text))
            driver.script.add_console_message_handler(
                lambda entry: entry.level == "error" and errors.append(entry.text)
            )
            driver.execute_script(RUN_CELL, 0)
            for index, name in enumerate(GAMES, 1):
                driver.execute_script(RUN_CELL, index)
                play(driver, name, server.root / f"{name}.board")
            driver.execute_script("console.error('the end')")
            until(lambda: "the end" in errors, "the console's last word")
            assert errors == ["the end"]
        finally:
            server.end_session(notebook)
