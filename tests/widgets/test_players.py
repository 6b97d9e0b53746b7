"""A game for several in its widget: people and agents in their seats."""

import asyncio
import io
import threading

import pytest
from PIL import Image

from nbgames import Replay, agents, pictures
from nbgames.agents.handins.entry import AgentFile
from nbgames.classics import TicTacToe
from nbgames.pictures.sprites import luminance
from nbgames.rules import IllegalActionError
from nbgames.session.reviewing import ReviewPlayback
from nbgames.widgets.own.board_widget import name_seats
from nbgames.widgets.viewers import scrubber_of
from tests.board_games import Nim, Pairs, Pig, Trio
from tests.own.students import variant
from tests.widgets.page import Page

TIE = [(0, 0), (1, 1), (2, 2), (0, 1), (2, 1), (2, 0), (0, 2), (1, 2), (1, 0)]


def one(game):
    return 1


def first(game):
    return game.legal_actions()[0]


@pytest.fixture
def seat(opened):
    """`seat(game, blue=agent)` is a widget and a page that shows it."""

    def seat(game, assists=True, **players):
        widget = opened(game.widget, players=players, assists=assists)
        page = Page(widget)
        widget.restart()  # so that the first turn begins in the page's time
        return widget, page

    return seat


def click(page, *moves, **details):
    for move in moves:
        page.send("move", move=repr(move), **details)


def words(page):
    return page.frame["table"]["words"]


def said(page):
    page.flush()
    return [effect["text"] for effect in page.effects() if effect["kind"] == "say"]


def played(widget):
    return list(widget.replay().actions)


@pytest.mark.parametrize(
    ("players", "error", "message"),
    [
        ({"Blue": one}, ValueError, "Nim has no player 'Blue'; its players are 'red', 'blue'"),
        ({"blue": "best"}, TypeError, r"players\['blue'\] must be an agent.* not 'best'"),
        ({"red": AgentFile("Ada", "ada.py", "agent")}, TypeError, "is a hand-in, whose code runs only in workers"),
        (one, TypeError, r"must map players to agents, as players=\{'blue': agent\} does"),
    ],
)
def test_a_wrong_seat_or_agent_is_refused(players, error, message):
    with pytest.raises(error, match=message):
        Nim().widget(players=players)


def test_people_share_the_mouse_and_the_traits_follow(seat):
    widget, page = seat(Nim(1, sticks=4), blue=None)
    heard = []
    widget.observe(lambda change: heard.append(change.new), ["player", "winner"])
    click(page, 1)
    assert (words(page), page.frame["picture"]["showsScore"]) == ("blue to move", False)
    assert (widget.undo(), widget.redo()) == (True, True)
    click(page, 3)
    assert (widget.status, widget.winner, page.frame["table"]["offer"]) == ("won", "blue", None)
    assert heard == ["blue", "red", "blue", "red", "blue"]
    assert said(page)[-1] == "blue played 3. blue wins!"
    with pytest.raises(ValueError, match="read-only"):
        widget.player = "red"


def test_a_tie_is_said_and_no_card_covers_the_flat_picture(seat):
    widget, page = seat(TicTacToe())
    for row, column in TIE:
        page.send("tap", row=row, column=column)
    assert (widget.status, widget.winner, page.frame["table"]["player"]) == ("tied", None, None)
    assert said(page)[-1].startswith("X played row 2, column 1. A tie")
    assert page.frame["child"]["offersReview"]
    game = widget.snapshot()
    assert game.to_image() == pictures.uncovered(game)
    assert Image.open(io.BytesIO(widget._repr_mimebundle_()[0]["image/png"])).size == game.to_image().size


@pytest.mark.parametrize(("agent_seat", "buttons"), [("red", 0), ("blue", 3)])
def test_the_page_never_has_the_moves_of_an_agent_that_begins(opened, agent_seat, buttons):
    widget = opened(Nim().widget, players={agent_seat: one}, clock="manual")
    assert len(Page(widget).frame["picture"]["buttons"]) == buttons


def test_the_score_shows_if_the_game_keeps_one(seat):
    def apply(self, taken):
        self.score += taken

    assert seat(variant(Nim, apply=apply)().after(1))[1].frame["picture"]["showsScore"]


def test_each_colour_can_be_read_on_the_panel(seat):
    _, page = seat(variant(Nim, players=("yellow", "white", "black", "navy", "dark red", "Ann"))())
    seats = page.frame["table"]["seats"]
    assert [each["color"] for each in seats] == ["#ffff00", "#ffffff", "#000000", "#000080", "#8b0000", None]
    assert min((luminance(each["ink"]) + 0.05) / (luminance("#182036") + 0.05) for each in seats) > 4.5


def test_an_agent_answers_after_a_pause_with_its_note_and_input_meanwhile_is_dropped(seat):
    widget, page = seat(Nim(), blue=lambda game: agents.Decision(1, note="just one", values={1: 0.5, 2: 0}))
    assert (words(page), [each["label"] for each in page.frame["table"]["seats"]]) == (
        "Your turn, red",
        ["you", "agent"],
    )
    click(page, 2, 3)
    page.press("button_3", "play", "hint")
    page.wait(300)
    assert (played(widget), words(page), page.frame["autoplay"]) == ([2], "blue is thinking", False)
    page.wait(5000)
    click(page, 3, moves=1)  # it was made on the agent's turn, and has been long on its way
    assert (played(widget), widget.replay().assists) == ([2, 1], {})
    assert (page.panel["player"], page.panel["note"], len(page.panel["values"])) == ("blue", "just one", 2)


def test_the_built_in_agent_has_its_panel_from_the_start_and_a_hint_says_why(seat):
    widget, page = seat(Nim(sticks=7), blue=agents.best(Nim))
    assert (page.panel["values"], page.frame["table"]["seats"][1]["label"]) == ([], "best")
    click(page, 1)
    page.wait(1000)
    assert (played(widget), len(page.panel["values"])) == ([1, 2], 3)
    widget.undo()
    page.press("hint")
    assert page.frame["message"].startswith("Wins in")


def test_an_agent_moves_first_and_takes_its_extra_turns_even_off_screen(seat):
    widget, page = seat(variant(Pig, hidden_state=())(1), Ann=lambda game: "hold" if game.pot else "roll")
    page.report(onScreen=False)
    page.wait(10_000)
    assert (widget.player, played(widget)) == ("Ben", ["roll", "hold"])
    assert (page.frame["canUndo"], widget.undo(), page.frame["running"]) == (False, False, False)


def test_a_seated_agent_sees_nothing_hidden(opened):
    seen = []
    widget = opened(Pairs(1).widget, players={"red": lambda game: seen.append(game.cards) or first(game)})
    widget.step()
    assert seen[0] != widget.snapshot().cards


def test_undo_goes_back_to_the_persons_turn_in_one_step(seat):
    widget, page = seat(Trio(sticks=20), green=one, blue=one)
    for move in 2, 3:
        click(page, move)
        page.wait(1000)
    page.press("undo")
    page.wait(1000)
    assert (played(widget), widget.replay().assists, said(page)[-1]) == (
        [2, 1, 1],
        {"undo": 1},
        "Undone. Your turn, red.",
    )
    assert (widget.redo(), widget.redo()) == (True, False)
    assert played(widget) == [2, 1, 1, 3, 1, 1]


def test_a_slow_answer_is_played_unless_undo_has_dropped_it():
    async def main():
        asked, go = asyncio.Queue(), threading.Event()
        loop = asyncio.get_running_loop()

        async def slow(game):
            loop.call_soon_threadsafe(asked.put_nowait, game.sticks)
            while not go.is_set():
                await asyncio.sleep(0.001)
            return 10 - game.sticks

        with Nim().widget(players={"blue": slow}) as widget:
            page = Page(widget)
            click(page, 1)
            page.wait(500)
            assert await asked.get() == 9
            page.press("undo")
            click(page, 2)
            page.wait(500)
            assert (await asked.get(), words(page)) == (8, "blue is thinking")
            go.set()
            await widget.finished()
            return played(widget)

    assert asyncio.run(main()) == [2, 2]


def test_a_failing_agent_can_be_asked_again_moved_for_or_undone(seat):
    def faulty(game):
        return 1 // (game.sticks % 2 == 0)

    widget, page = seat(Nim(), blue=faulty)
    click(page, 1)
    for _ in range(2):
        page.press("resume")
        page.wait(1000)
        error = page.frame["error"]
        assert error["summary"].startswith("The agent for blue stopped: ZeroDivisionError")
        assert "return 1 //" in error["line"]
        assert (widget.status, page.frame["table"]["hasFailed"]) == ("paused", True)
    page.press("stand_in")
    click(page, 2, 1)
    page.wait(1000)
    assert (played(widget), widget.error) == ([1, 2, 1, 1], None)
    click(page, 2)
    page.wait(1000)
    page.press("undo")
    assert (played(widget), widget.error, widget.status) == ([1, 2, 1, 1], None, "playing")


def test_an_illegal_move_is_shown_with_the_agents_first_line(seat):
    def greedy(game):
        return 4

    widget, page = seat(Nim(), red=greedy)
    page.wait(1000)
    assert isinstance(widget.error, IllegalActionError)
    assert "def greedy(game):" in page.frame["error"]["line"]


def test_without_assists_only_a_failed_agent_can_be_moved_for(seat):
    widget, page = seat(Nim(), assists=False, red=one)
    page.press("pause", "stand_in")
    assert (widget.status, page.frame["table"]["offer"]) == ("paused", None)
    page.press("pause")
    page.wait(1000)
    assert played(widget) == [1]
    _, page = seat(Nim(), assists=False, red=print)
    page.wait(1000)
    assert page.frame["table"]["offer"] == "stand_in"


def test_playing_again_keeps_the_seats_or_swaps_them(seat):
    widget, page = seat(Nim(1, sticks=3), blue=one)
    page.press("swap")
    click(page, 3)
    page.press("restart")
    click(page, 3)
    assert widget.players == {"blue": one}
    page.press("swap")
    page.wait(1000)
    assert (widget.players, played(widget), words(page)) == ({"red": one}, [1], "Your turn, blue")


def test_two_agents_are_watched_paused_stepped_and_undone(seat):
    widget, page = seat(Nim(), red=one, blue=lambda game: min(2, game.sticks))
    page.wait(1000)
    page.press("pause")
    page.wait(5000)
    assert (widget.step().action, played(widget)) == (1, [1, 2, 1])
    page.press("pause", "undo")
    assert (played(widget), widget.status) == ([1, 2], "paused")
    page.report(onScreen=False)
    widget.resume()
    page.wait(5000)
    assert played(widget) == [1, 2]
    page.report(onScreen=True)
    page.wait(5000)
    assert (widget.winner, page.frame["running"]) == ("red", False)


def test_autoplay_takes_the_peoples_seats_until_it_is_stopped(seat):
    widget, page = seat(Nim(sticks=30), blue=one)
    widget.autoplay(lambda game: 3)
    page.wait(2000)
    page.send("stop")
    page.wait(5000)
    assert played(widget) == [3, 1] * (len(played(widget)) // 2) != [3, 1]
    assert (widget.player, page.frame["autoplay"]) == ("red", False)


def test_a_scripts_move_returns_with_the_answers(opened):
    async def two(game):
        return 2

    widget = opened(Trio().widget, players={"green": one, "blue": two})
    widget.act(3)
    assert (played(widget), widget.player) == ([3, 1, 2], "red")
    assert widget.act(1)[-1].status == "won"
    assert repr(widget) == "<BoardWidget blue won>"


def test_a_script_moves_for_an_agent_only_in_a_pause_and_gets_its_error(opened):
    widget = opened(Nim().widget, players={"red": lambda game: 1 // (game.sticks == 10)})
    with pytest.raises(IllegalActionError, match="turn of 'red', which an agent plays; call step"):
        widget.act(2)
    widget.step()
    with pytest.raises(ZeroDivisionError):
        widget.act(2)
    assert (widget.status, type(widget.error)) == ("paused", ZeroDivisionError)
    widget.act(3)
    assert (played(widget), widget.status, widget.error) == ([1, 2, 3], "playing", None)


def test_with_a_manual_clock_agents_move_only_in_advance(opened):
    widget = opened(Trio().widget, players={"green": one, "blue": one}, clock="manual")
    page = Page(widget)
    widget.act(3)
    page.wait(5000)
    widget.advance(300)
    assert widget.player == "green"
    widget.advance(200)
    assert widget.player == "blue"
    widget.advance(60_000)
    assert played(widget) == [3, 1, 1]


def test_a_loaded_game_keeps_the_seats_and_needs_their_players(seat):
    def setup(self, players=("red", "blue")):
        self.players, self.sticks = players, 10

    rules = variant(Nim, setup=setup)
    widget, page = seat(rules(), blue=one)
    with pytest.raises(ValueError, match="an agent plays 'blue' here"):
        widget.load(rules(players=("red", "green")))
    widget.load(rules().after(3))
    page.wait(1000)
    assert widget.snapshot().sticks == 6
    click(page, 1)
    widget.close()
    assert widget._connection.timer.when is None


def test_a_replay_shows_its_players_and_names_stay_as_given(opened):
    widget = opened(scrubber_of, Replay(Nim(sticks=4), [1, 3]))
    page = Page(widget)
    name_seats(widget, {"red": "<b>Ada", "blue": "Bo"})
    assert [each["label"] for each in page.frame["table"]["seats"]] == ["<b>Ada", "Bo"]
    widget.move = 2
    assert (words(page), widget.winner) == ("Bo wins!", "blue")


def test_play_from_here_in_a_review_has_the_same_opponent(seat):
    widget, _ = seat(Nim(sticks=4), blue=one)
    widget.act(1)
    widget.act(2)
    review = widget._make_child(Nim(sticks=4), ReviewPlayback(agents.review(widget.replay())))
    with review:
        assert [each["isAgent"] for each in Page(review).frame["table"]["seats"]] == [False, True]
        review.move = 0
        Page(review).send("play-from-here")
        review._slot.child.act(2)
        assert played(review._slot.child) == [2, 1]
