"""Puzzles of Falling Letters: spell every tile away.

They are played backwards. A word is put into the well, and a piece is lifted out of it.
"""

from functools import cache
from importlib.resources import files

from nbgames.rules.actions import TilePlacement
from nbgames.rules.chance import Rng
from nbgames.rules.events import Cell
from nbgames.rules.goals import Goal
from nbgames.rules.letters.game import LettersGame
from nbgames.rules.letters.well import EMPTY, HEIGHT, WIDTH, LetterWell
from nbgames.rules.letters.wordlists import english

_WORDS = {1: 2, 2: 3, 3: 4, 4: 6, 5: 8}  # by grade
_TALLEST = 8
_TRIES = 60

Columns = list[str]  # the letters of each, from the floor up
Piece = dict[Cell, str]


@cache
def _everyday_words() -> list[str]:
    return files("nbgames.puzzles").joinpath("words.txt").read_text("ascii").upper().split()


def make(
    rules: type[LettersGame], seed: str, grade: int, chance: Rng
) -> tuple[LettersGame, list[TilePlacement]] | None:
    count = _WORDS[grade]
    columns, pieces = [""] * WIDTH, list[Piece]()
    for _ in range(count):
        step = next(
            filter(None, (_unplay(columns, word, chance) for word in chance.shuffled(_everyday_words())[:_TRIES])), None
        )
        if step is None:
            return None
        columns, pieces = step[0], [step[1], *pieces]
    bars = ["".join(chance.shuffled(piece.values())) for piece in pieces]
    goal = Goal(words=count, moves=count) if grade == 1 else Goal(clear=True, moves=count)
    start = rules(seed, board=list(_well(columns).rows), pieces=bars, goal=goal)
    game, solution = start.copy(), []
    for piece in pieces:
        places = (place for place in game.placements() if _tiles(game, place) == piece)
        if (place := next(places, None)) is None:
            return None
        game.act(place)
        solution.append(place)
    return (start, solution) if game.status == "won" else None


def _tiles(game: LettersGame, place: TilePlacement) -> Piece:
    landed = game.landing(place)
    return dict(zip(landed.cells, landed.letters, strict=True))


def _well(columns: Columns) -> LetterWell:
    upright = [column.ljust(HEIGHT, EMPTY)[::-1] for column in columns]
    return LetterWell(tuple(map("".join, zip(*upright, strict=True))))


def _unplay(columns: Columns, word: str, chance: Rng) -> tuple[Columns, Piece] | None:
    """The columns before this word was spelled, and the piece that spells it; `None` if its place will not do."""
    columns = columns.copy()
    if chance.below(4):
        left = chance.below(WIDTH - len(word) + 1)
        level = chance.below(1 + min(map(len, columns[left : left + len(word)])))
        places = [(x, level) for x in range(left, left + len(word))]
        for (x, y), letter in zip(places, word, strict=True):
            columns[x] = columns[x][:y] + letter + columns[x][y:]
    else:
        x = chance.below(WIDTH)
        places = [(x, len(columns[x]) + y) for y in reversed(range(len(word)))]
        columns[x] += word[::-1]
    if max(map(len, columns)) > _TALLEST or _well(columns).words(english()) != [_cells(places)]:
        return None
    size = 2 + chance.below(2)
    first = chance.below(len(word) - size + 1) if places[0][0] != places[1][0] else 0
    lifted = places[first : first + size]
    for x, y in lifted:
        if len(columns[x]) != y + 1:
            return None
        columns[x] = columns[x][:y]
    piece = dict(zip(_cells(lifted), word[first : first + size], strict=True))
    return None if _well(columns).words(english()) else (columns, piece)


def _cells(places: list[tuple[int, int]]) -> tuple[Cell, ...]:
    return tuple((HEIGHT - 1 - y, x) for x, y in places)
