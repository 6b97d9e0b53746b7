"""The widget of Felt Mahjong."""

from typing import Any, ClassVar

import traitlets

from nbgames.rules import MahjongGame, Tile
from nbgames.rules.mahjong.board import write_text
from nbgames.rules.mahjong.game import is_fanned
from nbgames.widgets import traits
from nbgames.widgets.game import GameWidget
from nbgames.widgets.keys import ARROWS, COMMON_KEYS, SOUND_KEY, Keymap
from nbgames.widgets.mahjong.input import MahjongInput
from nbgames.widgets.mahjong.renderer import MahjongRenderer


def _as_seen(board: str, widget: "FeltMahjong") -> str:
    """The board that goes to the page, with a `?` for each tile that the player cannot see."""
    game = widget.snapshot()
    if is_fanned(game):
        return board
    return write_text([(*"?" * (len(stack) - 1), *stack[-1:]) for stack in game.stacks])


class FeltMahjong(GameWidget[MahjongGame]):
    """Felt Mahjong in a notebook cell. It takes `MahjongGame`'s arguments, `clock`, and its settings by name.

    Attributes:
        materials: The pythreejs materials `"free"`, `"covered"`, `"felt"` and `"tray"`, to restyle them.
        scene: The `pythreejs.Scene`. It, `camera` and `lights` can be restyled while the game is shown.
        camera: The camera. Its picture is scaled to fit each view.
        lights: The lights, by name.
    """

    scene: Any
    camera: Any
    lights: dict[str, Any]
    materials: dict[str, Any]

    board = traits.synced(traits.Assigned("", help=GameWidget.board.help)).tag(to_json=_as_seen)
    collected = traits.counter("Tiles that have gone in triples.")
    total = traits.counter("What `collected` will be when the table is cleared.")
    tray: Any = traits.follows(traitlets.List(read_only=True, help="The kinds in the tray, from the left."))
    time_left = traits.follows(traitlets.Float(read_only=True, allow_none=True, help="Seconds on the clock, if any."))
    quality = traits.quality()
    sound = traits.sound()

    _rules = MahjongGame
    _renderer_class = MahjongRenderer
    _input_class = MahjongInput
    _standard_keys: ClassVar[Keymap] = ARROWS | {"pick": ("enter", "space")} | SOUND_KEY | COMMON_KEYS

    @property
    def tiles(self) -> list[Tile]:
        """The tiles on the table, by id, as the rules game gives them."""
        return self.snapshot().tiles
