"""How the library reaches a game."""

import hashlib
import json
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from nbgames import registry
from nbgames.rules import saving
from nbgames.rules.actions import Action, Placement
from nbgames.rules.chance import global_chance
from nbgames.rules.events import Event
from nbgames.rules.falling import FallingGame
from nbgames.rules.game import Game, method_of
from nbgames.rules.goals import moves_left
from nbgames.rules.letters.game import LettersGame, has_gone_wrong, practice_of
from nbgames.rules.mahjong.game import MahjongGame
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.moves import read_move
from nbgames.rules.tetromino.game import TetrominoGame

G = TypeVar("G", bound=Game)


class Change(NamedTuple, Generic[G]):
    """The game after a move or a wait, what happened, and whether playing that again would lead to the same game."""

    game: G
    events: list[Event]
    repeatable: bool


class Engine(Generic[G]):
    """What shared code may ask of any game.

    Attributes:
        has_gravity: Time is part of a move, as it is while a piece falls.
        clock_waits_for_player: Its clock starts at the player's first input.
        has_plain_moves: A move is text, a whole number or a tuple of those, and is saved as it is.
    """

    def __init__(self, game: G) -> None:
        self.game = game
        self.has_gravity = isinstance(game, FallingGame)
        self.clock_waits_for_player = self.has_plain_moves = isinstance(game, GridGame)

    def after(self, action: Action) -> G:
        """The game after a move, with this one unchanged."""
        (twin := self.game.copy()).act(action)
        return twin

    def checked_move(self, action: Action) -> Change[G]:
        """As `after`, for a game that is shown and recorded: the new position is known to have a picture."""
        return self._checked(lambda game: game.act(action))

    def checked_wait(self, ms: int) -> Change[G]:
        """The same for time that passes."""
        return self._checked(lambda game: game.advance(ms))

    def _checked(self, change: Callable[[G], list[Event]]) -> Change[G]:
        twin = self.game.copy()
        if not self.has_plain_moves:
            return Change(twin, change(twin), True)
        chance, events = global_chance(), change(twin)
        twin.view()
        return Change(twin, events, global_chance() == chance)

    def become(self, other: G) -> None:
        """Give this game the state of another, which stays independent of it."""
        self.game.__dict__ = other.copy().__dict__

    def read_action(self, action: Any) -> Any:
        """An action in a form that can be kept, whatever becomes of the object that was given."""
        with suppress(TypeError):
            return read_move(action, lists=True) if self.has_plain_moves else action
        return action

    def whole_moves(self) -> list[Any]:
        """The legal actions that each make one whole move: in a falling game, the placements."""
        return self.game.placements() if isinstance(self.game, FallingGame) else self.game.legal_actions()

    def keys_for(self, action: Any) -> list[str] | None:
        """The keys by which a player would make this move, or `None` if it takes one step."""
        game = self.game
        return game.keys_for(action) if isinstance(game, FallingGame) and isinstance(action, Placement) else None

    @property
    def wait_after_move(self) -> int:
        """The milliseconds that pass after each move of an agent."""
        return (self.game.due_in or 0) if self.has_plain_moves else 0

    def statistics(self) -> dict[str, int]:
        """Its figures beside the score, such as `lines`."""
        return {"lines": self.game.lines} if isinstance(self.game, TetrominoGame) else {}

    def deal(self) -> Hashable:
        """What decides the hidden part of a game that starts here."""
        if isinstance(self.game, MahjongGame):
            return self.board_text()
        if isinstance(self.game, LettersGame) and (practice := practice_of(self.game)) is not None:
            return frozenset(practice.words)
        return registry.find(type(self.game)).name, self.game.seed

    def is_decided(self, depth: int) -> bool:
        """Whether it is bad news that a search of so many moves has found no win."""
        if isinstance(self.game, LettersGame) and self.game.to_spell:
            return has_gone_wrong(self.game)
        return isinstance(self.game, MahjongGame) or 0 < (moves_left(self.game) or 0) <= depth

    @property
    def rng_state(self) -> int:
        """It changes whenever the game draws chance."""
        return self.game._chance.state

    def key(self) -> Hashable:
        """The game's `key()`, or its author's."""
        key: Hashable = method_of(self.game, "key")()
        return key

    def full_key(self) -> Hashable:
        """Like our own `key()`, but with hidden attributes, and whatever the author's leaves out."""
        return Game.key(self.game)

    def board_text(self) -> str:
        return self.game._board_text()

    def assign_board(self, board: Any) -> None:
        """Give the game a board, or raise `BoardError` and change nothing."""
        self.game._wholly(self.game._set_board, board)

    def fingerprint(self) -> dict[str, str]:
        """A digest of each attribute that a user's class has added, the same in every process."""
        parts = saving.comparable(self.game)[2]
        return {
            name: hashlib.sha256(json.dumps(part, sort_keys=True).encode()).hexdigest()[:12]
            for name, part in parts.items()
        }

    def hidden_names(self) -> tuple[str, ...]:
        """The attributes of an author's that a player does not wholly see."""
        return ()

    def require_sampling(self) -> None:
        """Raise `HiddenStateError` unless `sample_hidden` gives a game that can be played."""


def engine(game: G) -> Engine[G]:
    return Engine(game)
