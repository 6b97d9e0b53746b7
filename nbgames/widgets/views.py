"""What Python knows of a game's views in the browser."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

LEASE = 6.0  # seconds; views report every 2 s while the clock runs, because a closed tab says nothing
STALE = 1.5  # seconds after which a key or tap is no longer what the player wants


@dataclass
class View:
    """One view, as it last reported. `width` and `height` are its stage's, in CSS pixels."""

    page: str
    on_screen: bool
    width: float
    height: float
    ratio: float
    flat: bool  # it cannot draw the real picture
    calm: bool  # its user asks for reduced motion
    heard: float


class Views:
    """The views of one game, the most recently attached last."""

    def __init__(self) -> None:
        self.by_id: dict[str, View] = {}
        self.newest_page: str | None = None
        self._least_delay: dict[str, float] = {}

    def __iter__(self) -> Iterator[View]:
        return iter(self.by_id.values())

    @property
    def on_screen(self) -> bool:
        return any(view.on_screen for view in self)

    def report(self, message: dict[str, Any], now: float) -> bool:
        """Take a view's report, and return whether it comes from a page that was not known."""
        page = message["page"]
        unknown = page not in self._least_delay
        self._least_delay.setdefault(page, float("inf"))
        self.newest_page = page
        fields = (message[key] for key in ("onScreen", "width", "height", "ratio", "flat", "calm"))
        self.by_id[message["view"]] = View(page, *fields, heard=now)  # type: ignore[misc]
        return unknown

    def keep_only(self, page: str) -> None:
        self.by_id = {key: view for key, view in self.by_id.items() if view.page == page}

    def renew(self, now: float) -> None:
        for view in self:
            view.heard = now

    def lapses_at(self) -> float | None:
        return min((view.heard + LEASE for view in self if view.on_screen), default=None)

    def drop_lapsed(self, now: float) -> bool:
        lapsed = [view for view in self if view.on_screen and now >= view.heard + LEASE]
        for view in lapsed:
            view.on_screen = False
        return bool(lapsed)

    def is_stale(self, message: dict[str, Any], now: float) -> bool:
        """Whether a message waited long for the kernel, judged against the quickest one from its page.

        The two clocks share no zero, and drift apart when a laptop sleeps, so a page that hears of a stale
        message sends `sync` to start afresh.
        """
        page, delay = message["page"], now - message["at"] / 1000
        if page not in self._least_delay:
            return False
        if message["type"] == "sync" or delay < self._least_delay[page]:
            self._least_delay[page] = delay
        return bool(delay - self._least_delay[page] > STALE)
