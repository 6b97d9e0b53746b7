"""The base of a user's own game."""

from numbers import Real
from typing import TYPE_CHECKING, Any, Self

from nbgames.rules import plain
from nbgames.rules.actions import Action
from nbgames.rules.arguments import kept
from nbgames.rules.chance import SeedLike
from nbgames.rules.errors import BoardError, IllegalActionError, require_int, short_repr
from nbgames.rules.events import Cell, Event, GameOver
from nbgames.rules.fields import Field
from nbgames.rules.game import Default, Game
from nbgames.rules.grid import read_cell_place
from nbgames.rules.own.cells import Face, read_face
from nbgames.rules.own.drawing import ShapeList
from nbgames.rules.own.mistakes import check_class
from nbgames.rules.own.moves import ARROWS, is_cell, read_move, read_moves
from nbgames.rules.own.seeded import SeededRandom
from nbgames.rules.own.text import GridText

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_SIDE = 50
MAX_TICKS = 100_000  # in one call of `advance`
MAX_TICK_MS = 3_600_000

_PRIVATE_FIELDS = frozenset({"_chance", "_seed_drawn", "_options", "_waited"})
_FIELDS = _PRIVATE_FIELDS | {"seed", "score", "status", "end_reason", "moves_made"}
_LISTED_MOVES = 8


class GridGame(Game):
    """A game of your own. Write `setup`, `actions`, `apply` and `cell`, and keep plain data in attributes.

    The class's docstring tells players how to play. [A game of your own](own-games.md) is the guide.

    Args:
        seed: Any whole number or text. With none, one is drawn and kept in `seed`.
        **options: Handed to `setup`.

    Attributes:
        rows, columns: The size of the grid, up to 50 x 50. Set them on the class or in `setup`.
        tick_ms: Milliseconds between two calls of your `tick()`, or `None` for no clock. It may change in play.
        all_actions: Every move that can ever be legal, for an environment. By default those of the first position,
            with all four arrows if it has any.
        board: The cells as text, unless you keep something of your own under this name.
    """

    rows: int
    columns: int
    tick_ms: int | None = None
    end_reasons = ("won", "lost", "no_moves")
    board: Any = Default(lambda game: game._board_text())
    all_actions: Any = Default(lambda game: game._first_actions())
    _text_class = GridText

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        cls.name = vars(cls).get("name", cls.__name__)

    def __new__(cls, *arguments: Any, **options: Any) -> Self:
        check_class(cls, GridGame, _NEEDED)
        return super().__new__(cls)

    def __init__(self, seed: SeedLike = None, **options: Any) -> None:
        super().__init__(seed)
        self._options = {name: kept(value) for name, value in options.items()}
        self._waited = 0
        if isinstance(first_score := getattr(type(self), "score", None), int | float):
            self.score = first_score  # type: ignore[assignment]
        self.setup(**{name: kept(value) for name, value in self._options.items()})
        vars(self).update(self._copy_added())  # or its moves could change a list that the next game starts from
        self._settle()

    # What an author writes

    def setup(self, **options: Any) -> None:
        """Write this: set up the first position. It gets the constructor's keywords other than `seed`."""

    def actions(self) -> Any:
        """Write this: return the legal moves, as text, whole numbers or tuples of those.

        A click on a cell plays `(row, column)`. The arrows or a swipe play `"left"`, `"right"`, `"up"` and `"down"`.
        Any other move gets a button. A game with no legal move and no clock is lost.
        """

    def apply(self, action: Any) -> None:
        """Write this: make a move, which is known to be legal."""

    def cell(self, row: int, column: int) -> Any:
        """Write this: return what a player sees there: `None`, a colour, a label, a number or `(colour, label)`."""

    # What an author may use

    @property
    def random(self) -> SeededRandom:
        """The game's own chance: `random`, `randrange`, `randint`, `choice`, `shuffle` and `sample`."""
        return SeededRandom(self._chance)

    def win(self) -> None:
        """End the game as won, unless it has ended."""
        if self.end_reason is None:
            self._end("won")

    def lose(self) -> None:
        """End the game as lost, unless it has ended."""
        if self.end_reason is None:
            self._end("lost")

    # The contract

    def legal_actions(self) -> list[Any]:
        return read_moves(self.actions(), f"{type(self).__name__}.actions()") if self.end_reason is None else []

    def target(self, action: Action) -> list[Cell]:
        move = self._legal_move(action)
        return [move] if is_cell(move, self.rows, self.columns) else []

    def to_array(self) -> "NDArray[Any]":
        """The grid as floats: each cell's number, 1 where it shows something else, and 0 where it is empty."""
        import numpy as np

        return np.array([[_number(face) for face in row] for row in self._faces()], float)

    def view(self) -> dict[str, Any]:
        pen = ShapeList()
        if draw := getattr(type(self), "draw", None):
            draw(self, pen)
        else:
            pen.cells()
        seen = {"cells": self._faces(), "shapes": pen.shapes, "actions": self.legal_actions()}
        return seen | {"score": self.score, "end_reason": self.end_reason}

    def _read_place(self, place: Any) -> Cell:
        return read_cell_place(place, self.rows, self.columns)

    # Playing

    def _legal_move(self, action: Any) -> Any:
        legal = self.legal_actions()
        try:
            move = read_move(action, lists=True)
        except TypeError as error:
            raise IllegalActionError(str(error)) from None
        if move not in legal:
            listed = ", ".join(map(short_repr, legal[:_LISTED_MOVES])) + ", ..." * (len(legal) > _LISTED_MOVES)
            advice = f"use one of {listed}" if legal else "there is none"
            raise IllegalActionError(f"{short_repr(action)} is not a legal move of {type(self).__name__} now; {advice}")
        return move

    def _act(self, action: Action) -> list[Event]:
        return self._apply_legal(self._legal_move(action))

    def _apply_legal(self, move: Any) -> list[Event]:
        made = self.moves_made
        self.apply(move)
        self.moves_made = made + 1
        return self._settle()

    def _advance(self, ms: int) -> list[Event]:
        for _ in range(MAX_TICKS + 1):
            due = self._due_in()
            if due is None or ms < due:
                self._waited += 0 if due is None else ms
                return []
            ms, self._waited = ms - due, 0
            type(self).tick(self)  # type: ignore[attr-defined]
            if events := self._settle():
                return events
        raise ValueError(f"advance can pass at most {MAX_TICKS:,} ticks at once, and the game has not ended by then")

    def _due_in(self) -> int | None:
        return None if self.tick_ms is None else max(1, int(self.tick_ms) - self._waited)

    def _settle(self) -> list[Event]:
        """Check what the author's method has left, and end a game that cannot go on."""
        self._check_attributes()
        plain.order_sets(self._added())
        if self.end_reason is None and self.tick_ms is None and not self.legal_actions():
            self._end("no_moves")
        return [] if self.end_reason is None else [GameOver(self.status, self.end_reason)]

    def _check_attributes(self) -> None:
        name = type(self).__name__
        if hiding := (vars(self).keys() & _NEEDED) - _FIELDS:
            raise TypeError(f"{name} sets self.{min(hiding)}, which hides a method that every game needs; rename it")
        if self.end_reason not in (None, *self.end_reasons) or (self.status == "playing") != (self.end_reason is None):
            raise ValueError(f"{name} sets self.status or self.end_reason; call self.win() or self.lose() instead")
        self.score = plain.unwrapped(self.score)
        if type(self.score) not in (int, float) or not -1e300 < self.score < 1e300:
            raise TypeError(f"{name}'s score must be a finite number, not {short_repr(self.score)}")
        for side in ("rows", "columns"):
            if not hasattr(self, side):
                raise TypeError(f"{name} needs `{side}`, the size of its grid: write `rows = columns = 5` in the class")
            require_int(getattr(self, side), f"{name}.{side}", 1, MAX_SIDE)
        self._check_clock()

    def _check_clock(self) -> None:
        name, ms, ticks = type(self).__name__, self.tick_ms, hasattr(type(self), "tick")
        if ms is None:
            owners = (owner for owner in (self, *type(self).__mro__) if owner is not GridGame)
            if ticks and not any("tick_ms" in vars(owner) for owner in owners):
                raise TypeError(f"{name} has tick(), so it needs tick_ms, the milliseconds between two ticks")
        elif not ticks:
            raise TypeError(f"{name} has tick_ms, so it needs def tick(self), which makes a step of the clock")
        elif not isinstance(ms, Real) or not 1 <= ms <= MAX_TICK_MS:
            raise ValueError(f"{name}.tick_ms must be from 1 to {MAX_TICK_MS:,} milliseconds, not {short_repr(ms)}")

    def _first_actions(self) -> list[Any]:
        first = type(self)(self.seed, **self._options).legal_actions()
        others = [move for move in first if move not in ARROWS]
        return first if len(others) == len(first) else [*ARROWS, *others]

    # What is seen

    def _faces(self) -> list[list[Face | None]]:
        return [[self._face(row, column) for column in range(self.columns)] for row in range(self.rows)]

    def _face(self, row: int, column: int) -> Face | None:
        value = self.cell(row, column)
        try:
            return read_face(value)
        except ValueError as error:
            raise ValueError(f"{type(self).__name__}.cell({row}, {column}): {error}") from None

    def _board_text(self) -> str:
        rows = [[(face.label or "#") if face else "." for face in row] for row in self._faces()]
        width = max(len(text) for row in rows for text in row)
        return "\n".join(" ".join(text.rjust(width) for text in row) for row in rows)

    def _sketch(self) -> str:
        return f"{self._board_text()}\nscore {self.score}"

    def _set_board(self, board: Any) -> None:
        raise BoardError(
            f"{type(self).__name__} keeps its position in attributes of its own, so no board can be assigned; "
            "change those in a snapshot(), and load() that"
        )

    # The state

    def _redraw_hidden(self) -> None:
        pass  # only the generator is known to be hidden

    def _position_key(self) -> None:
        pass  # the author's attributes are all there is

    def _added(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _FIELDS}

    def _copy_added(self) -> dict[str, Any]:
        state = self._added()
        try:
            return plain.copy(state)
        except TypeError:
            raise TypeError(f"{type(self).__name__} cannot be copied: {'; '.join(plain.write(state)[1])}") from None

    def _is_ours(self, name: str) -> bool:
        return name in _NEEDED

    def _dump(self) -> dict[str, Any]:
        return {"waited": self._waited}

    def _restore(self, saved: Field) -> None:
        self._options, self._waited = dict(self._options), saved["waited"].integer(0, MAX_TICK_MS)
        with saved.blame(Exception):  # the class may have changed since
            check_class(type(self), GridGame, _NEEDED)
            self._check_attributes()
            self.copy().view()


def _number(face: Face | None) -> float:
    return 0 if face is None else 1 if face.number is None else face.number


# What the library calls on a game, and an author's names must therefore leave alone.
_NEEDED = frozenset(
    {"setup", "actions", "apply", "cell", "act", "advance", "copy", "legal_actions", "sample_hidden", "view"}
    | {"to_image", "to_json", "widget", *_PRIVATE_FIELDS}
    | {name for name in dir(GridGame) if name[0] == "_" != name[-1] and callable(getattr(GridGame, name))}
)
