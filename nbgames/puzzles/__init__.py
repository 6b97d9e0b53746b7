"""Games that are known to be winnable: endless graded ones for each of the five, and a teacher's own."""

from nbgames.puzzles.generating import daily, generate
from nbgames.puzzles.puzzle import Puzzle

__all__ = ["Puzzle", "daily", "generate"]
