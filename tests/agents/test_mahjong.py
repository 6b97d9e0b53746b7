import pytest

from nbgames.agents.mahjong.player import play
from nbgames.rules import IllegalActionError, MahjongGame, Pick


def finish(game):
    while game.status == "playing":
        game.act(play(game))
    return game


def test_it_takes_a_triple_that_is_in_sight():
    game = MahjongGame(board="d2/east b1 d2/east b1 east/d2 b1")
    for _ in range(3):
        game.act(play(game))
    assert (game.collected, game.board) == (3, "d2/east . d2/east . east/d2 .")


def test_it_digs_where_there_is_something_to_uncover():
    assert play(MahjongGame(board="b1 b1 d2 d2/b1/d2", tray_size=4)) == Pick(5)


def test_its_move_does_not_depend_on_the_covered_tiles():
    game = MahjongGame(11, tray_size=5)
    while game.status == "playing":
        before = game.to_json()
        move = play(game)
        assert game.to_json() == before
        assert play(game.sample_hidden("other")) == move
        game.act(move)


def test_it_wins_nearly_every_deal():
    assert sum(finish(MahjongGame(seed)).status == "won" for seed in range(500_000, 500_040)) >= 38


def test_it_refuses_a_finished_game():
    with pytest.raises(IllegalActionError, match="over"):
        play(finish(MahjongGame(board="b1/b1/b1")))
