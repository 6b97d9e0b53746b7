"""The keys of the games with a falling piece."""

import math
from typing import Any, Generic, TypeVar

from nbgames.rules.actions import Action
from nbgames.rules.events import Event
from nbgames.rules.falling import FallingGame
from nbgames.widgets.game import GameWidget
from nbgames.widgets.keys import Repeat
from nbgames.widgets.player import Message
from nbgames.widgets.traits import figure, milliseconds

F = TypeVar("F", bound=FallingGame)

REACTION = 0.15  # seconds after a piece locks by itself in which a hard drop was still meant for it


class FallingWidget(GameWidget[F], Generic[F]):
    """A game that is steered by keys, of which Left, Right and Down repeat while held."""

    level = figure("The level, which sets the speed.")
    repeat_delay = milliseconds("repeat_delay", 170, "Milliseconds before a held Left or Right moves again.")
    repeat_interval = milliseconds("repeat_interval", 50, "Milliseconds between the moves of a held key after that.")

    _slipped_at = -math.inf  # when a piece last locked without a hard drop, if it was the last to lock

    def _repeat(self, action: str) -> Repeat | None:
        repeats = action in ("left", "right", "soft_drop")
        return Repeat(self.repeat_delay, self.repeat_interval) if repeats else None

    def _press(self, action: str, message: Message) -> None:
        if action not in self._game.controls:
            super()._press(action, message)
        elif action != "hard_drop" or not self._meant_for_the_last_piece(message):
            self._play(action, self._repeat(action))

    def _meant_for_the_last_piece(self, message: Message) -> bool:
        unseen = message["moves"] < self._game.moves_made and self._slipped_at > -math.inf
        return bool(unseen or self._now() - self._slipped_at < REACTION)

    def _apply(self, action: Action) -> list[Event]:
        events = super()._apply(action)
        if events and action != "soft_drop":
            self._slipped_at = -math.inf
        return events

    def _happened(self, before: Any, events: list[Event]) -> list[Event]:
        if self._game.moves_made != before.moves_made:
            self._slipped_at = self._now()
            self._driver.keys.release("soft_drop", self._slipped_at)  # it was meant for the last piece
        return super()._happened(before, events)

    def _jumped(self) -> None:
        self._slipped_at = -math.inf
        super()._jumped()
