"""A stand-in for the browser, with a clock that the test turns."""

import itertools
import json

_numbers = itertools.count()


class Page:
    """One view of `widget`. It sends what static/core/shell.js sends, and keeps what the widget sends back."""

    def __init__(self, widget, page="page", attach=True, **view):
        self.widget = widget
        self.name, self.view = page, f"view{next(_numbers)}"
        self.state = {
            "onScreen": True,
            "width": 900,
            "height": 600,
            "ratio": 1,
            "flat": False,
            "reducedMotion": False,
        } | view
        self.beating = self.keeping_up = True
        if "now" not in vars(widget._session):
            widget._test_time, widget._test_pages, widget._test_sent = 1000.0, [], []
            widget._session.now = lambda: widget._test_time
            widget._send = self._take
        widget._test_pages.append(self)
        self.sent = widget._test_sent
        if attach:
            self.report(first=True)

    def _take(self, message, buffers=None):
        self.sent.append(message)
        if message.get("content", {}).get("type") == "ack" and self.keeping_up:
            self.widget._handle_custom_msg(message["content"], [])

    def flush(self):
        """Have a frame sent now that would go out soon."""
        self.widget._connection.publish(at_once=True)

    @property
    def frame(self):
        """The frame as it would go out now."""
        self.flush()
        return self.widget._frame

    @property
    def panel(self):
        """The note and the prints beside the board, or `None` while that panel is shut."""
        self.flush()
        return self.widget._commentary

    @property
    def marks(self):
        return [(mark["place"], mark["label"]) for mark in self.frame["marks"]]

    def effects(self):
        """Every effect that has been sent."""
        states = [message["state"] for message in self.sent if message["method"] == "update"]
        return [effect for state in states for effect in json.loads(state.get("_frame", "{}")).get("effects", [])]

    def send(self, type, age=0.0, **details):
        """Deliver a message that has been on its way for `age` seconds."""
        at = (self.widget._test_time - age) * 1000
        message = {**details, "type": type, "n": next(_numbers), "view": self.view, "page": self.name, "at": at}
        self.widget._handle_custom_msg(message, [])

    def report(self, first=False, **changes):
        self.state |= changes
        self.send("view", first=first, **self.state)

    def press(self, *actions, **details):
        for action in actions:
            seen = {"moves": self.widget.snapshot().moves_made, "seenFor": 60_000}
            self.send("press", action=action, **seen | details)

    def wait(self, ms):
        """Let real time pass: the timer rings when it is due, and hearts beat while it is set."""
        widget = self.widget
        end = widget._test_time + ms / 1000
        while (when := widget._connection.timer.when) is not None:
            beat = (widget._test_time // 2 + 1) * 2
            if min(when, beat) > end + 0.001:
                break
            widget._test_time = max(widget._test_time, min(when, beat))
            if when <= beat:
                widget._connection.on_timer()
            for page in widget._test_pages if beat <= when else ():
                if page.beating and page.state["onScreen"]:
                    page.report()
        widget._test_time = max(end, widget._test_time)

    def block(self, ms):
        """Let a cell keep the kernel busy, so that the timer rings only afterwards."""
        self.widget._test_time += ms / 1000
        if (
            self.widget._connection.timer.when is not None
            and self.widget._connection.timer.when <= self.widget._test_time
        ):
            self.widget._connection.on_timer()
