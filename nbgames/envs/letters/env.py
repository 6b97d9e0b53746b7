"""The environment of Falling Letters."""

from collections.abc import Iterable
from functools import cached_property
from itertools import repeat
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from nbgames.envs.falling import FallingEnv
from nbgames.envs.letters import features
from nbgames.envs.letters.numbering import ORDERS, TILES, order_number, padded
from nbgames.envs.planes import Parts, one_hot
from nbgames.envs.spaces import Mask, Observation, Spaces, box, coming, coming_space
from nbgames.rules.actions import Action, TilePlacement
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.letters.game import LettersGame, practice_of
from nbgames.rules.letters.pieces import LetterPiece, arrangements
from nbgames.rules.letters.well import EMPTY, HEIGHT, WIDTH
from nbgames.rules.letters.wordlists import LONGEST


class LettersEnv(FallingEnv[LettersGame]):
    """`nbgames/FallingLetters-v0`. It observes `"board"`, `"violet"`, `"piece"` and `"next"`.

    A placement's number is `240 * turns + 24 * column + order`, where `order` counts through the permutations of
    four tiles. A smaller piece has only those that leave the missing tiles last.
    """

    name = "letters"
    feature_names = features.NAMES
    _feature_limits = features.LIMITS
    _reset_options = ("board", "pieces", "goal")

    @cached_property
    def alphabet(self) -> str:
        """A to Z, then the word list's other letters. They are observed as 1, 2 and so on, any other as one more."""
        words = self._example.dictionary
        return ascii_uppercase + "".join(
            sorted(set(() if words.built_in else words.letter_counts) - set(ascii_uppercase))
        )

    def action_number(self, action: Action) -> int:
        if isinstance(action, TilePlacement):
            action = TilePlacement(action.turns, action.column, padded(action.order))
        return super().action_number(action)

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {letter: code for code, letter in enumerate(EMPTY + self.alphabet)}

    def _all_placements(self) -> list[Action]:
        return [
            TilePlacement(turns, column, order) for turns in range(4) for column in range(WIDTH) for order in ORDERS
        ]

    def _spaces(self, example: LettersGame) -> Spaces:
        other = len(self._codes)
        return {
            "board": box(0, other, (HEIGHT, WIDTH), np.int32),
            "violet": box(0, 1, (HEIGHT, WIDTH)),
            "piece": box(0, [HEIGHT - 1, WIDTH - 1, other, 1], (TILES, 4), np.int32),
            "next": box(0, [HEIGHT - 1, WIDTH - 1, other, 1], (TILES, 4), np.int32),
        }

    def _observe(self, game: LettersGame) -> Observation:
        codes, other = self._codes, len(self._codes)
        board = np.fromiter(map(codes.get, "".join(game.well.rows), repeat(other)), np.int32, HEIGHT * WIDTH)
        violet = np.zeros((HEIGHT, WIDTH), np.int8)
        for cell in game.well.violet:
            violet[cell] = 1
        return {
            "board": board.reshape(HEIGHT, WIDTH),
            "violet": violet,
            "piece": self._tiles(game.piece),
            "next": self._tiles(game.next_piece),
        }

    def _goal_spaces(self, example: LettersGame) -> Spaces:
        word = {"word": box(0, len(self._codes), (LONGEST,), np.int32)} if example.to_spell else {}
        return super()._goal_spaces(example) | coming_space(*[len(self._codes)] * TILES) | word

    def _observe_goal(self, game: LettersGame) -> Observation:
        def numbers(tiles: Iterable[str]) -> list[int]:
            return [self._codes.get(tile[0], len(self._codes)) for tile in tiles]

        seen = super()._observe_goal(game) | {"coming": coming(game, TILES, lambda piece: numbers(piece["tiles"]))}
        if self._example.to_spell:
            word = practice.word if (practice := practice_of(game)) else ""
            seen["word"] = np.array(numbers(word.ljust(LONGEST, EMPTY)), np.int32)
        return seen

    def _plane_parts(self, seen: Observation) -> tuple[Parts, Parts]:
        letters = range(1, len(self._codes) + 1)
        tiles = np.concatenate([seen["piece"], seen["next"]], axis=1)
        places = one_hot(tiles[..., 0] * WIDTH + tiles[..., 1], range(HEIGHT * WIDTH)) & (tiles[:, None, :, 2] > 0)
        board = [one_hot(seen["board"], letters), seen["violet"][:, None], places.transpose(0, 2, 1)]
        others = [one_hot(tiles[..., 2], letters), tiles[..., 3]]
        return board, others + [one_hot(seen[key], letters) for key in ("coming", "word") if key in seen]

    def _tiles(self, piece: LetterPiece) -> NDArray[np.int32]:
        rows = [
            (*cell, self._codes.get(tile[0], len(self._codes)), len(tile) - 1)
            for cell, tile in zip(piece.cells, piece.tiles, strict=True)
        ]
        return np.array(rows + [(0, 0, 0, 0)] * (TILES - len(rows)), np.int32)

    def _action(self, game: LettersGame, number: int) -> Action:
        action, size = self.actions[number], len(game.piece.dealt)
        if not isinstance(action, TilePlacement):
            return action
        if padded(action.order[:size]) != action.order:
            raise IllegalActionError(f"action {number} orders more tiles than the {size} of {game.piece}")
        return TilePlacement(action.turns, action.column, action.order[:size])

    def _placement_mask(self, game: LettersGame) -> Mask:
        orders = np.zeros(len(ORDERS), np.int8)
        orders.put([order_number(order) for order in arrangements(game.piece.dealt)], 1)
        mask = np.zeros((4 * WIDTH, len(ORDERS)), np.int8)
        mask[[turns * WIDTH + column for turns, column in game.offered()]] = orders
        return mask.ravel()

    def _features(self, game: LettersGame) -> NDArray[np.float32]:
        return features.table(game)
