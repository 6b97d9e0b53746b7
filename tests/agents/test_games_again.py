"""Looking at an evaluated game again: its replay, its notes, and the same game in the picture."""

import dataclasses
import pickle
import random

import pytest

from nbgames import Replay, agents
from nbgames.agents import general
from nbgames.rules import BananaGame
from tests.games import (
    CLASSICS,
    FOR_TWO,
    SAMPLES,
    a_move,
    each_game,
    each_game_for_one,
    new,
    new_widget,
    opponent,
    rules_of,
    whole_moves,
)
from tests.widgets.page import Page


def looks_ahead(game):
    """Its move depends on what `sample_hidden` drew, and on the global generator."""
    (ahead := game.copy()).act(a_move(game))
    moves = whole_moves(game)
    return moves[(sum(repr(ahead.key()).encode()) + random.randrange(5)) % len(moves)]


@each_game
def test_each_replay_is_its_game(name):
    result = agents.evaluate(looks_ahead, rules_of(name), [4, "x"], max_moves=6, **opponent(name))
    assert len(result.replays) == 2
    for outcome, replay in zip(result.outcomes, result.replays, strict=True):
        assert replay[0] == new(name, outcome.seed)
        if name in FOR_TWO:
            assert replay.final.moves_made == len(replay.actions) >= outcome.moves
        else:
            assert (replay.final.score, replay.final.status) == (outcome.score, outcome.status)
            assert len(replay.actions) == outcome.moves
        assert Replay.from_json(replay.to_json()).final == replay.final


def test_replays_keep_the_options_and_can_be_sliced_and_pickled():
    result = agents.evaluate(a_move, "mahjong", range(3), tray_size=5)
    assert [replay[0] for replay in result.replays[::-1]] == [new("mahjong", seed, tray_size=5) for seed in (2, 1, 0)]
    assert pickle.loads(pickle.dumps(result)).replays[-1].final == result.replays[2].final
    assert list(dataclasses.asdict(result)) == ["agent", "game", "outcomes"]
    with pytest.raises(IndexError, match="there are 3 replays, in the seeds' order"):
        result.replays[5000]


def test_a_result_holds_a_few_bytes_for_each_move():
    result = agents.evaluate(agents.weighted("dt10"), "tetris", [0], max_moves=500)
    assert len(pickle.dumps(result)) < 10 * result.outcomes[0].moves == 5000


@each_game_for_one
@pytest.mark.parametrize("agent", [looks_ahead, agents.random(3), None], ids=["looks ahead", "random", "best"])
@pytest.mark.parametrize("pace", [2, 1000])
def test_autoplay_plays_the_game_that_evaluate_measured(name, agent, pace, monkeypatch):
    # The general player's strength makes no difference to this.
    for setting, less in {"PUZZLE": general.Effort(10, 20), "OTHER": general.Effort(10, 0), "TURNS": 30}.items():
        monkeypatch.setattr(general, setting, less)
    agent = agent or agents.best(rules_of(name))
    measured = agents.evaluate(agent, rules_of(name), [7], max_moves=3 if name in CLASSICS else 8).replays[0]
    with new_widget(name, 7, clock="manual") as widget:
        widget.autoplay(agent, pace)
        while (shown := widget.snapshot()).moves_made < measured.final.moves_made:
            assert widget.status == "playing"
            widget.advance(100 // pace or 1)
    assert (shown.key(), shown.score) == (measured.final.key(), measured.final.score)


def test_banana_scores_what_evaluate_always_gave():
    with new_widget("banana", 0, clock="manual") as widget:
        widget.autoplay()
        widget.advance(10**6)
        assert [widget.score] == agents.evaluate(agents.best("banana"), "banana", [0]).scores


@each_game
def test_notes_and_marks_are_in_the_replay_and_its_file(name):
    def explains(game):
        return agents.Decision(a_move(game), f"<b>move</b> {game.moves_made}", {SAMPLES[name].place: "here"})

    replay = agents.evaluate(explains, rules_of(name), [7], max_moves=2, **opponent(name)).replays[0]
    plain = agents.evaluate(a_move, rules_of(name), [7], max_moves=2, **opponent(name)).replays[0]
    for each in (replay, Replay.from_json(replay.to_json())):
        assert each.actions == plain.actions
        with each.widget as widget:
            widget.position = 0
            assert (page := Page(widget)).panel["note"] == "<b>move</b> 0"
            assert page.marks == [(SAMPLES[name].place, "here")]


def test_a_bad_mark_is_the_agents_fault():
    result = agents.evaluate(
        lambda game: agents.Decision(a_move(game), marks=[(99, 0)]), "banana", [0], on_error="forfeit"
    )
    assert "99" in result.outcomes[0].error


def test_secret_seeds_are_large_and_new_each_time():
    seeds = agents.secret_seeds(50) + agents.secret_seeds(50)
    assert len(set(seeds)) == 100
    assert {len(str(seed)) for seed in seeds} == {15}  # a spreadsheet keeps no more
    assert BananaGame(seeds[0]).seed == seeds[0]
    with pytest.raises(ValueError, match="n must be"):
        agents.secret_seeds(-1)
