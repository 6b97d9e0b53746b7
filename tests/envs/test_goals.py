"""Goals and spelling practice in the environments."""

import gymnasium
from gymnasium.utils.env_checker import check_env

import nbgames.envs
from nbgames import agents
from nbgames.rules import Goal
from tests.games import CLEARED, FALLING, each_of_the_five
from tests.own_games import Game2048


def made(name, **options):
    return nbgames.envs.make(name, **options, **{"actions": "placements"} if name in FALLING else {})


def played_out(env, name):
    over = False
    while not over:
        observation, _, over, truncated, info = env.step(env.action_number(agents.best(name)(env.game)))
        assert (observation in env.observation_space, truncated) == (True, False)
    return observation, info


@each_of_the_five
def test_a_goal_ends_an_episode_and_is_observed(name):
    options, moves = CLEARED[name]
    env = made(name, goal=Goal(clear=True, moves=len(moves) + 1), **options)
    check_env(env, skip_render_check=True)
    first, info = env.reset(seed=1)
    assert (first["goal"][0] > 0, first["goal"][-1], info["is_success"]) == (True, len(moves) + 1, False)
    last, info = played_out(env, name)
    assert (last["goal"][0], info["is_success"]) == (0, True)


@each_of_the_five
def test_one_episode_may_have_a_goal(name):
    env = made(name)
    observation, _ = env.reset(seed=1, options={"goal": Goal(clear=True), **CLEARED[name][0]})
    assert "goal" not in observation
    assert played_out(env, name)[1]["is_success"]
    assert "is_success" not in env.reset()[1]


def test_given_pieces_and_a_fanned_table_are_observed():
    assert made("tetris", pieces="IOT", goal=Goal(lines=1)).reset()[0]["coming"][:3, 0].tolist() == [2, 3, 0]
    assert made("mahjong", board="b1/b1/b1", goal=Goal(clear=True)).reset()[0]["tiles"][:4].tolist() == [1, 1, 1, 0]


def test_the_word_to_spell_is_observed_in_its_alphabet():
    env = made("letters", spell=["żaba", "kot"])
    assert env.reset(seed=1)[0]["word"][:5].tolist() == [27, 1, 2, 1, 0]
    assert played_out(env, "letters")[1]["is_success"]


def test_a_vector_of_tetromino_games_honours_a_goal():
    envs = gymnasium.make_vec("nbgames/Tetris-v0", 2, goal=Goal(lines=1), **CLEARED["tetris"][0])
    envs.reset(seed=1)
    _, _, over, _, info = envs.step([4, 0])
    assert (over.tolist(), info["is_success"].tolist()) == ([True, False], [True, False])


def test_an_own_games_goal_is_observed_and_ends_an_episode():
    env = nbgames.envs.make(Game2048, goal=Goal(score=4, moves=30))
    (observation, info), over = env.reset(seed=1), False
    assert (observation["goal"].tolist(), info["is_success"]) == ([0, 4, 0, 0, 30], False)
    while not over:
        observation, _, over, _, info = env.step(info["action_mask"].argmax())
    assert (observation["goal"][1], info["is_success"], observation in env.observation_space) == (0, True, True)
