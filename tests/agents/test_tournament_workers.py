"""A tournament's agents in worker processes: nothing passes between them, and each fault is its maker's."""

import asyncio
import ctypes
import gc
import importlib
import os
import random
import signal
import sys
import threading
import time
import warnings

import joblib
import numpy as np
import pytest

from nbgames import agents
from nbgames.agents.running import dispatch
from tests.agents.test_faulty import workers as worker_processes
from tests.board_games import Nim


class Tabled(Nim):
    TAKES = [1, 2, 3]  # noqa: RUF012

    def actions(self):
        return [taken for taken in self.TAKES if taken <= self.sticks]


def first(game):
    return game.legal_actions()[0]


def draws(game):
    print("thinking")
    warnings.warn("a warning is no fault", stacklevel=1)
    assert isinstance(game, Tabled)
    return game.legal_actions()[(random.randrange(99) + np.random.randint(99)) % len(game.legal_actions())]


def meddles(game):
    os.write(1, b"from C")
    random.seed(0)
    np.random.seed(0)
    np.random.random()
    sys.stdout = sys.stderr
    sys.stdout.close()
    warnings.simplefilter("error")
    random.randrange = np.random.randint = None
    game.TAKES[1:] = []
    type(game).apply = None
    return 1


class Counts:
    """Takes one stick more each time, by a count on its class, on itself, and in a module that it imports late."""

    on_class = 0
    is_in_worker = property(lambda _: "NBGAMES_WORKER" in os.environ)  # there, earlier copies have been freed

    def __init__(self):
        self.on_self = 0

    def __call__(self, game):
        import late_counter

        Counts.on_class, self.on_self, late_counter.count = (
            Counts.on_class + 1,
            self.on_self + 1,
            late_counter.count + 1,
        )
        assert Counts.on_class == self.on_self == late_counter.count
        assert not self.is_in_worker or sum(type(each).__name__ == "Counts" for each in gc.get_objects()) <= 2
        return min(self.on_self, 3, game.sticks)


async def waits(game):
    await asyncio.sleep(0)
    return draws(game)


@pytest.fixture
def entries(tmp_path, monkeypatch):
    (tmp_path / "late_counter.py").write_text("count = 0")
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("late_counter")
    counts = Counts()
    yield {"draws": draws, "first": first, "meddles": meddles, "counts": counts, "twin": counts, "async": waits}
    del sys.modules["late_counter"]


def actions(result, *pair):
    return [replay.actions for replay in result.replays[pair]]


def forfeits(result):
    return {fault.name: fault for match in result.matches for fault in match.faults}


def test_no_state_passes_between_agents_or_games_and_nothing_is_printed(entries, capfd):
    result = agents.tournament(entries, Tabled)
    assert forfeits(result) == {}
    assert actions(result, "draws", "meddles") == actions(result, "draws", "first")
    assert actions(result, "async", "meddles") == actions(result, "async", "first")
    assert actions(result, "counts", "twin") == [[1, 1, 2, 2, 3, 1]] * 2
    assert (entries["counts"].on_self, Counts.on_class) == (0, 0)
    assert "thinking" not in (printed := capfd.readouterr().out)
    assert "from C" not in printed


@pytest.mark.slow
def test_the_result_depends_on_no_n_jobs_or_back_end_and_a_crash_costs_a_cluster_nothing(entries, monkeypatch):
    from distributed import Client, LocalCluster

    def play(entries, **options):
        result = agents.tournament(entries, Tabled, opening_moves=1, **options)
        return result, result.replays

    alone = play(entries)
    with joblib.parallel_config("threading"):
        assert play(entries, n_jobs=2) == alone
    monkeypatch.setattr(dispatch, "BATCHES", 1)
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster, Client(cluster) as client:
        with joblib.parallel_config("dask"):
            assert play(entries, n_jobs=-1) == alone
            assert list(forfeits(play({"first": first, "leaves": leaves}, n_jobs=-1)[0])) == ["leaves"]
        assert any(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def leaves(game):
    os._exit(3)


def segfaults(game):
    ctypes.string_at(0)


def loops(game):
    while True: pass  # fmt: skip  # noqa: E701


@pytest.mark.slow
@pytest.mark.parametrize(
    ("agent", "message"),
    [
        (leaves, "process died with EXIT(3)"),
        (segfaults, "process died with SIGSEGV"),
        (loops, "longer than move_timeout"),
    ],
)
def test_a_fault_is_its_makers_with_its_line(agent, message):
    before = worker_processes()
    [match] = agents.tournament({"sound": first, "faulty": agent}, Nim, 1, move_timeout=1).matches
    assert worker_processes() == before
    [fault] = match.faults
    assert (match.winner, match.moves, fault.name, fault.move) == ("sound", 1, "faulty", 2)
    assert message in fault.message
    line = f"test_tournament_workers.py, line {agent.__code__.co_firstlineno + 1}"
    assert fault.place == ("" if agent is leaves else line)


@pytest.mark.slow
def test_a_thread_or_an_alarm_that_an_agent_leaves_is_never_its_opponents_fault(tmp_path):
    def bomb():
        while not (tmp_path / str(os.getpid())).exists():
            time.sleep(0.01)
        os._exit(1)

    def leaves_thread(game):
        threading.Thread(target=bomb).start()
        return 1

    def is_hit(game):
        assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)
        for thread in threading.enumerate():
            if "bomb" in thread.name:
                (tmp_path / str(os.getpid())).touch()
                thread.join()
        return 1

    def leaves_alarm(game):
        signal.alarm(100)
        return 1

    def leaves_idle_thread(game):
        threading.Thread(target=time.sleep, args=[600]).start()
        return 1

    def blamed(one, other):
        return list(forfeits(agents.tournament({"one": one, "other": other}, Nim, 1)))

    assert blamed(leaves_thread, is_hit) == ["one"]
    assert blamed(leaves_idle_thread, leaves) == ["other"]
    assert blamed(leaves_alarm, is_hit) == []


@pytest.mark.slow
def test_a_file_that_does_not_load_is_tried_once_and_two_such_both_lose(tmp_path, monkeypatch):
    (folder := tmp_path / "class").mkdir()
    log = f"def note():\n    with open({str(tmp_path / 'log')!r}, 'a') as log:\n        log.write('x')\n    return 1\n"
    sound = "def agent(game):\n    return ONE\n"
    (folder / "hangs.py").write_text(f"{log}ONE = note() and __import__('time').sleep(600)\n{sound}")
    (folder / "broken.py").write_text("def agent(game)\n")
    (folder / "slow.py").write_text(f"import time\nONE = time.sleep(0.6) or 1\n{sound}")
    monkeypatch.setattr("nbgames.agents.running.preparing.SECONDS", 2)
    result = agents.tournament(agents.load(folder), Nim, move_timeout=0.3)
    assert [(row.name, row.wins, row.losses, row.forfeits) for row in result.rows] == [
        ("slow", 4, 0, 0),
        ("broken", 0, 4, 4),
        ("hangs", 0, 4, 4),
    ]
    assert forfeits(result)["hangs"][2:] == ("hangs.py, line 5", None)
    assert (tmp_path / "log").read_text() == "x"


@pytest.mark.slow
def test_a_crash_in_the_games_code_is_nobodys_forfeit():
    class Crashes(Nim):
        hidden_state = ()

        def apply(self, taken):
            os._exit(1)

    with pytest.raises(RuntimeError, match="while no agent was running"):
        agents.tournament({"a": first, "b": first}, Crashes)


def test_an_agent_that_cannot_travel_plays_here_against_a_copy(entries):
    lock = threading.Lock()
    with pytest.warns(UserWarning, match="'locked' cannot be sent .* keeps its state") as warned:
        result = agents.tournament({"locked": lambda game: lock and 1, "counts": entries["counts"]}, Nim, 1, sticks=2)
    assert (forfeits(result), entries["counts"].on_self, Counts.on_class) == ({}, 0, 0)
    assert warned[0].filename == __file__
