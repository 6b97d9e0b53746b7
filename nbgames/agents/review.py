"""A game's moves, each compared with the best one that the player had."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Self

from nbgames import registry
from nbgames.agents import valuing
from nbgames.agents.progress import progress_bar
from nbgames.agents.seat import Seat
from nbgames.history.files import PathLike, require_suffix, write_whole
from nbgames.history.replay import Replay
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.marks import Mark
from nbgames.rules.values import move_text, number_texts, read_values

MOST_BLUNDERS = 10
LEAST_SHARE = 0.1  # of the worst loss, that a blunder has
PLAYED_COLOR, BETTER_COLOR = "#ff4d4d", "#2ee59d"

Values = Callable[[Any], Any]


class Row(NamedTuple):
    """One move of a review. `loss` is the value of the `best` move less that of `action`, or `None` if it has none."""

    number: int
    action: Action
    best: Action | None
    loss: float | None


class Review:
    """What `review` finds."""

    _widget: Any = None

    def __init__(self, replay: Replay, rows: Iterable[Row]) -> None:
        self.replay, self.rows = replay, list(rows)

    @property
    def blunders(self) -> list[Row]:
        """The worst rows, worst first: at most ten, and only those that lose at least a tenth of the worst loss."""
        losses = [(row.loss, row) for row in self.rows if row.loss]
        worst = max((loss for loss, _ in losses if math.isfinite(loss)), default=0.0)
        losses.sort(key=lambda each: -each[0])
        return [row for loss, row in losses[:MOST_BLUNDERS] if loss >= LEAST_SHARE * worst]

    @property
    def widget(self) -> Any:
        """The widget that a cell shows, to put into a box."""
        if self._widget is None or self._widget.comm is None:
            self._widget = registry.load(registry.WIDGET_OF_REVIEW)(self)
        return self._widget

    def close(self) -> None:
        """Free the widget, if there is one."""
        widget, self._widget = self._widget, None
        if widget is not None:
            widget.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.widget._repr_mimebundle_(**kwargs)

    def to_html(self, path: PathLike | None = None) -> str:
        """A page with the replay, the chart and the blunders, which needs no kernel and no network."""
        if path is not None:
            require_suffix(path, ".html", ".htm")
        text: str = registry.load(registry.TO_HTML)(self.replay, self)
        if path is not None:
            write_whole(path, text.encode())
        return text


def review(replay: Replay, values: Values = valuing.values, *, progress: bool = True) -> Review:
    """Compare each whole move of a replay with the best one, by what the player could see."""
    with progress_bar(len(replay.moves), "Review", progress, "move", review_rows(replay, values)) as rows:
        return Review(replay, rows)


def review_rows(replay: Replay, values: Values = valuing.values) -> Iterator[Row]:
    """A review's rows, each made when it is asked for. `Review(replay, rows)` puts them together."""
    seat = Seat(values, replay[0], peek=False)
    for move in replay.moves:
        found = read_values(seat.ask(move.before, move.number - 1), move.before)
        best = max(found, key=found.__getitem__, default=None)
        loss = max(found.values()) - found[move.action] if move.action in found else None
        yield Row(move.number, move.action, best, loss)


def review_data(review: Review) -> dict[str, Any]:
    """The chart and the list of blunders, as JSON data. An infinite loss is drawn a little above all the others."""
    finite = [row.loss for row in review.rows if row.loss and math.isfinite(row.loss)]
    tallest = min(1.25 * max(finite, default=1.0), 1e308)
    blunders = review.blunders
    return {
        "losses": [None if row.loss is None else min(row.loss, tallest) for row in review.rows],
        "blunders": [
            {"number": row.number, **_in_words(row, review.replay.moves[row.number - 1].before)} for row in blunders
        ],
    }


def _in_words(row: Row, before: Game) -> dict[str, str]:
    return {
        "played": move_text(row.action, before),
        "best": "" if row.best is None else move_text(row.best, before),
        "loss": number_texts([row.loss or 0.0])[0],
    }


def review_marks(row: Row, before: Game) -> tuple[Mark, ...]:
    """The played move and, if it lost anything, the better one, on the position in which it was chosen."""
    rules = engine(before)
    played = [rules.read_place(place) for place in rules.target(row.action)]
    if not row.loss or row.best is None:
        return tuple(Mark(place, BETTER_COLOR, "") for place in played)
    better = [rules.read_place(place) for place in rules.target(row.best)]
    marks = {place: Mark(place, PLAYED_COLOR, "✗") for place in played}
    return tuple((marks | {place: Mark(place, BETTER_COLOR, "✓") for place in better}).values())
