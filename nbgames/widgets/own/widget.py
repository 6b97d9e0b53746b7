"""The widget of a user's own game."""

from typing import ClassVar

from nbgames.agents.baseline import Agent
from nbgames.rules.own.game import GridGame
from nbgames.widgets.game import GameWidget
from nbgames.widgets.keys import ARROWS, COMMON_KEYS, Keymap
from nbgames.widgets.own.input import BUTTON_KEYS, GridInput
from nbgames.widgets.own.renderer import GridRenderer


class GridWidget(GameWidget[GridGame]):
    """What `widget()` gives for a game of your own."""

    _rules = GridGame
    _renderer_class = GridRenderer
    _input_class: ClassVar[type[GridInput]] = GridInput
    _standard_keys: ClassVar[Keymap] = ARROWS | {"play": ("enter", "space")} | BUTTON_KEYS | COMMON_KEYS

    def autoplay(
        self, agent: Agent | None = None, moves_per_second: float | None = None, *, peek: bool = False
    ) -> None:
        """As for any game, but by default a game with a clock is played at the pace of its ticks."""
        tick_ms = self.snapshot().tick_ms
        pace = 2.0 if tick_ms is None else 1000 / tick_ms
        super().autoplay(agent, pace if moves_per_second is None else moves_per_second, peek=peek)
