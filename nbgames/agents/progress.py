"""The progress bar of long runs."""

import sys
from typing import Any


def progress_bar(games: int, title: str, shown: bool) -> Any:
    """A bar that appears after a second and goes when the run ends.

    It is text, not a widget, so that a saved notebook holds no widget state.
    """
    from tqdm import tqdm

    file = sys.stdout if "ipykernel" in sys.modules else sys.stderr  # a notebook shows stderr as an alarm
    return tqdm(total=games, desc=title, unit="game", file=file, delay=1, leave=False, disable=not shown)
