"""Whose code an error has come from, and which line of it."""

import os
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from nbgames import rules
from nbgames.agents.baseline import Agent
from nbgames.agents.handins.entry import AgentFile
from nbgames.rules.chance import Rng
from nbgames.rules.game import Game
from nbgames.running.frames import Frame, innermost_of_user

TRIAL_MOVES = 2000

_RULES = f"{Path(rules.__file__).parent}{os.sep}"


def agents_place(agent: Agent, frames: Sequence[Frame]) -> str:
    """The agent's own innermost line, and not one of the game's that it has called."""
    own = _before_the_rules(frames)
    if isinstance(agent, AgentFile):
        return agent.place((frame.file, frame.line) for frame in own)
    return frame.place if (frame := innermost_of_user(own)) else ""


def is_in_game(frames: Sequence[Frame]) -> bool:
    """Whether the rules had called one of the game's own methods."""
    return innermost_of_user(frames[len(_before_the_rules(frames)) :]) is not None


def _before_the_rules(frames: Sequence[Frame]) -> list[Frame]:
    return list(takewhile(lambda frame: not frame.file.startswith(_RULES), frames))


def try_game(game: Game) -> None:
    """Play on at random from an open position, on copies. What that raises is the game's fault."""
    rng, position = Rng(0), game
    for _ in range(TRIAL_MOVES):
        position = position.after(rng.choice(position.legal_actions()))
        if position.end_reason is not None:
            position = game
