"""How the five games write a move: a verb and its values, such as `[drop 0 9 3]`."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from nbgames.rules.actions import Action
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.text.base import ASIDE, BRACKETS, GameText, Schema, object_schema, stands_out

if TYPE_CHECKING:
    from nbgames.rules.game import Game

G = TypeVar("G", bound="Game")

_SIGNS = r"""[\s,;:=()\[\]{}*`"'#]"""
_FILLERS = "at|in|on|to|with|and|the|id|number"
_GAP = rf"(?:{_SIGNS}|\b(?:{_FILLERS})\b){{0,12}}+"
_NUMBER = r"-?\d{1,9}+(?!\.\d|(?<=\n\d)\. )"  # not a fraction, nor the number of an item in a list
_TILE = r"[^\W\d_]\*?"
_TILES = rf"""{_TILE}(?:(?:[./]{{0,5}}{_TILE}){{1,3}}|(?:[ ,'"-]{{1,4}}{_TILE}(?!\w)){{1,3}})(?!\w)"""
# Tiles may spell a filler, such as AT. So only one in lower case is passed over, and only if tiles follow.
_GAP_BEFORE_TILES = rf"(?:{_SIGNS}|[./]|\b(?-i:{_FILLERS})\b){{0,12}}"
_ONE_TOO_MANY = re.compile(r"[, ]{1,2}-?\d++(?! ?[^\W\d])")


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
    values = [
        rf"{_GAP_BEFORE_TILES}(?:({name}){_GAP_BEFORE_TILES})?({_TILES})"
        if kind == "string"
        else rf"{_GAP}(?:({names})\b)?+{_GAP}({_NUMBER})"
        for name, kind in fields
    ]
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
                move = " ".join([form.verb, *(str(fields[name]) for name in form.fields)])
        if move is None:
            return None
        text = str(move)[:200]
        if (action := self.read_brackets(text) or self._read_values(text)) is None:
            raise IllegalActionError(f"{short_repr(move)} is not a move")
        return action

    def read_brackets(self, inside: str) -> Action | None:
        action = self._read_verb(inside)
        verbs = "|".join(form.verb for form in self.forms() if form.fields)
        if action is None and re.match(rf"\W*(?:{verbs})\b.*\d", inside, re.IGNORECASE):
            raise IllegalActionError(f"{short_repr(inside)} is not a move")
        return None if isinstance(action, str) and len(inside.split()) > 1 + ASIDE else action

    def read_prose(self, reply: str) -> Action | None:
        last_line, bracketed = reply.strip().rpartition("\n")[2], BRACKETS.findall(reply)
        return self._read_verb(reply) or self._read_values(bracketed[-1] if bracketed else last_line)

    def _read_verb(self, text: str) -> Action | None:
        """A key such as "right" is also a common word, so a move with values comes first."""
        found = [
            (form, match)
            for form in self.forms()
            for match in form.pattern.finditer(text)
            if form.fields or "_" in match[0] or stands_out(text, *match.span())
        ]
        return self._made(*max(found, key=lambda each: (bool(each[0].fields), each[1].end()))) if found else None

    def _read_values(self, text: str) -> Action | None:
        """A move of the first kind that lacks its verb, and is all of the text."""
        form = self.forms()[0]
        match = form.pattern.match(f"{form.verb} {text}")
        return self._made(form, match) if match and not match.string[match.end() :].strip(" .*`\"')]}") else None

    def _made(self, form: Form, match: re.Match[str]) -> Action:
        if form.fields and (extra := _ONE_TOO_MANY.match(match.string, match.end())):
            raise IllegalActionError(f"{short_repr(match[0] + extra[0])} has a number too many")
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
