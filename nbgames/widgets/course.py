"""Puzzles that are played in turn: which one is up, its live widget, and what the strip above it shows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from nbgames.puzzles import Puzzle
from nbgames.puzzles.generating import grade_of
from nbgames.rules.falling import FallingGame
from nbgames.rules.goals import moves_left
from nbgames.session.keeper import Keeper
from nbgames.session.keeping import Keeping
from nbgames.widgets.game import GameWidget


class Stop(NamedTuple):
    """One puzzle of a course. `key` is its name in a file of progress, and `make` is called when its turn comes."""

    key: str
    title: str
    make: Callable[[], Puzzle]


class Course:
    """Only one puzzle has a widget, since a page has few WebGL contexts. The others wait as rules games.

    Args:
        stops: The puzzles.
        keeper: It knows which are solved.
        on_change: Called when another puzzle is up, or one has been solved.
        assists: The setting of each puzzle's widget.
    """

    def __init__(self, stops: Sequence[Stop], keeper: Keeper, on_change: Callable[[], None], assists: bool) -> None:
        self.stops, self._keeper, self._on_change, self._assists = stops, keeper, on_change, assists
        unsolved = [index for index in range(len(stops)) if index not in self.solved]
        begun = (index for index in unsolved if keeper.progress.games.get(stops[index].key))
        self.index = next(begun, unsolved[0] if unsolved else 0)
        self._widget: GameWidget[Any] | None = None
        self._settings: dict[str, dict[str, Any]] = {}  # as they were left, by the kind of game

    @property
    def solved(self) -> list[int]:
        done = self._keeper.progress.solved
        return [index for index, stop in enumerate(self.stops) if stop.key in done]

    @property
    def widget(self) -> GameWidget[Any]:
        if self._widget is None or self._widget.comm is None:
            self._widget = self._open(self.stops[self.index])
        return self._widget

    def _open(self, stop: Stop) -> GameWidget[Any]:
        puzzle = stop.make()
        game = puzzle.game
        widget: GameWidget[Any] = game.widget(**self._settings.get(game.name, {"assists": self._assists}))
        session = widget._session
        widget._deal = lambda seed: puzzle.game
        widget._go_on = None if self._following() is None else self.go_on

        def set_up() -> None:
            # Where the pieces are counted, the player needs time to think, and not speed.
            timeless = isinstance(game, FallingGame) and moves_left(game) is not None
            session.set_puzzle(puzzle.solution or (), timeless, has_next=widget._go_on is not None)

        session.change(set_up)
        self._keeping = Keeping(self._keeper, session, stop.key, True, self._on_change)
        return widget

    def catch_up(self) -> None:
        """Show the puzzle that is up as it was last played, here or elsewhere."""
        if self._widget is not None:
            self._keeping.catch_up()

    def _following(self) -> int | None:
        """The next puzzle. After the last comes the first that is still unsolved, if any is."""
        if self.index + 1 < len(self.stops):
            return self.index + 1
        solved = self.solved
        return next((index for index in range(self.index) if index not in solved), None)

    def choose(self, index: int) -> None:
        if index != self.index:
            old, self._widget, self.index = self._widget, None, index
            if old is not None:
                self._settings[old.snapshot().name] = old.trait_values(option=True)
            self._on_change()
            if old is not None:
                old.close()

    def go_on(self) -> None:
        if (index := self._following()) is not None:
            self.choose(index)

    def obey(self, message: dict[str, Any]) -> None:
        """A button of the strip was pressed."""
        if message.get("do") == "choose" and message.get("index") in range(len(self.stops)):
            self.choose(message["index"])
        elif message.get("do") == "next":
            self.go_on()
        elif message.get("do") == "retry":
            self.widget._restart_for_player()

    def strip(self) -> dict[str, Any]:
        """What static/puzzles/strip.js shows."""
        return {
            "titles": [stop.title for stop in self.stops],
            "grades": [grade_of(stop.key) for stop in self.stops],
            "solved": self.solved,
            "index": self.index,
            "hasNext": self._following() is not None,
        }

    def close(self) -> None:
        if self._widget is not None:
            self._widget.close()
