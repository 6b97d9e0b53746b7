"""What a review says of one move, in words and with a legend for its marks."""

from collections.abc import Sequence
from typing import Any

from nbgames.agents.review import BETTER_COLOR, BOTH_COLOR, PLAYED_COLOR, Row, plain_color, review_marks
from nbgames.rules.actions import Action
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
    def line(name: str, action: Action, color: str, sign: str) -> dict[str, str]:
        return {"name": name, "move": move_text(action, before), "action": repr(action), "color": color, "sign": sign}

    if not row.loss or row.best is None:
        return [line("Played", row.action, plain_color(row), "")]
    lines = [line("Played", row.action, PLAYED_COLOR, "✗"), line("Better", row.best, BETTER_COLOR, "✓")]
    if any(mark.color == BOTH_COLOR for mark in review_marks(row, before)):
        lines.append({"name": "Both", "move": "", "action": "", "color": BOTH_COLOR, "sign": ""})
    return lines
