import io
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from time import sleep

import pytest

from nbgames.running import ExitError, TooSlow, muted, run, safe_printing, stopping, threads

SOON = 0.005


@pytest.fixture(params=["threads", "no threads"])
def _anywhere(request, monkeypatch):
    monkeypatch.setattr(threads, "AVAILABLE", request.param == "threads")
    monkeypatch.setattr(stopping, "GRACE", 0.02)
    monkeypatch.setattr(stopping, "POLL", 0.002)


def spins():
    while True:
        pass


def retries():
    while True:
        try:
            while True:
                try:
                    spins()
                except:  # noqa: E722
                    continue
        except BaseException:
            continue


def retries_by_recursion():
    try:
        spins()
    except:  # noqa: E722
        retries_by_recursion()


def answers_all_the_same():
    try:
        spins()
    except:  # noqa: E722
        return 1


def raises_another():
    try:
        spins()
    except:  # noqa: E722
        raise ValueError from None


def functions_in(error):
    return [frame.name for frame in traceback.extract_tb(error.__traceback__) if frame.filename == __file__]


@pytest.mark.usefixtures("_anywhere")
@pytest.mark.parametrize("code", [spins, retries, retries_by_recursion, answers_all_the_same, raises_another])
def test_a_loop_is_stopped_whatever_it_catches_and_the_fault_names_it(code):
    tracer = sys.gettrace()
    with pytest.raises(TooSlow, match=r"stopped after 0\.05 s") as fault:
        run(code, seconds=0.05)
    assert functions_in(fault.value)[-1] == "spins"
    assert sys.gettrace() is tracer
    assert run(lambda: 7, seconds=60) == 7


@pytest.mark.usefixtures("_anywhere")
def test_stopped_code_cleans_up(monkeypatch):
    monkeypatch.setattr(stopping, "GRACE", 60)
    lock, done = threading.Lock(), []

    def code():
        try:
            with lock:
                spins()
        finally:
            done.append(lock.locked())

    with pytest.raises(TooSlow):
        run(code, seconds=0.05)
    assert done == [False]


@pytest.mark.usefixtures("_anywhere")
def test_each_of_two_nested_limits_stops_its_own_code():
    def outer(seconds):
        try:
            run(retries, seconds=seconds)
        except TooSlow:
            return "inner"

    assert run(lambda: outer(SOON), seconds=60) == "inner"
    with pytest.raises(TooSlow, match=f"after {SOON} s"):
        run(lambda: outer(60), seconds=SOON)


@pytest.mark.usefixtures("_anywhere")
def test_code_is_stopped_on_any_thread():
    with ThreadPoolExecutor(2) as pool:
        faults = [pool.submit(run, spins, seconds=SOON) for _ in range(2)]
    assert [type(fault.exception()) for fault in faults] == [TooSlow, TooSlow]


def test_an_exit_is_an_error_at_its_line_and_an_interrupt_passes():
    def leaves():
        sys.exit(3)

    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(ExitError, match=r"exit\(3\)") as fault:
        run(leaves)
    assert functions_in(fault.value)[-1] == "leaves"
    with pytest.raises(KeyboardInterrupt):
        run(interrupted, seconds=60)


def test_output_gets_only_what_this_code_prints_aloud(capsys):
    outer, inner, streams = [], [], (sys.stdout, sys.stderr)

    def code():
        print("a", end="")
        print("b", end="", file=sys.stderr)
        with muted():
            print("muted")
        run(lambda: print("c", end=""), output=inner.append, echo=True)
        other = threading.Thread(target=print, args=["other"])
        other.start()
        other.join()

    run(code, output=outer.append)
    run(lambda: print("echo"), output=len, echo=True)
    assert ("".join(outer), "".join(inner)) == ("abc", "c")
    assert (sys.stdout, sys.stderr) == streams
    assert capsys.readouterr() == ("other\necho\n", "")


@pytest.mark.usefixtures("_anywhere")
def test_a_limit_for_each_call_spares_a_long_run_of_short_ones():
    done = []

    def code():
        for _ in range(5):
            sleep(0.01)
        done.append(True)
        spins()

    with pytest.raises(TooSlow) as fault:
        run(code, seconds=SOON, timed=lambda frame: frame.f_code is spins.__code__)
    assert (done, functions_in(fault.value)[-1]) == ([True], "spins")


def test_a_character_that_the_stream_cannot_encode_is_escaped(monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\n"))
    with safe_printing():
        print("é →", flush=True)
    assert pipe.buffer.getvalue() == b"\xe9 \\u2192\n"


def test_a_context_that_outlives_its_call_prints_as_usual(capsys):
    caught = []
    timers = run(copy_context, output=caught.append)
    timers.run(run, lambda: print("later", end=""), output=caught.append, echo=True)
    assert ("".join(caught), capsys.readouterr().out) == ("later", "later")
