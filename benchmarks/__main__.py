"""`python -m benchmarks` prints the strength and speed tables; `python -m benchmarks NAME ...` runs those named."""

import argparse
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

DEFAULT = ["strength", "speed"]
SCRIPTS = ["language_model", "train_ppo"]  # these have arguments and needs of their own


def available() -> list[str]:
    """The modules that have a `main()`. They are read, not imported: some need a browser."""
    paths = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    return [path.stem for path in paths if "\ndef main(" in path.read_text("utf-8") and path.stem not in SCRIPTS]


def main() -> None:
    known = available()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure nbgames.")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)} (default: {' '.join(DEFAULT)})")
    names = parser.parse_args().names or DEFAULT
    for name in names:
        if name not in known:
            parser.error(f"{name!r} is not a benchmark; use any of {', '.join(known)}")
    del sys.argv[1:]  # a benchmark that reads arguments of its own gets its defaults
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name in names:
        import_module(f"benchmarks.{name}").main()


if __name__ == "__main__":
    main()
