"""How many frames a page gets: all of them if it keeps up, and no more than it can draw if it does not."""

from collections import deque

import pytest

from nbgames.widgets.connection.flow import FlowControl
from tests.games import a_move, each_game
from tests.widgets.page import Page


def stream(cost, network=0.002, seconds=60, loses=lambda at: False):
    """Offer 50 frames a second to a page that takes `cost(time)` for each. Returns when each went, and its delay."""
    flow, acks, free_at, frames = FlowControl(), deque(), 0.0, []
    flow.listening = True
    for step in range(seconds * 1000):
        now = step / 1000
        while acks and acks[0][0] <= now:
            flow.ack(acks.popleft()[1], now)
        if step % 20 == 0 and not flow.holds(now):
            free_at = max(free_at, now + network) + cost(now)
            frames.append((now, free_at - now))
            if (number := flow.sent(now)) is not None and not loses(now):
                acks.append((free_at + network, number))
    return frames


def since(start, frames):
    return [delay for at, delay in frames if at >= start]


@pytest.mark.parametrize("network", [0.002, 0.05, 0.15])
def test_a_quick_page_gets_every_frame_however_far_away_it_is(network):
    assert len(since(10, stream(lambda at: 0.005, network))) == 50 * 50


@pytest.mark.parametrize("cost", [0.03, 0.1, 0.2, 0.5, 1])
def test_a_slow_page_is_kept_busy_and_does_not_fall_behind(cost):
    delays = since(20, stream(lambda at: cost))
    assert max(delays) < 0.3 + 5 * cost
    assert len(delays) > 0.9 * 40 / cost


def test_a_page_that_recovers_gets_every_frame_again():
    assert len(since(35, stream(lambda at: 0.2 if at < 30 else 0.005))) == 25 * 50


def test_a_lost_ack_does_not_stop_the_picture_for_good():
    assert len(since(15, stream(lambda at: 0.005, loses=lambda at: 9 < at < 10))) == 45 * 50


def behind(widget):
    """A page that has stopped drawing while an agent plays."""
    page = Page(widget)
    page.keeping_up = False
    widget.autoplay(a_move, moves_per_second=10)
    for _ in range(50):
        page.wait(50)
        if widget._connection.is_behind():
            return page
    raise AssertionError("frames never waited for the page")


@each_game
def test_frames_wait_for_a_page_that_is_behind_and_the_game_goes_on(make, name):
    widget = make(name)
    page = behind(widget)
    with widget._session.lock.state:
        sent, game = len(page.sent), widget.snapshot()
        for _ in range(8):
            widget._test_time += 0.1
            widget._connection.on_timer()
        assert widget.snapshot() != game
        assert len(page.sent) == sent


def test_a_key_is_drawn_at_once_on_a_page_that_is_behind(make):
    widget = make("tetris")
    behind(widget).press("pause")
    assert widget._frame["status"] == "paused"


def test_a_script_does_not_wait_for_an_ack_that_the_kernel_cannot_hear(make):
    widget = make("tetris")
    behind(widget)
    widget.act("left")
    assert not widget._connection.is_behind()


def test_a_new_view_does_not_wait_for_an_old_one(make):
    widget = make("tetris")
    behind(widget)
    Page(widget)
    assert not widget._connection.is_behind()
