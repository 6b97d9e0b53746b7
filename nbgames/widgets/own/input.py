"""What the pointer and the keys do in a user's own game."""

from typing import Any

from nbgames.rules.own.game import GridGame
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.input import PlayerInput
from nbgames.widgets.keys import ARROWS, Keymap
from nbgames.widgets.own.controls import DIGITS, ERASERS
from nbgames.widgets.own.renderer import GridRenderer

BUTTON_KEYS: Keymap = {f"button_{digit}": (digit,) for digit in DIGITS}


class GridInput(PlayerInput[GridGame]):
    """Each message names its cell or its move in full, so it means the same however late it comes."""

    renderer: GridRenderer

    def point(self, message: Message) -> None:
        if message["type"] == "tap":
            move = self._tapped(message)
            if move is None and "typed" in message:
                self.renderer.effect("refused", row=message["row"], column=message["column"], typed=message["typed"])
            self._try(None if move in self.renderer.controls.targets.shapes else move)
        elif message["type"] == "move":
            self._try(next((move for move in self.legal_moves() if repr(move) == message["move"]), None))

    def _tapped(self, message: Message) -> Any:
        """A cell, a drag from `start` to it, or its choice: the one that was `typed`, its eraser, or its `only` one."""
        cell, form = (message["row"], message["column"]), self.renderer.controls.form
        if "start" in message:
            return tuple(message["start"]), cell
        if not message.keys() & {"typed", "only"}:
            return cell
        choices = {move[2]: move for move in self.legal_moves() if form(move) == "choice" and move[:2] == cell}
        if "only" in message:
            return choices.popitem()[1] if len(choices) == 1 else None
        typed = message["typed"]
        meant = [choice for choice in choices if str(choice) == typed] if typed else ERASERS
        return next((choices[choice] for choice in meant if choice in choices), None)

    def _try(self, move: Any) -> None:
        if move not in self.legal_moves():
            self.renderer.say("That is not a move now.")
            return
        self._announce(move)
        self.session.press(move)

    def _announce(self, move: Any) -> None:
        if (controls := self.renderer.controls).form(move) in ("drag", "choice"):
            self.renderer.say(f"Played {controls.words(move)}.")

    def press(self, action: str, message: Message) -> Command | None:
        if action not in (*ARROWS, "play", "cursor", *BUTTON_KEYS):
            return super().press(action, message)
        if self.session.playing:
            self._use(action)
        return None

    def _use(self, key: str) -> None:
        controls = self.renderer.controls
        controls.learn(self.legal_moves())
        if key == "cursor":  # the page has moved it, which takes over from autoplay
            self.session.seats.take_back()
        elif key in ARROWS:
            self._try(key)
        elif key == "play":
            self._try(next(iter(controls.buttons), None))
        else:
            self._try(controls.keyed_buttons().get(key))
