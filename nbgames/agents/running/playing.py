"""Playing games in this process, be that the user's or a worker."""

import inspect
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack
from typing import Any

from nbgames.agents.running.fixtures import Fixture, GameResult
from nbgames.agents.running.referee import Referee
from nbgames.agents.seat import is_async
from nbgames.running import Call, Reply, reply_inline, wait_for_any

Question = Callable[[], Any]
Numbered = Iterable[tuple[int, Fixture]]

LINGER = 5  # seconds for which a stopped coroutine may hold up the next agent

# Threads of one process share the global generators, so their games take turns.
_TURNS = threading.RLock()


def may_overlap(fixture: Fixture) -> bool:
    """Whether it is played on the event loop. There a plain agent would use up the time of other games' agents."""
    kinds = list(map(is_async, fixture.agents.values()))
    return any(kinds) if fixture.terms.move_timeout is None else all(kinds)


def play(fixture: Fixture) -> GameResult:
    """With a time limit the agent gets a thread, which guards against all but a crash."""
    if fixture.terms.move_timeout is None and not may_overlap(fixture):
        try:
            return play_through(Referee(fixture), reply_inline)
        except KeyboardInterrupt as interrupt:
            name_games(interrupt, [fixture])
            raise
    [(_, result)] = play_overlapping([(0, fixture)], 1)
    return result


def play_through(referee: Referee, ask: Callable[[Question], Reply]) -> GameResult:
    """One game, in which `ask` waits for each answer."""
    with _TURNS, referee.game_chance():
        while question := referee.question():
            with referee.move_chance():
                reply = ask(question)
            referee.take(reply)
    return referee.result()


def play_overlapping(fixtures: Numbered, at_once: int) -> Iterator[tuple[int, GameResult]]:
    """Games of which up to `at_once` overlap, as they end. Only those that `may_overlap` do."""
    waiting, games = iter(fixtures), dict[int, _OpenGame]()
    stopped: list[Future[None]] = []
    try:
        while True:
            while len(games) < at_once and (numbered := next(waiting, None)):
                games[numbered[0]] = _OpenGame(numbered[1])
            if not games:
                wait(stopped, LINGER)
                return
            for number, game in list(games.items()):
                if not game.go_on():
                    games.pop(number).close()
                    if game.is_async and game.call is not None:
                        stopped.append(game.call.ended)
                    yield number, game.referee.result()
                    break
            else:
                wait_for_any([game.call for game in games.values() if game.call is not None])
    except KeyboardInterrupt as interrupt:
        name_games(interrupt, [game.referee.fixture for game in games.values()])
        raise
    finally:
        for game in games.values():
            game.close()


class _OpenGame:
    """A game whose agent is asked away from this thread."""

    def __init__(self, fixture: Fixture) -> None:
        self.referee, self.is_async = Referee(fixture), may_overlap(fixture)
        self.call: Call | None = None
        self._cleanup, self._move = ExitStack(), ExitStack()
        if not self.is_async:
            self._cleanup.enter_context(self.referee.game_chance())

    def go_on(self) -> bool:
        """Take the answer if it has come, and ask for the next. Returns whether the game goes on."""
        if self.call is not None:
            self.call.keep_time()
            if not self.call.future.done():
                return True
            self._move.close()
            self.referee.take(self.call.reply())
        if question := self.referee.question():
            self._ask(question)
        return question is not None

    def _ask(self, question: Question) -> None:
        async def on_the_loop() -> Any:
            return await answer if inspect.isawaitable(answer := question()) else answer

        limit = self.referee.terms.move_timeout
        if self.is_async:
            self.call = Call(on_the_loop, seconds=limit, each_step=self.referee.step_chance())
            self.call.run()
        else:
            self._move.enter_context(self.referee.move_chance())
            self.call = Call(question, seconds=limit)
            self.call.start()

    def close(self) -> None:
        if self.call is not None:
            self.call.stop()
        self._move.close()
        self._cleanup.close()


def name_games(interrupt: KeyboardInterrupt, fixtures: Iterable[Fixture]) -> None:
    """Say which games were being played."""
    for fixture in fixtures:
        first, *others = map(repr, fixture.agents)
        against = f" against {others[0]}" if others else ""
        interrupt.add_note(f"Agent {first}, seed {fixture.game.seed!r}, was playing{against}.")
