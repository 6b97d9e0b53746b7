"""A replay shown in a cell."""

import copy
import gc
import io
import json
import pickle
import threading
import weakref

import ipywidgets
import pytest
from PIL import Image

from nbgames import Replay, registry
from nbgames.agents import Decision
from nbgames.history import History
from nbgames.rules import Placement
from nbgames.rules.engine import engine
from tests.games import each_game, new, play_mixed, play_moves, set_up
from tests.widgets.page import Page


def played(name):
    history = History(new(name))
    play_mixed(history, 8)
    history.load(new(name, 8))
    set_up(history)
    play_moves(history, 2)
    return history.replay()


@each_game
@pytest.mark.parametrize("animate", [False, True])
def test_the_games_own_widget_shows_the_position_that_the_page_asks_for(name, animate):
    with played(name) as replay:
        widget, last = replay.widget, len(replay) - 1
        assert json.loads(widget.get_state()["_frame"])["watching"]
        page = Page(widget)
        assert isinstance(widget, registry.find(name).widget_class())
        assert widget.snapshot() == replay[0]
        for position in [*range(1, last + 1), 3, 0]:
            page.send("seek", position=position, animate=animate)
            frame = page.frame
            assert widget.snapshot() == replay[position]
            assert (frame["replay"]["position"], frame["replay"]["last"], frame["error"]) == (position, last, None)


def test_playback_animates_a_step_and_a_jump_does_not():
    with Replay(new("tetris", board="IIIIII....", pieces="I"), [Placement(0, 6)]) as replay:
        page = Page(replay.widget)
        for animate, flashes in [(False, 0), (True, 1)]:
            page.send("seek", position=0)
            page.send("seek", position=1, animate=animate)
            assert [effect["kind"] for effect in page.effects()].count("rows") == flashes


def test_playback_keeps_a_players_pace_and_gives_a_script_one():
    history = History(new("tetris"))
    history.advance(300)
    for action in ("left", "right", "hard_drop"):
        history.act(action)
    with history.replay() as replay:
        page, rests = Page(replay.widget), []
        for position in range(len(replay)):
            replay.widget.position = position
            rests.append(page.frame["replay"]["rest"])
    assert rests == [300, 120, 600, 0]


def test_the_position_is_a_trait_whose_observers_see_its_game():
    with played("tetris") as replay:
        widget, seen = replay.widget, []
        widget.observe(lambda change: seen.append(widget.snapshot()), "position")
        widget.position = 5
        with pytest.raises(ValueError, match="position"):
            widget.position = -1
        Page(widget).press("hard_drop", "restart")
        assert seen == [replay[5]] == [widget.snapshot()]


@pytest.mark.parametrize("name", ["tetris", "mahjong", "Snake"])
def test_whole_moves_stop_where_each_began_and_playback_passes_every_stop(name):
    with played(name) as replay:
        page, moves = Page(widget := replay.widget), replay.moves
        for move in moves:
            page.send("seek", move=move.number - 1, animate=True)
            assert (widget.move, widget.snapshot()) == (move.number - 1, move.before)
        widget.move = len(moves) + 5
        assert (widget.move, widget.snapshot()) == (len(moves), replay.final)
        assert page.frame["replay"]["time"] == {"ms": replay.duration_ms, "total": replay.duration_ms}
        widget.position, passed = 0, [0]
        while widget.position < len(replay) - 1:
            page.send("seek", position=page.frame["replay"]["moves"]["onward"]["position"], animate=True)
            assert widget.position > passed[-1]
            passed.append(widget.position)
        assert {moves.span(index)[0] for index in range(len(moves))} <= set(passed)


def test_playback_by_whole_moves_hurries_through_a_slow_one():
    history = History(new("tetris"))
    for _ in range(5):
        history.advance(800)
        history.act("left")
    history.act("hard_drop")
    with history.replay() as replay:
        page, ms = Page(replay.widget), 0
        while replay.widget.move == 0:
            onward = page.frame["replay"]["moves"]["onward"]
            replay.widget.position, ms = onward["position"], ms + onward["rest"]
    assert replay.duration_ms == 4000
    assert 950 < ms <= 1000


@pytest.mark.parametrize("trait", ["position", "move"])
@pytest.mark.parametrize("is_long_first", [False, True])
def test_replays_of_different_lengths_can_be_linked(trait, is_long_first):
    with Replay(new("Game2048"), ["left", "up"] * 3) as long, Replay(long[0], long.actions[:2]) as short:
        ends, seen = [(long.widget, trait), (short.widget, trait)], []
        ipywidgets.link(*(ends if is_long_first else ends[::-1]))
        long.widget.observe(lambda change: seen.append(change["new"]), trait)
        page = Page(long.widget)
        for wanted in (1, 5, 6, 0, 4):
            page.send("seek", **{trait: wanted})
            assert short.widget.snapshot() == short[min(wanted, 2)]
        setattr(short.widget, trait, 1)
        assert (seen, long.widget.error) == ([1, 5, 6, 0, 4, 1], None)


def test_only_a_replay_has_a_move(make):
    assert make("LightsOut").move is None
    with pytest.raises(ValueError, match="only a replay's widget has a move"):
        make("LightsOut").move = 1


def test_a_decision_shows_where_its_piece_appeared_though_it_fell_meanwhile():
    history, best, other = History(new("tetris", pieces="OO")), Placement(0, 0), Placement(0, 8)
    history.advance(2500)
    history.act(Decision(best, "left", [(19, 0)], {best: 2, other: 1}))
    with history.replay() as replay:
        page = Page(replay.widget)
        assert (page.panel["note"], page.marks) == ("left", [((19, 0), "")])
        assert [row["text"] for row in page.panel["values"]] == ["2", "1"]
        page.send("value", decision=page.panel["decision"], line=1)
        assert {place for place, _ in page.marks} == set(replay[0].target(other))
        page.send("seek", move=1)
        assert (page.panel["note"], page.panel["values"], page.marks) == ("left", [], [])


@each_game
def test_it_carries_the_last_position_as_a_picture_and_as_text(name):
    with played(name) as replay:
        data, _ = replay._repr_mimebundle_()
        assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == replay.widget.model_id
    assert data["text/plain"] == f"{replay!r}\n{engine(replay.final).seen_text()}"
    assert Image.open(io.BytesIO(data["image/png"])).tobytes() == replay.final.to_image().tobytes()


@each_game
def test_closing_leaves_nothing_and_the_replay_can_be_shown_again(name):
    instances = ipywidgets.widgets.widget._instances
    before, threads, replay = set(instances), set(threading.enumerate()), played(name)
    for close in (replay.close, lambda: replay.widget.close(), replay.close):
        replay._repr_mimebundle_()
        replay._repr_mimebundle_()
        replay.widget.position = 2
        assert pickle.loads(pickle.dumps(replay)) == copy.deepcopy(replay) == replay
        made = [weakref.ref(child) for key, child in instances.items() if key not in before]
        close()
        assert made
        assert set(instances) == before
    gc.collect()
    assert [ref() for ref in made if ref() is not None] == []
    assert set(threading.enumerate()) <= threads
