"""A game's past: undo, redo, replays and their files. One record of steps serves them all."""

from nbgames.history.moves import WholeMove
from nbgames.history.replay import Replay
from nbgames.history.undo import History

__all__ = ["History", "Replay", "WholeMove"]
