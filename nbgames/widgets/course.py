"""Puzzles that are played in turn: which one is shown, its live widget, and what the strip above it shows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from nbgames import registry
from nbgames.history.progress import Progress
from nbgames.puzzles import Puzzle
from nbgames.puzzles.generating import grade_of
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.goals import moves_left
from nbgames.session.autosave import Autosave
from nbgames.session.progress_store import ProgressStore
from nbgames.session.puzzle import PuzzleMode
from nbgames.widgets.game import GameWidget, puzzle_widget, restart_as_player, session_of
from nbgames.widgets.results import show_results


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
        after_win: Gives a remark for the end card of a puzzle that is won.
    """

    def __init__(
        self,
        slots: Sequence[Slot],
        store: ProgressStore,
        on_change: Callable[[], None],
        assists: bool,
        after_win: Callable[[], str] = str,
    ) -> None:
        self.slots, self._store, self._on_change, self._assists = slots, store, on_change, assists
        self._after_win = after_win
        self.index = self._first_index()
        self._widget: GameWidget[Any] | None = None
        self._settings: dict[str, dict[str, Any]] = {}  # for each kind of game, the settings of its last widget

    @property
    def solved(self) -> list[int]:
        done = self._store.progress.solved
        return [index for index, slot in enumerate(self.slots) if slot.key in done]

    @property
    def begun(self) -> list[int]:
        return [index for index, slot in enumerate(self.slots) if self._store.has_game(slot.key)]

    def _unsolved(self, start: int = 0) -> list[int]:
        """From `start` on, and then round from the first."""
        solved, count = set(self.solved), len(self.slots)
        return [index % count for index in range(start, start + count) if index % count not in solved]

    def _first_index(self) -> int:
        """The puzzle that was left; or else one that was begun, or the first that is unsolved."""
        indexes = {slot.key: index for index, slot in enumerate(self.slots)}
        left = [indexes[key] for key in reversed(self._store.progress.visited) if key in indexes]
        unsolved = self._unsolved()
        return [*left, *sorted(set(self.begun).intersection(unsolved)), *unsolved, 0][0]

    def _visit(self, index: int) -> None:
        self._store.add(Progress(visited=(self.slots[index].key,)))

    def _on_solved(self) -> None:
        """Who leaves a puzzle that they have just solved comes back to the next."""
        if unsolved := self._unsolved(self.index):
            self._visit(unsolved[0])
        self._on_change()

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
            go_on=None if self._next_index() is None else partial(self._go_on_from, self.index),
        )
        widget = puzzle_widget(game, mode, **self._settings.get(_kind_of(game), {"assists": self._assists}))
        session = session_of(widget)
        self._autosave = Autosave(self._store, session, slot.key, is_puzzle=True, on_result=self._on_solved)
        show_results(widget, self._autosave, lambda: self._after_win() if session.game.status == "won" else "")
        return widget

    def resume_if_newer(self) -> None:
        """Show the current puzzle as it was last played, here or elsewhere."""
        if self._widget is not None:
            self._autosave.resume_if_newer()

    def _next_index(self) -> int | None:
        """The next puzzle. After the last comes the first that is still unsolved, if any is."""
        if self.index + 1 < len(self.slots):
            return self.index + 1
        return next((index for index in self._unsolved() if index != self.index), None)

    def choose(self, index: int) -> None:
        self._visit(index)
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

    def _go_on_from(self, index: int) -> None:
        """A second press that was on its way while the puzzle changed is dropped."""
        if index == self.index:
            self.go_on()

    def handle_button(self, message: dict[str, Any]) -> None:
        """A button of the strip was pressed."""
        if message.get("do") == "choose" and message.get("index") in range(len(self.slots)):
            self.choose(message["index"])
        elif message.get("do") == "next":
            self._go_on_from(message.get("index", self.index))
        elif message.get("do") == "retry":
            restart_as_player(self.widget)

    def strip(self) -> dict[str, Any]:
        """What static/puzzles/strip.js shows."""
        return {
            "titles": [slot.title for slot in self.slots],
            "grades": [grade_of(slot.key) for slot in self.slots],
            "solved": self.solved,
            "begun": self.begun,
            "index": self.index,
            "hasNext": self._next_index() is not None,
        }

    def close(self) -> None:
        if self._widget is not None:
            self._widget.close()
