"""The environments of BlockDrop 3D and Tetris."""

from functools import cache
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from nbgames.agents.tetromino.measures import FEATURES, features, outcomes
from nbgames.envs.falling import FallingEnv
from nbgames.envs.loading import has_numba, kernels
from nbgames.envs.planes import Parts, one_hot
from nbgames.envs.spaces import Mask, Observation, Spaces, box, coming, coming_space
from nbgames.envs.tetromino.records import FALLING, GAME, HEADROOM, PLACEMENTS, SETTLED, pack_rules
from nbgames.rules.actions import Action, Placement
from nbgames.rules.events import Event
from nbgames.rules.tetromino.game import TetrominoGame, drop_from
from nbgames.rules.tetromino.settings import Settings
from nbgames.rules.tetromino.well import HEIGHT, KINDS, POSES, WIDTH, Piece, Well

_TO_SETTLED = bytes([0] + [SETTLED] * 255)
_UPSIDE_DOWN, _INT8 = (-WIDTH, 1), np.dtype(np.int8)
_WHOLE_NUMBERS = (int, np.int64)
_KIND_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}
_SHAPE_THE_SPACES = ("rows", "columns", "preview", "hold")

_Offer = tuple[Any, Any, Any]


@cache
def _shown(piece: Piece) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """A piece's part of the observation, and a board with nothing but it."""
    board = np.zeros((piece.rows, piece.columns), np.int8)
    for row, column in piece.cells:
        if row >= 0:
            board[row, column] = FALLING
    return np.array([_KIND_NUMBERS[piece.kind], piece.turns, piece.rows - 1 - piece.y, piece.x], np.int8), board


@cache
def _placement_rules(rules: type[TetrominoGame]) -> Any:
    return pack_rules(rules(0), by_key=False)


def _reachable(game: TetrominoGame) -> dict[int, Piece]:
    """Each legal placement's number, and its piece before the drop, by the plain rules."""
    return {game.columns * turns + column: piece for (turns, column), piece in game.offered().items()}


def _in_store(game: TetrominoGame) -> Observation:
    """The coming pieces and the held one, as parts of an observation."""
    seen: Observation = {}
    if game.settings.preview:
        seen["next"] = _KIND_NUMBERS[game.next_piece]
    if game.settings.preview > 1:
        seen["preview"] = np.array([_KIND_NUMBERS[kind] for kind in game.coming], np.int8)
    if game.settings.hold:
        seen["held"] = np.array([_KIND_NUMBERS[game.held] + 1 if game.held else 0, game.can_hold], np.int8)
    return seen


def kernels_follow(settings: Settings) -> bool:
    """Whether the compiled rules can play by these. They keep one coming piece, and no held one."""
    return (settings.rows, settings.columns) == (HEIGHT, WIDTH) and settings.preview <= 1 and not settings.hold


class TetrominoEnv(FallingEnv[TetrominoGame]):
    """The base of `BlockDropEnv` and `TetrisEnv`.

    A placement's number is `columns * turns + column`. With `hold=True`, the last action is `"hold"`.
    """

    feature_names = FEATURES
    _feature_limits = (HEIGHT + HEADROOM, 4 * HEIGHT, 200, 210, 190, 1050, 190, HEIGHT - 1, 5)
    _reset_options = ("board", "pieces", "level", "goal")

    def __init__(
        self, render_mode: str | None = None, *, actions: str = "keys", features: bool = False, **options: Any
    ) -> None:
        super().__init__(render_mode, actions=actions, features=features, **options)
        is_plain = self._by_key and not self._planes and not self._has_goal
        self._plain_keys = dict(enumerate(self._example.controls)) if is_plain else {}
        self._settings = settings = self._example.settings
        # CPython reads every attribute more slowly once there are about 30, which costs a step by key a tenth.
        self._sees_more = settings.preview > 1 or settings.hold
        # Caches of the last well's cells and the last position's placements. Most steps leave the well as it is.
        self._drawn: tuple[Well | None, Any] = (None, None)
        self._listed: tuple[object, _Offer] = (None, (None, None, None))

    @property
    def _is_full_size(self) -> bool:
        """The kernels list placements only in such a well."""
        return (self._settings.rows, self._settings.columns) == (HEIGHT, WIDTH)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        # A fast path: a step by key takes so little time that the calls of `GameEnv.step` would slow it noticeably.
        game = self._game
        key = self._plain_keys.get(action) if type(action) in _WHOLE_NUMBERS else None
        if key is None or game is None or game.end_reason or self._can_succeed or self.render_mode == "human":
            return super().step(action)
        before = game.score
        game.step(key)
        score, over = game.score, game.end_reason is not None
        mask = self._mask(game) if over else self._all_keys.copy()
        info = {"action_mask": mask, "illegal": False, "score": score, "lines": game.lines}
        return self._observe(game), float(score - before), over, False, info

    def _all_placements(self) -> list[Action]:
        settings = self._example.settings
        placements: list[Action] = [
            Placement(turns, column) for turns in range(4) for column in range(settings.columns)
        ]
        return [*placements, "hold"] if settings.hold else placements

    def _check(self, game: TetrominoGame) -> None:
        if game.settings is self._settings:
            return
        for name in _SHAPE_THE_SPACES:
            if (theirs := getattr(game.settings, name)) != (ours := getattr(self._settings, name)):
                raise ValueError(
                    f"this game has {name}={theirs}, and the environment {name}={ours}; give both the same house rules"
                )

    def _spaces(self, example: TetrominoGame) -> Spaces:
        settings = example.settings
        spaces: Spaces = {"board": box(0, FALLING, (settings.rows, settings.columns))}
        spaces["piece"] = box([0, 0, -HEADROOM, 0], [len(KINDS) - 1, 3, settings.rows - 1, settings.columns - 1], (4,))
        if settings.preview:
            spaces["next"] = gymnasium.spaces.Discrete(len(KINDS))
        if settings.preview > 1:
            spaces["preview"] = box(0, len(KINDS) - 1, (settings.preview,))
        if settings.hold:
            spaces["held"] = box(0, [len(KINDS), 1], (2,))
        return spaces

    def _observe(self, game: TetrominoGame) -> Observation:
        (well, settled), (piece, falling) = self._drawn, _shown(game.piece)
        if game.well is not well:
            codes = game.well.codes.translate(_TO_SETTLED)
            settled = np.ndarray(falling.shape, _INT8, codes, len(codes) - WIDTH, _UPSIDE_DOWN).copy()
            self._drawn = game.well, settled
        board = settled + falling if game.end_reason is None else settled.copy()
        if self._sees_more:
            return {"board": board, "piece": piece.copy()} | _in_store(game)
        if self._settings.preview:
            return {"board": board, "piece": piece.copy(), "next": _KIND_NUMBERS[game.next_piece]}
        return {"board": board, "piece": piece.copy()}

    def _goal_spaces(self, example: TetrominoGame) -> Spaces:
        return super()._goal_spaces(example) | coming_space(len(KINDS))

    def _observe_goal(self, game: TetrominoGame) -> Observation:
        kinds = coming(game, 1, lambda piece: [_KIND_NUMBERS[piece["name"]] + 1])
        return super()._observe_goal(game) | {"coming": kinds}

    def _plane_parts(self, seen: Observation) -> tuple[Parts, Parts]:
        rows, columns = seen["board"].shape[1:]
        ranges = range(len(KINDS)), range(4), range(-HEADROOM, rows), range(columns)
        others: Parts = [one_hot(seen["piece"][:, place], values) for place, values in enumerate(ranges)]
        if "next" in seen:
            others.append(one_hot(seen["preview" if "preview" in seen else "next"], range(len(KINDS))))
        if "held" in seen:
            others += [one_hot(seen["held"][:, 0], range(1, len(KINDS) + 1)), seen["held"][:, 1]]
        if "coming" in seen:
            others.append(one_hot(seen["coming"], range(1, len(KINDS) + 1)))
        return [one_hot(seen["board"], (SETTLED, FALLING))], others

    def _info(self, game: TetrominoGame, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self._mask(game), "illegal": illegal, "score": game.score, "lines": game.lines}

    def _offer(self, game: TetrominoGame) -> _Offer:
        """The position as an array of one record, its `drop_from` and its mask, worked out by the compiled code."""
        position, offer = self._listed
        if position != (now := (game.well.bits, game.piece, game.end_reason)):
            kind, turns, x, y = game.piece
            record, compiled = np.empty(1, GAME), kernels("tetromino")
            compiled.load(record, game.well.codes, _KIND_NUMBERS[kind], turns, x, y, game.end_reason is not None)
            compiled.offer(record, _placement_rules(type(game)))
            heights = record["drop_from"]
            self._listed = now, (offer := (record, heights, heights >= 0))
        return offer

    def _place(self, game: TetrominoGame, number: int) -> list[Event] | None:
        if self._settings.hold and self.actions[number] == "hold":
            return game.act("hold") if game.can_hold else None
        if self._entry.name != self.name or not (self._is_full_size and has_numba()):  # a subclass may add to `act`
            return super()._place(game, number)
        y = int(self._offer(game)[1][0, number])
        if y < 0:
            return None
        kind, (turns, column) = game.piece.kind, divmod(number, WIDTH)
        return drop_from(game, Piece(kind, turns, column - POSES[kind][turns].left, y))

    def _placement_mask(self, game: TetrominoGame) -> Mask:
        if self._is_full_size and has_numba():
            mask: Mask = self._offer(game)[2][0].astype(np.int8)
        else:
            mask = np.zeros(4 * game.columns, np.int8)
            mask[list(_reachable(game))] = 1
        return np.append(mask, np.int8(game.can_hold)) if self._settings.hold else mask

    def _features(self, game: TetrominoGame) -> NDArray[np.float32]:
        table = np.zeros((len(self.actions), len(FEATURES)), np.float32)
        if self._is_full_size and has_numba():
            record, _, masks = self._offer(game)
            kernels("tetromino").afterstates(record, masks, table[None, :PLACEMENTS])
        elif pieces := _reachable(game):
            table[list(pieces)] = [values for values, _ in outcomes(game, pieces.values())]
        if self._settings.hold and game.can_hold:
            table[-1] = features(game)  # a hold leaves the well as it is
        return table


class BlockDropEnv(TetrominoEnv):
    """`nbgames/BlockDrop-v0`. It observes `"board"` and `"piece"`, and more only by house rules."""

    name = "blockdrop"


class TetrisEnv(TetrominoEnv):
    """`nbgames/Tetris-v0`. It observes `"board"`, `"piece"` and `"next"`, unless house rules say otherwise."""

    name = "tetris"
