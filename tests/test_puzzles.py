"""Generated puzzles, a teacher's own, and the hints that follow a winning line."""

import datetime
import hashlib
import json
import random

import pytest

from benchmarks.puzzles import simple_player, wins
from nbgames import Replay, agents, puzzles
from nbgames.puzzles import Puzzle, daily, generate
from nbgames.rules import BananaGame, Goal, IllegalActionError, LettersGame, MahjongGame, Placement, TetrisGame
from nbgames.rules.position import saved_facts
from nbgames.session.hints import Hints
from tests.games import each_of_the_five, whole_moves
from tests.own_games import LightsOut

GRADES = range(1, 6)
DIGESTS = {
    "blockdrop": "f13eb4a7aa29",
    "tetris": "b90c60b46f64",
    "banana": "915be92db18c",
    "mahjong": "817e1f29dbcb",
    "letters": "fb54979a994c",
}
GAP = {"board": "###....###", "pieces": "I", "goal": Goal(clear=True, moves=1)}


def by_hints(game):
    hints = Hints()
    while game.status == "playing":
        game.act(hints.move(game))
    return game.status


def can_win(game):
    """By trying everything."""
    return game.status == "won" or any(can_win(Replay(game, [move]).final) for move in whole_moves(game))


@each_of_the_five
def test_each_grade_has_a_solution_and_is_the_same_in_every_release(name):
    made = [generate(name, grade, seed) for grade in GRADES for seed in (1, "class 7b")]
    assert {Replay(each.game, each.solution).final.end_reason for each in made} == {"goal_reached"}
    assert len({each.game.board for each in made}) == len(made)
    facts = [[saved_facts(each.game), [list(move) for move in each.solution]] for each in made]
    assert hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12] == DIGESTS[name]


@each_of_the_five
def test_a_simple_player_wins_most_of_grade_1_and_few_of_grade_5(name):
    easy, hard = (sum(wins(simple_player(s), generate(name, grade, s).game) for s in range(10)) for grade in (1, 5))
    assert (easy >= 6, hard <= 3) == (True, True)


def test_a_puzzle_is_shared_by_its_id():
    fresh = generate("tetris", 2)
    assert generate(f" {fresh.title.upper()}\n") == fresh
    assert generate(generate("tetris", 3, "Class 4 ").title) == generate("tetris", 3, "Class 4")
    assert generate("mahjong", 3, 17) == generate("mahjong-3-17") == generate(MahjongGame, 3, "17")


def test_playing_a_puzzles_game_leaves_the_puzzle_whole():
    puzzle = generate("tetris", 1, 1)
    puzzle.game.act("hard_drop")
    puzzle.solution.clear()
    assert Replay(puzzle.game, puzzle.solution).final.status == "won"


def test_a_day_has_one_puzzle():
    day = daily("tetris", datetime.date(2027, 3, 13))
    assert day.title == "tetris-5-20270313"
    assert day == daily("tetris", " 2027-03-13") == daily("tetris", datetime.datetime(2027, 3, 13, 23, 59))
    assert day != daily("tetris", "2027-03-14")
    days = [datetime.date.today(), daily("mahjong"), datetime.date.today()]
    assert days[1] in (daily("mahjong", days[0]), daily("mahjong", days[2]))


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: generate("chess", 1), ValueError, "'chess' is not a game"),
        (lambda: generate(LightsOut, 1), ValueError, "make one of LightsOut by Puzzle"),
        (lambda: generate("tetris", 6), ValueError, "from 1 to 5"),
        (lambda: generate("tetris-6-1"), ValueError, "from 1 to 5"),
        (lambda: generate("tetris-3-17", 3), TypeError, "give it alone"),
        (lambda: generate("tetris", "easy"), TypeError, "from 1 to 5"),
        (lambda: generate("tetris"), TypeError, "from 1 to 5"),
        (lambda: generate("tetris", 1, "x" * 101), ValueError, "at most 100 characters"),
        (lambda: daily("tetris", "03/04/2027"), ValueError, "write the year first"),
        (lambda: daily("tetris", 20270304), TypeError, "datetime.date"),
        (lambda: Puzzle("tetris"), TypeError, "a puzzle is a rules game"),
        (lambda: Puzzle(TetrisGame()), ValueError, "cannot be won; give it a goal"),
        (lambda: Puzzle(TetrisGame(goal=Goal(moves=3))), ValueError, "cannot be won"),
        (lambda: Puzzle(Replay(TetrisGame(**GAP), ["hard_drop"]).final), ValueError, "over already"),
        (lambda: Puzzle(TetrisGame(**GAP), 3), TypeError, "title is text"),
        (lambda: Puzzle(TetrisGame(**GAP), solution="hard_drop"), TypeError, "a list of actions"),
        (lambda: Puzzle(TetrisGame(**GAP), solution=["left", "hard_drop"]), ValueError, "does not win"),
        (lambda: Puzzle(TetrisGame(**GAP), solution=["left", "fly"]), IllegalActionError, r"solution\[1\]"),
    ],
)
def test_a_bad_puzzle_is_named(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_any_game_that_can_be_won_is_a_puzzle():
    games = [MahjongGame(1), LettersGame(1, spell=["cat"]), LightsOut(1), TetrisGame(1, **GAP)]
    assert [puzzles.Puzzle(game).game for game in games] == games


@each_of_the_five
def test_hints_alone_win_the_hardest_grade(name):
    assert by_hints(generate(name, 5, 1).game) == "won"


@pytest.mark.parametrize(
    "game",
    [
        TetrisGame(1, board="##......##\n##......##", pieces="JIL", goal=Goal(clear=True)),
        TetrisGame(1, pieces="OOOOO", goal=Goal(clear=True, moves=5)),
        TetrisGame(1, board="####.#####\n" * 4, pieces="OI", goal=Goal(lines=4, moves=2)),
        BananaGame(1, board="a12 b12 a12 b12 . . .", pieces=[("single", c, 12) for c in "cde"], goal=Goal(clear=True)),
        MahjongGame(4, tray_size=4, goal=Goal(clear=True)),
        MahjongGame(1, board="b1/b1/b1/d2 d2/b3 d2/b3/b3", tray_size=5, goal=Goal(score=3, moves=3)),
        LettersGame(1, pieces=["IRF", "DNE"], words=["friend"], goal=Goal(words=1, moves=2)),
    ],
    ids=lambda game: game.name,
)
def test_hints_win_a_teachers_board_that_has_no_solution_given(game):
    assert by_hints(game.copy()) == "won"


@pytest.mark.parametrize(("name", "grade"), [("tetris", 2), ("mahjong", 1), ("banana", 1)])
def test_after_any_move_a_hint_finds_a_win_exactly_if_there_is_one(name, grade):
    found = []
    for seed in range(6):
        game = generate(name, grade, seed).game
        for _ in range(5 if name == "mahjong" else 1):
            game.act(random.Random(seed).choice(whole_moves(game)))
        (hints := Hints()).move(game)
        found.append(not hints.dead_end)
        assert found[-1] == can_win(game)
        assert not found[-1] or by_hints(game) == "won"
    assert any(found) or name == "tetris"


def test_a_hint_follows_a_given_solution_and_says_when_none_is_left():
    game = TetrisGame(1, board="###....###\n###....###", pieces="OO", goal=Goal(clear=True, moves=2))
    (hints := Hints()).teach([Placement(0, 5), Placement(0, 3)])
    assert (hints.move(game), hints.dead_end) == (Placement(0, 5), False)
    game.act(Placement(0, 4))
    assert (hints.move(game) in game.placements(), hints.dead_end) == (True, True)


@each_of_the_five
def test_the_built_in_agent_plays_for_the_goal(name):
    assert all(wins(agents.best(name), generate(name, 3, seed).game) for seed in range(3))
