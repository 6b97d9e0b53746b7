"""Which games there are, and where each one's parts are.

A part is stated as `"module:name"` and loaded on first use, so a headless worker never imports a widget library. This
is also the only way by which a lower floor reaches a higher one.
"""

from pkgutil import resolve_name
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """One game. A user's class has the parts of the game that it derives from, which `base` names."""

    name: str
    title: str
    base: str
    rules: str | type
    picture: str
    widget: str
    agent: str
    env: str
    env_id: str | None = None
    vector_env: str | None = None

    def rules_class(self) -> Any:
        return load(self.rules) if isinstance(self.rules, str) else self.rules

    def widget_class(self) -> Any:
        return load(self.widget)


GAMES = {
    "blockdrop": Entry(
        name="blockdrop",
        title="BlockDrop 3D",
        base="blockdrop",
        rules="rules.tetromino.game:BlockDropGame",
        picture="pictures.tetromino.blockdrop:draw",
        widget="widgets.tetromino.blockdrop:BlockDrop3D",
        agent="agents.tetromino.player:play",
        env="envs.tetromino.env:BlockDropEnv",
        env_id="nbgames/BlockDrop-v0",
        vector_env="envs.tetromino.vector:BlockDropVectorEnv",
    ),
    "tetris": Entry(
        name="tetris",
        title="Tetris",
        base="tetris",
        rules="rules.tetromino.game:TetrisGame",
        picture="pictures.tetromino.tetris:draw",
        widget="widgets.tetromino.tetris:Tetris",
        agent="agents.tetromino.player:play",
        env="envs.tetromino.env:TetrisEnv",
        env_id="nbgames/Tetris-v0",
        vector_env="envs.tetromino.vector:TetrisVectorEnv",
    ),
    "banana": Entry(
        name="banana",
        title="Banana Merge",
        base="banana",
        rules="rules.banana.game:BananaGame",
        picture="pictures.banana.flat:draw",
        widget="widgets.banana.widget:BananaMerge",
        agent="agents.banana:play",
        env="envs.banana:BananaEnv",
        env_id="nbgames/BananaMerge-v0",
    ),
    "mahjong": Entry(
        name="mahjong",
        title="Felt Mahjong",
        base="mahjong",
        rules="rules.mahjong.game:MahjongGame",
        picture="pictures.mahjong.flat:draw",
        widget="widgets.mahjong.widget:FeltMahjong",
        agent="agents.mahjong.player:play",
        env="envs.mahjong:MahjongEnv",
        env_id="nbgames/FeltMahjong-v0",
    ),
    "letters": Entry(
        name="letters",
        title="Falling Letters",
        base="letters",
        rules="rules.letters.game:LettersGame",
        picture="pictures.letters.flat:draw",
        widget="widgets.letters.widget:FallingLetters",
        agent="agents.letters:play",
        env="envs.letters:LettersEnv",
        env_id="nbgames/FallingLetters-v0",
    ),
}


def load(part: str) -> Any:
    """The class or function that a `"module:name"` stands for."""
    return resolve_name(f"nbgames.{part}")


def find(name: str) -> Entry:
    """The entry of the game with this short name."""
    if not isinstance(name, str) or name not in GAMES:
        raise ValueError(f"{name!r} is not a game; use one of {', '.join(GAMES)}")
    return GAMES[name]
