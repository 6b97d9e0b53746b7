"""The picture of Felt Mahjong, and the cursor that the keys move over it."""

from collections.abc import Iterator
from typing import Any

from PIL.Image import Image

from nbgames.pictures.mahjong import flat
from nbgames.rules.actions import Action
from nbgames.rules.events import Event, GameOver
from nbgames.rules.mahjong import table
from nbgames.rules.mahjong.game import MahjongGame, Matched, Picked, is_fanned, table_of
from nbgames.rules.marks import Mark
from nbgames.widgets.mahjong import scene
from nbgames.widgets.renderers.sounds import Sound, closing_sounds, named_sounds
from nbgames.widgets.renderers.three import SceneRenderer

FLIGHT = 0.38  # seconds that a picked tile takes to reach the tray
MEASURES = {
    "flight": 1000 * FLIGHT,
    "length": table.TILE_LENGTH,
    "thickness": table.TILE_THICKNESS,
    "trayZ": table.TRAY_Z,
    "trayStep": table.TRAY_STEP,
}


class MahjongRenderer(SceneRenderer[MahjongGame]):
    script = "mahjong/mahjong.js"
    styles = ("core/effects.css", "core/key-line.css", "mahjong/mahjong.css")
    hint_color = "#2fd4ff"

    _jumps = 0

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.exposed["materials"], self.setup["measures"] = scene.materials(), MEASURES
        self.stage(**scene.stage(self.exposed["materials"]))

    def reset(self) -> None:
        self._jumps += 1
        self.cursor: int | None = None  # the stack that the keys point at

    def move_cursor(self, direction: str) -> None:
        """The first key only shows where the cursor is."""
        if self.cursor is not None:
            self.cursor = self._neighbour(self.cursor, direction)
        else:
            hinted = self.hinted
            self.cursor = min(self.free_tiles()) if hinted is None else self.game.stack_of(hinted)

    def free_tiles(self) -> dict[int, dict[str, Any]]:
        """The free tiles as they are seen, by stack."""
        return {tile["stack"]: tile for tile in self.game.view()["tiles"] if tile["free"]}

    def _neighbour(self, stack: int, direction: str) -> int:
        """Left and right follow the reading order; up and down find the nearest tile of the next row. All wrap."""
        free = self.free_tiles()
        step = 1 if direction in ("right", "down") else -1
        if direction in ("left", "right"):
            return list(free)[(list(free).index(stack) + step) % len(free)]
        length = table_of(self.game).row_length
        rows = sorted({other // length for other in free})
        row = rows[(rows.index(stack // length) + step) % len(rows)]
        return min(
            (other for other in free if other // length == row), key=lambda to: abs(free[to]["x"] - free[stack]["x"])
        )

    def describe(self, stack: int) -> str:
        *under, top = self.game.stacks[stack]
        row, column = divmod(stack, table_of(self.game).row_length)
        below = " on ".join(map(flat.FACES.__getitem__, under[::-1])) if is_fanned(self.game) else f"{len(under)} more"
        return f"{flat.FACES[top]}, {f'on {below}, ' if under else ''}row {row + 1}, place {column + 1}."

    def animate(self, before: MahjongGame, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Picked):
                matched = next((other.slots for other in events if isinstance(other, Matched)), ())
                self.effect("picked", tile=event.tile, face=event.kind, matched=matched)
        if self.game.end_reason is not None:
            self.cursor = None
        elif self.cursor is not None and not self.game.stacks[self.cursor]:
            here = next(tile for tile in before.view()["tiles"] if tile["stack"] == self.cursor)
            free = self.free_tiles()
            self.cursor = min(free, key=lambda to: (free[to]["x"] - here["x"]) ** 2 + (free[to]["z"] - here["z"]) ** 2)

    def sounds(self, action: Action | None, events: list[Event]) -> Iterator[Sound]:
        picks = named_sounds(events, {Picked: "pick"})
        landed = FLIGHT if picks and not self.views.reduced_motion else 0.05
        yield from picks
        yield from named_sounds(events, {Matched: "triple"}, landed)
        yield from closing_sounds(events, landed + 0.25)

    def refuse(self, tile: int) -> None:
        self.effect("pulse", tile=tile)
        self.sound(Sound("refuse"))
        self.say("That tile is covered.")

    def played(self, before: MahjongGame, action: Action | None, events: list[Event]) -> None:
        super().played(before, action, events)
        if 0 < (self.game.time_left or 0) <= flat.HURRY < (before.time_left or 0):
            self.say(f"{self.game.clock_face[0]} seconds left.")
            self.sound(Sound("hurry"))

    def aimed(self, action: Action, by_hint: bool) -> None:
        super().aimed(action, by_hint)
        if self.cursor is not None:
            self.cursor = self.game.stack_of(action)

    def hint_words(self, action: Action) -> str:
        return self.describe(self.game.stack_of(action))

    def announcement(self, event: Event) -> str | None:
        game = self.game
        if isinstance(event, Picked) and event.kind in game.tray:
            return f"{flat.FACES[event.kind]} picked. The tray holds {len(game.tray)} of {game.tray_size}."
        if isinstance(event, Matched):
            return f"Three of {flat.FACES[event.kind]}. Collected {game.collected} of {game.total}."
        if isinstance(event, GameOver):
            return " ".join(self._message()[:2])
        return None

    def _message(self) -> list[str]:
        """The lines in the middle of the table, if any."""
        endings = {
            "cleared": ["Level clear", f"You cleared all {self.game.collected} tiles."],
            "goal_reached": ["Goal reached", f"You collected {self.game.collected} tiles."],
            "out_of_moves": ["Try again", "No pick is left."],
            "tray_full": ["Try again", "The holding row is full."],
            "time_out": ["Try again", "Time ran out."],
        }
        if self.game.end_reason is not None:
            offer = "Tap here for the next puzzle." if self.offers_next else "Tap here to restart."
            return endings[self.game.end_reason] + ([] if self.watching else [offer])
        # The page says what ends an automatic pause, since that depends on the focus.
        return {None: [], "auto": ["Paused"], "asked": ["Paused", "Tap ▶ to continue."]}[self.session.pause]

    @property
    def marks(self) -> tuple[Mark, ...]:
        """A mark goes with its tile. A hint takes the place of a mark's colour, but not of its label."""
        on_table = {tile.id for tile in self.game.tiles}
        labels = {mark.place: mark.label for mark in self.given_marks}
        colors = {mark.place: mark.color for mark in super().marks if mark.place in on_table}
        return tuple(Mark(place, color, labels.get(place, "")) for place, color in colors.items())

    def flat_picture(self) -> Image:
        # A live view lays its own counters and messages over the picture.
        return flat.draw(self.game, self.marks, counters=not self.views.any_flat)

    def picture(self) -> dict[str, Any]:
        view = self.game.view()
        boxes = flat.boxes(view) if self.views.any_flat else []
        cursor = (tile["id"] for tile in view["tiles"] if tile["free"] and tile["stack"] == self.cursor)
        return {
            **{name: view[name] for name in ("tiles", "scale", "thickness", "tray", "tray_size")},
            "faces": list(flat.FACES.items()),
            "jumps": self._jumps,
            "cursor": None if self.session.pause else next(cursor, None),
            "boxes": {str(tile["id"]): (box.x, box.y, box.right, box.bottom) for tile, box in boxes} or None,
            "flat_size": flat.SIZE,
        }

    def frame(self) -> dict[str, Any]:
        # The HUD stands beside the picture, so that a tick of the clock does not redraw the scene.
        seconds, clock = self.game.clock_face
        hud = {
            "collected": f"Collected {self.game.collected}/{self.game.total}",
            "clock": clock,
            "hurry": seconds is not None and seconds <= flat.HURRY,
            "message": self._message(),
        }
        return super().frame() | {"hud": hud}
