"""Boards as people type, paste, save and build them, checked on all five games."""

import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbgames.rules import BoardError, from_json
from tests.fuzzing import any_json, damaged_text
from tests.games import NAMES, SAMPLES, each_falling_game, each_of_the_five, finish, new, play_mixed

each_grid_game = pytest.mark.parametrize("name", [name for name in NAMES if SAMPLES[name].height])

SPELLINGS = {
    "indented": lambda sample: "\n\n" + textwrap.indent(sample.board, "    ") + "\n  \n",
    "tab-indented": lambda sample: "\n" + textwrap.indent(sample.board, "\t") + "\n\t",
    "crlf": lambda sample: sample.board.replace("\n", "\r\n") + "\r\n",
    "cr": lambda sample: sample.board.replace("\n", "\r"),
    "byte-order mark": lambda sample: "\ufeff" + sample.board,
    "byte-order mark alone on a line": lambda sample: "\ufeff\r\n" + sample.board,
    "other case": lambda sample: sample.board.swapcase(),
    "spaces": lambda sample: sample.text("   "),
    "tabs": lambda sample: sample.text("\t"),
    "commas": lambda sample: sample.text(", "),
    "semicolons": lambda sample: sample.text(";"),
    "trailing separators": lambda sample: sample.text(";").replace("\n", ";\n") + ";",
    "no-break spaces": lambda sample: textwrap.indent(sample.text("\u00a0"), "\u00a0\u202f"),
    "zero-width spaces": lambda sample: sample.text(" \u200b"),
    "an ellipsis": lambda sample: sample.board.replace("...", "…"),
    "quoted cells": lambda sample: "\n".join('"' + '","'.join(row) + '"' for row in sample.cells),
    "a list of lines": lambda sample: sample.board.splitlines(),
    "lines read from a file": lambda sample: ("\ufeff" + sample.board + "\r\n\r\n").splitlines(keepends=True),
    "a text split at its line ends": lambda sample: ("\n" + sample.board + "\n    ").split("\n"),
    "nested lists": lambda sample: sample.cells,
    "nested tuples": lambda sample: tuple(map(tuple, sample.cells)),
    "an array of text": lambda sample: np.array(sample.cells),
}


def with_cell(sample, row, column, cell):
    cells = [list(line) for line in sample.cells]
    cells[row][column] = cell
    return sample._replace(cells=cells).text(" ")


def is_read_or_refused(name, board):
    """The one outcome that a board may have: it is taken and reads back, or it is refused and nothing changes."""
    game = new(name)
    try:
        game.board = board
    except BoardError:
        return game == new(name)
    return new(name, board=game.board).board == game.board and from_json(game.to_json()) == game


@each_of_the_five
def test_a_board_reads_back_in_its_first_spelling(name):
    sample = SAMPLES[name]
    lines = new(name, board=sample.board).board.splitlines()
    if sample.height is None:
        assert " ".join(lines).split() == sample.board.split()
    else:
        sky = [sample.between.join("." * len(sample.cells[0]))] * (sample.height - len(sample.cells))
        assert lines == sky + sample.board.splitlines()


@each_of_the_five
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_reads_as_the_clean_text(name, spelling):
    game, clean = new(name), new(name)
    game.board = SPELLINGS[spelling](SAMPLES[name])
    clean.board = SAMPLES[name].board
    assert game == clean != new(name)


@each_grid_game
@pytest.mark.parametrize("separator", ",;\t")
def test_a_spreadsheet_may_leave_empty_cells_and_rows_blank(name, separator):
    sample = SAMPLES[name]
    top, middle, _ = sample.cells
    gap = ["."] * len(top)
    floating = sample._replace(cells=[top, gap, middle, gap])
    assert new(name, board=floating.text(separator).replace(".", "")) == new(name, board=floating.board)


@each_of_the_five
@pytest.mark.parametrize("dtype", [np.int16, np.uint8, np.int64, np.uint64, object])
def test_an_array_of_any_integer_type_is_a_board(name, dtype):
    game = new(name, board=SAMPLES[name].board)
    array = game.to_array().astype(dtype)
    assert new(name, board=array) == new(name, board=array.tolist()) == new(name, board=list(array)) == game


@each_of_the_five
def test_assigning_a_game_its_own_board_changes_nothing(name):
    game = new(name)
    for seed in range(8):
        play_mixed(game, 5, seed)
        before = game.copy()
        game.board = game.board
        assert game == before
        game.board = game.to_array()
        assert game == before


@each_grid_game
def test_assigning_makes_nothing_fall_clear_or_score(name):
    row = {"banana": "a12 a12 a12 a12 a12 a12 a12", "letters": "DATEDATESS"}.get(name, "IIIIIIIIII")
    gap = SAMPLES[name].between.join("." * len(SAMPLES[name].cells[0]))
    game = new(name)
    game.board = [row, gap, row]
    assert game.board.splitlines()[-3:] == [row, gap, row]
    assert (game.score, game.moves_made, game.status) == (0, 0, "playing")


@each_falling_game
def test_a_piece_that_a_board_overlaps_goes_back_to_its_spawn_place(name):
    game = new(name)
    game.act("left")
    game.advance(8000)
    game.board = ["JJJJJJJJJJ"] * 10
    assert game.piece == new(name).piece


@each_falling_game
def test_a_board_that_covers_the_spawn_place_ends_the_game(name):
    game = new(name)
    game.board = ["JJJJJJJJJJ"] * SAMPLES[name].height
    assert game.end_reason == "topped_out"
    assert from_json(game.to_json()) == game


@each_of_the_five
def test_a_finished_game_with_its_board_assigned_can_still_be_saved(name):
    game = new(name)
    finish(game)
    game.board = game.board if name == "mahjong" else SAMPLES[name].board
    assert from_json(game.to_json()) == game


@each_of_the_five
def test_a_bad_cell_is_named_with_its_row_and_column(name):
    sample, game = SAMPLES[name], new(name)
    row = 1 if sample.height is None else sample.height - len(sample.cells) + 1
    with pytest.raises(BoardError, match=f"row {row}, column 2.*'{sample.bad_cell.replace('?', '[?]')}'") as caught:
        game.board = with_cell(sample, 1, 2, sample.bad_cell)
    assert (caught.value.row, caught.value.column) == (row, 2)
    assert game == new(name)


@each_grid_game
@pytest.mark.parametrize("last", ["", ". ."], ids=["short", "long"])
def test_a_row_of_the_wrong_length_is_refused(name, last):
    sample = SAMPLES[name]
    with pytest.raises(BoardError, match=rf"row {sample.height - 1}, column \d+.*has {len(sample.cells[0])} cells"):
        new(name, board=with_cell(sample, -1, -1, last))


@each_grid_game
def test_too_many_rows_are_refused(name):
    sample = SAMPLES[name]
    with pytest.raises(BoardError, match=f"only {sample.height} rows"):
        new(name, board=[sample.cells[0]] * (sample.height + 1))


@each_of_the_five
@pytest.mark.parametrize(
    "board",
    [None, 5, b"....", {}, range(3), np.array(1), np.full((2, 10), 0.5), [[None] * 10], [[-1] * 10], [[10**5000] * 10]],
    ids=lambda board: type(board).__name__,
)
def test_what_is_no_board_is_refused(name, board):
    game = new(name)
    with pytest.raises(BoardError):
        game.board = board
    assert game == new(name)


@each_of_the_five
def test_a_huge_or_endless_board_is_refused(name):
    endless = []
    endless.append(endless)
    for board in [
        "." * 10**6,
        ["." * 10**6],
        [[0] * 10**6],
        [[0]] * 10**6,
        np.broadcast_to(0, (10**6, 10**6)),
        endless,
    ]:
        with pytest.raises(BoardError) as caught:
            new(name, board=board)
        assert len(str(caught.value)) < 300


@each_of_the_five
@given(data=st.data())
def test_a_damaged_text_is_read_or_refused(name, data):
    assert is_read_or_refused(name, data.draw(damaged_text(SAMPLES[name].board)))


@each_of_the_five
@given(data=st.data())
def test_a_stray_value_is_read_or_refused(name, data):
    rows = new(name, board=SAMPLES[name].board).to_array().tolist()
    value = data.draw(any_json)
    assert is_read_or_refused(name, value)
    assert is_read_or_refused(name, [*rows[:-1], value])
    assert is_read_or_refused(name, [*rows[:-1], [value, *rows[-1][1:]]])
