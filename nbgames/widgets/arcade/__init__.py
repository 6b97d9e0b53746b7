"""The gallery that shows one game at a time."""

from nbgames.widgets.arcade.widget import Arcade

__all__ = ["Arcade"]
