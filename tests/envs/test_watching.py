import copy

import gymnasium
import numpy as np
import pytest

import nbgames.envs  # noqa: F401
from nbgames import registry
from nbgames.rules.engine import engine


@pytest.mark.parametrize("name", registry.GAMES)
def test_the_widget_follows_each_step_and_goes_with_the_environment(name, capsys):
    env = gymnasium.make(registry.find(name).env_id, render_mode="human")
    env.reset(seed=0)
    widget = env.widget
    assert isinstance(widget, registry.find(name).widget_class())
    for _ in range(30):
        if env.step(np.flatnonzero(env.action_masks())[-1])[2]:
            env.reset()
        assert widget.snapshot() == env.game
    assert capsys.readouterr().out.endswith(f"{engine(env.game).seen_text()}\n\n")
    assert copy.deepcopy(env).widget is None
    env.close()
    assert widget.comm is None


def test_a_vector_environment_shows_its_first_game(capsys):
    envs = gymnasium.make_vec("nbgames/Tetris-v0", 2, render_mode="human")
    envs.reset(seed=0)
    envs.step([4, 0])
    assert capsys.readouterr().out.endswith(f"{envs.snapshot(0)}\n\n")
    envs.close()
