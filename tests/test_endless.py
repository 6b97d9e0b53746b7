"""Endless iterables and huge counts meet a limit, and a finite iterator serves every game."""

import io
import pickle
from itertools import cycle, islice, repeat

import gymnasium
import numpy as np
import pytest
from tqdm import tqdm

import nbgames.envs  # noqa: F401
from nbgames import Replay, agents, registry
from nbgames.agents import results
from nbgames.history import replay
from nbgames.rules import BoardError, IllegalActionError, grid
from nbgames.rules.banana import board as banana_board
from nbgames.rules.letters import deal as letter_deal
from nbgames.rules.letters import sources
from nbgames.rules.tetromino import bag as tetromino
from tests.games import SAMPLES, a_move, each_of_the_five, new

LIMIT = 1000
WITH_PIECES = [name for name, sample in SAMPLES.items() if sample.pieces]


@pytest.fixture(autouse=True)
def _low_limits(monkeypatch):
    for module in tetromino, banana_board, letter_deal:
        monkeypatch.setattr(module, "MAX_PIECES", LIMIT)
    monkeypatch.setattr(tetromino, "MAX_ENTRIES", 2 * LIMIT)
    monkeypatch.setattr(sources, "MAX_ENTRIES", LIMIT)
    monkeypatch.setattr(grid, "MAX_BOARD_CHARACTERS", LIMIT)
    monkeypatch.setattr(replay, "MAX_ACTIONS", LIMIT)
    monkeypatch.setattr(results, "MAX_RESULTS", LIMIT)


def endless(items):
    """Like `cycle`, but a reader with no limit fails the test and does not fill the memory."""
    yield from islice(cycle(items), 10 * LIMIT)
    pytest.fail("it was read far past its limit")


class Endless:
    """An iterable that is not an iterator."""

    def __init__(self, items):
        self.items = items

    def __iter__(self):
        return endless(self.items)


def env_id(name):
    return registry.find(name).env_id


# Each way into a game gives the starting positions of two games with seed 7.


def by_widget(name, **options):
    with registry.find(name).widget_class()(7, **options) as widget:
        first = widget.snapshot()
        widget.restart()
        return [first, widget.snapshot()]


def by_evaluate(name, **options):
    seen = []
    agents.evaluate(lambda game: seen.append(game) or a_move(game), name, [7, 7], 1, peek=True, **options)
    return seen


def by_make(name, **options):
    env = gymnasium.make(env_id(name), **options)
    env.reset(seed=7)
    twin = pickle.loads(pickle.dumps(env))
    twin.reset(seed=7)
    return [env.game, twin.game]


def by_make_vec(name, **options):
    envs = gymnasium.make_vec(env_id(name), 1, "sync", **options)
    again = gymnasium.make_vec(envs.envs[0].spec, 2, "sync")
    again.reset(seed=[7, 7])
    return list(again.get_attr("game"))


def by_reset(name, **options):
    gymnasium.make(env_id(name)).reset(options=options)


WAYS = [by_widget, by_evaluate, by_make, by_make_vec]


@pytest.mark.parametrize("way", [new, by_reset, *WAYS])
@pytest.mark.parametrize("kind", [endless, Endless])
def test_endless_pieces_meet_the_limit(way, kind):
    for name in WITH_PIECES:
        with pytest.raises(ValueError, match=r"at most 1,000 pieces.*islice"):
            way(name, pieces=kind(SAMPLES[name].pieces))
    with pytest.raises(ValueError, match="at most 2,000 entries of pieces"):
        way("tetris", pieces=kind(["", " "]))


@pytest.mark.parametrize("way", [new, *WAYS])
@pytest.mark.parametrize("entry", ["cat", "", []])
def test_endless_words_meet_the_limit(way, entry):
    with pytest.raises(ValueError, match="at most 1,000 entries"):
        way("letters", words=endless([entry]))


@each_of_the_five
@pytest.mark.parametrize("way", WAYS)
def test_an_endless_board_meets_the_limit(name, way):
    with pytest.raises(BoardError, match="at most 1,000 rows"):
        way(name, board=endless([""]))


@each_of_the_five
@pytest.mark.parametrize("way", WAYS)
def test_a_finite_iterator_serves_every_game(name, way):
    given = {"board": SAMPLES[name].board.splitlines()}
    given |= {"pieces": SAMPLES[name].pieces} if name in WITH_PIECES else {}
    given |= {"words": ["date", "led"]} if name == "letters" else {}
    generators = {key: (item for item in items) for key, items in given.items()}
    assert way(name, **generators) == [new(name, **given)] * 2


@pytest.mark.parametrize("way", [by_widget, by_evaluate])
def test_an_iterable_that_cannot_be_copied_serves_every_game(way):
    for pieces in dict.fromkeys("SZ").keys(), tqdm((kind for kind in "SZ"), disable=True):
        assert way("tetris", pieces=pieces) == [new("tetris", pieces="SZ")] * 2


def test_separators_in_a_text_count_towards_no_limit():
    assert new("tetris", pieces="I,   " * LIMIT) == new("tetris", pieces="I" * LIMIT)


def test_a_replay_takes_a_long_list_but_no_endless_actions():
    with pytest.raises(ValueError, match="at most 1,000 actions"):
        Replay(new("tetris"), endless(["left"]))
    assert len(Replay(new("tetris"), repeat("left", LIMIT))) == LIMIT + 1
    assert len(Replay(new("tetris"), ["left"] * 2 * LIMIT)) == 2 * LIMIT + 1


def test_results_and_workers_have_a_limit():
    with pytest.raises(ValueError, match="at most 1,000 results"):
        agents.Comparison(endless([agents.Result("best", "tetris", ())]))
    with pytest.raises(ValueError, match="n_jobs must be at most 10,000"):
        agents.evaluate(a_move, "tetris", n_jobs=10**30)


def test_a_compiled_vector_environment_reads_no_more_than_it_needs():
    envs = gymnasium.make_vec(env_id("tetris"), 2, pieces=iter("SZ"))
    envs.reset(seed=range(2))
    envs.reset(options={"pieces": iter("IO"), "reset_mask": iter([False, True])})
    assert [envs.snapshot(index).piece.kind for index in range(2)] == ["S", "I"]
    with pytest.raises(ValueError, match="at most 1,000 pieces"):
        envs.reset(options={"pieces": endless("SZ")})
    for mask in endless([True]), range(10**15):
        with pytest.raises(ValueError, match="reset_mask must be 2 booleans"):
            envs.reset(options={"reset_mask": mask})
    with pytest.raises(ValueError, match="one for each of the 2 games, not more"):
        envs.reset(seed=range(10**30))
    with pytest.raises(IllegalActionError, match="2 whole numbers, not range"):
        envs.step(range(10**15))


def test_too_many_compiled_games_are_refused():
    with pytest.raises(ValueError, match="num_envs must be at most 1,000,000"):
        gymnasium.make_vec(env_id("tetris"), 1_000_001)


def test_make_vec_takes_wrappers_and_its_own_spec():
    envs = gymnasium.make_vec(env_id("banana"), 2, "sync", wrappers=[gymnasium.wrappers.FlattenObservation], moves=3)
    again = gymnasium.make_vec(envs.spec)
    assert np.array_equal(envs.reset(seed=0)[0], again.reset(seed=0)[0])
    assert again.get_attr("game")[1].moves == 3


@pytest.mark.parametrize("way", WAYS)
def test_an_open_file_of_pieces_serves_every_game(way):
    assert way("tetris", pieces=io.StringIO("I\r\nO\r\n")) == [new("tetris", pieces="IO")] * 2


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_open_word_file_serves_every_game(way, encoding):
    games = way("letters", words=io.BytesIO("cat\r\ndog\r\n".encode(encoding)))
    assert [set(game.dictionary) for game in games] == [{"CAT", "DOG"}] * 2
