"""What the widgets of BlockDrop 3D and Tetris share."""

from typing import Any, Generic, TypeVar

import traitlets

from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.session.keys import Repeat
from nbgames.session.steering import Steering
from nbgames.widgets import traits
from nbgames.widgets.connection.page import Command, Message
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
    patterns = traits.option(traitlets.Bool(False, help="Write each block's letter on it, for colour-blind players."))
    quality = traits.quality()
    repeat_delay = traits.repeat_delay()
    repeat_interval = traits.repeat_interval()

    def _open(self, *arguments: Any, **settings: Any) -> None:
        super()._open(*arguments, **settings)
        self._steering = Steering(self._session)

    def _repeat(self, key: str) -> Repeat:
        return Repeat(self.repeat_delay, self.repeat_interval)

    def _press(self, action: str, message: Message) -> Command | None:
        if action not in self._session.game.controls:
            return super()._press(action, message)
        self._steering.press(action, self._repeat(action), message["moves"])
        return None
