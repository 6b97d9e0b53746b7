"""Banana Merge's picture at one moment, as three layers of sprites: the table, the game, and what floats above."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nbgames.pictures.banana import art
from nbgames.pictures.banana.animation import Animation, Pose, standing
from nbgames.pictures.banana.layout import Layout
from nbgames.pictures.pen import Box
from nbgames.pictures.sprites import ENDINGS, Sprite, ease_out, mark_sprite
from nbgames.rules import BananaGame, Drop, Event, Locked, Merged, RowsCleared, Shuffled, Smash
from nbgames.rules.actions import Action
from nbgames.rules.banana.board import SPOTS, Block, Bunch
from nbgames.rules.events import Cell
from nbgames.rules.goals import parts
from nbgames.rules.marks import Mark

NOTICE, FADE, SLIDE, GLIDE, SPARKS, POINTS = 1.3, 0.18, 0.22, 0.18, 0.35, 0.65  # seconds
END_DELAY = 0.25  # seconds between the last move's animation and the end card
OLD_NEWS = 5.0  # seconds after which a notice that was never drawn is dropped
ENDING_CARD, SETTINGS_CARD, PAUSE_CARD = 264, 348, 160  # heights, in units
HELD_LOOKS = ("hangs", "fits", "blocked")


class Hand(NamedTuple):
    """A piece that has been picked up. It snaps to `cell`; off the board it hangs from `point`."""

    piece: int
    cell: Cell | None
    point: tuple[float, float] | None = None


class Card(NamedTuple):
    """The pause card or the end card, by the word on its button. It leaves `room` units above that for the page."""

    button: str
    room: int = 0

    @property
    def height(self) -> int:
        return self.room + (PAUSE_CARD if self.button == "RESUME" else ENDING_CARD)

    def free_box(self, at: Layout) -> Box:
        card = at.card(self.height)
        unit = card.width / 320
        return Box(card.x, card.bottom - (84 + self.room) * unit, card.width, self.room * unit)


class Notice(NamedTuple):
    words: str
    since: float
    drawn: bool = False

    def at(self, now: float) -> "Notice":
        """The notice for a frame at this time. A slow page skips frames, so its time runs only once it was in one."""
        if self.drawn or not FADE <= now - self.since < OLD_NEWS:
            return self
        return Notice(self.words, now - FADE, drawn=True)


class Played:
    """The last action: the game before it, what happened, when, and the most seconds that its animation may take."""

    def __init__(self, before: BananaGame, after: BananaGame, events: list[Event], at: float, limit: float) -> None:
        self.before, self.events, self.at, self._limit = before, events, at, limit
        # Its place in the queue, for a drop. Of equal pieces side by side, the last stands for both.
        changed = (piece for piece in (0, 1) if before.queue[piece] != after.queue[piece])
        self.piece = next(changed, 2) if isinstance(events[0], Locked) else None
        self.announced = False

    @cached_property  # only when a frame needs it: a script skips most
    def animation(self) -> Animation:
        block = None if self.piece is None else Block(*self.before.queue[self.piece][1:])
        return Animation(self.before, block, self.events)

    @property
    def speed(self) -> float:
        return max(1, self.animation.seconds / self._limit)

    def news(self) -> Iterator[tuple[str, float]]:
        """Its notices, each with its time in the animation."""
        if merges := sum(isinstance(event, Merged) for event in self.events):
            yield f"BANANA MERGE ×{merges}", self.animation.cues[0].at
        for event in self.events:
            if isinstance(event, RowsCleared):
                yield f"BANANA ROW CLEAR +{event.points}", self.animation.cleared_at


@dataclass
class Scene:
    """All that the picture shows besides the game. None of it is game state.

    Attributes:
        hand: The piece that the player holds.
        armed: A working hammer waits for its block, and `cursor` is where the keys point it.
        in_settings: The gear's panel is open.
        hinted_at: When a hint, or an agent's next piece, set out from the tray.
    """

    hand: Hand | None = None
    armed: bool = False
    cursor: Cell | None = None
    in_settings: bool = False
    hinted_at: float = -math.inf
    notices: list[Notice] = field(default_factory=list)
    played: Played | None = None

    def update_notices(self, now: float, reduced_motion: bool) -> None:
        """Add the last move's notices, and drop those whose time is up."""
        if (played := self.played) and not played.announced:
            played.announced, pace = True, 0 if reduced_motion else 1 / played.speed
            self.notices += [Notice(words, played.at + pace * delay) for words, delay in played.news()]
        notices = (notice.at(now) for notice in self.notices)
        self.notices = [notice for notice in notices if now < notice.since + NOTICE]


def fits(game: BananaGame, bunch: Bunch, cell: Cell) -> bool:
    spot = SPOTS[bunch.shape].get(cell)
    return spot is not None and not spot.bits & game.taken


def held_block(bunch: Bunch, box: Box, look: str) -> tuple[Sprite, ...]:
    """One block of a piece in the hand, in one of the `HELD_LOOKS`."""
    if look == "hangs":
        return (Sprite(art.block, box, bunch[1:], 0.8),)
    colors = ("#ffffff14", "#ffffff") if look == "fits" else ("#e0201870", "#ff5240")
    return Sprite(art.block, box, bunch[1:], 0.72), Sprite(art.wash, box, colors, bleed=2)


def dialog_button(card: Box) -> Box:
    unit = card.width / 320
    return Box(card.x + 70 * unit, card.bottom - 72 * unit, 180 * unit, 52 * unit)


def settings_switch(card: Box) -> Box:
    unit = card.width / 320
    return Box(card.x + 16 * unit, card.y + 56 * unit, 288 * unit, 84 * unit)


class FrameBuilder:
    """Builds the sprites of one frame.

    Attributes:
        time: The time within the last move's animation.
        after: The seconds since that ended; negative while it runs.
    """

    def __init__(
        self,
        game: BananaGame,
        scene: Scene,
        layout: Layout,
        hinted: Action | None = None,
        now: float = 0,
        reduced_motion: bool = True,
    ) -> None:
        self.game, self.scene, self.layout, self.hinted = game, scene, layout, hinted
        self.now, self.reduced_motion = now, reduced_motion
        self.glide = 1 if reduced_motion else ease_out((now - scene.hinted_at) / GLIDE)
        self.animation: Animation | None = None
        self.time = self.after = math.inf
        if (played := scene.played) and not reduced_motion:
            self.animation, self.time = played.animation, (now - played.at) * played.speed
            self.after = (self.time - self.animation.seconds) / played.speed

    @property
    def moving(self) -> bool:
        """Whether a later frame would look different."""
        return self.after < POINTS or self.glide < 1 or bool(self.scene.notices)

    def table(self, has_menu: bool = True) -> list[Sprite]:
        at = self.layout
        menu = {"settings": at.settings, "restart": at.restart} if has_menu else {}
        return [
            Sprite(art.wood, at.stage, (at.unit,)),
            Sprite(art.title, at.title, ("PUZZLE" if parts(self.game) else f"LEVEL {self.game.level}",), bleed=6),
            *(Sprite(art.small_button, box, (symbol,), bleed=12 * at.unit) for symbol, box in menu.items()),
            Sprite(art.tray, at.tray, (at.unit,), bleed=20 * at.unit),
            Sprite(art.panel, at.panel, (at.cell, at.unit), bleed=28 * at.unit),
        ]

    def play(self) -> list[Sprite]:
        poses = self.animation.poses(self.time) if self.animation and self.after < 0 else standing(self.game.blocks)
        return [*self._counters(), *self._queue(), *(sprite for pose in poses for sprite in self._block(pose))]

    def above(self, marks: Sequence[Mark]) -> list[Sprite]:
        at, scene, hinted = self.layout, self.scene, self.hinted
        sprites = [mark_sprite(at.box(*mark.place).grown(-1), mark, at.cell * 0.2) for mark in marks]
        if isinstance(hinted, Drop) and scene.hand is not None:  # only its outline, beside the piece in the hand
            cells = self.game.target(hinted)
            sprites += [Sprite(art.wash, at.box(*cell), ("#ffffff40", "#ffffff"), bleed=2) for cell in cells]
        elif isinstance(hinted, Drop):
            (x, y), goal, left = at.slot(hinted.piece).centre, at.box(hinted.row, hinted.column), 1 - self.glide
            sprites += self._ghost(
                hinted.piece, goal.moved((x - at.cell - goal.x) * left, (y - at.cell - goal.y) * left)
            )
        if isinstance(hinted, Smash):
            sprites.append(Sprite(art.wash, at.box(*hinted), ("#ffffff40", "#ffffff"), bleed=2))
        if scene.armed and scene.cursor:
            sprites.append(Sprite(art.wash, at.box(*scene.cursor), ("#ffffff40", "#ffffff"), bleed=2))
        return [*sprites, *self._cues(), *self._notices()]

    def _block(self, pose: Pose) -> list[Sprite]:
        box = self.layout.box(pose.row, pose.column)
        block = Sprite(art.block, box, pose.block, pose.alpha, pose.scale)
        flash = Sprite(art.wash, box, ("#ffffff",), pose.flash * pose.alpha, pose.scale)
        return [block, flash] if pose.flash else [block]

    def _counters(self) -> list[Sprite]:
        at, game, armed, score = self.layout, self.game, self.scene.armed, self.game.score
        if self.animation and self.scene.played and self.after < 0:
            start = self.scene.played.before.score
            score = round(start + (score - start) * self.time / self.animation.seconds)
        picked = self.scene.hand is not None and self.scene.hand[1:] == (None, None)
        words = "TAP A BLOCK TO SMASH" if armed else "TAP AN OPEN SPOT" if picked else "DRAG A BANANA BUNCH"
        return [
            Sprite(art.prompt, at.prompt, (words,), bleed=3),
            Sprite(art.counter, at.moves, ("MOVES", game.moves, "left"), bleed=1),
            Sprite(art.counter, at.score, ("SCORE", score, "right"), bleed=1),
            Sprite(art.booster, at.hammer, ("hammer", game.hammers - armed, armed), bleed=at.hammer.height * 0.3),
            Sprite(art.booster, at.shuffle, ("shuffle", game.shuffles, False), bleed=at.shuffle.height * 0.3),
        ]

    def _queue(self) -> list[Sprite]:
        at, hand, played, hinted = self.layout, self.scene.hand, self.scene.played, self.hinted
        glowing = hand.piece if hand else hinted.piece if isinstance(hinted, Drop) else 0
        slid = ease_out((self.now - played.at) / SLIDE) if played and self.animation else 1
        sprites = []
        for piece, bunch in enumerate(self.game.queue):
            slot, alpha = float(piece), 1.0
            if played and slid < 1:
                if any(isinstance(event, Shuffled) for event in played.events):
                    alpha = slid
                elif played.piece is not None and piece >= played.piece:
                    slot, alpha = (piece + 0.25 * (1 - slid), slid) if piece == 2 else (piece + 1 - slid, 1)
            if hand and hand.piece == piece and (hand.cell or hand.point):
                alpha = 0.35
            rows, columns = (max(along) + 1 for along in zip(*bunch.cells(), strict=True))
            size = math.floor(min(at.tray.height / max(2.7, rows + 0.3), at.slot(0).width / 3.5))
            x, y = at.slot(slot).centre
            whole = Box(round(x - columns * size / 2), round(y - rows * size / 2), columns * size, rows * size)
            if piece == glowing and alpha == 1 and self.game.end_reason is None:
                sprites.append(Sprite(art.glow, whole, (bunch.cells(), size), bleed=size))
            sprites += self._bunch(bunch, Box(whole.x, whole.y, size, size), alpha)
        return sprites

    def _bunch(self, bunch: Bunch, first: Box, alpha: float) -> list[Sprite]:
        boxes = [first.moved(column * first.width, row * first.height) for row, column in bunch.cells()]
        return [Sprite(art.block, box, bunch[1:], alpha) for box in boxes]

    def _ghost(self, piece: int, first: Box) -> list[Sprite]:
        bunch = self.game.queue[piece]
        return [sprite for block in self._bunch(bunch, first, 1) for sprite in held_block(bunch, block.box, "fits")]

    def _cues(self) -> list[Sprite]:
        sprites, cues = [], self.animation.cues if self.animation else []
        for cue in cues:
            box, age = self.layout.box(*cue.cell), self.time - cue.at
            if 0 <= age < SPARKS:
                sprites.append(Sprite(art.sparks, box, (), 1 - (age / SPARKS) ** 2, 1 + 1.1 * ease_out(age / SPARKS)))
            if cue.points and 0 <= age < SPARKS:
                sprites.append(Sprite(art.ring, box, (), 1 - age / SPARKS, 1 + 1.3 * ease_out(age / SPARKS)))
            # A later merge on the same cell takes over, so that the numbers never pile up.
            later = any(other.cell == cue.cell and cue.at < other.at <= self.time for other in cues)
            if cue.points and 0 <= age < POINTS and not later:
                rise = box.height * (0.35 + 0.55 * ease_out(age / POINTS))
                label = Box(box.x - 0.15 * box.width, box.y - rise, 1.3 * box.width, 0.6 * box.height)
                sprites.append(Sprite(art.points, label, (cue.points,), min(1, 3 * (1 - age / POINTS)), bleed=4))
        return sprites

    def _notices(self) -> list[Sprite]:
        at, sprites = self.layout, []
        height = round(max(28, 40 * at.unit))
        for index, (words, since, _) in enumerate(self.scene.notices):
            age, width = self.now - since, round(min(at.stage.width - 12, height * (0.3 * len(words) + 1)))
            shown = float(age >= 0) if self.reduced_motion else min(1, age / FADE, (NOTICE - age) / FADE)
            box = Box(round(at.grid.centre[0] - width / 2), at.grid.y + 8 + index * (height + 6), width, height)
            grown = 1 if self.reduced_motion else 0.85 + 0.15 * ease_out(age / FADE)
            sprites.append(Sprite(art.notice, box, (words,), shown, grown))
        return sprites

    def dialog(self, shown: Card | None, keys: tuple[tuple[str, str], ...], with_button: bool) -> list[Sprite]:
        """The settings, or the card that is `shown`, if any: a veil, a card and the card's button."""
        at, game, alpha = self.layout, self.game, 1.0
        if self.scene.in_settings:
            card, button = at.card(SETTINGS_CARD), "DONE"
            sprite = Sprite(art.settings, card, (game.working_boosters, keys))
        elif shown is None:
            return []
        elif game.end_reason:
            card, button, alpha = at.card(shown.height), shown.button, min(1, (self.after - END_DELAY) / FADE)
            sprite = Sprite(art.ending, card, (ENDINGS[game.end_reason], game.score, game.status == "won"), alpha)
        else:
            card, button = at.card(shown.height), shown.button
            sprite = Sprite(art.paused, card)
        return [
            Sprite(art.veil, at.stage, (), alpha),
            sprite,
            Sprite(art.wide_button, dialog_button(card), (button,), alpha * with_button, bleed=card.width / 20),
        ]
