"""Random first moves, which make the games of agents differ that always choose alike."""

from collections.abc import Container, Iterable
from functools import partial
from typing import Any

from nbgames.rules.chance import Rng
from nbgames.rules.errors import require_int
from nbgames.rules.game import Game
from nbgames.rules.notes import Note
from nbgames.rules.turns import Turn
from nbgames.running import author

MAX_OPENING = 1000
TRIES = 200  # for an opening that leaves the game open
TRIES_FOR_NEW = 20  # of those, for one that no earlier game has had

OPENING_NOTE = Note("This move of the opening was drawn at random.")


def openings(games: Iterable[Game], moves: Any) -> list[tuple[Turn, ...]]:
    """For each game, so many random moves after which it goes on. Where there is a choice, no two are alike."""
    length = require_int(moves, "opening_moves", 0, MAX_OPENING)
    used: set[tuple[Any, ...]] = set()
    found = []
    for game in games:
        actions = author.muted(type(game), partial(_opening, game, length, used)) if length else ()
        used = set() if actions in used else used  # there are few, and they have all had their turn
        used.add(actions)
        found.append(tuple(Turn(action, OPENING_NOTE) for action in actions))
    return found


def _opening(game: Game, length: int, used: Container[tuple[Any, ...]]) -> tuple[Any, ...]:
    rng, found = Rng.from_seed(f"opening:{game.seed!r}"), None
    for tried in range(TRIES):
        found = _walk(game, length, rng) or found
        if found is not None and (found not in used or tried >= TRIES_FOR_NEW):
            return found
    raise ValueError(
        f"{type(game).__name__} was over within {length:,} random move{'s' * (length > 1)} in each of {TRIES} tries, "
        "which leaves the agents nothing to play; use fewer opening_moves"
    )


def _walk(game: Game, length: int, rng: Rng) -> tuple[Any, ...] | None:
    actions = []
    for _ in range(length):
        children = ((action, game.after(action)) for action in rng.shuffled(game.legal_actions()))
        if (step := next((child for child in children if child[1].end_reason is None), None)) is None:
            return None
        action, game = step
        actions.append(action)
    return tuple(actions)
