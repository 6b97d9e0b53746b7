"""What follows a lock, as an animation: the slam, then for each round the flash, the fade and the fall."""

from functools import cached_property
from typing import NamedTuple

from nbgames.pictures.letters import art
from nbgames.pictures.sprites import Sprite, ease_out
from nbgames.rules.events import Cell, Event, Fell, Locked
from nbgames.rules.letters.game import LettersGame, WordMissed, WordSpelled
from nbgames.rules.letters.well import EMPTY, LetterWell

# Seconds
SLAM = 0.08
FLASH = 0.2
FADE = 0.25
FALL_A_ROW = 0.15
MISSED = 1.1  # for which a misspelled word can be read before it fades
POINTS = 0.75  # for which a word's points hover over the well


class Round(NamedTuple):
    """The words of one reading of the well, the falls after them, and when they flash."""

    words: list[WordSpelled]
    falls: tuple[tuple[Cell, Cell], ...]
    start: float

    @property
    def end(self) -> float:
        rows = max((end[0] - start[0] for start, end in self.falls), default=0)
        return self.start + FLASH + FADE + FALL_A_ROW * rows


class Animation:
    """The pictures between one lock and the next piece. Times count from the lock.

    Attributes:
        landed: When the piece is down.
        missed: In spelling practice, the word that this piece has failed to spell.
        settled: When all tiles are at rest, and the next piece may come.
        end: When the last label has gone too.
    """

    def __init__(self, before: LettersGame, after: LettersGame, events: list[Event]) -> None:
        self.well = after.well
        self._locked = next(event.cells for event in events if isinstance(event, Locked))
        self._drop = min(row for row, _ in self._locked) - before.piece.position.row
        self.landed = SLAM if self._drop > 0 else 0.0
        self.rounds: list[Round] = []
        for event in events:
            if isinstance(event, WordSpelled):
                if event.chain > len(self.rounds):
                    self.rounds.append(Round([], (), self.rounds[-1].end if self.rounds else self.landed))
                self.rounds[-1].words.append(event)
            elif isinstance(event, Fell):
                self.rounds[-1] = self.rounds[-1]._replace(falls=event.moves)
        self.settled = self.rounds[-1].end if self.rounds else self.landed
        self.missed = next((event for event in events if isinstance(event, WordMissed)), None)
        if self.missed is not None:
            self.settled += MISSED + FADE
        self.end = max(self.settled, self.rounds[-1].start + FLASH + POINTS) if self.rounds else self.settled

    def words_to_come(self, time: float) -> list[WordSpelled]:
        """The words that have not yet flashed."""
        return [word for each in self.rounds if time < each.start for word in each.words]

    def tiles(self, time: float) -> list[Sprite]:
        """The settled tiles, as they are at this time."""
        if time < self.landed:
            well, lift = self._wells[0], self._drop * (1 - (time / SLAM) ** 2)
            falling = [art.tile_sprite(row - lift, column, well.tile((row, column))) for row, column in self._locked]
            return [*_without(well, self._locked), *falling]
        if self.missed is not None and time < self.settled:
            alpha = min(1, (self.settled - time) / FADE)
            return [art.missed_sprite(*cell, self._wells[0].tile(cell), alpha) for cell in self.missed.cells]
        for each, well in zip(self.rounds, self._wells, strict=False):
            if time < each.end:
                return _clearing(each, well, time - each.start)
        return list(art.settled_sprites(self.well))

    def labels(self, time: float) -> list[Sprite]:
        """Each word's points, rising from where it stood."""
        sprites = []
        for each in self.rounds:
            progress = (time - each.start - FLASH) / POINTS
            for word in each.words if 0 <= progress < 1 else ():
                row, column = ((first + last) / 2 for first, last in zip(word.cells[0], word.cells[-1], strict=True))
                words = f"+{word.score}" + (f" chain ×{word.chain}" if word.chain > 1 else "")
                alpha = min(1, 8 * progress, 3 * (1 - progress))
                sprites.append(art.points_sprite(row - 0.4 - 0.7 * ease_out(progress), column, words, alpha))
        return sprites

    @cached_property
    def _wells(self) -> list[LetterWell]:
        """The well before each round and after the last, found by playing the rounds backwards."""
        wells = [self.well.put(zip(self.missed.cells, self.missed.tiles, strict=True)) if self.missed else self.well]
        for words, falls, _ in reversed(self.rounds):
            later = wells[0]
            raised = later.put((end, EMPTY) for _, end in falls).put((start, later.tile(end)) for start, end in falls)
            wells.insert(0, raised.put(pair for word in words for pair in zip(word.cells, word.tiles, strict=True)))
        return wells


def _without(well: LetterWell, cells: tuple[Cell, ...]) -> tuple[Sprite, ...]:
    return art.settled_sprites(well.put((cell, EMPTY) for cell in cells))


def _clearing(each: Round, well: LetterWell, time: float) -> list[Sprite]:
    spelled = tuple(sorted({cell for word in each.words for cell in word.cells}))
    if time < FLASH + FADE:
        fade = max(0, time - FLASH) / FADE
        lit = [art.flash_sprite(*cell, well.tile(cell), 1 - fade, 1 - 0.4 * fade) for cell in spelled]
        return [*_without(well, spelled), *lit]
    fallen = (time - FLASH - FADE) / FALL_A_ROW
    falling = [art.tile_sprite(min(end[0], start[0] + fallen), start[1], well.tile(start)) for start, end in each.falls]
    return [*_without(well, (*spelled, *(start for start, _ in each.falls))), *falling]
