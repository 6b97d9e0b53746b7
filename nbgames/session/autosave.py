"""Saving one session's game to a progress store after each change, and resuming it from there."""

import time
from collections.abc import Callable, Collection
from typing import Any

from nbgames.history.assists import AFTER_DOWNLOAD, UNAIDED, Assists, highest
from nbgames.history.player import PlayerHistory
from nbgames.history.progress import Progress
from nbgames.rules.actions import Action
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.plain import unwrapped
from nbgames.session.progress_store import ProgressStore, Snapshot
from nbgames.session.session import Jump, Listener, Session
from nbgames.session.stopwatch import Stopwatch


def _assists_to_save(history: PlayerHistory) -> Assists:
    """A game on a seed that the player chose sets no best score. So its help is saved as unknown, not as none."""
    if history.is_chosen_deal and history.assists == UNAIDED:
        return None
    return history.assists


class Autosave(Listener[Any]):
    """Resumes the game that was saved under a key, and from then on saves the session's game there.

    Args:
        store: Where it is saved.
        session: The game.
        key: Its name in the file.
        is_puzzle: A win marks it as solved. Otherwise it is free play, where a game without help may set a best
            score, and by a win a best time.
        on_result: Called outside the session's lock after a puzzle is first solved or a best is set.
        bests: Which of "score" and "time" free play may set.

    Attributes:
        stopwatch: How long the game has been played, in all its sittings.
    """

    def __init__(
        self,
        store: ProgressStore,
        session: Session[Any],
        key: str,
        *,
        is_puzzle: bool,
        on_result: Callable[[], None],
        bests: Collection[str] = ("score", "time"),
    ) -> None:
        self._store, self._session, self._key = store, session, key
        self._is_puzzle, self._on_result, self._bests = is_puzzle, on_result, bests
        self._seeds = {session.game.seed}  # the puzzle's own; a script may load another game into its widget
        self._history, self._start = session.history, session.game.copy()
        self._has_changed = self._has_time_passed = False
        self._last_move_at = -1.0  # before any saved game's, which is 0 in version 1 of the file
        self._saved_ms: int | None = 0
        self._new_best: Game | None = None
        session.keeps_bests = bool(bests) and not is_puzzle
        self.stopwatch = Stopwatch(session)
        self.resume_if_newer()
        self._last_move_at = max(self._last_move_at, 0)
        session.listen(self)

    @property
    def assists(self) -> Assists:
        """What keeps the present game from setting a best."""
        return _assists_to_save(self._session.history)

    @property
    def best(self) -> tuple[float | None, int | None]:
        """The best score and the best time so far."""
        return self._store.progress.best.get(self._key), self._store.progress.times.get(self._key)

    @property
    def is_new_best(self) -> bool:
        """Whether the present game has set either."""
        return self._new_best is self._session.game

    def resume_if_newer(self) -> None:
        """Go on with the saved game, if that has been played since this one."""
        session = self._session
        saved = None if session.closed else self._store.load_game(self._key, session.game)
        if saved is None or (game := saved.game) is None or saved.played <= self._last_move_at:
            return

        def resume() -> None:
            session.take_up(game.copy(), saved.assists)
            self.stopwatch.seconds = None if saved.ms is None else saved.ms / 1000
            self._seeds.add(game.seed)
            self._history, self._last_move_at, self._saved_ms = session.history, saved.played, saved.ms
            self._has_changed = self._has_time_passed = False

        session.change(resume)

    def discard_game(self) -> None:
        self._store.save_game(self._key, Snapshot(None, UNAIDED, self._last_move_at))

    def _player_acted(self) -> None:
        """Only this makes a game newer. One that falls by itself in another tab must not replace a later one."""
        self._has_changed, self._last_move_at = True, time.time()

    def played(self, before: Any, action: Action | None, events: list[Event]) -> None:
        if action is not None:
            self._player_acted()
        if events or self._session.game.score != before.score:
            self._has_changed = True
        self._has_time_passed = True

    def jumped(self, cause: Jump) -> None:
        if cause != "player's restart":  # this one follows the jump of the restart itself
            self._player_acted()

    def aimed(self, action: Action, by_hint: bool) -> None:
        self._player_acted()

    def given_away(self) -> None:
        self._player_acted()

    def settled(self) -> None:
        session, old = self._session, self._history
        # A clock that only counts down is saved at the next pause, not at each tick.
        is_due = self._has_changed or (session.pause is not None and self._has_unsaved_time())
        if not is_due or (self._is_puzzle and session.game.seed not in self._seeds):
            return
        self._history, self._saved_ms = session.history, self.stopwatch.ms
        self._has_changed = self._has_time_passed = False
        is_going_on = old is session.history and session.game.end_reason is None  # neither restarted nor over
        self._store.save_game(self._key, self._snapshot(is_going_on))
        if self._is_puzzle:
            if session.game.status == "won" and self._key not in self._store.progress.solved:
                self._record(Progress(solved={self._key}))
        elif not is_going_on and (bests := self._bests_of(old)) != Progress():
            self._new_best = old.game
            self._record(bests)

    def _has_unsaved_time(self) -> bool:
        """Only looking at a game with no clock does not begin it."""
        return self._has_time_passed or (self._session.game.moves_made > 0 and self.stopwatch.ms != self._saved_ms)

    def _snapshot(self, is_going_on: bool) -> Snapshot:
        history = self._session.history
        game, assists = history.game.copy() if is_going_on else None, _assists_to_save(history)
        if history.is_given_away:
            # A puzzle starts again on the same deal, which the download has shown. So the file must remember that.
            if game is None and self._is_puzzle:
                game, assists = self._start, UNAIDED
            assists = highest(assists, AFTER_DOWNLOAD)
        return Snapshot(game, assists, self._last_move_at, self.stopwatch.ms if is_going_on else 0)

    def _bests_of(self, history: PlayerHistory) -> Progress:
        """The bests that this game sets, now that it has ended or was given up."""
        bests, game, ms, (score, shortest) = Progress(), history.game, self.stopwatch.ms, self.best
        if _assists_to_save(history) == UNAIDED:
            if "score" in self._bests and game.score > (score or 0):
                bests.best[self._key] = unwrapped(game.score)
            is_timed_win = game.status == "won" and history is self._session.history
            if "time" in self._bests and is_timed_win and ms and (shortest is None or ms < shortest):
                bests.times[self._key] = ms
        return bests

    def _record(self, result: Progress) -> None:
        """A result is written at once, but only after the session's lock is released."""
        self._store.add(result)
        self._session.lock.pending_callbacks.extend([self._store.write, self._on_result])
