"""The rules of Felt Mahjong again, compiled, and the loops over all games. A test holds the two together."""

from typing import Any

from nbgames._compiled import compiled, inlined, next_below
from nbgames.envs.episodes import step_all
from nbgames.envs.mahjong.records import COVERED, SLOTS
from nbgames.envs.records import DEAL
from nbgames.rules.mahjong.board import KINDS

_KINDS = len(KINDS)
_DECK = 3 * _KINDS


@compiled
def advance(games: Any, rules: Any, given: Any, step: Any) -> None:
    step_all(_deal, _pick, games, rules, given, step)


@inlined
def _deal(game: Any, _rules: Any, _given: Any) -> None:
    if game.has_board:
        return
    for tile in range(_DECK):
        game.kinds[tile] = 1 + tile % _KINDS
    for last in range(_DECK - 1, 0, -1):
        other = next_below(game.chance, DEAL, last + 1)
        game.kinds[last], game.kinds[other] = game.kinds[other], game.kinds[last]
    for tile in range(_DECK):
        game.shown[tile] = COVERED if game.shown[tile] == COVERED else game.kinds[tile]


@inlined
def _pick(game: Any, _rules: Any, _given: Any, tile: int) -> bool:
    kind = game.shown[tile]
    if not 0 < kind < COVERED:
        return False
    game.shown[tile] = 0
    if tile and game.shown[tile - 1] == COVERED:
        game.shown[tile - 1] = game.kinds[tile - 1]
    game.tray[game.held] = kind
    game.held, game.on_table, game.moves_made = game.held + 1, game.on_table - 1, game.moves_made + 1
    alike = 0
    for slot in range(SLOTS):
        alike += game.tray[slot] == kind
    if alike == 3:
        game.held, game.score = 0, game.score + 3
        for slot in range(SLOTS):
            other, game.tray[slot] = game.tray[slot], 0
            if other and other != kind:
                game.tray[game.held] = other
                game.held += 1
    game.over = game.held == game.tray_size or game.on_table == 0
    return True


@compiled
def legal(games: Any, _rules: Any, masks: Any) -> None:
    for index in range(len(games)):
        game = games[index]
        playing = not game.over
        for tile in range(masks.shape[1]):
            masks[index, tile] = playing & (game.shown[tile] > 0) & (game.shown[tile] < COVERED)


@compiled
def observe(games: Any, tiles: Any, trays: Any, rooms: Any) -> None:
    for index in range(len(games)):
        game = games[index]
        for tile in range(tiles.shape[1]):
            tiles[index, tile] = game.shown[tile]
        for slot in range(SLOTS):
            trays[index, slot] = game.tray[slot]
        rooms[index, 0] = game.tray_size - game.held
