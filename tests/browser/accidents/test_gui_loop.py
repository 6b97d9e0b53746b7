"""A kernel that spends its idle time in a toolkit's event loop, as it does after `%gui qt`."""

import pytest
from playwright.sync_api import expect

from tests.browser.accidents.kernels import HEARS_ON_A_SUBSHELL, NO_SUBSHELLS, open_on
from tests.browser.rig import until

pytestmark = pytest.mark.slow

# Like ipykernel's loops for Qt, Tk, wx and macOS, this one returns only when a message has come.
TOOLKIT = """
import pathlib, time
from ipykernel import eventloops

@eventloops.register_integration("toolkit")
def loop(kernel):
    stream = getattr(eventloops, "get_shell_stream", lambda _: kernel.shell_stream)(kernel)
    while not stream.flush(limit=1):
        time.sleep(0.002)

get_ipython().enable_gui("toolkit")
"""


@pytest.mark.parametrize("version", [NO_SUBSHELLS, HEARS_ON_A_SUBSHELL])
def test_cards_and_keys_are_heard_and_the_clock_goes_on(unopened_lab, tmp_path, version):
    lab, landed = unopened_lab, tmp_path / "landed"
    open_on(lab, version)
    lab.run(TOOLKIT)
    lab.show("arcade = nbgames.Arcade('banana')\narcade")
    lab.page.get_by_role("button", name="Falling Letters").click()
    game = lab.game("letters")
    expect(game).to_be_focused()
    lab.run("w = arcade.game; w.restart(); w.board = '....QQ....\\n' * 11; w.pause()")
    # To ask the kernel would be to wake it, so it tells through a file.
    lab.run(f"w.observe(lambda _: pathlib.Path({str(landed)!r}).touch(), 'board')")
    lab.page.keyboard.press("p")
    until(landed.exists, "a piece that gravity has landed")
