"""The environments of BlockDrop 3D and Tetris."""

from functools import cache
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from nbgames.agents.tetromino.measures import FEATURES, outcomes
from nbgames.envs.falling import FallingEnv
from nbgames.envs.loading import has_numba, kernels
from nbgames.envs.planes import Parts, one_hot
from nbgames.envs.spaces import Mask, Observation, Spaces, box, coming, coming_space
from nbgames.envs.tetromino.records import FALLING, GAME, HEADROOM, SETTLED, pack_rules
from nbgames.rules.actions import Action, Placement
from nbgames.rules.events import Event
from nbgames.rules.tetromino.game import TetrominoGame, drop_from
from nbgames.rules.tetromino.well import HEIGHT, KINDS, POSES, WIDTH, Piece, Well

_TO_SETTLED = bytes([0] + [SETTLED] * 255)
_SHAPE, _UPSIDE_DOWN, _INT8 = (HEIGHT, WIDTH), (-WIDTH, 1), np.dtype(np.int8)
_WHOLE_NUMBERS = (int, np.int64)
_KIND_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}


@cache
def _shown(piece: Piece) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """A piece's part of the observation, and a board with nothing but it."""
    board = np.zeros((HEIGHT, WIDTH), np.int8)
    for row, column in piece.cells:
        if row >= 0:
            board[row, column] = FALLING
    return np.array([_KIND_NUMBERS[piece.kind], piece.turns, HEIGHT - 1 - piece.y, piece.x], np.int8), board


@cache
def _placement_rules(rules: type[TetrominoGame]) -> Any:
    return pack_rules(rules(0), by_key=False)


def _reachable(game: TetrominoGame) -> dict[int, Piece]:
    """Each legal placement's number, and its piece before the drop, by the plain rules."""
    return {WIDTH * turns + column: piece for (turns, column), piece in game.offered().items()}


class TetrominoEnv(FallingEnv[TetrominoGame]):
    """The base of `BlockDropEnv` and `TetrisEnv`. A placement's number is `10 * turns + column`."""

    feature_names = FEATURES
    _feature_limits = (HEIGHT + HEADROOM, 4 * HEIGHT, 200, 210, 190, 1050, 190, HEIGHT - 1, 5)
    _reset_options = ("board", "pieces", "level", "goal")

    def __init__(
        self, render_mode: str | None = None, *, actions: str = "keys", features: bool = False, **options: Any
    ) -> None:
        super().__init__(render_mode, actions=actions, features=features, **options)
        is_plain = self._by_key and not self._planes and not self._has_goal
        self._plain_keys = dict(enumerate(self._example.controls)) if is_plain else {}
        self._has_preview = self._example.settings.preview
        # Caches of the last well's cells and the last position's placements. Most steps leave the well as it is.
        self._drawn: tuple[Well | None, Any] = (None, None)
        self._listed: tuple[object, Any, Any] = (None, None, None)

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
        return [Placement(turns, column) for turns in range(4) for column in range(WIDTH)]

    def _spaces(self, example: TetrominoGame) -> Spaces:
        spaces: Spaces = {"board": box(0, FALLING, (HEIGHT, WIDTH))}
        spaces["piece"] = box([0, 0, -HEADROOM, 0], [len(KINDS) - 1, 3, HEIGHT - 1, WIDTH - 1], (4,))
        if example.settings.preview:
            spaces["next"] = gymnasium.spaces.Discrete(len(KINDS))
        return spaces

    def _observe(self, game: TetrominoGame) -> Observation:
        well, settled = self._drawn
        if game.well is not well:
            codes = game.well.codes.translate(_TO_SETTLED)
            settled = np.ndarray(_SHAPE, _INT8, codes, len(codes) - WIDTH, _UPSIDE_DOWN).copy()
            self._drawn = game.well, settled
        piece, falling = _shown(game.piece)
        board = settled + falling if game.end_reason is None else settled.copy()
        if self._has_preview:
            return {"board": board, "piece": piece.copy(), "next": _KIND_NUMBERS[game.next_piece]}
        return {"board": board, "piece": piece.copy()}

    def _goal_spaces(self, example: TetrominoGame) -> Spaces:
        return super()._goal_spaces(example) | coming_space(len(KINDS))

    def _observe_goal(self, game: TetrominoGame) -> Observation:
        kinds = coming(game, 1, lambda piece: [_KIND_NUMBERS[piece["name"]] + 1])
        return super()._observe_goal(game) | {"coming": kinds}

    def _plane_parts(self, seen: Observation) -> tuple[Parts, Parts]:
        ranges = range(len(KINDS)), range(4), range(-HEADROOM, HEIGHT), range(WIDTH)
        others: Parts = [one_hot(seen["piece"][:, place], values) for place, values in enumerate(ranges)]
        if "next" in seen:
            others.append(one_hot(seen["next"], range(len(KINDS))))
        if "coming" in seen:
            others.append(one_hot(seen["coming"], range(1, len(KINDS) + 1)))
        return [one_hot(seen["board"], (SETTLED, FALLING))], others

    def _info(self, game: TetrominoGame, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self._mask(game), "illegal": illegal, "score": game.score, "lines": game.lines}

    def _offer(self, game: TetrominoGame) -> tuple[Any, NDArray[np.int8]]:
        """The position as an array of one record, and its `drop_from`, worked out by the compiled code."""
        position, record, heights = self._listed
        if position != (now := (game.well.bits, game.piece, game.end_reason)):
            kind, turns, x, y = game.piece
            record, compiled = np.empty(1, GAME), kernels("tetromino")
            compiled.load(record, game.well.codes, _KIND_NUMBERS[kind], turns, x, y, game.end_reason is not None)
            compiled.offer(record, _placement_rules(type(game)))
            heights = record["drop_from"]
            self._listed = now, record, heights
        return record, heights

    def _place(self, game: TetrominoGame, number: int) -> list[Event] | None:
        if self._entry.name != self.name or not has_numba():  # a user's subclass may add to `act`
            return super()._place(game, number)
        y = int(self._offer(game)[1][0, number])
        if y < 0:
            return None
        kind, (turns, column) = game.piece.kind, divmod(number, WIDTH)
        return drop_from(game, Piece(kind, turns, column - POSES[kind][turns].left, y))

    def _placement_mask(self, game: TetrominoGame) -> Mask:
        if not has_numba():
            return np.isin(np.arange(len(self.actions)), list(_reachable(game))).view(np.int8)
        mask: Mask = (self._offer(game)[1][0] >= 0).view(np.int8)
        return mask

    def _features(self, game: TetrominoGame) -> NDArray[np.float32]:
        table = np.zeros((len(self.actions), len(FEATURES)), np.float32)
        if has_numba():
            record, heights = self._offer(game)
            kernels("tetromino").afterstates(record, heights >= 0, table[None])
        elif pieces := _reachable(game):
            table[list(pieces)] = [values for values, _ in outcomes(game, pieces.values())]
        return table


class BlockDropEnv(TetrominoEnv):
    """`nbgames/BlockDrop-v0`. It observes `"board"` and `"piece"`; the game has no preview."""

    name = "blockdrop"


class TetrisEnv(TetrominoEnv):
    """`nbgames/Tetris-v0`. It observes `"board"`, `"piece"` and `"next"`."""

    name = "tetris"
