"""`evaluate` with agents that loop, exit, crash or wait."""

import asyncio
import csv
import os
import re
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import joblib
import psutil
import pytest

from nbgames import agents
from tests.agents.test_evaluate import first, from_a_cell

SOUND = agents.evaluate(first, "banana", range(2))


def at_move_3(fault, game):
    if game.moves_made == 2:
        fault()
    return first(game)


def loop():
    while True:
        pass


async def waits(game):
    await asyncio.sleep(0.001)
    return first(game)


async def waits_for_ever(game):
    await asyncio.Event().wait()


def errors(result):
    return [outcome.error for outcome in result.outcomes]


def workers():
    return [child for child in psutil.Process().children() if "popen_loky" in " ".join(child.cmdline())]


def test_a_contest_of_ten_has_a_whole_table_and_file(tmp_path):
    faults = {
        "loops": loop,
        "loops in C": partial(re.match, "(a+)+$", "a" * 99 + "b"),
        "exits": sys.exit,
        "leaves": partial(os._exit, 3),
        "crashes": lambda: os.kill(os.getpid(), signal.SIGKILL),
        "raises": lambda: 1 / 0,
    }
    players = {label: partial(at_move_3, fault) for label, fault in faults.items()}
    players |= {"async": waits, "plain": first, "=Zoë, 7b": from_a_cell(), "random": agents.random(0)}
    before = workers()
    table = agents.evaluate(players, "banana", [0], n_jobs=2, on_error="forfeit", move_timeout=1)
    assert workers() == before

    said = {label: result.outcomes[0].error for label, result in table.items()}
    assert re.fullmatch(r"TimeoutError: .* move_timeout, 1 s, and was in loop, line \d+", said["loops"])
    assert said["loops in C"].startswith("TimeoutError")
    assert said["exits"].startswith("ExitError: exit() would end Python")
    assert said["raises"] == "ZeroDivisionError: division by zero"
    assert "process died with EXIT(3)" in said["leaves"]
    assert "process died" in said["crashes"]
    for label in faults:
        assert (table[label].outcomes[0].moves, table[label].outcomes[0].status) == (2, "lost")
        assert table[label].replays[0].final == SOUND.replays[0][2]
        assert table[label].outcomes[0].score == SOUND.replays[0][2].score
    assert table["async"].outcomes == table["plain"].outcomes == SOUND.outcomes[:1]
    assert table["=Zoë, 7b"].scores == agents.evaluate(from_a_cell(), "banana", [0]).scores
    assert all(label in str(table) for label in players)

    table.to_csv(tmp_path / "contest.csv")
    with (tmp_path / "contest.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["agent"] for row in rows] == [label.replace("=", "'=") for label in players]
    assert [(int(row["score"]), row["error"] or None) for row in rows] == [
        (table[label].outcomes[0].score, said[label]) for label in players
    ]
    assert float(rows[0]["wall_seconds"]) >= 1


def test_a_crash_costs_that_game_alone():
    opening = SOUND.replays[0][0].view()

    def agent(game):
        return os._exit(1) if game.view() == opening else first(game)

    result = agents.evaluate(agent, "banana", range(2), on_error="forfeit", move_timeout=20)
    assert result.outcomes[0].error.startswith("RuntimeError: the agent's process died")
    assert result.outcomes[1] == SOUND.outcomes[1]


@pytest.mark.parametrize("fault", [sys.exit, partial(sys.exit, "no move")])
def test_an_exit_needs_no_timeout(fault):
    async def waiting(game):
        return at_move_3(fault, game)

    table = agents.evaluate([partial(at_move_3, fault), waiting], "banana", [0], on_error="forfeit")
    assert all(errors(result)[0].startswith("ExitError") for result in table.values())
    with pytest.raises(RuntimeError, match="would end Python") as caught:
        agents.evaluate({"Ada": partial(at_move_3, fault)}, "banana", [5])
    assert caught.value.__notes__[0].startswith("Agent 'Ada', seed 5, move 3")


def test_by_default_an_overrun_is_raised_with_the_agent_and_seed():
    with pytest.raises(TimeoutError) as caught:
        agents.evaluate({"Ada": waits_for_ever}, "banana", [5], move_timeout=0.1)
    assert caught.value.__notes__[0].startswith("Agent 'Ada', seed 5, move 1")


def test_an_agent_that_cannot_travel_plays_here_and_is_still_timed():
    lock, stopped = threading.Lock(), threading.Event()

    def holds_a_lock(game):
        try:
            with lock:
                loop()
        finally:
            stopped.set()

    with pytest.warns(UserWarning, match="'holds_a_lock' cannot be sent to a worker"):
        result = agents.evaluate(holds_a_lock, "banana", [0], on_error="forfeit", move_timeout=0.1)
    assert errors(result)[0].startswith("TimeoutError")
    assert stopped.wait(20)


def test_another_back_end_keeps_the_time_limit():
    players = {"loops": partial(at_move_3, loop), "waits": waits_for_ever, "async": waits}
    with joblib.parallel_config("threading"):
        table = agents.evaluate(players, "banana", [0], n_jobs=2, on_error="forfeit", move_timeout=1)
    assert [str(errors(result)[0])[:7] for result in table.values()] == ["Timeout", "Timeout", "None"]


@pytest.mark.slow
@pytest.mark.parametrize("options", ["", "n_jobs=2", "move_timeout=600"])
@pytest.mark.parametrize("kind", ["", "async "])
def test_an_interrupt_names_the_agent_and_the_seed(kind, options):
    script = f"""
import signal
from nbgames import agents
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
{kind}def mine(game):
    print("thinking", flush=True)
    while True:
        pass
agents.evaluate(mine, "banana", [41], on_error="forfeit", {options})
"""
    with psutil.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        assert run.stdout.readline() == "thinking\n"
        children = run.children()
        run.send_signal(signal.SIGINT)
        try:
            said = run.communicate(timeout=40)[1]
        except subprocess.TimeoutExpired:
            run.kill()
            raise
    assert "KeyboardInterrupt\nAgent 'mine', seed 41" in said
    assert psutil.wait_procs(children, 20)[1] == [] or {child.status() for child in children} == {"zombie"}


def test_a_worker_prints_an_arrow_into_a_narrow_pipe_and_ends_when_its_parent_is_killed():
    script = """
from nbgames import agents
def mine(game):
    print("\\u2192", flush=True)
    while True:
        pass
agents.evaluate(mine, "banana", [0], n_jobs=2)
"""
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    with psutil.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, env=narrow) as run:
        said, children = run.stdout.readline(), run.children()
        run.kill()
        try:
            run.communicate(timeout=20)  # the pipe closes when the last process that holds it has ended
        except subprocess.TimeoutExpired:
            for child in children:
                child.kill()
            raise
    assert said.strip() == rb"\u2192"


class UnprintableError(Exception):
    def __str__(self):
        return None


class ClientError(Exception):
    def __init__(self, message, *, response):
        super().__init__(message)
        self.response = response


def throw(error):
    raise error()


def test_odd_faults_cost_only_their_own_game():
    faults = [partial(throw, KeyboardInterrupt), partial(throw, UnprintableError), lambda: sys.stdout.close()]
    players = [*(partial(at_move_3, fault) for fault in faults), first]
    table = agents.evaluate(players, "banana", [0], on_error="forfeit", move_timeout=20)
    found = [str(errors(result)[0]).partition(":")[0] for result in table.values()]
    assert found == ["KeyboardInterrupt", "UnprintableError", "None", "None"]


def test_an_error_that_cannot_be_pickled_is_still_told():
    agent = partial(at_move_3, partial(throw, lambda: ClientError("no credit", response=threading.Lock())))
    with pytest.raises(RuntimeError, match="ClientError: no credit") as caught:
        agents.evaluate({"Ada": agent}, "banana", [5], n_jobs=2)
    assert caught.value.__notes__[0].startswith("Agent 'Ada', seed 5, move 3")


# Async agents


class Waiter:
    async def __call__(self, game):
        return await waits(game)


@pytest.mark.parametrize("agent", [waits, Waiter(), partial(waits), lambda game: waits(game)])
def test_an_async_agent_plays_from_a_script_and_within_a_running_loop(agent):
    async def cell():
        return agents.evaluate(agent, "banana", range(2))

    assert agents.evaluate(agent, "banana", range(2)).outcomes == asyncio.run(cell()).outcomes == SOUND.outcomes


@pytest.mark.parametrize("options", [{}, {"move_timeout": 20}])
def test_async_games_overlap_up_to_n_jobs(options, tmp_path):
    async def agent(game):
        """It answers only once three games are asking."""
        (mine := tmp_path / f"{os.getpid()}-{id(game)}").touch()
        while not (tmp_path.parent / f"{tmp_path.name}-met").exists():
            if len(list(tmp_path.iterdir())) == 3:
                (tmp_path.parent / f"{tmp_path.name}-met").touch()
            await asyncio.sleep(0.01)
        assert len(list(tmp_path.iterdir())) <= 3
        mine.unlink()
        return first(game)

    assert agents.evaluate(agent, "banana", range(7), 1, n_jobs=3, **options).unfinished == 7


def test_overlapping_games_draw_the_same_numbers_as_single_ones():
    mine = from_a_cell()

    async def agent(game):
        mine(game)
        await asyncio.sleep(0)
        return mine(game)

    assert agents.evaluate(agent, "banana", range(4), n_jobs=4) == agents.evaluate(agent, "banana", range(4))


def test_an_async_client_serves_one_run_after_another():
    gate = asyncio.Semaphore(1)  # like a client's connections, it belongs to the first loop that waits on it

    async def agent(game):
        async with gate:
            return await waits(game)

    for _ in range(2):
        assert agents.evaluate(agent, "banana", range(2), n_jobs=2).outcomes == SOUND.outcomes


def test_a_blocking_async_agent_costs_no_other_its_time_or_its_client():
    gate, lock = asyncio.Semaphore(1), threading.Lock()  # the lock keeps both in this process

    async def blocks(game):
        with lock:
            time.sleep(1.2)

    async def sound(game):
        async with gate:
            return lock and await waits(game)

    players = {"before": sound, "blocks": blocks, "after": sound}
    with pytest.warns(UserWarning, match="cannot be sent to a worker"):
        table = agents.evaluate(players, "banana", range(2), 2, n_jobs=6, on_error="forfeit", move_timeout=1)
    assert errors(table["before"]) == errors(table["after"]) == [None, None]
    assert all(error.startswith("TimeoutError") for error in errors(table["blocks"]))


def test_waiting_counts_by_the_wall_clock_only(monkeypatch):
    late, real = [0.0], time.perf_counter
    monkeypatch.setattr(time, "perf_counter", lambda: real() + late[0])

    def sleeps(game):
        late[0] += 2
        return first(game)

    result = agents.evaluate(sleeps, "banana", [0], max_moves=3)
    assert result.ms_per_move < 2000 <= result.wall_ms_per_move
    assert f"{result.wall_ms_per_move:,.2f}" in str(result)
