"""A kernel that spends its idle time in a toolkit's event loop, as it does after `%gui qt`."""

import pytest

from tests.browser.accidents.player import click
from tests.browser.rig import until

pytestmark = pytest.mark.slow

# Like ipykernel's loops for Qt, Tk, wx and macOS, this one returns only when a message has come.
TOOLKIT = """
import pathlib, time
from ipykernel import eventloops

@eventloops.register_integration("toolkit")
def loop(kernel):
    while not eventloops.get_shell_stream(kernel).flush(limit=1):
        time.sleep(0.002)

get_ipython().enable_gui("toolkit")
"""


def test_the_clock_goes_on(spare_lab, tmp_path):
    lab, landed = spare_lab, tmp_path / "landed"
    lab.run(TOOLKIT)
    game = lab.show("w = nbgames.FallingLetters(3, board='....QQ....\\n' * 11)\nw")
    click(game)
    # To ask the kernel would be to wake it, so it tells through a file.
    lab.run(f"w.restart(); w.observe(lambda _: pathlib.Path({str(landed)!r}).touch(), 'board')")
    until(landed.exists, "a piece that gravity has landed")
