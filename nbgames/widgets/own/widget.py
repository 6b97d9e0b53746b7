"""The widget of a user's own game: what the pointer and the keys do."""

from typing import Any, ClassVar

from nbgames.agents.baseline import Agent
from nbgames.rules.own.game import GridGame
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.game import GameWidget
from nbgames.widgets.keys import ARROWS, COMMON_KEYS, STEPS, Keymap
from nbgames.widgets.own.renderer import DIGITS, GridRenderer

BUTTON_KEYS: Keymap = {f"button_{digit}": (digit,) for digit in DIGITS}


class GridWidget(GameWidget[GridGame]):
    """What `widget()` gives for a game of your own."""

    _rules = GridGame
    _renderer: GridRenderer
    _renderer_class = GridRenderer
    _standard_keys: ClassVar[Keymap] = ARROWS | {"play": ("enter", "space")} | BUTTON_KEYS | COMMON_KEYS

    def autoplay(
        self, agent: Agent | None = None, moves_per_second: float | None = None, *, peek: bool = False
    ) -> None:
        """As for any game, but by default a game with a clock is played at the pace of its ticks."""
        tick_ms = self.snapshot().tick_ms
        pace = 2.0 if tick_ms is None else 1000 / tick_ms
        super().autoplay(agent, pace if moves_per_second is None else moves_per_second, peek=peek)

    def _point(self, message: Message) -> None:
        if message["type"] == "tap":
            self._renderer.cursor = None
            self._try((message["row"], message["column"]))
        elif message["type"] == "move":
            self._try(next((move for move in self._legal_moves() if repr(move) == message["move"]), None))

    def _try(self, move: Any) -> None:
        if move in self._legal_moves():
            self._session.press(move)
        else:
            self._renderer.say("That is not a move now.")

    def _press(self, action: str, message: Message) -> Command | None:
        if action not in (*ARROWS, "play", *BUTTON_KEYS):
            return super()._press(action, message)
        if self._session.playing:
            self._renderer.learn_controls(self._legal_moves())
            self._use(action)
        return None

    def _use(self, key: str) -> None:
        renderer = self._renderer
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
        renderer, game = self._renderer, self._session.game
        self._session.seats.take_back()
        if renderer.cursor is None:
            renderer.cursor = (game.rows // 2, game.columns // 2)
        elif key == "play":
            self._try(renderer.cursor)
            return
        else:
            (row, column), (down, across) = renderer.cursor, STEPS[key]
            renderer.cursor = ((row + down) % game.rows, (column + across) % game.columns)
        renderer.say(renderer.describe(renderer.cursor))
