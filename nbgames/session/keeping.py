"""Telling a keeper of what happens in one session."""

import time
from collections.abc import Callable
from typing import Any

from nbgames.history.assists import AFTER_DOWNLOAD, UNAIDED, Assists, highest
from nbgames.history.progress import Progress
from nbgames.history.undo import PlayerHistory
from nbgames.rules.actions import Action
from nbgames.rules.events import Event
from nbgames.rules.plain import unwrapped
from nbgames.session.keeper import Keeper, Left
from nbgames.session.session import Jump, Listener, Session


def _assists_to_keep(history: PlayerHistory) -> Assists:
    """A chosen deal sets no best score, so it is not kept as a game without help."""
    return (history.assists or None) if history.is_chosen_deal else history.assists


class Keeping(Listener[Any]):
    """Has one session's game kept, and resumes the one that was kept before.

    Args:
        keeper: Where it is kept.
        session: The game.
        key: Its name in the file.
        is_puzzle: A win ticks it off. Else it is free play, in which an unassisted game's score may be the best.
        on_news: Called outside the session's lock after a new tick or best score.
    """

    def __init__(
        self, keeper: Keeper, session: Session[Any], key: str, is_puzzle: bool, on_news: Callable[[], None]
    ) -> None:
        self._keeper, self._session, self._key = keeper, session, key
        self._is_puzzle, self._on_news = is_puzzle, on_news
        self._seeds = {session.game.seed}  # a script may load another game into a puzzle's widget
        self._history, self._start = session.history, session.game.copy()
        self._changed = self._ticked = False
        self._played = -1.0  # when the player last did something; time that passes makes no game newer
        self.catch_up()
        self._played = max(self._played, 0)
        session.listen(self)

    def catch_up(self) -> None:
        """Go on with the kept game, if that has been played since this one."""
        session = self._session
        left = None if session.closed else self._keeper.kept(self._key, session.game)
        if left is None or (game := left.game) is None or left.played <= self._played:
            return

        def take_up() -> None:
            session.take_up(game.copy(), left.assists)
            self._seeds.add(game.seed)
            self._history, self._played = session.history, left.played
            self._changed = self._ticked = False

        session.change(take_up)

    def give_up(self) -> None:
        self._keeper.keep(self._key, Left(None, UNAIDED, self._played))

    def _touched(self) -> None:
        self._changed, self._played = True, time.time()

    def played(self, before: Any, action: Action | None, events: list[Event]) -> None:
        if action is not None:
            self._touched()
        self._changed |= bool(events) or self._session.game.score != before.score
        self._ticked = True

    def jumped(self, cause: Jump) -> None:
        if cause != "player's restart":  # the restart itself has been heard of
            self._touched()

    def aimed(self, action: Action, by_hint: bool) -> None:
        self._touched()

    def given_away(self) -> None:
        self._touched()

    def settled(self) -> None:
        session, old = self._session, self._history
        is_due = self._changed or (self._ticked and session.pause is not None)  # time alone waits for a pause
        if not is_due or (self._is_puzzle and session.game.seed not in self._seeds):
            return
        self._history = session.history
        self._changed = self._ticked = False
        is_going_on = old is session.history and session.game.end_reason is None  # neither given up nor played out
        game, assists = session.game.copy() if is_going_on else None, _assists_to_keep(session.history)
        if session.history.is_given_away:  # the next sitting must know, also if a puzzle then starts anew
            if game is None and self._is_puzzle:
                game, assists = self._start, UNAIDED
            assists = highest(assists, AFTER_DOWNLOAD)
        self._keeper.keep(self._key, Left(game, assists, self._played))
        if self._is_puzzle:
            if session.game.status == "won" and self._key not in self._keeper.progress.solved:
                self._tell(Progress(solved={self._key}))
        elif not is_going_on and self._is_best(old):
            self._tell(Progress(best={self._key: unwrapped(old.game.score)}))

    def _is_best(self, history: PlayerHistory) -> bool:
        best = self._keeper.progress.best.get(self._key, 0)
        return _assists_to_keep(history) == UNAIDED and history.game.score > best

    def _tell(self, change: Progress) -> None:
        self._keeper.note(change)
        self._session.lock.pending_callbacks.extend([self._keeper.write, self._on_news])
