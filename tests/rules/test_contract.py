"""What every rules game promises, checked on the five, on three of a user's own and on the classics."""

import copy
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

from nbgames.rules import BoardError, Event, FormatError, GameOver, IllegalActionError, Locked, Smash, from_json
from tests.games import (
    FALLING,
    FOR_TWO,
    NAMES,
    NEVER_LOST,
    SAMPLES,
    a_move,
    each_clocked_game,
    each_falling_game,
    each_game,
    each_of_the_five,
    finish,
    new,
    play_mixed,
    play_moves,
    whole_moves,
)

END_REASONS = {
    "topped_out",
    "board_full",
    "out_of_moves",
    "tray_full",
    "time_out",
    "cleared",
    "won",
    "lost",
    "no_moves",
}
TITLES = {"Game2048": "2048", "classics.SlidingPuzzle": "Sliding Puzzle", "classics.TicTacToe": "Tic-tac-toe"}


def future(game):
    """All that a player would see over the next few moves."""
    game = game.copy()
    return tuple((json.dumps(game.view()), play_moves(game, 1) and str(game)) for _ in range(8))


def in_a_new_python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, check=True, env=environment or None).stdout


def test_headless_play_loads_no_widget_library():
    loaded = in_a_new_python(
        "import sys, nbgames.rules, nbgames.history\n"
        "for entry in nbgames.registry.GAMES.values():\n"
        "    nbgames.Replay(entry.rules_class()(1)).final.to_image()\n"
        "print(*sys.modules)"
    ).split()
    assert "nbgames.rules.letters.game" in loaded
    assert not {"anywidget", "ipywidgets", "ipycanvas", "pythreejs", "traitlets", "IPython"} & set(loaded)


def test_the_errors_are_value_errors():
    assert all(issubclass(error, ValueError) for error in (IllegalActionError, BoardError, FormatError))


@each_game
def test_a_new_game_is_on(name):
    game = new(name)
    assert game.name == TITLES.get(name, name.removeprefix("classics."))
    assert (game.seed, game.score, game.status, game.end_reason) == (7, 0, "playing", None)


@each_game
def test_an_unknown_keyword_is_named(name):
    with pytest.raises(TypeError, match="sead"):
        new(name, sead=1)


# Seeds


@each_game
def test_the_same_seed_and_calls_give_the_same_game(name):
    one, other = new(name), new(name)
    assert play_mixed(one, 60) == play_mixed(other, 60)
    assert one == other != new(name)


@each_game
def test_all_kinds_of_seed_work_and_stay_different(name):
    seeds = [0, 5, -5, 2**64, 2**64 + 5, np.int16(9), "class 7b", "5", "", "<b>é</b>"]
    games = [new(name, seed) for seed in seeds]
    assert [from_json(game.to_json()).seed for game in games] == seeds
    deals = len({repr(future(game)) for game in games})
    if name == "classics.Sokoban":  # a seed picks one of its few levels
        assert deals > 3
    else:
        assert deals == (1 if name in FOR_TWO else len(seeds))


@each_game
def test_a_numpy_seed_is_its_number(name):
    assert new(name, np.uint8(7)).to_json() == new(name, 7).to_json()


@each_game
def test_without_a_seed_one_is_drawn_and_kept(name):
    game = new(name, None)
    assert game == new(name, game.seed)
    assert game.seed != new(name, None).seed


@each_game
@pytest.mark.parametrize("seed", [1.0, np.float64(1), True, b"1", [1]])
def test_a_seed_of_another_type_is_refused(name, seed):
    with pytest.raises(TypeError, match="a seed is a whole number or text"):
        new(name, seed)


# Actions and time


@each_game
def test_every_legal_action_is_taken_and_returns_events(name):
    game = new(name)
    play_moves(game, 3)
    assert isinstance(game.legal_actions(), list)
    for action in game.legal_actions() + whole_moves(game)[::7]:
        events = game.copy().act(action)
        assert isinstance(events, list)
        assert all(isinstance(event, Event) for event in events)


@each_game
def test_a_whole_move_counts_once(name):
    game = new(name)
    play_moves(game, 4)
    assert game.moves_made == 4


@each_game
def test_numpy_integers_work_in_actions(name):
    game, twin = new(name), new(name)
    move = a_move(game)
    if isinstance(move, str):
        game.act(np.str_(move))
    elif isinstance(move, int):
        game.act(np.int16(move))
    else:
        parts = [np.array(part, np.int16)[()] for part in move]
        game.act(tuple(parts) if type(move) is tuple else type(move)(*parts))
    twin.act(move)
    assert game.to_json() == twin.to_json()


@each_game
def test_a_refused_action_says_why_and_changes_nothing(name):
    game = new(name)
    for action in [*SAMPLES[name].refused, "jump", "", None, 30, 2.5, (0, -1), ["left"], np.arange(3), Smash(0, 0)]:
        with pytest.raises(IllegalActionError, match=r"\w+ \w+ \w+"):
            game.act(action)
        assert game == new(name)


@each_game
def test_asking_changes_nothing(name):
    game = new(name)
    game.legal_actions().clear()
    whole_moves(game).clear()
    game.to_array().fill(1)
    game.target(a_move(game))
    game.sample_hidden(1)
    game.to_image()
    assert game == new(name)
    assert whole_moves(game)


@each_game
def test_a_finished_game_says_why_and_stands_still(name):
    game = new(name)
    assert finish(game)[-1] == GameOver(game.status, game.end_reason)
    assert game.status == ("won" if name in NEVER_LOST + FOR_TWO else "lost")
    assert game.end_reason in END_REASONS
    before = game.copy()
    assert (game.legal_actions(), whole_moves(game), game.advance(10**6), game.due_in) == ([], [], [], None)
    with pytest.raises(IllegalActionError, match="the game is over"):
        game.act(a_move(new(name)))
    assert game == before


@each_game
def test_one_long_wait_equals_many_short_ones(name):
    game, twin = new(name), new(name)
    assert game.advance(np.int32(30_000)) == [event for _ in range(300) for event in twin.advance(100)]
    assert game.to_json() == twin.to_json()


@each_clocked_game
def test_due_in_is_when_the_picture_next_changes(name):
    game = new(name)
    game.advance(123)
    seen = game.view()
    game.advance(game.due_in - 1)
    assert game.view() == seen
    game.advance(1)
    assert game.view() != seen


@each_clocked_game
def test_an_endless_wait_ends_the_game(name):
    game = new(name)
    assert game.advance(10**30)[-1] == GameOver("lost", game.end_reason)


@pytest.mark.parametrize(("name", "options"), [("banana", {}), ("mahjong", {"time_limit": None}), ("Game2048", {})])
def test_where_nothing_is_due_time_changes_nothing(name, options):
    game = new(name, **options)
    assert (game.due_in, game.advance(10**9)) == (None, [])
    assert game == new(name, **options)


@each_game
@pytest.mark.parametrize("ms", [-1, 1.5, "10", None, True])
def test_time_is_whole_milliseconds_forwards(name, ms):
    game = new(name)
    with pytest.raises((TypeError, ValueError), match="ms must be"):
        game.advance(ms)
    assert game == new(name)


@each_falling_game
def test_a_placement_locks_the_piece_on_its_target(name):
    game = new(name, board=SAMPLES[name].board)
    assert len(set(game.placements())) == len(game.placements())
    for placement in game.placements()[::5]:
        assert game.copy().act(placement)[0] == Locked(tuple(game.target(placement)))


@pytest.mark.parametrize("name", [name for name in NAMES if SAMPLES[name].pieces])
def test_given_pieces_come_first(name):
    games = [new(name, seed, pieces=SAMPLES[name].pieces) for seed in range(5)]
    first = {(game.piece, game.next_piece) if name in FALLING else game.queue[:2] for game in games}
    assert len(first) == 1
    assert len({repr(future(game)) for game in games}) == 5


# Copies


@each_game
@pytest.mark.parametrize(
    "duplicate",
    [
        lambda game: game.copy(),
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: from_json(game.to_json()),
    ],
    ids=["method", "copy", "deepcopy", "pickle", "json"],
)
def test_a_copy_is_independent_and_has_the_same_future(name, duplicate):
    game = new(name, pieces=SAMPLES[name].pieces * 3) if SAMPLES[name].pieces else new(name)
    play_mixed(game, 6)
    before, twin = game.to_json(), duplicate(game)
    assert type(twin) is type(game)
    events = play_mixed(twin, 40, seed=1)
    assert game.to_json() == before != twin.to_json()
    assert play_mixed(game, 40, seed=1) == events
    assert game == twin


@each_game
def test_a_hidden_sample_looks_the_same_and_goes_on_differently(name):
    game = new(name)
    play_mixed(game, 6)
    samples = [game.sample_hidden(seed) for seed in (game.seed, 1, "two", np.int8(3))]
    assert all(sample.view() == game.view() for sample in samples)
    assert all(whole_moves(sample) == whole_moves(game) for sample in samples)
    futures = {repr(future(each)) for each in [game, *samples]}
    is_certain = name in ("Snake", *NEVER_LOST, *FOR_TWO)  # these draw no chance, or none so soon
    assert len(futures) == (1 if is_certain else 5)
    assert game.sample_hidden(1) == samples[1]


@each_game
def test_a_hidden_sample_keeps_no_trace_of_what_is_hidden(name):
    game = new(name)
    play_moves(game, 2)
    assert game.sample_hidden(1).sample_hidden(2) == game.sample_hidden(2)


# Showing


@each_of_the_five
def test_a_game_prints_its_board_and_status(name):
    game = new(name, board=SAMPLES[name].board)
    assert "".join(SAMPLES[name].cells[-1]) in str(game).replace(" ", "")
    assert str(game).endswith("playing")
    assert repr(game) == f"<{type(game).__name__} seed=7 score=0 playing>"
    game = new(name)
    finish(game)
    assert game.end_reason in str(game)
