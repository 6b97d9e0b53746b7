import numpy as np
import pytest

from nbgames import agents
from nbgames.rules import BananaGame, BlockDropGame, BoardError, IllegalActionError, Placement, TetrisGame
from tests.agents import by_definition
from tests.agents.wells import ragged_well


def test_an_empty_well_has_transitions_at_its_walls_and_floor():
    assert agents.features("") == agents.Features(row_transitions=40, column_transitions=10, diversity=1)


def test_a_typed_board_is_measured():
    board = """
        #.........
        #.#......#
        ..##.#####
    """
    assert agents.features(board) == agents.Features(0, 0, 44, 12, 1, 3, 2, 1, 4)
    assert agents.features(TetrisGame(board=board)) == agents.features(board)


def test_a_placement_is_measured_after_its_rows_have_gone():
    board = """
        ########..
        ########..
    """
    measured = agents.features(TetrisGame(board=board, pieces="O"), Placement(0, 8))
    assert measured == agents.features("")._replace(landing_height=0.5, eroded_cells=8)


@pytest.mark.parametrize("rules", [TetrisGame, BlockDropGame])
def test_every_afterstate_matches_the_definitions(rules):
    for seed in range(30):
        game = rules(seed, board=ragged_well(seed))
        cells = {(column, 19 - row) for row, column in np.argwhere(game.to_array()).tolist()}
        found = agents.afterstates(game)
        assert list(found) == game.placements()
        for placement, measured in found.items():
            piece = {(column, 19 - row) for row, column in game.copy().act(placement)[0].cells}
            assert measured == by_definition.place(cells, piece, 20)[2] == agents.features(game, placement)


def test_weights_are_a_name_a_vector_or_a_dict():
    measured = agents.Features(1, 0, 2, 0, 3)
    assert measured.value("Dellacherie") == -15
    assert measured.value(np.ones(9, np.float32)) == 6
    assert measured.value({"holes": -2}) == -6
    assert measured.value("DT-10") == measured.value(agents.WEIGHTS["dt10"])


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ("best", "names no weights"),
        ([1, 2], "not 2"),
        (range(10**12), "not more"),
        ({"hole": 1}, "'hole' is not a feature"),
        ([0] * 8 + [float("nan")], "diversity must be finite"),
        ([0] * 8 + [10**400], "diversity must be finite"),
        (["1"] * 9, "landing_height must be a number"),
        (None, "weights are a name"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(weights, message):
    with pytest.raises((TypeError, ValueError), match=message):
        agents.weighted(weights)


def test_what_cannot_be_measured_is_refused():
    with pytest.raises(TypeError, match="not a BananaGame"):
        agents.features(BananaGame(0))
    with pytest.raises(IllegalActionError, match="not offered"):
        agents.features(TetrisGame(pieces="I"), Placement(0, 9))
    with pytest.raises(IllegalActionError, match="not a placement"):
        agents.features(TetrisGame(), "left")
    with pytest.raises(BoardError, match="column 1"):
        agents.features(".Q........")
