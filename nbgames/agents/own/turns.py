"""How a search gets from one position to the next: by playing the turn, or by remembering where it led."""

from collections.abc import Hashable
from typing import Any

from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.turns import after_turn

MOST_POSITIONS = 80_000  # an atlas that has grown past them is of no use for the next move, and is begun anew


class Turns:
    """Plays each turn. A position is a game, but a search reads only its `score`, `status` and `moves_made`."""

    def position(self, game: Game) -> Any:
        return game

    def moves(self, position: Any) -> list[Any]:
        """The legal moves, or just `None` where the player has to wait for the clock."""
        return position.legal_actions() or [None]

    def after(self, position: Any, move: Any) -> Any:
        return after_turn(position, move)

    def key(self, position: Any) -> Hashable:
        return engine(position).full_key()

    def luck(self, position: Any) -> int:
        """A number that changes whenever the game draws chance."""
        return engine(position).rng_state

    def size(self, position: Any) -> int:
        """The characters that a position takes, as a measure of what a turn costs."""
        return len(repr(self.key(position)))


PLAYED = Turns()


def hides_state(game: Game) -> bool:
    """An author's `sample_hidden` may also deal anew what was not found to be hidden."""
    return bool(engine(game).hidden_names()) or PLAYED.key(game.sample_hidden(0)) != PLAYED.key(game.sample_hidden(1))


class _Node:
    """A position of an atlas. It lets go of its game once every move has been played on it."""

    __slots__ = ("afters", "game", "key", "luck", "moves", "moves_made", "score", "status")

    def __init__(self, game: Game, key: int, luck: int) -> None:
        self.game: Any = game if game.end_reason is None else None
        self.key, self.luck = key, luck
        self.score, self.status, self.moves_made = game.score, game.status, game.moves_made
        self.moves: list[Any] | None = None
        self.afters: dict[Any, _Node] = {}


class Atlas(Turns):
    """Plays each turn once, since the searches from the neighbouring positions of one game meet the same positions."""

    def __init__(self, counts_moves: bool) -> None:
        self._counts_moves = counts_moves
        self._numbers: dict[Hashable, int] = {}  # a number is much quicker to hash than a key
        self._keys: list[Hashable] = []
        self._nodes: dict[Hashable, _Node] = {}

    @property
    def is_full(self) -> bool:
        return len(self._nodes) > MOST_POSITIONS

    def position(self, game: Game) -> _Node:
        key, luck = PLAYED.key(game), PLAYED.luck(game)
        if (number := self._numbers.setdefault(key, len(self._keys))) == len(self._keys):
            self._keys.append(key)
        identity = number, game.score, game.moves_made if self._counts_moves else 0, luck, game.due_in
        return self._nodes.get(identity) or self._nodes.setdefault(identity, _Node(game, number, luck))

    def moves(self, position: _Node) -> list[Any]:
        if position.moves is None:
            position.moves = PLAYED.moves(position.game)
        return position.moves

    def after(self, position: _Node, move: Any) -> _Node:
        if (after := position.afters.get(move)) is None:
            after = position.afters[move] = self.position(PLAYED.after(position.game, move))
            if len(position.afters) == len(self.moves(position)):
                position.game = None
        return after

    def key(self, position: _Node) -> Hashable:
        return position.key

    def luck(self, position: _Node) -> int:
        return position.luck

    def size(self, position: _Node) -> int:
        return len(repr(self._keys[position.key]))
