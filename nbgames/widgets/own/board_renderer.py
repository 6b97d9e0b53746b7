"""What a game for several players shows beside its board: the seats, whose turn it is, and who has won."""

from copy import copy
from functools import partial
from typing import Any

from nbgames.agents.baseline import Agent
from nbgames.pictures.players import in_focus, player_color, readable
from nbgames.rules.engine import engine
from nbgames.rules.events import Event
from nbgames.rules.looks import one_line
from nbgames.rules.own.game import GridGame
from nbgames.running import author
from nbgames.session.session import Session
from nbgames.widgets.own.renderer import GridRenderer


class BoardRenderer(GridRenderer):
    """Adds the `table` to each frame.

    Attributes:
        agents: What the agent of each player that has one is called.
        knows_seats: The first frame is made before the agents sit down, and must not have the moves of one.
        names: Who played each seat, where a replay's maker knows that.
        forfeited_after: The `moves_made` of a replay's last position, if the player to move forfeited there.
    """

    styles = (*GridRenderer.styles, "own/table.css")

    def __init__(self, session: Session[GridGame], *arguments: Any) -> None:
        self.agents: dict[str, str] = {}
        self.knows_seats = False
        self.names: dict[str, str] = {}
        self.forfeited_after: int | None = None
        self._undoable: tuple[object, bool] = None, False  # a position, and whether undo leads anywhere from it
        super().__init__(session, *arguments)

    @property
    def offer(self) -> str | None:
        """The action of the button beside "Play again" or "Resume", if there is one."""
        session, seats = self.session, self.session.seats
        if session.game.end_reason is not None:
            return "swap" if seats.agents else None
        may_help = seats.seated is not None and (session.allows_assists or seats.seated.has_failed)
        return "stand_in" if session.pause and may_help else None

    @property
    def offers_moves(self) -> bool:
        return (self.knows_seats or self.watching) and self.session.seats.seated is None

    def frame(self) -> dict[str, Any]:
        frame = super().frame()
        return frame | {"table": self._table(), "canUndo": frame["canUndo"] and self._can_undo()}

    def _can_undo(self) -> bool:
        session = self.session
        if session.seats.agents and self._undoable[0] is not session.game:
            trial = partial(copy(session.history).undo, session.seats.stops_undo)
            self._undoable = session.game, author.muted(type(session.game), trial)
        return not session.seats.agents or self._undoable[1]

    def _table(self) -> dict[str, Any]:
        """A `Table` of static/core/types.js."""
        session, game, rules = self.session, self.game, engine(self.game)
        return {
            "seats": [self._seat(player) for player in rules.players],
            "player": in_focus(game),
            "words": self._words(),
            "isAgentsTurn": session.seats.seated is not None,
            "isThinking": self._is_thinking,
            "offer": self.offer,
            "hasFailed": session.controller.has_failed,
        }

    def _seat(self, player: str) -> dict[str, Any]:
        color = player_color(player)
        label = self.names.get(player) or self.agents.get(player) or ("you" if self._is_you(player) else "")
        is_agent = player in self.agents or player in self.names
        return {"name": player, "color": color, "ink": readable(color), "label": label, "isAgent": is_agent}

    def _is_you(self, player: str | None) -> bool:
        return [each for each in engine(self.game).players if each not in self.agents] == [player]

    @property
    def _is_thinking(self) -> bool:
        return self.session.controller.is_agent and self.session.playing and self.game is self.session.game

    def _words(self) -> str:
        rules = engine(self.game)
        if rules.winner is not None:
            return f"{self.names.get(rules.winner, rules.winner)} wins!"
        if self.game.end_reason is not None:
            return "A tie"
        if self.game.moves_made == self.forfeited_after:
            return f"{rules.player} forfeited"
        if self._is_thinking:
            return f"{rules.player} is thinking"
        is_yours = self._is_you(rules.player) and not self.watching and self.session.playing
        return f"Your turn, {rules.player}" if is_yours else f"{rules.player} to move"

    # What a screen reader says

    def played(self, before: GridGame, action: Any, events: list[Event]) -> None:
        super().played(before, action, events)
        session = self.session
        if action is None or (session.playing and session.seats.are_all_agents(before)):  # it could not keep up
            return
        if self.watching:
            self.say(self.standing_words())
        else:
            view = author.muted(type(before), before.view) if self.controls.form(action) == "choice" else None
            move = self.controls.words(action, view)
            self.say(f"{engine(before).player} played {move}. {self.standing_words()}")

    def announce_quiet_move(self) -> None:
        """`played` says more of every move."""

    def announcement(self, event: Event) -> str | None:
        return None

    def standing_words(self) -> str:
        words = self._words() if engine(self.game).winner else f"{self._words()}."
        return f"{words} {super().standing_words()}" if self.shows_score else words


def agent_label(agent: Agent) -> str:
    """A function's own name, unless that says nothing."""
    name = str(getattr(agent, "__name__", type(agent).__name__))
    return one_line(name)[:100] if name not in ("", "<lambda>", "partial") else "agent"
