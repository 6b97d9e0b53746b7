"""What every own game promises, checked on the classics. The contract suites assume one player."""

import json
import pickle
import random

import numpy as np
import pytest

import nbgames
from nbgames.classics import ConnectFour, Hex, TicTacToe
from nbgames.rules import IllegalActionError, from_json

each_classic = pytest.mark.parametrize(("rules", "options"), [(TicTacToe, {}), (ConnectFour, {}), (Hex, {"size": 4})])


def a_game(rules, options):
    """The positions and the moves of one that is won."""
    positions, moves, dice = [rules(1, **options)], [], random.Random(3)
    while legal := positions[-1].legal_actions():
        moves.append(dice.choice(legal))
        positions.append(positions[-1].after(moves[-1]))
    assert positions[-1].status == "won"
    return positions, moves


@pytest.mark.slow
@each_classic
def test_check_game_finds_no_mistake(rules, options):
    assert nbgames.check_game(rules, **options) is None


@each_classic
def test_a_position_is_copied_pickled_and_saved_and_a_game_replayed(rules, options):
    positions, moves = a_game(rules, options)
    for game in positions[0], positions[3], positions[-1]:
        for twin in game.copy(), pickle.loads(pickle.dumps(game)), from_json(game.to_json()):
            assert (type(twin), twin, twin.key()) == (rules, game, game.key())
            assert json.dumps(twin.view()) == json.dumps(game.view())
    assert nbgames.Replay.from_json(nbgames.Replay(positions[0], moves).to_json()).final == positions[-1]


@each_classic
def test_a_move_off_the_board_changes_nothing(rules, options):
    game = rules(1, **options)
    for move in -1, 7, (0, -1), (4, 0), "0":
        with pytest.raises(IllegalActionError):
            game.act(move)
    assert game == rules(1, **options)


@each_classic
def test_the_array_and_the_text_tell_the_players_apart(rules, options):
    game = a_game(rules, options)[0][3]
    assert np.bincount(game.to_array().astype(int).ravel())[1:].tolist() == [2, 1]
    grid = "".join(line[2:] for line in game.describe().splitlines() if line[:1].isdigit())
    assert sorted(map(grid.count, set(grid) - set(". "))) == [1, 2]
    assert all(game.parse_action(game.action_text(move)) == move for move in game.legal_actions())


@each_classic
def test_the_picture_shows_the_last_move_and_the_win(rules, options):
    positions, _ = a_game(rules, options)
    assert len({game.to_image().tobytes() for game in (*positions[:2], positions[-1])}) == 3
    first, second, third = positions[0].legal_actions()[:3]
    one, other = (positions[0].after(a).after(second).after(b) for a, b in [(first, third), (third, first)])
    assert one.key() == other.key()
    assert one.view()["shapes"] != other.view()["shapes"]
