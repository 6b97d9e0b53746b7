"""Train sb3-contrib's MaskablePPO on any of the five games, and compare it with random and greedy play.

This needs PyTorch, so it is no part of `python -m benchmarks`. To run it:

    pip install ".[sb3]"
    python -m benchmarks.train_ppo banana
"""

import argparse
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecExtractDictObs, VecNormalize
from torch import nn

from nbgames import agents, registry
from nbgames.envs import as_agent, for_sb3
from nbgames.rules.falling import FallingGame

MAX_MOVES = 1000
FIRST_TEST_SEED = 7_000_000
TEST_GAMES = {"blockdrop": 100, "tetris": 100, "banana": 1000, "mahjong": 2000, "letters": 20}
WIDTH = 32


class RowScorer(nn.Module):  # type: ignore[misc]
    """One small network scores each action's row of features, so what it learns of one action holds for all."""

    def __init__(self, actions: int, columns: int) -> None:
        super().__init__()
        self.shape, self.latent_dim_pi, self.latent_dim_vf = (-1, actions, columns), actions, 2 * WIDTH
        self.score = nn.Sequential(nn.Linear(2 * columns, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        self.value = nn.Sequential(
            nn.Linear(2 * columns + 1, 2 * WIDTH), nn.Tanh(), nn.Linear(2 * WIDTH, 2 * WIDTH), nn.Tanh()
        )

    def forward(self, flat: Any) -> tuple[Any, Any]:
        rows = flat.view(self.shape).log1p()
        legal = rows.sum(dim=2, keepdim=True) > 0
        count = legal.sum(dim=1).clamp(min=1)
        mean = rows.sum(dim=1) / count
        # A row's differences from the other actions' are small, and matter most.
        scores = self.score(torch.cat([rows / 2, 4 * (rows - mean[:, None])], dim=2))
        return scores.squeeze(2), self.value(torch.cat([mean, rows.amax(dim=1), count.log()], dim=1) / 2)

    def forward_actor(self, flat: Any) -> Any:
        return self.forward(flat)[0]

    def forward_critic(self, flat: Any) -> Any:
        return self.forward(flat)[1]


class RowPolicy(MaskableActorCriticPolicy):  # type: ignore[misc]
    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor = RowScorer(*self.observation_space.shape)

    def _build(self, lr_schedule: Any) -> None:
        super()._build(lr_schedule)
        self.action_net = nn.Identity()  # the scores are the logits


def train(name: str, minutes: float, planes: bool) -> tuple[Any, Any]:
    """The environments and the model, after so much processor time."""
    entry = registry.find(name)
    options: dict[str, Any] = {"observations": "planes"} if planes else {"features": True}
    if issubclass(entry.rules_class(), FallingGame):
        options["actions"] = "placements"
    envs = for_sb3(gymnasium.make_vec(f"nbgames.envs:{entry.env_id}", 128, max_episode_steps=MAX_MOVES, **options))
    envs = VecNormalize(envs if planes else VecExtractDictObs(envs, "features"), norm_obs=False)
    start = time.process_time()

    def time_left() -> float:
        return max(0.0, 1 - (time.process_time() - start) / (60 * minutes))

    model = MaskablePPO(
        "MlpPolicy" if planes else RowPolicy,
        envs,
        n_steps=32,
        batch_size=256,
        n_epochs=2,
        gamma=0.95,
        gae_lambda=0.8,
        learning_rate=lambda _: (5e-4 if planes else 2e-3) * time_left(),
        policy_kwargs={"ortho_init": planes},
        seed=0,
    )
    model.learn(10**12, callback=lambda *_: time_left() > 0)
    return envs, model


def greedy(name: str) -> Any:
    """Takes the move that scores most at once, and any of equals."""
    env: Any = gymnasium.make(f"nbgames.envs:{registry.find(name).env_id}", features=True)
    points = env.feature_names.index("points")
    return as_agent(env, lambda seen, mask: (seen["features"][:, points] + mask + np.random.rand(len(mask))).argmax())


def main() -> None:
    parser = argparse.ArgumentParser(description="Train MaskablePPO on one core.")
    parser.add_argument("game", choices=registry.GAMES)
    parser.add_argument("--minutes", type=float, default=10, help="of processor time (default: 10)")
    parser.add_argument("--planes", action="store_true", help="train the stock MlpPolicy on planes, not on features")
    given = parser.parse_args()

    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)  # its checks take a third of the time
    envs, model = train(given.game, given.minutes, given.planes)
    print(f"Trained on {model.num_timesteps:,} steps in {given.minutes:g} minutes of processor time.")
    players = {"MaskablePPO": as_agent(envs, model), "random": agents.random(0)}
    if given.game in ("banana", "mahjong"):
        players["greedy"] = greedy(given.game)
    seeds = range(FIRST_TEST_SEED, FIRST_TEST_SEED + TEST_GAMES[given.game])
    print(agents.evaluate(players, given.game, seeds, MAX_MOVES, progress=False))


if __name__ == "__main__":
    main()
