"""Importing what only an extra installs, and what a Python in the browser has to do without."""

import sys
from importlib import import_module
from typing import Any

IN_BROWSER = sys.platform == "emscripten"  # as in JupyterLite: no threads, no processes, and no pip


def require(module: str, purpose: str, extra: str = "agents") -> Any:
    """The module, or an error that says what `purpose` needs and how to install it."""
    package = module.partition(".")[0]
    try:
        return import_module(module)
    except Exception as error:
        if not isinstance(error, ModuleNotFoundError) or (error.name or package).partition(".")[0] != package:
            raise ImportError(f"{purpose} needs {package}, which fails to import: {error}", name=package) from error
        advice = f'which is not installed; run: pip install "nbgames[{extra}]"'
        if IN_BROWSER:
            advice = "which this Python in the browser does not have; use nbgames on a computer or a JupyterHub"
        raise ModuleNotFoundError(f"{purpose} needs {package}, {advice}", name=package) from None
