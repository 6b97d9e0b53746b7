"""`Puzzles`, the arcade's ladders, and what a game shows of a goal or a list to spell."""

from datetime import date
from types import SimpleNamespace

import ipycanvas  # noqa: F401 (it makes one widget of its own, for good)
import ipywidgets
import pytest

import nbgames
from nbgames.puzzles import Puzzle, daily, generate
from nbgames.rules import Goal, LettersGame, MahjongGame, TetrisGame
from tests.games import each_of_the_five
from tests.own_games import LightsOut
from tests.widgets.boxes import ask, solve
from tests.widgets.page import Page


def gap(title="", **more):
    return Puzzle(TetrisGame(board="###....###", pieces="I", goal=Goal(lines=1, moves=1), **more), title)


def test_puzzles_are_played_in_turn_with_ticks_retry_and_next(opened):
    instances = set(ipywidgets.widgets.widget._instances)
    course = opened(nbgames.Puzzles, iter([gap("<b>One</b>"), generate("mahjong", 1, 1), LightsOut(1)]))
    first, page = course.game, Page(course.game)
    page.press("left", "hard_drop")
    assert (first.status, course.solved, page.frame["next"]) == ("lost", [], False)
    ask(course, "retry")
    page.press("hard_drop")
    assert (course.solved, page.frame["next"]) == ([0], True)
    page.press("next_puzzle")
    assert (first.comm, course.game.snapshot().name, course.children[1]) == (None, "mahjong", course.game)
    ask(course, "next")
    assert isinstance(course.game.snapshot(), LightsOut)
    ask(course, "next")  # round to the first that is unsolved
    solve(course.game)
    strip = course._header.state["strip"]
    assert (strip["titles"], strip["solved"], strip["index"]) == (["<b>One</b>", "mahjong-1-1", ""], [0, 1], 1)
    course.close()
    assert set(ipywidgets.widgets.widget._instances) == instances


def test_a_puzzle_that_is_left_waits_and_one_with_no_seed_restarts_as_it_was(opened):
    course = opened(nbgames.Puzzles, [MahjongGame(), gap()])
    start = course.game.snapshot()
    course.game.act(course.game.legal_actions()[0])
    left = course.game.snapshot()
    ask(course, "choose", index=1)
    ask(course, "choose", index=0)
    assert (course.game.snapshot(), course.game.status) == (left, "paused")
    ask(course, "retry")
    assert course.game.snapshot() == start


def test_a_second_press_of_next_that_was_on_its_way_is_dropped(opened):
    course = opened(nbgames.Puzzles, [gap(), gap(), gap()])
    for _ in range(2):
        ask(course, "next", index=0)
    assert course._header.state["strip"]["index"] == 1


def test_puzzles_open_on_the_one_that_was_left_and_mark_those_begun(opened, tmp_path):
    def reopened(order=1):
        course = opened(nbgames.Puzzles, made[::order], save=tmp_path / "progress.json")
        return course, *(course._header.state["strip"][name] for name in ("index", "begun"))

    made = [generate("banana", 1, seed) for seed in range(4)]
    course, *_ = reopened()
    course.game.act(course.game.legal_actions()[0])
    ask(course, "next")
    Page(course.game).send("focus")  # only looked at
    ask(course, "next")
    assert course._header.state["strip"]["begun"] == [0]
    assert (reopened()[1:], reopened(-1)[1:]) == ((2, [0]), (1, [3]))
    solve(course.game)
    assert reopened()[1:] == (3, [0])
    ask(course, "choose", index=0)
    ask(course, "retry")
    assert reopened()[1:] == (0, [])


def test_todays_puzzle_has_a_date_and_a_streak(opened, monkeypatch):
    today = SimpleNamespace()
    monkeypatch.setattr("nbgames.widgets.arcade.widget.date", SimpleNamespace(today=lambda: today.date))
    arcade, seen = None, []
    for day in (date(2026, 12, 31), date(2027, 1, 1), date(2027, 1, 3)):
        today.date = day
        arcade = arcade or opened(nbgames.Arcade, "banana")
        ask(arcade, "mode", mode="today")
        strip = arcade._header.state["strip"]
        for action in daily("banana", day).solution:
            arcade.game.act(action)
        seen.append((*strip["titles"], strip["streak"], Page(arcade.game).frame["result"]["remark"]))
    assert seen == [
        ("Thursday 31 December", "Solve it to start a streak", "Streak: 1 day"),
        ("Friday 1 January", "Streak: 1 day", "Streak: 2 days"),
        ("Sunday 3 January", "Solve it to start a streak", "Streak: 1 day"),
    ]


def test_equal_puzzles_are_ticked_apart(opened):
    course = opened(nbgames.Puzzles, [gap(), gap()])
    course.game.act("hard_drop")
    assert course.solved == [0]


def test_a_counted_piece_waits_for_the_player_in_a_puzzle_alone(opened, make):
    sprint = Puzzle(TetrisGame(1, goal=Goal(lines=40)))
    games = [opened(nbgames.Puzzles, [each]).game for each in (gap(), sprint)]
    for game in [*games, make("tetris", goal=Goal(lines=1, moves=1))]:
        page = Page(game)
        page.press("left")
        page.wait(2000)
        assert (game.snapshot().piece.y == 18) == (game is games[0])


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ([], ValueError, "at least one"),
        ("tetris", TypeError, "a list of puzzles"),
        ([gap(), TetrisGame()], ValueError, r"puzzles\[1\]: this TetrisGame cannot be won"),
        (iter(gap, None), ValueError, "at most 500 puzzles"),
    ],
)
def test_bad_puzzles_are_named(given, error, message):
    with pytest.raises(error, match=message):
        nbgames.Puzzles(given)


@each_of_the_five
def test_the_arcade_has_a_ladder_and_todays_puzzle(opened, name):
    arcade = opened(nbgames.Arcade, name)
    free = arcade.game
    ask(arcade, "mode", mode="ladder")
    assert (arcade.game.snapshot(), free.status) == (generate(name, 1, 1).game, "paused")
    assert Page(arcade.game).frame["goal"]["text"] == arcade.game.snapshot().view()["goal"]["text"]
    solve(arcade.game)
    ask(arcade, "choose", index=24)
    assert arcade.game.snapshot().seed == f"{name}-5-5"
    days = [daily(name), ask(arcade, "mode", mode="today"), daily(name)]
    assert arcade.game.snapshot() in (days[0].game, days[2].game)
    assert arcade._header.state["climbed"] == 1
    assert arcade.start(name) is free


def test_an_own_game_has_only_free_play(opened):
    arcade = opened(nbgames.Arcade, LightsOut)
    ask(arcade, "game", name="tetris")
    ask(arcade, "mode", mode="ladder")
    ask(arcade, "game", name="LightsOut")
    assert (type(arcade.game.snapshot()), arcade._header.state["mode"]) == (LightsOut, None)


def test_a_hint_says_when_it_finds_no_win(make):
    game = make("tetris", board="###....###", pieces="OI", goal=Goal(clear=True, moves=2))
    page = Page(game)
    page.press("hint")
    assert "no way to win" in page.frame["advice"]
    page.press("hard_drop")
    assert page.frame["advice"] == ""


def test_a_list_is_ticked_off_and_hidden_words_stay_in_the_kernel(make):
    game = make("letters", spell=["cat", "pond", "twig"])
    page = Page(game, reducedMotion=True)
    game.act(game.hint())
    assert page.frame["picture"]["practice"] == [["CAT", "done"], ["POND", "now"], ["TWIG", "open"]]
    page.press("hide_words")
    assert page.frame["picture"]["practice"] == [["CAT", "done"], ["____", "now"], ["____", "open"]]
    assert ("POND" in str(page.frame), "TWIG" in str(page.frame), game.to_spell) == (False, False, ["POND", "TWIG"])


def test_the_rule_card_says_that_a_list_is_in_use(make):
    assert Page(make("letters", words="cat, hat")).frame["picture"]["rule"][1] == "Only the 2 words of a list count."


def test_settings_carry_over_to_the_next_puzzle_of_a_game(opened):
    course = opened(nbgames.Puzzles, [LettersGame(spell=["cat"]), gap(), LettersGame(spell=["dog"])])
    course.game.hide_words, course.game.keymap = True, {"left": "a"}
    ask(course, "next")
    ask(course, "next")
    assert (course.game.hide_words, list(course.game.keymap["left"])) == (True, ["a"])


class Hoarder(nbgames.GridGame):
    """Its attributes have the names of ours."""

    rows, columns = 1, 2

    def setup(self):
        self.key, self.describe, self.target, self.after, self.goal = 1, "brass", (0, 1), [], "the door"
        self.board, self.name = [0, 0], "Ann"

    def actions(self):
        return [(0, column) for column in range(2) if not self.board[column]]

    def apply(self, action):
        self.board[action[1]] = self.key
        if all(self.board):
            self.win()

    def cell(self, row, column):
        return "gold" if self.board[column] else None


def test_an_authors_names_disturb_neither_a_puzzle_nor_the_arcade_nor_saving(opened, tmp_path):
    path = tmp_path / "progress.json"
    for kind, given in (nbgames.Arcade, Hoarder), (nbgames.Puzzles, [Hoarder(), gap()]):
        opened(kind, given, save=path).game.act((0, 0))
        box = opened(kind, given, save=path)
        assert (box.game.snapshot().board, box._header.state["notice"]) == ([1, 0], "")
    box.game.act((0, 1))
    ask(box, "next")
    assert (box.solved, box.game.snapshot().name) == ([0], "tetris")
