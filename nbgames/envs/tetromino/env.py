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
_KIND_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}


@cache
def _shown(piece: Piece) -> tuple[NDArray[np.int8], list[int]]:
    """A piece's part of the observation, and its cells' places in the flattened board."""
    numbers = np.array([_KIND_NUMBERS[piece.kind], piece.turns, HEIGHT - 1 - piece.y, piece.x], np.int8)
    return numbers, [row * WIDTH + column for row, column in piece.cells if row >= 0]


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

    # What was last worked out, and for which well or position. Most steps leave the well as it is.
    _drawn: tuple[Well | None, bytes] = (None, b"")
    _listed: tuple[object, Any] = (None, None)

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
            rows = np.ndarray((HEIGHT, WIDTH), np.int8, game.well.codes.translate(_TO_SETTLED))
            settled = rows[::-1].tobytes()
            self._drawn = game.well, settled
        cells = bytearray(settled)
        piece, places = _shown(game.piece)
        if game.end_reason is None:
            for place in places:
                cells[place] = FALLING
        observation: Observation = {"board": np.ndarray((HEIGHT, WIDTH), np.int8, cells), "piece": piece.copy()}
        if game.settings.preview:
            observation["next"] = _KIND_NUMBERS[game.next_piece]
        return observation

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

    def _record(self, game: TetrominoGame) -> Any:
        """The position as an array of one record, with its placements worked out by the compiled code."""
        position, record = self._listed
        if position != (now := (game.well.bits, game.piece, game.end_reason)):
            kind, turns, x, y = game.piece
            record = np.empty(1, GAME)
            kernels("tetromino").load(
                record, game.well.codes, _KIND_NUMBERS[kind], turns, x, y, game.end_reason is not None
            )
            kernels("tetromino").offer(record, _placement_rules(type(game)))
            self._listed = now, record
        return record

    def _place(self, game: TetrominoGame, number: int) -> list[Event] | None:
        if self._entry.name != self.name or not has_numba():  # a user's subclass may add to `act`
            return super()._place(game, number)
        y = int(self._record(game)["drop_from"][0, number])
        if y < 0:
            return None
        kind, (turns, column) = game.piece.kind, divmod(number, WIDTH)
        return drop_from(game, Piece(kind, turns, column - POSES[kind][turns].left, y))

    def _placement_mask(self, game: TetrominoGame) -> Mask:
        if not has_numba():
            return np.isin(np.arange(len(self.actions)), list(_reachable(game))).view(np.int8)
        mask: Mask = (self._record(game)["drop_from"][0] >= 0).view(np.int8)
        return mask

    def _features(self, game: TetrominoGame) -> NDArray[np.float32]:
        table = np.zeros((len(self.actions), len(FEATURES)), np.float32)
        if has_numba():
            record = self._record(game)
            kernels("tetromino").afterstates(record, record["drop_from"] >= 0, table[None])
        elif pieces := _reachable(game):
            table[list(pieces)] = [values for values, _ in outcomes(game, pieces.values())]
        return table


class BlockDropEnv(TetrominoEnv):
    """`nbgames/BlockDrop-v0`. It observes `"board"` and `"piece"`; the game has no preview."""

    name = "blockdrop"


class TetrisEnv(TetrominoEnv):
    """`nbgames/Tetris-v0`. It observes `"board"`, `"piece"` and `"next"`."""

    name = "tetris"
