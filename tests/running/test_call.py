import asyncio
import threading
import time

import pytest

from nbgames import _compiled
from nbgames.running import Call, Stopped, TooSlow, call, off_the_clock, reply_inline, stopping, threads
from tests.running.test_inline import retries


@pytest.fixture(autouse=True)
def _soon(monkeypatch):
    monkeypatch.setattr(stopping, "GRACE", 0.02)
    monkeypatch.setattr(call, "NUDGE", 0.005)


async def retries_async():
    while True:
        try:
            while True:
                try:
                    await asyncio.sleep(3600)
                except:  # noqa: E722
                    continue
        except:  # noqa: E722
            await asyncio.sleep(0)


@pytest.mark.parametrize("code", [retries, retries_async])
def test_code_that_retries_under_a_bare_except_really_ends(code):
    asked = Call(code)
    asked.start()
    assert not asked.wait(0.02)
    asked.stop()
    asked.ended.result(20)
    assert (type(asked.future.exception()), asked.is_running) == (Stopped, False)


@pytest.mark.parametrize("has_threads", [True, False])
@pytest.mark.parametrize("code", [retries, retries_async])
def test_a_limit_ends_it_too(code, has_threads, monkeypatch):
    monkeypatch.setattr(threads, "AVAILABLE", has_threads)
    asked = Call(code, seconds=0.02)
    asked.start()
    assert asked.wait()
    asked.ended.result(20)
    assert type(asked.future.exception()) is TooSlow


def test_code_that_is_stuck_in_c_is_given_up_and_said_to_run_on():
    (lock := threading.Lock()).acquire()
    asked = Call(lambda: lock.acquire(), seconds=0.02)
    asked.start()
    asked.wait()
    assert (type(asked.future.exception()), asked.is_running) == (TooSlow, True)
    lock.release()
    asked.ended.result(20)


def test_output_follows_a_coroutine_into_its_tasks(capsys):
    async def say(text):
        print(text, end="")

    async def code():
        await asyncio.gather(say("a"), say("b"))
        return 1

    printed = []
    asked = Call(code, lambda answer: answer + 1, output=printed.append)
    asked.start()
    assert (asked.future.result(20), "".join(printed), capsys.readouterr().out) == (2, "ab", "")


def test_time_off_the_clock_counts_for_nothing(monkeypatch):
    late = [0]
    for name in ("monotonic", "perf_counter", "thread_time"):
        real = getattr(time, name)
        monkeypatch.setattr(time, name, lambda real=real: real() + late[0])

    def code():
        with off_the_clock(), off_the_clock():
            late[0] += 100
            asked.keep_time()
        asked.keep_time()
        return "in time"

    asked = Call(code, seconds=50)
    asked.run()
    assert asked.future.result() == "in time"
    assert (round(asked.reply().seconds, -2), round(asked.reply().wall_seconds, -2)) == (0, 0)


@pytest.mark.parametrize(
    ("ticks", "wall", "counted"), [(0, 0.002, 0.002), (1, 0.002, 0.002), (0, 3, 0), (2, 3, 2 / 64)]
)
def test_a_coarse_processor_clock_gives_a_short_call_its_wall_time(ticks, wall, counted, monkeypatch):
    clocks = {"thread_time": 0, "perf_counter": 0}
    for name in clocks:
        monkeypatch.setattr(time, name, lambda name=name: clocks[name])
    asked = Call(lambda: clocks.update(thread_time=ticks / 64, perf_counter=wall))
    asked.run()
    assert asked.reply().seconds == counted


def test_compiling_a_kernel_of_ours_is_off_the_clock(monkeypatch):
    class Kernel:
        def compile(self):
            late[0] += 100

    late, real = [0], time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: real() + late[0])
    monkeypatch.setattr(time, "perf_counter", time.monotonic)
    monkeypatch.setattr("nbgames._compiled.njit", lambda **options: lambda function: Kernel())
    kernel = _compiled.compiled(lambda: None)
    assert (round(reply_inline(kernel.compile).wall_seconds, -2), late) == (0, [100])
