"""`make_aec`."""

import pickle
import subprocess
import sys
import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils import OrderEnforcingWrapper

from nbgames import agents, envs
from nbgames.classics import ConnectFour, Hex, TicTacToe
from nbgames.rules import IllegalActionError
from tests.board_games import Nim, Pairs, Pig, Trio


def play(env, *moves):
    for move in moves:
        env.step(env.action_number(move))


def endings(env):
    found = {}
    for agent in env.agent_iter():
        found[agent] = env.last()[1:4]
        env.step(None)
    return found


@pytest.mark.parametrize("game", [TicTacToe, ConnectFour, Hex, Nim, Trio, Pig, Pairs])
def test_pettingzoos_tests_pass(game):
    env = envs.make_aec(game)
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", "We recommend agents to be named")  # the names are the game's
        api_test(env, 50)
        seed_test(partial(pickle.loads, pickle.dumps(env)), 50)
    assert env.possible_agents == list(game.players)


def test_each_player_is_paid_its_result_at_the_end():
    env = envs.make_aec(Trio, sticks=5)
    env.reset(seed=0)
    play(env, 3)
    assert (env.agent_selection, set(env.rewards.values())) == ("green", {0})
    play(env, 2)
    assert env.replay()[-1] == env.game
    assert endings(env) == {"red": (-1, True, False), "green": (1, True, False), "blue": (-1, True, False)}
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_an_extra_turn_keeps_the_selection():
    env = envs.make_aec(Pairs)
    env.reset(seed=0)
    play(env, (0, 0))
    assert env.agent_selection == "red"
    assert env.game == Pairs(0).after((0, 0))


def test_each_player_observes_what_a_learner_in_its_seat_does_and_only_the_mover_has_actions():
    env, single = envs.make_aec(Nim), envs.make(Nim, opponent=lambda game: 2, seat="blue", observations="planes")
    env.reset(seed=0)
    play(env, 2)
    red, blue = env.observe("red"), env.observe("blue")
    assert np.array_equal(blue["observation"], single.reset(seed=0)[0])
    assert np.array_equal(red["observation"][-2:], blue["observation"][:-3:-1])
    assert (red["action_mask"].tolist(), blue["action_mask"].tolist()) == ([0, 0, 0], [1, 1, 1])
    with pytest.raises(ValueError, match="'pink'"):
        env.observe("pink")


def test_an_illegal_action_is_tried_again_until_the_limit_or_costs_the_offender():
    env = envs.make_aec(TicTacToe, max_episode_steps=3)
    env.reset(seed=0)
    with pytest.raises(IllegalActionError):
        env.step(9)
    play(env, (0, 0), (0, 0))
    assert (env.agent_selection, env.last()[4]["illegal"], env.game.moves_made) == ("O", True, 1)
    play(env, (0, 0))
    assert endings(env) == {"X": (0, False, True), "O": (0, False, True)}
    env = envs.make_aec(TicTacToe, on_illegal="terminate")
    env.reset(seed=0)
    play(env, (0, 0), (0, 0))
    assert endings(env) == {"X": (0, True, False), "O": (-1, True, False)}


def test_it_renders_and_takes_an_episodes_options():
    env = envs.make_aec(Nim, render_mode="ansi")
    env.reset(options={"sticks": 2})
    assert env.render().count("#") == 2
    with pytest.raises(TypeError, match="stick"):
        env.reset(options={"stick": 2})


def test_a_policy_sees_as_an_agent_what_the_mover_observes():
    def policy(observation):
        np.testing.assert_equal(observation, env.last()[0])
        return observation["action_mask"].argmax()

    env = envs.make_aec(TicTacToe)
    env.reset(seed=0)
    agent = env.as_agent(policy)
    while env.game.end_reason is None:
        play(env, agent(env.game.copy()))
    assert env.game.winner == "X"
    with pytest.raises(TypeError, match="cannot follow OrderEnforcingWrapper"):
        envs.as_agent(OrderEnforcingWrapper(env), policy)


def test_nothing_is_played_before_a_reset():
    env = envs.make_aec(Nim)
    for call in env.agent_iter, env.last, partial(env.step, 0):
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()


def test_one_player_and_an_opponent_are_refused():
    with pytest.raises(TypeError, match="tetris has one player"):
        envs.make_aec("tetris")
    with pytest.raises(TypeError, match="takes no opponent"):
        envs.make_aec(Nim, opponent=agents.random())


WITHOUT = """
import sys
sys.modules["pettingzoo"] = None
from nbgames import agents, classics, envs
envs.make(classics.TicTacToe, opponent=agents.random()).reset()
envs.make_aec(classics.TicTacToe)
"""


@pytest.mark.slow
def test_only_make_aec_needs_pettingzoo():
    done = subprocess.run([sys.executable, "-c", WITHOUT], capture_output=True, text=True, check=False)
    assert 'make_aec needs pettingzoo, which is not installed; run: pip install "nbgames[agents]"' in done.stderr
