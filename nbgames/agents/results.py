"""What `evaluate` returns."""

import copy
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nbgames.agents import report
from nbgames.agents.intervals import mean_and_margin
from nbgames.agents.outcomes import Outcome, Scores, Summary, is_fixed, summary
from nbgames.agents.replays import Replays
from nbgames.history import Replay
from nbgames.history.files import PathLike
from nbgames.history.spreadsheet import write_csv
from nbgames.rules.arguments import at_most
from nbgames.rules.chance import Seed

MAX_RESULTS = 1_000_000


class _Shown:
    """Shows as a table when printed, and as a table and a plot in a notebook."""

    def _results(self) -> "list[Result]":
        raise NotImplementedError

    @property
    def table(self) -> list[Summary]:
        """The table that is shown, as numbers: a `Summary` for each agent, with the best first."""
        return [summary(result) for result in self._results()]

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
class Result(_Shown, Scores):
    """One agent's games. A loop over it gives its `outcomes`, so `pandas.DataFrame(result)` has a row for each game.

    Attributes:
        agent: The agent's label.
        game: The game's short name, or the name of your class.
        outcomes: One `Outcome` for each seed, in order.
    """

    @property
    def replays(self) -> Sequence[Replay]:
        """Each game as a `Replay`, in the order of the seeds. One is made only when it is asked for."""
        replays: Sequence[Replay] = vars(self).get("_replays", ())
        return replays

    def __iter__(self) -> Iterator[Outcome]:
        return iter(self.outcomes)

    @property
    def _has_goal(self) -> bool:
        return isinstance(self.replays, Replays) and self.replays.have_goal

    def _results(self) -> "list[Result]":
        return [self]


def with_replays(result: Result, replays: Sequence[Replay]) -> Result:
    """They are no field, so that `dataclasses.asdict` of a result stays plain data."""
    vars(result)["_replays"] = replays
    return result


class Comparison(_Shown, Mapping[str, Result]):
    """Several agents on the same seeds: a mapping from each label to its `Result`. The table puts the best first.

    A forfeited game counts as the lowest score of any agent on that seed. Of two agents with the same mean, the one
    with fewer forfeits comes first. `pandas.DataFrame(comparison)` is its `table`.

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

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The rows of `table`. pandas asks a mapping that is no dict for this, and would else list only the labels."""
        import numpy as np

        return np.fromiter(self.table, object)

    def difference(self, first: str, second: str) -> tuple[float, float]:
        """By how much `first` outscores `second` on average, and the 95 % margin of that, paired seed by seed."""
        gap, margin = mean_and_margin([a - b for a, b in zip(self[first].scores, self[second].scores, strict=True)])
        return gap, math.inf if is_fixed(self[first]) and is_fixed(self[second]) else margin

    def _in_order(self) -> list[Result]:
        return list(self.values())

    def _results(self) -> list[Result]:
        return sorted(self.values(), key=lambda result: (-result.mean, result.forfeits))
