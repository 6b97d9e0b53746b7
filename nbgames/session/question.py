"""An agent being asked about one position. That is a user's code, so it is asked without the game's lock."""

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from nbgames.agents.seat import Seat
from nbgames.rules.actions import Action
from nbgames.rules.decision import Decision
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.game import Game
from nbgames.rules.turns import Turn, read_turn
from nbgames.running import Call, Stopped, author
from nbgames.session.commentary import Commentary

PATIENCE = 0.05  # seconds for which the event loop waits for an answer


class AgentError(Exception):
    """An agent raised, or returned an action that the rules refuse. That error is the `__cause__`."""

    def __init__(self, player: str | None = None) -> None:
        self.player = player


def check_agent(agent: object) -> None:
    if not callable(agent):
        raise TypeError(f"an agent is a function from a game to an action, not {short_repr(agent)}")


class Question:
    """It is put once, by whichever of `ask_aside` and `ask_here` comes first.

    Only while one of them waits are the global generators the game's own, as in `evaluate`. After that they belong to
    the notebook's cells again.

    Attributes:
        stale: The position has changed since.
        left_at: When the event loop went on without the answer, if it did.
        decision: The agent's answer as a `Decision`, once there is one.
    """

    decision: Decision
    _is_game_at_fault = False  # the answer was a legal move, but a user's game failed in it

    def __init__(self, seat: Seat, game: Game, number: int, commentary: Commentary, is_slow: bool) -> None:
        self.game, self.stale = game.copy(), False
        self.left_at: float | None = None
        self._seat, self._commentary, self._is_slow = seat, commentary, is_slow
        self._echo = False
        ask = partial(author.limited, type(game), partial(seat.ask, self.game, number))
        self._call = Call(ask, self._read, output=partial(self._print, "stdout"), errors=partial(self._print, "stderr"))
        self._asked = threading.Lock()

    @property
    def is_done(self) -> bool:
        return self._call.future.done()

    @property
    def is_running(self) -> bool:
        return self._call.is_running

    def ask_aside(self, loop: asyncio.AbstractEventLoop, wake: Callable[[], None], echo: bool) -> None:
        """Ask on a thread, and wait a moment unless the agent is slow. A later answer has `loop` call `wake`."""

        def answered(_: object) -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(wake)

        self._ask(partial(self._call.start, loop), echo, 0 if self._is_slow else PATIENCE)
        if not self.is_done:
            self._call.future.add_done_callback(answered)

    def ask_here(self) -> None:
        """Ask for a cell or a script, which waits for the answer and can be interrupted."""
        self._ask(self._call.run, True, float("inf"))

    def _ask(self, begin: Callable[[], None], echo: bool, seconds: float) -> None:
        try:
            if self._asked.acquire(blocking=False):
                self._echo = echo
                if seconds:
                    with self._seat.global_chance.in_place():
                        begin()
                        self._call.wait(seconds)
                else:
                    begin()
            else:
                self._call.wait(seconds)
        except KeyboardInterrupt:
            self.give_up()
            raise

    def _print(self, stream: str, text: str) -> None:
        """The agent plays on copies, so what the game's own methods print is dropped."""
        if not author.is_in_method(type(self.game)):
            self._commentary.print(text)
            if self._echo and (real := getattr(sys, stream)) is not None:
                real.write(text)

    def _read(self, answer: Any) -> Turn:
        """An illegal action raises here, before any key of it is pressed."""

        def read() -> Turn:
            turn = read_turn(answer, self.game)
            try:
                engine(self.game).after(cast(Action, turn.action))
            except Exception as error:
                self._is_game_at_fault = not isinstance(error, IllegalActionError)
                raise
            self.decision = answer if isinstance(answer, Decision) else Decision(cast(Action, turn.action))
            return turn

        return author.limited(type(self.game), read)

    def give_up(self) -> None:
        """End the agent's code, even in a loop."""
        self._call.stop()

    def answer(self) -> Turn | None:
        """The agent's turn once `is_done`; `None` if it is no longer wanted."""
        error = self._call.future.exception()
        if error is not None and self._is_game_at_fault:
            raise error
        if error is not None and not isinstance(error, Stopped):
            raise AgentError(engine(self.game).player) from error
        return None if error is not None or self.stale else self._call.future.result()
