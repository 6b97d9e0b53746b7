"""What the red box says of an error."""

import sysconfig
import traceback
from pathlib import Path
from types import TracebackType
from typing import NamedTuple

from nbgames.rules.notes import encodable
from nbgames.running import TooSlow
from nbgames.session.question import AgentError

LONGEST_SUMMARY = 500
LONGEST_TRACEBACK = 50_000

_OURS = Path(__file__).parents[1]
_LIBRARIES = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]


class Fault(NamedTuple):
    """An error, and the texts of its box: a sentence, the user's last line that led to it, and the whole traceback."""

    exception: BaseException
    texts: dict[str, str]


def fault_of(error: BaseException, agent: object = None) -> Fault:
    """An illegal move has no line of its own, so the box shows where the `agent` that returned it begins."""
    by_agent = isinstance(error, AgentError)
    cause = error.__cause__ if by_agent and error.__cause__ is not None else error
    summary = "".join(traceback.format_exception_only(cause)).strip().removeprefix(f"{type(cause).__module__}.")
    if isinstance(error, AgentError):
        summary = f"The agent{'' if error.player is None else f' for {error.player}'} stopped: {summary}"
    details = _traceback(cause)
    if len(details) > LONGEST_TRACEBACK:
        details = f"{details[: LONGEST_TRACEBACK // 2]}\n…\n{details[-LONGEST_TRACEBACK // 2 :]}"
    line = _users_line(traceback.extract_tb(cause.__traceback__)) or _users_line(_start_of(agent) if by_agent else [])
    texts = {
        "summary": encodable(summary)[:LONGEST_SUMMARY],
        "line": line,
        "details": encodable(details.rstrip()),
    }
    return Fault(cause, texts)


def _traceback(error: BaseException) -> str:
    report = traceback.TracebackException(type(error), error, _from_users_code(error.__traceback__))
    # Where within our own code a loop happened to be stopped says nothing.
    while (
        isinstance(error, TooSlow) and len(report.stack) > 1 and Path(report.stack[-1].filename).is_relative_to(_OURS)
    ):
        report.stack.pop()
    return "".join(report.format())


def _from_users_code(whole: TracebackType | None) -> TracebackType | None:
    """Without our own calls that led to it, unless there are no others."""
    rest = whole
    while rest is not None and Path(rest.tb_frame.f_code.co_filename).is_relative_to(_OURS):
        rest = rest.tb_next
    return rest or whole


def _start_of(agent: object) -> list[traceback.FrameSummary]:
    code = getattr(agent, "__code__", None)
    return [traceback.FrameSummary(code.co_filename, code.co_firstlineno, code.co_name)] if code else []


def _users_line(frames: list[traceback.FrameSummary]) -> str:
    for frame in reversed(frames):
        path = Path(frame.filename)
        if frame.line and not any(path.is_relative_to(folder) for folder in (_OURS, *_LIBRARIES)):
            return f"In {frame.name}, line {frame.lineno}:\n    {frame.line[:LONGEST_SUMMARY]}"
    return ""
