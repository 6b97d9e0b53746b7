"""A decision's note, marks and values, checked and in one form."""

from typing import Any, NamedTuple

from nbgames.rules.decision import Decision
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.marks import Mark, read_marks
from nbgames.rules.values import Value, ranked, read_values

MAX_NOTE = 5000  # characters


class Note(NamedTuple):
    text: str
    marks: tuple[Mark, ...] = ()
    values: tuple[Value, ...] = ()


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
    action, inner = read_decision(answer.action, game)  # one agent may pass on another's decision
    marks = () if answer.marks is None else read_marks(answer.marks, game)
    values = () if inner is None else inner.values
    if answer.values is not None:
        values = ranked(read_values(answer.values, game), engine(game).read_action(action), game)
    note = Note(encodable(text), marks, values) if text or marks or inner is None else inner._replace(values=values)
    return action, note if any(note) else None
