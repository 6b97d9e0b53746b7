"""What an author is told."""

import itertools
import random
import time
from collections import defaultdict

import ipycanvas  # noqa: F401  (importing it makes a widget, which must not count as a game's)
import ipywidgets
import numpy as np
import pytest

import nbgames
from nbgames import GridGame, check_game
from nbgames.rules import IllegalActionError, TetrisGame
from tests.games import each_own_game, rules_of
from tests.own.students import Counting, variant
from tests.own_games import SOURCES
from tests.widgets.page import Page

HOOKS = {name: vars(Counting)[name] for name in ("rows", "columns", "setup", "actions", "apply", "cell")}


def without(name, **more):
    return variant(GridGame, **{key: value for key, value in HOOKS.items() if key != name}, **more)


def setting(**attributes):
    return variant(setup=lambda self: (Counting.setup(self), [setattr(self, *pair) for pair in attributes.items()]))


def showing(value):
    return variant(cell=lambda self, row, column: value)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (without("apply"), r"Mine needs def apply\(self, action\)"),
        (without("cell"), r"Mine needs def cell\(self, row, column\)"),
        (without("setup", set_up=Counting.setup), "is 'set_up' meant to be it"),
        (without("setup", __init__=Counting.setup), "has an __init__.*call that method setup"),
        (without("rows"), "Mine needs `rows`"),
        (variant(rows=51), r"Mine\.rows must be at most 50"),
        (variant(columns=[1, 2]), r"Mine\.columns must be a whole number"),
        (variant(apply=lambda self, row, column: None), r"Mine\.apply must be def apply\(self, action\)"),
        (variant(actions=["left"]), r"Mine\.actions must be def actions"),
        (variant(draw=lambda self: None), r"Mine\.draw must be def draw\(self, pen\)"),
        (variant(advance=lambda self: None), r"Mine\.advance hides something"),
        (variant(advance=lambda self, steps: None), r"Mine\.advance hides something"),
        (variant(copy=lambda self: [1]), r"Mine\.copy hides something"),
        (variant(act=lambda self, action: GridGame.act(self, action)), r"Mine\.act hides something"),
        (variant(__slots__=("board",)), "has __slots__"),
        (variant(__init__=lambda self, seed: None, setup=Counting.setup), "has an __init__.*call that method setup"),
        (variant(tick=lambda self: None), "needs tick_ms"),
        (variant(tick_ms=100), r"needs def tick\(self\)"),
        (variant(tick_ms=0.2, tick=lambda self: None), "tick_ms must be from 1 to"),
        (variant(actions=lambda self: None), "is a `return` missing"),
        (variant(actions=lambda self: "left"), "must give a list of moves"),
        (variant(actions=lambda self: [[0, 1]]), r"Mine\.actions\(\): a move is text.*not \[0, 1\], a list"),
        (variant(actions=lambda self: [(0, 0.5)]), r"not 0\.5, a float"),
        (variant(actions=lambda self: itertools.count()), "at most 100,000 moves"),
        (setting(cell=40), r"sets self\.cell, which hides a method"),
        (setting(status="won"), r"call self\.win\(\)"),
        (setting(score="0"), r"setup\(\) sets self\.score to '0', but a score must be a finite number"),
        (setting(rest=(n for n in ())), r"cannot be copied: self\.rest holds"),
        (showing(("gld", "X")), r"Mine\.cell\(0, 0\): 'gld' is not a colour"),
        (showing("#ff00zz"), "'#ff00zz' is not a colour"),
        (showing((300, 0, 0)), r"\(300, 0, 0\) is not a colour"),
        (showing({1}), "is not None, a colour, a label"),
        (showing("x" * 101), "at most 100 characters"),
        (variant(draw=lambda self, pen: pen.circle(1, 1, 0.5, "blu")), "'blu' is not a colour"),
        (variant(draw=lambda self, pen: pen.box(0, 0, 400, 400, "red")), "the pen measures in cells"),
    ],
)
def test_a_mistake_is_named_before_a_widget_is_made(rules, message):
    before = set(ipywidgets.widgets.widget._instances)
    with pytest.raises((TypeError, ValueError), match=message):
        rules(1).widget()
    assert set(ipywidgets.widgets.widget._instances) == before


@pytest.mark.parametrize(
    "name",
    [
        *["board", "target", "name", "lines", "level", "moves", "tick", "draw", "win", "all_actions"],
        *["key", "after", "goal", "_end", "_chance", "hidden_state"],
    ],
)
def test_everyday_names_are_the_authors_own(name):
    rules = variant(setup=lambda self: setattr(self, name, [5]), apply=lambda self, action: None, cell=lambda *_: 1)
    with rules(1).widget() as widget:
        widget.act(widget.hint())
        assert getattr(nbgames.Replay.from_json(widget.replay().to_json()).final, name) == [5]
    assert "Mine" in repr(nbgames.agents.evaluate(nbgames.agents.random(1), rules, [1], 3))


@pytest.mark.parametrize(
    ("value", "face"),
    [
        ("Light Blue", ("#add8e6", "", None)),
        ((255, 136, 0), ("#ff8800", "", None)),
        (["red", 5], ("#ff0000", "5", 5)),
        ((None, "red"), (None, "red", None)),
        ("#", (None, "#", None)),
        (np.int8(0), (None, "0", 0)),
        (1 / 3, (None, "0.33", 1 / 3)),
        (np.True_, ("#ffc933", "", None)),
        (False, None),
        (" ", None),
    ],
)
def test_a_cell_is_read_as_it_was_meant(value, face):
    assert showing(value)(1).view()["cells"][0][0] == face


def test_moves_may_come_as_a_set_or_from_numpy_and_an_illegal_one_lists_the_legal():
    game = variant(actions=lambda self: {tuple(cell) for cell in np.argwhere(np.eye(2))})(1)
    assert repr(game.legal_actions()) == "[(0, 0), (1, 1)]"
    with pytest.raises(IllegalActionError, match=r"use one of \(0, 0\), \(1, 1\)"):
        game.act((0, 1))


def half_done(self, action=None):
    self.board[0][0] += self.random.randrange(1, 9)
    self.board[2][0] = 1


def breaks_later(self, row, column):
    return 1 // (1 - self.board[0][0])


@pytest.mark.parametrize(
    ("members", "line"),
    [
        ({"apply": half_done}, "self.board[2][0] = 1"),
        ({"tick_ms": 50, "tick": half_done, "apply": lambda self, action: None}, "self.board[2][0] = 1"),
        ({"cell": breaks_later}, "return 1 // (1 - self.board[0][0])"),
    ],
    ids=["apply", "tick", "cell"],
)
def test_an_error_shows_the_authors_line_and_leaves_the_game_as_it_was(members, line):
    with variant(**members)(1).widget() as widget:
        page = Page(widget)
        page.send("tap", row=1, column=1)
        page.wait(60)
        assert page.frame["error"]["line"].endswith(line)
        assert (widget.status, widget.snapshot().board) == ("paused", Counting(1).board)
        assert widget.snapshot().random.random() == Counting(1).random.random()


@each_own_game
def test_the_notebooks_games_are_short_and_pass_the_check(name):
    assert len(SOURCES[name].splitlines()) < 50
    assert check_game(rules_of(name)) is None


def test_reading_a_defaultdict_and_a_score_on_the_class_are_no_mistakes():
    class Sparse(Counting):
        score = 100

        def setup(self):
            self.board = defaultdict(lambda: 0) if self.seed == "lambda" else defaultdict(int)

        def apply(self, action):
            self.board[0, 0] += 1
            if self.board[0, 0] == 5:
                self.win()

        def cell(self, row, column):
            return self.board[row, column]

    assert (check_game(Sparse), Sparse().score) == (None, 100)
    with pytest.raises(ValueError, match="a defaultdict whose default is not one of int"):
        Sparse("lambda").to_json()


def test_one_of_the_five_can_be_checked_too():
    assert check_game(variant(TetrisGame), level=2) is None


OUTSIDE = []


def moves_and_more(self):
    self.board[1][1] += 1
    return ["add"]


def refills_the_class(self):
    Counting.setup(self)
    self.shared.clear()


def on_the_class(self, action):
    self.shared.append(1)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (setting(player=object()), r"cannot be saved: self\.player holds"),
        (
            variant(setup=lambda self: setattr(self, "board", [[random.random()] * 3, [0] * 3])),
            r"setup\(\) draws from the global",
        ),
        (
            variant(apply=lambda self, action: setattr(self, "x", np.random.rand())),
            r"apply\(\) or tick\(\) draws from the global",
        ),
        (variant(tick_ms=9, tick=lambda self: random.random()), r"tick\(\) draws from the global"),
        (variant(apply=lambda self, action: setattr(self, "x", time.perf_counter_ns())), "two different games"),
        (variant(actions=moves_and_more), r"actions\(\) changes the game"),
        (variant(cell=lambda self, row, column: self.random.randrange(9)), r"caption\(\) changes the game"),
        (variant(apply=lambda self, action: OUTSIDE.append(1), cell=lambda *_: len(OUTSIDE)), "changes its copies too"),
        (variant(setup=lambda self: setattr(self, "board", [[0] * 3] * 2)), "one and the same list"),
        (
            variant(shared=[], setup=refills_the_class, apply=on_the_class),
            r"Mine\.apply\(\) changes shared, which is on the class",
        ),
        (variant(__init__=lambda self, size=4: GridGame.__init__(self)), "loses its seed"),
        (
            variant(apply=lambda self, action: setattr(self, "win", True)),
            r"apply\(\) sets self\.win = True; to end the game, call self\.win\(\)",
        ),
        (variant(actions=lambda self: []), "is over before its first move"),
        (variant(TetrisGame, act=lambda self, action: setattr(self, "log", object())), r"self\.log holds"),
        (variant(TetrisGame, act=lambda self, action: setattr(self, "status", "won")), "does not end a game"),
        (variant(all_actions=["add"]), r"all_actions lacks the legal move \(1, 1\)"),
    ],
)
def test_the_check_says_what_is_wrong(rules, message):
    with pytest.raises(ValueError, match=message):
        check_game(rules)


def test_the_check_gives_the_moves_that_lead_to_an_authors_error():
    with pytest.raises(ZeroDivisionError) as caught:
        check_game(variant(cell=breaks_later, actions=lambda self: ["add"]))
    assert caught.value.__notes__ == ["check_game found this in Mine(seed=0), after the moves ['add']."]


def test_the_check_asks_about_a_label_that_is_nearly_a_colour():
    with pytest.warns(UserWarning, match="shows 'purpel' as a label; is the colour 'purple' meant"):
        check_game(variant(showing("purpel"), apply=lambda self, action: self.win()))
