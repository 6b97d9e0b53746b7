"""A session with no widget, whose time the test turns."""

from nbgames.session.clock import Clock
from nbgames.session.scheduler import Scheduler
from nbgames.session.session import Session


class PlainSession(Session):
    """It is always seen. `sources` has the source of each change so far."""

    def __init__(self, game, **options):
        self.time, self.sources = 1000.0, []
        super().__init__(game, Clock(manual=False, seen=lambda: True), self.sources.append, **options)
        self.scheduler = Scheduler(self)

    def now(self):
        return self.time

    def wait(self, ms):
        """Do what a widget's timer would in this time."""
        end = self.time + ms / 1000
        while (due := self.scheduler.plan()) is not None and due <= end:
            self.time = max(self.time, due)
            if question := self.change(self.scheduler.run_due, "clock"):
                question.ask_here()
                self.change(self.scheduler.take_step, "clock")
        self.time = end
