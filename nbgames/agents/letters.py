"""A player of Falling Letters: it glances at every placement, then plays out the most promising few."""

from collections.abc import Callable
from functools import cache, cached_property
from heapq import nlargest
from itertools import groupby
from typing import Any

from nbgames.agents.baseline import check_playing
from nbgames.agents.goals import WIDTHS, GoalJudge, Guide, Line, search_ahead
from nbgames.agents.judging import with_risk
from nbgames.rules.actions import TilePlacement
from nbgames.rules.events import Cell
from nbgames.rules.goals import missing
from nbgames.rules.letters.game import LettersGame, WordMissed, WordSpelled, empty_slots, has_gone_wrong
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
    choice: TilePlacement = LettersJudge(game).choice
    return choice


def winning_line(game: LettersGame, peek: bool = False) -> Line | None:
    """Placements that reach the game's goal, if the search finds any. Spelling practice needs no search."""
    return None if game.to_spell else search_ahead(game, GUIDE, peek)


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


def _clutter(well: LetterWell) -> float:
    cost = 0.0
    for column in well.columns():
        height, tiles = len(column.lstrip(EMPTY)), HEIGHT - column.count(EMPTY)
        cost += TILE * tiles + HEIGHT_SQUARED * height**2 + HOLE * (height - tiles)
    return cost


GUIDE = Guide(_moves, _nearness, 2500)


class LettersJudge(GoalJudge[LettersGame]):
    """A move's number is the points that it scores, less the cost of the clutter that it adds.

    In spelling practice, building the word on counts as keeping a win in sight.
    """

    stake = 200
    guide = GUIDE

    def __init__(self, game: LettersGame) -> None:
        check_playing(game)
        self.game = game
        self._played: dict[Any, tuple[float, bool]] = {}
        if line := winning_line(game):
            self.choice, self.line = line[0], line
        elif building := _building(game):
            self.choice, self.line = building, [building]
        else:
            glances = self._glances
            promising = nlargest(PLAYED_OUT, glances, key=lambda move: glances[move][0] - glances[move][1])
            self.choice = max(promising, key=lambda move: self._outcome(move)[0] - LOSS * self._outcome(move)[1])

    @cached_property
    def _glances(self) -> dict[TilePlacement, tuple[float, float]]:
        return _glances(self.game)

    def _outcome(self, move: Any) -> tuple[float, bool]:
        """The points less the well's clutter, and whether the game is lost."""
        if move not in self._played:
            after = self.game.copy()
            after.act(move)
            self._played[move] = after.score - self.game.score - _clutter(after.well), after.status == "lost"
        return self._played[move]

    @cached_property
    def _outcomes(self) -> dict[TilePlacement, tuple[float, bool]]:
        """Placements that spell nothing end alike if they cover the same cells, so one of them is played for all."""
        firsts: dict[tuple[int, int], TilePlacement] = {}
        return {
            move: self._outcome(move if points else firsts.setdefault((move.turns, move.column), move))
            for move, (points, _) in self._glances.items()
        }

    @cached_property
    def _clutter(self) -> float:
        return _clutter(self.game.well)

    def worth(self, move: Any) -> float:
        number, is_lost = self._outcomes.get(move) or self._outcome(move)
        return with_risk(number, is_lost, self._outcomes, self.stake) + self._clutter

    def is_decisive(self) -> bool:
        return bool(self.line) if self.game.to_spell else super().is_decisive()

    def keeps_win(self, move: Any, closely: bool) -> bool:
        if not self.game.to_spell:
            return super().keeps_win(move, closely)
        after = self.game.sample_hidden(0)
        events = {type(event) for event in after.act(move)}
        if after.status == "lost" or WordMissed in events:
            return False
        return WordSpelled in events or not has_gone_wrong(after)
