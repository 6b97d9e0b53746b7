"""The Banana Merge widget: what the pointer and the keys do."""

from collections.abc import Callable

from nbgames.pictures.banana.scene import Hand, fits
from nbgames.rules import BananaGame, Drop, Smash
from nbgames.rules.banana.board import HEIGHT, WIDTH
from nbgames.rules.banana.game import QUEUE_LENGTH
from nbgames.rules.chance import SeedLike
from nbgames.rules.events import Cell
from nbgames.widgets.banana.controls import KEYS, PIECE_KEYS, spoken
from nbgames.widgets.banana.renderer import BananaRenderer
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.game import GameWidget
from nbgames.widgets.keys import STEPS
from nbgames.widgets.traits import Assigned, counter, follows, live


class BananaMerge(GameWidget[BananaGame]):
    """Banana Merge: drag pieces onto the board, merge equal blocks and clear rows, in 24 moves.

    Args:
        seed: Any whole number or text. With none, each start draws a new one.
        clock: `"auto"` or `"manual"`. The game has no clock, so this matters only to `autoplay`.
        **options: `board`, `pieces`, `moves`, `working_boosters` and `goal`, as `BananaGame` takes them, and the
            settings `assists` and `keymap`.
    """

    moves = counter("The moves that are left.")
    queue = live("The three pieces on offer, each with its `shape`, `color` and `value`.")
    level = counter("Always 19.")
    hammers = counter("The hammers that are left.")
    shuffles = counter("The shuffles that are left.")
    working_boosters = follows(
        Assigned(False, help="Whether the hammer smashes and the shuffle deals. Assigning it is one step of `undo`.")
    )

    _rules = BananaGame
    _renderer: BananaRenderer
    _renderer_class = BananaRenderer
    _standard_keys = KEYS

    _rested_at: Cell = (3, 2)  # where the keys last held a piece
    _chosen_boosters: bool | None = None  # as the player set the switch

    def restart(self, seed: SeedLike = None) -> None:
        """Start again from the seed, board and pieces that the widget was given, or this once from `seed`.

        The boosters are full again; `working_boosters` stays as it is.
        """
        game = self._deal(seed)
        game.working_boosters = self.working_boosters
        self._session.change(lambda: self._session.restart(game, seed is not None))

    # The boosters' switch. A script's is a step of undo. A player's is a setting, which undo leaves alone.

    def _assign_working_boosters(self, working: bool) -> None:
        def switch() -> None:
            in_settings, self._chosen_boosters = self._renderer.scene.in_settings, None
            if (game := self._with_boosters(working)) is not None:
                self._session.require_assists("assigning working_boosters")
                self._session.scripted(lambda: self._session.load(game))
                self._renderer.scene.in_settings = in_settings

        self._session.change(switch)

    def _with_boosters(self, working: bool) -> BananaGame | None:
        """The game with the switch set so, unless it is already."""
        game = self._session.game.copy()
        game.working_boosters = working
        return None if game.working_boosters == self._session.game.working_boosters else game

    def _choose_boosters(self, working: bool | None) -> None:
        self._chosen_boosters = working
        if working is not None and (game := self._with_boosters(working)) is not None:
            self._session.amend(game)

    def _flip_boosters(self) -> None:
        if self._session.allows_assists:
            self._choose_boosters(not self._session.game.working_boosters)
            self._renderer.say(f"Working boosters {'on' if self._session.game.working_boosters else 'off'}.")
        else:
            self._renderer.say("The boosters cannot be switched in this game.")
            self._renderer.effect("shake")

    def _keeping_boosters(self, step: Callable[[], bool]) -> bool:
        def both() -> bool:
            stepped = step()
            self._choose_boosters(self._chosen_boosters)
            return stepped

        return self._session.scripted(both)

    def undo(self) -> bool:
        return self._keeping_boosters(self._session.undo)

    def redo(self) -> bool:
        return self._keeping_boosters(self._session.redo)

    def _undo_for_player(self) -> None:
        before = self.snapshot()
        self._chosen_boosters = before.working_boosters
        while self.undo() and self.snapshot() == before:
            pass  # that step was only a script's switch

    def load(self, game: BananaGame) -> None:
        super().load(game)
        self._chosen_boosters = None

    # The pointer

    def _point(self, message: Message) -> None:
        kind, layout = message["type"], self._renderer.layout
        if kind in ("drag", "drop", "tap") and not self._renderer.scene.in_settings:
            point = (message["x"], message["y"])
            cell = layout.cell_at(*point)
            if kind == "tap":
                self._tap(cell)
            elif kind == "drag":
                self._take(Hand(message["piece"], cell, None if cell else point))
            elif not layout.tray.holds(*point):
                self._drop(message["piece"], cell)

    def _take(self, hand: Hand) -> None:
        self._session.seats.take_back()
        self._renderer.scene.hand, self._renderer.scene.armed = hand, False

    def _tap(self, cell: Cell | None) -> None:
        scene = self._renderer.scene
        if scene.armed:
            scene.armed, scene.notices = False, []
            if cell is not None and cell in self._session.game.blocks:
                self._session.press(Smash(*cell))
            else:
                self._renderer.say("The hammer is back.")
        elif scene.hand is not None and cell is not None:
            self._drop(scene.hand.piece, cell)
        else:
            scene.hand = None

    def _drop(self, piece: int, cell: Cell | None) -> None:
        if cell is None or not fits(self._session.game, self._session.game.queue[piece], cell):
            self._renderer.notice("Find an open spot")
            self._renderer.effect("shake")
            return
        self._session.press(Drop(piece, *cell))
        if self._session.game.end_reason is None:
            self._renderer.say(f"Score {self._session.game.score}, {self._session.game.moves} moves left.")

    # Keys and buttons

    def _press(self, action: str, message: Message) -> Command | None:
        scene = self._renderer.scene
        if action == "settings":
            scene.in_settings, scene.hand, scene.armed = not scene.in_settings, None, False
            self._renderer.say("Settings." if scene.in_settings else "Settings closed.")
        elif action in ("place", "boosters") and scene.in_settings:
            self._flip_boosters()
        elif action not in ("place", "hammer", "shuffle", "next_piece", *PIECE_KEYS, *STEPS):
            return super()._press(action, message)
        elif self._session.playing and not scene.in_settings:
            self._use(action, by_pointer=message.get("pointer", False))
        return None

    def _use(self, action: str, by_pointer: bool) -> None:
        scene, game = self._renderer.scene, self._session.game
        if action == "hammer":
            self._raise_hammer()
        elif action == "shuffle":
            scene.armed = False
            if game.working_boosters and game.shuffles:
                self._session.press("shuffle")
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
        bunch = self._session.game.queue[piece]
        row, column = self._rested_at = _stepped(cell, step, bunch.cells())
        self._take(Hand(piece, (row, column)))
        what = f"{bunch.shape}, {spoken(bunch.color, bunch.value)}, " if step == (0, 0) else ""
        blocked = "" if fits(self._session.game, bunch, (row, column)) else ", blocked"
        self._renderer.say(f"{what}row {row + 1}, column {column + 1}{blocked}.")

    def _raise_hammer(self) -> None:
        scene = self._renderer.scene
        if scene.armed:
            self._tap(None)
        elif self._session.game.hammers:
            if self._session.game.working_boosters:
                self._session.seats.take_back()
                scene.armed, scene.cursor, scene.hand = True, None, None
            else:
                self._session.press("hammer")
            self._renderer.notice("Tap a block to smash")

    def _aim_hammer(self, action: str) -> None:
        scene = self._renderer.scene
        if action == "place" and scene.cursor is not None:
            self._tap(scene.cursor)
            return
        first = next(iter(self._session.game.blocks), self._rested_at)
        scene.cursor = row, column = _stepped(scene.cursor, STEPS[action]) if scene.cursor else first
        block = self._session.game.blocks.get(scene.cursor)
        self._renderer.say(f"Row {row + 1}, column {column + 1}, {spoken(*block) if block else 'empty'}.")


def _stepped(cell: Cell, step: Cell, offsets: tuple[Cell, ...] = ((0, 0),)) -> Cell:
    """`cell` moved by `step`, but only so far that a shape of these offsets stays on the board."""
    lowest, rightmost = (max(along) for along in zip(*offsets, strict=True))
    return max(0, min(HEIGHT - 1 - lowest, cell[0] + step[0])), max(0, min(WIDTH - 1 - rightmost, cell[1] + step[1]))
