"""Importing what only an extra installs."""

from importlib import import_module
from typing import Any


def require(module: str, purpose: str, extra: str = "agents") -> Any:
    """The module, or an error that says what `purpose` needs and how to install it."""
    package = module.partition(".")[0]
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if (error.name or package).partition(".")[0] != package:
            raise  # the package is there but broken, which installing the extra would not mend
        raise ModuleNotFoundError(
            f'{purpose} needs {package}, which is not installed; run: pip install "nbgames[{extra}]"', name=package
        ) from None
