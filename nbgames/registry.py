"""Which games there are, and where each one's parts are.

A part is stated as `"module:name"` and loaded on first use, so a headless worker never imports a widget library. This
is also the only way by which a lower floor reaches a higher one.
"""

import re
import reprlib
from pkgutil import resolve_name
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """One game. A user's class has the parts of the game that it derives from, which `base` names."""

    name: str
    title: str
    base: str
    rules: str | type
    text: str
    picture: str
    places: str
    widget: str
    agent: str
    judge: str
    env: str
    env_id: str | None = None
    vector_env: str | None = None
    solver: str | None = None
    puzzle: str | None = None
    has_players: bool = False
    has_solver: bool = False  # an author's `hint_moves`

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
        text="rules.tetromino.text:TetrominoText",
        picture="pictures.tetromino.flat:draw",
        places="pictures.tetromino.flat:places",
        widget="widgets.tetromino.blockdrop:BlockDrop3D",
        agent="agents.tetromino.player:play",
        judge="agents.tetromino.player:TetrominoJudge",
        env="envs.tetromino.env:BlockDropEnv",
        env_id="nbgames/BlockDrop-v0",
        solver="agents.tetromino.goals:winning_line",
        puzzle="puzzles.tetromino:make",
        vector_env="envs.tetromino.vector:BlockDropVectorEnv",
    ),
    "tetris": Entry(
        name="tetris",
        title="Tetris",
        base="tetris",
        rules="rules.tetromino.game:TetrisGame",
        text="rules.tetromino.text:TetrominoText",
        picture="pictures.tetromino.flat:draw",
        places="pictures.tetromino.flat:places",
        widget="widgets.tetromino.tetris:Tetris",
        agent="agents.tetromino.player:play",
        judge="agents.tetromino.player:TetrominoJudge",
        env="envs.tetromino.env:TetrisEnv",
        env_id="nbgames/Tetris-v0",
        solver="agents.tetromino.goals:winning_line",
        puzzle="puzzles.tetromino:make",
        vector_env="envs.tetromino.vector:TetrisVectorEnv",
    ),
    "banana": Entry(
        name="banana",
        title="Banana Merge",
        base="banana",
        rules="rules.banana.game:BananaGame",
        text="rules.banana.text:BananaText",
        picture="pictures.banana.flat:draw",
        places="pictures.banana.flat:places",
        widget="widgets.banana.widget:BananaMerge",
        agent="agents.banana.player:play",
        judge="agents.banana.player:BananaJudge",
        env="envs.banana.env:BananaEnv",
        env_id="nbgames/BananaMerge-v0",
        solver="agents.banana.goals:winning_line",
        puzzle="puzzles.banana:make",
        vector_env="envs.banana.vector:BananaVectorEnv",
    ),
    "mahjong": Entry(
        name="mahjong",
        title="Felt Mahjong",
        base="mahjong",
        rules="rules.mahjong.game:MahjongGame",
        text="rules.mahjong.text:MahjongText",
        picture="pictures.mahjong.flat:draw",
        places="pictures.mahjong.flat:places",
        widget="widgets.mahjong.widget:FeltMahjong",
        agent="agents.mahjong.player:play",
        judge="agents.mahjong.player:MahjongJudge",
        env="envs.mahjong.env:MahjongEnv",
        env_id="nbgames/FeltMahjong-v0",
        solver="agents.mahjong.goals:winning_line",
        puzzle="puzzles.mahjong:make",
        vector_env="envs.mahjong.vector:MahjongVectorEnv",
    ),
    "letters": Entry(
        name="letters",
        title="Falling Letters",
        base="letters",
        rules="rules.letters.game:LettersGame",
        text="rules.letters.text:LettersText",
        picture="pictures.letters.flat:draw",
        places="pictures.letters.flat:places",
        widget="widgets.letters.widget:FallingLetters",
        agent="agents.letters:play",
        judge="agents.letters:LettersJudge",
        env="envs.letters.env:LettersEnv",
        env_id="nbgames/FallingLetters-v0",
        solver="agents.letters:winning_line",
        puzzle="puzzles.letters:make",
    ),
}


OWN = Entry(
    name="own",
    title="",
    base="own",
    rules="rules.own.game:GridGame",
    text="rules.own.text:GridText",
    picture="pictures.own.flat:draw",
    places="pictures.own.flat:places",
    widget="widgets.own.widget:GridWidget",
    agent="agents.general:play",
    judge="agents.general:GeneralJudge",
    env="envs.own:GridEnv",
)

BOARD = Entry(
    name="own",
    title="",
    base="own",
    rules="rules.own.board:BoardGame",
    has_players=True,
    text="rules.own.text:BoardText",
    agent="agents.adversarial.player:play",
    judge="agents.adversarial.player:BoardJudge",
    picture="pictures.own.flat:draw",
    widget="widgets.own.board_widget:BoardWidget",
    places="pictures.own.flat:places",
    env="envs.board.env:OpponentEnv",
)

# What a notebook asks of any game or replay.
AS_AGENT = "envs.policies:as_agent"
TO_CAPTIONS = "pictures.captions:Captions"
TO_HTML = "widgets.export.document:to_html"
TO_IMAGE = "pictures:to_image"
TO_PNG = "pictures:png"
WIDGET_OF_GAME = "widgets.game:widget_of"
WIDGET_OF_REPLAY = "widgets.viewers:scrubber_of"
WIDGET_OF_REVIEW = "widgets.viewers:widget_of_review"
WIDGET_OF_TOURNAMENT = "widgets.tournament.widget:TournamentView"

_BY_RULES = {f"nbgames.{entry.rules}": entry for entry in (*GAMES.values(), OWN, BOARD)}
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z\d])|_")
_CLASSIC = "classics."
_defined: dict[str, type] = {}


def load(part: str) -> Any:
    """The class or function that a `"module:name"` stands for."""
    return resolve_name(f"nbgames.{part}")


def define(rules: type) -> None:
    """Make a user's class known by its name, in place of any earlier one. One that wraps another is no new game."""
    if _nearest(rules) is not None and _path(rules) not in _BY_RULES and "__wrapped__" not in vars(rules):
        _defined[_name_of(rules)] = rules


def defined(name: str) -> type | None:
    """The user's class of this name that was defined last, or the classic."""
    if name.startswith(_CLASSIC):
        resolve_name("nbgames.classics")
    return _defined.get(name)


def classics() -> dict[str, Entry]:
    """The entries of `nbgames.classics`, by name."""
    package = resolve_name("nbgames.classics")
    return {(entry := find(getattr(package, name))).name: entry for name in package.__all__}


def find(game: str | type) -> Entry:
    """The entry of a game, by its short name or its rules class. A user's class is also found by its name."""
    if isinstance(game, str) and game in GAMES:
        return GAMES[game]
    rules = _named(game) if isinstance(game, str) else game
    if not isinstance(rules, type) or (base := _nearest(rules)) is None or _BY_RULES.get(_path(rules)) in (OWN, BOARD):
        hint = f"its class, {type(game).__name__}" if _nearest(type(game)) else "a rules class, such as one of your own"
        raise ValueError(f"{reprlib.repr(game)} is not a game; use one of {', '.join(GAMES)}, or {hint}")
    if _path(rules) in _BY_RULES:
        return base
    named = vars(rules).get("name", rules.__name__)
    title = _WORD_START.sub(" ", rules.__name__).strip() if named == rules.__name__ else str(named)
    if base is OWN and callable(getattr(rules, "hint_moves", None)):
        base = base._replace(has_solver=True, agent="agents.solver:play", judge="agents.solver:SolverJudge")
    return base._replace(name=_name_of(rules), title=title, rules=rules, env_id=None, vector_env=None)


def _named(name: str) -> type | None:
    titled = (rules for rules in reversed(_defined.values()) if vars(rules).get("name") == name)
    return defined(name) or next(titled, None) or defined(_CLASSIC + name)


def _name_of(rules: type) -> str:
    """A student's `TicTacToe` and ours must not take each other's place, in a saved game or anywhere else."""
    return _CLASSIC + rules.__name__ if rules.__module__.startswith(f"nbgames.{_CLASSIC}") else rules.__name__


def _path(rules: type) -> str:
    return f"{rules.__module__}:{rules.__name__}"


def _nearest(rules: type) -> Entry | None:
    return next((_BY_RULES[path] for path in map(_path, rules.__mro__) if path in _BY_RULES), None)
