"""What a file of progress knows a puzzle by."""

import json
import time
from collections import namedtuple
from pathlib import Path

import pytest

from nbgames import GridGame, Puzzles
from nbgames.puzzles import Puzzle
from nbgames.puzzles.puzzle import keys_of
from nbgames.rules import BananaGame, Goal, LettersGame, MahjongGame, TetrisGame
from tests.own_games import LightsOut
from tests.widgets.boxes import ask

TICKS = ["628ebc44594c0952#2", "3a2d94b6021c1adb", "d0b068931bd51175"]  # as 0.1.0 wrote them
Walls = namedtuple("Walls", "columns")


class Corridor(GridGame):
    """Its walls come from a file or a named tuple, and its colour by chance."""

    rows, columns = 1, 5

    def setup(self, level):
        self.walls = list(level.columns if isinstance(level, Walls) else map(int, Path(level).read_text()))
        self.color, self.began = self.random.choice(["red", "blue", "gold"]), time.perf_counter_ns()

    def actions(self):
        return [(0, column) for column in self.walls]

    def apply(self, action):
        self.walls.remove(action[1])
        if not self.walls:
            self.win()

    def cell(self, row, column):
        return self.color if column in self.walls else None


def test_a_puzzle_is_known_by_all_that_its_author_gave_and_by_nothing_that_was_drawn():
    goal = Goal(score=9)

    def keys():
        games = [
            *(TetrisGame(pieces=pieces, goal=goal) for pieces in ("", "I", "T", "OI", "TI")),
            *(TetrisGame(seed, goal=goal) for seed in (1, 2)),
            *(BananaGame(pieces=pieces, goal=goal) for pieces in ([], [("pair", "a", 12)], [("pair", "b", 24)])),
            BananaGame(board="a24 . . . . . .", goal=goal),
            *(MahjongGame(**options) for options in ({}, {"time_limit": 5}, {"tray_size": 5}, {"board": "b1 b1 b1"})),
            *(LettersGame(pieces=[piece], goal=goal) for piece in ("TAC", "NUS")),
            LettersGame(pieces=["TAC"], words=["act"], goal=goal),
            *(LettersGame(spell=words) for words in ("cat, pond", "cat, twig")),
            *(LightsOut(flips=flips) for flips in (2, 3)),
        ]
        return [keys_of(Puzzle(game))[0] for game in games]

    assert keys() == keys()
    assert len(set(keys())) == len(keys())


@pytest.mark.parametrize("kind", ["path", "named tuple"])
def test_own_games_that_differ_only_in_position_keep_their_own_ticks_and_boards(opened, tmp_path, kind):
    def level(walls):
        (file := tmp_path / walls).write_text(walls)
        return Corridor(level=Walls(tuple(map(int, walls))) if kind == "named tuple" else file)

    course = opened(Puzzles, [level("0"), level("12"), level("34")], save=(path := tmp_path / "progress.json"))
    course.game.act((0, 0))
    ask(course, "next")
    course.game.act((0, 1))
    course = opened(Puzzles, [level("12"), level("34"), level("0")], save=path)
    assert (course.solved, course.game.snapshot().walls) == ([2], [2])
    ask(course, "next")
    assert course.game.snapshot().walls == [3, 4]


def test_a_level_file_that_is_edited_is_another_puzzle(opened, tmp_path):
    def course(walls):
        (tmp_path / "level.txt").write_text(walls)
        return opened(Puzzles, [Corridor(level=str(tmp_path / "level.txt"))], save=tmp_path / "progress.json")

    course("0").game.act((0, 0))
    assert (course("1").solved, course("0").solved) == ([], [0])


def test_ticks_of_version_1_stay_with_the_puzzles_that_they_were_for(opened, tmp_path):
    old = {"format": "nbgames-progress", "version": 1, "best": {}, "place": {}, "games": {}}
    (path := tmp_path / "progress.json").write_text(json.dumps(old | {"solved": TICKS}))
    made = [Corridor(level=Walls((0,))), Corridor(level=Walls((1,))), LightsOut(flips=2), LightsOut(5)]
    assert opened(Puzzles, made, save=path).solved == [1, 2, 3]
    assert opened(Puzzles, made[::-1], save=path).solved == [0, 1, 2]
