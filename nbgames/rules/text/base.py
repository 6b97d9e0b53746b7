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
ASIDE = 3  # words beside a move in its brackets; with more, they hold a remark

BRACKETS = re.compile(r"\[([^\[\]]{1,200})\]")
_FLAT_OBJECT = re.compile(r'\{(?=\s*+")(?:[^{}"]|"(?:[^"\\]|\\.)*+")*+\}')
_MOVE_KEYS = ("move", "action")
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL)  # the second were cut short
_MARKUP = re.compile(r"\\(?:text|math)[a-z]*|\\|(?<!\w)_++|(?<!_)_++(?!\w)")

_CUES = "move|move is|answer is|go|going|press|play|choose|pick|take|slide|swipe|turn|with|will|ll"
_LEADS_IN = re.compile(rf"""(?:^|[\n:=*`"'“(\[{{]|[.!?] |\b(?:{_CUES})\s)\s*\Z""", re.IGNORECASE)
_LEADS_OUT = re.compile(r"""[*`"'”)\]}]|[.!]? *(?:[\r\n]|\Z)| (?:because|since|so|to|and|as)\b""", re.IGNORECASE)
_DENIED = re.compile(r"""(?:\bnot|n['’]t|\bcannot|\bnever)(?: [a-z]+){0,3} [*`"'“]*\Z""", re.IGNORECASE)
_ENDS_CLAUSE = re.compile(r"[.,;!]\s")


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
        if not isinstance(reply, str | Mapping):
            raise TypeError(f"a reply is text, or a dict by action_schema(), not {short_repr(reply)}")
        text = _THOUGHTS.sub("", reply)[-SEARCHED:] if isinstance(reply, str) else _encoded(reply)
        try:
            found = next((move for move in self._readings(text) if move is not None), None)
            if found is None:
                raise IllegalActionError(f"there is no move in {short_repr(reply)}")
        except IllegalActionError as error:
            raise IllegalActionError(f"{error}. {self.notation()}") from None
        return found

    def _readings(self, reply: str) -> Iterator[Action | None]:
        marked = [*BRACKETS.finditer(reply), *_FLAT_OBJECT.finditer(reply)]
        for match in sorted(marked, key=lambda match: -match.end()):
            if match.re is _FLAT_OBJECT:
                fields = _decoded(match[0])
                yield self.read_object(next((fields[key] for key in _MOVE_KEYS if key in fields), None), fields)
            elif not _FLAT_OBJECT.search(match[1]):
                yield self.read_brackets(without_markup(match[1]))
        yield self.read_prose(without_markup(reply))


def without_markup(text: str) -> str:
    """Less LaTeX's fonts, and Markdown's escapes and underscores. Stars stay, since a tile may have one."""
    return _MARKUP.sub("", text)


def stands_out(text: str, start: int, end: int) -> bool:
    """Whether a word is a move, as in "**left**" or "I go left.", but not "no room is left" or "don't go left"."""
    before = _LEADS_IN.search(text, max(0, start - 20), start)
    if before is None or _DENIED.search(text, max(0, start - 40), start):
        return False
    announced = before[0][:1].isalpha() or before[0].startswith(":")
    return bool(_LEADS_OUT.match(text, end) or (announced and _ENDS_CLAUSE.match(text, end)))


def _encoded(fields: Mapping[Any, Any]) -> str:
    try:
        return json.dumps(dict(fields), skipkeys=True, default=str)
    except (ValueError, RecursionError):
        return ""


def _decoded(text: str) -> dict[str, Any]:
    try:
        return {key.lower(): value for key, value in json.loads(text, parse_float=_number).items()}
    except (ValueError, RecursionError):
        return {}


def _number(text: str) -> float:
    """To JSON Schema, 2.0 is an integer."""
    number = float(text)
    return int(number) if number.is_integer() else number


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
