"""What the classics promise beyond the contract suites, which `each_game` runs on them."""

import random

import numpy as np
import pytest

import nbgames
from nbgames.classics import ConnectFour, Hex, TicTacToe
from tests.games import CLASSICS, SMALL

each_for_two = pytest.mark.parametrize(("rules", "options"), [(TicTacToe, {}), (ConnectFour, {}), (Hex, {"size": 4})])


def a_game(rules, options):
    """The positions and the moves of one that is won."""
    positions, moves, dice = [rules(1, **options)], [], random.Random(3)
    while legal := positions[-1].legal_actions():
        moves.append(dice.choice(legal))
        positions.append(positions[-1].after(moves[-1]))
    assert positions[-1].status == "won"
    return positions, moves


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSICS)
def test_check_game_finds_no_mistake(name):
    assert nbgames.check_game(name, **SMALL.get(name, {})) is None


@each_for_two
def test_the_array_and_the_text_tell_the_players_apart(rules, options):
    game = a_game(rules, options)[0][3]
    assert np.bincount(game.to_array().astype(int).ravel())[1:].tolist() == [2, 1]
    grid = "".join(line[2:] for line in game.describe().splitlines() if line[:1].isdigit())
    assert sorted(map(grid.count, set(grid) - set(". "))) == [1, 2]


@each_for_two
def test_the_picture_shows_the_last_move_and_the_win(rules, options):
    positions, _ = a_game(rules, options)
    assert len({game.to_image().tobytes() for game in (*positions[:2], positions[-1])}) == 3
    first, second, third = positions[0].legal_actions()[:3]
    one, other = (positions[0].after(a).after(second).after(b) for a, b in [(first, third), (third, first)])
    assert one.key() == other.key()
    assert one.view()["shapes"] != other.view()["shapes"]
