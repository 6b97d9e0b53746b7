"""What "Make your own game" adds to the games of the contract suites: a 2048 with ids, and a game for two."""

import nbgames
from nbgames import agents, check_game
from tests.own_games import IN_NOTEBOOK, Game2048, Pawns


def test_each_game_is_as_short_as_the_arcade_says():
    assert max(len(source.splitlines()) for source in IN_NOTEBOOK.values()) < 60


def test_its_2048_plays_as_the_plain_one_and_each_tile_has_an_id_of_its_own():
    names = {"nbgames": nbgames, "__name__": __name__}
    exec(IN_NOTEBOOK["Game2048"].replace("Game2048", "Sliding").replace('"2048"', '"Sliding"'), names)
    game, plain, agent = names["Sliding"](1), Game2048(1), agents.random(1)
    for _ in range(40):
        game.act(move := agent(plain))
        plain.act(move)
        assert (game.board, game.score) == (plain.board, plain.score)
        assert len(set(game.ids.values())) == sum(number > 0 for row in game.board for number in row)


def test_a_pawn_captures_only_diagonally_and_wins_in_the_far_row():
    assert check_game(Pawns) is None
    game = Pawns()
    for move in ((4, 0), (3, 0)), ((0, 0), (1, 0)), ((3, 0), (2, 0)), ((0, 1), (1, 1)):
        game.act(move)
    assert [end for start, end in game.legal_actions() if start == (2, 0)] == [(1, 1)]
    for move in ((2, 0), (1, 1)), ((0, 4), (1, 4)), ((1, 1), (0, 1)):
        game.act(move)
    assert game.winner == "gold"
