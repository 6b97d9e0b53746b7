"""What `evaluate` returns."""

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from nbgames.agents import report
from nbgames.agents.intervals import mean_and_margin, wilson
from nbgames.agents.replays import Replays
from nbgames.history import Replay
from nbgames.history.files import PathLike
from nbgames.history.spreadsheet import write_csv
from nbgames.rules.arguments import at_most
from nbgames.rules.chance import Seed

MAX_RESULTS = 1_000_000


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


class _Shown:
    """Shows as a table when printed, and as a table and a plot in a notebook."""

    def _results(self) -> "list[Result]":
        raise NotImplementedError

    def plot(self, ax: Any = None) -> Any:
        """Plot each game's score and the mean with its interval, on `ax` or on new axes, and return the axes."""
        return report.plot(self._results(), ax)

    def to_csv(self, path: PathLike) -> None:
        """Write a row for each game: the agent, the game's name, and the fields of its `Outcome`.

        If any game was forfeited, a last column has each score as it is `counted`.
        """
        write_csv(path, report.csv_rows(self._in_order()))

    def _in_order(self) -> "list[Result]":
        return self._results()

    def __repr__(self) -> str:
        return report.text(self._results())

    def _repr_html_(self) -> str:
        return report.html(self._results())


@dataclass(frozen=True, repr=False)
class Result(_Shown):
    """One agent's games.

    Attributes:
        agent: The agent's label.
        game: The game's short name, or the name of your class.
        outcomes: One `Outcome` for each seed, in order.
    """

    agent: str
    game: str
    outcomes: tuple[Outcome, ...]

    @property
    def seeds(self) -> list[Seed]:
        """The seeds, in order."""
        return [outcome.seed for outcome in self.outcomes]

    @property
    def replays(self) -> Sequence[Replay]:
        """Each game as a `Replay`, in the order of the seeds. One is made only when it is asked for."""
        replays: Sequence[Replay] = vars(self).get("_replays", ())
        return replays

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
        """Half the width of `interval`: the length of an error bar. It is infinite for a single game."""
        return mean_and_margin(self.scores)[1]

    @property
    def interval(self) -> tuple[float, float]:
        """The 95 % confidence interval of the mean score, by Student's t."""
        mean, margin = mean_and_margin(self.scores)
        return mean - margin, mean + margin

    @property
    def win_rate(self) -> float:
        """The share of games won, from 0 to 1. Of the five, all but Felt Mahjong need a `goal` for that."""
        return self._count("won") / len(self.outcomes)

    @property
    def win_interval(self) -> tuple[float, float]:
        """The 95 % confidence interval of `win_rate`, by Wilson's method."""
        return wilson(self._count("won"), len(self.outcomes))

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
        return isinstance(self.replays, Replays) and self.replays.have_goal

    def _per_move(self, seconds: float) -> float:
        asked = sum(outcome.moves + (outcome.error is not None) for outcome in self.outcomes)
        return 1000 * seconds / max(asked, 1)

    def _count(self, status: str) -> int:
        return sum(outcome.status == status for outcome in self.outcomes)

    def _results(self) -> "list[Result]":
        return [self]


def with_replays(result: Result, replays: Sequence[Replay]) -> Result:
    """They are no field, so that `dataclasses.asdict` of a result stays plain data."""
    vars(result)["_replays"] = replays
    return result


class Comparison(_Shown, Mapping[str, Result]):
    """Several agents on the same seeds: a mapping from each label to its `Result`. The table puts the best first.

    A forfeited game counts as the lowest score of any agent on that seed. Of two agents with the same mean, the one
    with fewer forfeits comes first.

    Args:
        results: A list of `Result`, each labelled by its `agent`.
    """

    def __init__(self, results: Iterable[Result]) -> None:
        self._by_label = {result.agent: result for result in at_most(MAX_RESULTS, results, "results")}
        lowest: dict[Seed, int] = {}
        for outcome in (outcome for result in self.values() for outcome in result.outcomes):
            lowest[outcome.seed] = min(outcome.score, lowest.get(outcome.seed, outcome.score))
        for label, result in self._by_label.items():
            if result.forfeits:
                self._by_label[label] = counted = copy.copy(result)
                vars(counted)["_lowest"] = lowest

    def __getitem__(self, label: str) -> Result:
        return self._by_label[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_label)

    def __len__(self) -> int:
        return len(self._by_label)

    def difference(self, first: str, second: str) -> tuple[float, float]:
        """By how much `first` outscores `second` on average, and the 95 % margin of that, paired seed by seed."""
        return mean_and_margin([a - b for a, b in zip(self[first].scores, self[second].scores, strict=True)])

    def _in_order(self) -> list[Result]:
        return list(self.values())

    def _results(self) -> list[Result]:
        return sorted(self.values(), key=lambda result: (-result.mean, result.forfeits))
