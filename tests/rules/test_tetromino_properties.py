"""The tetromino engine on seeded random wells and keys."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbgames.rules import BlockDropGame, IllegalActionError, Locked, Placement, RowsCleared, TetrisGame

both = pytest.mark.parametrize("rules", [BlockDropGame, TetrisGame])

STEERING = ("left", "right", "rotate", "rotate_ccw")
seeds = st.integers(0, 2**32)


def rough_game(rules, seed):
    """A game on ragged columns with holes, overhangs and nearly full rows, its piece at any height."""
    dice = np.random.default_rng(seed)
    heights = dice.integers(0, dice.integers(1, 21), 10)
    board = (np.arange(20, 0, -1)[:, None] <= heights) & (dice.random((20, 10)) < dice.choice([0.3, 0.9]))
    board[:2, 3:7] = False
    game = rules(seed, board=board)
    for _ in range(dice.integers(0, 19)):
        lower = game.copy()
        if not lower.act("soft_drop"):
            game = lower
    return game


def calls(game, seed, count=150):
    """Seeded keys, placements and waits, each applied to `game`; yields the events."""
    dice = np.random.default_rng(seed)
    while game.status == "playing" and (count := count - 1):
        choices = [game.legal_actions(), game.legal_actions(), game.placements(), [1, 70, 799, 3000]][dice.integers(4)]
        call = choices[dice.integers(len(choices))]
        yield game.advance(call) if isinstance(call, int) else game.act(call)


def resting_cells(game, action="hard_drop"):
    return frozenset(game.copy().act(action)[0].cells)


def searched(game):
    """By brute force with the public keys: for each pose and leftmost column, where a hard drop can end."""
    seen, frontier, rests = {game.piece}, [game], {}
    for state in frontier:
        left = min(column for _, column in state.piece.cells)
        rests.setdefault(Placement(state.piece.turns, left), set()).add(resting_cells(state))
        for key in set(STEERING) & set(game.legal_actions()):
            after = state.copy()
            after.act(key)
            if after.piece not in seen:
                seen.add(after.piece)
                frontier.append(after)
    return rests


@both
@given(seed=seeds)
def test_placements_are_what_a_search_with_the_keys_finds(rules, seed):
    game = rough_game(rules, seed)
    reachable = searched(game)
    offered = {placement: resting_cells(game, placement) for placement in game.placements()}
    assert len(set(offered.values())) == len(game.placements())
    assert all(rest in reachable[placement] for placement, rest in offered.items())
    # Upward kicks can reach one pose and column at two heights; a placement names only one of those rests.
    assert all(rests & set(offered.values()) for rests in reachable.values())


@both
@pytest.mark.parametrize(("kind", "count"), {"I": 17, "O": 9, "T": 34, "S": 17, "Z": 17, "J": 34, "L": 34}.items())
def test_an_empty_well_offers_each_resting_place_once(rules, kind, count):
    assert len(rules(1, pieces=kind).placements()) == count


@both
def test_a_placement_turns_from_the_spawn_pose_and_names_the_leftmost_column(rules):
    game = rules(1, pieces="L")
    game.act("rotate")
    game.act(Placement(np.int8(1), np.int64(2)))
    assert game.board.split()[-3:] == ["..L.......", "..L.......", "..LL......"]


@both
def test_a_place_behind_a_wall_is_not_offered(rules):
    game = rules(1, pieces="O", board=["..#......."] * 20)
    assert [placement.column for placement in game.placements()] == [3, 4, 5, 6, 7, 8]
    with pytest.raises(IllegalActionError, match=r"Placement\(turns=0, column=0\) is not offered"):
        game.act(Placement(0, 0))


@both
@given(seed=seeds)
def test_a_placement_does_just_what_its_keys_do(rules, seed):
    game = rough_game(rules, seed)
    for placement in game.placements()[seed % 3 :: 3]:
        placed, keyed = game.copy(), game.copy()
        assert placed.act(placement) == [event for key in game.keys_for(placement) for event in keyed.act(key)]
        assert placed == keyed


@both
@given(seed=seeds)
def test_cells_are_conserved_and_the_piece_never_overlaps_a_block_a_wall_or_the_floor(rules, seed):
    game = rough_game(rules, seed)
    expected = np.count_nonzero(game.to_array())
    for events in calls(game, seed):
        expected += sum(4 for event in events if isinstance(event, Locked))
        expected -= sum(10 * len(event.rows) for event in events if isinstance(event, RowsCleared))
        if game.status == "playing":  # the piece that loses may leave cells above the top
            assert np.count_nonzero(board := game.to_array()) == expected
            assert all(0 <= column < 10 and (row < 0 or board[row, column] == 0) for row, column in game.piece.cells)


@both
@given(seed=seeds)
def test_a_copy_has_the_same_future(rules, seed):
    game = rough_game(rules, seed)
    twin = game.copy()
    assert list(calls(game, seed)) == list(calls(twin, seed))
    assert game == twin


@both
@given(seed=seeds, waits=st.lists(st.integers(0, 5000), max_size=30))
def test_time_may_be_cut_up_in_any_way(rules, seed, waits):
    game = rough_game(rules, seed)
    twin = game.copy()
    assert [event for ms in waits for event in game.advance(ms)] == twin.advance(sum(waits))
    assert game == twin
