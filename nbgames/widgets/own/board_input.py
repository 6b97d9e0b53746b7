"""What the pointer and the keys do in a game for several players."""

from typing import Any, Protocol

from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.events import Event
from nbgames.session.session import Jump, Listener
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.input import Playable
from nbgames.widgets.keys import NOT_PLAYING
from nbgames.widgets.own.board_renderer import BoardRenderer
from nbgames.widgets.own.input import GridInput


class Swappable(Playable, Protocol):
    def swap_seats(self) -> None: ...


class BoardInput(GridInput, Listener[Any]):
    """Drops what was clicked or pressed on an agent's turn, also if it arrives after the agent's move.

    It also drops the rest of a double click whose first click has ended a turn. The page cannot tell that in time.
    """

    renderer: BoardRenderer
    widget: Swappable

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._since = 0  # `moves_made` after the last move on an agent's seat
        self._has_turn_passed = False  # since the last first click
        self.session.listen(self)

    def played(self, before: Any, action: Action | None, events: list[Event]) -> None:
        self._has_turn_passed |= before.player != engine(self.session.game).player
        if action is not None and before.player in self.session.seats.agents:
            self._since = self.session.game.moves_made

    def jumped(self, cause: Jump) -> None:
        self._since = 0

    def _is_out_of_turn(self, message: Message) -> bool:
        return self.session.seats.seated is not None or message.get("moves", self._since) < self._since

    def point(self, message: Message) -> None:
        clicks = message.get("clicks", 0)  # the browser's count; 0 where there was no click
        if clicks == 1:
            self._has_turn_passed = False
        if not ((clicks > 1 and self._has_turn_passed) or self._is_out_of_turn(message)):
            super().point(message)

    def _announce(self, move: Any) -> None:
        """The renderer says every move, with its player."""

    def press(self, action: str, message: Message) -> Command | None:
        session = self.session
        if action in ("swap", "stand_in"):
            if action != self.renderer.offer:
                return None
            if action == "swap":
                return self.widget.swap_seats
            session.seats.pass_turn(None)
            session.resume()
            return None
        if (action == "hint" or action not in NOT_PLAYING) and self._is_out_of_turn(message):
            return None
        return super().press(action, message)
