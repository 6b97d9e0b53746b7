"""A player of Falling Letters: it glances at every placement, then plays out the most promising few."""

from collections.abc import Callable
from functools import cache
from heapq import nlargest
from itertools import groupby
from typing import cast

from nbgames.agents.baseline import check_playing
from nbgames.agents.goals import WIDTHS, Guide, Line, search_ahead
from nbgames.rules.actions import TilePlacement
from nbgames.rules.events import Cell
from nbgames.rules.goals import missing
from nbgames.rules.letters.game import LettersGame, empty_slots
from nbgames.rules.letters.spelling import find_words, word_score
from nbgames.rules.letters.well import EMPTY, HEIGHT, LetterWell

PLAYED_OUT = 16

# What each of these costs, in points.
TILE = 2.0  # a tile left in the well
HEIGHT_SQUARED = 0.12  # each column's height, squared
HOLE = 0.5  # an empty cell under a tile
LOSS = 1e6


def play(game: LettersGame) -> TilePlacement:
    """The placement that scores most while it keeps the well low, unless one leads to the game's goal."""
    check_playing(game)
    if line := winning_line(game):
        return cast(TilePlacement, line[0])
    if building := _building(game):
        return building
    glances = _glances(game)
    promising = nlargest(PLAYED_OUT, glances, key=lambda placement: glances[placement][0] - glances[placement][1])
    return max(promising, key=lambda placement: _outcome(game, placement))


def winning_line(game: LettersGame, peek: bool = False) -> Line | None:
    """Placements that reach the game's goal, if the search finds any. Spelling practice needs no search."""
    return None if game.to_spell else search_ahead(game, Guide(_moves, _nearness, 2500), peek)


def _building(game: LettersGame) -> TilePlacement | None:
    """In spelling practice, the placement that builds the word on."""
    needed = list(empty_slots(game).items())[: len(game.piece.dealt)]
    for placement in game.placements() if needed else ():
        landed = game.landing(placement)
        if dict(zip(landed.cells, landed.letters, strict=True)) == dict(needed):
            return placement
    return None


def _moves(game: LettersGame, left: int, width: int) -> list[TilePlacement]:
    """The placements that spell a word. Only a wide beam tries others, which may prepare one."""
    if width > WIDTHS[1] and left > 1:
        return game.placements()
    return [placement for placement, (points, _) in _glances(game).items() if points]


def _nearness(game: LettersGame, left: int) -> float:
    asked = missing(game)
    return -(asked.get("clear", 0) + 4 * asked.get("words", 0) + asked.get("score", 0) / 5)


def _glances(game: LettersGame) -> dict[TilePlacement, tuple[float, float]]:
    """For each placement, what its words are worth and what its clutter costs."""

    @cache  # the same few lines come up in many placements
    def spans(line: str) -> list[tuple[int, int]]:
        return find_words(line, game.dictionary)

    glances = {}
    for _, alike in groupby(game.placements(), lambda placement: (placement.turns, placement.column)):
        orders = list(alike)
        glance = _glance_at(game.well, game.landing(orders[0]).cells, spans)
        for placement in orders:
            glances[placement] = glance([game.piece.dealt[index] for index in placement.order])
    return glances


def _glance_at(
    well: LetterWell, cells: tuple[Cell, ...], spans: Callable[[str], list[tuple[int, int]]]
) -> Callable[[list[str]], tuple[float, float]]:
    """A quick rating of any tiles on these cells: by the words in their rows and columns, with no chains."""
    # The digits stand for the piece's places, so that one translation writes an arrangement into the lines.
    numbered = well.put((cell, str(place)) for place, cell in enumerate(cells))
    runs = [run for line in (*numbered.rows, *numbered.columns()) for run in line.split(EMPTY) if len(run) >= 3]
    touched = EMPTY.join(run for run in runs if not run.isalpha())
    clutter = _clutter(numbered)

    def glance(tiles: list[str]) -> tuple[float, float]:
        written = touched.translate({ord(str(place)): tile[0] for place, tile in enumerate(tiles)})
        words = [run[start:stop] for run in written.split(EMPTY) for start, stop in spans(run)]
        return sum(word_score(word) + 2 * TILE * len(word) for word in words), clutter

    return glance


def _outcome(game: LettersGame, placement: TilePlacement) -> float:
    after = game.copy()
    after.act(placement)
    return after.score - game.score - _clutter(after.well) - LOSS * (after.status == "lost")


def _clutter(well: LetterWell) -> float:
    cost = 0.0
    for column in well.columns():
        height, tiles = len(column.lstrip(EMPTY)), HEIGHT - column.count(EMPTY)
        cost += TILE * tiles + HEIGHT_SQUARED * height**2 + HOLE * (height - tiles)
    return cost
