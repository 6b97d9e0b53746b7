"""What a user may ask of any rules game. The library itself asks the game's `Engine`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from nbgames import registry
from nbgames.rules.actions import Action
from nbgames.rules.chance import Seed, SeedLike, read_seed
from nbgames.rules.decision import Decision, action_of
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.events import Event

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image


class Default:
    """Like a property, but an author's attribute of the same name takes its place."""

    def __init__(self, read: Callable[[Any], Any]) -> None:
        self.read = read

    def __get__(self, game: Any, owner: type) -> Any:
        return self if game is None else self.read(game)


class Game(ABC):
    """A game's rules and state, with no widget and no clock of its own.

    Attributes:
        name: The game's short name, such as `"tetris"`.
        seed: The seed that dealt this game.
        score: The points so far.
        status: `"playing"`, `"won"` or `"lost"`. A game for several players ends as `"won"` or `"tied"`.
        end_reason: `None` while playing, then why the game ended.
        moves_made: Whole moves so far: pieces locked or placed, boosters used, tiles picked.
        end_reasons: Each `end_reason` that this kind of game can have.
        how_to_play: The rules, and how a move is written, in a few lines.
        goal: The `Goal` that wins this game, or `None`.
    """

    name: ClassVar[str]
    end_reasons: ClassVar[tuple[str, ...]]
    how_to_play: Any = Default(lambda game: game.__engine__(game).how_to_play())
    goal: Any = Default(lambda game: game.__engine__(game).goal)
    __engine__: ClassVar[Any]  # the class of its `Engine`, under a name that no author would choose

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        registry.define(cls)

    def __init__(self, seed: SeedLike) -> None:
        self.seed: Seed = read_seed(seed)
        self.score = 0
        self.status: Literal["playing", "won", "lost", "tied"] = "playing"
        self.end_reason: str | None = None
        self.moves_made = 0

    @property
    def board(self) -> str:
        """The settled cells as text. Assign text, nested lists or an array; nothing falls, clears or scores."""
        text: str = self.__engine__(self).board_text()
        return text

    @board.setter
    def board(self, board: Any) -> None:
        self.__engine__(self).assign_board(board)

    @abstractmethod
    def to_array(self) -> "NDArray[Any]":
        """The board as a new NumPy array, which `board` takes back."""

    @abstractmethod
    def legal_actions(self) -> list[Any]:
        """The actions that can be taken now; none once the game is over."""

    @abstractmethod
    def target(self, action: Action) -> list[Any]:
        """The cells (in mahjong, the tile ids) that a legal action aims at, ready for `mark` or `to_image`."""

    @abstractmethod
    def view(self) -> dict[str, Any]:
        """What a player sees, as plain JSON data."""

    @abstractmethod
    def act(self, action: Action | Decision) -> list[Event]:
        """Apply an action wholly and return what happened, or raise `IllegalActionError` and change nothing."""

    @abstractmethod
    def after(self, action: Action | Decision) -> Self:
        """The game after an action, with this one unchanged. It is the quickest way to look ahead."""

    @abstractmethod
    def advance(self, ms: int) -> list[Event]:
        """Let `ms` whole milliseconds of game time pass, and return what happened."""

    @property
    @abstractmethod
    def due_in(self) -> int | None:
        """Milliseconds until time alone changes what a player sees, or `None` if it never will."""

    @abstractmethod
    def copy(self) -> Self:
        """An independent game with the same state and the same future."""

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    @abstractmethod
    def sample_hidden(self, seed: SeedLike = None) -> Self:
        """A copy in which all that a player cannot see is drawn anew from `seed`, for honest look-ahead."""

    @abstractmethod
    def key(self) -> Hashable:
        """Equal for two positions that offer a player the same choices, for a search to remember them by.

        The seed, the score, clocks and hidden parts do not count. In your own game it is your attributes.
        """

    @abstractmethod
    def outcomes(self, action: Action | Decision) -> list[tuple[float, Self]]:
        """Each `(probability, game)` that an action can lead to, from what a player knows. They add up to 1.

        The games differ in what the move brings into sight; what is still hidden in them is as in a `sample_hidden`
        copy. Where there are too many, as in Falling Letters, it raises `ValueError`.
        """

    def describe(self) -> str:
        """What a player sees and nothing else, as text, with the coordinates and ids that moves need."""
        text: str = self.__engine__(self).describe()
        return text

    def action_text(self, action: Action | Decision) -> str:
        """A legal move as short text, such as `"[place 1 4]"`, which `parse_action` reads back."""
        require_playing(self)
        text: str = self.__engine__(self).text().write(action_of(action))
        return text

    def parse_action(self, text: str | Mapping[str, Any]) -> Action:
        """The move that a reply announces or ends with, or its only one, as text or as JSON by `action_schema`.

        If there is none, or several, or it is not legal, an `IllegalActionError` says why and how to answer.
        """
        require_playing(self)
        action: Action = self.__engine__(self).text().parse(text)
        return action

    def action_schema(self) -> dict[str, Any]:
        """A JSON Schema of a move in this position, for tool calls."""
        schema: dict[str, Any] = self.__engine__(self).text().schema()
        return schema

    @abstractmethod
    def to_json(self) -> str:
        """The whole state as JSON text, which `from_json` reads back."""

    def to_image(self, marks: Any = None) -> "Image":
        """A flat Pillow picture of the position, with `marks` as the widget's `mark` takes them."""
        image: Image = registry.load(registry.TO_IMAGE)(self, marks)
        return image

    def widget(self, **settings: Any) -> Any:
        """A live widget that starts from a copy of this game. It takes `clock`, `layout` and the widget's settings.

        Restart comes back to this position. If that is a plain deal with no seed given, it deals anew.
        `restart(seed)` keeps house rules and the options of your own game's `setup`; all else is as by default.
        """
        return registry.load(registry.WIDGET_OF_GAME)(self, **settings)

    def _repr_png_(self) -> bytes:
        data: bytes = registry.load(registry.TO_PNG)(self.to_image())
        return data

    def __repr__(self) -> str:
        rules = "".join(f" {name}={value}" for name, value in self.__engine__(self).house_rules.items())
        return f"<{type(self).__name__} seed={self.seed!r}{rules} score={self.score} {self.end_reason or self.status}>"

    def __str__(self) -> str:
        text: str = self.__engine__(self).printed()
        return text

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return bool(self.__engine__(self).comparable() == other.__engine__(other).comparable())


def require_playing(game: Game) -> None:
    if game.end_reason is not None:
        raise IllegalActionError(f"the game is over ({game.end_reason}); start a new one")


def too_many_outcomes(game: Game, why: str = "are too many to list") -> ValueError:
    return ValueError(
        f"the outcomes of a move in {type(game).__name__} {why}; play it on copies from sample_hidden(seed)"
    )


def same_rules(game: Game, other: object) -> bool:
    """Whether `other` can take this game's place. A subclass of one of the five can take that game's."""
    if not isinstance(other, Game):
        return False
    entry, others = registry.find(type(game)), registry.find(type(other))
    return entry.base == others.base and (entry.base in registry.GAMES or entry.name == others.name)
