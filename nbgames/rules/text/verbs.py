"""How the five games write a move: a verb and its values, such as `[drop 0 9 3]`."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from nbgames.rules.actions import Action
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.text.base import GameText, Schema, object_schema

if TYPE_CHECKING:
    from nbgames.rules.game import Game

G = TypeVar("G", bound="Game")

_GAP = r"""(?:[\s,;:=()*`"'#]|\b(?:at|in|on|to|with|and|id|number)\b){0,12}+"""
_NUMBER = r"-?\d{1,9}+(?!\.\d)"
_TILES = r"(?:[^\W\d_]\*?/?){2,4}(?!\w)"
_ONLY_VALUES = re.compile(rf"{_GAP}-?\d")


class Form(NamedTuple):
    """A kind of move. With no `fields`, the verb itself is the action. A field is a number, or text for tiles."""

    verb: str
    fields: Mapping[str, Schema] = {}
    make: Callable[..., Action] | None = None

    @property
    def pattern(self) -> re.Pattern[str]:
        return _pattern(self.verb, tuple((name, field["type"]) for name, field in self.fields.items()))


def number(below: int) -> Schema:
    return {"type": "integer", "minimum": 0, "maximum": below - 1}


@cache
def _pattern(verb: str, fields: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    """It also fits `Placement(turns=1, column=3)`. Each field has two groups: a name or none, and a value."""
    names = "|".join(f"{name[:3]}(?:{name[3:].rstrip('s')})?s?" for name, _ in fields)
    values = [f"{_GAP}(?:({names})\\b)?+{_GAP}({_TILES if kind == 'string' else _NUMBER})" for _, kind in fields]
    return re.compile(rf"\b{verb.replace('_', '[ _-]?')}(?:ment)?" + ("".join(values) or r"\b"), re.IGNORECASE)


class VerbText(GameText[G]):
    @abstractmethod
    def forms(self) -> list[Form]:
        """The kinds of move. Values with no verb are taken for the first."""

    @abstractmethod
    def words_of(self, action: Action) -> tuple[Any, ...]:
        """The verb and the values of a legal action that is not itself a word."""

    def write(self, action: Action) -> str:
        self.game.target(action)  # refuses what is not legal
        return f"[{action if isinstance(action, str) else ' '.join(map(str, self.words_of(action)))}]"

    def schema(self) -> Schema:
        forms = self.forms()
        properties = {"move": {"type": "string", "enum": [form.verb for form in forms]}}
        for form in forms:
            properties |= form.fields
        needed = [name for name in properties if name == "move" or all(name in form.fields for form in forms)]
        return object_schema(properties, needed)

    def read_object(self, move: Any, fields: Mapping[str, Any]) -> Action | None:
        forms = self.forms()
        if move is None and fields.keys() & forms[0].fields:
            move = forms[0].verb
        for form in forms:
            if str(move).strip().lower() == form.verb:
                if missing := [name for name in form.fields if fields.get(name) is None]:
                    raise IllegalActionError(f"{form.verb} needs {' and '.join(missing)}")
                move = " ".join([form.verb, *(str(fields[name]).removesuffix(".0") for name in form.fields)])
        if move is None:
            return None
        if (action := self.read_brackets(str(move).strip("[]")[:200], bare=True)) is None:
            raise IllegalActionError(f"{short_repr(move)} is not a move")
        return action

    def read_brackets(self, inside: str, bare: bool = False) -> Action | None:
        """With `bare`, the verb may be left out."""
        forms, text = self.forms(), inside.lstrip(" *`\"'").rstrip(" .`\"')\n")
        if bare and _ONLY_VALUES.match(text):
            text = f"{forms[0].verb} {text}"
        for form in forms:
            if (match := form.pattern.match(text)) and not text[match.end() :].strip("*"):
                return self._made(form, match)
        if any(text.lower().startswith(form.verb) for form in forms) and re.search(r"\d", text):
            raise IllegalActionError(f"{short_repr(inside)} is not a move")
        return None

    def read_prose(self, reply: str) -> Action | None:
        found = [(form, match) for form in self.forms() for match in form.pattern.finditer(reply)]
        if found:  # a key such as "right" is also a common word, so a move with values comes first
            return self._made(*max(found, key=lambda each: (bool(each[0].fields), each[1].end())))
        return self.read_brackets(reply.strip().strip("[]*`\n"), bare=True) if len(reply) <= 40 else None

    def _made(self, form: Form, match: re.Match[str]) -> Action:
        given = list(zip(match.groups()[::2], match.groups()[1::2], strict=True))
        named = {name[:3].lower(): value for name, value in given if name}
        rest = (value for name, value in given if not name)
        values = [named.get(name[:3]) or next(rest, "") for name in form.fields]
        try:
            typed = [
                value if field["type"] == "string" else int(value)
                for value, field in zip(values, form.fields.values(), strict=True)
            ]
        except ValueError:
            raise IllegalActionError(f"{short_repr(match[0])} is not a move") from None
        action = form.verb if form.make is None else form.make(*typed)
        try:
            self.game.target(action)
        except IllegalActionError as error:  # what follows a semicolon is advice on Python's names
            raise IllegalActionError(str(error).partition(";")[0]) from None
        return action
