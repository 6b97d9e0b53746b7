"""Falling Letters: groups of letter tiles fall, and the words that they spell clear."""

import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from math import isqrt
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from nbgames.rules.actions import Action, Placement, TilePlacement, TileTuck, Tuck
from nbgames.rules.chance import SeedLike
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.events import Cell, Event, Fell, LevelUp, Locked
from nbgames.rules.falling import FallingEngine, FallingGame
from nbgames.rules.fields import Field
from nbgames.rules.goals import OUT_OF_MOVES, Goal
from nbgames.rules.letters.deal import MAX_PIECES, bar, deal, is_playable, read_pieces
from nbgames.rules.letters.log import Log
from nbgames.rules.letters.pieces import (
    POSES,
    LetterPiece,
    Position,
    Route,
    arrangements,
    covered,
    resting_places,
    restore_dealt,
    restore_falling,
    ways_down,
)
from nbgames.rules.letters.practice import MAX_MISSES, TOO_MANY_MISSES, Practice, read_spelling
from nbgames.rules.letters.spelling import letter_value, word_score
from nbgames.rules.letters.well import GRID, HEIGHT, LetterWell, tile_number
from nbgames.rules.letters.wordlists import Dictionary, WordList, WordSource, read_dictionary, restore_words

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WORDS_IN_VIEW = 12
_TOO_SHORT = (
    "this list is too short to play with words=, which deals letters at random: they will hardly ever make one of its "
    "words. To practise spelling, give it as spell=, which cuts the pieces from the words"
)


@dataclass(frozen=True)
class WordSpelled(Event):
    """`word` cleared from `cells`, which held `tiles`, for `score` points in round number `chain` (from 1)."""

    word: str
    score: int
    cells: tuple[Cell, ...]
    tiles: tuple[str, ...]
    chain: int


@dataclass(frozen=True)
class WordMissed(Event):
    """In spelling practice, the pieces of `word` did not spell it, so the `tiles` on `cells` were swept away."""

    word: str
    cells: tuple[Cell, ...]
    tiles: tuple[str, ...]


class Word(NamedTuple):
    """A word that was spelled, and what it scored."""

    word: str
    score: int


def standing(words: int) -> tuple[int, int, int]:
    """After so many words: the level, the words towards the next one, and how many that asks for."""
    # Reaching level n takes 4 + 6 + ... + 2n = n * n + n - 2 words.
    level = (isqrt(4 * words + 9) - 1) // 2
    return level, words - (level * level + level - 2), 2 * level + 2


_placement = cache(TilePlacement)  # a piece has up to 816, and they are the same few again and again


def _read_given_words(source: WordSource | None) -> Dictionary | None:
    return None if source is None else read_dictionary(source)


class _LettersEngine(FallingEngine["LettersGame"]):
    __slots__ = ()
    goal_words: ClassVar[Mapping[str, str]] = {
        "words": "spell {} word(s)",
        "clear": "empty the well",
        "score": "score {}",
    }
    option_readers: ClassVar[Mapping[str, Callable[[Any], Any]]] = {"words": _read_given_words, "spell": read_spelling}

    def deal(self) -> Hashable:
        practice = self.game._practice
        return super().deal() if practice is None else frozenset(practice.words)  # a list is the same under any seed

    def labels(self, action: Action) -> dict[Any, str]:
        landed = self.game.landing(action)
        return dict(zip(landed.cells, landed.letters, strict=True))

    def is_decided(self, depth: int) -> bool:
        return has_gone_wrong(self.game) if self.game.to_spell else super().is_decided(depth)

    def further_endings(self) -> tuple[str, ...]:
        endings = super().further_endings()
        return endings if self.game._practice is None else (*endings, TOO_MANY_MISSES)


class LettersGame(FallingGame):
    """The rules of Falling Letters.

    Args:
        seed: Any whole number or text. With none, one is drawn and kept in `seed`.
        board: The settled tiles to start from.
        pieces: Horizontal bars to deal first, such as `["DATE", "LE*D"]`. The seeded order goes on after them.
        words: The words that count, as an iterable or a file, in place of the built-in English ones.
        spell: A list or a file to practise, in place of `words`. The pieces are cut from its words, and spelling
            them all wins.
        goal: What wins the game. It may name `clear`, `score`, `words` and `moves`, which are pieces.

    Attributes:
        spelled: The same as `words`, without a copy being made. It has a length, and can be sliced.
        dictionary: The words that count, as a frozen set of words in capitals.
        piece: The falling piece, with its `cells`, `letters` and `tiles`.
        next_piece: The piece that comes after it, as it will appear.
    """

    name = "letters"
    __engine__ = _LettersEngine
    controls = ("left", "right", "rotate", "shuffle", "soft_drop", "hard_drop")
    well: LetterWell

    def __init__(
        self,
        seed: SeedLike = None,
        *,
        board: Any = None,
        pieces: Iterable[str] | None = None,
        words: WordSource | None = None,
        spell: WordSource | None = None,
        goal: Goal | None = None,
    ) -> None:
        super().__init__(seed)
        self.well = LetterWell() if board is None else LetterWell.read(board)
        self._given = read_pieces(pieces)
        self._take_goal(goal, self._given)
        self.spelled: Log[Word] = Log()
        self._practice: Practice | None = None
        if (listed := read_spelling(spell)) is None:
            self.dictionary = read_dictionary(words)
            if not self._given and not is_playable(self.dictionary):
                warnings.warn(_TOO_SHORT, stacklevel=2)
            self.next_piece = self._deal()
        elif words is not None:
            raise ValueError("give words= or spell=, not both: in spelling practice only the list's words count")
        else:
            self._begin_practice(listed)
        self._bring_next()

    def _begin_practice(self, listed: WordList) -> None:
        goal = self._given_goal or Goal(words=len(listed))
        if (goal.words or 0) > len(listed):
            raise ValueError(f"the goal asks for {goal.words:,} words, but the list to spell has {len(listed):,}")
        self._take_goal(goal if goal.words or goal.score else replace(goal, words=len(listed)), self._given)
        self.dictionary = Dictionary.of(listed)
        self._practice, self._given = Practice.begin(tuple(listed), self._given, self._rng), ()

    @property
    def to_spell(self) -> list[str]:
        """In spelling practice, the words that are still open, in the list's order; else none."""
        return [] if self._practice is None else list(self._practice.open)

    @property
    def words(self) -> list[Word]:
        """The words spelled so far, oldest first, each with its `word` and `score`."""
        return list(self.spelled)

    @property
    def level(self) -> int:
        """From 1. The first level asks for 4 words, and each later one for 2 more."""
        return standing(len(self.spelled))[0]

    @property
    def progress(self) -> tuple[int, int]:
        """The words spelled towards the next level, and how many it asks for."""
        return standing(len(self.spelled))[1:]

    @property
    def interval(self) -> int:
        return max(500, 700 - 25 * (self.level - 1))

    def to_array(self) -> "NDArray[np.int32]":
        """The board as 16 x 10 numbers: 0 is empty, 1 to 26 are A to Z, and 27 to 52 the same in violet.

        Any other letter is twice its code point, plus 1 if it is violet.
        """
        import numpy as np

        return np.array([[tile_number(tile) for tile in row] for row in self.well.tiles()], np.int32)

    def placements(self, *, tucks: bool = False) -> list[TilePlacement]:
        """Each place that turns and sideways moves from here, and then a hard drop, can reach, in each order of tiles.

        Slides and turns on the way down are left out, and `tucks=True` raises `ValueError`.
        """
        if tucks:
            raise ValueError(
                "only the tetromino games list their tucks. In Falling Letters, slide a piece under an overhang by "
                "keys; replay.moves then names that move as a TileTuck"
            )
        orders = arrangements(self.piece.dealt)
        return [_placement(turns, column, order) for turns, column in self.offered() for order in orders]

    def keys_for(self, placement: Placement | Tuck) -> list[str]:
        route, placed = self._follow(placement)
        orders = arrangements(self.piece.dealt)
        shuffles = (orders.index(placed.order) - orders.index(self.piece.order)) % len(orders)
        return [*["shuffle"] * shuffles, *route.keys, "hard_drop"]

    def target(self, action: Action) -> list[Cell]:
        """The cells on which the piece would rest, were it dropped after this action."""
        return list(self.landing(action).cells)

    def landing(self, action: Action = "hard_drop") -> LetterPiece:
        """The piece as it would come to rest, were it dropped after this action. The game does not change."""
        if isinstance(action, Placement | Tuck):
            return self._follow(action)[1]
        if not isinstance(action, str) or action not in self.legal_actions():
            self._refuse(action)
        piece = self.piece if action.endswith("_drop") else self._steered(action)
        return piece._replace(position=piece.position.landed(self.well))

    # Moving

    def _act(self, action: Action) -> list[Event]:
        if isinstance(action, Placement | Tuck) or (isinstance(action, str) and action == "hard_drop"):
            self.piece = self.landing(action)
            return self._lock()
        if not isinstance(action, str) or action not in self.controls:
            self._refuse(action)
        if action == "soft_drop":
            self._waited = 0
            return self._step_down()
        self.piece = self._steered(action)
        return []

    def _steered(self, key: str) -> LetterPiece:
        if key == "shuffle":
            return self.piece.shuffled()
        return self.piece._replace(position=self.piece.position.moved(key, self.well))

    @property
    def _pose(self) -> Position:
        return self.piece.position

    def _pose_after(self, pose: Position, key: str) -> Position | None:
        if key != "soft_drop":
            return pose if key == "shuffle" else pose.moved(key, self.well)
        lower = pose.shifted(1, 0)
        return lower if self.well.fits(lower.cells) else None

    def _step_down(self) -> list[Event]:
        if (lower := self._pose_after(self._pose, "soft_drop")) is None:
            return self._lock()
        self.piece = self.piece._replace(position=lower)
        return []

    def offered(self) -> dict[tuple[int, int], Route]:
        """The `turns` and `column` of each placement, with the `keys` that lead there and where it comes to `rest`."""
        return resting_places(self.piece.position, self.well) if self.end_reason is None else {}

    def _follow(self, placement: Placement | Tuck) -> tuple[Route, LetterPiece]:
        """The way to a placement or a tuck, and the piece at its end."""
        if isinstance(placement, TileTuck):
            return self._follow_tuck(placement)
        if not isinstance(placement, TilePlacement):
            raise IllegalActionError(
                f"{short_repr(placement)} does not give the order of the tiles; use one of placements()"
            )
        route = self.offered().get((placement.turns, placement.column))
        if route is None or placement.order not in arrangements(self.piece.dealt):
            raise IllegalActionError(
                f"{placement} is not offered for {self.piece}: it lies outside the well, the keys cannot reach it, "
                "its order does not fit the tiles, or another gives the same result; use one of placements()"
            )
        return route, LetterPiece(route.rest, self.piece.dealt, placement.order)

    def _follow_tuck(self, tuck: TileTuck) -> tuple[Route, LetterPiece]:
        named = Position(self.piece.position.shape, tuck.turns, tuck.row, tuck.column)
        route = ways_down(self.piece.position, self.well).get(named) if self.end_reason is None else None
        if route is None or tuck.order not in arrangements(self.piece.dealt):
            raise IllegalActionError(
                f"{tuck} is not possible for {self.piece}: the piece cannot rest there, the keys cannot reach it, "
                "its order does not fit the tiles, or fewer turns give the same place; use one of placements()"
            )
        piece = LetterPiece(named, self.piece.dealt, tuck.order)
        if isinstance(placement := self._move_to(piece), TilePlacement):
            raise IllegalActionError(f"{tuck} is no tuck, since a plain drop gets there; use {placement}")
        return route, LetterPiece(route.rest, piece.dealt, piece.order_at(route.rest))

    def _resting(self, action: Action) -> LetterPiece:
        return self.landing(action)

    def _move_to(self, rest: LetterPiece) -> TilePlacement | TileTuck:
        cells = covered(rest.position)
        for (turns, column), route in self.offered().items():
            if covered(route.rest) == cells:
                return _placement(turns, column, rest.order_at(route.rest))
        position = rest.position.with_fewest_turns()
        return TileTuck(position.turns, position.column, position.row, rest.order_at(position))

    # Locking and spelling

    def _lock(self) -> list[Event]:
        level = self.level
        self.well = self.well.put(zip(self.piece.cells, self.piece.tiles, strict=True))
        self.moves_made += 1
        events = [Locked(self.piece.cells), *self._spell()]
        ending = None
        if self._practice is not None:
            events += self._sweep(self._practice, missed=len(events) == 1)
            ending = TOO_MANY_MISSES if self._practice.misses == MAX_MISSES else None if self.to_spell else OUT_OF_MOVES
        events += [LevelUp(reached) for reached in range(level + 1, self.level + 1)]
        return events + (self._judge(ending) or self._bring_next())

    def _spell(self) -> Iterator[Event]:
        """Read the well, clear its words and let tiles fall, round after round until there are none."""
        for chain in count(1):
            found = self.well.words(self.dictionary if self._practice is None else self._practice.counting)
            if not found:
                return
            for cells in found:
                yield self._score(cells, chain)
            self.well, falls = self.well.clear({cell for cells in found for cell in cells})
            if falls:
                yield Fell(falls)

    def _score(self, cells: tuple[Cell, ...], chain: int) -> WordSpelled:
        tiles = tuple(map(self.well.tile, cells))
        word = Word("".join(tile[0] for tile in tiles), word_score(tiles, chain))
        self.spelled = self.spelled.plus([word])
        self.score += word.score
        if self._practice is not None:
            self._practice = self._practice.ticked(word.word)
        return WordSpelled(word.word, word.score, cells, tiles, chain)

    def _sweep(self, practice: Practice, missed: bool) -> list[Event]:
        """Empty the well if a word's last piece has not spelled it, so that a mistake leaves room for the next."""
        if not missed or practice.pieces or not practice.word:
            return []
        cells = tuple(self.well.cells())
        event = WordMissed(practice.word, cells, tuple(map(self.well.tile, cells)))
        self.well, self._practice = LetterWell(), practice._replace(misses=practice.misses + 1)
        return [event]

    # Dealing

    def _deal(self) -> LetterPiece:
        if not self._given:
            return deal(self._rng, self.dictionary)
        text, self._given = self._given[0], self._given[1:]
        return bar(text)

    def _bring_next(self) -> list[Event]:
        if self._practice is None:
            piece, self.next_piece = self.next_piece, self._deal()
        else:
            letters, self._practice = self._practice.dealt(self._rng)
            piece, self.next_piece = bar(letters), bar(self._practice.preview)
        return self._spawn(piece)

    def _spawn(self, piece: LetterPiece) -> list[Event]:
        self.piece = piece._replace(position=Position.spawn(piece.position.shape))
        self._waited = 0
        return [] if self.well.fits(self.piece.cells) else [self._end("topped_out")]

    def _redraw_hidden(self) -> None:
        if self._given_goal is None:
            self._given = ()  # the rest is dealt from the generator, which is new
        elif (practice := self._practice) is not None:
            self._practice = practice.recut(self._rng)

    def _position_key(self) -> Hashable:
        return self.well, self.piece, self.next_piece

    # The goal

    def _goal_figure(self, part: str) -> int:
        return len(self.spelled) if part == "words" else len(self.well.cells())

    def _open_part(self) -> Hashable:
        practice = self._practice
        return self._given if practice is None else (practice.open, practice.word, practice.pieces, practice.misses)

    def _pieces_to_come(self) -> Sequence[LetterPiece | str]:
        return (self.next_piece, *self._given) if self._practice is None else self._practice.pieces

    def _piece_view(self, piece: LetterPiece | str) -> dict[str, Any]:
        piece = bar(piece) if isinstance(piece, str) else piece
        cells = POSES[piece.position.shape][0].cells
        return {"name": str(piece), "cells": [list(cell) for cell in cells], "tiles": list(piece.tiles)}

    # The board, the picture and the saved form

    def _board_text(self) -> str:
        return "\n".join(map("".join, self.well.tiles()))

    def _set_board(self, board: Any) -> None:
        self.well = LetterWell.read(board)
        if self.end_reason is None and not self.well.fits(self.piece.cells):
            self._spawn(self.piece)

    def _read_place(self, place: Any) -> Cell:
        return GRID.place(place)

    def _sketch(self) -> str:
        rows = self.well.tiles()
        if self.end_reason is None:
            for (row, column), tile in zip(self.piece.cells, self.piece.tiles, strict=True):
                rows[row][column] = tile[0].lower()[0] + tile[1:]
        done, needed = self.progress
        figures = f"score {self.score}, level {self.level}, words {done}/{needed}, next {self.next_piece}"
        return "\n".join(["".join(tile.ljust(2) for tile in row).rstrip() for row in rows] + [figures])

    def view(self) -> dict[str, Any]:
        """Each tile is `[row, column, letter, value, violet]`. Those of `next` count from its own corner."""

        def shown(cells: Iterable[Cell], tiles: Iterable[str]) -> list[list[Any]]:
            return [
                [*cell, tile[0], letter_value(tile[0]), len(tile) > 1] for cell, tile in zip(cells, tiles, strict=True)
            ]

        playing = self.end_reason is None
        settled = self.well.cells()
        return {
            "tiles": shown(settled, map(self.well.tile, settled)),
            "piece": shown(self.piece.cells, self.piece.tiles) if playing else [],
            "ghost": [list(cell) for cell in self.target("hard_drop")] if playing else [],
            "next": shown(POSES[self.next_piece.position.shape][0].cells, self.next_piece.tiles),
            "words": [list(word) for word in self.spelled[-WORDS_IN_VIEW:]],
            "progress": list(self.progress),
            "score": self.score,
            "level": self.level,
            "end_reason": self.end_reason,
            **self._goal_view(),
            **({} if self._practice is None else {"to_spell": self.to_spell, "word": self._practice.word}),
        }

    def _dump(self) -> dict[str, Any]:
        position, dealt, order = self.piece
        return {
            "board": self.board.splitlines(),
            "piece": {**position._asdict(), "dealt": list(dealt), "order": list(order)},
            "next": {"shape": self.next_piece.position.shape, "dealt": list(self.next_piece.dealt)},
            "given": list(self._given),
            "words": [list(word) for word in self.spelled],
            "dictionary": dict(self.dictionary._saved),
            "waited": self._waited,
            **({} if self._practice is None else {"practice": self._practice.saved()}),
        }

    def _restore_goal(self, saved: Field) -> None:
        self._practice = None
        if self._given_goal is not None and "practice" in saved.value:
            spelled = {entry.items(2, 2)[0].text() for entry in saved["words"].each()}
            self._practice = Practice.restore(saved["practice"], restore_words(saved["dictionary"]), spelled)

    def _restore(self, saved: Field) -> None:
        with saved["board"].blame():
            self.well = LetterWell.read([row.text() for row in saved["board"].items(HEIGHT, HEIGHT)])
        self.piece = restore_falling(saved["piece"])
        if self.end_reason is None and not self.well.fits(self.piece.cells):
            saved["piece"].fail("the falling piece overlaps a tile, a wall or the floor")
        self.next_piece = restore_dealt(saved["next"])
        with saved["given"].blame():
            self._given = read_pieces([text.text() for text in saved["given"].items(0, MAX_PIECES)])
        self.dictionary = restore_words(saved["dictionary"])
        pairs = (entry.items(2, 2) for entry in saved["words"].each())
        self.spelled = Log[Word]().plus(Word(word.text(), score.integer(1)) for word, score in pairs)
        for word, _ in self.spelled:
            if word not in self.dictionary:
                saved["words"].fail(f"{short_repr(word)} is not in this game's dictionary")
        self._waited = saved["waited"].integer(0, self.interval - 1)
        if self._practice is not None and self.end_reason is None and not self._practice.goes_on(self.piece.letters):
            saved["practice"].fail("the game is not over, but this practice cannot go on with its falling piece")


def practice_of(game: LettersGame) -> Practice | None:
    return game._practice


def has_gone_wrong(game: LettersGame) -> bool:
    return game._practice is not None and bool(game._practice.word) and not empty_slots(game)


def empty_slots(game: LettersGame, right: bool = True) -> dict[Cell, str]:
    """In spelling practice, the cells in which the word can be finished, as `Practice.slots` gives them."""
    if game._practice is None or game.end_reason is not None:
        return {}
    return game._practice.slots(game.well, len(game.piece.dealt), right)
