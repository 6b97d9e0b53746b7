"""The Banana Merge widget: what the pointer and the keys do. banana_scene.py says what that looks like."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import traitlets

from nbgames import pictures
from nbgames.pictures.banana.layout import FLAT, Layout, lay_out
from nbgames.pictures.banana.scene import FrameBuilder, Hand, Notice, Played, Scene, fits
from nbgames.pictures.marks import Mark
from nbgames.rules import BananaGame, Drop, Event, GameOver, Locked, Merged, RowsCleared, Shuffled, Smash, Smashed
from nbgames.rules.actions import Action
from nbgames.rules.banana.board import HEIGHT, WIDTH
from nbgames.rules.banana.game import QUEUE_LENGTH
from nbgames.rules.chance import SeedLike
from nbgames.rules.events import Cell
from nbgames.widgets.banana.controls import KEYS, PIECE_KEYS, STEPS, controls, describe, key_help, spoken
from nbgames.widgets.player import Message
from nbgames.widgets.renderers.canvas import CanvasWidget
from nbgames.widgets.renderers.sheets import Layers, Sheet
from nbgames.widgets.traits import figure

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_FILM = 1.3  # seconds; a longer chain plays faster


class _Boosters(traitlets.TraitType[bool, bool]):
    """Follows the rules game's `working_boosters`, and switches it when assigned."""

    default_value = False

    def __set__(self, obj: Any, value: bool) -> None:
        obj._assign_boosters(value)


class BananaMerge(CanvasWidget[BananaGame]):
    """Banana Merge: drag pieces onto the board, merge equal blocks and clear rows, in 24 moves.

    Args:
        seed: Any whole number or text. With none, each start draws a new one.
        clock: `"auto"` or `"manual"`. The game has no clock, so this matters only to `autoplay`.
        **options: `board`, `pieces`, `moves` and `working_boosters`, as `BananaGame` takes them, and `keymap`.
    """

    moves = figure("The moves that are left.")
    level = figure("Always 19.")
    hammers = figure("The hammers that are left.")
    shuffles = figure("The shuffles that are left.")
    working_boosters = _Boosters(
        help="Whether the hammer smashes and the shuffle deals. Assigning it is one step of `undo`."
    ).tag(sync=True, merged=True, figure=True)

    _rules = BananaGame
    _styles = ("banana/banana.css",)
    _standard_keys = KEYS
    _sheets: ClassVar[Mapping[str, Sheet]] = {"game": Sheet(440, 680, layers=3, fluid=True)}

    _rested_at: Cell = (3, 2)  # where the keys last held a piece
    _ended = False
    _chosen_boosters: bool | None = None  # as the player set the switch

    def restart(self, seed: SeedLike = None) -> None:
        """Start again from the seed, board and pieces that the widget was given, or this once from `seed`.

        The boosters are full again; `working_boosters` stays as it is.
        """
        self._arguments["working_boosters"] = self.snapshot().working_boosters
        super().restart(seed)

    # The boosters' switch. A script's is a step of undo. A player's is a setting, which undo leaves alone.

    def _assign_boosters(self, working: bool) -> None:
        def switch() -> None:
            in_settings, self._chosen_boosters = self._scene.in_settings, None
            if (game := self._with_boosters(working)) is not None:
                self._jump(lambda: self._history.load(game))
                self._scene.in_settings = in_settings

        self._change(switch)

    def _with_boosters(self, working: bool) -> BananaGame | None:
        """The game with the switch set so, unless it is already."""
        game = self._game.copy()
        game.working_boosters = working
        return None if game.working_boosters == self._game.working_boosters else game

    def _choose_boosters(self, working: bool | None) -> None:
        self._chosen_boosters = working
        if working is not None and (game := self._with_boosters(working)) is not None:
            self._history._amend(game)
            self._hinted = None
            self._driver.forget_plan()

    def _undo(self) -> bool:
        undone = super()._undo()
        self._choose_boosters(self._chosen_boosters)
        return undone

    def _redo(self) -> bool:
        redone = super()._redo()
        self._choose_boosters(self._chosen_boosters)
        return redone

    def _undo_for_player(self) -> None:
        before = self.snapshot()
        self._chosen_boosters = before.working_boosters
        while self.undo() and self.snapshot() == before:
            pass  # that step was only a script's switch

    def load(self, game: BananaGame) -> None:
        super().load(game)
        self._chosen_boosters = None

    # The picture

    @property
    def _layout(self) -> Layout:
        views = self._views
        return FLAT if views and all(view.flat for view in views) else lay_out(*self._easel.size("game"))

    def _reset(self) -> None:
        self._scene = Scene()

    def _react(self, before: BananaGame, events: list[Event]) -> None:
        scene, agent = self._scene, self._driver.autoplay
        scene.hand, scene.armed = None, False
        if events:
            # An agent's next move comes after its wait and its aim, and this film should be over by then.
            limit = min(LONGEST_FILM, 1.5 * float(agent.wait)) if agent else LONGEST_FILM
            scene.begin(Played(before, _used(before, self._game, events), events, self._now(), limit))

    def _show_hint(self, action: Action) -> None:
        super()._show_hint(action)
        self._scene.hand, self._scene.hinted_at = None, self._now()

    def _hint_words(self, action: Action) -> str:
        if isinstance(action, Drop):
            return f"piece {action.piece + 1} to row {action.row + 1}, column {action.column + 1}."
        return f"smash {super()._hint_words(action)}" if isinstance(action, Smash) else f"{action}."

    def _sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        shot = FrameBuilder(self._game, self._scene, self._layout, self._hinted, now, self._reduced_motion)
        self._ended = shot.ended
        dialog = shot.dialog(bool(self._driver.pause), key_help(self.keymap), with_button=not self._watching)
        return {"game": [shot.table(), shot.play(), shot.above(self._marks) + dialog]}, shot.moving

    def _picture(self) -> dict[str, Any]:
        at, picture = self._layout, super()._picture()
        picture["sheets"]["game"]["size"] = list(at.stage[2:])  # the flat picture has a shape of its own
        return picture | {
            "controls": []
            if self._watching
            else controls(self._game, self._scene, at, self._driver.pause, self._ended),
            "grid": list(at.grid),
            "description": describe(self._game),
        }

    def _flat_picture(self) -> "Image":
        hand = self._scene.hand
        held = self._game.queue[hand.piece].cells(*hand.cell) if hand and hand.cell else ()
        aimed = [self._scene.cursor] if self._scene.armed and self._scene.cursor else []
        marks = [Mark(cell, "#ffffff", "") for cell in (*held, *aimed) if cell[0] < HEIGHT and cell[1] < WIDTH]
        return pictures.draw("banana", self._game.view(), (*self._all_marks, *marks))

    def _announcement(self, event: Event) -> str | None:
        if isinstance(event, Merged):
            return f"Merged to {event.value}."
        if isinstance(event, RowsCleared):
            return f"Banana row clear, {event.points} points."
        if isinstance(event, Smashed | Shuffled):
            return "Smashed." if isinstance(event, Smashed) else "Three new pieces."
        return super()._announcement(event) if isinstance(event, GameOver) else None

    def _notice(self, words: str) -> None:
        self._scene.notices = [Notice(words, self._now())]
        self._say(words)

    # The pointer

    def _viewed(self, message: Message) -> None:
        super()._viewed(message)
        if message.get("first") or message["type"] == "gone":
            self._scene.hand = None  # a page that is reloaded in mid-drag never lets go

    def _receive(self, message: Message) -> None:
        # The hand opens even if a busy kernel has made the message too late to count as a move.
        if message["type"] in ("drop", "let-go", "blur"):
            with self._lock:
                self._scene.hand, self._scene.armed = None, False
        super()._receive(message)

    def _input(self, message: Message) -> None:
        kind, scene = message["type"], self._scene
        if kind not in ("drag", "drop", "tap"):
            super()._input(message)
        elif self._driver.playing and not scene.in_settings:
            point = (message["x"], message["y"])
            cell = self._layout.cell_at(*point)
            if kind == "tap":
                self._tap(cell)
            elif kind == "drag":
                self._take(Hand(message["piece"], cell, None if cell else point))
            elif not self._layout.tray.holds(*point):
                self._drop(message["piece"], cell)

    def _take(self, hand: Hand) -> None:
        self._driver.autoplay = None
        self._scene.hand, self._scene.armed = hand, False

    def _tap(self, cell: Cell | None) -> None:
        scene = self._scene
        if scene.armed:
            scene.armed, scene.notices = False, []
            if cell is not None and cell in self._game.blocks:
                self._play(Smash(*cell))
            else:
                self._say("The hammer is back.")
        elif scene.hand is not None and cell is not None:
            self._drop(scene.hand.piece, cell)
        else:
            scene.hand = None

    def _drop(self, piece: int, cell: Cell | None) -> None:
        if cell is None or not fits(self._game, self._game.queue[piece], cell):
            self._notice("Find an open spot")
            self._effect("shake")
            return
        self._play(Drop(piece, *cell))
        if self._game.end_reason is None:
            self._say(f"Score {self._game.score}, {self._game.moves} moves left.")

    # Keys and buttons

    def _press(self, action: str, message: Message) -> None:
        scene = self._scene
        if action == "settings" and self._layout is not FLAT:
            scene.in_settings, scene.hand, scene.armed = not scene.in_settings, None, False
            self._say("Settings." if scene.in_settings else "Settings closed.")
        elif action in ("place", "boosters") and scene.in_settings:
            self._choose_boosters(not self._game.working_boosters)
            self._say(f"Working boosters {'on' if self._game.working_boosters else 'off'}.")
        elif action not in ("place", "hammer", "shuffle", "next_piece", *PIECE_KEYS, *STEPS):
            super()._press(action, message)
        elif self._driver.playing and not scene.in_settings:
            self._use(action, by_pointer=message.get("pointer", False))

    def _use(self, action: str, by_pointer: bool) -> None:
        scene, game = self._scene, self._game
        if action == "hammer":
            self._raise_hammer()
        elif action == "shuffle":
            scene.armed = False
            if game.working_boosters and game.shuffles:
                self._play("shuffle")
        elif action in PIECE_KEYS and by_pointer:
            self._take(Hand(PIECE_KEYS.index(action), None))  # picked, for a tap on the board
        elif action in PIECE_KEYS:
            self._hold_at(PIECE_KEYS.index(action), self._rested_at)
        elif action == "next_piece":
            self._hold_at((scene.hand.piece + 1) % QUEUE_LENGTH if scene.hand else 0, self._rested_at)
        elif scene.armed:
            self._aim_hammer(action)
        elif scene.hand is None or scene.hand.cell is None:
            self._hold_at(scene.hand.piece if scene.hand else 0, self._rested_at)
        elif action == "place":
            self._drop(scene.hand.piece, scene.hand.cell)
        else:
            self._hold_at(scene.hand.piece, scene.hand.cell, STEPS[action])

    def _hold_at(self, piece: int, cell: Cell, step: Cell = (0, 0)) -> None:
        """Hold a piece by the keys, which keep all of it on the board."""
        bunch = self._game.queue[piece]
        row, column = self._rested_at = _stepped(cell, step, bunch.cells())
        self._take(Hand(piece, (row, column)))
        what = f"{bunch.shape}, {spoken(bunch.color, bunch.value)}, " if step == (0, 0) else ""
        blocked = "" if fits(self._game, bunch, (row, column)) else ", blocked"
        self._say(f"{what}row {row + 1}, column {column + 1}{blocked}.")

    def _raise_hammer(self) -> None:
        scene = self._scene
        if scene.armed:
            self._tap(None)
        elif self._game.hammers:
            if self._game.working_boosters:
                self._driver.autoplay = None
                scene.armed, scene.cursor, scene.hand = True, None, None
            else:
                self._play("hammer")
            self._notice("Tap a block to smash")

    def _aim_hammer(self, action: str) -> None:
        scene = self._scene
        if action == "place" and scene.cursor is not None:
            self._tap(scene.cursor)
            return
        first = next(iter(self._game.blocks), self._rested_at)
        scene.cursor = row, column = _stepped(scene.cursor, STEPS[action]) if scene.cursor else first
        block = self._game.blocks.get(scene.cursor)
        self._say(f"Row {row + 1}, column {column + 1}, {spoken(*block) if block else 'empty'}.")


def _used(before: BananaGame, after: BananaGame, events: list[Event]) -> int | None:
    """Which piece of the queue a move took, if any. Of equal pieces side by side, the last stands for both."""
    if not isinstance(events[0], Locked):
        return None
    return next((piece for piece in (0, 1) if before.queue[piece] != after.queue[piece]), 2)


def _stepped(cell: Cell, step: Cell, offsets: tuple[Cell, ...] = ((0, 0),)) -> Cell:
    """`cell` moved by `step`, but only so far that a shape of these offsets stays on the board."""
    lowest, rightmost = (max(along) for along in zip(*offsets, strict=True))
    return max(0, min(HEIGHT - 1 - lowest, cell[0] + step[0])), max(0, min(WIDTH - 1 - rightmost, cell[1] + step[1]))
