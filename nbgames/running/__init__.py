"""Running a user's code, which may loop for ever, print, exit or raise anything."""

from nbgames.running.exits import ExitError
from nbgames.running.inline import TooSlow, run
from nbgames.running.output import muted
from nbgames.running.stopping import Stopped
from nbgames.running.threads import has_threads, start_thread

__all__ = ["ExitError", "Stopped", "TooSlow", "has_threads", "muted", "run", "start_thread"]
