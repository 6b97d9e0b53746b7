"""What is said of a tournament's scores, games and faults."""

from collections.abc import Sequence

from nbgames.agents.outcomes import Fault
from nbgames.agents.tournaments.table import Match

_LONGEST_MESSAGE = 300


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def points(number: float) -> str:
    """As in chess: 0, ½, 1, 1½."""
    whole = int(number)
    return f"{whole:,}" if number == whole else f"{whole or ''}½"


def score(name: str, matches: Sequence[Match]) -> float:
    return sum(match.points(name) for match in matches)


def shortened(message: str) -> str:
    text = " ".join(message.split())
    return text if len(text) <= _LONGEST_MESSAGE else f"{text[:_LONGEST_MESSAGE]}…"


def outcome(match: Match) -> str:
    """A sentence or two on how the game ended."""
    if match.faults:
        return " ".join(_forfeit(fault, match) for fault in match.faults)
    moves = counted(match.moves, "move")
    if match.stopped:
        return f"The game had not ended after {moves}, and counts as a tie."
    if match.winner is None:
        return f"A tie after {moves}."
    return f"{_seated(match.winner, match)} won after {moves}."


def _seated(name: str, match: Match) -> str:
    return next(f"{name}, as {player}," for player, seated in match.seats.items() if seated == name)


def _forfeit(fault: Fault, match: Match) -> str:
    what = f"{fault.name} did not load, and forfeited"
    if fault.move is not None:
        what = f"{_seated(fault.name, match)} forfeited at move {fault.move:,}"
    place = f" ({fault.place})" if fault.place else ""
    return f"{what}: {shortened(fault.message).removesuffix('.')}{place}."
