"""What a Python in the browser lacks: numba and threads."""

import asyncio
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import nbgames.envs
from nbgames import _extras, agents
from nbgames.envs.tetromino import env as tetromino_env
from nbgames.running import threads


@pytest.fixture
def _no_threads(monkeypatch):
    monkeypatch.setattr(threads, "AVAILABLE", False)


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
    results = agents.evaluate(players, "tetris", [0], 2, 2, move_timeout=0.1, on_error="forfeit", progress=False)
    errors = [results[label].outcomes[0].error for label in results]
    assert errors == ["TimeoutError: the agent took longer than move_timeout, 0.1 s"] * 2 + [None]
    assert sys.gettrace() is tracer


@pytest.mark.usefixtures("_no_threads")
def test_a_cell_that_cannot_wait_for_an_async_agent_is_told_what_to_do():
    async def waits(game):
        await asyncio.sleep(0)

    async def cell():
        agents.evaluate(waits, "banana", [0], progress=False)

    with pytest.raises(RuntimeError, match="cannot wait for an async agent"):
        asyncio.run(cell())
