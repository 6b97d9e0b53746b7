"""Felt Mahjong: a timed triple-matching puzzle on a felt table."""

from typing import TYPE_CHECKING, Any

import traitlets

from nbgames.pictures.mahjong import flat
from nbgames.pictures.marks import Mark
from nbgames.rules.actions import Action, Pick
from nbgames.rules.events import Event, GameOver
from nbgames.rules.mahjong.game import MahjongGame, Matched, Picked, Tile
from nbgames.rules.mahjong.table import row_length
from nbgames.widgets.keys import COMMON_KEYS, Keymap
from nbgames.widgets.mahjong import scene as mahjong_scene
from nbgames.widgets.player import Message
from nbgames.widgets.renderers.three import SceneWidget
from nbgames.widgets.traits import figure

if TYPE_CHECKING:
    from PIL.Image import Image

CURSOR_KEYS: Keymap = {
    "left": ("arrowleft",),
    "right": ("arrowright",),
    "up": ("arrowup",),
    "down": ("arrowdown",),
    "pick": ("enter", "space"),
}
_FIGURE = {"sync": True, "merged": True, "figure": True}
_HURRY = 20  # seconds at which the clock turns red


class FeltMahjong(SceneWidget[MahjongGame]):
    """Felt Mahjong in a notebook cell. It takes `MahjongGame`'s arguments, `clock`, and its settings by name.

    Attributes:
        materials: The pythreejs materials `"free"`, `"covered"`, `"felt"` and `"tray"`, to restyle them.
    """

    collected = figure("Tiles that have gone in triples.")
    total = figure("What `collected` will be when the table is cleared.")
    tray: Any = traitlets.List(read_only=True, help="The kinds in the tray, from the left.").tag(**_FIGURE)
    time_left = traitlets.Float(read_only=True, allow_none=True, help="Seconds on the clock, if any.").tag(**_FIGURE)

    _rules = MahjongGame
    _styles = ("mahjong/mahjong.css",)
    _standard_keys = CURSOR_KEYS | COMMON_KEYS
    _hint_color = "#2fd4ff"

    @property
    def tiles(self) -> list[Tile]:
        """The tiles on the table, by id, as the rules game gives them."""
        return self.snapshot().tiles

    def _build(self) -> list[Any]:
        self._jumps = 0
        self.materials = mahjong_scene.materials()
        return self._stage(**mahjong_scene.stage(self.materials))

    def _reset(self) -> None:
        self._jumps += 1
        self._cursor: int | None = None  # the stack that the keys point at

    # The player

    def _input(self, message: Message) -> None:
        if message["type"] == "tap":
            self._cursor = None
            self._take(message["tile"])
        else:
            super()._input(message)

    def _take(self, tile_id: int) -> None:
        tile = next((tile for tile in self._game.tiles if tile.id == tile_id), None)
        if tile is None or not self._driver.playing:
            return
        if tile.free:
            self._play(Pick(tile.id))
        else:
            self._effect("pulse", tile=tile.id)
            self._say("That tile is covered.")

    def _press(self, action: str, message: Message) -> None:
        if action not in CURSOR_KEYS:
            super()._press(action, message)
        elif self._driver.playing:
            self._driver.autoplay = None
            free = self._free_tiles()
            if self._cursor is None:  # the first key only shows where the cursor is
                self._cursor = min(free) if self._hinted is None else self._game.stack_of(self._hinted)
            elif action == "pick":
                self._take(free[self._cursor]["id"])
            else:
                self._cursor = self._neighbour(self._cursor, action)
            if self._cursor is not None:
                self._say(self._describe(self._cursor))

    def _free_tiles(self) -> dict[int, dict[str, Any]]:
        """The free tiles as they are seen, by stack."""
        return {tile["stack"]: tile for tile in self._game.view()["tiles"] if tile["free"]}

    def _neighbour(self, stack: int, direction: str) -> int:
        """Left and right follow the reading order; up and down find the nearest tile of the next row. All wrap."""
        free = self._free_tiles()
        step = 1 if direction in ("right", "down") else -1
        if direction in ("left", "right"):
            return list(free)[(list(free).index(stack) + step) % len(free)]
        length = row_length(len(self._game.stacks))
        rows = sorted({other // length for other in free})
        row = rows[(rows.index(stack // length) + step) % len(rows)]
        return min(
            (other for other in free if other // length == row), key=lambda to: abs(free[to]["x"] - free[stack]["x"])
        )

    def _describe(self, stack: int) -> str:
        *under, top = self._game.stacks[stack]
        row, column = divmod(stack, row_length(len(self._game.stacks)))
        return f"{flat.FACES[top]}, {f'on {len(under)} more, ' if under else ''}row {row + 1}, place {column + 1}."

    # What happens

    def _react(self, before: MahjongGame, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Picked):
                matched = next((other.slots for other in events if isinstance(other, Matched)), ())
                self._effect("picked", tile=event.tile, face=event.kind, matched=matched)
        if self._game.end_reason is not None:
            self._cursor = None
        elif self._cursor is not None and not self._game.stacks[self._cursor]:
            here = next(tile for tile in before.view()["tiles"] if tile["stack"] == self._cursor)
            free = self._free_tiles()
            self._cursor = min(free, key=lambda to: (free[to]["x"] - here["x"]) ** 2 + (free[to]["z"] - here["z"]) ** 2)

    def _pass(self, ms: int) -> list[Event]:
        before = self._game.time_left or 0
        events = super()._pass(ms)
        if 0 < (self._game.time_left or 0) <= _HURRY < before:
            self._say(f"{self._game._clock()[0]} seconds left.")
        return events

    def _show_hint(self, action: Action) -> None:
        super()._show_hint(action)
        if self._cursor is not None:
            self._cursor = self._game.stack_of(action)

    def _hint_words(self, action: Action) -> str:
        return self._describe(self._game.stack_of(action))

    def _announcement(self, event: Event) -> str | None:
        game = self._game
        if isinstance(event, Picked) and event.kind in game.tray:
            return f"{flat.FACES[event.kind]} picked. The tray holds {len(game.tray)} of {game.tray_size}."
        if isinstance(event, Matched):
            return f"Three of {flat.FACES[event.kind]}. Collected {game.collected} of {game.total}."
        if isinstance(event, GameOver):
            return " ".join(self._message()[:2])
        return None

    # The picture

    def _message(self) -> list[str]:
        """The lines in the middle of the table, if any."""
        endings = {
            "cleared": ["Level clear", f"You cleared all {self._game.collected} tiles."],
            "tray_full": ["Try again", "The holding row is full."],
            "time_out": ["Try again", "Time ran out."],
        }
        if self._game.end_reason is not None:
            return endings[self._game.end_reason] + ([] if self._watching else ["Tap here to restart."])
        return ["Paused", "Tap ▶ to continue."] if self._driver.pause else []

    @property
    def _all_marks(self) -> tuple[Mark, ...]:
        """A mark goes with its tile. A hint takes the place of a mark's colour, but not of its label."""
        on_table = {tile.id for tile in self._game.tiles}
        labels = {mark.place: mark.label for mark in self._marks}
        colors = {mark.place: mark.color for mark in super()._all_marks if mark.place in on_table}
        return tuple(Mark(place, color, labels.get(place, "")) for place, color in colors.items())

    @property
    def _shown_flat(self) -> bool:
        return any(view.flat for view in self._views)

    def _flat_picture(self) -> "Image":
        # A live view lays its own figures and messages over the picture.
        return flat.draw(self._game.view(), self._all_marks, figures=not self._shown_flat)

    def _picture(self) -> dict[str, Any]:
        view = self._game.view()
        cursor = (tile["id"] for tile in view["tiles"] if tile["free"] and tile["stack"] == self._cursor)
        return {
            **{name: view[name] for name in ("tiles", "scale", "thickness", "tray", "tray_size")},
            "faces": list(flat.FACES.items()),
            "jumps": self._jumps,
            "cursor": None if self._driver.pause else next(cursor, None),
            "boxes": {str(tile["id"]): box for tile, box in flat.boxes(view)} if self._shown_flat else None,
            "flat_size": flat.SIZE,
        }

    def _make_frame(self) -> dict[str, Any]:
        # The HUD stands beside the picture, so that a tick of the clock does not redraw the scene.
        seconds, clock = self._game._clock()
        hud = {
            "collected": f"Collected {self._game.collected}/{self._game.total}",
            "clock": clock,
            "hurry": seconds is not None and seconds <= _HURRY,
            "message": self._message(),
        }
        return super()._make_frame() | {"hud": hud}
