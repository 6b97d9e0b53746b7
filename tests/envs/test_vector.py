"""The compiled vector environments, held to the plain engine."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import nbgames.envs  # noqa: F401
from nbgames import agents, registry
from nbgames.rules import IllegalActionError, RowsCleared
from tests.agents.wells import ragged_well

GAMES = pytest.mark.parametrize("name", ["tetris", "blockdrop"])
MODES = pytest.mark.parametrize("mode", [{}, {"actions": "placements", "features": True}], ids=["keys", "placements"])


def make(name, count, **options):
    return gymnasium.make_vec(registry.find(name).env_id, count, **options)


def follow_the_rules(name, by_key, wells, steps):
    """Play random actions in awkward wells, in both engines. Returns what happened."""
    envs, rng, happened = make(name, 8, actions="keys" if by_key else "placements"), np.random.default_rng(0), set()
    for well in range(wells):
        options = {"board": ragged_well(well), "level": well % 3 + 1}
        envs.reset(seed=8 * well, options=options)
        games = [registry.find(name).rules_class()(8 * well + index, **options) for index in range(8)]
        for _ in range(steps):
            playing = [(index, game) for index, game in enumerate(games) if game.status == "playing"]
            numbers, chosen = np.zeros(8, int), {}
            for index, game in playing:
                legal = game.legal_actions() if by_key else game.placements()
                assert [envs.actions[number] for number in np.flatnonzero(envs.action_masks()[index])] == legal
                chosen[index] = "rotate" if by_key and rng.random() < 0.3 else legal[rng.integers(len(legal))]
                numbers[index] = envs.action_number(chosen[index])
            _, rewards, over, _, _ = envs.step(numbers)
            for index, game in playing:
                score, piece = game.score, game.piece
                events = game.act(chosen[index])
                if chosen[index] == "rotate":
                    happened.add(("kick", game.piece.x - piece.x, game.piece.y - piece.y))
                events += game.advance(game.interval) if by_key else []
                happened |= {min(len(event.rows), 5) for event in events if isinstance(event, RowsCleared)}
                happened.add(game.status)
                assert envs.snapshot(index) == game
                assert (rewards[index], over[index]) == (game.score - score, game.status == "lost")
    return happened


@GAMES
def test_keys_do_what_they_do_in_the_rules(name):
    happened = follow_the_rules(name, True, wells=30, steps=16)
    assert {"lost", 1, 2, 5, ("kick", -1, 0), ("kick", 1, 0), ("kick", 0, 1)} <= happened


@GAMES
def test_placements_do_what_they_do_in_the_rules(name):
    assert {"lost", 1, 2, 5} <= follow_the_rules(name, False, wells=30, steps=3)


@pytest.mark.slow
@GAMES
def test_every_kick_and_every_clear_does_what_it_does_in_the_rules(name):
    happened = follow_the_rules(name, True, wells=400, steps=25) | follow_the_rules(name, False, wells=400, steps=4)
    kicks = registry.find(name).rules_class().settings.kicks
    assert {1, 2, 3, 4, 5, *(("kick", *kick) for kick in kicks)} <= happened


@GAMES
def test_a_long_game_scores_as_in_the_rules_through_many_levels(name):
    envs, game = make(name, 1, actions="placements", features=True), registry.find(name).rules_class()(1)
    observation, _ = envs.reset(seed=1)
    for _ in range(300):
        number = np.where(envs.action_masks(), observation["features"] @ agents.WEIGHTS["dt20"], -np.inf).argmax()
        observation, *_ = envs.step([number])
        game.act(envs.actions[number])
    assert game.level > 10
    assert envs.snapshot() == game


@GAMES
@MODES
def test_it_returns_just_what_a_sync_vector_env_does(name, mode):
    options = {**mode, "pieces": "IO", "board": ["####..####"] * 8, "max_episode_steps": 30}
    fast, plain = make(name, 4, **options), make(name, 4, vectorization_mode="sync", **options)
    assert (fast.observation_space, fast.action_space) == (plain.observation_space, plain.action_space)
    fast.action_space.seed(0)
    resets = [
        (0, {}),
        (None, {"pieces": "SZS", "reset_mask": np.array([True, False, True, False])}),
        ([5, None, 2**70, 5], {"board": ["#########."] * 20}),
        (None, {"pieces": "L", "level": 4}),
    ]
    ends = np.zeros(2, int)
    for seed, extra in resets:
        started, expected = fast.reset(seed=seed, options=dict(extra)), plain.reset(seed=seed, options=dict(extra))
        assert data_equivalence(started[0], expected[0], exact=True)
        for _ in range(70):
            actions = fast.action_space.sample()
            step = fast.step(actions)
            assert data_equivalence(step, plain.step(actions), exact=True)
            assert step[0] in fast.observation_space
            ends += step[2].sum(), step[3].sum()
        assert [fast.snapshot(index) for index in range(4)] == [env.unwrapped.game for env in plain.envs]
    assert ends.all()


@MODES
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_has_the_same_future(mode, duplicate):
    envs = make("blockdrop", 3, **mode)
    envs.reset()
    twin, actions = duplicate(envs), [envs.action_space.sample() for _ in range(100)]
    assert data_equivalence([envs.step(some) for some in actions], [twin.step(some) for some in actions], exact=True)


@pytest.mark.parametrize(
    ("actions", "message"),
    [([0, 5], r"actions\[1\] must be from 0 to 4, not 5"), ([-1, 0], "not -1"), ([0], "shape"), ([0.5, 1], "float64")],
)
def test_actions_outside_the_space_are_refused_before_any_game_moves(actions, message):
    envs = make("tetris", 2)
    envs.reset(seed=0)
    before = envs.snapshot()
    with pytest.raises(IllegalActionError, match=message):
        envs.step(actions)
    assert envs.snapshot() == before


def test_a_refused_reset_changes_nothing():
    envs = make("tetris", 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=0, options={"pieces": "IOT"})
    before = envs.snapshot()
    for bad in {"seed": [1]}, {"options": {"pieces": "Q"}}, {"options": {"reset_mask": [1, 0]}}:
        with pytest.raises(ValueError, match="one for each|not a piece|2 booleans"):  # noqa: RUF043
            envs.reset(**bad)
        assert envs.snapshot() == before


def test_it_renders_each_game():
    envs = make("tetris", 2, render_mode="ansi")
    envs.reset(seed=0)
    assert envs.render() == tuple(str(registry.find("tetris").rules_class()(seed)) for seed in (0, 1))


def test_gymnasiums_statistics_wrapper_reports_the_scores():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(make("tetris", 2))
    envs.reset(seed=0)
    while not (step := envs.step(np.array([4, 0])))[2][0]:
        pass
    assert step[4]["episode"]["r"][0] == step[4]["score"][0] > 0
