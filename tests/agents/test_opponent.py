"""`evaluate` against an opponent."""

import asyncio
import math
import random

import numpy as np
import pytest

from nbgames import agents
from tests.agents.test_forfeits import Toll
from tests.agents.test_tournament import Drawn, first, last, perfect, raises
from tests.board_games import Nim, Pig, Trio


def draws(game):
    return game.legal_actions()[(random.randrange(99) + np.random.randint(99)) % len(game.legal_actions())]


def counts(result):
    return result.wins, result.ties, result.losses


def test_seats_alternate_and_a_score_is_the_agents_result():
    result = agents.evaluate(perfect, Nim, range(3), opponent=perfect)
    assert [(each.player, each.score, each.status) for each in result] == [
        ("red", 1, "won"),
        ("blue", -1, "lost"),
        ("red", 1, "won"),
    ]
    assert [replay.final.result(each.player) for replay, each in zip(result.replays, result, strict=True)] == [1, -1, 1]
    assert (counts(result), result.win_rate) == ((2, 0, 1), 2 / 3)


def test_a_tie_is_no_loss_and_a_stopped_game_is_neither():
    tied = agents.evaluate(first, Drawn, range(2), opponent=last)
    assert (counts(tied), tied.scores) == ((0, 2, 0), [0, 0])
    assert str(tied).splitlines()[1].split()[:5] == ["agent", "games", "wins", "ties", "losses"]
    stopped = agents.evaluate(first, Pig, range(2), max_moves=9, opponent=first)
    assert (counts(stopped), stopped.unfinished) == ((0, 0, 0), 2)


def test_the_opponent_has_all_other_seats():
    result = agents.evaluate(last, Trio, range(3), opponent=first)
    assert [replay.actions[:3] for replay in result.replays] == [[3, 1, 1], [1, 3, 1], [1, 1, 3]]


def test_the_opponents_fault_is_not_the_agents():
    with pytest.raises(ZeroDivisionError) as caught:
        agents.evaluate(first, Nim, opponent=raises)
    assert caught.value.__notes__[0].startswith("Agent 'opponent', playing blue, seed 0, move 2")
    table = agents.evaluate([first, raises], Nim, range(2), opponent=raises, on_error="forfeit")
    assert (table["first"].forfeits, table["first"].scores) == (0, [1, 1])
    assert (table["raises"].forfeits, table["raises"].scores) == (1, [-1, 1])
    assert "first: the opponent forfeited 2 of 2 games, the first with seed 0: ZeroDivisionError" in str(table)


def test_two_games_over_and_over_give_no_confidence():
    table = agents.evaluate([perfect, last], Nim, range(20), opponent=first)
    assert (table["perfect"].margin, table["perfect"].win_interval) == (math.inf, (0, 1))
    assert table.difference("perfect", "last")[1] == math.inf
    assert "perfect: 18 of 20 games repeat" in str(table)
    assert "opening_moves" in str(table)
    varied = agents.evaluate(perfect, Nim, range(20), opponent=first, opening_moves=3)
    assert math.isfinite(varied.margin)
    assert "repeat" not in str(varied)
    assert math.isfinite(agents.evaluate(last, Pig, range(6), opponent=last).margin)


def test_each_seat_has_its_own_global_generators_however_it_is_asked():
    def seeds(game):
        random.seed(0)
        np.random.seed(0)
        return 1

    async def waits(game):
        await asyncio.sleep(0)
        return draws(game)

    before = random.getstate(), np.random.get_state()[1].tolist()
    plain = agents.evaluate(draws, Nim, range(4), opponent=first).outcomes
    assert agents.evaluate(draws, Nim, range(4), opponent=seeds).outcomes == plain
    assert agents.evaluate(waits, Nim, range(4), opponent=seeds, n_jobs=3).outcomes == plain
    assert agents.evaluate(draws, Nim, range(4), opponent=seeds, move_timeout=20).outcomes == plain
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_an_opponent_is_needed_just_where_there_are_players():
    with pytest.raises(TypeError, match=r"Nim has several players.* opponent=agents.random"):
        agents.evaluate(first, Nim)
    with pytest.raises(TypeError, match="opponent must be a function"):
        agents.evaluate(first, Nim, opponent="random")
    for game in ("tetris", Toll):
        with pytest.raises(TypeError, match="is a game for one, so it has no opponent"):
            agents.evaluate(first, game, opponent=first)


def test_a_game_for_one_keeps_its_own_options_of_these_names():
    class Duel(Toll):
        def setup(self, opponent="none", opening_moves=4):
            self.paid, self.score = 0, len(opponent) + opening_moves

    assert agents.evaluate(first, Duel, [0], opponent="dragon", opening_moves=0).scores == [3]
