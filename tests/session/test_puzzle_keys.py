"""A file of progress knows a puzzle by a hash of its first position. If one changes, players lose their ticks."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from nbgames import GridGame
from nbgames.puzzles import Puzzle
from nbgames.puzzles.puzzle import keys_of
from nbgames.rules import BananaGame, BlockDropGame, Goal, LettersGame, MahjongGame, TetrisGame
from nbgames.session.progress_store import ProgressStore
from tests.own_games import LightsOut

GOAL = Goal(score=90, moves=5)


class TollTetris(TetrisGame):
    def __init__(self, seed=None, toll=3, **options):
        super().__init__(seed, **options)
        self.toll, self.paid = toll, {"left": [0.5]}


class BareMahjong(MahjongGame):
    pass


class Larder(GridGame):
    """It holds each kind of plain data."""

    rows, columns = 2, 3

    def setup(self, spare=2):
        self.full = {(0, 0), (1, 2), (0, 1)}
        self.names, self.frozen = {"tea", "jam", "rye"}, frozenset({3, 1, 2})
        self.prices = {"tea": 0.1, (0, 1): [1e-7, 2.0, float("inf")], 3: None}
        self.shelves = np.arange(6).reshape(2, 3)
        self.weights, self.open = np.array([0.25, 1.5], np.float32), np.array([True, False])
        self.count, self.spare, self.lucky = np.int64(4), spare, self.random.randrange(100)

    def actions(self):
        return sorted(self.full)

    def apply(self, action):
        self.full.remove(action)
        self.shelves[action] += 1
        if not self.full:
            self.win()

    def cell(self, row, column):
        return "gold" if (row, column) in self.full else None


def played(game, *actions):
    for action in actions:
        game.act(action)
    return game


GAMES = {
    "tetris": lambda: TetrisGame(1, goal=GOAL),
    "tetris, drawn seed": lambda: TetrisGame(board="###....###", pieces="IO", goal=Goal(lines=1, moves=2)),
    "tetris, begun": lambda: played(TetrisGame("text", goal=GOAL), "left", "hard_drop"),
    "blockdrop": lambda: BlockDropGame(2, level=3, goal=GOAL),
    "blockdrop, drawn seed": lambda: BlockDropGame(board="II......II", goal=Goal(clear=True)),
    "banana": lambda: BananaGame(3, goal=GOAL),
    "banana, drawn seed": lambda: BananaGame(board="a24 . . . . . .", pieces=[("pair", "a", 12)], goal=GOAL),
    "mahjong": lambda: MahjongGame(4, goal=Goal(clear=True)),
    "mahjong, no goal": lambda: MahjongGame(4),
    "mahjong, no goal, drawn seed": lambda: MahjongGame(tray_size=5),
    "mahjong, typed": lambda: MahjongGame(board="b1/d2 . d2/b1 b1/d2"),
    "letters": lambda: LettersGame(5, goal=Goal(words=2)),
    "letters, drawn seed": lambda: LettersGame(pieces=["TAC"], words=["act", "cat"], goal=Goal(words=1)),
    "spelling": lambda: LettersGame(6, spell="cat, pond"),
    "spelling, drawn seed": lambda: LettersGame(spell="cat, pond"),
    "subclass": lambda: TollTetris(7, goal=GOAL),
    "subclass, drawn seed": lambda: TollTetris(toll=4, pieces="T", goal=GOAL),
    "bare subclass": lambda: BareMahjong(8),
    "bare subclass, drawn seed": lambda: BareMahjong(),
    "own": lambda: Larder(9),
    "own, drawn seed": lambda: Larder(spare=(1, 2.5)),
    "own, begun": lambda: played(Larder(9), (0, 1)),
    "lights out": lambda: LightsOut(5),
    "lights out, drawn seed": lambda: LightsOut(flips=2),
}
# Each game's key in version 2 of the file, and in version 1. Version 0.2.0 of nbgames gave these.
KEYS = {
    "tetris": ("0cae9d9ab38d6547", "0cae9d9ab38d6547"),
    "tetris, drawn seed": ("1dd6cb0f16e9736a", "1dd6cb0f16e9736a"),
    "tetris, begun": ("825c79a382093491", "825c79a382093491"),
    "blockdrop": ("e8421c0b3ad1563c", "e8421c0b3ad1563c"),
    "blockdrop, drawn seed": ("a2227e706e6b0cc8", "a2227e706e6b0cc8"),
    "banana": ("e70187d678df620c", "e70187d678df620c"),
    "banana, drawn seed": ("7fae76da877096f5", "7fae76da877096f5"),
    "mahjong": ("8c5304755b95a57d", "8c5304755b95a57d"),
    "mahjong, no goal": ("8ba0195714107a8d", "8ba0195714107a8d"),
    "mahjong, no goal, drawn seed": ("3c8efe1173c5566d", "3c8efe1173c5566d"),
    "mahjong, typed": ("01b6f45ba35f00d7", "01b6f45ba35f00d7"),
    "letters": ("7dd4b39eeabaea9d", "7dd4b39eeabaea9d"),
    "letters, drawn seed": ("bf984038aa92fe32", "bf984038aa92fe32"),
    "spelling": ("54002b1913533e9d", "54002b1913533e9d"),
    "spelling, drawn seed": ("d9d42b83d0eac432", "d9d42b83d0eac432"),
    "subclass": ("96cce9405566b414", "2c06d9b409c29154"),
    "subclass, drawn seed": ("9eb12065bf417de7", "ff332d284dfa8621"),
    "bare subclass": ("5bf03f56bc20b85d", "93448dba1541eec9"),
    "bare subclass, drawn seed": ("176ab175cb4b1e0c", "3b89e379e65d234e"),
    "own": ("bb84e4cc3073bbf3", "980e0c6470223df6"),
    "own, drawn seed": ("d2a0d16a51c02fa7", "90a1be7910f7fe8e"),
    "own, begun": ("f05a9ac0b7d8479d", "c75f81d2e40a114e"),
    "lights out": ("03961212a3988c9c", "d0b068931bd51175"),
    "lights out, drawn seed": ("e30ec464eed7222e", "3a2d94b6021c1adb"),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_hand_made_puzzle_keeps_its_key(name):
    assert keys_of(Puzzle(GAMES[name]())) == KEYS[name]


@pytest.mark.parametrize("name", ["tetris", "blockdrop", "banana", "letters, drawn seed", "subclass", "own"])
def test_a_puzzle_that_was_begun_in_an_earlier_release_goes_on(tmp_path, name):
    """Version 0.2.0 wrote the sample after the first legal action in each of these."""
    path = shutil.copy(Path(__file__).parents[1] / "samples" / "progress-2-puzzles.json", tmp_path)
    store, new = ProgressStore(path, lambda: None), GAMES[name]()
    saved = store.load_game(keys_of(Puzzle(new))[0], new).game
    new.act(new.legal_actions()[0])
    assert (type(saved), store.notice) == (type(new), "")
    if "drawn seed" in name:
        assert (saved.board, saved.piece, saved.goal) == (new.board, new.piece, new.goal)
    else:
        assert saved == new
