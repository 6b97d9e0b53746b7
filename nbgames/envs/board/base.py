"""What both environments of a board game share: the spaces, what a seat sees, and the moves of all players."""

import warnings
from typing import Any, Self

import numpy as np

from nbgames.envs.own import GridEnv
from nbgames.envs.planes import Parts
from nbgames.envs.spaces import Observation, Spaces, box
from nbgames.history.replay import Replay
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.own.game import GridGame

FORFEIT = -1.0  # an illegal action that ends the episode must not pay better than losing


class BoardEnv(GridEnv):
    """Observes a position from one seat: the picture, which is the same for all, and which seat that is.

    Attributes:
        players: The game's players, in the order of an observation's `"seat"`.
    """

    _seat: str | None = None  # from which this episode's game is seen; with `None`, that of the player to move
    _start: GridGame
    _moves: list[Action]

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        super().__init__(render_mode, **options)
        self.players = engine(self._example).players
        if type(self._example).cell is GridGame.cell:
            warnings.warn(
                f"{self._entry.name} has no `cell`, so observations show no pieces; write one beside its `draw`",
                stacklevel=2,
            )

    def replay(self) -> Replay:
        """This episode so far, with the moves of all players."""
        moves_made = self.game.moves_made
        if moves_made != len(self._moves):
            raise ValueError("a move was made on env.game directly, so this episode has no replay")
        return Replay(self._start, self._moves)

    def _begin(self, game: GridGame) -> None:
        self._start, self._moves = game.copy(), []

    def _detached(self) -> Self:
        twin = super()._detached()
        twin._seat, twin._start, twin._moves = None, self._example, []
        return twin

    def _spaces(self, example: GridGame) -> Spaces:
        return super()._spaces(example) | {"seat": box(0, 1, (len(engine(example).players),), np.float32)}

    def _check(self, game: GridGame) -> None:
        super()._check(game)
        if (players := engine(game).players) != self.players:
            raise ValueError(
                f"an environment needs the same players in every game, but {self._entry.name} has "
                f"{short_repr(self.players)} and {short_repr(players)}"
            )

    def _observe(self, game: GridGame) -> Observation:
        seat = self._seat if self._seat is not None and game is self._game else engine(game).player
        return super()._observe(game) | {"seat": np.array([name == seat for name in self.players], np.float32)}

    def _plane_parts(self, seen: Observation) -> tuple[Parts, Parts]:
        # A whole plane for each seat, so that a convolution finds it at every cell.
        board, others = super()._plane_parts(seen)
        seats = np.broadcast_to(seen["seat"][:, :, None, None], (*seen["seat"].shape, *seen["labels"].shape[1:]))
        return [*board, seats], others

    def _play(self, move: Action) -> bool:
        """Make a move for the player whose turn it is. Returns whether it was legal."""
        try:
            events = self.game.act(move)
        except IllegalActionError:
            return False
        self._moves.append(move)
        if self.render_mode == "human":
            self._watch(events)
        return True
