"""The built-in Banana Merge player."""

from statistics import mean

import pytest

from nbgames.agents.banana import play
from nbgames.rules import BananaGame, Drop, IllegalActionError


def played(game, agent=play):
    while game.status == "playing":
        game.act(agent(game))
    return game


def greedy(game):
    def points(drop):
        after = game.copy()
        after.act(drop)
        return after.score

    return max(game.legal_actions(), key=points)


@pytest.mark.slow
def test_it_clearly_beats_taking_the_most_points_each_move():
    ours, theirs = (mean(played(BananaGame(seed), agent).score for seed in range(4)) for agent in (play, greedy))
    assert ours > theirs + 200


def test_it_plays_the_pieces_in_the_order_that_builds_a_chain():
    pieces = [("single", "a", 24), ("single", "b", 12), ("single", "a", 12)]
    game = played(BananaGame(0, board="a48 a12 . . . . .", pieces=pieces, moves=2))
    assert list(game.blocks.values()) == [("a", 96)]


def test_its_move_does_not_depend_on_the_hidden_pieces_and_it_leaves_the_game_alone():
    game = BananaGame(11, working_boosters=True)
    for hidden in range(6):
        before = game.to_json()
        drop = play(game)
        assert game.to_json() == before
        assert play(game.sample_hidden(hidden)) == drop
        game.act(drop)


def test_it_finds_the_only_piece_that_fits():
    board = "\n".join(["b12 c12 b12 c12 b12 c12 .", "c12 b12 c12 b12 c12 b12 d12"] * 5)
    drop = play(BananaGame(0, board=board, pieces=[("bar", "a", 12), ("single", "a", 12), ("post", "a", 12)]))
    assert isinstance(drop, Drop)
    assert (drop.piece, drop.column) == (1, 6)


def test_it_says_so_when_the_game_is_over():
    with pytest.raises(IllegalActionError, match="over"):
        play(played(BananaGame(0, moves=1)))
