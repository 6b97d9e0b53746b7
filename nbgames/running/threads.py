"""The one place that knows whether this Python has threads."""

import threading
from collections.abc import Callable

from nbgames._extras import IN_BROWSER

AVAILABLE = not IN_BROWSER


def has_threads() -> bool:
    return AVAILABLE


def start_thread(work: Callable[[], object], name: str) -> bool:
    """Returns whether a thread was started, which it is not in JupyterLite. It does not keep Python from ending."""
    try:
        if AVAILABLE:
            threading.Thread(target=work, name=f"nbgames-{name}", daemon=True).start()
    except RuntimeError:  # Python is ending
        return False
    return AVAILABLE
