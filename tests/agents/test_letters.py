"""The Falling Letters player."""

from nbgames import agents
from nbgames.rules import LettersGame


def test_it_shuffles_and_steers_a_piece_into_a_word():
    game = LettersGame(1, board="QU........", pieces=["ZI"])
    game.act(agents.best("letters")(game))
    assert game.words == [("QUIZ", 44)]


def test_it_plays_by_a_teachers_list():
    game = LettersGame(1, pieces=["XZQ"], words=["qxz"])
    game.act(agents.best("letters")(game))
    assert game.words == [("QXZ", 28)]


def test_it_keeps_the_well_alive_and_outscores_random_play():
    players = {"best": agents.best("letters"), "random": agents.random(0)}
    table = agents.evaluate(players, "letters", seeds=range(2), max_moves=60, progress=False)
    assert [outcome.status for outcome in table["best"].outcomes] == ["playing"] * 2
    assert table["best"].mean > 3 * table["random"].mean
