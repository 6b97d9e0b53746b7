"""Sample boards and scripted play for all five games, shared by the contract suites."""

import random
from typing import Any, NamedTuple

import pytest

from nbgames import registry
from nbgames.rules import Drop, Pick, Placement, Smash, TilePlacement

NAMES = tuple(registry.GAMES)
FALLING = ("blockdrop", "tetris", "letters")
TIMED = (*FALLING, "mahjong")

each_game = pytest.mark.parametrize("name", NAMES)
each_falling_game = pytest.mark.parametrize("name", FALLING)
each_timed_game = pytest.mark.parametrize("name", TIMED)


class Sample(NamedTuple):
    """What a test needs to know about one game."""

    cells: list[list[str]]  # the lowest rows of a board, as they read back
    between: str  # what stands between two cells when a board reads back
    height: int | None  # None where a board has as many rows as it is given
    bad_cell: str
    pieces: Any
    place: Any  # a cell or tile that can carry a mark, on this board and on a new deal
    bad_place: Any
    refused: list[Any]  # actions of the right kind that a new game refuses

    @property
    def board(self):
        return self.text(self.between)

    def text(self, between):
        return "\n".join(between.join(row) for row in self.cells)


def _cells(text):
    return [line.split() for line in text.strip().splitlines()]


_TETROMINO = Sample(
    cells=_cells("""
        T T T . . . . . . .
        # T S S . . O O . .
        I I I I Z J O O L .
    """),
    between="",
    height=20,
    bad_cell="Q",
    pieces="IOT",
    place=(19, 0),
    bad_place=(20, 0),
    refused=[Placement(0, 10), Placement(4, 0), Placement(0, -1)],
)

SAMPLES = {
    "blockdrop": _TETROMINO,
    "tetris": _TETROMINO._replace(refused=[*_TETROMINO.refused, "rotate_ccw"]),
    "banana": Sample(
        cells=_cells("""
            g64 . . . . . .
            a12 b16 . . . . f12
            c32 d12 e24 . a12 . b128
        """),
        between=" ",
        height=10,
        bad_cell="q12",
        pieces=[("pair", "a", 12), ("single", "b", 16)],
        place=(9, 0),
        bad_place=(10, 0),
        refused=[Drop(3, 0, 0), Drop(0, 10, 0), Drop(0, 0, -1), Smash(9, 0), "shuffle"],
    ),
    "mahjong": Sample(
        cells=_cells("""
            b1/d2/east . d2/b1
            east/b1 d2 east
        """),
        between=" ",
        height=None,
        bad_cell="q9",
        pieces=None,
        place=2,
        bad_place=45,
        refused=[Pick(45), Pick(-1), Pick(1)],
    ),
    "letters": Sample(
        cells=_cells("""
            Q . . . . . . . . .
            X Z* . . . . . . . V
            D A T . . K* J . . W
        """),
        between="",
        height=16,
        bad_cell="?",
        pieces=["DATE", "LE*D"],
        place=(15, 0),
        bad_place=(16, 0),
        refused=[TilePlacement(0, 10, (0, 1)), TilePlacement(0, 0, (0,)), "rotate_ccw"],
    ),
}


def new(name, seed=7, **options):
    """A new rules game."""
    return registry.find(name).rules_class()(seed, **options)


def whole_moves(game):
    """The actions that each make one whole move: placements in a falling game."""
    return game.placements() if game.name in FALLING else game.legal_actions()


def a_move(game):
    """One whole move, always the same for a position, that keeps a game going for a while."""
    moves = whole_moves(game)
    if game.name == "mahjong":
        kinds = {tile.id: tile.kind for tile in game.tiles}
        free = [kinds[pick.tile] for pick in moves]
        return max(moves, key=lambda pick: 1.5 * game.tray.count(kinds[pick.tile]) + free.count(kinds[pick.tile]))
    spread = moves[:: 1 + len(moves) // 40]
    return max(spread, key=lambda move: sum(row for row, _ in game.target(move)) / len(game.target(move)))


def position(player):
    """The rules game behind a rules game, a `History` or a widget. Do not change it."""
    return player.snapshot() if hasattr(player, "snapshot") else getattr(player, "game", player)


def a_board(player):
    """The sample board, as it reads back. In mahjong it also holds the tiles that the tray is waiting for."""
    game = position(player)
    board = SAMPLES[game.name].board
    if game.name != "mahjong":
        return new(game.name, board=board).board
    twin = game.copy()
    missing = [kind for kind in sorted(set(game.tray)) for _ in range(3 - game.tray.count(kind))]
    twin.board = " ".join([*board.split(), *missing])
    return twin.board


def play_moves(player, count):
    """Make up to `count` whole moves on a rules game, a `History` or a widget, and return them."""
    made = []
    while len(made) < count and (game := position(player)).status == "playing":
        made.append(a_move(game))
        player.act(made[-1])
    return made


def play_mixed(player, count, seed=0):
    """Make up to `count` seeded calls with keys, whole moves and time, and return their events."""
    dice = random.Random(seed)
    events = []
    for _ in range(count):
        game = position(player)
        if game.status != "playing":
            break
        roll = dice.random()
        if roll < 0.3:
            events += player.advance(dice.choice([1, 16, 250, 800, 2500]))
        elif roll < 0.5 or game.name not in FALLING:
            events += player.act(a_move(game))
        else:
            keys = game.legal_actions()
            events += player.act(keys[int(dice.random() * len(keys))])
    return events


def finish(player):
    """Play carelessly until the game is over, and return the last events."""
    events = []
    while (game := position(player)).status == "playing":
        events = player.act("hard_drop" if game.name in FALLING else game.legal_actions()[0])
    return events
