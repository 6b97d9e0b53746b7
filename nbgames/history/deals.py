"""The deals that a download has given away.

A replay's file holds all that is hidden in its game. Who has read it knows that deal after a restart too, and in the
widget that the cell makes when it is run again. So these are kept for as long as Python runs.
"""

from collections.abc import Hashable

from nbgames import registry
from nbgames.rules import LettersGame, MahjongGame
from nbgames.rules.game import Game, board_text
from nbgames.rules.letters.game import practice_of

downloaded: set[Hashable] = set()


def deal_of(start: Game) -> Hashable:
    """What decides the hidden part of a game. A board of tiles and a list to spell are the same under any seed."""
    if isinstance(start, MahjongGame):
        return board_text(start)
    if isinstance(start, LettersGame) and (practice := practice_of(start)) is not None:
        return frozenset(practice.words)
    return registry.find(type(start)).name, start.seed
