"""What an agent is, the random one, and the way to each game's best one."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from nbgames import registry
from nbgames.rules.actions import Action
from nbgames.rules.chance import Rng, SeedLike, read_seed
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.game import Game
from nbgames.rules.turns import is_waiting

Agent = Callable[[Any], Any]
"""Any callable, plain or `async`, from a rules game to one of its actions or a `Decision`."""


def best(name: str | type[Game]) -> Agent:
    """The strongest built-in agent for a game, by its short name or its class. It sees only what a player sees.

    A game of your own gets a general player, which searches for a shortest win, and else for points, or it gets its
    own `hint_moves`. A `BoardGame` gets one that searches as an adversary: exactly where the game is small, and else
    by Monte Carlo tree search.
    """
    return Best(registry.find(name))


class Best:
    """The built-in agent of one kind of game. It refuses any other kind."""

    def __init__(self, entry: registry.Entry) -> None:
        self.__name__ = "best"
        self.judge, self._call = entry.judge, _call_for(entry)
        self._play: Agent = registry.load(entry.agent)

    def __call__(self, game: Game) -> Any:
        self.check(game)
        return self._play(game)

    def check(self, game: Game) -> None:
        if not isinstance(game, Game):
            advice = "; pass the widget's snapshot()" if hasattr(game, "snapshot") else ""
            raise TypeError(f"{self} takes a rules game, not {short_repr(game)}{advice}")
        if (entry := _entry_of(type(game))).judge != self.judge:
            raise TypeError(f"{self} cannot play {entry.title}; use {_call_for(entry)}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Best) and other.judge == self.judge

    def __hash__(self) -> int:
        return hash(self.judge)

    def __repr__(self) -> str:
        return self._call


_entry_of: Callable[[Any], registry.Entry] = lru_cache(maxsize=64)(registry.find)


def _call_for(entry: registry.Entry) -> str:
    return f"agents.best({repr(entry.name) if isinstance(entry.rules, str) else entry.rules.__name__})"


def random(seed: SeedLike = None) -> Agent:
    """An agent for any game that picks evenly among the legal actions.

    In the falling games it picks among the placements, and `"hold"` while that would swap the piece.
    """
    return _Random(seed)


class _Random:
    def __init__(self, seed: SeedLike) -> None:
        self.__name__ = "random"
        self.seed = read_seed(seed)
        # The prefix keeps its choices apart from the deal of a game with the same seed.
        self._rng = Rng.from_seed(f"agent:{self.seed!r}")

    def __call__(self, game: Game) -> Action:
        check_playing(game)
        actions: list[Action] = engine(game).whole_moves()
        return self._rng.choice(actions)

    def for_game(self, number: int) -> "_Random":
        """A fresh agent for one game of `evaluate`, whose choices do not depend on the games before it."""
        return _Random(Rng.from_seed(f"{self.seed!r}:{number}").bits())

    def __repr__(self) -> str:
        return f"agents.random({self.seed!r})"


def check_playing(game: Game) -> None:
    """Refuse to choose a move where there is none."""
    if game.end_reason is not None:
        raise IllegalActionError(f"the game is over ({game.end_reason}), so there is no move to choose")
    if is_waiting(game):
        raise IllegalActionError("there is no move to choose until the clock has ticked")
