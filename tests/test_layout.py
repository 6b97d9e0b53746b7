"""What import-linter cannot see of the layout."""

import ast
from pathlib import Path

import pytest

import nbgames
from nbgames import registry

ROOT = Path(nbgames.__file__).parent
# Members of NamedTuple, ipywidgets, ipycanvas, pythreejs, os, sys, threading and `VecEnv`, which are not ours.
FOREIGN = {"_replace", "_asdict", "_fields", "_repr_mimebundle_", "_trait_values", "_notify_trait", "_is_owned"}
FOREIGN |= {"_get_indices", "_reset_seeds", "_getframe", "_current_frames", "_exit", "_trait_notifiers"}
FOREIGN |= {"_accumulate_rewards", "_was_dead_step"}  # of PettingZoo's `AECEnv`


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def foreign_privates(sources):
    """The private names that these modules use, but none of them defines."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("nbgames"):
            used |= {alias.name for alias in node.names}
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)}
    defined |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            (defined if ast.unparse(node.value) in ("self", "cls") else used).add(node.attr)
    return {name for name in used - defined - FOREIGN if is_private(name)}


@pytest.mark.parametrize("package", sorted(path.parent.name for path in ROOT.glob("*/__init__.py")))
def test_no_package_uses_the_private_members_of_another(package):
    found = foreign_privates(path.read_text("utf-8") for path in (ROOT / package).rglob("*.py"))
    assert found == set()


def test_such_a_use_would_be_found():
    source = "from nbgames.rules.game import _attributes\ndef f(game): game._given = game._bag"
    assert foreign_privates([source]) == {"_attributes", "_given", "_bag"}


@pytest.mark.parametrize(
    "entry", [*registry.GAMES.values(), registry.OWN, registry.BOARD], ids=lambda entry: entry.name
)
def test_every_part_of_a_game_loads_and_its_widget_is_a_short_straight_line_of_classes(entry):
    assert all(callable(registry.load(part)) for part in (entry.rules, entry.picture, entry.agent, entry.env))
    ours = [cls for cls in entry.widget_class().__mro__ if cls.__module__.startswith("nbgames")]
    assert len(ours) <= 3
    assert all(len(set(cls.__bases__) & set(ours)) <= 1 for cls in ours)
