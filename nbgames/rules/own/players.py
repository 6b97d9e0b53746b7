"""Whose turn it is in an author's game for several players, and the mistakes that are particular to one."""

from functools import lru_cache
from typing import Any, NamedTuple

from nbgames.rules.errors import RulesError, short_repr
from nbgames.rules.own.mistakes import authors_classes

MAX_PLAYERS = 6
MAX_NAME_CHARACTERS = 40
# Agents read these on any game for several players, so they cannot mean something else there.
RESERVED = frozenset({"player", "next_player", "winner", "result"})
_WORTH_CHECKING = frozenset({"players", "result", "tie", "tick_ms"})


class Order(NamedTuple):
    """Places in the game's `players`. Only while `apply` runs is there a `next_player`."""

    player: int = 0
    next_player: int | None = None
    winner: int | None = None


def players_of(game: Any) -> tuple[str, ...]:
    """Until `setup` has ended, they may still change."""
    return game._engine_origin.players or _read_players(game)


def place_of(game: Any, player: Any, what: str) -> int:
    players = players_of(game)
    if not isinstance(player, str) or player not in players:
        name, listed = type(game).__name__, ", ".join(map(repr, players))
        raise ValueError(f"{what} must be one of {name}'s players, {listed}, not {short_repr(player)}")
    return players.index(player)


def begin_move(game: Any) -> None:
    player = game._engine_order.player
    game._engine_order = Order(player, (player + 1) % len(players_of(game)))


def end_move(game: Any) -> None:
    player, next_player, winner = game._engine_order
    game._engine_order = Order(player if next_player is None else next_player, None, winner)
    if not _WORTH_CHECKING.isdisjoint(game.__dict__):
        _check_attributes(game, "apply")


def fix_players(game: Any) -> None:
    """Check a game that has been set up or read, whose players then stay."""
    game._engine_origin.players = _read_players(game)
    if max(game._engine_order.player, game._engine_order.winner or 0) >= len(game._engine_origin.players):
        raise RulesError(f"{type(game).__name__}.setup() must set self.players before it says who begins")
    _check_attributes(game, "setup")


@lru_cache(maxsize=64)
def check_class(cls: type) -> None:
    own = {name for each in authors_classes(cls) for name in vars(each)}
    if "hint_moves" in own:
        raise TypeError(f"{cls.__name__}.hint_moves is for games for one; a BoardGame's Hint searches by itself")
    if hiding := own & RESERVED:
        raise TypeError(
            f"{cls.__name__}.{min(hiding)} hides the one that every BoardGame has, and that nbgames keeps up to date; "
            "delete yours, or give it another name"
        )
    if "tick" in own:
        raise _no_clock(cls)


def _read_players(game: Any) -> tuple[str, ...]:
    name, players = type(game).__name__, getattr(game, "players", None)
    if players is None:
        raise TypeError(f'{name} needs `players`, their names in turn: write `players = "red", "blue"` in the class')
    if not (
        isinstance(players, tuple | list)
        and 2 <= len(players) <= MAX_PLAYERS
        and all(isinstance(each, str) and each.strip() and each.isprintable() for each in players)
        and max(map(len, players)) <= MAX_NAME_CHARACTERS
        and len(set(players)) == len(players)
    ):
        raise RulesError(
            f'{name}.players must be 2 to {MAX_PLAYERS} different short names in turn, such as ("red", "blue"), '
            f"not {short_repr(players)}"
        )
    return tuple(players)


def _check_attributes(game: Any, method: str) -> None:
    where, state = f"{type(game).__name__}.{method}()", vars(game)
    if "result" in state:
        raise RulesError(f"{where} sets self.result, which hides a method that every BoardGame needs; rename it")
    if game.end_reason is None and state.get("tie") is True:
        raise RulesError(f"{where} sets self.tie = True; to end the game, call self.tie()")
    if game.tick_ms is not None:
        raise _no_clock(type(game))
    if not isinstance(game.players, tuple | list) or tuple(game.players) != players_of(game):
        raise RulesError(f"{where} changes self.players; to pass over a player who is out, assign self.next_player")


def _no_clock(cls: type) -> TypeError:
    return TypeError(f"{cls.__name__}'s players take turns, so it can have no clock; delete tick() and tick_ms")
