"""The picture of Banana Merge."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from nbgames.pictures.banana.blocks import BLOCK_STYLES, short_value
from nbgames.pictures.banana.layout import Layout, lay_out
from nbgames.pictures.banana.scene import (
    END_DELAY,
    HELD_LOOKS,
    Card,
    FrameBuilder,
    Notice,
    Played,
    Scene,
    fits,
    held_block,
)
from nbgames.pictures.pen import Box
from nbgames.rules import BananaGame, Drop, Event, GameOver, Locked, Merged, RowsCleared, Shuffled, Smash, Smashed
from nbgames.rules.actions import Action
from nbgames.rules.banana.board import SPOTS
from nbgames.widgets.banana.controls import controls, describe, key_help, spoken
from nbgames.widgets.connection.page import Message
from nbgames.widgets.renderers.canvas import CanvasRenderer
from nbgames.widgets.renderers.sheets import Layers, Sheet
from nbgames.widgets.renderers.sounds import Sound, closing_sounds, named_sounds
from nbgames.widgets.renderers.stamps import Loose

LONGEST_ANIMATION = 1.3  # seconds; a longer chain plays faster
LONGEST_RUN = 6  # of the merges that sound in one move
NOTE_ROOM, RESULT_ROOM = 28, 100  # units of a card's height


class BananaRenderer(CanvasRenderer[BananaGame]):
    script = "banana/banana.js"
    styles = ("core/key-line.css", "banana/banana.css")
    sheets: ClassVar[Mapping[str, Sheet]] = {"game": Sheet(440, 680, layers=4, fluid=True)}
    stamped = ("game", 3)

    @property
    def layout(self) -> Layout:
        return lay_out(*self.canvases.size("game"))

    def reset(self) -> None:
        self.scene = Scene()

    def animate(self, before: BananaGame, events: list[Event]) -> None:
        scene = self.scene
        scene.hand, scene.armed = None, False
        if events:
            # What is left of the last animation is skipped, and this one should be over before an agent's next move.
            limit = min(LONGEST_ANIMATION, 1.5 * self.session.controller.wait)
            scene.played, scene.notices = Played(before, self.game, events, self.session.now(), limit), []

    def sounds(self, action: Action | None, events: list[Event]) -> Iterator[Sound]:
        if not events or (played := self.scene.played) is None:
            return
        animation, pace = played.animation, 1 / played.speed
        yield from named_sounds(events, {Locked: "lock", Smashed: "smash", Shuffled: "shuffle"})
        for chain, at in enumerate(sorted({cue.at for cue in animation.cues if cue.points})[:LONGEST_RUN], 1):
            yield Sound("merge", pace * at, {"chain": chain})
        for event in events:
            if isinstance(event, RowsCleared):
                yield Sound("rows", pace * animation.cleared_at, {"count": len(event.rows)})
        yield from closing_sounds(events, pace * animation.seconds + END_DELAY)

    def aimed(self, action: Action, by_hint: bool) -> None:
        super().aimed(action, by_hint)
        self.scene.hand, self.scene.hinted_at = None, self.session.now()

    def heard(self, message: Message) -> None:
        super().heard(message)
        # The hand opens even if a busy kernel has made the message too late to count as a move.
        if message["type"] in ("drop", "let-go", "blur"):
            self.scene.hand, self.scene.armed = None, False
        elif message.get("first") or message["type"] == "gone":
            self.scene.hand = None  # a page that is reloaded in mid-drag never lets go

    def sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        self.scene.update_notices(now, self.views.reduced_motion)
        frame = FrameBuilder(self.game, self.scene, self.layout, self.hinted, now, self.views.reduced_motion)
        self.settling = frame.after < END_DELAY
        keys = key_help(self.settings["keymap"], self.session.allows_assists)
        dialog = frame.dialog(self._card, keys, not self.watching)
        layers = [frame.table(self.has_menu), frame.play(), frame.above(self.given_marks) + dialog]
        return {"game": layers}, frame.moving

    @property
    def has_menu(self) -> bool:
        """A race has its own restart, and all its boards keep the same settings."""
        return not self.session.seats.owner.is_racing

    @property
    def _card(self) -> Card | None:
        if self.card is None:
            return None
        if self.card == "paused":
            return Card("RESUME", NOTE_ROOM if self.session.pause == "auto" else 0)
        return Card("NEXT" if self.offers_next else "RESTART", RESULT_ROOM if "result" in self.extras else 0)

    @property
    def _can_hold(self) -> bool:
        return self.session.playing and not self.scene.in_settings and not self.watching

    def loose(self) -> Loose:
        """For each piece of the queue, a stamp of its block in each of the looks that it can have in the hand."""
        game, hand, side = self.game, self.scene.hand, self.layout.cell
        if not self._can_hold:
            return Loose([], side, [])
        stamps = [held_block(bunch, Box(0, 0, side, side), look) for bunch in game.queue for look in HELD_LOOKS]
        if hand is not None and hand.cell is not None:
            look = "fits" if fits(game, game.queue[hand.piece], hand.cell) else "blocked"
            x, y = self.layout.box(*hand.cell)[:2]
        elif hand is not None and hand.point is not None:
            look, (x, y) = "hangs", (axis - side / 2 for axis in hand.point)
        else:
            return Loose(stamps, side, [])
        stamp, cells = len(HELD_LOOKS) * hand.piece + HELD_LOOKS.index(look), game.queue[hand.piece].cells()
        return Loose(stamps, side, [(stamp, x + column * side, y + row * side) for row, column in cells])

    def _pieces(self) -> list[dict[str, Any]]:
        """What the page needs to show a drag by itself: each piece's cells, where it fits, and its stamps."""
        return [
            {
                "cells": bunch.cells(),
                "fits": [cell for cell in SPOTS[bunch.shape] if fits(self.game, bunch, cell)],
                "stamps": {look: len(HELD_LOOKS) * piece + index for index, look in enumerate(HELD_LOOKS)},
            }
            for piece, bunch in enumerate(self.game.queue)
        ]

    def picture(self) -> dict[str, Any]:
        card, in_settings = self._card, self.scene.in_settings
        buttons = [] if self.watching else controls(self.game, self.scene, self.layout, card, self.has_menu)
        return super().picture() | {
            "controls": buttons,
            "in_settings": in_settings,
            "card_room": list(card.free_box(self.layout)) if card and not in_settings else None,
            "pieces": self._pieces() if self._can_hold else [],
            "grid": list(self.layout.grid),
            "description": describe(self.game),
        }

    def piece_look(self, piece: dict[str, Any]) -> dict[str, Any]:
        style, value = BLOCK_STYLES[piece["color"]], piece["value"]
        return {
            "name": f"{piece['shape']}, {spoken(piece['color'], value)}",
            "blocks": [[style.face, short_value(value), "#3d1c08"]] * len(piece["cells"]),
            "sign": {"color": style.border, "points": [round(axis, 2) for point in style.symbol for axis in point]},
        }

    def hint_words(self, action: Action) -> str:
        if isinstance(action, Drop):
            return f"piece {action.piece + 1} to row {action.row + 1}, column {action.column + 1}."
        return f"smash {super().hint_words(action)}" if isinstance(action, Smash) else f"{action}."

    def announcement(self, event: Event) -> str | None:
        if isinstance(event, Merged):
            return f"Merged to {event.value}."
        if isinstance(event, RowsCleared):
            return f"Banana row clear, {event.points} points."
        if isinstance(event, Smashed | Shuffled):
            return "Smashed." if isinstance(event, Smashed) else "Three new pieces."
        return super().announcement(event) if isinstance(event, GameOver) else None

    def refuse(self) -> None:
        self.effect("shake")
        self.sound(Sound("refuse"))

    def notice(self, words: str) -> None:
        self.scene.notices = [Notice(words, self.session.now())]
        self.say(words)
