"""JupyterLite's kernel drops each key of a dict whose value is `None`, and makes a `None` in a list `undefined`."""

import pytest

from nbgames import Arcade, Puzzles, puzzles, registry
from nbgames.lessons import SearchTrace
from tests.own_games import LightsOut


def nones(value, place):
    if isinstance(value, dict | list | tuple):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from [f"{place}/{key}"] if part is None else nones(part, f"{place}/{key}")


def trace():
    (search := SearchTrace()).visit(LightsOut(1))
    search._repr_mimebundle_()
    return search._view


MAKERS = {name: lambda entry=entry: entry.widget_class()(1) for name, entry in registry.GAMES.items()} | {
    "own": lambda: LightsOut(1).widget(),
    "arcade": lambda: Arcade(LightsOut),
    "puzzles": lambda: Puzzles([puzzles.Puzzle(puzzles.generate("banana-1-1").game)]),
    "trace": trace,
}


@pytest.mark.parametrize("name", MAKERS)
def test_no_trait_has_a_none_within_it(name):
    widget = MAKERS[name]()
    state = getattr(widget, "_header", widget).get_state()
    widget.close()
    assert [place for trait, value in state.items() for place in nones(value, trait)] == []
