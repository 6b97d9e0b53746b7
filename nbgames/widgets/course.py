"""Puzzles that are played in turn: which one is shown, its live widget, and what the strip above it shows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from nbgames import registry
from nbgames.puzzles import Puzzle
from nbgames.puzzles.generating import grade_of
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.goals import moves_left
from nbgames.session.autosave import Autosave
from nbgames.session.progress_store import ProgressStore
from nbgames.session.puzzle import PuzzleMode
from nbgames.widgets.game import GameWidget, puzzle_widget, restart_as_player, session_of


class Slot(NamedTuple):
    """One puzzle of a course. `key` is its name in a file of progress, and `make` is called when its turn comes."""

    key: str
    title: str
    make: Callable[[], Puzzle]


def _kind_of(game: Game) -> str:
    return registry.find(type(game)).name


class Course:
    """Only one puzzle has a widget, since a page has few WebGL contexts. The others wait as rules games.

    Args:
        slots: The puzzles.
        store: It knows which are solved, and holds the games in progress.
        on_change: Called when another puzzle is shown, or one has been solved.
        assists: The setting of each puzzle's widget.
    """

    def __init__(
        self, slots: Sequence[Slot], store: ProgressStore, on_change: Callable[[], None], assists: bool
    ) -> None:
        self.slots, self._store, self._on_change, self._assists = slots, store, on_change, assists
        unsolved = [index for index in range(len(slots)) if index not in self.solved]
        begun = (index for index in unsolved if store.progress.games.get(slots[index].key))
        self.index = next(begun, unsolved[0] if unsolved else 0)
        self._widget: GameWidget[Any] | None = None
        self._settings: dict[str, dict[str, Any]] = {}  # for each kind of game, the settings of its last widget

    @property
    def solved(self) -> list[int]:
        done = self._store.progress.solved
        return [index for index, slot in enumerate(self.slots) if slot.key in done]

    @property
    def widget(self) -> GameWidget[Any]:
        if self._widget is None or self._widget.comm is None:
            self._widget = self._open(self.slots[self.index])
        return self._widget

    def _open(self, slot: Slot) -> GameWidget[Any]:
        puzzle = slot.make()
        game = puzzle.game
        mode = PuzzleMode(
            solution=puzzle.solution or (),
            # Where the falling pieces are counted, the player needs time to think, and not speed.
            timeless=engine(game).has_gravity and moves_left(game) is not None,
            go_on=None if self._next_index() is None else self.go_on,
        )
        widget = puzzle_widget(game, mode, **self._settings.get(_kind_of(game), {"assists": self._assists}))
        self._autosave = Autosave(self._store, session_of(widget), slot.key, is_puzzle=True, on_result=self._on_change)
        return widget

    def resume_if_newer(self) -> None:
        """Show the current puzzle as it was last played, here or elsewhere."""
        if self._widget is not None:
            self._autosave.resume_if_newer()

    def _next_index(self) -> int | None:
        """The next puzzle. After the last comes the first that is still unsolved, if any is."""
        if self.index + 1 < len(self.slots):
            return self.index + 1
        solved = self.solved
        return next((index for index in range(self.index) if index not in solved), None)

    def choose(self, index: int) -> None:
        if index != self.index:
            old, self._widget, self.index = self._widget, None, index
            if old is not None:
                self._settings[_kind_of(old.snapshot())] = old.trait_values(option=True)
            self._on_change()
            if old is not None:
                old.close()

    def go_on(self) -> None:
        if (index := self._next_index()) is not None:
            self.choose(index)

    def handle_button(self, message: dict[str, Any]) -> None:
        """A button of the strip was pressed."""
        if message.get("do") == "choose" and message.get("index") in range(len(self.slots)):
            self.choose(message["index"])
        elif message.get("do") == "next":
            self.go_on()
        elif message.get("do") == "retry":
            restart_as_player(self.widget)

    def strip(self) -> dict[str, Any]:
        """What static/puzzles/strip.js shows."""
        return {
            "titles": [slot.title for slot in self.slots],
            "grades": [grade_of(slot.key) for slot in self.slots],
            "solved": self.solved,
            "index": self.index,
            "hasNext": self._next_index() is not None,
        }

    def close(self) -> None:
        if self._widget is not None:
            self._widget.close()
