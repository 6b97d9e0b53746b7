"""The contract between a game and the rest of the library.

A game's own names may be an author's: `self.key` can be a dungeon's key, and `self.board` a list. So shared code
reaches a game through `engine(game)`, and asks it what the game can do, never which class it is.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from nbgames import registry
from nbgames.rules.actions import Action
from nbgames.rules.chance import SeedLike
from nbgames.rules.comparing import frozen_state, stable_text
from nbgames.rules.errors import IllegalActionError, RulesError, short_repr
from nbgames.rules.events import Event, GameOver
from nbgames.rules.fields import Field
from nbgames.rules.game import Game
from nbgames.rules.goals import OUT_OF_MOVES, REACHED, Goal, goal_lines, goal_rule, moves_left
from nbgames.rules.plain import unwrapped

G = TypeVar("G", bound=Game)
T = TypeVar("T")

WINS = ("cleared", "won", REACHED)


class Change(NamedTuple, Generic[G]):
    """The game after a move or a wait, what happened, and whether playing that again would lead to the same game."""

    game: G
    events: list[Event]
    repeatable: bool


class Engine(ABC, Generic[G]):
    """One game, as the library sees it. It keeps nothing of its own, so it is made whenever it is needed.

    Attributes:
        has_gravity: Time is part of a move, as it is while a piece falls.
        ticks_follow_move: The ticks of its clock play out the move before them, so they count as part of that.
        clock_waits_for_player: Its clock starts at the player's first input.
        has_plain_moves: A move is text, a whole number or a tuple of those, and is saved as it is.
        saves_all_state: An attribute that cannot be saved is an error, since the game is not whole without it.
        option_readers: What reads each option that is slow to read, or is a file, once for many games.
        goal_words: How each thing that a goal can count here is put, with {} for its number.
    """

    __slots__ = ("game",)

    has_gravity: ClassVar[bool] = False
    ticks_follow_move: ClassVar[bool] = True
    clock_waits_for_player: ClassVar[bool] = False
    has_plain_moves: ClassVar[bool] = False
    saves_all_state: ClassVar[bool] = False
    option_readers: ClassVar[Mapping[str, Callable[[Any], Any]]] = {}
    goal_words: ClassVar[Mapping[str, str]] = {"score": "score {}"}
    move_word: ClassVar[str] = "move"

    def __init__(self, game: G) -> None:
        self.game = game

    # Changing the game

    def atomic(self, change: Callable[[Any], T], argument: Any) -> T:
        """Make a change, or none of it if it fails or is interrupted. It must replace attributes, not alter them."""
        before = self._checkpoint()
        try:
            return change(argument)
        except BaseException:
            self._go_back(before)
            raise

    @abstractmethod
    def _checkpoint(self) -> Any: ...

    @abstractmethod
    def _go_back(self, checkpoint: Any) -> None: ...

    @abstractmethod
    def after(self, action: Action) -> G:
        """The game after a move, with this one unchanged."""

    @abstractmethod
    def checked_move(self, action: Action) -> Change[G]:
        """As `after`, for a game that is shown and recorded: the new position is known to have a picture."""

    @abstractmethod
    def checked_wait(self, ms: int) -> Change[G]:
        """The same for time that passes."""

    @abstractmethod
    def become(self, other: G) -> None:
        """Give this game the state of another, which stays independent of it."""

    @abstractmethod
    def assign_board(self, board: Any) -> None:
        """Give the game a board, or raise `BoardError` and change nothing."""

    @property
    def garbage_columns(self) -> int:
        """The width of the rows that `add_garbage` pushes up, or 0 in a game that takes none."""
        return 0

    def add_garbage(self, rows: int, hole: int) -> list[Event]:
        """Push up grey rows that are open in one column, wholly or not at all."""
        raise IllegalActionError(f"{type(self.game).__name__} takes no garbage; only BlockDrop 3D and Tetris do")

    def end(self, reason: str) -> GameOver:
        self.game.status, self.game.end_reason = "won" if reason in WINS else "lost", reason
        return GameOver(self.game.status, reason)

    # Players

    @property
    def players(self) -> tuple[str, ...]:
        """Their names in turn, or none in a game for one."""
        return ()

    @property
    def player(self) -> str | None:
        """Whose turn it is, in a game for several."""
        return None

    @property
    def winner(self) -> str | None:
        """Who has won, in a game for several."""
        return None

    def result(self, player: str) -> int:
        """1, -1 or 0 for one of `players`."""
        raise ValueError(f"{type(self.game).__name__} is a game for one, so it has no player {short_repr(player)}")

    def standing(self) -> str:
        """How the game stands, in a few words, such as `score 40, topped_out` or `red to move`."""
        return f"score {self.game.score}, {self.game.end_reason or self.game.status}"

    # Moves

    def read_action(self, action: Any) -> Any:
        """An action in a form that can be kept, whatever becomes of the object that was given."""
        return action

    def whole_moves(self) -> list[Any]:
        """The legal actions that each make one whole move: in a falling game, the placements and a hold."""
        return self.game.legal_actions()

    def whole_move(self, later: G, action: Any) -> Any:
        """The move that began here, and that `action` ended in the position `later`. `None` stands for gravity."""
        return action

    def has_swapped(self, before: G) -> bool:
        """Whether the step from `before` put the piece aside. That ends a whole move, though `moves_made` stays."""
        return False

    def family(self, action: Any) -> Hashable:
        """Equal for moves that often come to the same. If their values are equal too, a short list shows only one."""
        family: Hashable = action
        return family

    def keys_for(self, action: Any) -> list[str] | None:
        """The keys by which a player would make this move, or `None` if it takes one step."""
        return None

    @property
    def wait_after_move(self) -> int:
        """The milliseconds that pass after each move of an agent."""
        return 0

    def target(self, action: Action) -> list[Any]:
        """What the game's `target` gives, or its author's, with each place checked. `None` is no place."""
        places = self.method("target")(action)
        try:
            return [] if places is None else [self.read_place(place) for place in places]
        except (TypeError, ValueError) as error:
            raise RulesError(
                f"{type(self.game).__name__}.target({short_repr(action)}) must return a list of places on the board, "
                f"not {short_repr(places)}: {error}"
            ) from None

    def labels(self, action: Action) -> dict[Any, str]:
        """The places that a move aims at, each with any text that tells it from another move to the same places."""
        return dict.fromkeys(self.target(action), "")

    @abstractmethod
    def read_place(self, place: Any) -> Any:
        """A cell or tile that can carry a mark, in its plain form, or a `ValueError` that says why not."""

    # Search, and what is hidden

    def method(self, name: str) -> Callable[..., Any]:
        """A method that a user's class may replace, such as `describe`. An attribute of that name is passed over."""
        bound: Callable[..., Any] = getattr(type(self.game), name).__get__(self.game)
        return bound

    def key(self) -> Hashable:
        """The game's `key()`, or its author's."""
        key: Hashable = self.method("key")()
        return key

    def full_key(self) -> Hashable:
        """Like our own `key()`, but with an author's hidden attributes, and whatever their `key` leaves out."""
        return self.key()

    @property
    @abstractmethod
    def rng_state(self) -> int:
        """It changes whenever the game draws chance."""

    def on_copies(self, work: Callable[[], T]) -> T:
        """Call `work`, which plays on copies of the game, and raise `RulesError` if that reaches the game itself."""
        return work()

    def refuse_global_state(self) -> None:
        """Play a few turns on a copy, and raise if they keep state in a global variable, as a user's class may."""
        return

    def hidden_names(self) -> tuple[str, ...]:
        """The attributes of an author's that a player does not wholly see."""
        return ()

    def require_sampling(self) -> None:
        """Raise `HiddenStateError` unless `sample_hidden` gives a game that can be played."""
        return

    def deal(self) -> Hashable:
        """What decides the hidden part of a game that starts here."""
        return registry.find(type(self.game)).name, self.game.seed

    def is_decided(self, depth: int) -> bool:
        """Whether it is bad news that a search of so many moves has found no win."""
        return 0 < (moves_left(self.game) or 0) <= depth

    # Figures and the goal

    def statistics(self) -> dict[str, int]:
        """Its figures beside the score, such as `lines`."""
        return {}

    @property
    @abstractmethod
    def goal(self) -> Goal | None: ...

    def further_endings(self) -> tuple[str, ...]:
        """The reasons for which this game can end, beside those of its class."""
        return () if self.goal is None else (REACHED, OUT_OF_MOVES)

    def goal_figure(self, part: str) -> int:
        """How things stand for one of `goal_words` other than the score."""
        return self.statistics()[part]

    @property
    def first_pieces(self) -> Sequence[Any]:
        """The `pieces` that a game with a goal was made with."""
        return ()

    def pieces_to_come(self) -> Sequence[Any]:
        """Those that the player knows of, after the ones in play."""
        return ()

    @property
    def spare_pieces(self) -> int:
        """How many of those can come into play without a move being used up."""
        return 0

    def piece_view(self, piece: Any) -> dict[str, Any]:
        """The `name` of one of those, and its `cells` from its own top left corner."""
        raise NotImplementedError

    # Text

    def text(self) -> Any:
        """The game's `GameText`, which writes and reads its moves."""
        return registry.load(registry.find(type(self.game)).text)(self.game)

    @abstractmethod
    def board_text(self) -> str: ...

    @abstractmethod
    def sketch(self, seen: bool) -> str:
        """The position and its figures, for `print`; if `seen`, without what a player cannot see."""

    def how_to_play(self) -> str:
        return f"{goal_rule(self.game)}{self.text().how_to_play()}"

    def describe(self) -> str:
        return "\n".join([*goal_lines(self.game), self.text().position()])

    def printed(self) -> str:
        status, reason = self.game.status, self.game.end_reason
        ending = status if reason in (None, status) else f"{status} ({reason})"
        return "\n".join([self.sketch(False), ending, *goal_lines(self.game)])

    def seen_text(self) -> str:
        """What `print` shows of the game, less what is hidden from a player."""
        return str(self.game).replace(self.sketch(False), self.sketch(True))

    def find_mistakes(self) -> None:
        """Raise for what `check_game` can tell from this position alone, beyond what a move checks."""
        return

    # The state, to compare and to save

    @property
    @abstractmethod
    def seed_drawn(self) -> bool: ...

    @property
    def options(self) -> Mapping[str, Any]:
        """What the game was made with, where that is known."""
        return {}

    def options_to_deal(self) -> Mapping[str, Any]:
        """What its class must be given beside a seed, to deal another game like this one."""
        return self.options

    @property
    def house_rules(self) -> Mapping[str, Any]:
        """Those of its options that make its rules differ from its class's, such as `rows`."""
        return {}

    @property
    def random(self) -> object:
        """The game's `self.random`, if it has one."""
        return None

    @abstractmethod
    def state(self) -> dict[str, Any]:
        """The attributes that a user's class has added to ours."""

    def has_made(self, function: Callable[..., Any]) -> bool:
        """Whether a function in the state belongs to this game, so that each copy needs its own."""
        return False

    @abstractmethod
    def is_ours(self, name: str) -> bool:
        """Whether an attribute of this name would hide something that the library needs."""

    def fields(self) -> dict[str, Any]:
        """All of the game but its `state`, as JSON data."""
        game = self.game
        return {
            "seed": game.seed,
            "chance": f"{self.rng_state:x}",  # as text: JSON tools round large numbers
            "score": unwrapped(game.score),
            "end_reason": game.end_reason,
            "moves_made": game.moves_made,
            **self.dump(),
            **({} if self.goal is None else {"goal": vars(self.goal).copy()}),
        }

    def comparable(self) -> tuple[Any, ...]:
        """Equal for games that are equal, even if they cannot be saved."""
        return type(self.game).name, self.fields(), frozen_state(self.state(), self.game)

    def fingerprint(self) -> dict[str, str]:
        """A digest of each attribute that a user's class has added, the same in every process."""
        # One by one, so that a new attribute leaves the digests of the others as they are.
        forms = [(name, frozen_state({name: value}, self.game)[name]) for name, value in self.state().items()]
        return {name: hashlib.sha256(ascii(stable_text(form)).encode()).hexdigest()[:12] for name, form in forms}

    @abstractmethod
    def dump(self) -> dict[str, Any]:
        """The fields that only this kind of game has."""

    @abstractmethod
    def begin(self, seed: SeedLike, rng_state: int, goal: Goal | None, options: Mapping[str, Any]) -> None:
        """Give a blank object what every game has, as the first step of reading one."""

    def restore_goal(self, saved: Field) -> None:
        """The second step: read the fields that come with a goal, on which its endings may depend."""
        return

    @abstractmethod
    def restore(self, saved: Field) -> None:
        """The last step: set all that `dump` wrote, and refuse an impossible state."""


def engine(game: G) -> Engine[G]:
    made: Engine[G] = game.__engine__(game)
    return made
