"""What the pointer and the keys do in a user's own game."""

from typing import Any

from nbgames.rules.own.game import GridGame
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.input import PlayerInput
from nbgames.widgets.keys import ARROWS, STEPS, Keymap
from nbgames.widgets.own.renderer import DIGITS, GridRenderer

BUTTON_KEYS: Keymap = {f"button_{digit}": (digit,) for digit in DIGITS}


class GridInput(PlayerInput[GridGame]):
    renderer: GridRenderer

    def point(self, message: Message) -> None:
        if message["type"] == "tap":
            self.renderer.cursor = None
            self._try((message["row"], message["column"]))
        elif message["type"] == "move":
            self._try(next((move for move in self.legal_moves() if repr(move) == message["move"]), None))

    def _try(self, move: Any) -> None:
        if move in self.legal_moves():
            self.session.press(move)
        else:
            self.renderer.say("That is not a move now.")

    def press(self, action: str, message: Message) -> Command | None:
        if action not in (*ARROWS, "play", *BUTTON_KEYS):
            return super().press(action, message)
        if self.session.playing:
            self.renderer.learn_controls(self.legal_moves())
            self._use(action)
        return None

    def _use(self, key: str) -> None:
        renderer = self.renderer
        if key not in BUTTON_KEYS and renderer.has_cells and not renderer.has_arrows:
            self._use_cursor(key)
        elif key in ARROWS:
            self._try(key)
        elif key == "play":
            self._try(next(iter(renderer.buttons), None))
        else:
            self._try(renderer.keyed_buttons().get(key))

    def _use_cursor(self, key: str) -> None:
        """The first key only shows where the cursor is."""
        renderer, game = self.renderer, self.session.game
        self.session.seats.take_back()
        if renderer.cursor is None:
            renderer.cursor = (game.rows // 2, game.columns // 2)
        elif key == "play":
            self._try(renderer.cursor)
            return
        else:
            (row, column), (down, across) = renderer.cursor, STEPS[key]
            renderer.cursor = ((row + down) % game.rows, (column + across) % game.columns)
        renderer.say(renderer.describe(renderer.cursor))
