"""Banana Merge's boards, pieces and saved games, as people give them."""

import json

import numpy as np
import pytest

from nbgames.rules import BananaGame, BoardError, Drop, FormatError, from_json

CLEAN = ". . . . . . .\n" * 8 + ". . c16 . . . .\na12 . g384 . . . b24"
BOTTOM = [[0, 0, (3, 16), 0, 0, 0, 0], [("a", 12), None, "g384", ".", "", (0, 0), np.array([2, 24])]]


@pytest.mark.parametrize(
    "board",
    [
        "\ufeff\r\n  . . C16 . . . .\r\n  A12 . G384 . . . B24\r\n\r\n",
        ".,.,c16,.,.,.,.\na12;.;g384;.;.;.;b24",
        ",,c16,,,,\na12,,g384,,,,b24",
        ".\t.\tc16\t.\t.\t.\t.\na12\u00a0.\u00a0g384 . . . b24",
        BOTTOM,
        np.array([row.split() for row in CLEAN.splitlines()]),
    ],
)
def test_every_spelling_of_a_board_reads_as_the_clean_one(board):
    assert BananaGame(0, board=board).board == CLEAN


@pytest.mark.parametrize("dtype", [np.int16, np.uint16, np.int64])
def test_the_array_holds_colour_numbers_and_values_and_can_be_assigned_back(dtype):
    array = BananaGame(0, board=CLEAN).to_array()
    assert array.shape == (10, 7, 2)
    assert array[9, :3].tolist() == [[1, 12], [0, 0], [7, 384]]
    assert BananaGame(0, board=array.astype(dtype)).board == CLEAN


def test_assigning_makes_nothing_merge_fall_or_clear():
    board = "a12 a12 a12 a12 a12 a12 a12\n" + ". . . . . . .\n" * 8 + ". . . . . . ."
    game = BananaGame(0)
    game.board = board
    assert (game.board, game.score) == (board, 0)


@pytest.mark.parametrize(
    "cell", ["h12", "a", "12", "a0", "a-4", "a1.5", "a12b12", "a" + "9" * 13, 12, 1.5, (8, 12), (0, 12), (1, 1.5), (1,)]
)
def test_a_bad_cell_is_refused_with_its_row_and_column(cell):
    game = BananaGame(0, board=CLEAN)
    with pytest.raises(BoardError, match="row 9, column 2"):
        game.board = [[0, 0, cell, 0, 0, 0, 0]]
    assert game.board == CLEAN


def test_merging_stops_at_the_largest_value_that_a_board_can_hold():
    game = BananaGame(0, board="", pieces=[("square", "a", 10**12 // 2)])
    game.act(Drop(0, 0, 0))
    assert [block.value for block in game.blocks.values()] == [10**12, 10**12]
    assert from_json(game.to_json()) == game


def test_pieces_take_any_case_lists_and_numpy_integers():
    game = BananaGame(0, pieces=[["Pair", "A", np.int8(12)]])
    assert game.queue[0] == ("pair", "a", 12)
    assert from_json(game.to_json()) == game


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"pieces": "pair"}, "pieces must be a list"),
        ({"pieces": ("pair", "a", 12)}, r"pieces\[0\]: 'pair' is not a piece"),
        ({"pieces": [("pair", "a", 12), ("ring", "a", 12)]}, r"pieces\[1\]: 'ring' is not a shape"),
        ({"pieces": [("pair", "h", 12)]}, "not a colour"),
        ({"pieces": [("pair", "a", 0)]}, "at least 1"),
        ({"pieces": iter(lambda: ("pair", "a", 12), None)}, "at most 100,000 pieces"),
        ({"moves": 0}, "moves must be at least 1"),
        ({"working_boosters": "no"}, "True or False"),
    ],
)
def test_a_bad_argument_is_named(options, reason):
    with pytest.raises((TypeError, ValueError), match=reason):
        BananaGame(0, **options)


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"queue": [["pair", "a", 12]]}, "queue"),
        ({"given": [["pair", "a", "12"]]}, r"given\[0\]"),
        ({"hammers": 3}, "hammers"),
        ({"moves": 0}, "end_reason"),
        ({"end_reason": "out_of_moves"}, "moves"),
        ({"working_boosters": 1}, "working_boosters"),
    ],
)
def test_an_impossible_saved_game_is_refused_with_the_place(change, place):
    with pytest.raises(FormatError, match=rf"saved game\.{place}:"):
        from_json(json.dumps(json.loads(BananaGame(0).to_json()) | change))
