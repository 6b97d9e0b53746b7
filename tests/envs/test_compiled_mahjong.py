"""Compiled Felt Mahjong, held to the plain rules, and its features."""

import gymnasium
import numpy as np
import pytest

import nbgames.envs
from nbgames import agents
from nbgames.rules import Goal, MahjongGame
from nbgames.rules.mahjong.board import KINDS

pytestmark = pytest.mark.usefixtures("_rows_are_read_once")


def typed(seed):
    """A table with tall stacks and empty ones, on which a kind may come many times."""
    rng = np.random.default_rng(seed)
    tiles = rng.permutation(rng.choice(KINDS, rng.integers(1, 20)).tolist() * 3)
    stacks = np.split(tiles, np.sort(rng.integers(len(tiles), size=rng.integers(25))))
    return {"board": " ".join("/".join(stack) or "." for stack in stacks), "tray_size": 3 + seed % 5}


def test_every_pick_does_what_it_does_in_the_rules():
    envs, rng, endings = gymnasium.make_vec("nbgames/FeltMahjong-v0", 1, max_tiles=60), np.random.default_rng(0), set()
    for seed in range(40):
        options = typed(seed) if seed % 4 else {}
        envs.reset(seed=seed, options=options)
        game = MahjongGame(seed, **options)
        while legal := game.legal_actions():
            assert np.flatnonzero(envs.action_masks()).tolist() == [pick.tile for pick in legal]
            pick = legal[rng.integers(len(legal))] if rng.random() < 0.05 else agents.best("mahjong")(game)
            score = game.score
            game.act(pick)
            _, rewards, over, _, _ = envs.step([pick.tile])
            assert (envs.snapshot(), rewards[0], over[0]) == (game, game.score - score, game.status != "playing")
        endings.add((bool(options), game.end_reason))
    assert len(endings) == 4


def by_definition(game, tile):
    after, alike = game.copy(), [other for other in game.tiles if other.free and other.kind == tile.kind]
    after.act(next(pick for pick in game.legal_actions() if pick.tile == tile.id))
    held = game.tray.count(tile.kind)
    return {
        "points": after.score - game.score,
        "held": held,
        "free": len(alike),
        "under": tile.layer,
        "covering": sum(other.layer > 0 for other in alike),
        "triple": 3 - held <= min(len(alike), game.tray_size - len(game.tray)),
        "room": after.tray_size - len(after.tray),
        "lost": after.status == "lost",
    }


def test_the_features_are_what_their_names_say():
    env, seen = nbgames.envs.make("mahjong", features=True, max_tiles=60), []
    env.action_space.seed(0)
    for seed in range(16):
        fanned = {"goal": Goal(clear=True)} if seed % 3 == 0 else {}
        observation, info = env.reset(seed=seed, options=typed(seed) | fanned if seed % 4 else {})
        while env.game.status == "playing":
            expected = np.zeros_like(observation["features"])
            for tile in filter(lambda tile: tile.free, env.game.tiles):
                defined = by_definition(env.game, tile)
                expected[tile.id] = [defined[name] for name in env.feature_names]
            assert np.array_equal(observation["features"], expected)
            seen.append(expected)
            observation, *_, info = env.step(env.action_space.sample(info["action_mask"]))
        assert not observation["features"].any()
    assert np.array(seen).any(axis=(0, 1)).all()
