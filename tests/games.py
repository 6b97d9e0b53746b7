"""Sample boards and scripted play for the five games, three of a user's own and the classics."""

import random
from typing import Any, NamedTuple

import pytest
from hypothesis import settings

from nbgames import BoardGame, GridGame, classics, registry
from nbgames.rules import Drop, Pick, Placement, Smash, TilePlacement
from tests import own_games

NAMES = tuple(registry.GAMES)
FALLING = ("blockdrop", "tetris", "letters")
OWN = ("LightsOut", "Game2048", "Snake")
TIMED = (*FALLING, "mahjong")
CLASSICS = tuple(f"classics.{name}" for name in classics.__all__)
FOR_TWO = tuple(name for name in CLASSICS if issubclass(registry.find(name).rules_class(), BoardGame))
NEVER_LOST = ("LightsOut", "classics.Maze", "classics.SlidingPuzzle", "classics.Sokoban", "classics.Sudoku")
GRID_GAMES = (*OWN, *CLASSICS)
SLOW_CLASSICS = [pytest.param(name, marks=pytest.mark.slow) for name in CLASSICS]

each_game = pytest.mark.parametrize("name", [*NAMES, *OWN, *SLOW_CLASSICS])
each_game_for_one = pytest.mark.parametrize(
    "name", [*NAMES, *OWN, *(case for case in SLOW_CLASSICS if case.values[0] not in FOR_TWO)]
)
each_of_the_five = pytest.mark.parametrize("name", NAMES)  # only these have a board that can be typed
each_own_game = pytest.mark.parametrize("name", OWN)
each_clocked_game = pytest.mark.parametrize("name", [*TIMED, "Snake"])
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

_OWN = Sample(cells=[], between="", height=None, bad_cell="?", pieces=None, place=(1, 2), bad_place=(50, 0), refused=[])

SAMPLES = {
    "LightsOut": _OWN._replace(refused=[(5, 0), "left"]),
    "Game2048": _OWN._replace(refused=["LEFT", (1, 1)]),
    "Snake": _OWN._replace(refused=["left", 0]),
    "classics.ConnectFour": _OWN._replace(refused=[7, -1, (0, 0), "0"]),
    "classics.Hex": _OWN._replace(refused=[(7, 0), 0, "0"]),
    "classics.Maze": _OWN._replace(refused=["up", "left", (1, 2)]),
    "classics.Minesweeper": _OWN._replace(refused=[(9, 0), (0, 0, "mine"), (0, 9, "flag")]),
    "classics.SlidingPuzzle": _OWN._replace(refused=[(3, 0), 1]),
    "classics.Sokoban": _OWN._replace(refused=["LEFT", (1, 1)]),
    "classics.Sudoku": _OWN._replace(refused=[(0, 0, 10), (0, 0, 0), (0, 0)]),
    "classics.TicTacToe": _OWN._replace(refused=[(3, 0), 4, "0"]),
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

# Options that make a classic small, for the tests that play many moves.
SMALL = {
    "classics.Hex": {"size": 4},
    "classics.Maze": {"text": "S.~.#.\n.#~...\n...##G"},
    "classics.Minesweeper": {"rows": 4, "columns": 5, "mines": 3},
    "classics.Sokoban": {"level": "#####\n#@$.#\n#  ##\n####"},
    "classics.Sudoku": {"puzzle": "......358123578649458369127391857264584632971267491835845126793732985416916743582"},
}

# For each game: a position, and the moves that empty it.
CLEARED = {
    "blockdrop": ({"board": "JJJ....LLL", "pieces": "I"}, ["hard_drop"]),
    "tetris": ({"board": "JJJ....LLL", "pieces": "I"}, ["hard_drop"]),
    "banana": ({"board": "a12 b12 a12 b12 a12 b12 .", "pieces": [("single", "c", 12)]}, [Drop(0, 9, 6)]),
    "mahjong": ({"board": "b1 b1 b1"}, [Pick(0), Pick(1), Pick(2)]),
    "letters": ({"board": "..D.......", "pieces": ["ATE"]}, ["hard_drop"]),
}


def new(name, seed=7, **options):
    """A new rules game."""
    if name in CLASSICS:  # some would take text in the first place for a board
        return rules_of(name)(seed=seed, **options)
    return rules_of(name)(seed, **options)


def examples(name, count):
    """Hypothesis's settings. The eight classics share their engine with the own games, so they get fewer examples."""
    return settings(max_examples=count // 5 if name in CLASSICS else count)


def opponent(name):
    """The keyword that fills the other seat, in `evaluate` or an environment."""
    return {"opponent": a_move} if name in FOR_TWO else {}


def new_widget(name, seed=7, **options):
    if name in GRID_GAMES:
        return new(name, seed).widget(**options)
    return registry.find(name).widget_class()(seed, **options)


def rules_of(name):
    return getattr(own_games, name) if name in OWN else registry.find(name).rules_class()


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
    if game.name == "Snake":  # towards the middle, so that it lives
        return min(moves, key=lambda way: (sum((part - 5.6) ** 2 for part in game.ahead(way)), way))
    if game.name == "Minesweeper":  # cells that a player knows to be safe, and now and then a flag
        safe = [
            cell for cell, risk in game.layouts().chances().items() if (not risk or not game.numbers) and cell in moves
        ]
        return (
            safe[len(safe) // 2]
            if safe and game.moves_made % 3 < 2
            else moves[-1 - game.moves_made % len(game.covered)]
        )
    if game.name in ("Maze", "Sliding Puzzle", "Sokoban"):  # any other way may go in circles, or get a box stuck
        return _solvers_move(game) or moves[0]
    if isinstance(game, GridGame):
        return moves[game.moves_made * 7 % len(moves)]
    spread = moves[:: 1 + len(moves) // 40]
    return max(spread, key=lambda move: sum(row for row, _ in game.target(move)) / len(game.target(move)))


_solved = {}


def _solvers_move(game):
    """It remembers the whole way, since a search takes longer than most tests."""
    if (board := game.board) not in _solved:
        for move in game.copy().hint_moves() or ():
            _solved.setdefault(game.board, move)
            game = game.after(move)
    return _solved.get(board)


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


def set_up(player):
    """Give a `History` or a widget another position: the sample board, or in an own game another deal."""
    game = position(player)
    if isinstance(game, GridGame):
        player.load(type(game)(99))
    elif hasattr(player, "set_board"):
        player.set_board(a_board(player))
    else:
        player.board = a_board(player)


def play_moves(player, count, ticks=True):
    """Make up to `count` whole moves on a rules game, a `History` or a widget, and return them."""
    made = []
    while len(made) < count and (game := position(player)).status == "playing":
        made.append(a_move(game))
        player.act(made[-1])
        if ticks and game.name == "Snake":  # a move only turns it
            player.advance(game.due_in)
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
            ms = dice.choice([1, 16, 250, 800, 2500])
            events += player.advance(min(ms, 250) if game.name == "Snake" else ms)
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
        if game.name == "Snake":
            events = player.act(game.heading) + player.advance(game.due_in)
        elif game.name == "LightsOut":  # it cannot be lost
            events = player.act(solution(game.lit)[0])
        elif hasattr(game, "hint_moves") and game.name != "Minesweeper":  # nor can these
            for move in game.copy().hint_moves():
                events = player.act(move)
        else:
            events = player.act("hard_drop" if game.name in FALLING else game.legal_actions()[0])
    return events


def solution(lit):
    """The clicks that win Lights Out: try each first row, and chase the lights down."""
    for first_row in range(32):
        game, clicks = own_games.LightsOut(0), []
        game.lit = set(lit)
        for row, column in game.actions():
            if (row - 1, column) in game.lit or (row == 0 and first_row >> column & 1):
                game.flip(row, column)
                clicks.append((row, column))
        if not game.lit:
            return clicks
    raise AssertionError("these lights cannot be switched off")
