"""Keys that arrive while a script or a thread plays, on each kind of kernel."""

import subprocess
import sys
from contextlib import closing

import pytest

from tests.browser.accidents.player import click, make
from tests.browser.rig import Lab, Server

pytestmark = pytest.mark.slow

PLAY = """
import random, threading, time
keys, receive, stop = [], w._press, threading.Event()
w._press = lambda action, message: keys.append(action) or receive(action, message)
faults = []
def play(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end and not stop.is_set():
        try:
            w.act(random.choice(["left", "right", "rotate", "soft_drop"]))
            if w.board.split()[8].strip("."):
                w.board = ""
        except Exception as error:
            faults.append(repr(error))
        time.sleep(0.002)
thread = threading.Thread(target=play, args=[600])
thread.start()
"""


@pytest.fixture(scope="module")
def ipykernel_6(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ipykernel6")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
    subprocess.run([*pip, "ipykernel==6.29.5", "nest-asyncio==1.6.0"], check=True)
    return str(folder)


@pytest.mark.parametrize(("major", "subshells"), [(6, "disabled"), (7, "disabled"), (7, "perCommTarget")])
def test_the_state_stays_consistent(browser, mirror, tmp_path, request, major, subshells):
    with Server(tmp_path, PYTHONPATH=request.getfixturevalue("ipykernel_6") if major == 6 else "") as server:
        server.configure("@jupyterlab/apputils-extension/kernels-settings", {"commsOverSubshells": subshells})
        with closing(Lab(browser, server)) as lab:
            assert lab.value("__import__('ipykernel').version_info[0]") == major
            for name in ("tetris", "letters"):
                lab.clear()
                game = lab.show(f"w = {make(name)}\nw")
                click(game)
                lab.run(PLAY)
                for turn in range(30):
                    if turn == 15:
                        lab.run("play(1)", wait=False)  # a cell plays too
                    lab.page.keyboard.press(("ArrowLeft", "ArrowUp", "ArrowRight")[turn % 3], delay=30)
                lab.run("stop.set(); thread.join(); w.pause()")
                assert lab.value("faults, w._session.error, len(keys) >= 5") == ([], None, True)
                assert lab.value("nbgames.Replay.from_json(w.replay().to_json()).final == w.snapshot()")
                assert lab.value("(w.board, w.score) == (w.snapshot().board, w.snapshot().score)")
                assert mirror.agrees(lab, game)
            threads = lab.value("[thread.name for thread in threading.enumerate()]")
            assert any(name.startswith("subshell") for name in threads) == (subshells != "disabled")
            assert lab.errors == []
