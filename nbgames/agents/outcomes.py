"""How an agent's games went, and the statistics of that."""

import math
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from nbgames.agents.intervals import mean_and_margin, wilson
from nbgames.rules.chance import Seed


class Fault(NamedTuple):
    """Why an agent has forfeited a game.

    Attributes:
        name: The agent's name.
        message: What it did wrong.
        place: The file and the line that its own code had reached, or `""` if there is none, as for an illegal move.
        move: The move's number in the game, from 1, or `None` if the agent did not load.
    """

    name: str
    message: str
    place: str
    move: int | None


@dataclass(frozen=True)
class Outcome:
    """How one game went.

    Attributes:
        seed: The game's seed.
        score: Its final score, or the score so far if it was stopped or forfeited.
        status: `"won"` or `"lost"`, or `"playing"` if `max_moves` stopped it.
        end_reason: Why the rules ended it, if they did.
        moves: The calls of `act`.
        lines: The rows cleared in a tetromino game, else `None`.
        error: What the agent did wrong, if it forfeited the game.
        seconds: The processor time that the agent took.
        slowest: The same for its slowest move.
        wall_seconds: The time that the agent took by the wall clock, waiting included.
    """

    seed: Seed
    score: int
    status: str
    end_reason: str | None
    moves: int
    lines: int | None
    error: str | None
    seconds: float = field(compare=False)
    slowest: float = field(compare=False)
    wall_seconds: float = field(default=0.0, compare=False)


@dataclass(frozen=True, kw_only=True)
class BoardOutcome(Outcome):
    """How one game of a `BoardGame` went for the agent. Its `score` is 1, 0 or -1, and its `status` may be `"tied"`.

    Attributes:
        player: The agent's seat.
        own_moves: How many of the `moves` were the agent's.
        opponent_error: What the opponent did wrong, if it forfeited the game.
        course: The same for games with the same moves and the same chance.
    """

    player: str
    own_moves: int
    opponent_error: str | None
    course: str


@dataclass(frozen=True)
class Summary:
    """One agent's row in a `table`. Its figures are those of the `Result`, unrounded.

    Attributes:
        agent: The agent's label.
        games: The number of games.
        forfeits: How many of them it lost by an error.
        mean: The mean score.
        margin: Half the width of the mean's 95 % interval.
        lowest: The lowest score.
        highest: The highest score.
        win_rate: The share of games won, from 0 to 1.
        mean_lines: The mean of the rows cleared in a tetromino game, else `None`.
        mean_moves: The mean number of moves.
        wall_ms_per_move: Its mean time for a move by the wall clock, in milliseconds.
        ms_per_move: The same in processor time.
    """

    agent: str
    games: int
    forfeits: int
    mean: float
    margin: float
    lowest: int
    highest: int
    win_rate: float
    mean_lines: float | None
    mean_moves: float
    wall_ms_per_move: float
    ms_per_move: float


@dataclass(frozen=True, repr=False)
class Scores:
    """The figures of a `Result`, which are all that a report needs."""

    agent: str
    game: str
    outcomes: tuple[Outcome, ...]

    @property
    def seeds(self) -> list[Seed]:
        """The seeds, in order."""
        return [outcome.seed for outcome in self.outcomes]

    @property
    def scores(self) -> list[int]:
        """Each game's score, in the order of the seeds. In a `Comparison`, a forfeit counts as its seed's lowest."""
        lowest = vars(self).get("_lowest", {})
        return [lowest.get(each.seed, each.score) if each.error else each.score for each in self.outcomes]

    @property
    def mean(self) -> float:
        """The mean score."""
        return fmean(self.scores)

    @property
    def margin(self) -> float:
        """Half the width of `interval`: the length of an error bar. It is infinite for a single game.

        So it is against an opponent if each seat has seen only one game, over and over, which is no sample.
        """
        return math.inf if is_fixed(self) else mean_and_margin(self.scores)[1]

    @property
    def interval(self) -> tuple[float, float]:
        """The 95 % confidence interval of the mean score, by Student's t."""
        return self.mean - self.margin, self.mean + self.margin

    @property
    def win_rate(self) -> float:
        """The share of games won, from 0 to 1. Of the five, all but Felt Mahjong need a `goal` for that."""
        return self._count("won") / len(self.outcomes)

    @property
    def win_interval(self) -> tuple[float, float]:
        """The 95 % confidence interval of `win_rate`, by Wilson's method."""
        return (0.0, 1.0) if is_fixed(self) else wilson(self._count("won"), len(self.outcomes))

    @property
    def wins(self) -> int:
        """The number of games won."""
        return self._count("won")

    @property
    def ties(self) -> int:
        """The number of games tied, which only a `BoardGame` can be."""
        return self._count("tied")

    @property
    def losses(self) -> int:
        """The number of games lost, also by a forfeit."""
        return self._count("lost")

    @property
    def unfinished(self) -> int:
        """The number of games that `max_moves` stopped."""
        return self._count("playing")

    @property
    def forfeits(self) -> int:
        """The number of games that the agent lost by an error."""
        return sum(bool(outcome.error) for outcome in self.outcomes)

    @property
    def ms_per_move(self) -> float:
        """The agent's mean processor time for a move, in milliseconds."""
        return self._per_move(sum(outcome.seconds for outcome in self.outcomes))

    @property
    def wall_ms_per_move(self) -> float:
        """The same by the wall clock, which also counts sleeping and waiting for a server."""
        return self._per_move(sum(outcome.wall_seconds for outcome in self.outcomes))

    @property
    def _has_goal(self) -> bool:
        return False

    def _per_move(self, seconds: float) -> float:
        moves = sum(each.own_moves if isinstance(each, BoardOutcome) else each.moves for each in self.outcomes)
        asked = moves + self.forfeits
        return 1000 * seconds / max(asked, 1)

    def _count(self, status: str) -> int:
        return sum(outcome.status == status for outcome in self.outcomes)


def against_opponent(result: Scores) -> list[BoardOutcome]:
    return [outcome for outcome in result.outcomes if isinstance(outcome, BoardOutcome)]


def different_games(result: Scores) -> int:
    return len({(outcome.player, outcome.course) for outcome in against_opponent(result)})


def is_fixed(result: Scores) -> bool:
    """Whether the agent has played its opponent several times from a seat, and from each seat only one game."""
    seats = {outcome.player for outcome in against_opponent(result)}
    return 0 < len(seats) == different_games(result) < len(result.outcomes)


def summary(result: Scores) -> Summary:
    lines = [outcome.lines for outcome in result.outcomes if outcome.lines is not None]
    return Summary(
        agent=result.agent,
        games=len(result.outcomes),
        forfeits=result.forfeits,
        mean=result.mean,
        margin=result.margin,
        lowest=min(result.scores),
        highest=max(result.scores),
        win_rate=result.win_rate,
        mean_lines=fmean(lines) if lines else None,
        mean_moves=fmean(outcome.moves for outcome in result.outcomes),
        wall_ms_per_move=result.wall_ms_per_move,
        ms_per_move=result.ms_per_move,
    )
