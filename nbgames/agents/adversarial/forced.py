"""A win that no reply and no luck can prevent."""

from typing import NamedTuple

LIKELY = 0.9  # no estimate lies beyond this, and nothing forced within it
A_MOVE_LATER = 0.001


class Forced(NamedTuple):
    """The winner needs at most so many moves in all, of which `own_moves` are the winner's."""

    winner: str
    moves: int = 0
    own_moves: int = 0

    def before(self, mover: str) -> "Forced":
        """The same win, with the move that leads to it."""
        return Forced(self.winner, self.moves + 1, self.own_moves + (mover == self.winner))

    def order(self, player: str) -> float:
        """Higher for a quicker win and a slower loss."""
        return (1 if self.winner == player else -1) / self.moves

    def number(self, player: str) -> float:
        size = max(LIKELY + A_MOVE_LATER, 1 - A_MOVE_LATER * (self.moves - 1))
        return size if self.winner == player else -size
