"""A player's keys in the games with a falling piece."""

import math
from typing import Any

from nbgames.rules.actions import Action
from nbgames.rules.events import Event
from nbgames.session.keys import Repeat
from nbgames.session.session import Jump, Listener, Session

REACTION = 0.15  # seconds after a piece locks by itself in which a hard drop was still meant for it


class Steering(Listener[Any]):
    """Repeats Left, Right and Down, and keeps a key that was meant for the last piece from moving the next."""

    def __init__(self, session: Session[Any]) -> None:
        self._session = session
        self._slipped_at = -math.inf  # when a piece last locked without a hard drop, if it was the last to lock
        session.listen(self)

    def press(self, key: str, repeat: Repeat, moves_seen: int) -> None:
        """`moves_seen` is `moves_made` in the picture that the player had."""
        unseen = moves_seen < self._session.game.moves_made and self._slipped_at > -math.inf
        if key != "hard_drop" or not (unseen or self._session.now() - self._slipped_at < REACTION):
            self._session.press(key, repeat if key in ("left", "right", "soft_drop") else None)

    def played(self, before: Any, action: Action | None, events: list[Event]) -> None:
        if self._session.game.moves_made != before.moves_made:
            self._slipped_at = self._session.now() if action in (None, "soft_drop") else -math.inf
            self._session.keys.release("soft_drop", self._session.now())

    def jumped(self, cause: Jump) -> None:
        self._slipped_at = -math.inf
