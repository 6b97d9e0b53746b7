"""Each host but JupyterLab, which most other tests use, is started by its own command and plays all five games."""

import re
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from nbgames import registry
from tests.browser.hosts.playing import FIVE_GAMES, SETUP, focus, keys_that_escape, play, wait_for_picture
from tests.browser.rig import PATIENCE, Server, Tab, until

pytestmark = pytest.mark.slow

# The five have manual clocks, so that only a key can move them. This one shows that real time passes too.
TIMED = "timed = nbgames.Tetris(7, level=10)\ntimed.pause()\nnoted(timed, 'timed')"
CELLS = [SETUP, *FIVE_GAMES, TIMED]

# What the hosts cause by themselves: extensions that are meant for another host, and Voilà's icons from a CDN.
HOSTS_OWN = re.compile(
    r"nbextensions/(voila|widgets)/|@jupyter-notebook/lab-extension|@jupyterlite/|fontawesome|Failed to load resource"
)


class Notebook7:
    module, options, address = "notebook", ["--expose-app-in-browser"], "notebooks"
    ready = """window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle"
        && !document.querySelector("#jupyterlab-splash")"""
    run_all = "void jupyterapp.commands.execute('notebook:run-all-cells')"
    cells = "jupyterapp.shell.currentWidget.content.model.sharedModel.cells.map(cell => [cell.cell_type, cell.source])"


class NbClassic:
    module, options, address = "nbclassic", [], "nbclassic/notebooks"
    ready = """window.Jupyter?.notebook?.kernel?.comm_manager.targets["jupyter.widget"]
        && Jupyter.notebook.kernel.info_reply.status"""
    run_all = "Jupyter.notebook.execute_all_cells()"
    cells = "Jupyter.notebook.get_cells().map(cell => [cell.cell_type, cell.get_text()])"


def faults(tab):
    return [fault for fault in tab.errors + tab.outside if not HOSTS_OWN.search(fault)]


def play_all(tab):
    expect(tab.game()).to_have_count(len(registry.GAMES) + 1, timeout=PATIENCE * 3000)
    for name in registry.GAMES:
        game = tab.game(name).first
        play(game, tab.server.root)
        assert keys_that_escape(game) == []

    timed, board = tab.game().last, tab.server.root / "timed.board"
    wait_for_picture(timed)
    empty = board.read_text()
    focus(timed)
    tab.page.keyboard.press("p")
    until(lambda: board.read_text() != empty, "a piece that gravity has landed")


@pytest.mark.parametrize("host", [Notebook7, NbClassic])
def test_a_notebook_draws_and_plays_all_five_and_gets_no_key_until_escape(browser, tmp_path, host):
    with (
        Server(tmp_path, [sys.executable, "-m", host.module], host.options) as server,
        closing(Tab(browser, server)) as tab,
    ):
        page = tab.page
        page.goto(f"{server.url}/{host.address}/{server.write(*CELLS)}?token={server.token}")
        page.wait_for_function(host.ready, timeout=PATIENCE * 3000)
        tab.errors.clear()  # the host's own start is not ours to judge
        page.evaluate(host.run_all)
        play_all(tab)
        assert page.evaluate(host.cells)[: len(CELLS)] == [["code", cell] for cell in CELLS]

        count = len(page.evaluate(host.cells))
        assert count <= len(CELLS) + 1  # Run All may leave an empty cell at the end
        page.keyboard.press("Escape")
        page.keyboard.press("b")
        until(lambda: len(page.evaluate(host.cells)) == count + 1, "the notebook's own shortcut")
        assert faults(tab) == []


def test_voila_draws_and_plays_all_five(browser, tmp_path):
    with (
        Server(tmp_path, [sys.executable, "-m", "voila"], ["--Voila.ip=127.0.0.1", "--token"]) as server,
        closing(Tab(browser, server)) as tab,
    ):
        tab.page.goto(f"{server.url}/voila/render/{server.write(*CELLS)}?token={server.token}", wait_until="commit")
        play_all(tab)
        assert faults(tab) == []
