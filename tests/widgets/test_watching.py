"""Seeing a game as it is played: its live traits and its events."""

import threading

import pytest

from nbgames import Replay, rules
from nbgames.rules import Event, GameOver, Locked, Placement, RowsCleared
from nbgames.widgets.game import session_of
from tests.games import NAMES, OWN, a_move, new
from tests.widgets.page import Page

LIVE = {
    "blockdrop": ["piece"],
    "tetris": ["piece", "next_piece"],
    "banana": ["queue"],
    "letters": ["piece", "next_piece", "words", "to_spell"],
}


@pytest.mark.parametrize("name", [*NAMES, *OWN])
def test_live_traits_hold_the_games_values_when_any_observer_is_called_and_stay_off_the_page(make, name):
    widget, names = make(name, clock="manual"), ["moves_made", "end_reason", "seed", *LIVE.get(name, [])]
    told, whole = {each: getattr(widget, each) for each in names}, []

    def check(change):
        game = widget.snapshot()
        whole.append(all(getattr(widget, each) == getattr(game, each) for each in names))
        if change.name in told:
            whole.append(told[change.name] == change.old)
            told[change.name] = change.new

    widget.observe(check, [*names, "board"])
    for _ in range(4):
        widget.act(a_move(widget.snapshot()))
    widget.undo()
    widget.restart(seed="another")
    assert len(whole) > 10
    assert all(whole)
    assert told == {each: getattr(widget.snapshot(), each) for each in names}
    assert told["seed"] == "another"
    assert not set(names) & set(widget.get_state())
    with pytest.raises(ValueError, match="read-only"):
        widget.moves_made = 3


def test_words_and_the_ending_are_told(make):
    widget, heard = make("letters", spell=["cat"], pieces=None, clock="manual"), {}
    widget.observe(lambda change: heard.update({change.name: change.new}))
    while widget.end_reason is None:
        widget.step()
    assert ([word for word, _ in heard["words"]], heard["to_spell"]) == (["CAT"], [])
    assert heard["end_reason"] == "goal_reached"


@pytest.mark.parametrize(("name", "names"), [("blockdrop", "next_piece"), ("tetris", ["score", "words"])])
def test_a_name_that_is_no_trait_cannot_be_observed(make, name, names):
    with pytest.raises(ValueError, match=r"no trait '(next_piece|words)'.* Its traits are .*moves_made.*piece"):
        make(name).observe(print, names)


def test_arguments_of_observe_in_the_wrong_places(make):
    with pytest.raises(ValueError, match=r"observe\(f, \['score', 'lines'\]\)"):
        make("tetris").observe(print, "score", "lines")
    with pytest.raises(TypeError, match="function first"):
        make("tetris").observe("score", print)


@pytest.mark.parametrize("name", ["tetris", "letters"])
def test_moves_made_is_told_at_the_end_of_each_piece_of_a_long_wait(make, name):
    widget, seen = make(name, clock="manual"), []
    widget.observe(lambda change: seen.append((change.new, widget.snapshot().moves_made)), "moves_made")
    events = widget.advance(60_000)
    game = new(name)
    assert (events, widget.snapshot()) == (game.advance(60_000), game)
    assert seen == [(number, number) for number in range(1, game.moves_made + 1)]
    assert len(seen) > 3
    assert widget.replay().assists == {"script": 1}


def test_each_event_is_heard_once_and_in_order_from_keys_gravity_an_agent_and_a_script(make):
    widget, heard, locks = make("tetris"), [], []
    page = Page(widget)
    for _ in range(2):
        widget.on_event(heard.append)
    widget.on_event(heard.append, Locked)
    widget.on_event(lambda event: locks.append(session_of(widget).lock.held), Locked | GameOver)
    page.press("left", "hard_drop")
    page.wait(16_000)
    widget.autoplay(moves_per_second=10)
    page.wait(3000)
    widget.stop_autoplay()
    while widget.end_reason is None:
        widget.act("hard_drop")
    assert heard == [event for move in widget.replay().moves for event in move.events]
    assert {type(event) for event in heard} >= {Locked, RowsCleared, GameOver}
    assert locks == [False] * (widget.moves_made + 1)


def test_a_callback_can_play_a_long_game_and_all_hear_its_events_in_order(make):
    first, second = [], []
    widget = make("tetris", pieces="O" * 400, clock="manual")

    def play(event):
        if isinstance(event, Locked) and widget.moves_made < 400:
            widget.act(Placement(0, 2 * (widget.moves_made % 5)))
        first.append(event)

    widget.on_event(play)
    widget.on_event(second.append)
    widget.act(Placement(0, 0))
    assert (widget.moves_made, widget.lines) == (400, 160)
    assert first == second == [event for move in widget.replay().moves for event in move.events]


def test_events_from_two_threads_are_heard_in_the_games_order(make):
    widget, heard = make("tetris", pieces="O" * 60, clock="manual"), []
    widget.on_event(heard.append)

    def play():
        for column in [0, 2, 4, 6, 8] * 4:
            widget.act(Placement(0, column))

    threads = [threading.Thread(target=play) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert widget.moves_made == 40
    assert heard == [event for move in widget.replay().moves for event in move.events]


def test_a_callback_or_observer_that_fails_costs_no_other_its_event(make):
    widget, heard = make("tetris"), []
    widget.on_event(lambda event: 1 / 0)
    widget.observe(lambda change: {}["key"], "board")
    widget.on_event(heard.append)
    with pytest.raises(ZeroDivisionError):
        widget.act("hard_drop")
    assert len(heard) == 1
    Page(widget).press("hard_drop")
    assert (len(heard), type(widget.error)) == (2, ZeroDivisionError)


def test_removing_a_callback(make):
    widget, heard = make("tetris"), []
    widget.on_event(heard.append)
    with pytest.raises(ValueError, match="hears each Event"):
        widget.on_event(heard.append, Locked, remove=True)
    widget.act("hard_drop")
    widget.on_event(heard.append, remove=True)
    widget.act("hard_drop")
    assert len(heard) == 1


async def waits(event):
    pass


@pytest.mark.parametrize(
    ("arguments", "words"),
    [((Locked, print), "function first"), ((print, "Locked"), "class of event"), ((waits, Event), "async")],
)
def test_bad_arguments_of_on_event(make, arguments, words):
    with pytest.raises(TypeError, match=words):
        make("tetris").on_event(*arguments)


@pytest.mark.parametrize(
    "change",
    [
        lambda widget: widget.act("left"),
        lambda widget: widget.advance(1000),
        lambda widget: widget.load(rules.TetrisGame(2)),
        lambda widget: setattr(widget, "board", "##........"),
        lambda widget: widget.undo(),
        lambda widget: widget.restart(),
        lambda widget: widget.autoplay(),
        lambda widget: widget.step(),
    ],
)
def test_a_replays_widget_cannot_be_played(change):
    with Replay(rules.TetrisGame(1), ["left", "hard_drop"]) as replay:
        replay.widget.position = 1
        with pytest.raises(ValueError, match=r"only shows a game.*snapshot\(\).widget\(\)"):
            change(replay.widget)
        assert replay.widget.snapshot() == replay[1]
