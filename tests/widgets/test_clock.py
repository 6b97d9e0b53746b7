"""When time passes, when a game pauses, and what an agent at the controls does."""

import asyncio
import random

import pytest

from nbgames import agents
from nbgames.rules.engine import engine
from tests.games import GRID_GAMES, a_move, each_falling_game, each_game, each_timed_game, new
from tests.widgets.page import Page


def after(name, ms):
    game = new(name)
    game.advance(ms)
    return game


def shows(widget, game):
    return widget.snapshot().view() == game.view()


@each_timed_game
def test_the_clock_runs_only_while_a_view_is_on_screen(make, name):
    widget = make(name)
    page = Page(widget, onScreen=False)
    page.wait(5000)
    assert (widget.snapshot(), widget.status, page.frame["running"]) == (new(name), "playing", False)
    page.report(onScreen=True)
    page.wait(3300)
    assert shows(widget, after(name, 3300))
    assert not shows(widget, new(name))
    page.report(onScreen=False)
    assert (widget.status, page.frame["running"]) == ("paused", False)


@each_timed_game
def test_a_manual_clock_never_runs_or_pauses(make, name):
    widget = make(name, clock="manual")
    page = Page(widget)
    page.wait(30_000)
    page.send("blur")
    assert (widget.snapshot(), widget.status, page.frame["running"]) == (new(name), "playing", False)


@each_timed_game
def test_two_views_do_not_double_time_and_one_may_go(make, name):
    widget = make(name)
    first, second = Page(widget), Page(widget)
    first.wait(2300)
    second.send("gone")
    second.beating = False
    first.wait(1000)
    assert widget.status == "playing"
    assert shows(widget, after(name, 3300))


@each_timed_game
def test_an_untouched_game_pauses_after_ten_seconds_and_a_click_resumes_it(make, name):
    widget = make(name)
    widget.board = widget.board  # setting a game up before it is seen is not a touch
    page = Page(widget)
    page.wait(9900)
    assert widget.status == "playing"
    page.wait(200)
    assert widget.status == "paused"
    page.send("wake")
    page.wait(15_000)
    assert widget.status == "playing"


@each_timed_game
def test_a_click_does_not_end_a_pause_that_was_asked_for(make, name):
    widget = make(name)
    page = Page(widget)
    page.press("pause")
    page.send("blur")
    page.send("wake")
    assert widget.status == "paused"
    page.press("pause")
    assert widget.status == "playing"


@each_timed_game
def test_a_paused_game_has_no_timer_and_sends_nothing(make, name):
    widget = make(name)
    page = Page(widget)
    page.press("pause")
    assert page.frame["running"] is False
    page.sent.clear()
    page.wait(60_000)
    assert page.sent == []


@each_timed_game
def test_a_closed_tab_stops_the_clock_within_the_lease(make, name):
    widget = make(name)
    page = Page(widget)
    page.send("wake")
    page.beating = False
    page.wait(6100)
    assert (widget.status, page.frame["running"]) == ("paused", False)


@each_timed_game
def test_a_reloaded_page_finds_the_game_paused(make, name):
    widget = make(name)
    Page(widget).beating = False
    page = Page(widget, page="reloaded")
    assert widget.status == "paused"
    page.send("wake")
    page.report(onScreen=False)
    assert widget.status == "paused"  # the old page's view no longer counts


@each_timed_game
def test_a_blocked_kernel_loses_its_time_and_the_keys_that_waited(make, name):
    widget = make(name)
    page = Page(widget)
    page.press("left")
    before = widget.snapshot()
    page.block(10_000)
    page.press("hard_drop", age=9.5)
    assert page.sent[-1]["content"]["stale"]
    page.wait(300)
    assert widget.status == "playing"
    assert shows(widget, before)


def test_a_page_whose_clock_has_slept_is_heard_again_after_sync(make):
    widget = make("tetris")
    page = Page(widget)
    page.send("sync", age=3600)
    page.press("hard_drop", age=3600)
    assert widget.snapshot().moves_made == 1


def test_a_game_without_a_clock_never_pauses_by_itself(make):
    widget = make("banana")
    page = Page(widget)
    page.wait(20_000)
    page.send("blur")
    assert widget.status == "playing"


def test_an_error_in_a_timer_pauses_the_game_and_is_shown(make):
    widget = make("tetris")
    page = Page(widget)
    page.send("wake")
    widget.observe(lambda change: 1 / 0, "board")
    page.wait(20_000)
    assert widget.status == "paused"
    assert page.frame["error"]["summary"] == "ZeroDivisionError: division by zero"
    page.press("pause")
    assert (widget.status, page.frame["error"]) == ("playing", None)


def test_on_a_real_loop_gravity_runs_and_a_message_from_another_thread_waits_for_it(make):
    async def play():
        widget = make("tetris", level=20)
        page = Page(widget, attach=False)
        del widget._session.now
        await asyncio.to_thread(page.report)
        async with asyncio.timeout(30):
            while widget.snapshot().piece.y > 16:
                await asyncio.sleep(0.01)
        widget.pause()
        return widget.snapshot().piece.y

    assert asyncio.run(play()) <= 16


@each_game
def test_autoplay_makes_the_agents_moves_at_its_pace(make, name):
    widget, game, agent = make(name), new(name), a_move if name in GRID_GAMES else agents.best(name)
    page = Page(widget)
    widget.pause()
    widget.autoplay(agent, moves_per_second=1)
    assert (widget.status, widget.snapshot()) == ("playing", game)
    page.wait(30_000 if name == "letters" else 2990)
    made = widget.snapshot().moves_made
    assert made == 3 or (name == "letters" and made > 10)
    widget.stop_autoplay()
    for _ in range(made):
        game.act(agent(game))
        game.advance(engine(game).wait_after_move)
    assert (widget.board, widget.score) == (engine(game).board_text(), game.score)


@each_falling_game
def test_autoplay_steers_a_piece_key_by_key(make, name):
    widget = make(name)
    page = Page(widget)
    widget.autoplay(lambda game: game.placements()[0], moves_per_second=1)
    columns = set()
    while widget.snapshot().moves_made == 0:
        columns.add(min(column for _, column in widget.snapshot().piece.cells))
        page.wait(50)
    assert columns >= {0, 1, 2, 3}


@each_game
def test_advance_drives_an_agent_where_no_loop_runs(make, name):
    widget = make(name, clock="manual")
    widget.autoplay(a_move, moves_per_second=4)
    assert widget.advance(1000) or name in GRID_GAMES
    assert widget.snapshot().moves_made == 4


@each_game
def test_an_agent_sees_the_hidden_part_only_with_peek(make, name):
    widget, seen = make(name, clock="manual"), []
    for peek in (False, True):
        widget.restart()
        widget.autoplay(lambda game: seen.append(game.copy()) or a_move(game), peek=peek)
        widget.advance(1)
    assert [game == new(name) for game in seen] == [False, True]


@each_game
@pytest.mark.parametrize(("agent", "why"), [(lambda game: {}["oops"], "KeyError: 'oops'"), (str, "IllegalActionError")])
def test_a_failing_agent_pauses_the_game_and_the_widget_says_why(make, name, agent, why):
    widget = make(name)
    page = Page(widget)
    widget.autoplay(agent)
    page.wait(10)
    assert widget.status == "paused"
    assert why in page.frame["error"]["summary"]
    assert not page.frame["autoplay"]
    assert widget.snapshot().moves_made == 0


def test_an_error_shows_the_users_own_line_and_keeps_the_whole_traceback(make):
    def pick(moves):
        return random.choice(moves[:0])

    def deep(game, levels):
        return deeper(game, levels - 1) if levels else pick(game.placements())

    def deeper(game, levels):
        return deep(game, levels)

    widget = make("tetris", clock="manual")
    page = Page(widget)
    widget.autoplay(lambda game: deep(game, 30))
    widget.advance(1)
    error = page.frame["error"]
    assert error["summary"] == "The agent stopped: IndexError: Cannot choose from an empty sequence"
    assert error["line"] == f"In pick, line {pick.__code__.co_firstlineno + 1}:\n    return random.choice(moves[:0])"
    assert (error["details"].startswith("Traceback"), error["details"].count("in deeper")) == (True, 30)


@each_falling_game
def test_taking_the_keys_stops_the_agent_but_looking_away_does_not(make, name):
    widget = make(name)
    page = Page(widget)
    widget.autoplay(a_move)
    page.send("blur")
    page.wait(11_000)
    assert (widget.status, page.frame["autoplay"]) == ("playing", True)
    page.press("left")
    assert not page.frame["autoplay"]


def test_an_agent_waits_while_no_view_is_on_screen(make):
    widget = make("tetris")
    page = Page(widget)
    widget.autoplay()
    page.report(onScreen=False)
    assert not page.frame["running"]
    page.report(onScreen=True)
    page.wait(990)
    assert widget.snapshot().moves_made == 2


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (("best",), TypeError),
        ((a_move, 0), ValueError),
        ((a_move, float("nan")), ValueError),
        ((a_move, "2"), TypeError),
    ],
)
def test_autoplay_refuses_bad_arguments(make, arguments, error):
    with pytest.raises(error, match=r"agent|moves_per_second"):
        make("tetris").autoplay(*arguments)


@each_falling_game
def test_the_first_game_key_ends_an_automatic_pause_and_no_other(make, name):
    widget = make(name)
    page = Page(widget)
    for key, played in (("hard_drop", []), ("left", ["left"])):  # a drop would come before the player has looked
        page.send("blur")
        page.press("sound")
        assert widget.status == "paused"
        page.press(key)
        assert (widget.status, widget.replay().actions) == ("playing", played)
    page.press("pause", "right")
    assert (widget.status, widget.replay().actions) == ("paused", ["left"])
