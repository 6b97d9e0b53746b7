"""A decision's note and marks, checked and in one form."""

from typing import Any, NamedTuple

from nbgames.rules.decision import Decision
from nbgames.rules.game import Game
from nbgames.rules.marks import Mark, read_marks

MAX_NOTE = 5000  # characters


class Note(NamedTuple):
    text: str
    marks: tuple[Mark, ...] = ()


def encodable(text: str) -> str:
    """The text without the halves of characters that a cut-off reply may end in."""
    return text.encode(errors="replace").decode()


def read_decision(answer: Any, game: Game) -> tuple[Any, Note | None]:
    """The action of an action or a `Decision`, and its note, if it says anything."""
    if not isinstance(answer, Decision):
        return answer, None
    text = "" if answer.note is None else str(answer.note)
    if len(text) > MAX_NOTE:
        text = f"{text[: MAX_NOTE // 2 - 3]}\n…\n{text[-MAX_NOTE // 2 :]}"
    note = Note(encodable(text), () if answer.marks is None else read_marks(answer.marks, game))
    action, inner = read_decision(answer.action, game)  # one agent may pass on another's decision
    return action, note if any(note) else inner
