"""Train sb3-contrib's MaskablePPO on Tetris by placement, and compare it with random play.

This needs PyTorch, so it is no part of `python -m benchmarks`. To run it:

    pip install sb3-contrib
    python -m benchmarks.train_ppo
"""

import argparse
import time
from importlib import import_module
from typing import Any

import gymnasium
import numpy as np

from nbgames import agents
from nbgames.envs import TetrisEnv

# About the spread of each feature between the placements of one piece.
SPREADS = np.array([2, 1, 3, 2, 2, 4, 3, 1, 1], np.float32)
TEST_SEEDS = range(1_000_000, 1_000_100)
MAX_MOVES = 1000


def compared(observation: dict[str, Any]) -> Any:
    """Each placement's features against the mean of the legal ones, as one flat vector of small numbers."""
    features = observation["features"]
    legal = features.any(axis=1, keepdims=True)
    mean = features.sum(axis=0) / max(legal.sum(), 1)
    return np.clip(legal * (features - mean) / SPREADS, -5, 5).astype(np.float32).ravel()


def make_env() -> gymnasium.Env[Any, Any]:
    env = gymnasium.make("nbgames/Tetris-v0", actions="placements", features=True, max_episode_steps=MAX_MOVES)
    env = gymnasium.wrappers.TransformObservation(env, compared, gymnasium.spaces.Box(-5, 5, (40 * 9,), np.float32))
    return gymnasium.wrappers.TransformReward(env, lambda points: float(points) / 100)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train MaskablePPO on Tetris by placement.")
    parser.add_argument("--steps", type=int, default=400_000, help="placements to train on")
    steps = parser.parse_args().steps

    import_module("torch").set_num_threads(1)
    envs = import_module("stable_baselines3.common.env_util").make_vec_env(make_env, n_envs=32, seed=0)
    model = import_module("sb3_contrib").MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        gamma=0.9,
        gae_lambda=0.8,
        learning_rate=2e-3,
        policy_kwargs={"net_arch": {"pi": [], "vf": [64]}},
        seed=0,
    )

    def ppo(observation: dict[str, Any], mask: Any) -> Any:
        return model.predict(compared(observation), action_masks=mask, deterministic=True)[0]

    start = time.process_time()
    model.learn(steps)
    print(f"Trained on {model.num_timesteps:,} placements in {time.process_time() - start:.0f} s of processor time.")
    learned = TetrisEnv(actions="placements", features=True).as_agent(ppo)
    print(agents.evaluate([learned, agents.random(0)], "tetris", TEST_SEEDS, MAX_MOVES, progress=False))


if __name__ == "__main__":
    main()
