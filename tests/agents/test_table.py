"""A result's table as numbers."""

from nbgames.agents import Comparison, Outcome, Result


def result(agent, *scores):
    outcomes = (
        Outcome(seed, score, "lost", "topped_out", 10, seed, None, 0.01, 0) for seed, score in enumerate(scores)
    )
    return Result(agent, "tetris", tuple(outcomes))


def test_the_table_has_each_agents_figures_with_the_best_first():
    low, high = result("low", 1, 2), result("high", 10, 30)
    first, second = Comparison([low, high]).table
    assert (first.agent, first.games, first.mean, first.lowest, first.highest) == ("high", 2, 20, 10, 30)
    assert (first.margin, first.mean_lines, first.mean_moves, first.ms_per_move) == (high.margin, 0.5, 10, 1)
    assert ([second], tuple(low)) == (low.table, low.outcomes)
