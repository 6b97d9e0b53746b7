"""How the five games write a move: a verb and its values, such as `[drop 0 9 3]`."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from nbgames.rules.actions import Action
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.text.base import BRACKETS, GameText, Schema, object_schema, tried
from nbgames.rules.text.replies import Found

if TYPE_CHECKING:
    from nbgames.rules.game import Game

G = TypeVar("G", bound="Game")

_IMPLIED = ("place", "drop", "pick")  # these verbs may be left out
_SIGNS = r"""[\s,;:=()\[\]{}*`"'#]"""
_FILLERS = "at|in|on|to|with|and|the|id|number"
_GAP = rf"(?:{_SIGNS}|\b(?:{_FILLERS})\b){{0,12}}+"
_NUMBER = r"-?\d{1,9}+(?!\.\d)"
_TILE = r"[^\W\d_]\*?"
_TILES = rf"""{_TILE}(?:(?:[./]{{0,5}}{_TILE}){{1,3}}|(?:[ ,'"-]{{1,4}}{_TILE}(?!\w)){{1,3}})(?!\w)"""
# Tiles may spell a filler, such as AT. So only one in lower case is passed over, and only if tiles follow.
_GAP_BEFORE_TILES = rf"(?:{_SIGNS}|[./]|\b(?-i:{_FILLERS})\b){{0,12}}"
_BROKEN = re.compile(rf"\[((?:{'|'.join(_IMPLIED)}) [-\d. ,]+)\]", re.IGNORECASE)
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
    start = rf"(?<![\w.-])(?=\w)(?P<verb>{verb.replace('_', '[ _-]?')}(?:ment)?){'?' * (verb in _IMPLIED)}"
    return re.compile(start + ("".join(values) or r"\b"), re.IGNORECASE)


class VerbText(GameText[G]):
    @abstractmethod
    def forms(self) -> list[Form]:
        """The kinds of move. An object that names none is taken for the first."""

    def readable_forms(self) -> list[Form]:
        """Those, and the ones that are understood though no schema offers them."""
        return self.forms()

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
        forms = self.readable_forms()
        if move is None and fields.keys() & forms[0].fields:
            move = forms[0].verb
        for form in forms:
            if str(move).strip().lower() == form.verb:
                if missing := [name for name in form.fields if fields.get(name) is None]:
                    raise IllegalActionError(f"{form.verb} needs {' and '.join(missing)}")
                move = " ".join([form.verb, *(str(fields[name]) for name in form.fields)])
        return None if move is None else self.move_in(f"[{str(move)[:200]}]")

    def find(self, text: str) -> Iterator[Found]:
        found = [(form, match) for form in self.readable_forms() for match in form.pattern.finditer(text)]
        placed = any(form.fields and match["verb"] for form, match in found)
        bracketed = {match.span(1) for match in BRACKETS.finditer(text)}
        for form, match in found:
            clear = match.span() in bracketed or bool(form.fields and match["verb"]) or "_" in match[0]
            if clear or form.fields or not placed:  # beside a placement, "left" is just a word
                yield Found(*match.span(), clear, tried(self._made, form, match))
        for match in _BROKEN.finditer(text):
            if not any(form.pattern.match(match[1]) for form in self.forms()):
                yield Found(*match.span(1), True, IllegalActionError(f"{short_repr(match[1])} is not a move"))

    def _made(self, form: Form, match: re.Match[str]) -> Action:
        if form.fields and (extra := _ONE_TOO_MANY.match(match.string, match.end())):
            raise IllegalActionError(f"{short_repr(match[0] + extra[0])} has a number too many")
        given = list(zip(match.groups()[1::2], match.groups()[2::2], strict=True))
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
