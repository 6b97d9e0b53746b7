"""What the end card of a game in the arcade or in `Puzzles` adds. static/core/result.js shows it."""

from collections.abc import Callable
from typing import Any

from nbgames.history.assists import UNAIDED, Assists
from nbgames.rules.engine import engine
from nbgames.session.autosave import Autosave
from nbgames.widgets.game import GameWidget, add_to_frames, session_of

_HELP = {"edit": "an edit", "script": "a script", "download": "a download", "hint": "a hint"}


def clock_text(ms: int) -> str:
    """Such as 1:05, or 1:02:03 from an hour on."""
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def show_results(widget: GameWidget[Any], autosave: Autosave, remark: Callable[[], str]) -> None:
    """Give its end card the time, the figures, and "New best!" or else the `remark`."""
    session = session_of(widget)

    def result() -> dict[str, Any] | None:
        if (game := session.game).end_reason is None:
            return None
        counts = {**engine(game).statistics(), f"{engine(game).move_word}s": game.moves_made}
        figures = [[name.capitalize(), f"{count:,}"] for name, count in counts.items()][-2:]
        if (ms := autosave.stopwatch.ms) is not None:
            figures.insert(0, ["Time", clock_text(ms)])
        is_best = autosave.is_new_best
        return {"figures": figures, "remark": "New best!" if is_best else remark(), "isBest": is_best}

    add_to_frames(widget, "result", result)


def remark_on_best(autosave: Autosave, has_won: bool) -> str:
    """The best that a game of free play has not beaten, and what has kept it from doing so."""
    score, ms = autosave.best
    what, best = ("time", ms and clock_text(ms)) if has_won else ("score", score and f"{score:,}")
    if autosave.assists == UNAIDED:
        return f"Best {what} {best}" if best else ""
    outcome = f"the best {what} stays {best}" if best else f"this sets no best {what}"
    return f"Played with {_help_text(autosave.assists)}, so {outcome}."


def _help_text(assists: Assists) -> str:
    if assists is None:
        return "help or a chosen seed"
    kind, *others = assists
    return "help" if others else f"help ({_HELP.get(kind, kind)})"
