"""The built-in agents' numbers for each move."""

import math

import pytest

from benchmarks.student_games import SMALL_LEVEL, Minesweeper, Sokoban, TicTacToe
from nbgames import agents, puzzles
from nbgames.agents import general
from nbgames.agents.valuing import explained
from nbgames.rules import BananaGame, BlockDropGame, Drop, Goal, LettersGame, MahjongGame, Pick, TetrisGame
from nbgames.rules.engine import engine
from tests.agents.wells import ragged_well
from tests.own_games import Game2048, Snake

STARTS = {
    "tetris": lambda: TetrisGame(1),
    "tetris, high": lambda: TetrisGame(1, board=ragged_well(1)),
    "blockdrop, high": lambda: BlockDropGame(2, board=ragged_well(2)),
    "banana": lambda: BananaGame(1, working_boosters=True),
    "mahjong": lambda: MahjongGame(1),
    "letters": lambda: LettersGame(1),
    "spelling": lambda: LettersGame(1, spell=["friend"]),
    "blockdrop puzzle": lambda: puzzles.generate("blockdrop", 1, 0).game,
    "mahjong puzzle": lambda: puzzles.generate("mahjong", 3, 0).game,
    "banana goal": lambda: BananaGame(1, goal=Goal(score=24, moves=3)),
    "sokoban": lambda: Sokoban(0, level=SMALL_LEVEL),
    "chance": lambda: Game2048(1),
    "clock": lambda: Snake(1),
    "hidden": lambda: Minesweeper(3),
}


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(general, "TURNS", 40)


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_every_move_has_a_number_by_what_is_seen_and_the_best_is_the_agents(start):
    game = start()
    before, values = game.copy(), agents.values(game)
    assert game == before
    assert set(values) == set(engine(game).whole_moves())
    assert all(type(number) is float and math.isfinite(number) for number in values.values())
    assert list(values.values()) == sorted(values.values(), reverse=True)
    assert max(values, key=values.get) == agents.best(type(game))(game)
    decision = explained(agents.best(type(game)))(game.sample_hidden("other"))
    assert (decision.action, decision.values) == (next(iter(values)), values)


def test_on_a_low_stack_a_number_is_the_weighted_sum():
    game = TetrisGame(0, board="##.####...")
    sums = {move: features.value("dt20") for move, features in agents.afterstates(game).items()}
    assert agents.values(game) == pytest.approx(sums)


@pytest.mark.parametrize(
    "game",
    [
        TetrisGame(0, board=["######...."] * 17, pieces="OO"),
        LettersGame(0, board=["....QQ...."] * 14, pieces=["QZ", "QZ"]),
        MahjongGame(board="b1 b1 b1 d2 d2 d2", tray_size=3).after(Pick(0)).after(Pick(1)),
    ],
    ids=lambda game: game.name,
)
def test_a_move_that_loses_at_once_is_clearly_worst_but_on_the_same_scale(game):
    values = agents.values(game)
    fatal = [number for move, number in values.items() if game.after(move).status == "lost"]
    others = [number for move, number in values.items() if game.after(move).status != "lost"]
    assert 100 <= min(others) - max(fatal) <= min(others) - min(fatal) <= 201


def test_all_moves_that_still_reach_the_goal_are_equal_and_far_above_the_rest():
    game = TetrisGame(0, board=["######...."] * 2, pieces="OO", goal=Goal(lines=2, moves=2))
    values = agents.values(game)
    first, second, third, *_ = values
    assert {first.column, second.column} == {6, 8}
    assert values[first] == values[second] >= values[third] + 200


def test_drops_that_end_alike_are_equal():
    values = agents.values(BananaGame(0, board=". . . . . . .", pieces=[("single", "a", 12)]))
    assert len({values[Drop(0, row, 3)] for row in range(10)}) == 1


def test_in_mahjong_any_tile_of_a_triple_is_as_good_and_a_wasted_slot_is_worse():
    game = MahjongGame(board="b1 b1 b1 d2 d6 d2/d6/c3 d6/c3/east c3/d2/plum east/plum/east plum", tray_size=5)
    values = agents.values(game)
    assert values[Pick(0)] == values[Pick(1)] == values[Pick(2)] > values[Pick(3)]


def test_in_a_puzzle_of_ones_own_a_number_counts_the_moves_to_a_win():
    game = TicTacToe(0)
    for cell in (0, 0), (1, 0), (0, 1), (1, 1):
        game.act(cell)
    values = agents.values(game)
    assert (values[0, 2], values[2, 2], values[1, 2]) == (-1, -2, -3)


def test_a_finished_game_has_no_values_and_a_class_is_no_game():
    assert agents.values(TetrisGame(board=["#########."] * 20)) == {}
    with pytest.raises(TypeError, match="takes a rules game"):
        agents.values(TetrisGame)


def test_a_weighted_agent_explains_itself_by_its_own_weights():
    game, agent = TetrisGame(board=["######...."] * 18, pieces="OO"), agents.weighted({"landing_height": 1})
    decision = explained(agent)(game)
    assert decision.action == agent(game) == max(decision.values, key=decision.values.get)
    assert decision.values[decision.action] == agents.features(game, decision.action).landing_height


def test_any_other_agent_is_left_as_it_is():
    for agent in agents.random(0), lambda game: agents.best("tetris")(game):
        assert explained(agent) is agent
