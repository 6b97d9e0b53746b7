import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbgames.agents.mahjong.solver import GaveUpError, solve
from nbgames.rules import MahjongGame, Pick
from nbgames.rules.chance import Rng
from nbgames.rules.mahjong.board import KINDS


def can_win(game, lost=None):
    """Plain exhaustive search, pick by pick."""
    lost = set() if lost is None else lost
    if game.status != "playing" or game.stacks in lost:
        return game.status == "won"
    for action in game.legal_actions():
        after = game.copy()
        after.act(action)
        if can_win(after, lost):
            return True
    lost.add(game.stacks)
    return False


def wins(game, picks):
    game = game.copy()
    for pick in picks:
        game.act(pick)
    return game.status == "won"


def dealt(seed, triples, kinds, stacks, tray_size):
    deck = Rng(seed).shuffled([KINDS[index % kinds] for index in range(triples)] * 3)
    return MahjongGame(seed, board=[deck[start::stacks] for start in range(stacks)], tray_size=tray_size)


def test_standard_deals_are_won_and_left_as_they_were():
    for seed in range(100):
        game = MahjongGame(seed)
        assert wins(game, solve(game))
        assert game == MahjongGame(seed)


@pytest.mark.parametrize(
    ("triples", "kinds", "stacks", "tray_size"), [(6, 6, 9, 3), (6, 6, 6, 4), (7, 7, 5, 5), (7, 3, 5, 3), (8, 4, 4, 4)]
)
def test_it_agrees_with_exhaustive_search_where_many_deals_are_lost(triples, kinds, stacks, tray_size):
    answers = set()
    for seed in range(80):
        game = dealt(seed, triples, kinds, stacks, tray_size)
        picks = solve(game)
        assert wins(game, picks) if picks else not can_win(game), game.board
        answers.add(picks is None)
    assert answers == {True, False}


@settings(max_examples=200)
@given(st.integers(0, 10**6), st.integers(2, 6), st.integers(3, 7), st.integers(4, 6), st.integers(1, 3))
def test_it_agrees_with_exhaustive_search_in_mid_game(seed, kinds, stacks, tray_size, picks_made):
    game = dealt(seed, 7, kinds, stacks, tray_size)
    for _ in range(picks_made):
        game.act(Rng(seed).choice(game.legal_actions()))
    picks = solve(game)
    assert wins(game, picks) if picks else not can_win(game)


def test_a_finished_game_needs_no_picks_or_has_none():
    game = MahjongGame(board="b1/b1/b1")
    late = game.copy()
    late.advance(156_000)
    assert solve(game) == [Pick(2), Pick(1), Pick(0)]
    for pick in solve(game):
        game.act(pick)
    assert (solve(game), solve(late)) == ([], None)


def test_a_large_board_is_solved_or_given_up_with_a_clear_error():
    game = dealt(1, 100, 15, 100, 7)
    assert wins(game, solve(game))
    with pytest.raises(GaveUpError, match="larger effort="):
        solve(game, effort=100)


def test_it_asks_for_a_rules_game():
    with pytest.raises(TypeError, match="MahjongGame"):
        solve("b1 b1 b1")
