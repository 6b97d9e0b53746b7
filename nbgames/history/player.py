"""The history of a game that is played live."""

from collections.abc import Callable
from copy import copy
from typing import Any

from nbgames.history import deals
from nbgames.history.assists import AFTER_DOWNLOAD, UNAIDED, Assist, Assists, highest
from nbgames.history.record import Record
from nbgames.history.replay import Replay
from nbgames.history.timeline import Timeline
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.notes import Note


class PlayerHistory:
    """As a `History`, but a restart can be a slip, a setting is no move, and only what is said to be help counts.

    Each change puts a new object in `game`. The record shares these objects, so nobody may change one.

    Args:
        game: The rules game to go on from.
        assists: The help that led to it.
    """

    def __init__(self, game: Game, assists: Assists = UNAIDED) -> None:
        self._timeline = Timeline(game, Record.starting_at(game), assists, deals.Deal(engine(game).deal()))

    @property
    def game(self) -> Game:
        return self._timeline.game

    def replay(self) -> Replay:
        return self._timeline.replay()

    # Changes

    def play(self, action: Action, note: Note | None, by: Assist | None = None) -> list[Event]:
        """Apply an action. It counts as help only if `by` says whose it is, or after a download."""
        timeline, events = self._timeline.with_help(by).after_move(action, note)
        if self.is_given_away:
            timeline = timeline._replace(assists=highest(timeline.assists, AFTER_DOWNLOAD))
        self._timeline = timeline
        return events

    def pass_time(self, ms: int, by: Assist | None = None) -> list[Event]:
        self._timeline, events = self._timeline.with_help(by).after_wait(ms)
        return events

    def add_garbage(self, rows: int, hole: int, by: Assist | None = None) -> list[Event]:
        """Push up grey rows. That is no help, unless `by` says whose it is."""
        self._timeline, events = self._timeline.with_help(by).after_garbage(rows, hole)
        return events

    def set_board(self, board: Any) -> None:
        self._timeline = self._timeline.with_board(board)

    def load(self, game: Game) -> None:
        self._timeline = self._timeline.with_loaded(game)

    def amend(self, game: Game) -> None:
        """Go on from the same position with another setting. That is recorded, but is no step of undo."""
        self._timeline = self._timeline.with_setting(game)

    # Undo, of a restart too

    @property
    def can_undo(self) -> bool:
        return self._timeline.can_undo

    @property
    def can_redo(self) -> bool:
        return bool(self._timeline.undone)

    @property
    def undoes_restart(self) -> bool:
        """Whether the next undo would bring back the game before a restart."""
        return self._timeline.restarted_from is not None

    def undo(self, until: Callable[[Game], bool] = lambda game: True) -> bool:
        """Take back moves up to a position for which `until` holds, if there is one. That is one step of `redo`."""
        if not self.can_undo:
            return False
        first = timeline = self._timeline.after_undo()
        while not (self.undoes_restart or until(timeline.game)):
            if not timeline.undo_points:
                return False
            timeline = timeline.after_undo()
        self._timeline = timeline._replace(undone=first.undone, assists=first.assists)
        return True

    def redo(self) -> bool:
        if not self.can_redo:
            return False
        self._timeline = self._timeline.after_redo()
        return True

    def follow(self, old: "PlayerHistory") -> None:
        """This game was started in place of `old`: until its first move, undo brings that back."""
        self._timeline = self._timeline._replace(before_restart=old.last_played()._timeline)

    def last_played(self) -> "PlayerHistory":
        """This game, or until its first move the one before the player's restart."""
        if (before := self._timeline.restarted_from) is None:
            return self
        old = copy(self)
        old._timeline = before
        return old

    # Help

    @property
    def assists(self) -> Assists:
        return self._timeline.assists

    def count(self, kind: Assist) -> None:
        """Note help that does not change the game."""
        self._timeline = self._timeline.with_help(kind)

    @property
    def is_chosen_deal(self) -> bool:
        """Whether a script has picked this game's seed. That is no help, since a replay shows its start."""
        return self._timeline.deal.is_chosen

    @is_chosen_deal.setter
    def is_chosen_deal(self, is_chosen: bool) -> None:
        self._timeline = self._timeline._replace(deal=deals.Deal(self._timeline.deal.key, is_chosen))

    @property
    def is_given_away(self) -> bool:
        """Whether a download has shown what is hidden in this game, so that a move would count as helped."""
        return self._timeline.deal.key in deals.downloaded

    def keeps_a_secret(self, restarted: Game) -> bool:
        """Whether a download would give away a deal that is yet to be played: here, or in the `restarted` game."""
        is_to_be_played = self.game.end_reason is None or engine(restarted).deal() == self._timeline.deal.key
        return is_to_be_played and not self.is_given_away

    def give_away(self) -> None:
        deals.downloaded.add(self._timeline.deal.key)

    def take_over(self, puzzle: "PlayerHistory | None") -> None:
        """This game is from an earlier sitting. If it goes on with a `puzzle`, it has that one's deal."""
        if puzzle is not None:
            self._timeline = self._timeline._replace(deal=deals.Deal(puzzle._timeline.deal.key, self.is_chosen_deal))
        if "download" in (self.assists or ()):
            self.give_away()
