"""What "Make your own game" adds to the games of the contract suites: a 2048 with ids, and a game for two."""

from nbgames import agents, check_game
from tests.own_games import SOURCES, Game2048, Pawns, Sliding2048


def test_each_game_is_as_short_as_the_arcade_says():
    assert max(len(source.splitlines()) for source in SOURCES.values()) < 60


def test_the_sliding_2048_plays_as_the_plain_one_and_an_id_follows_its_tile():
    game, plain, agent = Sliding2048(1), Game2048(1), agents.random(1)
    for _ in range(60):
        before = {tile: (place, game.cell(*place)) for place, tile in game.ids.items()}
        game.act(move := agent(plain))
        plain.act(move)
        assert (game.board, game.score) == (plain.board, plain.score)
        assert len(set(game.ids.values())) == sum(number > 0 for row in game.board for number in row)
        assert set(game.ids.values()) - before.keys() == {game.last_id}
        for place, tile in game.ids.items():
            if tile in before:
                start, number = before[tile]
                kept = move in ("up", "down")  # the row, or the column
                assert (place[kept], game.cell(*place) // number) in [(start[kept], 1), (start[kept], 2)]


def test_a_pawn_captures_only_diagonally_and_wins_in_the_far_row():
    assert check_game(Pawns) is None
    game = Pawns()
    for move in ((4, 0), (3, 0)), ((0, 0), (1, 0)), ((3, 0), (2, 0)), ((0, 1), (1, 1)):
        game.act(move)
    assert [end for start, end in game.legal_actions() if start == (2, 0)] == [(1, 1)]
    for move in ((2, 0), (1, 1)), ((0, 4), (1, 4)), ((1, 1), (0, 1)):
        game.act(move)
    assert game.winner == "gold"
