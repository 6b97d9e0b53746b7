"""A replay at the controls. The page runs the slider and the play button, so no timer of the kernel is needed."""

from typing import Any

from nbgames import pictures
from nbgames.history.notes import note_at
from nbgames.history.replay import Replay, record_of
from nbgames.rules.engine import engine
from nbgames.rules.errors import require_int
from nbgames.rules.game import Game
from nbgames.rules.notes import Note
from nbgames.running import author
from nbgames.session.seats import Controller
from nbgames.session.session import Session

# How long playback rests on a position, in milliseconds. A script's steps took no time, and a player may ponder.
KEY_MS = 120
MOVE_MS = 600
LONGEST_MS = 1000
QUICKEST_MS = 50  # between two pictures; a quicker playback skips positions
MOST_HASTE = 6  # how many times as fast as it was played a slow move may pass


class Playback(Controller):
    """It has the seat of a replay's widget, and moves only when the slider does.

    Attributes:
        kind: What the page calls it.
        position: The index of the position that is shown.
    """

    kind = "replay"

    def __init__(self, replay: Replay, shows_notes: bool = True) -> None:
        self.position = 0
        self._replay, self._record, self._moves = replay, record_of(replay), replay.moves
        notes = [step.note for step in self._record.steps if step.note and shows_notes]
        self._has_notes = bool(notes)
        self._has_words = any(note.text for note in notes)
        self._has_values = any(note.values for note in notes)
        self._haste: tuple[tuple[int, int], float] | None = None  # of the last stretch that was played

    @property
    def move(self) -> int:
        """How many whole moves are complete in the position that is shown."""
        return self._moves.index_at(self.position)

    def start_of(self, move: int) -> int:
        """The position in which the next move is chosen after so many. After all of them it is the last."""
        return self._moves.span(move)[0] if move < len(self._moves) else len(self._record.steps)

    # Seeking. Past the end is the end, so that replays of different lengths can be linked.

    def hear(self, session: Session[Any], message: dict[str, Any]) -> None:
        """The page's `seek`."""
        if "move" in message:
            self.seek_move(session, message["move"], bool(message.get("animate")))
        else:
            self.seek(session, message["position"], bool(message.get("animate")))

    def seek_move(self, session: Session[Any], move: Any, animate: bool = False) -> None:
        self.seek(session, self.start_of(require_int(move, "move", 0)), animate)

    def seek(self, session: Session[Any], position: Any, animate: bool = False) -> None:
        """With `animate`, the step that leads to a later position is shown as it was played."""
        position = min(require_int(position, "position", 0), len(self._record.steps))

        def show() -> None:
            game = self._replay[position]
            events = self._record.events(position - 1) if animate and position > self.position else None
            if events is not None and position - 1 != self.position:
                session.show(self._replay[position - 1], None)
            session.show(game, events)
            self.position = position
            self.show_note(session)

        if position != self.position:
            author.muted(type(session.game), show)

    # Notes

    def show_note(self, session: Session[Any]) -> None:
        if self._has_words:
            session.commentary.expect_notes()
        if self._has_values:
            session.commentary.expect_values()
        session.commentary.show(*self._decision())

    def _decision(self) -> tuple[Note | None, Game | None]:
        """The note that goes with this position, and the game in which its decision was made."""
        if not self._has_notes:
            return None, None
        steps, (first, end) = self._record.steps, self._stretch()
        noted = [index for index in range(first, end) if steps[index].note]
        # A piece may fall while its agent thinks, and the slider stops where the piece appeared.
        index = noted[0] if noted and self.position < noted[0] else self.position
        if index in noted and (note := steps[index].note):
            if not any(value.is_chosen and value.action == steps[index].action for value in note.values):
                index = next(each for each in noted if steps[each].note == note)  # the first key of a placement
            (game := self._replay[index]).advance(steps[index].ms)
            return note, game
        return note_at(self._record, self.position), None

    # What the page is told

    def setup(self) -> dict[str, Any]:
        return {}

    def describe(self, session: Session[Any]) -> dict[str, Any]:
        """A `Place` of static/core/types.js."""
        position, last, moves = self.position, len(self._record.steps), self._moves
        animation = int(max(0, 1000 * (session.clock.held_until - session.now())))
        onward, rest = self._onward()
        if session.commentary.note is not None and position == self.start_of(self.move):
            rest = max(rest, MOVE_MS)  # there is something to read
        return {
            "position": position,
            "last": last,
            "rest": max(self._rest(position), animation) if position < last else 0,
            "moves": {
                "made": self.move,
                "count": len(moves),
                "isBegun": position > self.start_of(self.move),
                "onward": {"position": onward, "rest": max(rest, animation)},
            },
            "time": {"ms": moves.ms_at(position), "total": moves.ms_at(last)},
        }

    def _stretch(self) -> tuple[int, int]:
        """The first and last position of the whole move that is shown, or of the stretch between two moves."""
        move = self.move
        if move < len(self._moves) and self.position >= self.start_of(move):
            return self._moves.span(move)
        return self._moves.span(move - 1)[1] if move else 0, self.start_of(move)

    def _rest(self, position: int) -> int:
        step = self._record.steps[position]
        is_key = isinstance(step.change, str) and step.change != "hard_drop"
        return min(step.ms, LONGEST_MS) or (KEY_MS if is_key else MOVE_MS)

    def _onward(self) -> tuple[int, int]:
        """Playback by whole moves hurries through a slow one. Its next position, and the milliseconds until then."""
        stretch = self._stretch()
        if self._haste is None or self._haste[0] != stretch:
            self._haste = stretch, min(max(1, sum(map(self._rest, range(*stretch))) / LONGEST_MS), MOST_HASTE)
        position, rest = self.position, 0.0
        while position < stretch[1] and rest < QUICKEST_MS:
            position, rest = position + 1, rest + self._rest(position) / self._haste[1]
        return position, int(rest)

    def still(self) -> dict[str, Any]:
        final = self._replay.final
        text = f"{self._replay!r}\n{engine(final).seen_text()}"
        return {"text/plain": text, "image/png": pictures.png(final.to_image())}

    def __str__(self) -> str:
        return f"at position {self.position:,} of {self._replay!r}"
