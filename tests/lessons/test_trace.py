"""The record of a search, and what its view sends."""

import io

import pytest
from PIL import Image

from nbgames import Tetris
from nbgames.classics import TicTacToe
from nbgames.lessons import SearchTrace
from nbgames.lessons import trace as module
from nbgames.pictures import uncovered
from nbgames.rules import MahjongGame, TetrisGame
from tests.board_games import Nim
from tests.games import GRID_GAMES, a_move, each_game, finish, new


def after(game, action):
    game = game.copy()
    game.act(action)
    return game


@pytest.fixture
def trace():
    trace = SearchTrace()
    yield trace
    if trace._view is not None:
        trace._view.close()


def tree_of(trace):
    trace._repr_mimebundle_()
    return trace._view.tree


def test_a_parent_is_a_number_a_visited_game_or_a_copy_of_one(trace):
    start = TetrisGame(1)
    left = after(start, "left")
    assert trace  # also while it is empty
    root = trace.visit(start)
    trace.visit(left, start, "left")
    trace.visit(after(start, "right"), root, 0.5)
    trace.visit(after(left, "right"), left.copy(), None)
    trace.visit(after(start, "rotate"), start)  # the very game, though an equal one was visited later
    tree = tree_of(trace)
    assert (tree["parents"], tree["depths"], len(trace)) == ([0, 1, 1, 2, 1], [0, 1, 1, 2, 1], 5)
    assert tree["columns"] == [1, 0, 1, 0, 2]
    assert tree["notes"] == ["", "left", "0.5", "", ""]
    assert tree["kinds"] == ["new", "new", "new", "repeat", "new"]


def test_it_knows_who_is_to_move_who_has_won_and_a_tie(trace):
    start = Nim(0, sticks=2)
    tied = start.copy()
    tied.tie()
    for game in start, start.after(2), start.after(1), start.after(1).after(1), tied:
        trace.visit(game)
    tree = tree_of(trace)
    assert tree["kinds"] == ["new", "red won", "new", "blue won", "tied"]
    assert tree["movers"] == ["red", "", "blue", "", ""]
    assert len({tree["colors"][kind] for kind in tree["kinds"]}) == 4


def test_a_board_with_another_player_to_move_is_a_new_position_whatever_its_key(trace):
    class Board(TicTacToe):
        def key(self):
            return self.squares

    game = Board(0)
    trace.visit(game)
    game.player = "O"
    trace.visit(game)
    assert tree_of(trace)["kinds"] == ["new", "new"]


def test_a_search_that_plays_on_one_game_keeps_each_position(trace):
    game = MahjongGame(0, board="b1/b1/b1", time_limit=None)
    trace.visit(game)
    while game.status == "playing":
        game.act(game.legal_actions()[0])
        trace.visit(game, game)
    assert (tree_of(trace)["parents"], tree_of(trace)["kinds"]) == ([0, 1, 2, 3], ["new", "new", "new", "won"])


@each_game
def test_the_page_gets_the_picture_that_it_asks_for_and_a_file_keeps_a_still(trace, name):
    game, sent = new(name), []
    trace.visit(game)
    trace.visit(after(game, a_move(game)), game)
    data, _ = trace._repr_mimebundle_()
    assert (data["text/plain"], data["image/png"][:4]) == ("<SearchTrace: 2 nodes>", b"\x89PNG")
    trace._view.send = lambda *message: sent.append(message)
    for n, number in enumerate((1, 0, 3, "1", None)):
        trace._view._handle_custom_msg({"type": "picture", "view": "v", "n": n, "number": number}, [])
    trace._view._handle_custom_msg(None, [])
    assert [(answer["n"], len(buffers)) for answer, buffers in sent] == [(0, 1), (1, 0), (2, 0), (3, 0), (4, 0)]
    assert Image.open(io.BytesIO(sent[0][1][0])).tobytes() == game.to_image().tobytes()


@each_game
def test_no_end_card_hides_a_node(name):
    finish(game := new(name))
    assert uncovered(new(name)).tobytes() == new(name).to_image().tobytes()
    assert (uncovered(game).tobytes() == game.to_image().tobytes()) == (name in GRID_GAMES)  # those have no card


def test_past_its_limit_it_only_counts_and_says_so(trace, monkeypatch):
    monkeypatch.setattr(module, "MAX_NODES", 3)
    game, parent = TetrisGame(1), None
    for _ in range(5):
        parent = trace.visit(game, parent, "x" * 500)
    assert repr(trace) == "<SearchTrace: 5 nodes, of which the first 3 are kept>"
    assert (tree_of(trace)["visits"], tree_of(trace)["notes"]) == (5, ["x" * 199 + "…"] * 3)


def test_a_mistaken_visit_is_refused_with_the_cause_and_adds_nothing(trace):
    game = TetrisGame(1)
    with Tetris(1) as widget, pytest.raises(TypeError, match=r"a rules game, such as a widget's snapshot\(\)"):
        trace.visit(widget)
    with pytest.raises(ValueError, match="the parent has not been visited"):
        trace.visit(after(game, "left"), game)
    with pytest.raises(ValueError, match="no visit to this trace has returned 0; a root's parent is None"):
        trace.visit(game, 0)
    with pytest.raises(TypeError, match="a parent that is no rules game must be a whole number, not 'left'"):
        trace.visit(game, "left")
    assert tree_of(trace)["visits"] == 0
