"""An agent in a race. It presses keys while the clock runs on, as a person must."""

import math
from functools import partial

from nbgames.agents.baseline import Agent
from nbgames.agents.seat import Seat
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.game import Game
from nbgames.rules.turns import Turn, is_waiting
from nbgames.running import author
from nbgames.session.commentary import Commentary
from nbgames.session.question import AgentError, Question
from nbgames.session.racing.racer import Out, Racer, earliest

KEY_MS = 80  # between two keys, unless the pace needs quicker ones
KEYS_A_MOVE = 10  # so many fit into a move's time, also of an agent that answers with one at a time
LONGEST_THOUGHT = 60_000  # milliseconds; in a game with no clock, nothing else would end an endless loop


class AgentRacer(Racer):
    """Each whole move takes `period` milliseconds: it is asked, steers, and ends the move when that time is up.

    A piece that gravity locks sooner does not make it quicker. Where each move brings its own wait, as it does in an
    own game with a clock, the agent moves as soon as it has answered.
    """

    kind = "agent"
    takes_input = False

    def __init__(self, label: str, agent: Agent, period: float) -> None:
        super().__init__(label)
        self._agent, self._period, self._has_failed = agent, period, False
        self._key_ms, self.wait = 0.0, period / KEYS_A_MOVE / 1000

    def begin(self, game: Game) -> None:
        super().begin(game)
        self.session.history.count("autoplay")
        self.session.commentary = Commentary(of_agent=True)
        self._seat, self._number = Seat(self._agent, game, peek=False), game.moves_made
        self.question, self._has_failed = None, False
        self._move: int | None = None  # `moves_made` while the move that is under way lasts
        self._turn: Turn | None = None  # what it has decided, and has yet to finish
        self._keys: list[Action] = []
        self._step_at = self._move_ends = 0.0

    @property
    def out(self) -> Out | None:
        return "failed" if self._has_failed else super().out

    @property
    def next_at(self) -> int | None:
        return earliest(super().next_at, _whole(self._step_at))

    def run(self, at: int) -> Question | None:
        self.reach(at)
        if self.out is not None:
            return None
        if self._turn is not None and self._move != self.session.game.moves_made:  # gravity was quicker
            self._turn, self._step_at = None, max(at, self._move_ends)
        try:
            if self.question is not None:
                self._listen(self.question, at)
            if at < _whole(self._step_at):
                return None
            if self._turn is None:
                return self._ask(at)
            self._step(self._turn)
        except AgentError as error:
            self._has_failed = True
            self.session.stop(error)
        return None

    def give_up_question(self) -> None:
        if self.question is not None:
            self.question.give_up()

    # Thinking

    def _ask(self, at: int) -> Question | None:
        game = self.session.game
        if author.muted(type(game), partial(is_waiting, game)):
            self._step_at = at + Turn().wait(game)
            return None
        if self._move != game.moves_made:
            if at < _whole(self._move_ends):
                self._step_at = self._move_ends
                return None
            self._move, self._move_ends = game.moves_made, self._step_at + self._period
        # The event loop must not wait for the answer, since a person's keys would wait with it.
        self.question = Question(self._seat, game, self._number, self.session.commentary, is_slow=True)
        self._number, self._step_at = self._number + 1, at + LONGEST_THOUGHT
        return self.question

    def _listen(self, question: Question, at: int) -> None:
        if not question.is_done:
            if at >= self._step_at:
                raise AgentError from TimeoutError(f"it has given no answer in {LONGEST_THOUGHT // 1000} seconds")
            return
        self.question, self._step_at, game = None, at, self.session.game
        turn = question.answer()
        if turn is None or turn.action is None or self._move != game.moves_made or not _is_legal(turn.action, game):
            self._step_at = at + 1  # the game has moved on while it thought
            return
        self._turn, self._keys = turn, [*(engine(game).keys_for(turn.action) or ())] or [turn.action]
        self._key_ms = min(KEY_MS, self._period / max(KEYS_A_MOVE, len(self._keys)))
        if not engine(game).has_gravity and not turn.wait(game):
            self.session.commentary.show(turn.note, game)
            self.session.aim(turn.action, by_hint=False)

    # Moving

    def _step(self, turn: Turn) -> None:
        session, key = self.session, self._keys[0]
        has_gravity, has_ticks = engine(session.game).has_gravity, Turn().wait(session.game) > 0
        ends_move = key == "hard_drop" or not has_gravity
        if ends_move and not has_ticks and self.ms < _whole(self._move_ends):
            self._step_at = self._move_ends
            return
        session.play(self._keys.pop(0), turn.note)
        if not self._keys:
            self._turn = None
        if wait := 0 if self._keys else turn.wait(session.game):
            self._step_at = self.ms + wait
        elif not ends_move:
            self._step_at += self._key_ms
        if ends_move:
            self._move, self._move_ends = None, self._step_at


def _whole(ms: float) -> int:
    """The first whole millisecond from this time on, whatever sums of fractions have done to it."""
    return math.ceil(round(ms, 6))


def _is_legal(action: Action, game: Game) -> bool:
    try:
        author.muted(type(game), partial(engine(game).after, action))
    except IllegalActionError:
        return False
    return True
