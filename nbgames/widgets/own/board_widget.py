"""The widget of a game for several players."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, ClassVar, cast

import traitlets

from nbgames.agents.baseline import Agent
from nbgames.rules.actions import Action
from nbgames.rules.decision import Decision
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, require_int
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.own.board import BoardGame
from nbgames.rules.own.game import GridGame
from nbgames.session.playback import Playback
from nbgames.session.seated import SeatedAgent, read_agents
from nbgames.widgets.game import GameWidget
from nbgames.widgets.keys import Keymap
from nbgames.widgets.own.board_input import BoardInput
from nbgames.widgets.own.board_renderer import BoardRenderer, agent_label
from nbgames.widgets.own.widget import GridWidget
from nbgames.widgets.traits import live


class BoardWidget(GridWidget):
    """What `widget()` gives for a `BoardGame`. [Games for two](games-for-two.md) is the guide.

    Args:
        players: A dict from some of the players to their agents. The other seats are people's.
    """

    player = live("Whose turn it is.")
    winner = live("The player who has won, or `None`.")
    players: Any = traitlets.Any(read_only=True, help="The agent of each player that has one.").tag(keyword=True)

    _rules = BoardGame
    _renderer: BoardRenderer
    _renderer_class = BoardRenderer
    _input_class = BoardInput
    _standard_keys: ClassVar[Keymap] = GridWidget._standard_keys | {"swap": ("s",)}

    def _open(self, game: GridGame, /, *arguments: Any, players: Any = None, **settings: Any) -> None:
        agents = read_agents({} if players is None else players, game)
        super()._open(game, *arguments, **settings)
        self._seat(agents)

    def _seat(self, agents: Mapping[str, Agent], names: Mapping[str, str] = {}) -> None:
        """A viewer only names the agents, and hands them on to "Play from here"."""
        session = self._session

        def seat() -> None:
            self._renderer.agents = {player: agent_label(agent) for player, agent in agents.items()}
            self._renderer.names, self._renderer.knows_seats = dict(names), True
            if session.seats.owner.takes_input:
                session.seat({player: SeatedAgent(session, agent) for player, agent in agents.items()})

        session.change(seat, "player")
        self.set_trait("players", MappingProxyType(agents))

    def swap_seats(self) -> None:
        """Start again, with each agent moved on to the next player's seat."""
        order = engine(self._session.game).players
        following = dict(zip(order, (*order[1:], order[0]), strict=True))
        self.restart()
        self._seat(read_agents({following[player]: agent for player, agent in self.players.items()}, self.snapshot()))

    def _make_child(self, game: Game, playback: Playback | None) -> GameWidget[Any]:
        child = cast(BoardWidget, super()._make_child(game, playback))
        agents = {player: agent for player, agent in self.players.items() if player in engine(game).players}
        child._seat(agents, {} if playback is None else self._renderer.names)
        return child

    def act(self, action: Action | Decision) -> list[Event]:
        """Make a person's move, wait for the agents' answers, and return all that happened.

        With a manual clock they answer only in `advance`, and in a pause not at all. On an agent's turn it raises
        `IllegalActionError`, unless the game is paused: then it moves for that agent.
        """
        session = self._session
        with session.lock.state:
            if session.playing and session.seats.seated is not None:
                raise IllegalActionError(
                    f"it is the turn of {self.player!r}, which an agent plays; call step() to let it move now, or "
                    "pause() to move for it"
                )
        events = super().act(action)
        while not session.clock.manual and session.playing and isinstance(agent := session.controller, SeatedAgent):
            if answer := agent.move_now():
                events = events + answer[1]
        return events

    def advance(self, ms: int) -> list[Event]:
        """Let `ms` milliseconds pass at once. A seated agent moves when its turn has lasted more than 400."""
        if self._session.seats.seated is None:
            return super().advance(ms)
        return self._connection.scheduler.advance(require_int(ms, "ms", 0))

    def step(self, agent: Agent | None = None) -> Decision:
        """As for any game, but by default a player that has an agent is moved by that one."""
        seated = self._session.controller
        if agent is None and isinstance(seated, SeatedAgent) and (answer := seated.move_now()):
            return answer[0]
        return super().step(agent)

    def __repr__(self) -> str:
        if self._playback is not None:
            return super().__repr__()
        standing = engine(self._session.game).standing()
        return f"<{type(self).__name__} {standing}{', paused' if self.status == 'paused' else ''}>"


def name_seats(widget: GameWidget[Any], names: Mapping[str, str], forfeited_after: int | None = None) -> None:
    """Say who played each seat of a replay's widget, and after how many moves the next of them forfeited."""
    board = cast(BoardWidget, widget)
    board._renderer.forfeited_after = forfeited_after
    board._seat(board.players, names)
