"""A game in words, and finding the move in a reply."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from nbgames.rules.actions import Action
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.text.replies import MOVE, Found, given_move

G = TypeVar("G")
Schema = dict[str, Any]

SEARCHED = 20_000  # characters at the end of a reply

BRACKETS = re.compile(r"\[[ *]{0,4}([^\[\]\ufffc]{1,200}?)[ *]{0,4}\]")
_FLAT_OBJECT = re.compile(r'\{(?=\s*+")(?:[^{}"]|"(?:[^"\\]|\\.)*+")*+\}')
_ITEM = re.compile(r"^ ?\d{1,2}[.)] ", re.MULTILINE)  # of a numbered list
_THINK = r"(?:think|thinking|thought|reasoning)"
_THOUGHTS = re.compile(
    rf"\A.*(?:[<\[]/{_THINK}[>\]]|final<\|message\|>|assistantfinal)"
    rf"|(?:[<\[]{_THINK}[>\]]|<\|channel\|>analysis).*",  # these were cut short
    re.DOTALL | re.IGNORECASE,
)
_MARKUP = re.compile(r"\\(?:text|math)[a-z]*|\\|(?<!\w)_++|(?<!_)_++(?!\w)|(?<=\d)\.0++(?!\d)|~~[^~\n\ufffc]*~~")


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

    @abstractmethod
    def find(self, text: str) -> Iterator[Found]:
        """All that is written as a move, legal or not."""

    @abstractmethod
    def read_object(self, move: Any, fields: Mapping[str, Any]) -> Action | None:
        """The move in a JSON object with its keys in lower case, or `None` if it is about something else."""

    def how_to_play(self) -> str:
        return f"{self.rules()}\n{self.notation()}"

    def parse(self, reply: Any) -> Action:
        if not isinstance(reply, str | Mapping):
            raise TypeError(f"a reply is text, or a dict by action_schema(), not {short_repr(reply)}")
        text = _THOUGHTS.sub("", reply)[-SEARCHED:] if isinstance(reply, str) else _encoded(reply)
        try:
            return self.move_in(text)
        except IllegalActionError as error:
            raise IllegalActionError(f"{error}. {self.notation()}") from None

    def move_in(self, reply: str) -> Action:
        moves: list[Any] = []

        def set_aside(match: re.Match[str]) -> str:
            fields = _decoded(match[0])
            if (move := tried(self.read_object, fields.get("move", fields.get("action")), fields)) is not None:
                moves.append(move)
            return match[0] if move is None else MOVE

        text = without_markup(_FLAT_OBJECT.sub(set_aside, _ITEM.sub("- ", reply.replace(MOVE, ""))))
        objects = [Found(*mark.span(), True, move) for mark, move in zip(re.finditer(MOVE, text), moves, strict=True)]
        return given_move(text, [*objects, *self.find(text)], reply)


def tried(read: Callable[..., Any], *arguments: Any) -> Any:
    """A move, or why it is refused, which matters only if the reply gives that move."""
    try:
        return read(*arguments)
    except IllegalActionError as error:
        return error


def without_markup(text: str) -> str:
    """Less LaTeX's fonts, Markdown's escapes, underscores and deletions, and the .0 of 2.0. A tile may have a star."""
    return _MARKUP.sub("", text)


def _encoded(fields: Mapping[Any, Any]) -> str:
    try:
        return json.dumps(dict(fields), skipkeys=True, default=str)
    except (ValueError, RecursionError):
        return ""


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
