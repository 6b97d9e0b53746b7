"""The arcade's races: each game's goal, and the rivals. `python -m benchmarks races` measures how long they take."""

from functools import partial
from typing import Any, NamedTuple

from nbgames import registry
from nbgames.agents.baseline import Agent, best, random
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.goals import Goal
from nbgames.widgets.arcade.settings import Settings
from nbgames.widgets.racing.race import Race, pause_by_itself

PACES = ("easy", "medium", "hard")
RIVALS = (*PACES, "friend")
_UNDER_WAY = ("countdown", "playing", "paused")


class _Track(NamedTuple):
    """One game's race.

    Attributes:
        options: Those of the rules game.
        seconds: What the agent takes for a move, at each pace.
        aims_every: At each pace it aims one move in so many, and makes the others at random.
    """

    options: dict[str, Any]
    seconds: tuple[float, float, float]
    aims_every: tuple[int, int, int] = (1, 1, 1)


_WELL = _Track({"goal": Goal(lines=10)}, (6, 3, 1.4))
TRACKS = {
    "blockdrop": _WELL,
    "tetris": _WELL,
    "banana": _Track({"goal": Goal(score=1200)}, (14, 8, 4)),
    "mahjong": _Track({"goal": Goal(clear=True), "time_limit": None}, (3.8, 2.2, 1.1)),
    # A piece falls in ten seconds, and nearly each one that the agent aims spells a word. No beginner could keep up.
    "letters": _Track({"goal": Goal(words=6)}, (10, 8, 6), aims_every=(8, 2, 1)),
}


def _play(aims_every: int, game: Game) -> Any:
    aims = (game.moves_made + 1) % aims_every == 0
    return (best(game.name) if aims else random(game.moves_made))(game)


def rival_agent(name: str, pace: str) -> tuple[Agent, float]:
    """The agent of one of `PACES`, and its moves per second."""
    track, index = TRACKS[name], PACES.index(pace)
    return partial(_play, track.aims_every[index]), 1 / track.seconds[index]


def _new_race(name: str, rival: str, **options: Any) -> Race:
    options |= TRACKS[name].options | {"garbage": engine(registry.GAMES[name].rules_class()(0)).garbage_columns > 0}
    if rival not in PACES:
        return Race(name, {"Player 1": None, "Player 2": None}, **options)
    agent, moves_per_second = rival_agent(name, rival)
    return Race(name, {"You": None, f"{rival.capitalize()} agent": agent}, moves_per_second=moves_per_second, **options)


class Races:
    """A race that is under way waits, paused, while something else is played. No race is saved."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._races: dict[tuple[str, str], Race] = {}

    def race(self, entry: registry.Entry, rival: str) -> Race:
        key = self._settings.key(entry), rival
        old = self._races.get(key)
        if old is not None and any(board.comm is None for board in old.games.values()):  # the user has closed one
            self._races.pop(key).close()
        if key not in self._races:
            self._races[key] = _new_race(entry.name, rival, **self._settings.house_rules(entry))
        return self._races[key]

    def leave_all_but(self, shown: Race | None) -> None:
        for key, race in list(self._races.items()):
            if race is shown:
                continue
            if race.comm is not None and race.status in _UNDER_WAY:
                pause_by_itself(race)
            else:
                self._races.pop(key).close()

    def close(self) -> None:
        for race in self._races.values():
            race.close()
