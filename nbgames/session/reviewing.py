"""A review at the controls: a replay that marks, where each move was chosen, the played move and the better one."""

from typing import Any

from nbgames import pictures
from nbgames.agents.review import Review, review_data, review_marks
from nbgames.agents.verdicts import last_verdict, verdict
from nbgames.rules.engine import engine
from nbgames.rules.marks import Mark
from nbgames.rules.notes import Note
from nbgames.session.playback import Playback
from nbgames.session.session import Session


class ReviewPlayback(Playback):
    """It opens on the worst blunder, or else on the first move."""

    kind = "review"

    def __init__(self, review: Review) -> None:
        super().__init__(review.replay)
        self._review, self._blunders = review, [row.number for row in review.blunders]
        self._opening = self._blunders[0] - 1 if self._blunders else 0
        self._verdict: dict[str, Any] | None = None
        self.position = self.start_of(self._opening)

    def show_note(self, session: Session[Any]) -> None:
        """The review's marks take the place of an agent's, among which they would be lost."""
        super().show_note(session)
        note, game = self._decision()
        marks: tuple[Mark, ...] = ()
        if self.move == len(self._moves):
            self._verdict = last_verdict(self.move)
        else:
            row, start = self._review.rows[self.move], self.start_of(self.move)
            before = self._replay[start]
            self._verdict = verdict(row, before, self._blunders)
            marks = review_marks(row, before) if self.position == start else ()
        if note is not None or marks:
            session.commentary.show((note or Note(""))._replace(marks=marks), game)

    def setup(self) -> dict[str, Any]:
        return {"review": review_data(self._review)}

    def describe(self, session: Session[Any]) -> dict[str, Any]:
        return super().describe(session) | {"verdict": self._verdict}

    def still(self) -> dict[str, Any]:
        game, rows = self._replay[self.start_of(self._opening)], self._review.rows
        picture = pictures.draw(game, review_marks(rows[self._opening], game) if rows else ())
        return {"text/plain": f"{self._review!r}\n{engine(game).seen_text()}", "image/png": pictures.png(picture)}

    def __str__(self) -> str:
        return f"at position {self.position:,} of {self._review!r}"
