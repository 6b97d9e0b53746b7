"""Fresh puzzles. A name, a grade and a seed give the same one in every release, so no generator may ever change.

Each builds its puzzle around a line of moves that wins, from the rules and `Rng` alone, and uses no agent.
"""

import datetime
import re
import secrets
from functools import lru_cache

from nbgames import registry
from nbgames.puzzles.puzzle import Puzzle
from nbgames.rules.actions import Action
from nbgames.rules.chance import Rng, SeedLike, read_seed
from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.game import Game

GRADES = 5
MAX_SEED_LENGTH = 100
_BY_WEEKDAY = (2, 2, 3, 3, 4, 5, 3)  # from Monday
_ID = re.compile(rf"({'|'.join(registry.GAMES)})-([0-9])-(.{{0,{MAX_SEED_LENGTH}}})", re.DOTALL | re.IGNORECASE)


def generate(name: str | type[Game], difficulty: int | None = None, seed: SeedLike = None) -> Puzzle:
    """A puzzle with its solution. Its title, which is also its game's seed, is an id such as `"tetris-3-4821"`.

    Args:
        name: The short name of one of the five games. An id, given alone, makes that puzzle again.
        difficulty: The grade, from 1 to 5.
        seed: Any whole number or short text. With none, one is drawn.
    """
    if isinstance(name, str) and (found := _ID.fullmatch(name.strip())):
        if difficulty is not None or seed is not None:
            raise TypeError(f"{short_repr(name)} is a puzzle's id, which has its grade and seed in it; give it alone")
        name, difficulty, seed = found[1].lower(), int(found[2]), found[3]
    entry = _entry(name)
    grade = require_int(difficulty, f"difficulty, the grade from 1 to {GRADES},", 1, GRADES)
    text = str(secrets.randbelow(10**6) if seed is None else read_seed(seed)).strip()
    if len(text) > MAX_SEED_LENGTH:
        raise ValueError(f"a puzzle's seed may have at most {MAX_SEED_LENGTH} characters, not {len(text):,}")
    puzzle_id = f"{entry.name}-{grade}-{text}"
    game, solution = _made(entry.name, grade, puzzle_id)
    return Puzzle(game, puzzle_id, solution)


def _entry(name: str | type[Game]) -> registry.Entry:
    entry = registry.find(name)
    if entry.name not in registry.GAMES:
        raise ValueError(f"puzzles are generated for {', '.join(registry.GAMES)}; make one of {entry.name} by Puzzle")
    return entry


@lru_cache(maxsize=64)
def _made(name: str, grade: int, puzzle_id: str) -> tuple[Game, list[Action]]:
    entry, chance = registry.GAMES[name], Rng.from_seed(f"puzzle:{puzzle_id}")
    made: tuple[Game, list[Action]] | None = None
    while made is None:
        made = registry.load(str(entry.puzzle))(entry.rules_class(), puzzle_id, grade, chance)
    return made


def daily(name: str | type[Game], date: datetime.date | str | None = None) -> Puzzle:
    """The puzzle of a day, which is the same for everybody. Its grade rises through the week, to 5 on Saturday.

    Args:
        name: The short name of one of the five games.
        date: A date, or text such as `"2027-03-14"`. By default, today on the kernel's machine.
    """
    return generate(daily_id(_entry(name).name, date))


def daily_id(name: str, date: datetime.date | str | None = None) -> str:
    if isinstance(date, str):
        try:
            date = datetime.datetime.fromisoformat(date.strip())
        except ValueError:
            raise ValueError(f"{short_repr(date)} is not a date; write the year first, as 2027-03-14") from None
    if date is not None and not isinstance(date, datetime.date):
        raise TypeError(f'date must be a datetime.date or text such as "2027-03-14", not {short_repr(date)}')
    day = date or datetime.date.today()
    return f"{name}-{_BY_WEEKDAY[day.weekday()]}-{day.year:04}{day.month:02}{day.day:02}"


def grade_of(puzzle_id: object) -> int | None:
    """The grade in a generated puzzle's id, or `None` for anything else."""
    found = _ID.fullmatch(puzzle_id) if isinstance(puzzle_id, str) else None
    return int(found[2]) if found and 1 <= int(found[2]) <= GRADES else None


def planted_line(game: Game) -> list[Action]:
    """If this game's seed is the id of a generated puzzle, that puzzle's solution."""
    return (grade_of(game.seed) and generate(str(game.seed)).solution) or []
