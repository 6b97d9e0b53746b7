"""An interrupt may land anywhere in a change, which is then made wholly or not at all."""

import random
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import nbgames
from nbgames import GridGame, Replay, rules
from nbgames.history import History
from tests.games import CLASSICS, a_board, a_move, each_game, new, play_moves, position
from tests.widgets.page import Page
from tests.widgets.test_contract import traits_follow
from tests.widgets.test_threads import is_free

OURS = str(Path(nbgames.__file__).parent)


def interrupted(call, point):
    """Call, with an interrupt at the `point`th place where Python would notice one. Returns how many it passed."""
    passed = 0

    def count(frame, event, _):
        nonlocal passed
        is_generator = frame.f_code.co_flags & 0x20  # one that is being thrown away would swallow the interrupt
        if event in ("call", "c_return") and frame.f_code.co_filename.startswith(OURS) and not is_generator:
            passed += 1
            if passed == point:
                raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        sys.setprofile(count)
        try:
            call()
        finally:
            sys.setprofile(None)
    return passed


def changes(player):
    """For each kind of change, a call that makes it."""
    move, own = a_move(position(player)), isinstance(position(player), GridGame)
    board = None if own else a_board(player)
    calls = {"act": lambda: player.act(move), "advance": lambda: player.advance(20_000)}
    if not own:
        is_history = isinstance(player, History)
        calls["board"] = lambda: player.set_board(board) if is_history else setattr(player, "board", board)
    if not isinstance(player, rules.Game):
        other = type(position(player))(8)
        calls |= {"undo": player.undo, "redo": player.redo, "load": lambda: player.load(other)}
    return calls | ({"restart": player.restart} if hasattr(player, "restart") else {})


def prepared(player):
    play_moves(player, 2)
    if not isinstance(player, rules.Game):
        player.undo()
    return player


def each_interrupt(name, fresh, tries):
    """Interrupt each kind of change at seeded points, and yield each player once its position has been checked."""
    chance, tries = random.Random(1), 1 if name in CLASSICS else tries  # their engine is the own games'
    for kind in changes(fresh()):
        player = fresh()
        before = position(player).copy()
        places = interrupted(changes(player)[kind], 0)
        after = position(player).copy()
        # Half are near the start: the change itself comes first, and the drawing is far longer.
        for point in {chance.randint(1, min(places, reach)) for reach in (150, places) for _ in range(tries)}:
            player = fresh()
            interrupted(changes(player)[kind], point)
            assert position(player) in (before, after), (kind, point)
            yield player


@each_game
def test_a_rules_game_changes_wholly_or_not_at_all(name):
    for game in each_interrupt(name, prepared(new(name)).copy, 10):
        assert rules.from_json(game.to_json()) == game


@each_game
def test_a_history_stays_true_to_its_game(name):
    for history in each_interrupt(name, lambda: prepared(History(new(name))), 5):
        assert history.replay().final == history.game
        history.redo()
        while history.undo():
            assert history.replay().final == history.game
        assert history.game.moves_made == 0


@each_game
def test_a_widget_goes_on_following_its_game(make, name):
    widget = make(name, clock="manual")
    page = Page(widget, reducedMotion=True)

    def fresh():
        widget.restart()
        return prepared(widget)

    for _ in each_interrupt(name, fresh, 3):
        assert is_free(widget)
        assert traits_follow(widget)
        assert Replay.from_json(widget.replay().to_json()).final == widget.snapshot()
        widget.undo()
        assert traits_follow(widget)
        assert (page.frame["moves"], page.frame["error"]) == (widget.snapshot().moves_made, None)


def test_every_point_of_one_move_is_safe(make):
    widget = make("tetris", board="###....###", pieces="I")
    before, after = widget.snapshot(), widget.snapshot()
    after.act("hard_drop")
    outcomes = set()
    for point in range(1, interrupted(lambda: widget.act("hard_drop"), 0) + 1):
        widget.restart()
        interrupted(lambda: widget.act("hard_drop"), point)
        assert widget.replay().final == widget.snapshot() in (before, after)
        assert traits_follow(widget)
        outcomes.add(widget.lines)
    assert outcomes == {0, 1}


def test_an_interrupt_in_an_agent_reaches_the_cell(make):
    def agent(game):
        raise KeyboardInterrupt

    widget = make("tetris", clock="manual")
    widget.autoplay(agent)
    with pytest.raises(KeyboardInterrupt):
        widget.advance(1000)
    assert widget.snapshot() == new("tetris")
