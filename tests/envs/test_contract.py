"""What every environment promises, held against the plain rules."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import nbgames.envs
from nbgames import GridGame, agents, registry
from nbgames.rules import BoardError, IllegalActionError
from nbgames.rules.engine import engine
from nbgames.rules.falling import FallingGame
from nbgames.rules.tetromino.settings import HOUSE_RULES
from tests.games import CLASSICS, FALLING, FOR_TWO, GRID_GAMES, SMALL, each_game, finish, new, opponent, rules_of

BY_PLACEMENT = {"actions": "placements"}
VARIANTS = {
    "blockdrop": {},
    "blockdrop-placements": BY_PLACEMENT,
    "tetris": {},
    "tetris-features": {**BY_PLACEMENT, "features": True},
    "tetris-house": {"rows": 8, "columns": 5, "preview": 3, "hold": True, "bag": True, "ghost": True},
    "blockdrop-house": {**BY_PLACEMENT, "rows": 6, "hold": True, "features": True, "observations": "planes"},
    "banana": {},
    "banana-boosters": {"working_boosters": True},
    "banana-features": {"features": True},
    "mahjong": {},
    "mahjong-planes": {"observations": "planes", "features": True},
    "letters": {},
    "letters-placements": BY_PLACEMENT,
    "LightsOut": {"flips": 1},
    "Game2048": {},
    "Snake": {},
    **{name: SMALL.get(name, {}) for name in CLASSICS if name not in FOR_TWO},  # those have suites of their own
    "classics.Sokoban": {},  # all of its levels must fit one observation
}
BOARDS = {
    "blockdrop": "IIIIIIIII.",
    "tetris": "IIIIIIIII.",
    "banana": "a12 . . . . . b1024",
    "mahjong": "b1/d2 d2/b1 b1/d2",
    "letters": "DA*É.......",
}


@pytest.fixture(params=[pytest.param(key, marks=[pytest.mark.slow] * (key in CLASSICS)) for key in VARIANTS])
def env(request):
    name = request.param.partition("-")[0]
    with nbgames.envs.make(rules_of(name), **VARIANTS[request.param]) as made:
        made.action_space.seed(0)
        yield made


def by_key(env):
    return isinstance(env.game, FallingGame) and isinstance(env.actions[0], str)


def rules_actions(env):
    game = env.game
    return engine(game).whole_moves() if isinstance(game, FallingGame) and not by_key(env) else game.legal_actions()


def play(env, steps):
    """The steps of a seeded random player, through the ends of episodes."""
    rng, seen = np.random.default_rng(0), []
    for _ in range(steps):
        seen.append(env.step(rng.choice(np.flatnonzero(env.action_masks()))))
        if seen[-1][2]:
            seen.append(env.reset())
    return seen


@pytest.mark.filterwarnings("error::UserWarning")
def test_it_passes_gymnasiums_checker(env):
    check_env(env)


def test_an_episode_follows_the_rules_step_for_step(env):
    observation, info = env.reset(seed=0)
    twin = env.game.copy()
    of_rules = ("working_boosters", "flips", "mines", "puzzle", "text", *HOUSE_RULES)
    assert twin == type(twin)(0, **{key: value for key, value in env.spec.kwargs.items() if key in of_rules})
    total, over = 0, False
    while True:
        legal = {env.action_number(action): action for action in rules_actions(env)}
        assert np.flatnonzero(info["action_mask"]).tolist() == sorted(legal)
        assert np.array_equal(env.action_masks(), info["action_mask"] == 1)
        assert observation in env.observation_space
        if over or twin.moves_made == 300:
            break
        number = env.action_space.sample(info["action_mask"])
        observation, reward, over, truncated, info = env.step(number)
        twin.act(legal[number])
        if by_key(env):
            twin.advance(twin.interval)
        twin.advance(getattr(twin, "tick_ms", None) or 0)
        total += reward
        assert env.game == twin
        assert (over, truncated, info["illegal"]) == (twin.status != "playing", False, False)
        assert total == info["score"] == twin.score


def test_the_mask_says_which_steps_are_taken_and_an_illegal_one_changes_nothing(env):
    env.reset(seed=1)
    play(env, 5)
    observation, mask, game = env.observe(env.game), env.action_masks(), env.game
    for number in range(env.action_space.n):
        trial = copy.copy(env)
        trial._game = game.copy()
        after, reward, over, _, info = trial.step(number)
        assert info["illegal"] == (not mask[number]) == (trial.game == game)
        if info["illegal"]:
            assert (reward, over) == (0, False)
            assert data_equivalence(after, observation, exact=True)


@pytest.mark.parametrize("name", ["tetris", "banana", "mahjong", "letters"])
def test_an_illegal_action_can_end_the_episode(name):
    env = nbgames.envs.make(name, on_illegal="terminate", **BY_PLACEMENT if name in FALLING else {})
    env.reset(seed=0)
    assert env.step(env.action_masks().argmax())[2] is False
    before = env.game.copy()
    _, reward, over, truncated, info = env.step(env.action_masks().argmin())
    assert (reward, over, truncated, info["illegal"], env.game) == (0, True, False, True, before)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("tetris", {"observations": "plane"}, 'observations must be "dict" or "planes", not \'plane\''),
        ("banana", {"on_illegal": True}, 'on_illegal must be "ignore" or "terminate", not True'),
        ("letters", {"features": True}, 'need actions="placements"'),
        ("Snake", {"features": True}, "only the five built-in games have features"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(name, options, message):
    with pytest.raises(ValueError, match=message):
        nbgames.envs.make(rules_of(name), **options)


def test_any_game_of_its_rules_can_be_observed_and_no_other(env):
    with pytest.raises(TypeError, match="expected a rules game of"):
        env.observe(new("tetris" if env.name == "banana" else "banana"))
    other = copy.deepcopy(env)
    observation, _ = other.reset(seed=8)
    assert data_equivalence(env.observe(other.game), observation, exact=True)


def test_an_assigned_generator_deals_the_next_episode(env):
    env.reset(seed=0)
    env.np_random = np.random.default_rng(7)
    env.reset()
    assert env.game.seed == np.random.default_rng(7).integers(2**63)


def test_after_the_end_every_step_is_illegal(env):
    env.reset(seed=2)
    if isinstance(env.game, GridGame):
        finish(env.game)
    while env.game.status == "playing":
        env.step(np.flatnonzero(env.action_masks())[-1])
    ended = env.game.copy()
    _, reward, over, _, info = env.step(0)
    assert (reward, over, info["illegal"], env.game) == (0, True, True, ended)


@pytest.mark.parametrize("action", [-1, 10**6, 1.0, True, "left", None, np.array([0])])
def test_what_is_not_in_the_action_space_is_refused(action):
    env = gymnasium.make("nbgames/Tetris-v0")
    env.reset(seed=0)
    before = env.game.copy()
    with pytest.raises(IllegalActionError, match="an action must be"):
        env.step(action)
    assert env.game == before


def test_nothing_hidden_is_observed(env):
    env.reset(seed=3)
    for _ in range(4):
        play(env, 1)
        for seed in range(3):
            assert data_equivalence(env.observe(env.game.sample_hidden(seed)), env.observe(env.game), exact=True)


def test_a_copy_has_the_same_future_in_later_episodes_too(env):
    env.reset(seed=4)
    play(env, 3)
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    steps = 200 if isinstance(env.game, GridGame) else 100 if by_key(env) else 45
    is_seldom_ended = env.game.name in ("LightsOut", "Maze", "Sliding Puzzle", "Sokoban", "Sudoku")  # by random play
    steps = 20 if is_seldom_ended else steps
    future = [*play(env, steps), env.reset()]
    assert len(future) > steps + 1 or is_seldom_ended
    for twin in twins:
        assert data_equivalence([*play(twin, steps), twin.reset()], future, exact=True)


def test_a_seed_begins_a_fixed_series_of_different_games(env):
    env.reset(seed=np.int64(0))
    seeds = [env.game.seed]
    for _ in range(2):
        env.reset()
        seeds.append(env.game.seed)
    assert seeds == [0, 1639872722902252133, 8352308266435997183]


five_only = pytest.mark.parametrize("env", [key for key in VARIANTS if key not in GRID_GAMES], indirect=True)


@five_only
def test_reset_starts_from_a_board_for_one_episode(env):
    board, rules = BOARDS[env.name], engine(env._example).house_rules
    board = board[-rules["columns"] :] if "columns" in rules else board
    observation, _ = env.reset(seed=0, options={"board": board})
    assert env.game.board == type(env.game)(board=board, **rules).board
    assert observation in env.observation_space
    env.reset()
    assert env.game.board == type(env.game)(env.game.seed, **rules).board


@five_only
def test_a_refused_reset_changes_nothing(env):
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    with pytest.raises(BoardError):
        env.reset(options={"board": "?"})
    with pytest.raises(ValueError, match="'bord' is not an option of reset; use board"):
        env.reset(seed=1, options={"bord": ""})
    assert env.game == twin.game
    assert data_equivalence(env.reset(), twin.reset(), exact=True)


def test_it_must_be_reset_first(env):
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.action_masks()


def test_a_policy_plays_as_an_agent(env):
    def last(observation, mask):
        assert observation in env.observation_space
        return np.flatnonzero(mask)[-1]

    env.reset(seed=5)
    assert env.action_number(env.as_agent(last)(env.game)) == np.flatnonzero(env.action_masks())[-1]
    result = agents.evaluate(env.as_agent(last), type(env.game), [5], 5, **env._options)
    assert (result.agent, result.outcomes[0].moves) == ("last", 5)


@each_game
def test_it_renders_as_text_and_as_pixels(name):
    options = SMALL.get(name, {}) | opponent(name)
    text, pixels = (nbgames.envs.make(name, render_mode=mode, **options) for mode in ("ansi", "rgb_array"))
    for env in text, pixels:
        env.reset(seed=0)
    first = pixels.render()
    for env in text, pixels:
        play(env, 1 if name in CLASSICS else 2)  # a second step could take the first back
    assert (text.render() == str(text.game)) == (name != "mahjong")
    assert (pixels.render().shape, pixels.render().dtype) == (first.shape, np.uint8)
    assert not np.array_equal(pixels.render(), first)


def test_mahjong_as_text_hides_the_covered_tiles():
    env = nbgames.envs.make("mahjong", render_mode="ansi", board="b1/d2/east d2/b1 east/b1 d2 east")
    env.reset(seed=0)
    assert "?/?/east ?/b1 ?/b1 d2 east" in " ".join(env.render().split())


@pytest.mark.parametrize("name", registry.GAMES)
def test_make_vec_plays_the_same_games_as_single_environments(name):
    envs, single = gymnasium.make_vec(registry.find(name).env_id, 3), gymnasium.make(registry.find(name).env_id)
    _, info = envs.reset(seed=10)
    single.reset(seed=12)
    for _ in range(5):
        actions = info["action_mask"].argmax(axis=1)
        observations, rewards, _, _, info = envs.step(actions)
        observation, reward, *_ = single.step(actions[2])
        assert observations in envs.observation_space
        assert rewards[2] == reward
        assert all(np.array_equal(observations[key][2], observation[key]) for key in observation)
