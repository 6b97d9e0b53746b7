"""A race in real time, which the tests turn: its countdown, its pauses, and agents that take long."""

import asyncio
import threading

import pytest

from nbgames import Race
from tests.widgets.page import Page


class Stand:
    """A race and one view of its panel."""

    def __init__(self, *arguments, **options):
        self.race, self.time, self.on_screen = Race(*arguments, seed=1, **options), 1000.0, True
        self.link = self.race._connection
        self.link.timer._asked = True  # so that it is never set on a real loop
        self.race._referee.now = lambda: self.time
        self.race.restart()
        self.report()

    def send(self, kind, **details):
        message = {**details, "type": kind, "n": 1, "view": "view", "page": "page", "at": self.time * 1000}
        self.link.receive(None, message, [])

    def report(self):
        self.send("view", onScreen=self.on_screen, flat=False, reducedMotion=False)

    def wait(self, seconds, beating=True):
        end = self.time + seconds
        while (when := self.link.timer.when) is not None and when <= end + 0.001:
            self.time = max(self.time, when)
            if beating:
                self.report()
            self.link.on_timer()
        self.time = max(self.time, end)

    def start(self):
        self.send("press", action="resume")
        self.wait(3)

    def times(self):
        return [game.replay().duration_ms for game in self.race.games.values()]


@pytest.fixture
def stand():
    stands = []
    yield lambda *arguments, **options: stands.append(Stand(*arguments, **options)) or stands[-1]
    for each in stands:
        each.race.close()


def drop(game):
    return "hard_drop"


def test_people_start_a_race_and_no_key_counts_before_the_countdown_has_ended(stand):
    view = stand("tetris", {"me": None, "bot": drop})
    me, counts = Page(view.race.games["me"]), []
    view.wait(20)
    assert view.race.status == "ready"
    view.send("press", action="resume")
    for _ in range(3):
        counts.append(view.race._panel.state["count"])
        me.press("hard_drop")
        view.wait(1)
    assert (counts, view.race.status, me.widget.moves_made) == ([3, 2, 1], "playing", 0)
    view.wait(1.25)
    me.press("hard_drop")
    assert [move.ms for move in me.widget.replay().moves] == [1250]
    assert view.race.games["bot"].moves_made == 1


def test_a_game_with_no_clock_gets_the_race_s_time_too(stand):
    view = stand("banana", {"a": None, "b": None})
    view.start()
    view.wait(12.5)
    view.race.pause()
    assert view.times() == [12_500, 12_500]


@pytest.mark.parametrize("cause", ["blur", "scrolled", "silent", "pause"])
def test_no_time_passes_while_the_players_are_away(stand, cause):
    view = stand("tetris", {"me": None, "bot": drop}, moves_per_second=0.5)
    view.start()
    view.wait(1.5)
    if cause == "scrolled":
        view.on_screen = False
        view.report()
    elif cause != "silent":
        view.send("press" if cause == "pause" else cause, action="pause")
    view.wait(60, beating=cause != "silent")
    first, second = view.times()
    assert (view.race.status, first) == ("paused", second)
    assert 6000 <= first <= 8000 if cause == "silent" else first == 1500
    view.on_screen = True
    view.report()
    view.start()
    view.wait(0.5)
    view.race.pause()
    assert view.times() == pytest.approx([first + 500] * 2, abs=1)


def test_agents_alone_start_by_themselves_and_go_on_when_they_are_seen_again(stand):
    view = stand("tetris", {"a": drop, "b": drop})
    view.send("blur")
    view.wait(5)
    assert (view.race.status, view.race.games["a"].moves_made) == ("playing", 2)
    for view.on_screen, status in ((False, "paused"), (True, "countdown")):
        view.report()
        assert view.race.status == status


def test_the_time_of_a_busy_kernel_is_lost(stand):
    view = stand("tetris", {"a": None, "b": None})
    view.start()
    view.time += 30
    view.link.on_timer()
    view.race.pause()
    assert view.times() == [800, 800]


@pytest.mark.parametrize(("name", "seconds", "fault"), [("tetris", 30, None), ("banana", 61, TimeoutError)])
def test_the_clock_runs_while_an_agent_thinks_and_one_that_never_answers_loses(stand, name, seconds, fault):
    stopped = threading.Event()

    def endless(game):
        try:
            while not stopped.wait(0.001):
                pass
        finally:
            stopped.set()

    async def play():
        view = stand(name, {"me": None, "bot": endless}, **({"level": 30} if name == "tetris" else {}))
        view.start()
        view.wait(seconds)
        return view.race

    race = asyncio.run(play())
    assert stopped.wait(10)
    if fault:
        assert (race.winner, type(race.games["bot"].error)) == ("me", fault)
    else:
        assert (race.status, race.games["bot"].snapshot()) == ("tied", race.games["me"].snapshot())


def test_an_error_of_an_observer_pauses_the_race_and_costs_nobody_it(stand):
    view = stand("tetris", {"me": None, "bot": drop})
    view.race.games["bot"].observe(lambda change: 1 / 0, "moves_made")
    view.start()
    view.wait(5)
    assert (view.race.status, type(view.race.games["bot"].error)) == ("paused", ZeroDivisionError)
    assert view.race.games["bot"].moves_made == 1
