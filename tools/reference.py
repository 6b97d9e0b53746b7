"""Write docs/api.md from the docstrings of the public names."""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import traitlets

from nbgames.envs.vector import CompiledVectorEnv
from nbgames.widgets.game import GameWidget
from nbgames.widgets.own.board_widget import BoardWidget

PAGE = Path(__file__).resolve().parent.parent / "docs" / "api.md"
MODULES = [
    "nbgames",
    "nbgames.rules",
    "nbgames.classics",
    "nbgames.puzzles",
    "nbgames.history",
    "nbgames.agents",
    "nbgames.envs",
    "nbgames.lessons",
]
# Bases that are not public, but hold what several public classes share: their module's section, and their title.
BASES = {
    GameWidget: ("nbgames", "Any game widget"),
    BoardWidget: ("nbgames", "The widget of a BoardGame"),
    CompiledVectorEnv: ("nbgames.envs", "Any vector environment"),
}
_UNNAMED = "self", "cls", "_cls", "_"
OPENING = """# API reference

Every public name, written from the docstrings by `python -m tools.reference`. Import each from the module that heads
its section."""


def is_ours(thing: Any) -> bool:
    return getattr(thing, "__module__", "").startswith("nbgames")


def prose(docstring: str) -> str:
    """A docstring as Markdown: its indented sections become lists."""
    text = re.sub(r"\n {8}(?=\S)", " ", inspect.cleandoc(docstring))
    text = re.sub(r"^(Args|Attributes|Raises|Returns):$", r"*\1:*\n", text, flags=re.MULTILINE)
    return re.sub(r"^ {4}(\**\w+(?:, \w+)*):", r"- `\1`:", text, flags=re.MULTILINE)


def call(name: str, function: Any) -> str:
    """How a function is called, without its annotations."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name not in _UNNAMED]
    text = str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))
    return name + re.sub(r"<function (\w+) at \w+>|<class '[\w.]*\.(\w+)'>", r"\1\2", text)  # defaults by their names


def members(classes: list[type]) -> Iterator[str]:
    """A list item for each public trait, property and method that one of these classes documents."""
    items = {}
    for name, member in (pair for cls in reversed(classes) for pair in vars(cls).items()):
        member = getattr(member, "__func__", member)
        if isinstance(member, traitlets.TraitType):
            label, text = f"`{name}` (trait)", member.help
        elif isinstance(member, property) or inspect.isfunction(member):
            label, text = f"`{name if isinstance(member, property) else call(name, member)}`", member.__doc__ or ""
        else:
            continue
        if text and not name.startswith("_"):
            items[name] = re.sub(r"\n(?=.)", "\n  ", f"- {label}: {prose(text)}")
    if items:
        yield from ("*Members:*", "\n".join(items.values()))


def describe_class(cls: Any, sections: set[Any]) -> Iterator[str]:
    """A class, with what it inherits from bases that have no section of their own."""
    parent = next((base for base in cls.__mro__[1:] if base in sections), object)
    own = [base for base in cls.__mro__ if is_ours(base) and base not in parent.__mro__]
    yield f"### {title(cls)}"
    if cls not in BASES and (is_ours(cls.__init__) or dataclasses.is_dataclass(cls) or issubclass(cls, tuple)):
        yield f"`{call(cls.__name__, cls.__new__ if issubclass(cls, tuple) else cls.__init__)}`"
    yield prose(cls.__doc__ or "")
    if parent is not object:
        yield f"It has all that [{title(parent)}](#{title(parent).lower().replace(' ', '-')}) has."
    for base in own[1:]:
        if inherited := re.search(r"^(Args|Attributes):$.*", inspect.cleandoc(base.__doc__ or ""), re.M | re.S):
            yield prose("\n" + inherited[0])
    if not cls.__module__.startswith("nbgames.classics."):  # their methods are examples, and may change
        yield from members(own)


def title(cls: type) -> str:
    return BASES[cls][1] if cls in BASES else cls.__name__


def public(name: str) -> dict[str, Any]:
    module = import_module(name)
    things = {key: getattr(module, key) for key in module.__all__}
    return {key: thing for key, thing in things.items() if not inspect.ismodule(thing)}


def text() -> str:
    classes = {*BASES, *(thing for name in MODULES for thing in public(name).values() if inspect.isclass(thing))}
    parts, waiting = [OPENING], set(classes)
    for name in MODULES:
        things = {base.__name__: base for base, (module, _) in BASES.items() if module == name} | public(name)
        parts += [f"## {name}", prose(import_module(name).__doc__ or "")]
        if values := [
            key for key, thing in things.items() if not (inspect.isclass(thing) or inspect.isfunction(thing))
        ]:
            parts.append(f"Constants and types: {', '.join(f'`{key}`' for key in values)}.")
        for key, thing in things.items():
            if inspect.isfunction(thing):
                parts += [f"### {key}", f"`{call(key, thing)}`", prose(thing.__doc__ or "")]
            elif key not in values and thing in waiting:
                waiting.remove(thing)
                parts += describe_class(thing, classes)
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
