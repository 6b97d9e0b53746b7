"""An environment comes back from its spec."""

import pickle
from collections import namedtuple

import cloudpickle
import gymnasium
import pytest
from gymnasium.envs.registration import EnvSpec

import nbgames.envs
from nbgames.rules import Goal, TetrisGame
from tests.own_games import LightsOut


class Narrow(TetrisGame):
    pass


class Walled(LightsOut):
    def setup(self, walls):
        super().setup()
        self.walls = repr(walls)


def as_json(spec):
    return EnvSpec.from_json(spec.to_json())


@pytest.mark.parametrize("carried", [as_json, lambda spec: pickle.loads(cloudpickle.dumps(spec))])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("tetris", {"goal": Goal(lines=2, moves=9), "actions": "placements"}),
        ("mahjong", {"goal": Goal(clear=True)}),
        ("banana", {"goal": Goal(score=50), "pieces": [("pair", "a", 12)]}),
        (Narrow, {"goal": Goal(score=9)}),
        (LightsOut, {"flips": 2}),
        (Walled, {"walls": [(0, 0), {1: 5}]}),
    ],
)
def test_it_deals_the_same_game(game, options, carried):
    env = nbgames.envs.make(game, **options)
    again = gymnasium.make(carried(gymnasium.make(carried(env.spec)).spec))
    for each in env, again:
        each.reset(seed=3)
    assert (type(again.game), again.game) == (type(env.game), env.game)
    assert again.observation_space == env.observation_space


def test_a_class_that_is_not_defined_is_named():
    text = nbgames.envs.make(LightsOut).spec.to_json().replace("LightsOut", "Unknown")
    with pytest.raises(ValueError, match="plays 'Unknown'; define that class first"):
        gymnasium.make(EnvSpec.from_json(text))


def test_an_option_that_json_would_change_is_asked_for_again():
    walls = namedtuple("Walls", "row column")(1, 2)
    spec = as_json(nbgames.envs.make(Walled, walls=walls).spec)
    with pytest.raises(ValueError, match="cannot hold this environment's walls; give it again"):
        gymnasium.make(spec)
    for given, value in (spec, walls), (as_json(nbgames.envs.make(Walled, walls=[(0, 0)]).spec), [[3, 4]]):
        (env := gymnasium.make(given, walls=value)).reset()
        assert env.game.walls == repr(value)
