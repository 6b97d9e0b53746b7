"""The arcade's games of free play: a live widget for each, which is saved and sets best scores."""

from collections.abc import Callable
from typing import Any, NamedTuple

from nbgames import registry
from nbgames.history.progress import Progress
from nbgames.running import author
from nbgames.session.autosave import Autosave
from nbgames.session.progress_store import ProgressStore
from nbgames.widgets.arcade.settings import Settings
from nbgames.widgets.game import GameWidget, play_in_levels, session_of
from nbgames.widgets.results import remark_on_best, show_results

_AGAINST_THE_CLOCK = ("classics.Minesweeper", "classics.SlidingPuzzle", "classics.Sudoku")
_LEVELS = {"classics.Sokoban": 6}  # how many there are; the seeds from 1 on deal them


def bests_of(name: str) -> tuple[str, ...]:
    """Which bests a game keeps. A classic has no score, or one that depends on the deal, as a maze's time does too."""
    if name in _AGAINST_THE_CLOCK:
        return ("time",)
    return () if name in registry.classics() else ("score", "time")


class _OpenGame(NamedTuple):
    key: str
    has_agent: bool
    widget: GameWidget[Any]
    autosave: Autosave


class FreePlay:
    """A game has one widget at a time. What was begun under other house rules waits in the store.

    Args:
        store: It holds the games in progress and the best scores.
        settings: They give each game's house rules and seats.
        on_best: Called after a new best score or time.
        assists: The setting of each widget.
    """

    def __init__(self, store: ProgressStore, settings: Settings, on_best: Callable[[], None], assists: bool) -> None:
        self._store, self._settings, self._on_best, self._assists = store, settings, on_best, assists
        self._games: dict[registry.Entry, _OpenGame] = {}
        self._replaced: list[GameWidget[Any]] = []

    def widget(self, entry: registry.Entry) -> GameWidget[Any]:
        key, old = self._settings.key(entry), self._games.get(entry)
        if old is not None and old.widget.comm is None:  # the user has closed its widget, which ends that game
            old.autosave.discard_game()
        elif old is not None and (old.key, old.has_agent) == (key, self._settings.has_agent(entry)):
            return old.widget
        self._games[entry] = self._open(entry, key)
        if old is not None:
            self._replaced.append(old.widget)
        return self._games[entry].widget

    def _open(self, entry: registry.Entry, key: str) -> _OpenGame:
        widget: GameWidget[Any]
        has_agent, bests = self._settings.has_agent(entry), bests_of(entry.name)
        if entry.name in registry.GAMES:
            widget = entry.widget_class()(assists=self._assists, **self._settings.options(entry))
        elif has_agent:
            widget = entry.rules_class()().widget(assists=self._assists, players=self._settings.players(entry))
            self._settings.follow_seats(entry, widget)
        elif entry.name in _LEVELS:
            widget = self._at_last_level(entry)
        else:  # a user's `setup` gets a time limit, since after a click on its card there is no cell to interrupt
            rules = entry.rules_class()
            widget = author.limited(rules, rules).widget(assists=self._assists)
        session = session_of(widget)
        autosave = Autosave(self._store, session, key, is_puzzle=False, on_result=self._on_best, bests=bests)

        def remark() -> str:
            has_won = session.game.status == "won"
            return remark_on_best(autosave, has_won) if ("time" if has_won else "score") in bests else ""

        show_results(widget, autosave, remark)
        return _OpenGame(key, has_agent, widget, autosave)

    def _at_last_level(self, entry: registry.Entry) -> GameWidget[Any]:
        """The level is kept apart from the game, which is saved only from its first move to its end."""
        count, last = _LEVELS[entry.name], self._store.progress.place.get(entry.name)
        number = next((number for number in range(1, count + 1) if str(number) == last), 1)
        widget: GameWidget[Any] = entry.rules_class()(number).widget(assists=self._assists)

        def start(number: int) -> None:
            widget.restart(number)
            self._store.add(Progress(place={entry.name: str(number)}))

        play_in_levels(widget, count, start)
        return widget

    def resume_if_newer(self, entry: registry.Entry) -> None:
        if entry in self._games:
            self._games[entry].autosave.resume_if_newer()

    def close_replaced(self) -> None:
        """Free the widgets of earlier house rules or seats, once they have left the page."""
        while self._replaced:
            self._replaced.pop().close()

    def close(self) -> None:
        self.close_replaced()
        for game in self._games.values():
            game.widget.close()
