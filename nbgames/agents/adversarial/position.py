"""The position that is searched, as a player knows it, and the count of the work that a search does from there."""

from collections.abc import Hashable
from typing import Any

from nbgames.agents.own import mentions
from nbgames.agents.own.turns import PLAYED, hides_state
from nbgames.rules.engine import engine
from nbgames.rules.game import Game

# A unit of work is about a microsecond, in a game whose rules are as quick as those of the classics.
A_TURN = 17
CHARACTERS_A_UNIT = 50  # of the state, which each turn copies
MOVES_A_UNIT = 2  # of the legal moves, which each turn lists
SAMPLES = 48  # of a hidden state; each costs the author's `sample_hidden` and two pictures


class Position:
    """It holds nothing of the true game that a player cannot see, such as the dice to come.

    Attributes:
        hides: The game has hidden state, so nothing that holds in one sample is sure.
        has_chance: A move that was tried has drawn chance.
        work: What the searches have done so far.
    """

    def __init__(self, game: Game) -> None:
        self.game = game.sample_hidden(0)
        self.players, self.player = engine(game).players, mover(game)
        self.moves: list[Any] = self.game.legal_actions()
        self.hides, self.has_chance = hides_state(game), False
        self.work = 0.0
        self._turn = A_TURN + PLAYED.size(self.game) / CHARACTERS_A_UNIT
        self._counts_moves = "moves_made" in mentions.in_methods(type(game), ["actions", "apply"])
        self._samples = {0: self.game}

    def cost(self, moves: int) -> float:
        """The work of a turn in a position with so many legal moves."""
        return self._turn + moves / MOVES_A_UNIT

    def play(self, game: Game, move: Any, moves: int) -> tuple[Game, bool]:
        """The game after one of its `moves` legal moves, and whether that drew chance."""
        self.work += self._turn + moves / MOVES_A_UNIT
        rules = engine(game)
        after = rules.after(move)
        is_lucky = engine(after).rng_state != rules.rng_state
        self.has_chance |= is_lucky
        return after, is_lucky

    def sample(self, number: int) -> Game:
        """One way that the hidden state and the chance to come may be."""
        number %= SAMPLES
        if number not in self._samples:
            self._samples[number] = self.game.sample_hidden(number)
        return self._samples[number]

    def key(self, game: Game) -> Hashable:
        """Equal for positions that a player cannot tell apart. An author's `key` may leave out whose turn it is."""
        rules = engine(game)
        self.work += self._turn * (4 if self.hides else 0.3)  # with hidden state, a key takes a picture
        return rules.key(), rules.player, rules.winner, game.status, game.score, self._counts_moves and game.moves_made


def mover(game: Game) -> str:
    return engine(game).player or ""
