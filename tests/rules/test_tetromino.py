"""The rules of BlockDrop 3D and Tetris, one statement a test."""

from collections import Counter

import numpy as np
import pytest

from nbgames.rules import BlockDropGame, GameOver, IllegalActionError, LevelUp, Locked, RowsCleared, TetrisGame

both = pytest.mark.parametrize("rules", [BlockDropGame, TetrisGame])

EMPTY = ".........."


def press(game, keys):
    return [event for key in keys.split() for event in game.act(key)]


def spots(game):
    """The falling piece's cells as (x, y), with y counted from the floor."""
    return {(column, 19 - row) for row, column in game.piece.cells}


def stack(game):
    """The board without the empty rows above it."""
    rows = game.board.split()
    while rows and rows[0] == EMPTY:
        del rows[0]
    return rows


def from_the_top(text):
    return text.split() + [EMPTY] * (20 - len(text.split()))


def dealt(game, count):
    kinds = ""
    for _ in range(count):
        kinds += game.piece.kind
        game.act("hard_drop")
        game.board = ""
    return kinds


def clear_rows(game, count):
    """Stand the falling I in the one gap of `count` rows."""
    game.board = ["####.#####"] * count
    return press(game, "rotate hard_drop")


# Well and pieces


@both
def test_a_game_starts_with_an_empty_well_of_10_by_20_at_level_1(rules):
    game = rules(1)
    assert game.board.split() == [EMPTY] * 20
    assert (game.score, game.lines, game.level, game.status, game.end_reason) == (0, 0, 1, "playing", None)


@both
@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("I", ".......... ...iiii..."),
        ("O", "....oo.... ....oo...."),
        ("T", "....t..... ...ttt...."),
        ("S", "....ss.... ...ss....."),
        ("Z", "...zz..... ....zz...."),
        ("J", "...j...... ...jjj...."),
        ("L", ".....l.... ...lll...."),
    ],
)
def test_each_piece_appears_in_its_shape_at_the_top(rules, kind, rows):
    game = rules(1, pieces=kind)
    assert game.piece.kind == kind
    assert str(game).split()[:20] == from_the_top(rows)


@both
def test_walls_and_floor_stop_a_piece(rules):
    game = rules(1, pieces="OO")
    press(game, "left " * 9 + "hard_drop " + "right " * 9 + "hard_drop")
    assert stack(game) == ["OO......OO", "OO......OO"]


def test_a_falling_piece_may_stick_out_of_the_top():
    game = BlockDropGame(1, pieces="I")
    press(game, "rotate_ccw left")
    assert spots(game) == {(3, 17), (3, 18), (3, 19), (3, 20)}
    assert game.status == "playing"


@both
def test_a_taken_spawn_cell_loses_the_game(rules):
    game = rules(1, pieces="OT", board=from_the_top(f"{EMPTY} ...#......"))
    assert game.act("hard_drop")[-1] == GameOver("lost", "topped_out")
    assert (game.status, game.end_reason) == ("lost", "topped_out")
    assert rules(1, pieces="T", board=from_the_top("....#.....")).status == "lost"


@both
@pytest.mark.parametrize("row", ["XXXXXt____", "xxxxxT____", "X X X X X T _ _ _ _"])
def test_a_field_is_read_as_players_write_it(rules, row):
    assert stack(rules(1, board=f"{row}\n__________\n{row}\n")) == ["#####T....", "..........", "#####T...."]


# Moving


@both
@pytest.mark.parametrize(("key", "dx", "dy"), [("left", -1, 0), ("right", 1, 0), ("soft_drop", 0, -1)])
def test_a_free_move_shifts_the_piece_one_cell(rules, key, dx, dy):
    game = rules(1, pieces="T")
    before = spots(game)
    assert game.act(key) == []
    assert spots(game) == {(x + dx, y + dy) for x, y in before}


@both
@pytest.mark.parametrize("key", ["left", "right"])
def test_one_taken_cell_blocks_a_sideways_move_without_an_error(rules, key):
    game = rules(1, pieces="T", board=from_the_top("...#.#...."))
    before = game.copy()
    assert game.act(key) == []
    assert game == before


@both
def test_a_turn_with_no_room_changes_nothing(rules):
    game = rules(1, pieces="I")
    press(game, "rotate " + "soft_drop " * 16)
    game.board = ["####.#####"] * 10
    before = game.copy()
    assert game.act("rotate") == []
    assert game == before


@both
@pytest.mark.parametrize("kind", "ITSZJL")
def test_a_clockwise_turn_maps_x_y_to_y_minus_x(rules, kind):
    game = rules(1, pieces=kind)
    for _ in range(4):
        expected = {(4 + (y - 18), 18 - (x - 4)) for x, y in spots(game)}
        game.act("rotate")
        assert spots(game) == expected


@pytest.mark.parametrize("kind", "ITSZJL")
def test_a_counter_clockwise_turn_undoes_a_clockwise_one(kind):
    game = BlockDropGame(1, pieces=kind)
    press(game, "rotate rotate rotate_ccw rotate_ccw")
    assert game == BlockDropGame(1, pieces=kind)


def test_tetris_turns_clockwise_only():
    assert TetrisGame(1).legal_actions() == ["left", "right", "rotate", "soft_drop", "hard_drop"]
    with pytest.raises(IllegalActionError, match="'rotate_ccw' is not an action of tetris"):
        TetrisGame(1).act("rotate_ccw")


@both
def test_o_never_turns(rules):
    game = rules(1, pieces="O")
    game.act("rotate")
    assert game == rules(1, pieces="O")


@pytest.mark.parametrize(
    ("rules", "kicks"),
    [
        (BlockDropGame, [(0, 0), (-1, 0), (1, 0), (-2, 0), (2, 0), (0, 1)]),
        (TetrisGame, [(0, 0), (-1, 0), (1, 0), (0, 1), (-1, 1), (1, 1), (0, 2), (-2, 0), (2, 0)]),
    ],
)
def test_a_turn_takes_the_first_kick_that_fits(rules, kicks):
    game = rules(1, pieces="I")
    press(game, "soft_drop " * 8)
    board = np.zeros((20, 10), int)
    for dx, dy in kicks:
        game.board = board
        turned = game.copy()
        turned.act("rotate")
        assert spots(turned) == {(4 + dx, y + dy) for y in (8, 9, 10, 11)}
        # Take the lowest cell of this outcome that the flat piece leaves free, so that the next kick is tried.
        x, y = min(spots(turned) - spots(game))
        board[19 - y, x] = 1


@pytest.mark.parametrize(("rules", "leftmost"), [(BlockDropGame, 2), (TetrisGame, 3)])
def test_tetris_kicks_no_piece_but_i_by_two_columns(rules, leftmost):
    game = rules(1, pieces="L")
    press(game, "soft_drop " * 17)
    game.board = """
        ##########
        ##.##.####
        ##....####
        ##..######
    """
    game.act("rotate")
    assert min(spots(game))[0] == leftmost


@both
@pytest.mark.parametrize("step", [lambda game: game.act("soft_drop"), lambda game: game.advance(800)])
def test_a_blocked_step_down_locks_at_once(rules, step):
    game = rules(1, pieces="IT")
    press(game, "soft_drop " * 18)
    assert stack(game) == []
    assert step(game) == [Locked(((19, 3), (19, 4), (19, 5), (19, 6)))]
    assert (stack(game), game.piece.kind, game.score) == (["...IIII..."], "T", 18)


@both
def test_a_hard_drop_scores_two_a_row_and_gravity_nothing(rules):
    game = rules(1, pieces="T", board="....#.....")
    game.advance(3 * 800)
    assert game.score == 0
    game.act("hard_drop")
    assert stack(game) == ["....T.....", "...TTT....", "....#....."]
    assert game.score == 2 * 14


@both
def test_full_rows_go_and_the_rows_above_move_down_as_they_are(rules):
    board = """
        Z.........
        ####.#####
        .S##.###J.
        ####.#####
    """
    game = rules(1, pieces="I", board=board)
    assert press(game, "rotate hard_drop")[1:] == [RowsCleared((17, 19), 300)]
    assert stack(game) == ["Z...I.....", ".S##I###J."]
    assert game.lines == 2


@pytest.mark.parametrize(("top", "status"), [(".########.", "lost"), (".#########", "playing")])
def test_a_cell_above_the_top_loses_unless_a_clear_brings_it_down(top, status):
    game = BlockDropGame(1, pieces="IO")
    press(game, "rotate_ccw left left left left")
    game.board = [EMPTY, EMPTY, top, *["#........."] * 17]
    game.act("hard_drop")
    assert game.status == status


@both
@pytest.mark.parametrize("key", ["soft_drop", "hard_drop"])
def test_gravity_starts_afresh_after_a_soft_drop_and_with_a_new_piece(rules, key):
    game = rules(1)
    game.advance(799)
    game.act(key)
    before = spots(game)
    game.advance(799)
    assert spots(game) == before
    game.advance(1)
    assert spots(game) == {(x, y - 1) for x, y in before}


@both
def test_steering_does_not_hold_gravity_up(rules):
    game = rules(1)
    game.advance(799)
    press(game, "left rotate right")
    assert game.due_in == 1


# Score and level


@both
@pytest.mark.parametrize("level", [1, 7])
@pytest.mark.parametrize(("rows", "points"), [(1, 100), (2, 300), (3, 500), (4, 800)])
def test_rows_score_by_their_number_times_the_level(rules, level, rows, points):
    game = rules(1, pieces="I", level=level)
    clear_rows(game, rows)
    assert (game.score, game.lines) == (2 * 16 + points * level, rows)


@both
def test_more_than_four_rows_score_as_four(rules):
    game = rules(1, pieces="O", board=["##########"] * 6)
    assert game.act("hard_drop")[1] == RowsCleared((14, 15, 16, 17, 18, 19), 800)
    assert game.lines == 6


@both
def test_ten_lines_raise_the_level_after_they_are_scored(rules):
    game = rules(1, pieces="IIII", level=3)
    clear_rows(game, 4)
    clear_rows(game, 4)
    clear_rows(game, 1)
    assert (game.lines, game.level) == (9, 3)
    assert clear_rows(game, 1)[1:] == [RowsCleared((19,), 300), LevelUp(4)]
    assert game.level == 4


@pytest.mark.parametrize(
    ("rules", "intervals"),
    [(BlockDropGame, {1: 800, 2: 735, 12: 85, 13: 70, 99: 70}), (TetrisGame, {1: 800, 2: 730, 11: 100, 12: 100})],
)
def test_gravity_speeds_up_with_the_level_to_a_floor(rules, intervals):
    for level, ms in intervals.items():
        game = rules(1, pieces="I", level=level)
        game.advance(ms - 1)
        assert game.piece.cells[0][0] == 1
        game.advance(1)
        assert game.piece.cells[0][0] == 2


@both
@pytest.mark.parametrize("level", [0, -1, 1.0, "2", 10**9])
def test_a_bad_level_is_refused(rules, level):
    with pytest.raises((TypeError, ValueError), match="level must be"):
        rules(1, level=level)


# Dealing


def test_blockdrop_deals_shuffled_bags_of_seven():
    kinds = dealt(BlockDropGame(3), 70)
    bags = [kinds[start : start + 7] for start in range(0, 70, 7)]
    assert all(sorted(bag) == sorted("IOTSZJL") for bag in bags)
    assert len(set(bags)) == 10


def test_tetris_draws_each_piece_uniformly():
    kinds = dealt(TetrisGame(3), 2100)
    assert list(Counter(kinds).values()) == pytest.approx([300] * 7, abs=55)
    assert sum(map(str.__eq__, kinds, kinds[1:])) == pytest.approx(300, abs=55)


@pytest.mark.parametrize(
    ("rules", "seed", "kinds"),
    [
        (BlockDropGame, 0, "OJZSITLITJSLZOIZOTJLS"),
        (BlockDropGame, 7, "SJOLZITTLZJIOSOISTZJL"),
        (BlockDropGame, -5, "ZTILSOJSOJZLTIOTSJILZ"),
        (BlockDropGame, "class 7b", "LJSIZOTZILTOJSJZTLOSI"),
        (TetrisGame, 0, "LSILITOJOLTJSSZSSJOJJ"),
        (TetrisGame, 7, "TILZSOSTITILLLLSLTZJZ"),
        (TetrisGame, -5, "JOJTTSITOOJZZZOOITOLS"),
        (TetrisGame, "class 7b", "TOLIOJSLTZZIIZOILZILI"),
    ],
)
def test_deals_are_pinned(rules, seed, kinds):
    assert dealt(rules(seed), 21) == kinds


@both
@pytest.mark.parametrize("pieces", ["IOT", "i, o, t", ["I", "o", "T"], "I\r\nO\r\nT\r\n", np.array(list("IOT"))])
def test_given_pieces_come_first_and_then_the_seeded_order(rules, pieces):
    assert dealt(rules(5, pieces=pieces), 13) == "IOT" + dealt(rules(5), 10)


@both
def test_an_unknown_piece_is_named(rules):
    with pytest.raises(ValueError, match=r"pieces\[2\]: 'Q' is not a piece"):
        rules(1, pieces="IOQ")


@both
def test_next_piece_is_the_one_that_comes(rules):
    game = rules(2, pieces="ZZ")
    for _ in range(20):
        coming = game.next_piece
        assert dealt(game.copy(), 2)[1] == coming
        dealt(game, 1)


def test_blockdrop_shows_a_ghost_and_tetris_a_preview():
    blockdrop, tetris = BlockDropGame(1, pieces="IO").view(), TetrisGame(1, pieces="IO").view()
    assert (set(blockdrop["ghost"]), blockdrop["next"]) == ({(19, 3), (19, 4), (19, 5), (19, 6)}, None)
    assert (tetris["ghost"], tetris["next"]["kind"]) == ((), "O")


def test_a_hidden_sample_keeps_the_preview_of_tetris_and_the_rest_of_the_bag_of_blockdrop():
    assert {TetrisGame(1, pieces="IZ").sample_hidden(seed).next_piece for seed in range(20)} == {"Z"}
    bags = {dealt(BlockDropGame(1).sample_hidden(seed), 7) for seed in range(20)}
    assert len(bags) > 10
    assert {"".join(sorted(bag)) for bag in bags} == {"IJLOSTZ"}


# Typed boards


@both
def test_zero_is_empty_and_x_and_one_are_grey(rules):
    assert stack(rules(1, board="0 1 x X # i . 0 0 l")) == [".####I...L"]


@both
@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64])
def test_an_array_of_ones_is_grey_blocks(rules, dtype):
    assert stack(rules(1, board=np.eye(2, 10, dtype=dtype))) == ["#.........", ".#........"]


@both
def test_a_board_sends_only_a_piece_that_it_overlaps_back_to_its_spawn_place(rules):
    game = rules(1, pieces="T")
    press(game, "rotate " + "soft_drop " * 16)
    low = spots(game)
    game.board = "####.#####"
    assert spots(game) == low
    game.board = ["....#....."] * 3
    assert spots(game) == spots(rules(1, pieces="T"))
