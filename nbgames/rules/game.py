"""What all five rules games share, and their saved form."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar

from nbgames import registry
from nbgames.rules.actions import Action
from nbgames.rules.chance import MASK, Chance, Seed, SeedLike, read_seed
from nbgames.rules.errors import IllegalActionError, require_int
from nbgames.rules.events import Event, GameOver
from nbgames.rules.fields import Field

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from nbgames.pictures.marks import Mark

T = TypeVar("T")

FORMAT = "nbgames-game"
VERSION = 1


class Game(ABC):
    """A game's rules and state, with no widget and no clock of its own.

    Attributes:
        name: The game's short name, such as `"tetris"`.
        seed: The seed that dealt this game.
        score: The points so far.
        status: `"playing"`, `"won"` or `"lost"`.
        end_reason: `None` while playing, then why the game ended.
        moves_made: Whole moves so far: pieces locked or placed, boosters used, tiles picked.
    """

    # A subclass keeps only immutable values in its attributes, which is what makes `copy` cheap.

    name: ClassVar[str]
    end_reasons: ClassVar[tuple[str, ...]]

    def __init__(self, seed: SeedLike) -> None:
        self.seed: Seed = read_seed(seed)
        self.score = 0
        self.status: Literal["playing", "won", "lost"] = "playing"
        self.end_reason: str | None = None
        self.moves_made = 0
        self._chance = Chance.from_seed(self.seed)

    @property
    def board(self) -> str:
        """The settled cells as text. Assign text, nested lists or an array; nothing falls, clears or scores."""
        return self._board_text()

    @board.setter
    def board(self, board: Any) -> None:
        self._wholly(self._set_board, board)

    @abstractmethod
    def to_array(self) -> "NDArray[Any]":
        """The board as a new NumPy array, which `board` takes back."""

    @abstractmethod
    def legal_actions(self) -> list[Any]:
        """The actions that can be taken now; none once the game is over."""

    @abstractmethod
    def target(self, action: Action) -> list[Any]:
        """The cells (in mahjong, the tile ids) that a legal action aims at, ready for `mark` or `to_image`."""

    def act(self, action: Action) -> list[Event]:
        """Apply an action wholly and return what happened, or raise `IllegalActionError` and change nothing."""
        if self.end_reason is not None:
            raise IllegalActionError(f"the game is over ({self.end_reason}); start a new one")
        return self._wholly(self._act, action)

    def advance(self, ms: int) -> list[Event]:
        """Let `ms` whole milliseconds of game time pass, and return what happened."""
        ms = require_int(ms, "ms", 0)
        return self._wholly(self._advance, ms) if self.end_reason is None else []

    @property
    def due_in(self) -> int | None:
        """Milliseconds until time alone changes what a player sees, or `None` if it never will."""
        return self._due_in() if self.end_reason is None else None

    def copy(self) -> Self:
        """An independent game with the same state and the same future."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._chance = Chance(self._chance.state)
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def sample_hidden(self, seed: SeedLike = None) -> Self:
        """A copy in which all that a player cannot see is drawn anew from `seed`, for honest look-ahead."""
        twin = self.copy()
        twin.seed = read_seed(seed)  # the true seed would give the future away
        # The prefix keeps `sample_hidden(game.seed)` from dealing the true game again.
        twin._chance = Chance.from_seed(f"hidden:{twin.seed!r}")
        twin._redraw_hidden()
        return twin

    def to_json(self) -> str:
        """The whole state as JSON text, which `from_json` reads back."""
        return json.dumps(self._document(), separators=(",", ":"))

    def to_image(self, marks: Any = None) -> "Image":
        """A flat Pillow picture of the position, with `marks` as the widget's `mark` takes them."""
        from nbgames import pictures

        return pictures.draw(self.name, self.view(), self._read_marks(marks))

    def _repr_png_(self) -> bytes:
        from nbgames import pictures

        return pictures.png(self.to_image())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} seed={self.seed!r} score={self.score} {self.end_reason or self.status}>"

    def __str__(self) -> str:
        return f"{self._sketch()}\n{self.status}" + (f" ({self.end_reason})" if self.end_reason else "")

    def __eq__(self, other: object) -> bool:
        return self._document() == other._document() if isinstance(other, Game) else NotImplemented

    def _wholly(self, change: Callable[[Any], T], argument: Any) -> T:
        """Make a change, or none of it if it is interrupted."""
        fields, chance = self.__dict__.copy(), self._chance.state
        try:
            return change(argument)
        except BaseException:
            self.__dict__, self._chance.state = fields, chance
            raise

    def _end(self, reason: str) -> GameOver:
        self.status = "won" if reason == "cleared" else "lost"
        self.end_reason = reason
        return GameOver(self.status, reason)

    def _read_marks(self, marks: Any) -> "tuple[Mark, ...]":
        from nbgames.pictures.marks import read_marks

        return () if marks is None else read_marks(marks, self.read_place)

    def _document(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "game": self.name,
            "seed": self.seed,
            "chance": f"{self._chance.state:x}",  # as text: JSON tools round large numbers
            "score": self.score,
            "end_reason": self.end_reason,
            "moves_made": self.moves_made,
            **self._dump(),
        }

    # What each game adds.

    @abstractmethod
    def _board_text(self) -> str: ...

    @abstractmethod
    def _set_board(self, board: Any) -> None:
        """Take a new board, or raise `BoardError` and change nothing."""

    @abstractmethod
    def _act(self, action: Action) -> list[Event]: ...

    def _advance(self, ms: int) -> list[Event]:
        return []

    def _due_in(self) -> int | None:
        return None

    @abstractmethod
    def _redraw_hidden(self) -> None:
        """Draw the hidden part anew from `_chance`, so that no trace of the old one is left."""

    @abstractmethod
    def read_place(self, place: Any) -> Any:
        """A cell or tile that can carry a mark, in its plain form, or a `ValueError` that says why not."""

    @abstractmethod
    def _sketch(self) -> str:
        """The position and its figures, for `print`."""

    @abstractmethod
    def view(self) -> dict[str, Any]:
        """What a player sees, as plain JSON data, for the pictures."""

    @abstractmethod
    def _dump(self) -> dict[str, Any]:
        """The rest of the state, as plain JSON data."""

    @abstractmethod
    def _restore(self, saved: Field) -> None:
        """Set every attribute of the subclass from what `_dump` wrote, refusing an impossible state."""


def from_json(text: str | bytes) -> Game:
    """The game that `to_json` wrote. A malformed text raises `FormatError`, which says where."""
    return from_document(Field.parse(text, "saved game"))


def from_document(saved: Field) -> Game:
    saved.check_format(FORMAT, VERSION)
    game: Game = object.__new__(registry.GAMES[saved["game"].one_of(registry.GAMES)].rules_class())
    if saved["seed"].value is None:
        saved["seed"].fail("expected a whole number or text, found null")
    with saved["seed"].blame():
        Game.__init__(game, saved["seed"].value)
    with saved["chance"].blame():
        game._chance = Chance(require_int(int(saved["chance"].text()[:20], 16), "the generator's state", 0, MASK))
    game.score = saved["score"].integer()
    game.moves_made = saved["moves_made"].integer()
    if saved["end_reason"].value is not None:
        game._end(saved["end_reason"].one_of(game.end_reasons))
    game._restore(saved)
    return game
