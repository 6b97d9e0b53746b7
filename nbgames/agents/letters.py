"""A player of Falling Letters: it glances at every placement, then plays out the most promising few."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from typing import Any

from nbgames.agents.baseline import check_playing
from nbgames.agents.goals import WIDTHS, GoalJudge, Guide, Line, search_ahead
from nbgames.agents.judging import cached, with_risk
from nbgames.rules.actions import TilePlacement
from nbgames.rules.events import Cell
from nbgames.rules.goals import missing
from nbgames.rules.letters.game import LettersGame, WordMissed, WordSpelled, empty_slots, has_gone_wrong
from nbgames.rules.letters.pieces import Position, arrangements, resting_places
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
    """For each placement, a quick rating: what its words are worth, with no chains, and what its clutter costs."""
    # A user's subclass may have set its own words, or offer fewer placements.
    words = game.dictionary if isinstance(game.dictionary, frozenset) else frozenset(game.dictionary)
    glances = _glances_in(game.well, game.piece.position, game.piece.dealt, words)
    return {placement: glances[placement.turns, placement.column, placement.order] for placement in game.placements()}


@lru_cache(maxsize=32)  # each wider beam of a search begins with the positions of the one before
def _glances_in(
    well: LetterWell, start: Position, dealt: tuple[str, ...], dictionary: frozenset[str]
) -> dict[tuple[int, int, tuple[int, ...]], tuple[float, float]]:
    # The digits stand for the piece's places, so that one translation writes an arrangement into a run.
    orders = arrangements(dealt)
    tables = [{ord(str(place)): dealt[index][0] for place, index in enumerate(order)} for order in orders]

    @cache  # the same few runs come up in many placements
    def points_in(run: str) -> float:
        return sum(word_score(run[at:end]) + 2 * TILE * (end - at) for at, end in find_words(run, dictionary))

    @cache
    def by_order(numbered: str) -> list[float]:
        return [points_in(numbered.translate(table)) for table in tables]

    glances, columns = {}, well.columns()
    for (turns, left), route in resting_places(start, well).items():
        across, down = _numbered(well.rows, columns, route.rest.cells)
        runs = [run for line in (*across.values(), *down.values()) for run in line.split(EMPTY) if len(run) >= 3]
        found = [by_order(run) for run in runs if not run.isalpha()]
        clutter = _clutter(down.get(index, column) for index, column in enumerate(columns))
        for order, *points in zip(orders, *found, strict=True):
            glances[turns, left, order] = sum(points), clutter
    return glances


def _numbered(rows: Sequence[str], columns: Sequence[str], cells: Iterable[Cell]) -> tuple[dict[int, str], ...]:
    """The rows and the columns that these cells lie in, with each cell's number written into them."""
    across: dict[int, str] = {}
    down: dict[int, str] = {}
    for place, (row, column) in enumerate(cells):
        line = across.get(row, rows[row])
        across[row] = f"{line[:column]}{place}{line[column + 1 :]}"
        line = down.get(column, columns[column])
        down[column] = f"{line[:row]}{place}{line[row + 1 :]}"
    return across, down


def _clutter(columns: Iterable[str]) -> float:
    cost = 0.0
    for column in columns:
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
            glances = _glances(game)
            promising = nlargest(PLAYED_OUT, glances, key=lambda move: glances[move][0] - glances[move][1])
            self.choice = max(promising, key=lambda move: self._outcome(move)[0] - LOSS * self._outcome(move)[1])

    def _outcome(self, move: Any) -> tuple[float, bool]:
        """The points less the well's clutter, and whether the game is lost."""
        if move not in self._played:
            after = self.game.copy()
            after.act(move)
            self._played[move] = after.score - self.game.score - _clutter(after.well.columns()), after.status == "lost"
        return self._played[move]

    @cached
    def _outcomes(self) -> dict[TilePlacement, tuple[float, bool]]:
        """Placements that spell nothing end alike if they cover the same cells, so one of them is played for all."""
        firsts: dict[tuple[int, int], TilePlacement] = {}
        return {
            move: self._outcome(move if points else firsts.setdefault((move.turns, move.column), move))
            for move, (points, _) in _glances(self.game).items()
        }

    @cached
    def _clutter(self) -> float:
        return _clutter(self.game.well.columns())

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
