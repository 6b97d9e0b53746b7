"""What a Python in the browser lacks: numba, threads and file locks."""

import asyncio
import json
import sys
import threading

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import nbgames.envs
from nbgames import _extras, agents
from nbgames.agents.running import calls, dispatch
from nbgames.envs.tetromino import env as tetromino_env
from nbgames.history import progress
from nbgames.history.progress import Progress, ProgressFile
from nbgames.rules.errors import FormatError
from nbgames.session import keeper


@pytest.fixture
def _no_threads(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(calls, "_loop", calls._loop.__wrapped__)  # an earlier test may have left one running
    monkeypatch.setattr(dispatch, "IN_BROWSER", True)
    monkeypatch.setattr("nbgames.agents.progress.IN_BROWSER", True)


def test_a_missing_package_is_not_to_be_had_from_pip(monkeypatch):
    monkeypatch.setattr(_extras, "IN_BROWSER", True)
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(ModuleNotFoundError, match="needs numba, which this Python in the browser") as error:
        agents.research_lines("bcts")
    assert "pip" not in str(error.value)


@pytest.mark.parametrize("name", ["tetris", "blockdrop"])
def test_placements_step_by_the_plain_rules_as_they_do_compiled(name, monkeypatch):
    def episodes():
        env, dice, seen = nbgames.envs.make(name, actions="placements", features=True), np.random.default_rng(0), []
        for seed in range(4):
            seen.append(env.reset(seed=seed))
            while env.game.end_reason is None:
                seen.append(env.step(dice.integers(40)))  # some are illegal
        return seen

    compiled = episodes()
    monkeypatch.setattr(tetromino_env, "has_numba", lambda: False)
    monkeypatch.setattr(tetromino_env, "kernels", None)
    assert data_equivalence(tuple(episodes()), tuple(compiled), exact=True)


@pytest.mark.usefixtures("_no_threads")
def test_a_time_limit_stops_an_agent_that_loops_or_waits():
    def loops(game):
        while True:
            pass

    async def waits(game):
        await asyncio.sleep(3600)

    players, tracer = [loops, waits, agents.random(0)], sys.gettrace()
    results = agents.evaluate(players, "tetris", [0], 2, 2, move_timeout=0.5, on_error="forfeit", progress=False)
    errors = [results[label].outcomes[0].error for label in results]
    assert errors == ["TimeoutError: the agent took longer than move_timeout, 0.5 s"] * 2 + [None]
    assert sys.gettrace() is tracer


@pytest.mark.usefixtures("_no_threads")
def test_moves_are_gathered_into_one_writing_by_the_loop(tmp_path):
    async def play():
        kept = keeper.Keeper(path, lambda: writings.append(json.loads(path.read_bytes())["best"]))
        for score in (1, 2, 3):
            kept.note(Progress(best={"tetris": score}))
        assert writings == []
        await asyncio.sleep(2 * keeper.DELAY)

    path, writings = tmp_path / "progress.json", []
    asyncio.run(play())
    assert writings == [{"tetris": 3}]


def test_progress_is_joined_in_place_and_a_strange_file_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "IN_BROWSER", True)
    one, other = (ProgressFile(path := tmp_path / "new" / "progress.json") for _ in range(2))
    one.update(lambda found: found.joined(Progress(solved={"a"}, place={"game": "a rather long name"})))
    other.update(lambda found: found.joined(Progress(solved={"b"}, place={"game": "short"})))
    assert ProgressFile(path).read() == Progress(solved={"a", "b"}, place={"game": "short"})
    assert list(path.parent.iterdir()) == [path]
    path.write_text("my essay")
    with pytest.raises(FormatError):
        one.update(lambda found: Progress(solved={"c"}))
    assert path.read_text() == "my essay"
