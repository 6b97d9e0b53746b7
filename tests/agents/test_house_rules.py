"""The tetromino agents under house rules."""

import numpy as np
import pytest

from nbgames import Replay, agents
from nbgames.agents.tetromino.goals import winning_line
from nbgames.agents.valuing import explained
from nbgames.history.player import PlayerHistory
from nbgames.rules import BlockDropGame, Goal, Placement, TetrisGame
from nbgames.session.hints import Hints
from tests.agents import by_definition

BEST = agents.best("tetris")
SHAFT = ["#####."] * 4  # only an I fits well
SMALL = {"rows": 6, "columns": 6}


def positions(game, count):
    """Those of a careless game, to its end."""
    careless = agents.random(game.seed)
    while game.status == "playing" and (count := count - 1) >= 0:
        yield game
        game = game.after(careless(game))


@pytest.mark.parametrize(("rows", "columns"), [(6, 4), (10, 10), (9, 7)])
def test_every_afterstate_matches_the_definitions_in_a_small_well(rows, columns):
    board = ["#" * (columns - 1) + ".", "." + "#" * (columns - 1), "#" * (columns - 2) + ".."][::-1]
    cleared = 0
    for seed in range(3):
        for game in positions(TetrisGame(seed, board=board, rows=rows, columns=columns), 6):
            cells = {(column, rows - 1 - row) for row, column in np.argwhere(game.to_array()).tolist()}
            for placement, measured in agents.afterstates(game).items():
                piece = {(column, rows - 1 - row) for row, column in game.copy().act(placement)[0].cells}
                assert measured == by_definition.place(cells, piece, rows, columns)[2]
                cleared += measured.eroded_cells
    assert cleared


def test_a_typed_board_is_measured_in_the_well_that_is_named():
    game = TetrisGame(board=SHAFT, **SMALL)
    assert agents.features(SHAFT, **SMALL) == agents.features(game) == (0, 0, 12, 6, 0, 10, 0, 0, 1)
    with pytest.raises(TypeError, match="a game is measured by its own"):
        agents.features(game, rows=6)
    with pytest.raises(ValueError, match="rows must be"):
        agents.features("", rows=21)


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (TetrisGame, {"hold": True}),
        (TetrisGame, {"preview": 3, "hold": True, "columns": 4}),
        (TetrisGame, {"preview": 0, "hold": True, "columns": 4, "goal": Goal(lines=3)}),
        (BlockDropGame, {"hold": True, "columns": 5, "pieces": "TIO"}),
        (BlockDropGame, {"preview": 2, "goal": Goal(score=200, moves=4)}),
    ],
)
def test_every_move_has_a_number_by_what_is_seen_and_the_best_is_the_agents(rules, options):
    for game in positions(rules(2, **SMALL | options), 3):
        before, values = game.copy(), agents.values(game)
        assert set(values) == {*game.placements(), *["hold"] * game.can_hold}
        assert next(iter(values)) == BEST(game)
        assert values == agents.values(game.sample_hidden(5))
        assert game == before


@pytest.mark.parametrize("size", [{"columns": 6}, SMALL])
def test_it_holds_for_a_piece_that_fits_and_then_places_it(size):
    game = TetrisGame(0, board=SHAFT[:3], pieces="SIS", hold=True, **size)
    assert BEST(game) == Hints().move(game) == "hold"
    game.act("hold")
    game.act(BEST(game))
    assert game.lines == 3


def test_with_nothing_in_sight_it_holds_a_piece_that_fits_worse_than_most():
    assert BEST(BlockDropGame(0, pieces="S", hold=True)) == "hold"
    assert BEST(BlockDropGame(0, board=["#########."] * 4, pieces="I", hold=True)) == Placement(1, 9)


def test_hold_and_a_longer_preview_each_clear_more_lines():
    def lines(**options):
        result = agents.evaluate(BEST, "tetris", range(4), 80, rows=6, columns=4, **options)
        return sum(outcome.lines for outcome in result.outcomes)

    plain = lines()
    assert min(lines(hold=True), lines(preview=3)) > 1.5 * plain


def test_a_weighted_agent_never_holds_and_shows_the_values_of_its_placements():
    game = TetrisGame(0, board=SHAFT, pieces="SI", columns=6, hold=True)
    assert set(explained(agents.weighted("dt10"))(game).values) == set(game.placements())


def test_a_random_agent_holds_at_most_once_a_piece_and_its_games_end():
    result = agents.evaluate(agents.random(0), "tetris", range(20), hold=True, **SMALL)
    played = [" ".join(map(str, replay.actions)) for replay in result.replays]
    assert result.unfinished == 0
    assert any("hold" in game for game in played)
    assert not any("hold hold" in game for game in played)


@pytest.mark.parametrize("pieces", ["SOOO", "OSOO", "OOSO"])
def test_a_goal_that_needs_a_hold_is_reached_and_reviewed(pieces):
    options = {"pieces": pieces, "goal": Goal(clear=True, moves=3), **SMALL}
    assert winning_line(TetrisGame(0, **options)) is None
    (replay,) = agents.evaluate(BEST, "tetris", [0], hold=True, **options).replays
    assert replay.final.status == "won"
    assert agents.review(replay).blunders == []


def test_the_search_counts_on_a_held_piece_and_on_no_hidden_one():
    game = TetrisGame(0, board=["####.."] * 2, pieces="S", goal=Goal(lines=2, moves=1), preview=0, hold=True, **SMALL)
    lucky = next(twin for twin in map(game.sample_hidden, range(50)) if twin.next_piece == "O")
    assert (winning_line(lucky), winning_line(lucky, peek=True)) == (None, ["hold", Placement(0, 4)])

    game = TetrisGame(0, board=["##...."] * 2, pieces="OO", goal=Goal(lines=2), preview=0, hold=True, **SMALL)
    assert winning_line(game.after("hold"))[1] == "hold"


def test_a_review_names_the_hold_that_was_missed_and_the_one_that_was_wrong():
    missed = Replay(TetrisGame(0, board=SHAFT, pieces="SIS", columns=6, hold=True), [Placement(0, 0)])
    assert [row.best for row in agents.review(missed).blunders] == ["hold"]
    wrong = Replay(TetrisGame(0, board=SHAFT, pieces="ISSS", columns=6, hold=True, preview=0), ["left", "hold"])
    assert "hold, where place 1 5 was better" in str(agents.review(wrong))


def test_a_review_judges_each_move_on_the_garbage_that_lay_under_it():
    history = PlayerHistory(TetrisGame(0, rows=12, columns=6, hold=True))
    for hole in range(6):
        history.add_garbage(1, hole)
        history.play(BEST(history.game), None)
    assert {row.loss for row in agents.review(history.replay()).rows} == {0}


def test_workers_play_by_the_house_rules():
    options = {"seeds": range(2), "max_moves": 8, "hold": True, "preview": 2, "bag": True, **SMALL}
    here, there = (agents.evaluate(BEST, "tetris", move_timeout=limit, **options) for limit in (None, 60))
    assert here == there
    assert there.replays[1][0] == TetrisGame(1, hold=True, preview=2, bag=True, **SMALL)


def test_a_language_model_is_told_of_hold_and_can_use_it():
    prompts = []
    agent = agents.from_text(lambda prompt: prompts.append(prompt) or "I will [hold].")
    assert agent(TetrisGame(0, pieces="SIO", preview=2, hold=True, **SMALL)).action == "hold"
    assert "Held: none. Next: I, O." in prompts[0]
