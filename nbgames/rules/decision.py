"""An action together with what its agent has to say."""

from dataclasses import dataclass
from typing import Any, TypeVar

from nbgames.rules.actions import Action

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Decision:
    """What an agent may return in place of an action. The widget and the replay show the note, marks and values.

    It stands for its action: `act` takes it, and it is equal to that action.

    Attributes:
        action: The move.
        note: Plain text, shown beside the board. Of more than 5,000 characters, the middle is left out.
        marks: As the widget's `mark` takes them, on the position that the agent was given.
        values: A dict from legal moves to numbers, higher being better. The best five and the chosen one are shown as a
            ranked list, and kept in the replay.
    """

    action: Action
    note: str = ""
    marks: Any = None
    values: Any = None

    def __eq__(self, other: object) -> bool:
        return self.action == action_of(other)

    def __hash__(self) -> int:
        return hash(self.action)


def action_of(answer: Decision | T) -> Action | T:
    return answer.action if isinstance(answer, Decision) else answer
