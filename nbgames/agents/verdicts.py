"""What a review says of one move, in words and with a legend for its marks."""

from collections.abc import Sequence
from typing import Any

from nbgames.agents.review import (
    BETTER_COLOR,
    BOTH_COLOR,
    PLAYED_COLOR,
    AnyRow,
    by_whom,
    note_of,
    plain_color,
    review_marks,
)
from nbgames.rules.actions import Action
from nbgames.rules.game import Game
from nbgames.rules.values import move_text, number_texts


def verdict(row: AnyRow, before: Game, blunders: Sequence[int]) -> dict[str, Any]:
    """A `Verdict` of static/core/types.js. `blunders` are the numbers of the review's, worst first."""
    said = {"number": row.number, "words": _words(row, blunders), "legend": _legend(row, before)}
    if row.player is None:
        return said
    return said | {"note": "No better move was found." if row.loss == 0 and row.action != row.best else note_of(row)}


def last_verdict(moves: int) -> dict[str, Any]:
    """What is said after the last of so many moves."""
    return {"number": None, "words": "No move follows" if moves else "No move was made", "legend": []}


def _words(row: AnyRow, blunders: Sequence[int]) -> str:
    move = f"Move {row.number}{by_whom(row)}"
    if row.loss is None:
        return f"{move} could not be judged"
    if row.number in blunders:
        return f"{move} is {'the worst' if len(blunders) > 1 and row.number == blunders[0] else 'a'} blunder"
    if row.loss:
        words = f"{move} loses {number_texts([row.loss])[0]}"
    elif row.player is None or row.action == row.best:
        words = f"{move} is a best move"
    else:  # playouts may just be too few to tell the two apart
        words = f"{move} loses nothing"
    return words if blunders or row.player else f"No blunders. {words}"


def _legend(row: AnyRow, before: Game) -> list[dict[str, str]]:
    def line(name: str, action: Action, color: str, sign: str) -> dict[str, str]:
        return {"name": name, "move": move_text(action, before), "action": repr(action), "color": color, "sign": sign}

    if not row.loss or row.best is None:
        return [line("Played", row.action, plain_color(row), "")]
    lines = [line("Played", row.action, PLAYED_COLOR, "✗"), line("Better", row.best, BETTER_COLOR, "✓")]
    if any(mark.color == BOTH_COLOR for mark in review_marks(row, before)):
        lines.append({"name": "Both", "move": "", "action": "", "color": BOTH_COLOR, "sign": ""})
    return lines
