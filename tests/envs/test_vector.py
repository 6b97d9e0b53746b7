"""What all compiled vector environments share, held to Gymnasium's `SyncVectorEnv`."""

import copy
import io
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import SyncVectorEnv

import nbgames.envs
from nbgames import registry
from nbgames.rules import Goal, IllegalActionError, TetrisGame

SOME = np.array([True, False, True, False])
PLACEMENTS = {"actions": "placements", "features": True}
WELL = {"pieces": "IO", "board": ["####..####"] * 8, "max_episode_steps": 30}
WELLS = {"pieces": "SZS"}, {"board": ["#########."] * 20}, {"pieces": "L", "level": 4}
BUNCHES = [("bar", "a", 12), ("square", "b", 3)]
BANANA = {"pieces": BUNCHES[::-1] * 2}, {"board": ["a1 b1 c1 d1 e1 f1 g1"] * 10}, {"moves": 2, "pieces": BUNCHES}
TABLES = {"board": "b1/d2 . d2/b1 b1/d2"}, {"tray_size": 3, "time_limit": None}, {"board": None, "time_limit": 9}
# The game, its options, and those of three resets.
CASES = {
    "tetris": ("tetris", WELL, WELLS),
    "tetris-placements": ("tetris", WELL | PLACEMENTS, WELLS),
    "tetris-bag": ("tetris", WELL | PLACEMENTS | {"bag": True, "ghost": True, "rows": 20}, WELLS),
    "blockdrop-preview": ("blockdrop", WELL | {"bag": False, "preview": 1, "hold": False}, WELLS),
    "tetris-blind": ("tetris", WELL | {"preview": 0}, WELLS),
    "blockdrop-planes": ("blockdrop", WELL | {"observations": "planes"}, WELLS),
    "blockdrop-terminate": (
        "blockdrop",
        WELL | PLACEMENTS | {"on_illegal": "terminate", "max_episode_steps": 3},
        WELLS,
    ),
    "banana": ("banana", {"pieces": BUNCHES, "moves": 9, "max_episode_steps": 16}, BANANA),
    "banana-all": (
        "banana",
        {"working_boosters": True, "features": True, "observations": "planes", "max_episode_steps": 9},
        BANANA,
    ),
    "mahjong": ("mahjong", {"features": True, "max_episode_steps": 12}, TABLES),
    "mahjong-all": (
        "mahjong",
        {"max_tiles": 48, "observations": "planes", "on_illegal": "terminate", "max_episode_steps": 2},
        TABLES,
    ),
}
each_compiled = pytest.mark.parametrize("name", [name for name, entry in registry.GAMES.items() if entry.vector_env])


def make(name, count, **options):
    return gymnasium.make_vec(registry.find(name).env_id, count, **options)


def both(name, **options):
    fast, plain = make(name, 4, **options), make(name, 4, vectorization_mode="sync", **options)
    assert not isinstance(fast, SyncVectorEnv)
    return fast, plain


def alike(fast, plain, act):
    """What `act` gives for the compiled games, which must be just what it gives for the plain ones."""
    result = act(fast)
    assert data_equivalence(result, act(plain), exact=True)
    return result


@pytest.mark.parametrize("case", CASES)
def test_it_returns_just_what_a_sync_vector_env_does(case):
    name, options, (first, second, third) = CASES[case]
    fast, plain = both(name, **options)
    assert (fast.observation_space, fast.action_space) == (plain.observation_space, plain.action_space)
    fast.action_space.seed(0)
    resets = [(0, {}), (None, first | {"reset_mask": SOME}), ([5, None, 2**70, 5], second), (None, third)]
    ends = np.zeros(3, int)
    for seed, extra in resets:
        alike(fast, plain, lambda envs: envs.reset(seed=seed, options=dict(extra)))  # noqa: B023
        for count in range(40):
            if count % 13 == 0:
                assert fast.get_attr("game") == plain.get_attr("game")
            actions = fast.action_space.sample()
            step = alike(fast, plain, lambda envs: envs.step(actions))  # noqa: B023
            assert step[0] in fast.observation_space
            ends += step[2].sum(), step[3].sum(), step[4]["illegal"].sum()
    assert ends[:2].all()
    assert ends[2] or isinstance(fast.actions[0], str)


@each_compiled
def test_a_partial_reset_leaves_the_other_games_even_if_they_have_ended(name):
    fast, plain = both(name, max_episode_steps=1)
    for act in (
        lambda envs: envs.reset(seed=3),
        lambda envs: envs.step(np.zeros(4, int)),
        lambda envs: envs.reset(seed=9, options={"reset_mask": SOME}),
        lambda envs: envs.step(np.zeros(4, int)),
    ):
        alike(fast, plain, act)
    assert fast.reset(options={"reset_mask": SOME})[1]["_score"].tolist() == SOME.tolist()


@each_compiled
def test_call_and_get_attr_answer_for_each_game(name):
    fast, plain = both(name, render_mode="ansi")
    assert fast.get_attr("render_mode") == ("ansi",) * 4
    alike(fast, plain, lambda envs: envs.reset(seed=1))
    alike(fast, plain, lambda envs: envs.call("action_masks"))
    assert fast.call("action_number", action=fast.actions[3]) == (3,) * 4
    for attribute in "game", "render", "actions", "np_random_seed", "observation_space":
        assert fast.get_attr(attribute) == plain.get_attr(attribute)
    with pytest.raises(AttributeError, match="nothing"):
        fast.get_attr("nothing")


@pytest.mark.filterwarnings("error")
def test_set_attr_takes_effect():
    envs = make("mahjong", 2)
    envs.reset(seed=0)
    envs.set_attr("level", [1, 2])
    envs.set_attr("render_mode", "ansi")
    assert envs.get_attr("level") == (1, 2)
    assert ["tray [" in text for text in envs.render()] == [True, True]
    with pytest.raises(ValueError, match="one for each of the 2 games, not 3"):
        envs.set_attr("level", [1, 2, 3])


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda envs: envs.envs[1].reset(seed=5), AttributeError),
        (lambda envs: envs.call("step", 0), ValueError),
        (lambda envs: envs.call("reset", seed=5), ValueError),
        (lambda envs: envs.set_attr("metadata", {}), ValueError),
        (lambda envs: envs.reset(seed=5, options={"goal": Goal(score=3), "reset_mask": SOME}), ValueError),
    ],
    ids=["envs", "step", "reset", "set_attr", "goal"],
)
def test_what_compiled_games_cannot_do_is_refused_and_changes_nothing(change, error):
    fast, plain = both("mahjong", max_episode_steps=2)
    alike(fast, plain, lambda envs: envs.reset(seed=0))
    with pytest.raises(error, match='give make_vec vectorization_mode="sync"'):
        change(fast)
    for _ in range(4):  # into the next episode, whose seeds must be the same too
        alike(fast, plain, lambda envs: envs.step(np.zeros(4, int)))
    change(plain)  # the advice works


@each_compiled
def test_the_spec_of_an_environment_makes_many(name):
    env = nbgames.envs.make(name)
    assert not isinstance(gymnasium.make_vec(env.spec, 2), SyncVectorEnv)
    flat = gymnasium.wrappers.FlattenObservation(env)
    assert gymnasium.make_vec(flat.spec, 2, "sync").reset()[0].ndim == 2


@pytest.mark.parametrize("options", [{}, {"goal": Goal(lines=1)}], ids=["compiled", "with a goal"])
def test_an_iterator_serves_every_game_and_the_spec(options):
    envs = make("tetris", 2, pieces=(kind for kind in "SZ"), **options)
    envs.reset(seed=[7, 7])
    assert envs.get_attr("game") == (TetrisGame(7, pieces="SZ", **options),) * 2
    if not options:
        again = gymnasium.make_vec(pickle.loads(pickle.dumps(envs)).spec)
        again.reset(seed=[7, 7])
        assert again.get_attr("game") == envs.get_attr("game")


def test_single_environments_refuse_to_share_an_iterator_or_an_open_file():
    for name, option, value in [
        ("tetris", "pieces", iter("SZ")),
        ("mahjong", "board", iter(["b1 b1 b1"])),
        ("letters", "words", iter(["cat"])),
        ("letters", "spell", io.StringIO("cat")),
    ]:
        with pytest.raises(ValueError, match=r"serves only one environment\. For several, give a list or a path"):
            make(name, 2, vectorization_mode="sync", **{option: value})


def test_actions_may_come_from_a_generator_or_an_array_of_objects():
    fast, plain = both("mahjong")
    alike(fast, plain, lambda envs: envs.reset(seed=0))
    alike(fast, plain, lambda envs: envs.step(tile for tile in range(4)))
    alike(fast, plain, lambda envs: envs.step(np.array([2, 5, 7, 8], object)))


@each_compiled
@pytest.mark.parametrize("seed", [None, ["a", "b", "c", "d"]], ids=["before a reset", "after one"])
def test_an_assigned_generator_deals_the_next_episodes(name, seed):
    fast, plain = both(name, max_episode_steps=1)
    if seed:
        alike(fast, plain, lambda envs: envs.reset(seed=seed))
    fast.np_random = np.random.default_rng(7)
    plain.set_attr("np_random", np.random.default_rng(7))
    if seed:
        assert fast.snapshot().seed == "a"
    else:
        alike(fast, plain, lambda envs: envs.reset())
    for _ in range(2):
        alike(fast, plain, lambda envs: envs.step(np.zeros(4, int)))
    assert fast.get_attr("game") == plain.get_attr("game")
    assert (fast.snapshot().seed == np.random.default_rng(7).integers(2**63)) == bool(seed)


@each_compiled
def test_what_only_plain_games_can_do_gets_a_sync_vector_env(name, monkeypatch):
    assert isinstance(make(name, 2, goal=Goal(score=9)), SyncVectorEnv)
    assert make(name, 2, render_mode="ansi_list").render_mode == "ansi_list"
    monkeypatch.setattr(nbgames.envs.vector, "has_numba", lambda: False)
    with pytest.warns(UserWarning, match="without numba these games step as plain ones"):
        assert isinstance(make(name, 2, max_episode_steps=5), SyncVectorEnv)


@pytest.mark.parametrize("case", ["tetris", "blockdrop-terminate", "banana", "mahjong"])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_has_the_same_future(case, duplicate):
    envs = make(CASES[case][0], 3, **CASES[case][1])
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
