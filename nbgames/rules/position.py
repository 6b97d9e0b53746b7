"""The position of a game of a user's class, as a file of progress needs to know it."""

import json
import re
from contextlib import suppress
from typing import Any

from nbgames.rules import plain
from nbgames.rules.game import Game, given_seed


def own_position(game: Game) -> dict[str, str] | None:
    """Its attributes and its board as text, the same each time its cell is run; `None` for one of the five games.

    Where the seed was drawn, what that dealt gives way to what the seed 0 deals. What is another at each deal, such as
    the time of day, is then left out.
    """
    if not game._by_user:
        return None
    position = _parts(game)
    if given_seed(game) is None:
        rules: Any = type(game)
        with suppress(TypeError):  # a subclass of one of the five may take other arguments
            dealt, again, fixed = (_parts(rules(seed, **game._options)) for seed in (game.seed, game.seed, 0))
            given = {name: part for name, part in position.items() if part != dealt.get(name)}
            return {name: part for name, part in (fixed | given).items() if dealt.get(name) == again.get(name)}
    return position


def lacking(saved: Game, new: Game) -> list[str]:
    """The attributes that a user's class now sets up, and that a game which was saved before does not have."""
    return sorted(plain.write(new._added())[0].keys() - saved._added().keys()) if new._by_user else []


def _parts(game: Game) -> dict[str, str]:
    parts = plain.comparable(game._added()) | {"board": game._board_text()}
    return {name: re.sub(r" at 0x\w+", "", json.dumps(part, sort_keys=True)) for name, part in parts.items()}
