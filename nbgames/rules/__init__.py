"""The games' rules in plain Python: no widgets, no wall clock, no threads."""

from nbgames.rules.actions import Drop, Pick, Placement, Smash, TilePlacement, TileTuck, Tuck
from nbgames.rules.banana.game import BananaGame, Merged, Shuffled, Smashed
from nbgames.rules.errors import BoardError, FormatError, IllegalActionError
from nbgames.rules.events import Event, Fell, GameOver, GarbageRose, Held, LevelUp, Locked, RowsCleared
from nbgames.rules.game import Game
from nbgames.rules.goals import Goal
from nbgames.rules.letters.game import LettersGame, WordMissed, WordSpelled
from nbgames.rules.letters.wordlists import read_words
from nbgames.rules.mahjong.game import MahjongGame, Matched, Picked, Tile
from nbgames.rules.saving import from_json
from nbgames.rules.tetromino.game import BlockDropGame, TetrisGame

__all__ = [
    "BananaGame",
    "BlockDropGame",
    "BoardError",
    "Drop",
    "Event",
    "Fell",
    "FormatError",
    "Game",
    "GameOver",
    "GarbageRose",
    "Goal",
    "Held",
    "IllegalActionError",
    "LettersGame",
    "LevelUp",
    "Locked",
    "MahjongGame",
    "Matched",
    "Merged",
    "Pick",
    "Picked",
    "Placement",
    "RowsCleared",
    "Shuffled",
    "Smash",
    "Smashed",
    "TetrisGame",
    "Tile",
    "TilePlacement",
    "TileTuck",
    "Tuck",
    "WordMissed",
    "WordSpelled",
    "from_json",
    "read_words",
]
