"""A game in words, and finding the move in a reply."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from nbgames.rules.actions import Action
from nbgames.rules.errors import IllegalActionError, short_repr

G = TypeVar("G")
Schema = dict[str, Any]

SEARCHED = 20_000  # characters at the end of a reply

_BRACKETS = re.compile(r"\[([^\[\]]{1,200})\]")
_FLAT_OBJECT = re.compile(r'\{(?:[^{}"]|"(?:[^"\\]|\\.)*+")*+\}')
_MOVE_KEYS = ("move", "action")


class GameText(ABC, Generic[G]):
    """One position as text. A move is written in square brackets, so that "left" in a sentence is not taken for one."""

    def __init__(self, game: G) -> None:
        self.game = game

    @abstractmethod
    def rules(self) -> str: ...

    @abstractmethod
    def notation(self) -> str:
        """How a move is written."""

    @abstractmethod
    def position(self) -> str: ...

    @abstractmethod
    def write(self, action: Action) -> str: ...

    @abstractmethod
    def schema(self) -> Schema: ...

    # Each reader returns `None` for what is no move, and raises `IllegalActionError` for a move that is wrong.

    @abstractmethod
    def read_object(self, move: Any, fields: Mapping[str, Any]) -> Action | None:
        """A JSON object, with its keys in lower case. `move` is its value of that name, if it has one."""

    @abstractmethod
    def read_brackets(self, inside: str) -> Action | None: ...

    @abstractmethod
    def read_prose(self, reply: str) -> Action | None:
        """The last move in a reply that has none in brackets or in JSON."""

    def how_to_play(self) -> str:
        return f"{self.rules()}\n{self.notation()}"

    def parse(self, reply: Any) -> Action:
        if isinstance(reply, Mapping):
            reply = json.dumps(dict(reply), default=str)
        if not isinstance(reply, str):
            raise TypeError(f"a reply is text, or a dict by action_schema(), not {short_repr(reply)}")
        try:
            found = next((move for move in self._readings(reply[-SEARCHED:]) if move is not None), None)
            if found is None:
                raise IllegalActionError(f"there is no move in {short_repr(reply)}")
        except IllegalActionError as error:
            raise IllegalActionError(f"{error}. {self.notation()}") from None
        return found

    def _readings(self, reply: str) -> Iterator[Action | None]:
        marked = [*_BRACKETS.finditer(reply), *_FLAT_OBJECT.finditer(reply)]
        for match in sorted(marked, key=lambda match: -match.end()):
            if match.re is _BRACKETS:
                yield self.read_brackets(match[1].replace("\\", ""))  # Markdown's escapes
            elif fields := _decoded(match[0]):
                yield self.read_object(next((fields[key] for key in _MOVE_KEYS if key in fields), None), fields)
        yield self.read_prose(reply.replace("\\", ""))


def _decoded(text: str) -> dict[str, Any]:
    try:
        return {key.lower(): value for key, value in json.loads(text).items()}
    except (ValueError, RecursionError):
        return {}


def object_schema(properties: Schema, required: Collection[str]) -> Schema:
    """One flat object, since services for tool calls refuse a choice of schemas at the top."""
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def grid(rows: Sequence[Sequence[str]], skip_empty: bool = True) -> str:
    """Cells under their columns' numbers, after their rows'. Padding would cost tokens, so there is none."""
    shown = [
        f"{number}: {' '.join(row)}"
        for number, row in enumerate(rows)
        if not skip_empty or set(row) != {"."} or number == len(rows) - 1
    ]
    return "\n".join([f"columns: {' '.join(map(str, range(len(rows[0]))))}", *shown])


def sketch(cells: Mapping[tuple[int, int], str]) -> str:
    """A piece on one line, with / between its rows: `.@./@@@`."""
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return "/".join("".join(cells.get((row, column), ".") for column in columns) for row in rows)


def ending(reason: str | None) -> list[str]:
    """The line that says that a game is over, if it is."""
    return [] if reason is None else [f"The game is over: {reason.replace('_', ' ')}."]
