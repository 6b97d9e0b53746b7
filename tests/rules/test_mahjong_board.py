import math
from itertools import combinations

import numpy as np
import pytest

from nbgames.rules import BoardError, MahjongGame, Pick, from_json
from nbgames.rules.mahjong.game import HEIGHTS
from nbgames.rules.mahjong.table import TILE_LENGTH, lay_out

CLEAN = "b1/d2 . d2/b1/b1 d2"


@pytest.mark.parametrize(
    "board",
    [
        "\ufeff\r\n   B1/D2\t.\r\n\r\n  d2/b1/B1  d2\r\n",
        "b1/d2,.;d2/b1/b1,\u00a0d2,",
        '"b1 / d2",".","d2/ b1 /b1","d2"',
        ["b1/d2", ".", "d2/b1/b1", "d2"],
        [["b1/d2", "."], ["d2/b1/b1", "d2"]],
        [["b1", "D2"], [], ["d2", "b1", "b1"], ["d2", "."]],
        [[1, 5], [0], [np.int64(5), 1, 1], (5,)],
        np.array([[1, 5, 0], [0, 0, 0], [5, 1, 1], [5, 0, 0]], np.uint16),
    ],
)
def test_every_spelling_reads_as_the_clean_text(board):
    assert MahjongGame(board=board).board == CLEAN


@pytest.mark.parametrize(
    ("board", "row", "column", "why"),
    [
        ("b1 b1 b1\nd2 d2/b2", 1, 1, "'b2' is not a tile"),
        ("b1 b1//b1", 0, 1, "'' is not a tile"),
        ("b1 b1 ./b1", 0, 2, "lies on an empty place"),
        ("b1 b1 b1\nd2 . d2", 1, 2, "d2 has 2; add 1 more"),
        ([[1, 1], [1, 16]], 1, 1, "16 is not a tile"),
        ([[1, 1], [True]], 1, 0, "True is not a tile"),
        ([1, 1, 1], 0, 0, "a stack must be"),
        (". .", 0, 0, "no tiles"),
        ("b1/b1/b1 " * 101, 0, 100, "at most 300 tiles"),
        (". " * 298 + "b1 b1 b1", 0, 300, "at most 300 stacks"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_board_says_where_and_changes_nothing(board, row, column, why):
    game = MahjongGame(1)
    with pytest.raises(BoardError, match=f"row {row}, column {column}: .*{why}") as caught:
        game.board = board
    assert (caught.value.row, caught.value.column) == (row, column)
    assert game == MahjongGame(1)


def test_a_board_read_in_mid_game_can_be_assigned_back_and_keeps_its_ids():
    game = MahjongGame(2)
    for index in (0, 1, 1, 5):
        game.act(game.legal_actions()[index])
    before = game.copy()
    game.board = game.board
    game.board = game.to_array()
    assert game == before == from_json(game.to_json())
    assert game.tiles == before.tiles
    assert game.to_array().shape == (24, 3)


def test_a_new_board_is_numbered_afresh_and_keeps_the_tray_the_count_and_the_clock():
    game = MahjongGame(board="b1 b1 b1 d2 d2 d2")
    for tile in range(4):
        game.act(Pick(tile))
    game.advance(6000)
    with pytest.raises(BoardError, match=r"d2 has 1 \(1 in the tray\)"):
        game.board = "east east east"
    game.board = "d2/east east/east . d2"
    assert [tile.id for tile in game.tiles] == [0, 1, 2, 3, 4]
    assert (game.tray, game.collected, game.total, game.time_left) == (["d2"], 3, 9, 150)


@pytest.mark.parametrize("board", ["b1 " * 300, "/".join(["b1"] * 300), "/".join(["b1"] * 150) + " b1" * 150])
def test_the_largest_boards_round_trip(board):
    game = MahjongGame(1, board=board)
    assert MahjongGame(1, board=game.to_array()) == MahjongGame(1, board=game.board) == from_json(game.to_json())
    assert game.total == 300


def reach(spot, scale):
    """Half the width and half the depth of the upright box around a turned tile."""
    cos, sin = math.cos(spot.turn), abs(math.sin(spot.turn))
    return scale * (cos + TILE_LENGTH * sin) / 2, scale * (TILE_LENGTH * cos + sin) / 2


@pytest.mark.parametrize("heights", [HEIGHTS, (3,), (1, 0, 2), (4,) * 36, (1,) * 300, (100, 100, 100)], ids=len)
def test_tiles_lie_on_the_felt_and_overlap_just_those_of_their_own_stack(heights):
    table = lay_out(heights)
    stacks = [stack for stack, height in enumerate(heights) for _ in range(height)]
    tiles = [(stack, spot, *reach(spot, table.scale)) for stack, spot in zip(stacks, table.spots, strict=True)]
    for (stack, a, a_x, a_z), (other, b, b_x, b_z) in combinations(tiles, 2):
        assert (abs(a.x - b.x) < a_x + b_x and abs(a.z - b.z) < a_z + b_z) == (stack == other)
    assert all(abs(spot.x) + x < 4.9 and -4.5 < spot.z - z < spot.z + z < 3.05 for _, spot, x, z in tiles)
    assert max(spot.y for spot in table.spots) + table.thickness < 1.21
