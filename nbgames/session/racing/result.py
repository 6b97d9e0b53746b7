"""Who has won a race."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.goals import parts
from nbgames.session.racing.racer import Racer

Reason = Literal["first", "standing", "score", "forfeit", "nobody"]


class Result(NamedTuple):
    """The labels of those who have done best, and why. Unless there is exactly one, it is a tie."""

    best: tuple[str, ...]
    reason: Reason

    @property
    def winner(self) -> str | None:
        return self.best[0] if len(self.best) == 1 else None


def is_about_standing(game: Game) -> bool:
    """With a limit of moves it is not, since the slowest player would stand longest."""
    return engine(game).has_gravity and engine(game).goal is None


def result_of(racers: Sequence[Racer]) -> Result | None:
    """`None` while the race is open. It must be asked after each moment, since it takes any wins to be simultaneous."""
    game = racers[0].session.game
    has_target = bool(parts(game))
    sound = [racer for racer in racers if racer.out != "failed"]
    playing = [racer for racer in sound if racer.out is None]
    if won := [racer for racer in sound if racer.out == "won"]:
        return _result(won if has_target else _highest(won), "first")
    if len(sound) <= 1:
        return _result(sound, "forfeit")
    if has_target:
        return None if playing else Result((), "nobody")
    if not is_about_standing(game):
        return None if playing else _result(_highest(sound), "score")
    if len(playing) > 1:
        return None
    # A replay that stops as another board is lost has stood longer, as its player did.
    return _result(playing or _highest(sound, lambda racer: (racer.ms, racer.out == "stopped")), "standing")


def _highest(
    racers: list[Racer], figure: Callable[[Racer], Any] = lambda racer: racer.session.game.score
) -> list[Racer]:
    top = max(map(figure, racers))
    return [racer for racer in racers if figure(racer) == top]


def _result(best: list[Racer], reason: Reason) -> Result:
    return Result(tuple(racer.label for racer in best), reason)
