import pytest

from tests.browser.rig import pixels, until

pytestmark = pytest.mark.slow

LOOP = """
import pathlib, gymnasium, nbgames.envs
env = gymnasium.make("nbgames/Tetris-v0", render_mode="human")
env.reset(seed=1)
while not pathlib.Path({stop!r}).exists():
    if env.step(env.action_number("hard_drop"))[2]:
        env.reset()
"""


def test_an_environment_is_watched_live_while_its_cell_runs(lab, tmp_path):
    stop = tmp_path / "stop"
    lab.cell(LOOP.format(stop=str(stop)), wait=False)
    try:
        game = lab.page.locator('.nbgames[data-game="tetris"][data-watching][data-drawn]')
        first = pixels(game).tobytes()
        until(lambda: pixels(game).tobytes() != first, "a change in the picture")
    finally:
        stop.touch()
    lab.until("env.widget.snapshot() == env.game")
    assert lab.game().count() == 1
