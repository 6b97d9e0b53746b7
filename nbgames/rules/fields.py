"""Reading saved JSON with suspicion: each value is checked, and a fault is reported with its place."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from nbgames.rules.errors import FormatError, short_repr

MAX_JSON_CHARACTERS = 20_000_000
MAX_JSON_VALUES = 3_000_000
MAX_NESTING = 20
MAX_COUNT = 10**20  # above any score: a million moves of Banana Merge, with every block at its highest value

_READERS = {"nbgames-game": "nbgames.rules.from_json", "nbgames-replay": "nbgames.Replay.load"}


def check_size(text: str, what: str) -> None:
    """Refuse a JSON text that would take long to parse, without parsing it."""
    if len(text) > MAX_JSON_CHARACTERS:
        raise FormatError(f"{what}: it has {len(text):,} characters; the limit is {MAX_JSON_CHARACTERS:,}")
    values = sum(map(text.count, ",[{"))  # each value follows one of these
    if values > MAX_JSON_VALUES:
        raise FormatError(f"{what}: it has about {values:,} values; the limit is {MAX_JSON_VALUES:,}")


def _nested_too_deeply(root: Any) -> bool:
    level = [root] if type(root) in (list, dict) else []
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is list or type(inner) is dict
        ]
    return bool(level)


class Field:
    """One value of a JSON document, and the path that leads to it."""

    __slots__ = ("path", "value")

    def __init__(self, value: Any, path: str) -> None:
        self.value = value
        self.path = path

    @classmethod
    def parse(cls, text: str | bytes, what: str) -> "Field":
        """The root of a JSON text. `what` names the document in errors."""
        if not isinstance(text, str | bytes):
            raise FormatError(f"{what}: expected JSON text, found {short_repr(text)}")
        too_deep = f"{what}: it is nested too deeply; the limit is {MAX_NESTING} levels"
        try:
            if isinstance(text, bytes):
                text = text.decode(json.detect_encoding(text))
            check_size(text, what)
            root = json.loads(text.removeprefix("\ufeff"))
        except FormatError:
            raise
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise FormatError(f"{what}, {place}: not JSON, or cut short ({error.msg})") from None
        except RecursionError:
            raise FormatError(too_deep) from None
        except ValueError as error:
            raise FormatError(f"{what}: not JSON ({error})") from None
        if _nested_too_deeply(root):
            raise FormatError(too_deep)
        return cls(root, what)

    def fail(self, reason: str) -> NoReturn:
        raise FormatError(f"{self.path}: {reason}")

    @contextmanager
    def blame(self, *more: type[Exception]) -> Iterator[None]:
        """Report a `ValueError` or `TypeError` from the block, or one of `more`, as a fault of this value."""
        try:
            yield
        except FormatError:
            raise
        except (TypeError, ValueError) as error:
            raise FormatError(f"{self.path}: {error}") from None
        except more as error:
            raise FormatError(f"{self.path}: {type(error).__name__}: {error}") from error

    def _expect(self, kind: type, name: str) -> Any:
        if type(self.value) is not kind:
            self.fail(f"expected {name}, found {short_repr(self.value)}")
        return self.value

    def __getitem__(self, key: str) -> "Field":
        if key not in self._expect(dict, "an object"):
            self.fail(f"{key!r} is missing")
        return Field(self.value[key], f"{self.path}.{key}")

    def names(self) -> list[str]:
        """The keys of an object."""
        return list(self._expect(dict, "an object"))

    def items(self, low: int = 0, high: int = 100_000) -> list["Field"]:
        """The members of a list that has `low` to `high` of them."""
        if not low <= len(self._expect(list, "a list")) <= high:
            wanted = f"{low:,}" if low == high else f"{low:,} to {high:,}"
            self.fail(f"expected {wanted} entries, found {len(self.value):,}")
        return list(self.each())

    def each(self) -> Iterator["Field"]:
        """The members of a list, one at a time."""
        return (Field(item, f"{self.path}[{index}]") for index, item in enumerate(self._expect(list, "a list")))

    def integer(self, low: int = 0, high: int = MAX_COUNT) -> int:
        number: int = self._expect(int, "a whole number")
        if not low <= number <= high:
            self.fail(f"expected a number from {low:,} to {high:,}, found {short_repr(number)}")
        return number

    def number(self) -> Any:
        if type(self.value) not in (int, float) or not -1e300 < self.value < 1e300:
            self.fail(f"expected a finite number, found {short_repr(self.value)}")
        return self.value

    def flag(self) -> bool:
        return bool(self._expect(bool, "true or false"))

    def text(self) -> str:
        return str(self._expect(str, "text"))

    def one_of(self, choices: Collection[str]) -> str:
        if self.text() not in choices:
            self.fail(f"expected one of {', '.join(choices)}, found {short_repr(self.value)}")
        return self.text()

    def check_format(self, name: str, newest: int) -> int:
        """Check a document's `format` and `version`, and return the version."""
        found = self["format"].text()
        if found != name:
            advice = f"; read it with {_READERS[found]}" if found in _READERS else ""
            self["format"].fail(f"expected {name!r}, found {short_repr(found)}{advice}")
        version = self["version"].integer(1)
        if version > newest:
            self["version"].fail(f"format version {version} is newer than this nbgames reads ({newest}); upgrade it")
        return version
