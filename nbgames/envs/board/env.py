"""One seat of a board game as a Gymnasium environment."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import gymnasium
import numpy as np

from nbgames.agents.baseline import Agent
from nbgames.envs.board.base import FORFEIT, BoardEnv
from nbgames.envs.board.opponent import Opponent, read_opponent
from nbgames.envs.spaces import Mask
from nbgames.rules.chance import Rng, SeedLike
from nbgames.rules.engine import engine
from nbgames.rules.errors import short_repr
from nbgames.rules.own.game import GridGame

MAX_REPLIES = 10_000


class OpponentEnv(BoardEnv):
    """A step is the learner's move, and then the others' until its next turn. The last step pays its `result`.

    Args:
        opponent: The agent of all other seats. One that is assigned to `env.opponent` plays from the next reset on.
        seat: The learner's player, by default the first of `players`. Of several, each episode's seed draws one.
    """

    def __init__(
        self,
        render_mode: str | None = None,
        *,
        opponent: Agent | None = None,
        seat: str | Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(render_mode, **options)
        self.opponent = opponent
        self._seats = self._read_seats(self.players[0] if seat is None else seat)
        self._seats_to_draw = self._seats
        self._opponents: dict[str, Opponent] = {}
        self._owes_result = False  # the game has ended before the learner's first turn

    @property
    def opponent(self) -> Any:
        return self._opponent

    @opponent.setter
    def opponent(self, agent: Any) -> None:
        self._opponent: Agent | None = read_opponent(agent, self._entry.name)

    @property
    def seat(self) -> str | None:
        """The learner's player in this episode, or `None` before the first."""
        return self._seat

    def reset(self, *, seed: SeedLike = None, options: Mapping[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """Start an episode, and let the others move until the learner's turn. `options` may also have a `"seat"`."""
        self._seats_to_draw = self._seats
        if isinstance(options, Mapping) and "seat" in options:
            options = dict(options)
            self._seats_to_draw = self._read_seats(options.pop("seat"))
        return super().reset(seed=seed, options=options)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        game, move = self.game, self.actions[self._checked(action)]
        if game.end_reason is None and engine(game).player != self._seat:
            raise gymnasium.error.ResetNeeded(f"{engine(game).player} has not made its move; call reset()")
        is_open = game.end_reason is None
        legal = self._play(move) if is_open else self._owes_result
        self._owes_result = False
        self._let_others_move(game)
        forfeits = is_open and not legal and self._illegal_ends
        reward = float(engine(game).result(str(self._seat))) if legal else FORFEIT if forfeits else 0.0
        observation, info = self._outcome(game, not legal)
        return observation, reward, forfeits or game.end_reason is not None, False, info

    def _read_seats(self, given: Any) -> tuple[str, ...]:
        seats = tuple(given) if isinstance(given, list | tuple) else (given,)
        if not seats or not all(isinstance(seat, str) and seat in self.players for seat in seats):
            raise ValueError(
                f"seat must be {' or '.join(map(repr, self.players))}, or a list of those to draw from, "
                f"not {short_repr(given)}"
            )
        return tuple(map(str, seats))

    def _begin(self, game: GridGame) -> None:
        super()._begin(game)
        self._seat, self._owes_result = Rng.from_seed(f"seat:{game.seed!r}").choice(self._seats_to_draw), False
        self._opponents = {name: Opponent(self.opponent, game, name) for name in self.players if name != self._seat}
        self._let_others_move(game)
        self._owes_result = game.end_reason is not None

    def _let_others_move(self, game: GridGame) -> None:
        before = game.moves_made
        while game.end_reason is None and (player := str(engine(game).player)) != self._seat:
            if game.moves_made - before >= MAX_REPLIES:
                raise RuntimeError(
                    f"the opponent has made {MAX_REPLIES:,} moves in a row with seed {game.seed!r}; "
                    f"{self._entry.name} must give {self._seat} a turn, or end"
                )
            self._play(self._opponents[player].move(game))

    def _detached(self) -> Self:
        # Or in self-play each policy would hold all its forerunners, and carry them to a worker.
        twin = super()._detached()
        twin._opponent, twin._spec, twin._opponents, twin._owes_result = None, None, {}, False
        return twin

    def _mask(self, game: GridGame) -> Mask:
        # `reset` cannot end an episode, so any action is taken for the step that does.
        return np.ones(len(self.actions), np.int8) if self._owes_result else super()._mask(game)

    def _info(self, game: GridGame, illegal: bool) -> dict[str, Any]:
        seat = self._seat or engine(game).player
        return super()._info(game, illegal) | {"seat": seat, "is_success": engine(game).winner == seat}
