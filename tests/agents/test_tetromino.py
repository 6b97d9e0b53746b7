import pytest

from nbgames import agents, registry
from nbgames.rules import IllegalActionError, Placement, TetrisGame
from tests.agents.wells import ragged_well

GAMES = pytest.mark.parametrize("name", ["tetris", "blockdrop"])


@GAMES
def test_the_move_depends_only_on_what_a_player_sees(name):
    agent = agents.best(name)
    for seed in range(12):
        game = registry.find(name).rules_class()(seed, board=ragged_well(seed), pieces="TIO" if seed % 2 else None)
        before = game.copy()
        move = agent(game)
        assert move in game.placements()
        assert game == before
        assert {agent(game.sample_hidden(other)) for other in range(3)} == {move}


def test_on_a_high_stack_the_preview_changes_the_move():
    boards = [ragged_well(seed) for seed in range(8)]
    moves = [{agents.best("tetris")(TetrisGame(board=board, pieces="T" + kind)) for kind in "IOS"} for board in boards]
    assert any(len(chosen) > 1 for chosen in moves)


@GAMES
def test_it_clears_nearly_every_row_that_it_is_dealt(name):
    (outcome,) = agents.evaluate(agents.best(name), name, [1], max_moves=1000).outcomes
    assert outcome.status == "playing"
    assert outcome.lines >= 390


@pytest.mark.slow
@GAMES
def test_it_does_not_lose_within_10_000_lines(name):
    game, agent = registry.find(name).rules_class()(0), agents.best(name)
    while game.status == "playing" and game.lines < 10_000:
        game.act(agent(game))
    assert game.status == "playing"


def test_a_weighted_agent_takes_the_first_of_the_best_placements():
    game = TetrisGame(board="#.#......#", pieces="O")
    assert agents.weighted({"holes": -1})(game) == Placement(0, 3)


def test_a_weighted_agent_does_not_end_the_game_while_it_has_a_choice():
    game = TetrisGame(board=["######...."] * 18, pieces="OO")
    game.act(agents.weighted({"landing_height": 1})(game))
    assert game.status == "playing"


@pytest.mark.parametrize("agent", [agents.best("tetris"), agents.random(0), agents.weighted("bcts")])
def test_a_finished_game_has_no_move(agent):
    with pytest.raises(IllegalActionError, match="the game is over"):
        agent(TetrisGame(board=["#########."] * 20))
