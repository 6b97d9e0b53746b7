"""The progress bar of long runs."""

import sys
from collections.abc import Iterable
from typing import Any

from nbgames._extras import IN_BROWSER
from nbgames.running import has_threads

_WIDTH = 90  # the same for all bars, so that each covers the one before it


def progress_bar(
    total: int | None, title: str, shown: bool = True, unit: str = "game", items: Iterable[Any] | None = None
) -> Any:
    """A bar that appears after a second and goes when the run ends.

    It is text, not a widget, so that a saved notebook holds no widget state. A notebook cannot move the cursor up,
    so there a bar within a bar takes turns with it on one line.
    """
    from tqdm import tqdm

    if not has_threads():
        tqdm.monitor_interval = 0  # or it warns that it cannot start a thread
    in_notebook = IN_BROWSER or "ipykernel" in sys.modules  # which shows stderr as an alarm
    place = {"file": sys.stdout, "position": 0, "ncols": _WIDTH} if in_notebook else {"file": sys.stderr}
    return tqdm(items, total=total, desc=title, unit=unit, delay=1, leave=False, disable=not shown, **place)
