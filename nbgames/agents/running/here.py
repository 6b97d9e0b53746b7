"""Playing `evaluate`'s games in this process."""

import inspect
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, ExitStack, nullcontext
from typing import Any

from nbgames.agents.running.calls import Call, Stopped, processor_time
from nbgames.agents.running.exits import exit_raises
from nbgames.agents.running.referee import Match, Played, Referee
from nbgames.agents.running.seat import is_async

Numbered = Iterable[tuple[int, Match]]

# Threads of one process share the global generators, so their games take turns.
_TURNS = threading.RLock()
LINGER = 5  # seconds for which a stopped coroutine may hold up the next agent


def play(match: Match) -> Played:
    """One game. With a time limit the agent gets a thread, which guards against all but a crash."""
    if match.terms.move_timeout is None:
        return play_in_line(Referee(match))
    [(_, played)] = play_aside([(0, match)], 1)
    return played


def play_in_line(referee: Referee, each_move: Callable[[], AbstractContextManager[Any]] = nullcontext) -> Played:
    with _TURNS, referee.seat.global_chance.in_place(), exit_raises():
        try:
            while question := referee.question():
                with each_move():
                    began, wall_began = processor_time(), time.perf_counter()
                    answer, more = question(), 0.0
                    if inspect.isawaitable(answer):
                        answer, more = _awaited(answer)
                    times = processor_time() - began + more, time.perf_counter() - wall_began
                referee.take(answer, *times)
        except BaseException as error:
            referee.fail(error)
    return referee.played()


def _awaited(answer: Any) -> tuple[Any, float]:
    call = Call(lambda: answer)
    try:
        call.run()
        call.wait()
        return call.future.result(), call.seconds
    finally:
        call.stop()


class _Table:
    """A game whose agent is asked away from this thread."""

    def __init__(self, match: Match) -> None:
        self.referee, self.call = Referee(match), Call(lambda: None)
        self._is_async, self._limit = is_async(match.agent), match.terms.move_timeout or float("inf")
        self._began = 0.0
        self.cleanup = ExitStack()
        self.cleanup.callback(lambda: self.call.stop() if self._began else None)
        if not self._is_async:
            self.cleanup.enter_context(self.referee.seat.global_chance.in_place())

    @property
    def seconds_left(self) -> float:
        return self._began + self._limit - time.perf_counter()

    @property
    def is_due(self) -> bool:
        return not self._began or self.call.future.done() or self.seconds_left <= 0

    @property
    def blocks_loop(self) -> bool:
        return self._is_async and bool(self._began) and not self.call.ended.done()

    def go_on(self) -> bool:
        """Take the answer, or its lack, and ask for the next. Returns whether the game goes on."""
        try:
            if self._began:
                self._take()
            if question := self.referee.question():
                self._ask(question)
                return True
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self.referee.fail(error)
        return False

    def _take(self) -> None:
        if not self.call.future.done() or isinstance(self.call.future.exception(), Stopped):
            self.referee.spend(self.call.seconds, self._limit)
            raise self.referee.too_slow()
        answer, ended = self.call.future.result()
        self.referee.take(answer, self.call.seconds, ended - self._began)

    def _ask(self, question: Callable[[], Any]) -> None:
        async def on_the_loop() -> Any:
            return await answer if inspect.isawaitable(answer := question()) else answer

        def stamped(answer: Any) -> tuple[Any, float]:
            return answer, time.perf_counter()

        self._began, limit = time.perf_counter(), self.referee.terms.move_timeout
        if self._is_async:
            self.call = Call(on_the_loop, stamped, self.referee.seat.global_chance.in_place, limit)
            self.call.run()
        else:
            self.call = Call(question, stamped, limit=limit)
            self.call.start()


def play_aside(matches: Numbered, at_once: int) -> Iterator[tuple[int, Played]]:
    """Games of which up to `at_once` overlap, as they end. Only async agents' games may overlap."""
    waiting, tables = iter(matches), dict[int, _Table]()
    stopped: list[Future[None]] = []
    try:
        while True:
            while len(tables) < at_once and (numbered := next(waiting, None)):
                tables[numbered[0]] = _Table(numbered[1])
            if not tables:
                wait(stopped, LINGER)
                return
            for number, table in list(tables.items()):
                if table.is_due and not table.go_on():
                    tables.pop(number).cleanup.close()
                    if table.blocks_loop:
                        stopped.append(table.call.ended)
                    yield number, table.referee.played()
                    break
            else:
                seconds = min(0.2, *(table.seconds_left for table in tables.values()))
                wait([table.call.future for table in tables.values()], seconds, FIRST_COMPLETED)
    except KeyboardInterrupt as interrupt:
        name_games(interrupt, [table.referee.match for table in tables.values()])
        raise
    finally:
        for table in tables.values():
            table.cleanup.close()


def name_games(interrupt: KeyboardInterrupt, matches: Iterable[Match]) -> None:
    """Say which games were being played."""
    for match in matches:
        interrupt.add_note(f"Agent {match.label!r}, seed {match.game.seed!r}, was playing.")
