"""The compiled tetromino games, held to the plain rules."""

import gymnasium
import numpy as np
import pytest

import nbgames.envs  # noqa: F401
from nbgames import agents, registry
from nbgames.rules import RowsCleared
from tests.agents.wells import ragged_well

pytestmark = pytest.mark.usefixtures("_rows_are_read_once")
GAMES = pytest.mark.parametrize("name", ["tetris", "blockdrop"])


def make(name, count, **options):
    return gymnasium.make_vec(registry.find(name).env_id, count, **options)


def follow_the_rules(name, by_key, wells, steps):
    """Play random actions in awkward wells, in both engines. Returns what happened."""
    envs, happened = make(name, 8, actions="keys" if by_key else "placements"), set()
    for well in wells:
        rng = np.random.default_rng(well)
        options = {"board": ragged_well(well), "level": well % 3 + 1}
        envs.reset(seed=8 * well, options=options)
        games = [registry.find(name).rules_class()(8 * well + index, **options) for index in range(8)]
        for _ in range(steps):
            playing = [(index, game) for index, game in enumerate(games) if game.status == "playing"]
            numbers, chosen, masks = np.zeros(8, int), {}, envs.action_masks()
            for index, game in playing:
                legal = game.legal_actions() if by_key else game.placements()
                assert [envs.actions[number] for number in np.flatnonzero(masks[index])] == legal
                chosen[index] = "rotate" if by_key and rng.random() < 0.3 else legal[rng.integers(len(legal))]
                numbers[index] = envs.action_number(chosen[index])
            _, rewards, over, _, _ = envs.step(numbers)
            for index, game in playing:
                score, piece = game.score, game.piece
                events = game.act(chosen[index])
                if chosen[index] == "rotate":
                    happened.add(("kick", game.piece.x - piece.x, game.piece.y - piece.y))
                events += game.advance(game.interval) if by_key else []
                happened |= {min(len(event.rows), 5) for event in events if isinstance(event, RowsCleared)}
                happened.add(game.status)
                assert envs.snapshot(index) == game
                assert (rewards[index], over[index]) == (game.score - score, game.status == "lost")
    return happened


@GAMES
def test_keys_do_what_they_do_in_the_rules_through_every_kick_and_every_clear(name):
    # Few wells make Tetris kick a piece by two columns. These last two do.
    happened = follow_the_rules(name, True, wells=[*range(15), 79, 179], steps=25)
    kicks = [*registry.find(name).rules_class().settings.kicks, (2, 0), (-2, 0)]
    assert {"lost", 1, 2, 3, 4, 5, *(("kick", *kick) for kick in kicks)} <= happened


@GAMES
def test_placements_do_what_they_do_in_the_rules_through_every_clear(name):
    assert {"lost", 1, 2, 3, 4, 5} <= follow_the_rules(name, False, wells=range(15), steps=4)


@pytest.mark.slow
@GAMES
@pytest.mark.parametrize(("by_key", "steps"), [(True, 25), (False, 4)], ids=["keys", "placements"])
def test_so_they_do_in_many_more_wells(name, by_key, steps):
    assert {"lost", 1, 2, 3, 4, 5} <= follow_the_rules(name, by_key, range(15, 79), steps)


@GAMES
def test_a_long_game_scores_as_in_the_rules_through_many_levels(name):
    envs, game = make(name, 1, actions="placements", features=True), registry.find(name).rules_class()(1)
    observation, _ = envs.reset(seed=1)
    for _ in range(300):
        number = np.where(envs.action_masks(), observation["features"] @ agents.WEIGHTS["dt20"], -np.inf).argmax()
        observation, *_ = envs.step([number])
        game.act(envs.actions[number])
    assert game.level > 10
    assert envs.snapshot() == game
