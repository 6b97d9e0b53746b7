"""All that one move of an author's game can lead to, found by going through the draws that it makes."""

from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from nbgames.rules.chance import Rng, global_chance
from nbgames.rules.comparing import frozen_state
from nbgames.rules.engine import engine
from nbgames.rules.game import too_many_outcomes
from nbgames.rules.own import playing
from nbgames.rules.own.playing import Grid

MAX_BRANCHES = 10_000
MAX_DRAWS = 200  # in one move; a draw that is repeated until it suits has no end of branches


class _UnlistableError(BaseException):
    """It passes through an author's `except Exception`."""


class _Branch(Rng):
    """Gives these choices, and then the first of each further draw. It adds the other choices to those left."""

    __slots__ = ("_left", "_made", "_room", "_script", "odds")

    def __init__(self, state: int, script: tuple[int, ...], left: list[tuple[int, ...]], room: int) -> None:
        super().__init__(state)
        self._script, self._left, self._room, self._made, self.odds = script, left, room, 0, 1

    def to_draw_from(self) -> Rng:
        return self

    def bits(self) -> int:
        raise _UnlistableError("cannot be listed, since it calls self.random.random() in place of choice or randrange")

    def index(self, length: int) -> int:
        if self._made == len(self._script):
            if len(self._left) + length > self._room or self._made == MAX_DRAWS:
                raise _UnlistableError(f"are too many to list, with over {MAX_BRANCHES:,} ways for its draws to go")
            self._left += [(*self._script, choice) for choice in range(length - 1, 0, -1)]
            self._script += (0,)
        self._made, self.odds = self._made + 1, self.odds * length
        return self._script[self._made - 1]

    below = index  # type: ignore[assignment]


def outcomes(game: Grid, action: Any) -> list[tuple[float, Grid]]:
    """Draws that lead to the same game are one outcome."""
    if hidden := engine(game).hidden_names():
        raise too_many_outcomes(game, f"depend on self.{hidden[0]}, which a player does not see")
    known, before = game.sample_hidden(0), global_chance()
    left: list[tuple[int, ...]] = [()]
    found: dict[Any, list[Any]] = {}
    for done in range(MAX_BRANCHES):
        twin = playing.copy(known)
        branch = twin._engine_rng = _Branch(known._engine_rng.state, left.pop(), left, MAX_BRANCHES - done)
        try:
            playing.watched(playing.move, twin, action)
        except _UnlistableError as error:
            raise too_many_outcomes(game, str(error)) from None
        twin._engine_rng = Rng(branch.state)
        found.setdefault(_identity(twin), [0, twin])[0] += Fraction(1, branch.odds)
        if not left:
            break
    if global_chance() != before:
        raise too_many_outcomes(game, "cannot be listed, since it draws from the global `random` and not self.random")
    return [(float(chance), twin) for chance, twin in found.values()]


def _identity(game: Grid) -> Hashable:
    return game.score, game.end_reason, game._engine_order, *frozen_state(vars(game), game, ordered=True).items()
