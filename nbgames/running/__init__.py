"""Running a user's code, which may loop for ever, print, exit or raise anything.

The request is always the same: call this, within so long, and give me the answer, the output or the fault.

- `run` calls it on the caller's thread.
- `Call` calls it on a thread of its own, or awaits it, so that the caller need not wait even for a call into C.
- `process.Worker` calls it in another process, which also guards against a crash.
"""

from nbgames.running.call import Call, Reply, reply_inline, wait_for_any
from nbgames.running.clock import processor_time
from nbgames.running.exits import ExitError
from nbgames.running.inline import TooSlow, run
from nbgames.running.output import muted, safe_printing
from nbgames.running.stopping import Stopped, off_the_clock
from nbgames.running.threads import has_threads, start_thread

__all__ = [
    "Call",
    "ExitError",
    "Reply",
    "Stopped",
    "TooSlow",
    "has_threads",
    "muted",
    "off_the_clock",
    "processor_time",
    "reply_inline",
    "run",
    "safe_printing",
    "start_thread",
    "wait_for_any",
]
