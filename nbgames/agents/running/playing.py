"""Playing `evaluate`'s games in this process, be that the user's or a worker."""

import inspect
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack
from typing import Any

from nbgames.agents.running.referee import Match, MatchResult, Referee
from nbgames.agents.seat import is_async
from nbgames.running import Call, Reply, reply_inline, wait_for_any

Question = Callable[[], Any]
Numbered = Iterable[tuple[int, Match]]

LINGER = 5  # seconds for which a stopped coroutine may hold up the next agent

# Threads of one process share the global generators, so their games take turns.
_TURNS = threading.RLock()


def play(match: Match) -> MatchResult:
    """With a time limit the agent gets a thread, which guards against all but a crash."""
    if match.terms.move_timeout is None and not is_async(match.agent):
        try:
            return play_through(Referee(match), reply_inline)
        except KeyboardInterrupt as interrupt:
            name_games(interrupt, [match])
            raise
    [(_, result)] = play_overlapping([(0, match)], 1)
    return result


def play_through(referee: Referee, ask: Callable[[Question], Reply]) -> MatchResult:
    """One game, in which `ask` waits for each answer."""
    with _TURNS, referee.seat.global_chance.in_place():
        while question := referee.question():
            referee.take(ask(question))
    return referee.result()


def play_overlapping(matches: Numbered, at_once: int) -> Iterator[tuple[int, MatchResult]]:
    """Games of which up to `at_once` overlap, as they end. Only async agents' games may overlap."""
    waiting, games = iter(matches), dict[int, _OpenGame]()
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
        name_games(interrupt, [game.referee.match for game in games.values()])
        raise
    finally:
        for game in games.values():
            game.close()


class _OpenGame:
    """A game whose agent is asked away from this thread."""

    def __init__(self, match: Match) -> None:
        self.referee, self.is_async = Referee(match), is_async(match.agent)
        self.call: Call | None = None
        self._cleanup = ExitStack()
        if not self.is_async:
            self._cleanup.enter_context(self.referee.seat.global_chance.in_place())

    def go_on(self) -> bool:
        """Take the answer if it has come, and ask for the next. Returns whether the game goes on."""
        if self.call is not None:
            self.call.keep_time()
            if not self.call.future.done():
                return True
            self.referee.take(self.call.reply())
        if question := self.referee.question():
            self._ask(question)
        return question is not None

    def _ask(self, question: Question) -> None:
        async def on_the_loop() -> Any:
            return await answer if inspect.isawaitable(answer := question()) else answer

        limit = self.referee.terms.move_timeout
        if self.is_async:
            self.call = Call(on_the_loop, seconds=limit, each_step=self.referee.seat.global_chance.in_place)
            self.call.run()
        else:
            self.call = Call(question, seconds=limit)
            self.call.start()

    def close(self) -> None:
        if self.call is not None:
            self.call.stop()
        self._cleanup.close()


def name_games(interrupt: KeyboardInterrupt, matches: Iterable[Match]) -> None:
    """Say which games were being played."""
    for match in matches:
        interrupt.add_note(f"Agent {match.label!r}, seed {match.game.seed!r}, was playing.")
