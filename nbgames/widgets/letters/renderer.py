"""The picture and the sounds of Falling Letters."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar

from nbgames.pictures.letters import art
from nbgames.pictures.letters.animation import FLASH, SLAM, Animation
from nbgames.pictures.letters.flat import word_count
from nbgames.pictures.sprites import mark_sprite
from nbgames.rules.actions import Action
from nbgames.rules.events import Event, Locked
from nbgames.rules.goals import moves_left
from nbgames.rules.letters.game import LettersGame, WordMissed, WordSpelled, empty_slots, practice_of, standing
from nbgames.rules.letters.pieces import arrangements
from nbgames.rules.letters.practice import stands_up
from nbgames.rules.letters.well import WIDTH
from nbgames.widgets.letters.grace import Grace
from nbgames.widgets.letters.reading import Reading
from nbgames.widgets.renderers.base import Renderer
from nbgames.widgets.renderers.canvas import CanvasRenderer
from nbgames.widgets.renderers.sheets import Layers, Sheet
from nbgames.widgets.renderers.sounds import Sound, closing_sounds, named_sounds
from nbgames.widgets.renderers.stamps import Loose

LISTED_WORDS = 200  # the newest; they travel with every frame
_ENDINGS: dict[str | None, str] = {
    "topped_out": "Game over",
    "goal_reached": "Goal reached",
    "out_of_moves": "Out of pieces",
    "too_many_misses": "Too many misses",
}


class LettersRenderer(CanvasRenderer[LettersGame]):
    script = "letters/letters.js"
    styles = ("core/effects.css", "letters/letters.css", "letters/layouts.css")
    hint_color = "#f0b63c"
    sheets: ClassVar[Mapping[str, Sheet]] = {
        "well": Sheet(*art.BACKDROP.box[2:], layers=4, background=art.WELL),
        "next": Sheet(art.PREVIEW, art.PREVIEW, background=art.WELL),
    }
    stamped = ("well", 2)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        Grace(self.session)

    @property
    def dead_end(self) -> str:  # type: ignore[override]
        return (
            "This word has gone wrong. Undo, or go on: it will come again." if self.game.to_spell else Renderer.dead_end
        )

    def piece_look(self, piece: dict[str, Any]) -> dict[str, Any]:
        return {"blocks": [[face, tile[0], ink] for tile in piece["tiles"] for face, _, ink in [art.colors(tile)]]}

    def hint_words(self, action: Action) -> str:
        places = (f"{label} in row {row + 1}, column {column + 1}" for (row, column), _, label in self._hint_marks)
        return "; ".join(places) + "."

    def announcement(self, event: Event) -> str | None:
        if isinstance(event, WordSpelled):
            return f"{event.word.capitalize()}, {event.score} points."
        if isinstance(event, WordMissed):
            return "That was not right. The word will come again."
        return super().announcement(event)

    def reset(self) -> None:
        self._animation: Animation | None = None
        self._started = self._time = 0.0
        self._steered = False

    def animate(self, before: LettersGame, events: list[Event]) -> None:
        locks = sum(isinstance(event, Locked) for event in events)
        if not locks:
            self._steered = True  # a quick player sees the piece that they move, while the animation runs on
            return
        self.reset()
        if locks == 1 and not self.views.reduced_motion:
            self._animation, self._started = Animation(before, self.game, events), self.session.now()
        # A fast agent would spend its time waiting. A slam alone is too short to wait for.
        hurried = self.session.controller.wait < 0.01
        seconds = self._animation.settled if self._animation and self._animation.settled > SLAM and not hurried else 0
        self.session.clock.hold(self.session.now() + seconds)
        for each in self._animation.rounds if self._animation and not hurried else ():
            for word in each.words:
                self.effect("word", ends=[word.cells[0], word.cells[-1]], after=each.start + FLASH)

    def sounds(self, action: Action | None, events: list[Event]) -> Iterator[Sound]:
        """Each sound is sent at once, with the seconds until its moment in the animation."""
        if sum(isinstance(event, Locked) for event in events) != 1:
            return
        animation = self._animation
        yield from named_sounds(events, {Locked: "lock", WordMissed: "miss"}, animation.landed if animation else 0)
        longest = {event.chain: len(event.word) for event in events if isinstance(event, WordSpelled)}
        for chain, length in longest.items():
            after = animation.rounds[chain - 1].start if animation else 0.3 * (chain - 1)
            yield Sound("word", after, {"length": length, "chain": chain})
        yield from closing_sounds(events, animation.settled if animation else 0.3 * len(longest))

    def sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        game, time = self.game, now - self._started
        if self._animation is not None and (time >= self._animation.end or self.views.reduced_motion):
            self._animation = None
        animation, self._time = self._animation, time
        self.settling = animation is not None and time < animation.settled
        waiting = self.settling and not self._steered
        sprites = animation.tiles(time) if animation else list(art.settled_sprites(game.well))
        if not self.settling:
            sprites += art.slot_sprites(empty_slots(game, right=False))
        above = [mark_sprite(art.cell_box(*mark.place), mark) for mark in self.marks]
        above += animation.labels(time) if animation else []
        coming = game.piece if waiting or game.end_reason is not None else game.next_piece
        is_last = moves_left(game) == 0 or (moves_left(game) == 1 and not waiting) or game.status == "won"
        preview = [] if is_last else art.preview_sprites(coming)
        return {"well": [[art.BACKDROP], sprites, above], "next": [preview]}, animation is not None

    def loose(self) -> Loose:
        """A stamp for each tile of the piece as it was dealt, and last the ghost's."""
        game, corner = self.game, art.cell_box(0, 0)
        if game.end_reason is not None:
            return Loose([], corner.width, [])
        piece = game.piece
        sprites = [*(art.tile_sprite(0, 0, tile) for tile in piece.dealt), *art.ghost_sprites([(0, 0)])]
        stamps = [(sprite._replace(box=corner.moved(-corner.x, -corner.y)),) for sprite in sprites]
        ghost = [] if self.settling else [(len(piece.dealt), cell) for cell in game.target("hard_drop")]
        tiles = [] if self.settling and not self._steered else list(zip(piece.order, piece.cells, strict=True))
        return Loose(stamps, corner.width, [(index, *art.cell_box(*cell)[:2]) for index, cell in ghost + tiles])

    def picture(self) -> dict[str, Any]:
        """The panel keeps step with the animation, so that it does not give a chain away."""
        game = self.game
        to_come = self._animation.words_to_come(self._time) if self._animation else []
        count = len(game.spelled) - len(to_come)
        is_all_spelled = game.status == "won" and practice_of(game) is not None and not game.to_spell
        orders = arrangements(game.piece.dealt)
        order = orders.index(game.piece.order)
        return (
            super().picture()
            | {
                "grid": {"corner": art.cell_box(0, 0).x, "pitch": art.CELL, "columns": WIDTH},
                "orders": orders[order:] + orders[:order],  # after no shuffle, after one, and so on
                "settling": self.settling,
                "score": game.score - sum(word.score for word in to_come),
                "level": standing(count)[0],
                "progress": word_count(game, count),
                "words": [list(word) for word in game.spelled[max(0, count - LISTED_WORDS) : count]],
                "word_count": count,
                "next": game.next_piece.letters,
                "ending": "All spelled" if is_all_spelled else _ENDINGS.get(game.end_reason, ""),
                "rule": self._rule(),
                "practice": self._checklist([word.word for word in to_come]),
                "reading": self._reading.panel(game.dictionary, self._hides_words),
            }
        )

    @cached_property
    def _reading(self) -> Reading:
        return Reading()

    @property
    def _hides_words(self) -> bool:
        gives_answers = self.game.end_reason is not None and self.session.allows_assists  # a test can be restarted
        return practice_of(self.game) is not None and bool(self.settings["hide_words"]) and not gives_answers

    def _rule(self) -> tuple[str, str]:
        """The rule card's heading and text."""
        if (practice := practice_of(self.game)) is None:
            if self.game.dictionary.built_in:
                return "3+ letters", "Spell across or down. Violet tiles double."
            return "Word list", f"Only the {len(self.game.dictionary):,} words of a list count."
        if stands_up(practice.word):
            return "Stand it up", "A long word is built upwards, from its end."
        return "Spelling", "Shuffle each piece, and fill the slots."

    def _checklist(self, to_come: list[str]) -> list[list[str]] | None:
        """Each word of the list with its state. A hidden word's letters are not sent."""
        if (practice := practice_of(self.game)) is None:
            return None
        left, hidden = {*practice.open, *to_come}, self._hides_words
        now = to_come[0] if to_come else practice.word * (self.game.end_reason is None)
        if self.settling and self._animation is not None and self._animation.missed is not None:
            now = self._animation.missed.word
        states = {word: "now" if word == now else "open" if word in left else "done" for word in practice.words}
        return [["_" * len(word) if hidden and state != "done" else word, state] for word, state in states.items()]
