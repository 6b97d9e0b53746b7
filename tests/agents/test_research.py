from statistics import fmean

import numpy as np
import pytest

from nbgames import agents
from nbgames.agents.tetromino import research
from tests.agents import by_definition


@pytest.mark.parametrize(("name", "height"), [("dellacherie", 5), ("dt10", 6), ("bcts", 4)])
def test_each_game_goes_as_the_papers_rules_say(name, height):
    expected = by_definition.research_games(agents.WEIGHTS[name], height, 3, seed=3)
    assert sum(expected) > 0
    assert agents.research_lines(name, height, 3, seed=3) == expected


@pytest.mark.slow
def test_the_highest_board_goes_as_the_rules_say_too():
    weights = {"landing_height": -1, "diversity": 0.3, "wells": 0.01}
    expected = by_definition.research_games(agents.Features(**weights), 30, 1, seed=1)
    assert agents.research_lines(weights, 30, 1, seed=1) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("name", "published"), [("bcts", 3800), ("dt10", 5000), ("dt20", 4300)])
def test_the_published_means_are_reproduced(name, published):
    assert fmean(agents.research_lines(name, games=400)) == pytest.approx(published, rel=0.1)


def test_a_seed_always_gives_the_same_games():
    assert agents.research_lines("bcts", games=3) == [9499, 1974, 5504]


def test_a_game_does_not_depend_on_the_number_of_games_or_on_pauses(monkeypatch):
    lines = agents.research_lines("dt10", 6, 20, seed="x")
    monkeypatch.setattr(research, "_PIECES_A_CALL", 7)
    assert agents.research_lines(np.array(agents.WEIGHTS["dt10"]), np.int8(6), 10, seed="x") == lines[:10]
    assert agents.research_lines("dt10", 6, 20, seed="y") != lines


def test_max_lines_stops_each_game_and_leaves_the_others_as_they_were():
    lines = agents.research_lines("dt10", 6, 20)
    assert min(lines) < 30 < max(lines)
    assert agents.research_lines("dt10", 6, 20, max_lines=30) == [min(count, 30) for count in lines]


@pytest.mark.parametrize("bad", [{"height": 3}, {"height": 31}, {"games": -1}, {"games": 10**9}, {"max_lines": 0}])
def test_a_number_out_of_range_is_refused(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        agents.research_lines("bcts", **bad)
