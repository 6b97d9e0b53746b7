"""A smaller well, the preview, the bag, the ghost, hold and garbage in the tetromino games."""

import itertools
import json
import pickle
import random
from collections import Counter

import numpy as np
import pytest

from nbgames.rules import (
    BlockDropGame,
    BoardError,
    FormatError,
    GameOver,
    GarbageRose,
    Goal,
    Held,
    IllegalActionError,
    Locked,
    Placement,
    RowsCleared,
    TetrisGame,
    Tuck,
    from_json,
)
from nbgames.rules.dealing import dealer
from nbgames.rules.engine import engine
from nbgames.rules.marks import read_marks
from tests.rules.test_tetromino_properties import both, resting_cells
from tests.rules.test_tucks import by_keys, fewest_keys

KINDS = "IJLOSTZ"


def dealt(game, count):
    """The falling piece and those after it. The well is emptied after each, so that the game goes on."""
    game, kinds = game.copy(), ""
    while len(kinds) < count:
        kinds += game.piece.kind
        game.act("hard_drop")
        game.board = ""
    return kinds


def picture(game):
    return str(game).split()[: game.rows]


# The options


def test_each_game_has_its_own_rules_by_default():
    for game, rules in (BlockDropGame(1), (0, True, True)), (TetrisGame(1), (1, False, False)):
        assert (game.settings.preview, game.settings.bag, game.settings.ghost) == rules
        assert (game.rows, game.columns, game.held, game.can_hold, game.view()["held"]) == (20, 10, None, False, None)
        with pytest.raises(IllegalActionError, match="'hold' is not an action"):
            game.act("hold")
    spelled_out = TetrisGame(1, rows=np.int8(20), columns=10, preview=1, bag=np.False_, ghost=None, hold=False)
    assert (spelled_out, spelled_out.to_json()) == (TetrisGame(1), TetrisGame(1).to_json())


@pytest.mark.parametrize(
    ("option", "error", "message"),
    [
        ({"rows": 5}, ValueError, "rows must be at least 6, not 5; give 6 to 20 rows"),
        ({"rows": 10.0}, TypeError, "rows must be a whole number, not 10.0"),
        ({"columns": "10"}, TypeError, "columns must be a whole number, not '10'"),
        ({"columns": 11}, ValueError, "columns must be at most 10"),
        ({"preview": True}, TypeError, "not True; give 0 to 5 coming pieces"),
        ({"preview": 6}, ValueError, "preview must be at most 5"),
        ({"hold": "no"}, TypeError, "hold must be True or False, not 'no'"),
        ({"bag": 1}, TypeError, "bag must be True or False"),
        ({"ghost": np.array([True, False])}, TypeError, "ghost must be True or False"),
    ],
)
def test_an_untidy_option_is_refused(option, error, message):
    with pytest.raises(error, match=message):
        TetrisGame(1, **option)


def test_house_rules_show_in_the_repr_and_make_another_game():
    game = TetrisGame(1, ghost=True, rows=10, preview=1)
    assert repr(game) == "<TetrisGame seed=1 rows=10 ghost=True score=0 playing>"
    assert game != TetrisGame(1, rows=10)
    assert (set(game.view()["ghost"]), BlockDropGame(1, ghost=False).view()["ghost"]) == (resting_cells(game), ())


def test_a_new_deal_keeps_the_house_rules_even_if_a_subclass_sets_some():
    class Holding(TetrisGame):
        def __init__(self, seed=None, **options):
            super().__init__(seed, hold=True, **options)

    for rules in TetrisGame, Holding:
        deal = dealer(rules(rows=8, preview=0))
        assert deal(5) == rules(5, rows=8, preview=0)
        assert deal(None).settings == deal(5).settings


def test_the_new_names_can_only_be_read_but_a_subclass_may_take_them():
    with pytest.raises(AttributeError, match=r"TetrisGame\.rows can only be read"):
        TetrisGame(1).rows = 10
    game = type("Pocket", (TetrisGame,), {})(1)
    game.held, game.rows = "T", ["mine"]
    again = from_json(game.after("hard_drop").to_json())
    assert (again.held, again.rows, len(again.view()["rows"])) == ("T", ["mine"], 20)


# A smaller well


@pytest.mark.parametrize(("columns", "top"), [(4, "iiii"), (5, ".iiii"), (6, ".iiii."), (9, "...iiii..")])
def test_a_piece_appears_in_the_middle_of_a_small_well(columns, top):
    assert picture(TetrisGame(1, rows=6, columns=columns, pieces="I"))[:2] == ["." * columns, top]


def test_a_small_well_takes_boards_and_marks_of_its_own_size():
    game = TetrisGame(1, rows=6, columns=4, board="J##.\n" * 4, pieces="I")
    assert (game.to_array().shape, game.to_array()[-1].tolist()) == ((6, 4), [7, 1, 1, 0])
    assert [mark.place for mark in read_marks([(5, 3)], game)] == [(5, 3)]
    with pytest.raises(ValueError, match="its column must be at most 3"):
        read_marks([(5, 4)], game)
    with pytest.raises(BoardError, match="a row has 4 cells, but this one has 10"):
        game.board = "#########."
    with pytest.raises(BoardError, match="the board has only 6 rows"):
        game.board = "###.\n" * 7
    assert game.act(Placement(1, 3))[1:] == [RowsCleared((2, 3, 4, 5), 800)]


@both
def test_the_moves_in_a_small_well_are_what_a_search_with_the_keys_finds(rules):
    tucks = 0
    for seed, kind in enumerate(KINDS * 2):
        dice = random.Random(seed)
        rows, columns = dice.randint(6, 9), dice.choice([4, 4, 5, 7])
        board = [[dice.random() < 0.25 for _ in range(columns)] for _ in range(dice.randint(0, rows - 2))]
        game = rules(seed, rows=rows, columns=columns, board=board, pieces=kind)
        moves = game.placements(tucks=True)
        assert sorted(sorted(resting_cells(game, move)) for move in moves) == sorted(map(sorted, fewest_keys(game)))
        assert all(by_keys(game, move) == game.after(move) for move in moves)
        tucks += sum(type(move) is Tuck for move in moves)
    assert tucks > 3


@both
def test_any_play_under_any_house_rules_keeps_its_cells_and_can_be_saved(rules):
    cleared = 0
    for seed in range(12):
        dice = random.Random(seed)
        size = {"rows": dice.randint(6, 12), "columns": dice.randint(4, 6)}
        game, cells = rules(seed, **size, preview=seed % 6, bag=seed % 4 < 2, hold=True), 0
        while game.status == "playing":
            assert np.count_nonzero(board := game.to_array()) == cells
            assert all(row < 0 or not board[row, column] for row, column in game.piece.cells)
            assert from_json((sample := game.sample_hidden(seed)).to_json()) == sample
            assert (sample.view(), sample.key()) == (game.view(), game.key())
            if dice.random() < 0.1:
                events, cells = game.add_garbage(1, dice.randrange(game.columns)), cells + game.columns - 1
            elif dice.random() < 0.5:
                events = game.step(dice.choice(game.controls))
            else:
                events = game.act(max(game.placements(), key=lambda move: sum(row for row, _ in game.target(move))))
            cells += 4 * sum(isinstance(event, Locked) for event in events)
            cells -= game.columns * sum(len(event.rows) for event in events if isinstance(event, RowsCleared))
        assert from_json(game.to_json()) == game == pickle.loads(pickle.dumps(game))
        cleared += game.lines
    assert cleared > 20


# The deal


@both
@pytest.mark.parametrize("bag", [False, True])
def test_the_order_of_the_pieces_depends_only_on_the_seed_and_the_bag(rules, bag):
    order = dealt((BlockDropGame if bag else TetrisGame)(3, pieces="OOO"), 24)
    for preview in range(6):
        game = rules(3, pieces="OOO", bag=bag, preview=preview, rows=6 + preview, columns=5, hold=True, ghost=True)
        assert dealt(game, 24) == order
        assert game.coming == tuple(order[1 : 1 + preview]) == tuple(each["kind"] for each in game.view()["coming"])


@pytest.mark.parametrize(("preview", "bag"), list(itertools.product([0, 2, 5], [False, True])))
def test_a_sample_keeps_the_preview_and_the_bags_whole_and_draws_all_else(preview, bag):
    game, past = TetrisGame(4, preview=preview, bag=bag), ""
    for _ in range(7):
        futures = [dealt(game.sample_hidden(seed), 14 - len(past)) for seed in range(8)]
        assert {future[: 1 + preview] for future in futures} == {game.piece.kind + "".join(game.coming)}
        assert len(set(futures)) > 1
        if bag:
            assert {"".join(sorted((past + future)[at : at + 7])) for future in futures for at in (0, 7)} == {KINDS}
        past += game.piece.kind
        game.act("hard_drop")


@pytest.mark.parametrize(("preview", "bag"), list(itertools.product([0, 2], [False, True])))
def test_nothing_tells_two_games_apart_that_differ_only_in_what_is_hidden(preview, bag):
    one, other = (
        TetrisGame(seed, pieces="TSZ"[: 1 + preview] + hidden, preview=preview, bag=bag, hold=True)
        for seed, hidden in enumerate(["", "OJL"])
    )
    for seen in TetrisGame.view, TetrisGame.key, TetrisGame.describe, lambda game: game.target("hold"):
        assert seen(one) == seen(other)
    assert (one.sample_hidden(9), one.outcomes("hold")) == (other.sample_hidden(9), other.outcomes("hold"))


@pytest.mark.parametrize("options", [{}, {"pieces": "TOO", "goal": Goal(lines=9)}], ids=["seeded", "given"])
@pytest.mark.parametrize(("preview", "bag"), list(itertools.product([0, 1, 4], [False, True])))
def test_the_outcomes_are_what_the_samples_lead_to(preview, bag, options):
    game = BlockDropGame(1, preview=preview, bag=bag, hold=True, **options)
    for action in "left", "hold", "hold", "hard_drop", "hold", *["hard_drop"] * 5:
        outcomes = game.outcomes(action)
        sampled = {game.sample_hidden(seed).after(action).key() for seed in range(40)}
        assert Counter(after.key() for _, after in outcomes) == Counter(sampled)
        assert all(chance == 1 / len(sampled) and from_json(after.to_json()) == after for chance, after in outcomes)
        game.act(action)
        assert game.key() in sampled


# Hold


def test_hold_takes_the_next_piece_and_later_the_held_one_once_a_piece():
    game = TetrisGame(1, pieces="TIOS", hold=True)
    game.act("rotate")
    game.advance(1200)
    assert (game.legal_actions()[-1], engine(game).whole_moves()[-1]) == ("hold", "hold")
    assert (game.target("hold"), game.act("hold")) == ([(19, 3), (19, 4), (19, 5), (19, 6)], [Held("T")])
    assert (game.piece, game.held, game.coming, game.due_in, game.moves_made) == (("I", 0, 4, 18), "T", ("O",), 800, 0)
    assert (game.can_hold, game.after("hold"), engine(game).whole_moves()) == (False, game, game.placements())
    game.act("hard_drop")
    assert game.view()["held"] == {"kind": "T", "cells": ((1, 0), (1, 1), (1, 2), (0, 1)), "can": True}
    game.act("hold")
    assert (game.piece, game.held, game.coming) == (("T", 0, 4, 18), "O", ("S",))


def test_a_hold_that_brings_a_piece_with_no_room_loses():
    game = TetrisGame(1, rows=6, columns=4, board="#..#\n" * 5, pieces="OI", hold=True)
    assert (game.target("hold"), game.act("hold")) == ([], [Held("O"), GameOver("lost", "topped_out")])
    assert (game.can_hold, from_json(game.to_json())) == (False, game)


def test_a_goal_shows_the_piece_that_only_a_hold_can_bring():
    game = BlockDropGame(1, pieces="TIOS", goal=Goal(lines=1, moves=2), hold=True)
    shown = [[piece["name"] for piece in each.view()["goal"]["pieces"]] for each in (game, game.after("hold"))]
    assert shown == [["I", "O"], ["O"]]


def test_a_language_model_is_told_of_the_house_rules_and_can_hold():
    game = TetrisGame(1, rows=6, columns=4, pieces="TIOS", preview=2, hold=True)
    assert "Once a piece, [hold] swaps" in game.how_to_play
    assert "columns: 0 1 2 3\n0: . @ . .\n1: @ @ @ .\n5: . . . .\nHeld: none. Next: I, O. Falling: T" in game.describe()
    assert "Held: T (no hold until this piece locks). Next: O, S." in game.after("hold").describe()
    assert game.action_schema()["properties"]["column"]["maximum"] == 3
    for reply in game.action_text("hold"), "Hold", "I will press hold.", {"move": "hold"}:
        assert game.parse_action(reply) == "hold"
    for reply in "Hold on. [place 0 1]", "I could hold, but [place 0 1]":
        assert game.parse_action(reply) == Placement(0, 1)
    for reply in "Hold on, let me think.", "[hold] then [place 0 0]", "The row can hold it":
        with pytest.raises(IllegalActionError):
            game.parse_action(reply)


# Garbage


def test_garbage_rises_under_the_stack_and_leaves_a_piece_that_it_does_not_touch():
    game = TetrisGame(1, rows=6, columns=4, board="J...", pieces="O")
    game.advance(300)
    assert game.add_garbage(2, np.int8(3)) == [GarbageRose(2, 3)]
    assert picture(game) == [".oo.", ".oo.", "....", "J...", "###.", "###."]
    assert (game.score, game.moves_made, game.due_in) == (0, 0, 500)


def test_a_rising_ledge_carries_the_piece_up():
    game = TetrisGame(1, rows=10, columns=4, board=["###.", "#...", "#...", "#..."], pieces="O")
    game.advance(4 * 800)
    game.add_garbage(3, 0)
    assert picture(game)[:7] == ["....", ".oo.", ".oo.", "###.", "#...", "#...", "#..."]


@pytest.mark.parametrize(("rows", "status"), [(5, "playing"), (6, "lost"), (10**6, "lost")])
def test_garbage_loses_only_if_a_settled_block_leaves_the_top(rows, status):
    game = TetrisGame(1, rows=6, columns=4, board="...J")
    assert game.add_garbage(rows, 0)[1:] == [GameOver("lost", "topped_out")] * (status == "lost")
    assert (game.status, game.board.split()[1:], from_json(game.to_json())) == (status, [".###"] * 5, game)


def test_impossible_garbage_changes_nothing():
    game = TetrisGame(1, columns=6)
    for rows, hole, error in (-1, 0, ValueError), (1, 6, ValueError), (1, -1, ValueError), (1.0, 0, TypeError):
        with pytest.raises(error, match=r"(rows|hole) must be"):
            game.add_garbage(rows, hole)
    assert (game.add_garbage(0, 0), game) == ([], TetrisGame(1, columns=6))
    game.add_garbage(21, 0)
    with pytest.raises(IllegalActionError, match="the game is over"):
        game.add_garbage(1, 0)


# Saving


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"house_rules": {"speed": 2}}, "house_rules: 'speed' is no house rule"),
        ({"house_rules": {"rows": 30}}, r"house_rules\.rows: rows must be at most 20"),
        ({"house_rules": {"hold": None}}, r"house_rules\.hold: hold must be True or False"),
        ({"house_rules": {"rows": 10}}, "board: expected 10 entries"),
        ({"bag": "IO"}, "bag: 'IO' cannot be what is left"),
        ({"bag": "IOTSZJLL"}, "bag: 'IOTSZJLL' cannot be what is left"),
        ({"held": "X"}, "held: expected one of"),
        ({"swapped": True}, "swapped: it is true, but no piece is held"),
    ],
)
def test_an_impossible_saved_game_is_refused_with_the_place(fields, message):
    saved = json.loads(BlockDropGame(1, preview=3, hold=True).to_json())
    with pytest.raises(FormatError, match=rf"saved game\.{message}"):
        from_json(json.dumps(saved | fields))
