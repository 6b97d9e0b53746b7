"""What a review says of one move, in words and with a legend for its marks."""

from collections.abc import Sequence
from typing import Any

from nbgames.agents.review import BETTER_COLOR, PLAYED_COLOR, Row
from nbgames.rules.game import Game
from nbgames.rules.values import move_text, number_texts


def verdict(row: Row, before: Game, blunders: Sequence[int]) -> dict[str, Any]:
    """A `Verdict` of static/core/types.js. `blunders` are the numbers of the review's, worst first."""
    return {"number": row.number, "words": _words(row, blunders), "legend": _legend(row, before)}


def last_verdict(moves: int) -> dict[str, Any]:
    """What is said after the last of so many moves."""
    return {"number": None, "words": "No move follows" if moves else "No move was made", "legend": []}


def _words(row: Row, blunders: Sequence[int]) -> str:
    move = f"Move {row.number}"
    if row.loss is None:
        return f"{move} could not be judged"
    if row.number in blunders:
        return f"{move} is {'the worst' if len(blunders) > 1 and row.number == blunders[0] else 'a'} blunder"
    words = f"{move} loses {number_texts([row.loss])[0]}" if row.loss else f"{move} is a best move"
    return words if blunders else f"No blunders. {words}"


def _legend(row: Row, before: Game) -> list[dict[str, str]]:
    played = {"name": "Played", "move": move_text(row.action, before)}
    if not row.loss or row.best is None:
        return [played | {"color": BETTER_COLOR, "sign": ""}]
    better = {"name": "Better", "move": move_text(row.best, before), "color": BETTER_COLOR, "sign": "✓"}
    return [played | {"color": PLAYED_COLOR, "sign": "✗"}, better]
