"""What a page says at each position, as JSON data. static/page/types.js has the fields.

Marks travel as boxes, outlines, colours and labels, and the page draws them. As pixels, a heat map would take far more
room than the game, and a label would have only the letters of our fonts.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from nbgames import registry
from nbgames.agents.review import Review, review_marks
from nbgames.agents.verdicts import last_verdict, verdict
from nbgames.history.notes import note_at
from nbgames.history.replay import Replay, record_of
from nbgames.pictures.own.board import score_text
from nbgames.pictures.own.flat import has_score
from nbgames.pictures.own.marks import spots
from nbgames.pictures.pen import Box
from nbgames.pictures.sprites import ENDINGS
from nbgames.pictures.targets import Spot
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.goals import goal_lines
from nbgames.rules.marks import HIGHLIGHT, Mark
from nbgames.rules.values import move_text, value_rows


class Scenes:
    """Describes the positions of a replay.

    Attributes:
        boxes: Each box that has carried a mark, with its number.
        styles: The same for each colour and label.
    """

    def __init__(self, replay: Replay, review: Review | None) -> None:
        self.boxes: dict[Hashable, int] = {}
        self.styles: dict[Hashable, int] = {}
        self._replay, self._record, self._review = replay, record_of(replay), review
        self._blunders = [] if review is None else [row.number for row in review.blunders]

    def between_moves(self, position: int, game: Game) -> dict[str, Any]:
        """A position in which no move begins: the last one, or one that a tick has led to."""
        note = note_at(self._record, position)
        scene = self._standing(position, game) | {"note": note.text if note else ""}
        if self._review is not None and position == len(self._record.steps):
            scene["verdict"] = last_verdict(len(self._replay.moves))
        return scene

    def before_move(self, index: int, position: int, game: Game, places: Mapping[Any, Box]) -> dict[str, Any]:
        """The position in which this move was chosen. A review's marks take the place of an agent's."""
        note, placed = self._replay.moves.decision(index), _placing(game, places)
        scene, marks = self._standing(position, game), note.marks if note else ()
        if self._review is None:
            move = self._replay.moves[index]
            text = ": ".join(filter(None, [move.player, move_text(move.action, game)]))
            scene |= {"move": text, "points": score_text(move.points) if move.points else ""}
        else:
            row = self._review.rows[index]
            scene["verdict"], marks = verdict(row, game, self._blunders), review_marks(row, game)
        if note and note.values:
            decided = self._where_decided(position)
            scene["values"] = value_rows(note.values, decided)
            scene["aims"] = [self._packed(placed(_aim(value.action, decided))) for value in note.values]
        return scene | {"note": note.text if note else "", "marks": self._packed(placed(marks))}

    def _standing(self, position: int, game: Game) -> dict[str, Any]:
        return {
            "ms": self._replay.moves.ms_at(position),
            "score": shown_score(game),
            "goal": " ".join(goal_lines(game)),
            "standing": standing(game),
            "caption": game.view().get("caption", ""),
        }

    def _where_decided(self, position: int) -> Game:
        """The game of the first decision from here on. Keys may have been pressed before it, and time have passed."""
        steps = self._record.steps
        index = next(index for index in range(position, len(steps)) if steps[index].note)
        game = self._replay[index]
        game.advance(steps[index].ms)
        return game

    def _packed(self, shown: Sequence[Spot]) -> tuple[list[int], list[int]]:
        """The numbers of their boxes, each as the step from the last, and of their styles."""
        boxes = [self.boxes.setdefault(_outlined(spot), len(self.boxes)) for spot in shown]
        styles = [self.styles.setdefault((spot.color, spot.label), len(self.styles)) for spot in shown]
        return [box - last for last, box in zip([0, *boxes], boxes, strict=False)], styles


def shown_score(game: Game) -> str:
    """`""` in an own game that has no points."""
    return score_text(game.score) if has_score(game) or registry.find(type(game)).base in registry.GAMES else ""


def standing(game: Game) -> str:
    """How the game has ended or whose turn it is, in words, or `""`."""
    if engine(game).players:
        return "Tied" if game.status == "tied" else engine(game).standing()
    return "" if game.end_reason is None else ENDINGS[game.end_reason].capitalize().replace("You won", "Won")


def _aim(action: Action, game: Game) -> list[Mark]:
    return [Mark(place, HIGHLIGHT, "") for place in engine(game).labels(action)]


def _placing(game: Game, places: Mapping[Any, Box]) -> Callable[[Sequence[Mark]], list[Spot]]:
    """What finds where marks lie. In an own game they may be on moves, too."""
    if registry.find(type(game)).base not in registry.GAMES:
        return partial(spots, game.view(), places[0, 0])
    return lambda marks: [Spot(places[place], color, label) for place, color, label in marks if place in places]


def _outlined(spot: Spot) -> Hashable:
    """A `Spot` of static/page/types.js."""
    if spot.shapes is None:
        return spot.box
    outlines = tuple(
        (kind, tuple((round(x, 1), round(y, 1)) for x, y in points), round(size, 1))
        for _, kind, points, size in spot.shapes
    )
    return *(round(length, 1) for length in spot.box), outlines, spot.is_solid
