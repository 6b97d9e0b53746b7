"""The contract of every rules game."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar

from nbgames import registry
from nbgames.rules import plain, saving
from nbgames.rules.actions import Action
from nbgames.rules.arguments import kept
from nbgames.rules.chance import Chance, Seed, SeedLike, read_seed
from nbgames.rules.decision import Decision, action_of
from nbgames.rules.errors import IllegalActionError, require_int
from nbgames.rules.events import Event, GameOver
from nbgames.rules.fields import Field
from nbgames.rules.text.base import GameText

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

T = TypeVar("T")
G = TypeVar("G", bound="Game")

WINS = ("cleared", "won", "goal_reached")
# Likely names for a user's own state, such as a dungeon's key. The library never needs them on an instance.
_FREE_NAMES = ("key", "after", "outcomes", "describe", "action_text", "parse_action", "action_schema")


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
        status: `"playing"`, `"won"` or `"lost"`.
        end_reason: `None` while playing, then why the game ended.
        moves_made: Whole moves so far: pieces locked or placed, boosters used, tiles picked.
        end_reasons: Each `end_reason` that this kind of game can have.
        how_to_play: The rules, and how a move is written, in a few lines.
    """

    # Our games keep only immutable values in their attributes, which is what makes `copy` cheap.

    name: ClassVar[str]
    end_reasons: ClassVar[tuple[str, ...]]
    how_to_play: Any = Default(lambda game: game._text_class(game).how_to_play())
    _text_class: ClassVar[type[GameText[Any]]]
    _by_user: ClassVar[bool] = False  # a user's class, whose own attributes may be mutable
    _readers: ClassVar[Mapping[str, Callable[[Any], Any]]] = {}  # for options that are slow to read, or files
    _options: Mapping[str, Any] = {}  # what it was made with, where that is known

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        cls._by_user = registry.define(cls)

    def __init__(self, seed: SeedLike) -> None:
        self.seed: Seed = read_seed(seed)
        self._seed_drawn = seed is None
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

    @abstractmethod
    def view(self) -> dict[str, Any]:
        """What a player sees, as plain JSON data."""

    def act(self, action: Action | Decision) -> list[Event]:
        """Apply an action wholly and return what happened, or raise `IllegalActionError` and change nothing."""
        if self.end_reason is not None:
            raise _over(self)
        return self._wholly(self._act, action_of(action))

    def after(self, action: Action | Decision) -> Self:
        """The game after an action, with this one unchanged."""
        (twin := self.copy()).act(action)
        return twin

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
        if self._by_user:
            twin.__dict__.update(self._copy_added())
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

    def key(self) -> Hashable:
        """Equal for two positions that offer a player the same choices, for a search to remember them by.

        The seed, the score, clocks and hidden parts do not count. In your own game it is your attributes.
        """
        own = plain.frozen(self._added()) if self._by_user else None
        return self.end_reason, self._position_key(), own

    def outcomes(self, action: Action | Decision) -> list[tuple[float, Self]]:
        """Each `(probability, game)` that an action can lead to, from what a player knows. They add up to 1.

        The games differ in what the move brings into sight; what is still hidden in them is as in a `sample_hidden`
        copy. Falling Letters has too many, and those of your own game are unknown: there it raises `ValueError`.
        """
        known = self.sample_hidden(0)
        (after := known.copy()).act(action)
        ends = list(known._stacked_deals(action_of(action), after)) or [(1, known)]
        for _, game in ends:
            game.act(action)
        total = sum(weight for weight, _ in ends)
        return [(weight / total, game) for weight, game in ends]

    def describe(self) -> str:
        """What a player sees and nothing else, as text, with the coordinates and ids that moves need."""
        return self._text_class(self).position()

    def action_text(self, action: Action | Decision) -> str:
        """A legal move as short text, such as `"[place 1 4]"`, which `parse_action` reads back."""
        if self.end_reason is not None:
            raise _over(self)
        return self._text_class(self).write(action_of(action))

    def parse_action(self, text: str | Mapping[str, Any]) -> Action:
        """The move that a reply announces or ends with, or its only one, as text or as JSON by `action_schema`.

        If there is none, or several, or it is not legal, an `IllegalActionError` says why and how to answer.
        """
        if self.end_reason is not None:
            raise _over(self)
        return self._text_class(self).parse(text)

    def action_schema(self) -> dict[str, Any]:
        """A JSON Schema of a move in this position, for tool calls."""
        return self._text_class(self).schema()

    def to_json(self) -> str:
        """The whole state as JSON text, which `from_json` reads back."""
        return saving.to_json(self)

    def to_image(self, marks: Any = None) -> "Image":
        """A flat Pillow picture of the position, with `marks` as the widget's `mark` takes them."""
        image: Image = registry.load(registry.TO_IMAGE)(self, marks)
        return image

    def widget(self, **settings: Any) -> Any:
        """A live widget that starts from a copy of this game. It takes `clock`, `layout` and the widget's settings.

        Restart comes back to this position. If that is a plain deal with no seed given, it deals anew.
        `restart(seed)` keeps the options of your own game's `setup`; any other game gets its class's defaults.
        """
        return registry.load(registry.WIDGET_OF_GAME)(self, **settings)

    def _repr_png_(self) -> bytes:
        data: bytes = registry.load(registry.TO_PNG)(self.to_image())
        return data

    def __repr__(self) -> str:
        return f"<{type(self).__name__} seed={self.seed!r} score={self.score} {self.end_reason or self.status}>"

    def __str__(self) -> str:
        return f"{self._sketch()}\n{self.status}" + (
            f" ({self.end_reason})" if self.end_reason not in (None, self.status) else ""
        )

    def __eq__(self, other: object) -> bool:
        return saving.comparable(self) == saving.comparable(other) if isinstance(other, Game) else NotImplemented

    def _wholly(self, change: Callable[[Any], T], argument: Any) -> T:
        """Make a change, or none of it if it is interrupted."""
        fields, chance = self.__dict__.copy(), self._chance.state
        if self._by_user:
            fields |= self._copy_added()
        try:
            return change(argument)
        except BaseException:
            self.__dict__, self._chance.state = fields, chance
            raise

    def _end(self, reason: str) -> GameOver:
        self.status = "won" if reason in WINS else "lost"
        self.end_reason = reason
        return GameOver(self.status, reason)

    def _added(self) -> dict[str, Any]:
        """The attributes that a user's class has added to ours."""
        ours = _attributes(registry.find(type(self)).base)
        return {name: value for name, value in vars(self).items() if name not in ours}

    def _copy_added(self) -> dict[str, Any]:
        # Anything but a container is shared, since it may be a model, a file or a widget.
        return plain.copy({name: value for name, value in self._added().items() if plain.is_container(value)})

    def _is_ours(self, name: str) -> bool:
        """Whether an attribute of this name would hide something that the library needs."""
        return name not in _FREE_NAMES and callable(getattr(type(self), name, None))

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
    def _position_key(self) -> Hashable: ...

    def _stacked_deals(self, action: Action, after: Self) -> Iterable[tuple[int, Self]]:
        """A copy for each thing that a legal action can bring into sight, with its weight; none if it brings nothing.

        `after` is one position that the action leads to.
        """
        why = "unknown" if self._by_user else "too many to list"
        raise ValueError(
            f"the outcomes of a move in {type(self).__name__} are {why}; play it on copies from sample_hidden(seed)"
        )

    @abstractmethod
    def _read_place(self, place: Any) -> Any:
        """A cell or tile that can carry a mark, in its plain form, or a `ValueError` that says why not."""

    @abstractmethod
    def _sketch(self) -> str:
        """The position and its figures, for `print`."""

    def _seen_sketch(self) -> str:
        """The same without what a player cannot see."""
        return self._sketch()

    @abstractmethod
    def _dump(self) -> dict[str, Any]:
        """The rest of the state, as plain JSON data."""

    @abstractmethod
    def _restore(self, saved: Field) -> None:
        """Set every attribute of the subclass from what `_dump` wrote, refusing an impossible state."""


def _over(game: Game) -> IllegalActionError:
    return IllegalActionError(f"the game is over ({game.end_reason}); start a new one")


@cache
def _attributes(name: str) -> frozenset[str]:
    return frozenset(vars(registry.find(name).rules_class()(0)))


def from_json(text: str | bytes) -> Game:
    """The game that `to_json` wrote. A malformed text raises `FormatError`, which says where."""
    return from_document(Field.parse(text, "saved game"))


def from_document(saved: Field) -> Game:
    game: Game = object.__new__(saving.read_class(saved))
    if saved["seed"].value is None:
        saved["seed"].fail("expected a whole number or text, found null")
    with saved["seed"].blame():
        Game.__init__(game, saved["seed"].value)
    saving.restore(game, saved)
    return game


def given_seed(game: Game) -> Seed | None:
    """A game's seed, unless it was drawn."""
    return None if game._seed_drawn else game.seed


def has_dealt_board(game: Game) -> bool:
    """Whether a game's board is the one that its seed deals."""
    rules: Callable[..., Game] = type(game)
    with suppress(TypeError):  # a user's subclass may take other arguments
        return game._board_text() == rules(game.seed, **game._options)._board_text()
    return False


def board_text(game: Game) -> str:
    """Any game's board as text, whatever an author keeps under the name `board`."""
    return game._board_text()


def seen_text(game: Game) -> str:
    """What `print` shows of a game, less what is hidden from a player."""
    return str(game).replace(game._sketch(), game._seen_sketch())


def method_of(game: Game, name: str) -> Callable[..., Any]:
    """A method that an author may replace. Whatever else they keep under its name is passed over."""
    base = next(cls for cls in type(game).__mro__ if issubclass(cls, Game) and not cls._by_user)
    ours, found = getattr(base, name), getattr(type(game), name)
    alike = inspect.isfunction(found) and found.__code__.co_argcount == ours.__code__.co_argcount
    return partial(found if alike else ours, game)


def assign_board(game: Game, board: Any) -> None:
    """Give any game a board, or raise `BoardError`."""
    game._wholly(game._set_board, board)


def kept_options(rules: type[Game], options: Mapping[str, Any]) -> dict[str, Any]:
    """A game's options in a form that serves many games, whatever becomes of the objects that were given."""
    return {name: rules._readers.get(name, kept)(value) for name, value in options.items()}


def dealer(game: G) -> Callable[[SeedLike], G]:
    """What starts this game again: from a seed, or with `None` as `Game.widget` says."""
    rules: Callable[..., G] = type(game)
    first, deal = game.copy(), partial(rules, **game._options)
    with suppress(TypeError):  # a user's subclass may take other arguments
        if game._seed_drawn and game == deal(game.seed):
            return deal
    return lambda seed: first.copy() if seed is None else deal(seed)


def same_rules(game: Game, other: object) -> bool:
    """Whether `other` can take this game's place. A subclass of one of the five can take that game's."""
    if not isinstance(other, Game):
        return False
    entry, others = registry.find(type(game)), registry.find(type(other))
    return entry.base == others.base and (entry.base in registry.GAMES or entry.name == others.name)
