"""Work that no cell has asked for, such as a key's or the clock's. Its errors and prints have no cell to land in."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from nbgames.running import run
from nbgames.session.session import Session, Source

log = logging.getLogger("nbgames")


def guarded(session: Session[Any], work: Callable[[], object], source: Source = "player") -> None:
    """Call `work` outside the lock. An error stops the game, and goes to the red box.

    What observers print is shown beside the board. It is passed on too, since they may print into an `Output` widget.
    """

    def attempt() -> None:
        try:
            run(work)
        except Exception as error:
            fail(session, error)

    run(attempt, output=session.printed.append, echo=True)
    if session.printed and not session.closed:
        session.change(lambda: None, source)


def fail(session: Session[Any], error: BaseException) -> None:
    try:
        session.change(partial(session.stop, error), "fault")
    except (Exception, SystemExit):
        log.debug("an observer failed too, or the game was closed", exc_info=True)
