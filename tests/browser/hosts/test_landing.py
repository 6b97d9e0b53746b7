"""What the `nbgames` command opens: the arcade at work, with no key pressed and nothing of the user's changed."""

import json
import os
import re
import secrets
import subprocess
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import nbformat
import pytest
from playwright.sync_api import expect

from nbgames.registry import GAMES
from tests.browser.hosts.playing import HOST_KEYS, MOVES
from tests.browser.rig import Tab, until
from tools.lessons import NOTEBOOKS, read

pytestmark = pytest.mark.slow

USERS_FILES = {
    "settings/@jupyterlab/apputils-extension/themes.jupyterlab-settings": {"theme": "JupyterLab Dark"},
    "workspaces/default-37a8.jupyterlab-workspace": {"data": {}, "metadata": {"id": "default"}},
}


class Command:
    """The command with Jupyter's own defaults, news and token included, which the rig's server would replace."""

    def __init__(self, home):
        homes = {name: home / name.lower() for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")}
        homes |= {"JUPYTERLAB_SETTINGS_DIR": home / "settings", "JUPYTERLAB_WORKSPACES_DIR": home / "workspaces"}
        environment = os.environ | {name: str(path) for name, path in homes.items()}
        # The usual extension manager asks PyPI for its list.
        command = [sys.executable, "-m", "nbgames", "--no-browser", "--port=0", "--LabApp.extension_manager=readonly"]
        self.log = home / f"{secrets.token_hex(4)}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log)

    def address(self):
        """The link that the command prints."""
        assert self.process.poll() is None, self.log.read_text()
        return re.search(r"(http://127\.0\.0\.1:\d+)/\S+\?token=\w{48}", self.log.read_text())

    def stop(self):
        self.process.terminate()
        self.process.wait(30)


@pytest.fixture
def land(browser, tmp_path):
    """`land()` starts the command, after stopping the one before, and follows its link."""
    for name, content in USERS_FILES.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(json.dumps(content))
    with ExitStack() as running:

        def launch(width=1366, height=657):
            running.close()
            command = Command(tmp_path)
            running.callback(command.stop)
            link = until(command.address, "the server's start")
            tab = running.enter_context(closing(Tab(browser, SimpleNamespace(url=link[1]), width, height)))
            tab.page.on("dialog", lambda dialog: dialog.accept())
            tab.page.goto(link[0])
            return tab.page

        yield launch


def card(page, title):
    return page.get_by_role("button", name=title, exact=True)


def expect_the_arcade(page, game):
    root = page.locator(f'.nbgames[data-game="{game}"]')
    expect(root).to_have_attribute("data-drawn", re.compile(".*"))
    expect(page.locator(".nbg-header")).to_be_in_viewport(ratio=0.99)
    expect(root).to_be_in_viewport(ratio=0.25)
    expect(root).to_be_focused()
    expect(page.locator("#filebrowser")).to_be_hidden()
    expect(page.locator(".jp-Notebook:visible")).to_have_class(re.compile("jp-mod-commandMode"))
    assert page.get_by_text("Jupyter news").count() == 0


def run_again(page):
    """Press Shift+Enter on the arcade's cell, and wait for the new output."""
    old = page.locator(".nbg-arcade").element_handle()
    page.locator(".jp-CodeCell").focus()
    page.keyboard.press("Shift+Enter")
    old.wait_for_element_state("hidden")


def plays_all_five_from_the_cards(page):
    cells = page.locator(".jp-Cell")
    before = cells.count(), cells.locator(".cm-content").all_text_contents()
    for name, entry in GAMES.items():
        card(page, entry.title).click()
        root = page.locator(f'.nbgames[data-game="{name}"]')
        expect(root).to_be_focused()
        expect(root).to_have_attribute("data-drawn", re.compile(".*"))
        for part in root, page.locator(".nbg-arcade"):
            expect(part).to_be_in_viewport(ratio=0.99)
        undo = root.get_by_role("button", name="Undo")
        if name != "blockdrop":  # which has been played since the landing
            expect(undo).to_be_disabled()
        for key in MOVES[name]:
            page.keyboard.press(key)
        expect(undo).to_be_enabled()
        for key in [*HOST_KEYS, "r"]:
            page.keyboard.press(key)
    assert (cells.count(), cells.locator(".cm-content").all_text_contents()) == before
    expect(page.locator(".jp-CodeCell")).to_have_count(1)


def tries_to_remove_the_cell(page):
    """Cut, delete, undo, merge, type over it, split it and change its type."""
    keys = "Escape x d d z Control+z x m r 1 Shift+M Control+Backspace Control+Shift+M"
    for key in f"{keys} Enter x Control+a Delete Control+Shift+Minus Escape".split():
        page.keyboard.press(key)
    expect(page.locator(".jp-CodeCell")).to_be_focused()


def texts(path):
    return [(cell.cell_type, cell.source) for cell in read(path).cells]


def test_the_arcade_shows_unasked_keeps_its_cell_and_goes_on_after_a_reload_a_rerun_and_a_second_launch(land, tmp_path):
    page = land()
    expect_the_arcade(page, "blockdrop")
    assert page.locator(".nbg-stage").bounding_box()["height"] >= 490  # a well needs that for 70 % of the window
    page.keyboard.press("x")  # it turns the piece
    expect(page.locator(".nbgames").get_by_role("button", name="Undo")).to_be_enabled()
    plays_all_five_from_the_cards(page)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", "JupyterLab Dark")
    page.locator('.nbg-arcade [data-name="banana"]').click()
    expect(page.locator('.nbgames[data-game="banana"]')).to_be_visible()
    page.reload()
    expect_the_arcade(page, "banana")
    tries_to_remove_the_cell(page)
    run_again(page)
    expect_the_arcade(page, "banana")
    page.keyboard.press("Control+s")
    until(lambda: "widget-view" in (tmp_path / "nbgames-notebooks" / "arcade.ipynb").read_text(), "the save")
    assert texts(tmp_path / "nbgames-notebooks" / "arcade.ipynb") == texts(NOTEBOOKS[0])
    page.reload()
    expect_the_arcade(page, "banana")

    page.get_by_role("link", name="1. A board is data").click()
    expect(page.get_by_role("heading", name="What does a program see")).to_be_visible()
    page.get_by_role("tab", name="File Browser").click()
    workspace = next((tmp_path / "workspaces").glob("nbgames-*"))
    until(
        lambda: all(
            part in workspace.read_text().replace(" ", "") for part in ("01-a-board", '"current":"filebrowser"')
        )
    )
    expect_the_arcade(land(), "banana")  # a new kernel, which goes on from the file of progress

    assert {name: json.loads((tmp_path / name).read_text()) for name in USERS_FILES} == USERS_FILES
    assert len([*tmp_path.glob("settings/**/*.jupyterlab-settings")]) == 1


def test_on_a_phone_keys_that_come_before_the_kernel_do_no_harm(land, tmp_path):
    startup = tmp_path / "ipythondir" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    go = tmp_path / "go"
    (startup / "slow.py").write_text(f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.1)")
    page = land(360, 640)
    page.locator(".jp-CodeCell").wait_for()
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    for key in ["Shift+Enter", "x", "d", "d", "Shift+Enter", "Shift+Enter"]:
        page.keyboard.press(key)
    go.touch()
    expect_the_arcade(page, "blockdrop")
    expect(page.locator(".jp-CodeCell")).to_have_count(1)
    stage = page.locator(".nbg-stage").bounding_box()
    assert (stage["width"] > 330, stage["height"] >= 470) == (True, True)


def test_other_code_in_the_arcades_place_is_not_run(land, tmp_path):
    notebook = read(NOTEBOOKS[0])
    notebook.cells[1].source += "\nopen('ran', 'x')"
    folder = tmp_path / "nbgames-notebooks"
    folder.mkdir()
    nbformat.write(notebook, folder / "arcade.ipynb")
    page = land()
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.wait_for_timeout(2000)
    expect(page.locator(".jp-CodeCell .jp-InputPrompt")).to_have_text("[1]:")
    assert not (folder / "ran").exists()
