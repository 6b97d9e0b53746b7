import json
from collections import Counter

import numpy as np
import pytest

from nbgames.rules import FormatError, GameOver, IllegalActionError, MahjongGame, Matched, Pick, Picked, from_json
from nbgames.rules.mahjong.board import KINDS

SEVEN_KINDS = "b1 b3 b5 b8 d2 d6 d9\n" * 3


def pick(game, *tiles):
    return [event for tile in tiles for event in game.act(Pick(tile))]


@pytest.mark.parametrize(
    ("seed", "board"),
    [
        (
            0,
            """west b3/c7 d2/c7/d6 d6/north b5 b3/d9
            north/b1 b8/c7/plum south west/c3 west/plum/c3 east
            c3 b8/north d6/b1/orchid b1 d9/b5 b5/south/orchid
            d2/east orchid d9 plum/d2/south b3/b8 east""",
        ),
        (
            "class 7b",
            """west b5/north orchid/c7/c3 plum/plum d9 north/d2
            d6/c7 b1/south/b1 b3 west/b8 b5/orchid/north b3
            d2 plum/d2 east/b5/west b8 c3/c7 b1/b3/east
            d9/south c3 d6 orchid/d9/d6 south/east b8""",
        ),
    ],
)
def test_a_seed_deals_the_same_game_for_ever(seed, board):
    assert MahjongGame(seed).board.splitlines() == [line.strip() for line in board.splitlines()]


def test_a_deal_is_three_of_each_of_fifteen_kinds_in_24_stacks():
    game = MahjongGame(1)
    assert Counter(tile.kind for tile in game.tiles) == dict.fromkeys(KINDS, 3)
    assert Counter(map(len, game.stacks)) == {1: 9, 2: 9, 3: 6}
    assert [tile.id for tile in game.tiles] == list(range(45))
    assert (game.tray, game.tray_size, game.collected, game.total, game.time_left) == ([], 7, 0, 45, 156)


def test_every_start_without_a_seed_shuffles_anew():
    assert MahjongGame().board != MahjongGame().board


def test_only_the_top_of_a_stack_is_free():
    game = MahjongGame(board="b1/d2/b1 . d2 b1/d2")
    assert [tuple(tile) for tile in game.tiles] == [
        (0, "b1", 0, 0, False),
        (1, "d2", 0, 1, False),
        (2, "b1", 0, 2, True),
        (3, "d2", 2, 0, True),
        (4, "b1", 3, 0, False),
        (5, "d2", 3, 1, True),
    ]
    assert game.legal_actions() == [Pick(2), Pick(3), Pick(5)]


def test_a_pick_goes_to_the_first_open_slot_and_frees_the_tile_below():
    game = MahjongGame(board="b1/d2/b1 d2 b1/d2")
    assert pick(game, 3, 2) == [Picked(3, "d2", 0), Picked(2, "b1", 1)]
    assert (game.tray, game.board, game.moves_made) == (["d2", "b1"], "b1/d2 . b1/d2", 2)
    assert game.legal_actions() == [Pick(1), Pick(5)]
    assert game.target(Pick(5)) == [5]


@pytest.mark.parametrize(
    ("action", "why"),
    [(Pick(0), "covered"), (Pick(3), "no tile 3"), (Pick(-1), "no tile -1"), (Pick(6), "no tile 6"), (2, "use Pick")],
)
def test_a_refused_pick_says_why_and_changes_nothing(action, why):
    game = MahjongGame(board="b1/d2/b1 d2 b1/d2")
    pick(game, 3)
    before = game.to_json()
    with pytest.raises(IllegalActionError, match=why):
        game.act(action)
    assert game.to_json() == before


def test_three_identical_tiles_go_and_the_others_close_up():
    game = MahjongGame(board="b1 d2 b1 east b1 d2/d2 east/east")
    assert pick(game, 0, 1, 2, 3, 4)[-2:] == [Picked(4, "b1", 4), Matched("b1", (0, 2, 4))]
    assert (game.tray, game.collected, game.score, game.total) == (["d2", "east"], 3, 3, 9)


def test_the_same_suit_or_number_is_not_enough():
    game = MahjongGame(board="b1 b3 b5 c3\n" * 3)
    pick(game, 0, 1, 2, 3, 5)
    assert (game.tray, game.collected) == (["b1", "b3", "b5", "c3", "b3"], 0)


def test_the_seventh_tile_can_save_the_game():
    game = MahjongGame(board=SEVEN_KINDS)
    pick(game, 0, 7, 1, 2, 3, 4, 14)
    assert (game.status, game.tray) == ("playing", ["b3", "b5", "b8", "d2"])


@pytest.mark.parametrize("size", [3, 5, 7])
def test_a_full_tray_with_no_triple_loses(size):
    game = MahjongGame(board=SEVEN_KINDS, tray_size=size)
    assert pick(game, *range(size))[-1] == GameOver("lost", "tray_full")
    assert game.legal_actions() == []
    assert from_json(game.to_json()) == game


def test_clearing_the_table_wins_and_stops_the_clock():
    game = MahjongGame(board="b1/b1 b1")
    assert pick(game, 1, 0, 2)[-1] == GameOver("won", "cleared")
    assert game.advance(10**6) == []
    assert (game.collected, game.time_left, game.due_in) == (3, 156, None)
    assert from_json(game.to_json()) == game


def test_the_game_is_lost_just_when_the_clock_reaches_zero():
    game = MahjongGame(1)
    assert game.advance(155_999) == []
    assert (game.time_left, game.view()["clock"]) == (0.001, "00:01")
    assert game.advance(500) == [GameOver("lost", "time_out")]
    assert (game.time_left, game.view()["clock"]) == (0, "00:00")
    assert from_json(game.to_json()) == game


def test_the_clock_is_due_when_the_shown_second_changes():
    game = MahjongGame(1, time_limit=np.float32(2.5))
    shown = []
    while game.due_in is not None:
        shown.append((game.view()["clock"], game.due_in))
        game.advance(game.due_in)
    assert shown == [("00:03", 500), ("00:02", 1000), ("00:01", 1000)]


def test_with_no_time_limit_time_changes_nothing():
    game = MahjongGame(1, time_limit=None)
    assert (game.advance(10**9), game.time_left, game.due_in) == ([], None, None)
    assert from_json(game.to_json()) == MahjongGame(1, time_limit=None)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [("tray_size", 2, ValueError), ("tray_size", 8, ValueError), ("tray_size", 5.0, TypeError)]
    + [("time_limit", value, ValueError) for value in (0, -1, float("nan"), float("inf"), 10**400)]
    + [("time_limit", value, TypeError) for value in ("60", True)],
)
def test_a_bad_setting_is_named(name, value, error):
    with pytest.raises(error, match=name):
        MahjongGame(**{name: value})


def test_sampling_redraws_only_the_covered_tiles():
    game = MahjongGame(4)
    game.act(game.legal_actions()[2])
    guess = game.sample_hidden(4)
    assert guess.view() == game.view()
    assert guess.board != game.board
    assert Counter(tile.kind for tile in guess.tiles) == Counter(tile.kind for tile in game.tiles)


def test_a_sample_keeps_no_trace_of_the_old_order():
    one, other = MahjongGame(1, board="b1/d2/east b1/d2/east b1/d2/east"), MahjongGame(2, board="b1/b1/b1")
    other.board = "d2/d2/east b1/b1/east d2/b1/east"
    assert one.view() == other.view()
    assert one.sample_hidden(9).to_json() == other.sample_hidden(9).to_json()


def test_a_game_prints_its_board_tray_and_figures():
    game = MahjongGame(board="b1/b1 b1", tray_size=3)
    pick(game, 2)
    assert str(game) == "b1/b1 .\ntray [b1 . .]\ncollected 0/3, time 02:36\nplaying"


@pytest.mark.parametrize(
    ("change", "where"),
    [
        ({"tray": ["b1"]}, "board"),
        ({"tray": ["b1"] * 3}, "tray"),
        ({"heights": [1, 1]}, "heights"),
        ({"heights": [300, 300]}, "heights"),
        ({"board": [". ."]}, "board"),
        ({"left_ms": 0}, "left_ms"),
        ({"left_ms": None}, "left_ms"),
        ({"end_reason": "tray_full"}, "tray"),
        ({"score": 4}, "score"),
    ],
)
def test_an_impossible_saved_game_is_refused(change, where):
    saved = json.loads(MahjongGame(board="b1/b1 b1").to_json())
    with pytest.raises(FormatError, match=rf"saved game\.{where}"):
        from_json(json.dumps(saved | change))
