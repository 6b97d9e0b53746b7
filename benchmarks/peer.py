"""tetris-gymnasium, the environment that the speeds are set against.

It asks for JAX and a windowed OpenCV, which the measured code does not use. So it gets a folder of its own, without
them, and the project's environment stays as it is.
"""

import shlex
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import gymnasium

NAME = "tetris-gymnasium 0.3.1"
FOLDER = Path(__file__).resolve().parent.parent / ".venv-peer"
PACKAGES = ["tetris-gymnasium==0.3.1", "opencv-python-headless>=4.10,<5"]


def install() -> None:
    """Make the peer importable. The first call downloads it."""
    if not (FOLDER / "tetris_gymnasium").is_dir() or not (FOLDER / "cv2").is_dir():
        installer = ["uv", "pip", "install", "--python", sys.executable] if find_spec("uv") else ["pip", "install"]
        command = [sys.executable, "-m", *installer, "--quiet", "--no-deps", "--target", str(FOLDER), *PACKAGES]
        print(f"Installing {NAME} into {FOLDER.name}/", file=sys.stderr)
        if subprocess.run(command, check=False).returncode:
            sys.exit(f"The speed table needs {NAME}. Install it with:\n{shlex.join(command)}")
    sys.path.append(str(FOLDER))
    import_module("tetris_gymnasium.envs")


def by_key() -> gymnasium.Env[Any, Any]:
    return gymnasium.make("tetris_gymnasium/Tetris")


def by_placement() -> gymnasium.Env[Any, Any]:
    """With the features of every afterstate."""
    env = by_key()
    features = import_module("tetris_gymnasium.wrappers.observation").FeatureVectorObservation(env)
    grouped: gymnasium.Env[Any, Any] = import_module("tetris_gymnasium.wrappers.grouped").GroupedActionsObservations(
        env, observation_wrappers=[features]
    )
    return grouped
