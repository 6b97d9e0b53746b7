"""What Python knows of a game's views in the browser."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

LEASE = 6.0  # seconds; views report every 2 s while the clock runs, because a closed tab says nothing
STALE = 1.5  # seconds after which a key or tap is no longer what the player wants


@dataclass
class View:
    """One view, as it last reported."""

    page: str
    on_screen: bool
    flat: bool  # it cannot draw the real picture
    reduced_motion: bool  # its user asks for reduced motion
    heard: float
    lapsed: bool = False  # it was on screen, but has fallen silent


class Views:
    """The views of one game, the most recently attached last."""

    def __init__(self) -> None:
        self.by_id: dict[str, View] = {}
        self.newest_page: str | None = None
        self._least_delay: dict[str, float] = {}
        self._deaf_until: dict[str, float] = {}  # by each page's own clock

    def __iter__(self) -> Iterator[View]:
        return iter(self.by_id.values())

    @property
    def on_screen(self) -> bool:
        return any(view.on_screen for view in self)

    @property
    def any_flat(self) -> bool:
        return any(view.flat for view in self)

    @property
    def reduced_motion(self) -> bool:
        """Whether to skip animations: nobody would see them, or somebody has asked for that."""
        seen = [view for view in self if view.on_screen]
        return all(view.flat for view in seen) or any(view.reduced_motion for view in seen)

    def report(self, message: dict[str, Any], now: float) -> bool:
        """Take a view's report, and return whether it comes from a page that was not known."""
        page = message["page"]
        unknown = page not in self._least_delay
        self._least_delay.setdefault(page, now - message["at"] / 1000)
        self.newest_page = page
        self.by_id[message["view"]] = View(page, message["onScreen"], message["flat"], message["reducedMotion"], now)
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
            view.on_screen, view.lapsed = False, True
        return bool(lapsed)

    def hear(self, message: dict[str, Any], now: float) -> bool:
        """Any message renews its view's lease. Returns whether that had lapsed."""
        view = self.by_id.get(message["view"])
        if view is None:
            return False
        lapsed = view.lapsed
        view.heard, view.on_screen, view.lapsed = now, view.on_screen or lapsed, False
        return lapsed

    def is_fresh(self, message: dict[str, Any], now: float) -> bool:
        """Whether a message has not waited too long, judged against the quickest one from its page.

        All that queued up behind a stale message is stale too, or it would come as a burst. The two clocks share no
        zero, and drift apart when a laptop sleeps, so a page that hears of a stale message sends `sync` to start
        afresh.
        """
        page, sent = message["page"], message["at"] / 1000
        if page not in self._least_delay:
            return True
        if message["type"] == "sync":
            self._least_delay[page], self._deaf_until[page] = math.inf, -math.inf
        least = self._least_delay[page] = min(now - sent, self._least_delay[page])
        late: float = now - sent - least
        if late > STALE:
            self._deaf_until[page] = sent + late - 0.001
        return bool(sent >= self._deaf_until.get(page, -math.inf))
