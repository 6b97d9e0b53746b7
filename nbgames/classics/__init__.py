"""Well-known games, each written as [a game of your own](own-games.md) in one short file that you may copy."""

from nbgames.classics.connect_four import ConnectFour
from nbgames.classics.hex import Hex
from nbgames.classics.maze import Maze
from nbgames.classics.minesweeper import Minesweeper
from nbgames.classics.sliding_puzzle import SlidingPuzzle
from nbgames.classics.sokoban import Sokoban
from nbgames.classics.sudoku import Sudoku
from nbgames.classics.tic_tac_toe import TicTacToe

__all__ = ["ConnectFour", "Hex", "Maze", "Minesweeper", "SlidingPuzzle", "Sokoban", "Sudoku", "TicTacToe"]
