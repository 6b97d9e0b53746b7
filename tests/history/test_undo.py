"""Undo and redo, on all five games."""

import pickle
import sys
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbgames.history import History, Replay
from nbgames.history.pages import PagedList
from nbgames.history.player import PlayerHistory
from nbgames.rules import BoardError, IllegalActionError
from tests.games import (
    GRID_GAMES,
    SAMPLES,
    a_move,
    each_falling_game,
    each_game,
    each_of_the_five,
    each_timed_game,
    examples,
    finish,
    new,
    play_mixed,
    play_moves,
)


@each_game
def test_a_history_plays_as_the_bare_game_does(name):
    history, game = History(new(name)), new(name)
    assert play_mixed(history, 80) == play_mixed(game, 80)
    assert history.advance(10**30) == game.advance(10**30)
    assert history.game == game == history.replay().final


@each_game
def test_a_new_game_has_nothing_to_undo_or_redo(name):
    history = History(new(name))
    history.advance(1000 if name == "Snake" else 2000)
    assert (history.can_undo, history.can_redo, history.undo(), history.redo()) == (False,) * 4


@each_game
def test_undo_and_redo_walk_through_the_whole_moves(name):
    history = History(new(name))
    positions = [history.game.copy()]
    while len(positions) < 20 and play_moves(history, 1):
        positions.append(history.game.copy())
    for position in reversed(positions[:-1]):
        assert history.undo()
        assert history.game == position
    assert not history.can_undo
    for position in positions[1:]:
        assert history.redo()
        assert history.game == position
    assert not history.can_redo


@each_game
def test_undo_works_after_game_over(name):
    history = History(new(name))
    finish(history)
    over = history.game.copy()
    history.undo()
    assert (history.game.status, history.game.moves_made) == (
        "playing",
        over.moves_made - (name != "Snake"),
    )  # a tick ended it
    history.redo()
    assert history.game == over


def test_undo_sets_the_mahjong_clock_to_the_moment_of_the_pick():
    history, moments = History(new("mahjong")), []
    for pondering in (4321, 0, 12_000):
        history.advance(pondering)
        moments.append(history.game.copy())
        play_moves(history, 1)
    history.advance(2500)
    end = history.game.copy()
    for moment in reversed(moments):
        assert history.undo()
        assert history.game == moment == history.replay().final
    assert [history.redo() for _ in range(4)] == [True, True, True, False]
    assert history.game == end == history.replay().final


def test_undo_takes_back_running_out_of_time_but_not_the_last_pick():
    history = History(new("mahjong"))
    play_moves(history, 1)
    picked = history.game.copy()
    history.advance(200_000)
    assert history.game.end_reason == "time_out"
    history.undo()
    assert history.game == picked


@each_falling_game
def test_undo_puts_the_last_locked_piece_back_where_it_appeared(name):
    history = History(new(name))
    history.act("hard_drop")
    appeared = history.game.copy()
    for key in ("left", "rotate", "soft_drop", "hard_drop", "right"):
        history.act(key)
        history.advance(900)
    left = history.game.copy()
    history.undo()
    assert history.game == appeared
    history.redo()
    assert history.game == left


@each_falling_game
@pytest.mark.parametrize("seeded", [False, True])
def test_a_first_piece_that_was_only_steered_goes_back_to_the_start(name, seeded):
    history = History(new(name))
    if seeded:
        history.set_board(SAMPLES[name].board)
    start = history.game.copy()
    history.advance(900)
    history.act("left")
    history.act("left")
    assert history.undo()
    assert (history.game, history.can_undo) == (start, seeded)


@each_falling_game
def test_each_piece_that_locks_in_one_long_wait_is_its_own_step(name):
    history = History(new(name))
    history.advance(45_000)
    locked = history.game.moves_made
    assert locked >= 3
    assert [history.undo() and history.game.moves_made for _ in range(locked)] == list(reversed(range(locked)))
    assert history.game == new(name)


@each_of_the_five
def test_an_assigned_board_and_a_loaded_game_are_steps(name):
    history = History(new(name))
    history.advance(1234)
    waited = history.game.copy()
    history.set_board(SAMPLES[name].board)
    history.advance(5)
    seeded = history.game.copy()
    history.load(new(name, "other"))
    assert history.game == new(name, "other")
    assert [history.undo() and history.game.copy() for _ in range(3)] == [seeded, waited, False]


@each_game
def test_a_loaded_game_is_copied(name):
    history, other = History(new(name)), new(name, 8)
    history.load(other)
    play_moves(other, 2)
    play_moves(history, 1)
    history.undo()
    assert history.game == new(name, 8)


@each_game
def test_a_refused_change_records_nothing_and_keeps_redo(name):
    history = History(new(name))
    play_moves(history, 1)
    history.undo()
    with pytest.raises(IllegalActionError):
        history.act("jump")
    with pytest.raises(BoardError):
        history.set_board("?")
    with pytest.raises(ValueError, match="ms must be at least 0"):
        history.advance(-1)
    for stranger in (new("tetris" if name != "tetris" else "blockdrop"), "text"):
        with pytest.raises(TypeError, match=f"only a {type(history.game).__name__} can be loaded"):
            history.load(stranger)
    assert (history.game, len(history.replay()), history.can_redo) == (new(name), 1, True)


@each_timed_game
def test_time_passing_keeps_redo(name):
    history = History(new(name))
    play_moves(history, 2)
    history.advance(300)
    left = history.game.copy()
    for _ in range(2):
        history.undo()
        history.advance(2500)
    for _ in range(2):
        history.advance(1100)
        assert history.redo()
    assert history.game == left == history.replay().final


@pytest.mark.parametrize(("key", "kept"), [("rotate", True), ("left", False)])
def test_a_key_ends_redo_only_if_it_does_something(key, kept):
    history = History(new("tetris", pieces="O"))
    history.act("hard_drop")
    history.undo()
    history.act(key)
    assert (history.can_redo, history.can_undo) == (kept, not kept)


@each_game
def test_a_new_move_ends_redo_and_replaces_what_was_undone(name):
    history = History(new(name))
    first, *_ = play_moves(history, 3, ticks=False)
    history.undo()
    history.undo()
    second = history.game.legal_actions()[-1]
    history.act(second)
    assert not history.can_redo
    assert history.replay() == Replay(new(name), [first, second])


@each_game
def test_after_any_calls_the_replay_leads_to_the_game(name):
    @examples(name, 40)
    @given(st.lists(st.sampled_from(["move", "move", "mixed", "wait", "undo", "redo", "board", "load"]), max_size=25))
    def check(calls):
        history = History(new(name))
        left = []
        for number, call in enumerate(calls):
            before = history.game.copy()
            if call == "undo" and history.undo():
                left.append(before)
            elif call == "redo" and history.redo():
                assert history.game == left.pop()
            elif call == "move" and before.status == "playing":
                history.act(a_move(before))
            elif call == "mixed":
                play_mixed(history, 3, number)
            elif call == "wait":
                history.advance(700 * number)
            elif call == "board" and name not in GRID_GAMES:
                history.set_board(before.to_array()[::-1] if name == "mahjong" else SAMPLES[name].board)
            elif call == "load":
                history.load(new(name, number))
        replay = history.replay()
        assert replay.final == history.game == Replay.from_json(replay.to_json()).final
        while history.undo():
            pass
        assert history.replay()[0] == new(name)
        assert history.game.moves_made == 0

    check()


def test_the_game_that_was_given_follows_each_move_and_cannot_change_the_record():
    game = new("LightsOut")
    history = History(game)
    moves = play_moves(history, 2)
    assert (history.game is game, game.moves_made) == (True, 2)
    game.lit.clear()
    assert history.replay().final == Replay(new("LightsOut"), moves).final
    history.undo()
    assert (history.game.moves_made, game.moves_made) == (1, 2)
    history.redo()
    assert history.game is game


@each_game
def test_a_players_history_leaves_each_earlier_game_object_as_it_was(name):
    history, seen = PlayerHistory(new(name)), []
    changes = [lambda: history.play(a_move(history.game), None), lambda: history.pass_time(130)] * 3
    for change in [*changes, history.undo, *changes[:2], lambda: history.load(new(name, 8)), *changes[:2]]:
        seen.append((history.game, history.game.to_json()))
        change()
    assert [game.to_json() for game, _ in seen] == [text for _, text in seen]


def test_a_paged_list_reads_as_a_list_does_and_is_not_changed_by_a_longer_one():
    lists = [PagedList()]
    for item in range(600):
        lists.append(lists[-1].plus(item))
    for size in 0, 1, 255, 256, 257, 512, 600:
        for paged in lists[size], lists[-1].first(size):
            longer = paged.plus("new")
            assert list(paged) == [paged[index] for index in range(len(paged))] == list(range(size))
            assert (longer[-1], longer[size], len(longer)) == ("new", "new", size + 1)


def stopped_at_line(number, call):
    """Call, with an interrupt before that line of those that it runs in nbgames.history. Says whether it got there."""
    lines = count(1)

    def trace(frame, event, _):
        if event == "line" and next(lines) == number:
            raise KeyboardInterrupt
        return trace if frame.f_globals["__name__"].startswith("nbgames.history") else None

    tracer = sys.gettrace()
    with suppress(KeyboardInterrupt):
        sys.settrace(trace)
        try:
            call()
        finally:
            sys.settrace(tracer)
    return next(lines) > number


@pytest.mark.parametrize(
    "change",
    [lambda history: history.act("hard_drop"), lambda history: history.advance(900), History.undo, History.redo],
)
def test_an_interrupt_at_any_line_leaves_all_of_a_change_or_none(change):
    def summary(history):
        replay = history.replay()
        return history.game, replay, replay.final, replay.assists, history.can_redo

    prepared = History(new("tetris"))
    play_moves(prepared, 2)
    prepared.undo()
    frozen = pickle.dumps(prepared)
    change(prepared)
    before, after, number = summary(pickle.loads(frozen)), summary(prepared), 1
    while (history := pickle.loads(frozen)) and stopped_at_line(number, lambda: change(history)):
        assert summary(history) in (before, after), number
        number += 1
    assert (summary(history), number > 5) == (after, True)
