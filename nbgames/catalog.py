"""The table of games. It holds names only, so that reading it imports nothing heavy."""

from importlib import import_module
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """One game: its short name, its title, its two classes and its Gymnasium id."""

    name: str
    title: str
    rules: str
    widget: str
    env_id: str

    def rules_class(self) -> Any:
        return getattr(import_module("nbgames.rules"), self.rules)

    def widget_class(self) -> Any:
        return getattr(import_module(f"nbgames.widgets.{self.name}"), self.widget)


GAMES = {
    entry.name: entry
    for entry in (
        Entry("blockdrop", "BlockDrop 3D", "BlockDropGame", "BlockDrop3D", "nbgames/BlockDrop-v0"),
        Entry("tetris", "Tetris", "TetrisGame", "Tetris", "nbgames/Tetris-v0"),
        Entry("banana", "Banana Merge", "BananaGame", "BananaMerge", "nbgames/BananaMerge-v0"),
        Entry("mahjong", "Felt Mahjong", "MahjongGame", "FeltMahjong", "nbgames/FeltMahjong-v0"),
        Entry("letters", "Falling Letters", "LettersGame", "FallingLetters", "nbgames/FallingLetters-v0"),
    )
}


def find(name: str) -> Entry:
    """The entry of the game with this short name."""
    if not isinstance(name, str) or name not in GAMES:
        raise ValueError(f"{name!r} is not a game; use one of {', '.join(GAMES)}")
    return GAMES[name]
