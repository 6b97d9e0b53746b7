"""Banana Merge's rules, sentence by sentence."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbgames.rules import (
    BananaGame,
    Drop,
    Fell,
    GameOver,
    IllegalActionError,
    Locked,
    Merged,
    RowsCleared,
    Shuffled,
    Smash,
    Smashed,
    from_json,
)

SINGLE = ("single", "a", 12)
SQUARE = ("square", "g", 32)


def rows(text):
    """The rows of a drawn board from the highest block down."""
    lines = [line.split() for line in text.strip().splitlines()]
    while lines and set(lines[0]) == {"."}:
        del lines[0]
    return lines


def game_with(board, *pieces, **options):
    return BananaGame(0, board=board, pieces=pieces, **options)


def merges(events):
    return [(event.cell, event.source, event.value) for event in events if isinstance(event, Merged)]


def refused(game, action, reason):
    before = game.to_json()
    with pytest.raises(IllegalActionError, match=reason):
        game.act(action)
    assert game.to_json() == before


# Six chequered columns to the top: nothing merges, no row is full, and only the last column is free.
NARROW = "\n".join(["b12 c12 b12 c12 b12 c12 .", "c12 b12 c12 b12 c12 b12 ."] * 5)


def test_a_new_game_has_its_figures_three_pieces_and_ten_rows_of_seven():
    game = BananaGame(1)
    assert (game.score, game.level, game.moves, game.hammers, game.shuffles) == (0, 19, 24, 2, 3)
    assert len(game.queue) == 3
    assert [len(row.split()) for row in game.board.splitlines()] == [7] * 10


def test_only_the_bottom_row_starts_with_blocks_twelves_in_38_percent_of_its_cells():
    blocks = [item for seed in range(2000) for item in BananaGame(seed).blocks.items()]
    assert {(row, block.value) for (row, _), block in blocks} == {(9, 12)}
    assert {block.color for _, block in blocks} == set("abcdefg")
    assert len(blocks) / (2000 * 7) == pytest.approx(0.38, abs=0.012)


def test_shapes_and_colours_are_equally_likely_and_values_follow_their_chances():
    pieces = [piece for seed in range(4000) for piece in BananaGame(seed).queue]
    shapes, colors, values = (
        {key: count / len(pieces) for key, count in Counter(column).items()} for column in zip(*pieces, strict=True)
    )
    assert list(shapes.values()) == pytest.approx([1 / 9] * 9, abs=0.01)
    assert list(colors.values()) == pytest.approx([1 / 7] * 7, abs=0.01)
    assert values == pytest.approx({12: 0.65, 16: 0.2625, 32: 0.0875}, abs=0.01)


@pytest.mark.parametrize(
    ("shape", "drawing"),
    [
        ("single", "#"),
        ("pair", "##"),
        ("corner", "#./##"),
        ("bar", "###"),
        ("post", "#/#/#"),
        ("square", "##/##"),
        ("tee", "###/.#."),
        ("hook", "#../###"),
        ("zigzag", "##./.##"),
    ],
)
def test_a_piece_covers_its_shape_scores_two_a_block_and_costs_a_move(shape, drawing):
    lines = drawing.split("/")
    cells = {(2 + r, 3 + c) for r, line in enumerate(lines) for c, mark in enumerate(line) if mark == "#"}
    game = game_with("", *[(shape, "a", 12)] * 3)
    assert set(game.target(Drop(0, 2, 3))) == cells
    assert len(game.legal_actions()) == 3 * (11 - len(lines)) * (8 - len(lines[0]))
    events = game.act(Drop(0, 2, 3))
    assert isinstance(events[0], Locked)
    assert set(events[0].cells) == cells
    assert game.score == 2 * len(cells) + sum(value for *_, value in merges(events))
    assert game.moves == 23


@pytest.mark.parametrize(
    ("shape", "after", "score"),
    [
        ("pair", "a24 . . . . . .", 4 + 24),
        ("bar", "a24 . a12 . . . .", 6 + 24),
        ("post", "a24 . . . . . .\na12 . . . . . .", 6 + 24),
        ("corner", "a24 a12 . . . . .", 6 + 24),
        ("square", "a48 . . . . . .", 8 + 24 + 24 + 48),
        ("tee", "a24 a12 a12 . . . .", 8 + 24),
        ("hook", "a24 a24 . . . . .", 8 + 24 + 24),
        ("zigzag", "a24 a24 . . . . .", 8 + 24 + 24),
    ],
)
def test_a_pieces_own_cells_merge_with_each_other(shape, after, score):
    game = game_with("", (shape, "a", 12))
    game.act(Drop(0, 0, 0))
    assert (rows(game.board), game.score) == (rows(after), score)


def test_a_block_looks_right_before_it_looks_down():
    board = """
        .   a12 . . . . .
        a12 b12 . . . . .
    """
    game = game_with(board, SINGLE)
    assert merges(game.act(Drop(0, 8, 0))) == [((8, 0), (8, 1), 24)]
    assert rows(game.board) == rows("""
        a24 .   . . . . .
        a12 b12 . . . . .
    """)


def test_looking_down_uses_the_value_that_looking_right_just_made():
    board = """
        .   a12 . . . . .
        a24 a24 . . . . .
    """
    game = game_with(board, SINGLE)
    assert merges(game.act(Drop(0, 8, 0))) == [((8, 0), (8, 1), 24), ((8, 0), (9, 0), 48)]
    assert rows(game.board) == rows("a48 a24 . . . . .")
    assert game.score == 2 + 24 + 48


def test_a_pass_goes_from_the_top_row_down_and_from_left_to_right():
    board = """
        .   .   . . . c16 .
        b12 b12 . . . c16 .
    """
    events = game_with(board, ("pair", "a", 12)).act(Drop(0, 9, 2))
    assert merges(events) == [((8, 5), (9, 5), 32), ((9, 0), (9, 1), 24), ((9, 2), (9, 3), 24)]


def test_passes_repeat_until_one_merges_nothing():
    game = game_with("a96 a48 a24 a12 . . .", SINGLE)
    assert [value for *_, value in merges(game.act(Drop(0, 9, 4)))] == [24, 48, 96, 192]
    assert rows(game.board) == rows("a192 . . . . . .")
    assert game.score == 2 + 24 + 48 + 96 + 192


def test_another_colour_another_value_a_diagonal_and_the_far_edge_do_not_merge():
    board = """
        .   . . . . b12 .
        a12 . . . . a12 a24
    """
    assert merges(game_with(board, SINGLE).act(Drop(0, 8, 6))) == []


def test_blocks_fall_column_by_column_and_a_pair_made_by_falling_waits_for_the_next_move():
    game = game_with("a12 . . . . . .", SINGLE, ("single", "b", 12))
    assert game.act(Drop(0, 3, 0)) == [Locked(((3, 0),)), Fell((((3, 0), (8, 0)),))]
    assert rows(game.board) == rows("a12 . . . . . .\na12 . . . . . .")
    assert merges(game.act(Drop(0, 9, 6))) == [((8, 0), (9, 0), 24)]
    assert rows(game.board) == rows("a24 . . . . . b12")


def test_the_used_piece_leaves_the_queue_and_a_new_one_joins_at_its_end():
    pieces = [("single", color, 12) for color in "abcd"]
    game = game_with("", *pieces)
    game.act(Drop(1, 9, 0))
    assert [piece.color for piece in game.queue] == ["a", "c", "d"]
    assert rows(game.board) == rows("b12 . . . . . .")


def test_each_full_row_goes_scores_100_and_the_rows_above_move_down():
    board = """
        f16 .   .   .   .   .   .
        b12 c12 b12 c12 b12 c12 .
        c12 b12 c12 b12 c12 b12 .
    """
    game = game_with(board, ("post", "a", 12))
    assert game.act(Drop(0, 0, 6))[-1] == RowsCleared((8, 9), 200)
    assert rows(game.board) == rows("f16 . . . . . .")
    assert game.score == 6 + 24 + 200


def test_merging_comes_before_rows_so_it_can_open_a_row_that_the_piece_filled():
    game = game_with("b12 c12 b12 c12 b12 a12 .", SINGLE)
    game.act(Drop(0, 9, 6))
    assert rows(game.board) == rows("b12 c12 b12 c12 b12 a24 .")


def test_the_game_ends_after_24_moves():
    game = BananaGame(3)
    for _ in range(24):
        events = game.act(game.legal_actions()[-1])
    assert events[-1] == GameOver("lost", "out_of_moves")
    assert (game.moves, game.end_reason, game.legal_actions()) == (0, "out_of_moves", [])
    refused(game, Drop(0, 0, 0), "over")


@pytest.mark.parametrize("moves", [1, 5])
def test_the_board_is_full_when_no_queued_piece_fits_even_on_the_last_move(moves):
    game = game_with(NARROW, SINGLE, SQUARE, SQUARE, SQUARE, moves=moves)
    assert game.act(Drop(0, 0, 6))[-2:] == [RowsCleared((9,), 100), GameOver("lost", "board_full")]


def test_one_piece_that_fits_keeps_the_game_going():
    game = game_with(NARROW, SINGLE, SQUARE, SQUARE, ("pair", "a", 12))
    game.act(Drop(0, 0, 6))
    assert {(drop.piece, drop.row) for drop in game.legal_actions()} == {(2, 0)}


def test_an_assigned_board_on_which_nothing_fits_ends_the_game():
    game = game_with("", SQUARE, SQUARE, SQUARE)
    game.board = NARROW
    assert (game.end_reason, game.score, game.board) == ("board_full", 0, NARROW)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Drop(0, 8, 1), "row 9, column 2 is taken"),
        (Drop(0, 9, 4), "leave the board"),
        (Drop(0, 0, 6), "leave the board"),
        (Drop(0, -1, 0), "leave the board"),
        (Drop(3, 0, 0), "0, 1 and 2"),
        (Drop(-1, 0, 0), "0, 1 and 2"),
        ((0, 0, 0), r"use Drop\(piece, row, column\)"),
        ("left", "not an action"),
    ],
)
def test_a_refused_drop_says_why_changes_nothing_and_costs_no_move(action, reason):
    refused(game_with(". . b12 . . . .", SQUARE), action, reason)


def test_by_default_a_hammer_is_used_up_to_no_effect_and_nothing_shuffles():
    game = game_with("a12 . . . . . .")
    assert all(isinstance(action, Drop) for action in game.legal_actions())
    refused(game, Smash(9, 0), "working_boosters=True")
    refused(game, "shuffle", "working_boosters=True")
    assert game.act("hammer") == game.act("hammer") == []
    assert (game.hammers, game.moves, rows(game.board)) == (0, 24, rows("a12 . . . . . ."))
    refused(game, "hammer", "no hammer is left")


def test_a_working_hammer_takes_one_block_and_only_its_column_falls():
    board = """
        a12 . d16 . . . .
        b12 . .   . . . .
        a12 . .   . . . .
    """
    game = game_with(board, working_boosters=True)
    assert game.legal_actions()[-5:] == [Smash(7, 0), Smash(7, 2), Smash(8, 0), Smash(9, 0), "shuffle"]
    assert game.act(Smash(8, 0)) == [Smashed((8, 0), "b", 12), Fell((((7, 0), (8, 0)),))]
    assert rows(game.board) == rows("""
        .   . d16 . . . .
        a12 . .   . . . .
        a12 . .   . . . .
    """)
    assert (game.hammers, game.moves, game.score) == (1, 24, 0)
    refused(game, Smash(0, 0), "no block")
    refused(game, "hammer", "use Drop.*Smash")
    game.act(Smash(9, 0))
    refused(game, Smash(9, 0), "no hammer is left")
    assert not any(isinstance(action, Smash) for action in game.legal_actions())


def test_a_working_shuffle_deals_three_new_pieces_three_times():
    game = game_with("", SINGLE, SINGLE, SINGLE, SQUARE, SQUARE, SQUARE, working_boosters=True)
    assert game.act("shuffle") == [Shuffled((SQUARE,) * 3)]
    assert (game.queue, game.shuffles, game.moves) == ((SQUARE,) * 3, 2, 24)
    game.act("shuffle")
    game.act("shuffle")
    refused(game, "shuffle", "no shuffle is left")
    assert "shuffle" not in game.legal_actions()


def test_a_shuffle_that_deals_nothing_that_fits_ends_the_game():
    game = game_with(NARROW, SINGLE, SINGLE, SINGLE, SQUARE, SQUARE, SQUARE, working_boosters=True)
    assert game.act("shuffle")[-1] == GameOver("lost", "board_full")


@pytest.mark.parametrize(
    ("seed", "bottom_row", "queue", "score"),
    [
        (0, ". . g12 c12 f12 g12 .", [("tee", "d", 12), ("tee", "d", 12), ("tee", "b", 16)], 1786),
        (7, ". g12 . . d12 a12 .", [("single", "g", 32), ("hook", "g", 12), ("hook", "c", 12)], 1986),
        ("class 7b", ". g12 b12 . . . e12", [("tee", "a", 12), ("square", "b", 12), ("zigzag", "e", 12)], 1966),
    ],
)
def test_a_seed_deals_the_same_game_for_ever(seed, bottom_row, queue, score):
    game = BananaGame(seed)
    assert (rows(game.board), list(game.queue)) == (rows(bottom_row), queue)
    while game.status == "playing":
        game.act(game.legal_actions()[-1])
    assert game.score == score


def test_given_pieces_come_first_and_then_the_seeded_order_whatever_the_board():
    assert BananaGame(7, board="", pieces=[SQUARE]).queue == (SQUARE, *BananaGame(7).queue[:2])


def test_sample_hidden_keeps_the_queue_and_forgets_the_given_pieces_behind_it():
    twin = game_with("", SINGLE, SINGLE, SINGLE, ("single", "a", 999)).sample_hidden(1)
    assert twin.queue == (SINGLE,) * 3
    twin.act(Drop(0, 0, 0))
    assert twin.queue[2].value in (12, 16, 32)


@given(st.integers(0, 10**6), st.randoms(use_true_random=False), st.booleans())
def test_the_events_tell_the_whole_story_of_each_move(seed, random, working):
    game = BananaGame(seed, working_boosters=working)
    while game.status == "playing":
        blocks, score, action = game.blocks, game.score, random.choice(game.legal_actions())
        piece = game.queue[action.piece] if isinstance(action, Drop) else None
        for event in game.act(action):
            match event:
                case Locked(cells):
                    assert not blocks.keys() & cells
                    blocks |= dict.fromkeys(cells, (piece.color, piece.value))
                    score += 2 * len(cells)
                case Merged(cell, source, color, value):
                    assert blocks[cell] == blocks.pop(source) == (color, value // 2)
                    blocks[cell] = (color, value)
                    score += value
                case Smashed(cell, color, value):
                    assert blocks.pop(cell) == (color, value)
                case Fell(moves):
                    for start, end in moves:
                        blocks[end] = blocks.pop(start)
                case RowsCleared(gone, points):
                    blocks = {(r + len(gone), c): block for (r, c), block in blocks.items() if r not in gone}
                    score += points
        assert (blocks, score) == (game.blocks, game.score)
    assert from_json(game.to_json()) == game
