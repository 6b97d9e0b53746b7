"""What a player's keys, buttons and pointer do. A game with controls of its own has a subclass."""

from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from nbgames.rules.errors import HiddenStateError, NoHintError
from nbgames.rules.game import Game
from nbgames.running import author
from nbgames.session.scheduler import Scheduler
from nbgames.session.session import Session
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.keys import ASSIST_KEYS, NOT_PLAYING
from nbgames.widgets.renderers.base import Renderer

G = TypeVar("G", bound=Game)


class Playable(Protocol):
    """A game's widget. A key calls the method that a script would, which a subclass may have overridden."""

    def restart(self) -> None: ...

    def undo(self) -> bool: ...

    def hint(self) -> object: ...

    def set_state(self, sync_data: dict[str, Any]) -> None: ...


class PlayerInput(Generic[G]):
    """It hears under the game's lock. What must wait until that is free is returned as a command."""

    def __init__(self, widget: Playable, session: Session[G], renderer: Renderer[G], scheduler: Scheduler) -> None:
        self.widget, self.session, self.renderer, self._scheduler = widget, session, renderer, scheduler

    def hear(self, message: Message) -> Command | None:
        session = self.session
        session.clock.touch()
        self._scheduler.catch_up()
        if message["type"] == "press":
            if session.pause == "auto" and message["action"] not in NOT_PLAYING:
                session.resume()
                if message["action"] == "hard_drop":  # the player has yet to find their place
                    return None
            return self.press(message["action"], message)
        if message["type"] == "wake" and session.pause == "auto":
            session.resume()
        elif session.playing:
            self.point(message)
        return None

    def point(self, message: Message) -> None:
        """A message of the game's own, such as a tap, while it is being played."""

    def press(self, action: str, message: Message) -> Command | None:
        """A key or button went down. A game with keys of its own handles them, and passes the rest on."""
        session, steering = self.session, self.renderer.steering
        if steering is not None and action in steering.keys:
            steering.press(action, message["moves"], message["seenFor"] / 1000)
        elif action == "pause" and not session.pause:
            session.set_pause("asked")
        elif action in ("pause", "resume"):
            session.resume()
        elif action == "sound":
            return partial(self.widget.set_state, {"sound": not self.renderer.settings.get("sound")})
        elif action in ASSIST_KEYS and not session.allows_assists:
            self.renderer.say(f"This game has no {action}.")
        elif action == "undo":
            session.seats.take_back()
            return self.undo
        elif action == "hint" and self.legal_moves():
            return self.hint
        elif action == "next_puzzle" and session.puzzle is not None:
            return session.puzzle.go_on
        elif action == "next_puzzle" and self.renderer.levels is not None and self.renderer.offers_next:
            return self.renderer.levels.go_on
        return self.restart if action == "restart" else None

    def legal_moves(self) -> list[Any]:
        """For checking a player's input, which is not yet a move."""
        return author.muted(type(self.session.game), self.session.game.legal_actions)

    def restart(self) -> None:
        old = self.session.history
        self.widget.restart()
        self.session.change(partial(self.session.keep_for_undo, old), "player")

    def undo(self) -> None:
        self.widget.undo()

    def hint(self) -> None:
        try:
            self.widget.hint()
        except HiddenStateError:
            self.session.change(self.renderer.refuse_hint, "player")
        except NoHintError as error:
            self.session.change(partial(self.renderer.refuse_hint, str(error)), "player")
