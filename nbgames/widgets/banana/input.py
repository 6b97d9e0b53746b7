"""What the pointer and the keys do in Banana Merge."""

from nbgames.pictures.banana.scene import Hand, fits
from nbgames.rules import BananaGame, Drop, Smash
from nbgames.rules.banana.board import HEIGHT, WIDTH
from nbgames.rules.banana.game import QUEUE_LENGTH
from nbgames.rules.events import Cell
from nbgames.widgets.banana.controls import PIECE_KEYS, spoken
from nbgames.widgets.banana.renderer import BananaRenderer
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.input import PlayerInput
from nbgames.widgets.keys import STEPS


class BananaInput(PlayerInput[BananaGame]):
    renderer: BananaRenderer
    chosen_boosters: bool | None = None  # as the player set the switch
    _rested_at: Cell = (3, 2)  # where the keys last held a piece

    # The boosters' switch. It is a setting, which undo leaves alone.

    def with_boosters(self, working: bool) -> BananaGame | None:
        """The game with the switch set so, unless it is already."""
        game = self.session.game.copy()
        game.working_boosters = working
        return None if game.working_boosters == self.session.game.working_boosters else game

    def choose_boosters(self, working: bool | None) -> None:
        self.chosen_boosters = working
        if working is not None and (game := self.with_boosters(working)) is not None:
            self.session.amend(game)

    def _flip_boosters(self) -> None:
        if self.session.allows_assists:
            self.choose_boosters(not self.session.game.working_boosters)
            self.renderer.say(f"Working boosters {'on' if self.session.game.working_boosters else 'off'}.")
        else:
            self.renderer.say("The boosters cannot be switched in this game.")
            self.renderer.refuse()

    def undo(self) -> None:
        before = self.session.game
        self.chosen_boosters = before.working_boosters
        while self.widget.undo() and self.session.game == before:
            pass  # that step was only a script's switch

    # The pointer

    def point(self, message: Message) -> None:
        kind, layout = message["type"], self.renderer.layout
        if kind in ("drag", "drop", "tap") and not self.renderer.scene.in_settings:
            point = (message["x"], message["y"])
            cell = layout.cell_at(*point)
            if kind == "tap":
                self._tap(cell)
            elif kind == "drag":
                self._take(Hand(message["piece"], cell, None if cell else point))
            elif not layout.tray.holds(*point):
                self._drop(message["piece"], cell)

    def _take(self, hand: Hand) -> None:
        self.session.seats.take_back()
        self.renderer.scene.hand, self.renderer.scene.armed = hand, False

    def _tap(self, cell: Cell | None) -> None:
        scene = self.renderer.scene
        if scene.armed:
            scene.armed, scene.notices = False, []
            if cell is not None and cell in self.session.game.blocks:
                self.session.press(Smash(*cell))
            else:
                self.renderer.say("The hammer is back.")
        elif scene.hand is not None and cell is not None:
            self._drop(scene.hand.piece, cell)
        else:
            scene.hand = None

    def _drop(self, piece: int, cell: Cell | None) -> None:
        if cell is None or not fits(self.session.game, self.session.game.queue[piece], cell):
            self.renderer.notice("Find an open spot")
            self.renderer.refuse()
            return
        self.session.press(Drop(piece, *cell))
        if self.session.game.end_reason is None:
            self.renderer.say(f"Score {self.session.game.score}, {self.session.game.moves} moves left.")

    # Keys and buttons

    def press(self, action: str, message: Message) -> Command | None:
        scene = self.renderer.scene
        if action == "settings" and self.renderer.has_menu:
            scene.in_settings, scene.hand, scene.armed = not scene.in_settings, None, False
            self.renderer.say("Settings." if scene.in_settings else "Settings closed.")
        elif action in ("place", "boosters") and scene.in_settings:
            self._flip_boosters()
        elif action not in ("place", "hammer", "shuffle", "next_piece", *PIECE_KEYS, *STEPS):
            return super().press(action, message)
        elif self.session.playing and not scene.in_settings:
            self._use(action, by_pointer=message.get("pointer", False))
        return None

    def _use(self, action: str, by_pointer: bool) -> None:
        scene, game = self.renderer.scene, self.session.game
        if action == "hammer":
            self._raise_hammer()
        elif action == "shuffle":
            scene.armed = False
            if game.working_boosters and game.shuffles:
                self.session.press("shuffle")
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
        bunch = self.session.game.queue[piece]
        row, column = self._rested_at = _stepped(cell, step, bunch.cells())
        self._take(Hand(piece, (row, column)))
        what = f"{bunch.shape}, {spoken(bunch.color, bunch.value)}, " if step == (0, 0) else ""
        blocked = "" if fits(self.session.game, bunch, (row, column)) else ", blocked"
        self.renderer.say(f"{what}row {row + 1}, column {column + 1}{blocked}.")

    def _raise_hammer(self) -> None:
        scene = self.renderer.scene
        if scene.armed:
            self._tap(None)
        elif self.session.game.hammers:
            if self.session.game.working_boosters:
                self.session.seats.take_back()
                scene.armed, scene.cursor, scene.hand = True, None, None
            else:
                self.session.press("hammer")
            self.renderer.notice("Tap a block to smash")

    def _aim_hammer(self, action: str) -> None:
        scene = self.renderer.scene
        if action == "place" and scene.cursor is not None:
            self._tap(scene.cursor)
            return
        first = next(iter(self.session.game.blocks), self._rested_at)
        scene.cursor = row, column = _stepped(scene.cursor, STEPS[action]) if scene.cursor else first
        block = self.session.game.blocks.get(scene.cursor)
        self.renderer.say(f"Row {row + 1}, column {column + 1}, {spoken(*block) if block else 'empty'}.")


def _stepped(cell: Cell, step: Cell, offsets: tuple[Cell, ...] = ((0, 0),)) -> Cell:
    """`cell` moved by `step`, but only so far that a shape of these offsets stays on the board."""
    lowest, rightmost = (max(along) for along in zip(*offsets, strict=True))
    return max(0, min(HEIGHT - 1 - lowest, cell[0] + step[0])), max(0, min(WIDTH - 1 - rightmost, cell[1] + step[1]))
