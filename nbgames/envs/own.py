"""The environment of a user's own game."""

import zlib
from typing import Any

import numpy as np

from nbgames import registry
from nbgames.envs.base import GameEnv
from nbgames.envs.planes import Parts, on_log_scale
from nbgames.envs.spaces import Observation, Spaces, box
from nbgames.rules.actions import Action
from nbgames.rules.events import Event
from nbgames.rules.own import playing
from nbgames.rules.own.action_space import unlisted
from nbgames.rules.own.engine import GridEngine
from nbgames.rules.own.game import GridGame
from nbgames.rules.turns import Turn, is_waiting

MAX_NUMBER = 2.0**64
CODE_POINTS = 0x110000


class GridEnv(GameEnv[GridGame]):
    """A step is one of the game's `all_actions`, and then one tick if it has a clock. It observes what `cell` shows."""

    name = registry.OWN.base

    def _all_actions(self, example: GridGame) -> list[Action]:
        if not (moves := GridEngine(example).all_moves()):
            raise ValueError(
                f"{self._entry.name} has had no legal move in any game, so list all of its moves in `all_actions`"
            )
        return moves

    def _spaces(self, example: GridGame) -> Spaces:
        shape = (example.rows, example.columns)
        return {
            "colors": box(0, 1, (*shape, 4), np.float32),
            "labels": box(0, 2 * CODE_POINTS, shape, np.int32),
            "numbers": box(-MAX_NUMBER, MAX_NUMBER, shape, np.float32),
        }

    def _check(self, game: GridGame) -> None:
        size, first = ((each.rows, each.columns) for each in (game, self._example))
        if size != first:
            raise ValueError(f"an environment needs a grid of one size, but {self._entry.name} has {first} and {size}")

    def _observe(self, game: GridGame) -> Observation:
        self._check(game)
        shape = (game.rows, game.columns)
        colors, labels, numbers = (
            np.zeros((*shape, 4), np.float32),
            np.zeros(shape, np.int32),
            np.zeros(shape, np.float32),
        )
        for row, faces in enumerate(playing.faces(game)):  # not `view`, since a `draw` may cost many times as much
            for column, face in enumerate(faces):
                if face and face.color:
                    colors[row, column] = [*(part / 255 for part in bytes.fromhex(face.color[1:])), 1]
                if face and face.label:
                    labels[row, column] = _code(face.label)
                    numbers[row, column] = max(-MAX_NUMBER, min(face.number or 0, MAX_NUMBER))
        return {"colors": colors, "labels": labels, "numbers": numbers}

    def _plane_parts(self, seen: Observation) -> tuple[Parts, Parts]:
        # The labels that a game may show are not known beforehand, so their bits stand in for kinds.
        bits = seen["labels"][:, None] >> np.arange((2 * CODE_POINTS).bit_length())[:, None, None] & 1
        sizes = [on_log_scale(np.maximum(sign * seen["numbers"], 0), MAX_NUMBER) for sign in (1, -1)]
        return [np.moveaxis(seen["colors"], -1, 1), *sizes, bits], []

    def _require_features(self) -> None:
        raise ValueError("only the five built-in games have features")

    def _legal(self, game: GridGame) -> list[Any]:
        legal = game.legal_actions()
        if missing := [move for move in legal if move not in self._numbers]:
            raise unlisted(game, missing[0])
        return legal

    def _apply(self, game: GridGame, number: int) -> list[Event] | None:
        events = [] if is_waiting(game) else super()._apply(game, number)
        return None if events is None else events + game.advance(Turn().wait(game))


def _code(label: str) -> int:
    """A number that is the same in every process: one character's code point, or else a checksum above those."""
    return ord(label) if len(label) == 1 else CODE_POINTS + zlib.crc32(label.encode()) % CODE_POINTS
