"""What the pointer and the keys do in a user's own game."""

from typing import Any

from nbgames.rules.own.game import GridGame
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.input import PlayerInput
from nbgames.widgets.keys import ARROWS, STEPS, Keymap
from nbgames.widgets.own.controls import DIGITS
from nbgames.widgets.own.renderer import GridRenderer

BUTTON_KEYS: Keymap = {f"button_{digit}": (digit,) for digit in DIGITS}


class GridInput(PlayerInput[GridGame]):
    renderer: GridRenderer

    def point(self, message: Message) -> None:
        if message["type"] == "tap":
            self.renderer.controls.cursor, cell = None, (message["row"], message["column"])
            self._try(None if cell in self.renderer.controls.targets.shapes else cell)
        elif message["type"] == "move":
            move = next((move for move in self.legal_moves() if repr(move) == message["move"]), None)
            if move in self.renderer.controls.targets.shapes:
                self.renderer.controls.cursor = None
            self._try(move)

    def _try(self, move: Any) -> None:
        if move in self.legal_moves():
            self.session.press(move)
        else:
            self.renderer.say("That is not a move now.")

    def press(self, action: str, message: Message) -> Command | None:
        if action not in (*ARROWS, "play", *BUTTON_KEYS):
            return super().press(action, message)
        if self.session.playing:
            self.renderer.controls.learn_controls(self.legal_moves())
            self._use(action)
        return None

    def _use(self, key: str) -> None:
        renderer = self.renderer
        if (
            key not in BUTTON_KEYS
            and (renderer.controls.has_cells or renderer.controls.targets.shapes)
            and not renderer.controls.has_arrows
        ):
            self._use_cursor(key)
        elif key in ARROWS:
            self._try(key)
        elif key == "play":
            self._try(next(iter(renderer.controls.buttons), None))
        else:
            self._try(renderer.controls.keyed_buttons().get(key))

    def _use_cursor(self, key: str) -> None:
        """The first key only shows where the cursor is."""
        renderer, game = self.renderer, self.session.game
        self.session.seats.take_back()
        targets, place = renderer.controls.targets, renderer.controls.under_cursor
        if place is not None and key == "play":
            self._try(place)
            return
        if targets.shapes:
            place = (
                targets.nearest((game.columns / 2, game.rows / 2))
                if place is None
                else targets.step(place, *STEPS[key])
            )
            if place is None:  # only buttons are legal now
                self._try(next(iter(renderer.controls.buttons), None) if key == "play" else None)
                return
            renderer.controls.cursor_point = targets.point(place)
        else:
            (row, column), (down, across) = (
                (place, STEPS[key]) if place else ((game.rows // 2, game.columns // 2), (0, 0))
            )
            place = (row + down) % game.rows, (column + across) % game.columns
            renderer.controls.cursor_point = (place[1] + 0.5, place[0] + 0.5)
        renderer.controls.cursor = place
        renderer.say(renderer.controls.describe(place))
