"""A game whose kernel is far away. The test turns the clocks of both ends, and decides when each message arrives."""

import json
import random
from collections import deque
from functools import partial

from nbgames.widgets import bundle
from tests.browser.accidents.player import click

KEYS = {
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "rotate": "ArrowUp",
    "rotate_ccw": "z",
    "shuffle": "c",
    "soft_drop": "ArrowDown",
    "hard_drop": "Space",
    "pause": "p",
    "undo": "u",
}
CATCH_THE_SHELL = """async hash => {
    const { prototype } = (await import(nbgamesModules.get(hash))).Shell, { input } = prototype;
    prototype.input = function (...all) {
        window.shell = this;
        return input.apply(this, all);
    };
}"""

# The host has no widget manager, so this stands in for the real picture.
WATCH = """() => {
    shell.flatReason = "";
    shell.onPicture(frame => { window.shown = frame; });
    shell.connection.send("sync");
}"""


def catch_the_shell(page):
    """In a page that has shown a game, make `window.shell` that of the view which last had an input."""
    page.evaluate(CATCH_THE_SHELL, bundle.modules("core/shell.js")[-1][1])


class Distant:
    """A widget with the focus, `round_trip` milliseconds away. Each message takes up to `jitter` more, in order.

    Attributes:
        falls: Whether game time passes with the test's.
        sent: The actions of all keys that the page has sent.
        played: The actions that Python has played.
    """

    def __init__(self, host, kind, *arguments, round_trip=150, jitter=0, falls=False, **options):
        self.host, self.keyboard, self.now, self.falls = host, host.page.keyboard, 0, falls
        self.sent, self.played = [], []
        host.page.clock.install(time=0)
        self.widget, root = host.show(kind, *arguments, clock="manual", **options)
        catch_the_shell(host.page)
        host.page.clock.pause_at(600)
        host.settle()
        dice = random.Random(0)  # not the test's: the number of messages varies, and its keys must not
        self._delay = lambda: round_trip / 2 + dice.uniform(0, jitter)
        self._to_widget, self._to_page = deque(), deque()
        host.run(self._take_over)
        click(root)
        host.page.evaluate(WATCH)
        self.drain()

    def _take_over(self):
        link, session, connection = self.host.link, self.widget._session, self.widget._connection
        began, play = session.now(), session.play
        session.now = lambda: began + self.now / 1000
        connection.views.__class__ = type("Views", (type(connection.views),), {"any_flat": False})  # no time for PNGs

        def noting(action, *more, **named):
            events = play(action, *more, **named)
            self.played.append(action)
            return events

        def carry(deliver, message):
            if isinstance(deliver, partial):  # the host's own echo
                return deliver(message)
            queue = self._to_widget if deliver == link._to_widget else self._to_page
            if queue is self._to_widget and (content := message["data"].get("content", {})).get("type") == "press":
                self.sent.append(content["action"])
            return queue.append((self.now + self._delay(), deliver, message))

        session.play, link._carry = noting, carry

    def _in_kernel(self, ms):
        session = self.widget._session
        self.now += ms
        if self.falls and session.playing:
            session.change(partial(session.pass_time, ms), "clock")
        for queue in (self._to_widget, self._to_page):
            while queue and queue[0][0] <= self.now:
                _, deliver, message = queue.popleft()
                deliver(message)

    def wait(self, ms, step=25):
        for done in range(0, ms, step):
            self.host.page.clock.run_for(min(step, ms - done))
            self.host.settle()
            self.host.run(self._in_kernel, min(step, ms - done))
            self.host.settle()

    def drain(self):
        """Wait, with game time standing still, until no message is on its way."""
        falls, self.falls = self.falls, False
        self.host.settle()
        while self._to_widget or self._to_page:
            self.wait(100, 100)
        self.falls = falls

    def one_by_one(self):
        """Deliver all that the page has sent, and all that comes back, and yield after each message."""
        while self._to_widget or self._to_page:
            _, deliver, message = (self._to_widget or self._to_page).popleft()
            self.host.run(deliver, message)
            self.host.settle()
            yield

    def frames(self):
        """The last frame that the page has got, and the one that it shows."""
        return self.host.page.evaluate("[shell.frame, shown]")

    def seen(self):
        return piece_in(self.frames()[1])

    def true(self):
        """The piece and its ghost in the frame that Python would send now."""
        return piece_in(json.loads(json.dumps(self.host.run(self._frame))))

    def _frame(self):
        with self.widget._session.lock.state:
            self.widget._renderer.paint()
            return self.widget._renderer.frame()


def piece_in(frame):
    """The falling piece's cells, its ghost's, and in Falling Letters which tile is on each."""
    picture = frame["picture"]
    if "stamps" not in picture:
        return (picture["piece"] or {}).get("cells", []), picture["ghost"], []
    ghost, pitch = len(picture["orders"][0]), picture["grid"]["pitch"]
    placed = [(stamp, [y // pitch, x // pitch]) for stamp, x, y in picture["stamps"]["placed"]]
    tiles = [(stamp, cell) for stamp, cell in placed if stamp != ghost]
    return [cell for _, cell in tiles], [cell for stamp, cell in placed if stamp == ghost], [each for each, _ in tiles]
