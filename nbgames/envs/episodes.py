"""The compiled loop that steps the games of any vector environment, and starts their next episodes."""

from collections.abc import Callable
from typing import Any

from nbgames._compiled import next_bits, template
from nbgames.envs.records import DEAL, LATER_SEEDS, LEAVE_ALONE, NEXT_SEED, SEED


@template
def step_all(
    deal: Callable[..., None], play: Callable[..., bool], games: Any, rules: Any, given: Any, step: Any
) -> None:
    """`deal` begins a game that has its seed. `play` takes an action, unless it is illegal, and says if it did."""
    starts, actions, max_steps, illegal_ends, rewards, scores, terminated, truncated, illegal = step
    for index in range(len(games)):
        game = games[index]
        if actions[index] == LEAVE_ALONE:
            continue
        if game.finished:
            seed, later = game.chance[NEXT_SEED], game.chance[LATER_SEEDS]
            games[index] = starts[0]
            game.chance[DEAL], game.chance[SEED], game.chance[LATER_SEEDS] = seed, seed, later
            game.chance[NEXT_SEED] = next_bits(game.chance, LATER_SEEDS)
            deal(game, rules, given)
        else:
            before = game.score
            refused = game.over or not play(game, rules, given, actions[index])
            game.steps += 1
            ended, cut_off = game.over or (refused and illegal_ends), game.steps >= max_steps
            rewards[index], illegal[index] = game.score - before, refused
            terminated[index], truncated[index], game.finished = ended, cut_off, ended or cut_off
        scores[index] = game.score
