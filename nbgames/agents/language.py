"""An agent from a language model, or from anything else that answers a prompt."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

from nbgames import registry
from nbgames.agents.baseline import Agent, check_playing
from nbgames.agents.seat import is_async
from nbgames.rules.decision import Decision
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, require_int, short_repr
from nbgames.rules.game import Game

MAX_RETRIES = 100


def from_text(ask: Callable[[str], str | Awaitable[str | None] | None], retries: int = 2) -> Agent:
    """An agent for any game, from a function that answers a prompt. It returns a `Decision` with the reply as its note.

    Args:
        ask: Takes the prompt and returns the reply; plain or `async`. The prompt has the game's `describe()` and
            `how_to_play`, and the reply is read by `parse_action`.
        retries: How often a refused reply is asked again, with the reason. After that the agent raises
            `IllegalActionError`.
    """
    if not callable(ask):
        raise TypeError(f"ask must be a function from a prompt to a reply, not {short_repr(ask)}")
    tries = 1 + require_int(retries, "retries", 0, MAX_RETRIES)

    async def go_on(talk: _Talk, reply: Any) -> Decision:
        while (decision := talk.hear(await reply if inspect.isawaitable(reply) else reply)) is None:
            reply = ask(talk.prompt)
        return decision

    async def waiting_agent(game: Game) -> Decision:
        talk = _Talk(game, tries)
        return await go_on(talk, ask(talk.prompt))

    def plain_agent(game: Game) -> Any:
        talk = _Talk(game, tries)
        while not inspect.isawaitable(reply := ask(talk.prompt)):
            if (decision := talk.hear(reply)) is not None:
                return decision
        return go_on(talk, reply)  # as from a lambda around an async function

    agent = waiting_agent if is_async(ask) else plain_agent
    agent.__name__ = getattr(ask, "__name__", type(ask).__name__)
    return agent


class _Talk:
    """The prompts and replies for one move. Each prompt stands alone, so `ask` needs no memory."""

    def __init__(self, game: Game, tries: int) -> None:
        check_playing(game)
        self._game, self._tries, self._refused = game, tries, 0
        # An author may keep something else under either name, such as a method that prints.
        rules, position = game.how_to_play, engine(game).method("describe")()
        self._rules = rules if isinstance(rules, str) else engine(game).how_to_play()
        position = position if isinstance(position, str) else engine(game).describe()
        side = "" if (player := engine(game).player) is None else f" as {player}"
        # The notation comes last, since a small model takes up what it has just read.
        self._setting = f"You are playing {registry.find(type(game)).title}{side}.\n{position}\n\n{self._rules}\n"
        self.prompt = f"{self._setting}What is your move?"

    def hear(self, reply: Any) -> Decision | None:
        """The decision in a reply, or `None` if `prompt` is to be asked next."""
        reply = "" if reply is None else reply  # as a service gives for a reply that it cut short or withheld
        if not isinstance(reply, str | dict):
            raise TypeError(f"ask must return the reply's text, not {short_repr(reply)}, a {type(reply).__name__}")
        try:
            return Decision(engine(self._game).method("parse_action")(reply), str(reply).strip())
        except IllegalActionError as error:
            self._refused += 1
            if self._refused == self._tries:
                replies = f"{self._tries} replies; in the last" if self._tries > 1 else "the reply"
                raise IllegalActionError(f"no legal move came in {replies}: {error}") from None
            # The setting says already how a move is written.
            reason = str(error).removesuffix(self._rules.rpartition("\n")[2]).strip()
            self.prompt = f"{self._setting}Your last reply was refused: {reason}\nWhat is your move?"
            return None
