"""Wins in one move, and moves that allow one. These checks are made in full, however wide the game is."""

from collections.abc import Iterable
from typing import Any

from nbgames.agents.adversarial.forced import Forced
from nbgames.agents.adversarial.position import SAMPLES, Position, mover
from nbgames.rules.engine import engine
from nbgames.rules.game import Game


class Threats:
    """Where chance or hidden state has a part, a win counts if it comes in every sample."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._winning_replies: list[Any] = []  # one that wins after one move is likely to win after the next
        self._checked: dict[Any, Forced | None] = {}

    def win(self) -> Any:
        """The first move that wins at once, and needs no luck for that; or `None`."""
        position = self._position
        for move in () if position.hides else position.moves:
            after = engine(engine(position.game).after(move))
            if after.winner == position.player and after.rng_state == engine(position.game).rng_state:
                return move
        return None

    def check(self, move: Any) -> Forced | None:
        """The win that this move makes or that it gives to the very next one, if any."""
        if move not in self._checked:
            self._checked[move] = self._check(move)
        return self._checked[move]

    def parry(self, moves: list[Any]) -> Any:
        """Of moves that all allow a win, one that at least takes a winning reply's place, as a person would play."""
        self.check(moves[0])
        return next((move for move in moves if move in self._winning_replies), moves[0])

    def sweep(self, moves: Iterable[Any]) -> dict[Any, Forced]:
        """Check these moves until two have proved safe, which shows that none is forced.

        The rest only get the replies that have won before. So a threat costs a few turns a move, not all the replies.
        """
        found, safe = {}, 0
        for move in moves:
            if forced := self.check(move) if safe < 2 else self._check(move, in_full=False):
                found[move] = forced
            else:
                safe += 1
        return found

    def _check(self, move: Any, in_full: bool = True) -> Forced | None:
        player = self._position.player
        after = engine(self._position.game).after(move)
        if after.end_reason is not None:
            winner = self._winner_after([move])
            return None if winner is None else Forced(winner).before(player)
        if (other := mover(after)) == player or not (in_full or self._winning_replies):
            return None
        legal = after.legal_actions()
        known = [reply for reply in self._winning_replies if reply in legal]
        for reply in dict.fromkeys(known + legal if in_full else known):
            if engine(engine(after).after(reply)).winner == other == self._winner_after([move, reply]):
                self._winning_replies += [] if reply in known else [reply]
                return Forced(other).before(other).before(player)
        return None

    def _winner_after(self, line: list[Any]) -> str | None:
        """Who has won after these moves, whatever is hidden or drawn."""
        position, winners = self._position, set()
        for number in range(SAMPLES):
            start = position.sample(number)
            end = _played(start, line)
            winners.add(winner := None if end is None else engine(end).winner)
            if end is None or winner is None or len(winners) > 1:
                return None
            if not position.hides and engine(end).rng_state == engine(start).rng_state:
                break
        return winner


def _played(game: Game, line: list[Any]) -> Game | None:
    for move in line:
        if game.end_reason is not None:
            break
        if move not in game.legal_actions():
            return None
        game = engine(game).after(move)
    return game
