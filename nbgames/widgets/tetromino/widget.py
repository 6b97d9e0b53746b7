"""What the widgets of BlockDrop 3D and Tetris share."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import traitlets

from nbgames.rules.game import same_rules
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.widgets import traits
from nbgames.widgets.game import GameWidget
from nbgames.widgets.keys import Keymap, read_keymap

T = TypeVar("T", bound=TetrominoGame)

_FIXED = ("rows", "columns", "hold")  # the house rules for which a widget's scene and keys are built


class TetrominoWidget(GameWidget[T], Generic[T]):
    """A well of tetrominoes in a pythreejs scene.

    Attributes:
        materials: The blocks' pythreejs materials, by the board's symbols (`"I"`, `"#"` ...), to restyle them.
        scene: The `pythreejs.Scene`. It, `camera` and `lights` can be restyled while the game is shown.
        camera: The camera. Its picture is scaled to fit each view.
        lights: The lights, by name.
    """

    scene: Any
    camera: Any
    lights: dict[str, Any]
    materials: dict[str, Any]

    level = traits.counter("The level, which sets the speed.")
    lines = traits.counter("Rows cleared so far.")
    piece = traits.live("The falling piece, with its `kind` and `cells`.")
    coming = traits.live("The kinds that the preview shows, the next one first.")
    held = traits.live("The kind that has been put aside with `hold=True`, or `None`.")
    patterns = traits.option(traitlets.Bool(False, help="Write each block's letter on it, for colour-blind players."))
    quality = traits.quality()
    repeat_delay = traits.repeat_delay()
    repeat_interval = traits.repeat_interval()
    sound = traits.sound()

    _has_hold = False

    def _open(self, game: T, /, *arguments: Any, **settings: Any) -> None:
        self._has_hold = game.settings.hold
        super()._open(game, *arguments, **settings)

    @traitlets.validate("keymap")
    def _read_keymap(self, proposal: Any) -> Keymap:
        if self._has_hold:
            return read_keymap(proposal.value, self._standard_keys | {"hold": ("c",)})
        if isinstance(proposal.value, Mapping) and "hold" in proposal.value:
            raise ValueError("keymap: this game has no hold; make it with hold=True")
        return read_keymap(proposal.value, self._standard_keys)

    def load(self, game: T) -> None:
        """Go on from a copy of this rules game, whose `rows`, `columns` and `hold` must be the widget's.

        It is one step of `undo`.
        """
        ours = self._session.game
        for name in _FIXED if same_rules(ours, game) else ():
            if (wanted := getattr(ours.settings, name)) != (given := getattr(game.settings, name)):
                raise ValueError(
                    f"this widget has {name}={wanted}, and the game to load has {name}={given}; "
                    "show that game in a widget of its own, with game.widget()"
                )
        super().load(game)
