"""The view of a tournament. The page has its tables, and asks for one game at a time."""

from typing import Any

import traitlets
from IPython.display import publish_display_data

from nbgames.agents.running.openings import OPENING_NOTE
from nbgames.agents.tournaments.result import Tournament
from nbgames.agents.tournaments.table import Match
from nbgames.history.replay import record_of
from nbgames.rules.notes import encodable
from nbgames.running.process import summary
from nbgames.widgets import bundle
from nbgames.widgets.game import GameWidget
from nbgames.widgets.kernel import current_kernel
from nbgames.widgets.own.board_widget import name_seats
from nbgames.widgets.panel import Panel
from nbgames.widgets.still import _STYLE, in_batch
from nbgames.widgets.tournament import tables, words
from nbgames.widgets.viewers import scrubber_of


class TournamentView(Panel):
    """It holds the widget of one replay at most, and closes it with itself."""

    _tables = traitlets.Unicode().tag(sync=True)
    _pairing: Any = traitlets.Any().tag(sync=True)  # a `Pairing` of static/contest/games.js, or `None`
    _child: GameWidget[Any] | None = None

    def __init__(self, result: Tournament) -> None:
        self._result = result
        super().__init__("contest/tournament.js", *tables.STYLES, "contest/games.css", _tables=tables.html(result))
        self.on_msg(lambda view, message, buffers: self._answer(message))

    def _answer(self, message: Any) -> None:
        """Each message gets an answer, as static/core/connection.js expects."""
        if not isinstance(message, dict) or "n" not in message:
            return
        if message.get("type") == "back":
            self._show(None, None)
        elif message.get("type") == "open":
            self._open(message.get("row"), message.get("column"), message.get("game"))
        self.send({"type": "answer", "to": message.get("view"), "n": message["n"], "stale": False})

    def _open(self, row: Any, column: Any, game: Any) -> None:
        result, count = self._result, len(self._result.rows)
        limits = (row, count), (column, count), (game, result.games)
        if row == column or not all(type(number) is int and 0 <= number < limit for number, limit in limits):
            return
        names = result.rows[row].name, result.rows[column].name
        matches, child = result.matches[names], None
        outcome = words.outcome(match := matches[game])
        if all(fault.move is not None for fault in match.faults):
            try:
                replay = result.replays[[each is match for each in result.matches].index(True)]
                notes = [step.note for step in record_of(replay).steps if step.note]
                # If the agents have said nothing, the opening's notes alone would keep a blank panel open.
                child = scrubber_of(replay, shows_notes=any(note != OPENING_NOTE for note in notes))
                if drawn := notes.count(OPENING_NOTE):
                    outcome += f" It began with {words.counted(drawn, 'random move')}."
                name_seats(child, match.seats, replay.final.moves_made if match.faults else None)
            except Exception as error:  # an own game draws itself
                outcome += f" The game cannot be shown: {summary(error)}"
        pairing = {
            "row": row,
            "column": column,
            "game": game,
            "names": [*map(encodable, names)],
            "score": " – ".join(words.points(words.score(name, matches)) for name in names),
            "games": [_tab(each, names[0]) for each in matches],
            "outcome": encodable(outcome),
            "child": "" if child is None else child.model_id,
        }
        self._show(pairing, child)

    def _show(self, pairing: dict[str, Any] | None, child: GameWidget[Any] | None) -> None:
        old, self._child, self._pairing = self._child, child, pairing
        if old is not None:
            old.close()

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            child.close()
        super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """As in widgets/still.py, the tables for when no kernel runs are an output of their own, which a view hides."""
        text = encodable(repr(self._result))
        html = f"<style>{''.join(map(bundle.source, tables.STYLES))}</style>{self._tables}"
        if in_batch():  # no page will ever ask for a game
            return {"text/plain": text, "text/html": html}, {}
        data, metadata = super()._repr_mimebundle_(**kwargs)
        if current_kernel() is None:
            return data | {"text/plain": text, "text/html": html}, metadata
        html = (
            f'<div class="nbg-still nbg-still-{self._id}">{_STYLE}{html}<p>Run this cell to watch the games.</p></div>'
        )
        publish_display_data({"text/plain": text, "text/html": html})  # type: ignore[no-untyped-call]
        return data | {"text/plain": text}, metadata


def _tab(match: Match, name: str) -> dict[str, Any]:
    return {
        "winner": encodable(match.winner or ""),
        "words": "Both forfeited" if len(match.faults) > 1 else "Tied" if match.winner is None else " won",
        "share": round(4 * match.points(name)),
        "isForfeit": bool(match.faults),
    }
