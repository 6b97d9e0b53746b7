"""Reaching a goal in Felt Mahjong."""

from contextlib import suppress

from nbgames.agents.goals import Guide, Line, search
from nbgames.agents.mahjong.solver import GaveUpError, solve
from nbgames.rules.actions import Action
from nbgames.rules.goals import missing, moves_left
from nbgames.rules.mahjong.game import MahjongGame, is_fanned

_GUIDE = Guide(lambda game, left, width: game.legal_actions(), lambda game, left: game.score - len(game.tray), 15_000)


def winning_line(game: MahjongGame, peek: bool = False, shares: int = 1) -> Line | None:
    """Picks that win, if the search finds any. Without `peek` it needs a table whose tiles can all be seen.

    It gets one of so many `shares` of the usual effort.
    """
    if not (peek or is_fanned(game)):
        return None
    tiles = len(game.tiles)
    picks = min(tiles, moves_left(game) or tiles)
    if picks == tiles:
        with suppress(GaveUpError):
            if line := solve(game, effort=150_000 // shares):
                return list[Action](line)
    guide = _GUIDE._replace(effort=_GUIDE.effort // shares)
    return search(game, guide, picks) if missing(game).keys() == {"score"} else None
