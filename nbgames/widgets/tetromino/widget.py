"""What the widgets of BlockDrop 3D and Tetris share."""

from typing import Any, Generic, TypeVar

import traitlets

from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.widgets import traits
from nbgames.widgets.game import GameWidget

T = TypeVar("T", bound=TetrominoGame)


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
    patterns = traits.option(traitlets.Bool(False, help="Write each block's letter on it, for colour-blind players."))
    quality = traits.quality()
    repeat_delay = traits.repeat_delay()
    repeat_interval = traits.repeat_interval()
