import inspect
import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import pytest

from tools import reference


def undocumented(things):
    """The classes and functions with no docstring but the signature that a dataclass or a NamedTuple makes up."""
    return [
        thing.__name__
        for thing in things
        if inspect.isclass(thing) or inspect.isfunction(inspect.unwrap(thing))
        if re.fullmatch(rf"({thing.__name__}(\(.*\))?)?", (thing.__doc__ or "").strip(), re.DOTALL)
    ]


def test_the_api_reference_is_that_of_the_docstrings():
    assert reference.PAGE.read_text("utf-8") == reference.text(), "run: python -m tools.reference"


@pytest.mark.parametrize("name", reference.MODULES)
def test_every_public_class_and_function_has_a_docstring(name):
    assert undocumented(reference.public(name).values()) == []


def test_a_docstring_that_python_made_up_does_not_count():
    @dataclass
    class Data:
        size: int

    class Pair(NamedTuple):
        size: int

    @dataclass
    class Told:
        """Told (in words)."""

    @cache
    def cached():
        pass

    assert undocumented([Data, Pair, Told, cached, 7]) == ["Data", "Pair", "cached"]
