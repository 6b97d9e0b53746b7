"""What `pandas.DataFrame` makes of our tables. pandas is only a tool of the tests."""

import dataclasses

import pytest

from nbgames import Replay, agents
from nbgames.history import History, WholeMove
from tests.games import each_game, new, play_moves

pytestmark = pytest.mark.slow


@pytest.fixture
def frame():
    import pandas  # here, so that the quick tests do not wait for it

    return pandas.DataFrame


@each_game
def test_moves_are_rows_with_named_columns_and_whole_games(frame, name):
    history = History(new(name))
    played = play_moves(history, 3)
    moves = history.replay().moves
    table = frame(moves)
    assert (tuple(table.columns), list(table.action), table.after[2]) == (WholeMove._fields, played, history.game)
    assert (table.points.sum(), table._repr_html_().count("<td>")) == (history.game.score, 3 * 8)
    assert list(frame(moves[1:]).number) == [2, 3]


def test_no_moves_are_an_empty_table(frame):
    moves = Replay(new("tetris")).moves
    assert (frame(moves).empty, frame(moves, columns=WholeMove._fields).points.sum()) == (True, 0)


def test_a_comparison_has_a_row_for_each_agent_and_a_result_for_each_game(frame):
    players = {"random": agents.random(0), "best": agents.best("tetris")}
    comparison = agents.evaluate(players, "tetris", seeds=range(3), max_moves=15)
    rows = [dataclasses.asdict(row) for row in comparison.table]
    assert frame(comparison).to_dict("records") == frame(comparison.table).to_dict("records") == rows
    assert list(frame(comparison["best"]).score) == comparison["best"].scores


def test_a_reviews_rows_have_named_columns(frame):
    table = frame(agents.review(Replay(new("tetris"), ["hard_drop"] * 2)).rows)
    assert (list(table.columns), list(table.number)) == (["number", "action", "best", "loss"], [1, 2])
