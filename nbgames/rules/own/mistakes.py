"""The mistakes that can be seen in an author's class before it is played."""

import difflib
import inspect
from functools import lru_cache

HOOKS = {
    "setup": ((), "sets up the first position"),
    "actions": ((), "returns the legal moves"),
    "apply": (("action",), "makes a move"),
    "cell": (("row", "column"), "returns what a player sees there"),
    "tick": ((), "makes a step of the clock"),
    "draw": (("pen",), "draws the picture"),
}
_REPLACEABLE = ("sample_hidden", "to_image", "widget")


@lru_cache(maxsize=64)
def check_class(cls: type, base: type, needed: frozenset[str]) -> None:
    """Refuse a subclass of `base` that lacks a method, or that hides one of those which are `needed`."""
    own = {name for each in cls.__mro__ if each not in base.__mro__ for name in vars(each)}
    if "__init__" in own and not _calls_base(cls, "__init__"):
        raise TypeError(f"{cls.__name__} has an __init__, which keeps the game from starting; call that method setup")
    for name, (parameters, purpose) in HOOKS.items():
        wanted = f"def {name}({', '.join(['self', *parameters])}), which {purpose}"
        if name not in own:
            if name in ("tick", "draw") or (name == "cell" and "draw" in own):
                continue
            close = difflib.get_close_matches(name, own - HOOKS.keys(), 1, 0.7)
            raise TypeError(f"{cls.__name__} needs {wanted}" + (f"; is {close[0]!r} meant to be it?" if close else ""))
        if not _takes(cls, name, len(parameters)):
            raise TypeError(f"{cls.__name__}.{name} must be {wanted}")
    for name in sorted((own & needed) - HOOKS.keys()):
        if name.startswith("_") or not _overrides(cls, base, name):
            raise TypeError(f"{cls.__name__}.{name} hides something that every game needs; give it another name")


def _overrides(cls: type, base: type, name: str) -> bool:
    """Whether a method was meant to stand in for the base's: it is called alike, and calls that where it must."""
    if name not in _REPLACEABLE and not _calls_base(cls, name):
        return False
    _, *parameters = inspect.signature(getattr(base, name)).parameters.values()
    return _takes(cls, name, sum(each.kind is each.POSITIONAL_OR_KEYWORD for each in parameters))


def _calls_base(cls: type, name: str) -> bool:
    code = getattr(inspect.unwrap(inspect.getattr_static(cls, name)), "__code__", None)
    return code is not None and name in code.co_names


def _takes(cls: type, name: str, count: int) -> bool:
    """Whether a method can be called with so many arguments. `setup` may want options too."""
    try:
        signature = inspect.signature(inspect.getattr_static(cls, name).__get__(object(), cls))
        (signature.bind_partial if name == "setup" else signature.bind)(*[None] * count)
    except (AttributeError, TypeError, ValueError):
        return False
    return True
