"""Set up all that is needed and open JupyterLab on the arcade. Any options go to JupyterLab."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, ROOT, install_to_play

if __name__ == "__main__":
    install_to_play()
    command = [str(PYTHON), "-m", "nbgames", str(ROOT / "nbgames-notebooks"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is JupyterLab's to answer
    sys.exit(subprocess.call(command))
