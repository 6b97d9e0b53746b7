import inspect
from importlib import import_module

import pytest

from tools import reference


def test_the_api_reference_is_that_of_the_docstrings():
    assert reference.PAGE.read_text("utf-8") == reference.text(), "run: python -m tools.reference"


@pytest.mark.parametrize("name", reference.MODULES)
def test_every_public_class_and_function_has_a_docstring(name):
    module = import_module(name)
    things = [getattr(module, key) for key in module.__all__]
    assert [
        thing for thing in things if (inspect.isclass(thing) or inspect.isfunction(thing)) and not thing.__doc__
    ] == []
