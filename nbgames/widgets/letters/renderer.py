"""The picture and the sounds of Falling Letters."""

from collections.abc import Mapping
from typing import Any, ClassVar

from nbgames.pictures.letters import art
from nbgames.pictures.letters.animation import Animation
from nbgames.pictures.sprites import mark_sprite
from nbgames.rules.actions import Action
from nbgames.rules.events import Event, GameOver, LevelUp, Locked
from nbgames.rules.letters.game import LettersGame, WordSpelled, standing
from nbgames.widgets.renderers.canvas import CanvasRenderer
from nbgames.widgets.renderers.sheets import Layers, Sheet

LISTED_WORDS = 200  # the newest; they travel with every frame


class LettersRenderer(CanvasRenderer[LettersGame]):
    script = "letters/letters.js"
    styles = ("letters/letters.css",)
    hint_color = "#f0b63c"
    sheets: ClassVar[Mapping[str, Sheet]] = {
        "well": Sheet(*art.BACKDROP.box[2:], layers=2, background=art.WELL),
        "next": Sheet(art.PREVIEW, art.PREVIEW, background=art.WELL),
    }

    def hint_labels(self, action: Action) -> dict[Any, str]:
        piece = self.game.landing(action)
        return dict(zip(piece.cells, piece.letters, strict=True))

    def hint_words(self, action: Action) -> str:
        places = (f"{label} in row {row + 1}, column {column + 1}" for (row, column), _, label in self._hint_marks)
        return "; ".join(places) + "."

    def announcement(self, event: Event) -> str | None:
        if isinstance(event, WordSpelled):
            return f"{event.word.capitalize()}, {event.score} points."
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
        hurried = self.session.autoplay is not None and self.session.autoplay.wait < 0.01
        seconds = self._animation.settled if self._animation and self._animation.rounds and not hurried else 0
        self.session.clock.hold(self.session.now() + seconds)
        if locks == 1 and self.settings["sound"]:
            self._sounds(events)

    def _sounds(self, events: list[Event]) -> None:
        """Each sound is sent at once, with the seconds until its moment in the animation."""
        animation = self._animation
        self.effect("sound", name="lock", after=animation.landed if animation else 0)
        longest = {event.chain: len(event.word) for event in events if isinstance(event, WordSpelled)}
        for chain, length in longest.items():
            after = animation.rounds[chain - 1].start if animation else 0.3 * (chain - 1)
            self.effect("sound", name="word", after=after, length=length, chain=chain)
        for kind, name in ((LevelUp, "level"), (GameOver, "end")):
            if any(isinstance(event, kind) for event in events):
                self.effect("sound", name=name, after=animation.settled if animation else 0.3 * len(longest))

    def sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        game, time = self.game, now - self._started
        if self._animation is not None and (time >= self._animation.end or self.views.reduced_motion):
            self._animation = None
        animation, self._time = self._animation, time
        self.settling = animation is not None and time < animation.settled
        waiting = self.settling and not self._steered
        sprites = animation.tiles(time) if animation else list(art.settled_sprites(game.well))
        if game.end_reason is None and not waiting:
            sprites += [] if self.settling else art.ghost_sprites(game.target("hard_drop"))
            sprites += art.piece_sprites(game.piece)
        sprites += [mark_sprite(art.cell_box(*mark.place), mark) for mark in self.marks]
        sprites += animation.labels(time) if animation else []
        coming = game.piece if waiting or game.end_reason is not None else game.next_piece
        return {"well": [[art.BACKDROP], sprites], "next": [art.preview_sprites(coming)]}, animation is not None

    def picture(self) -> dict[str, Any]:
        """The panel keeps step with the animation, so that it does not give a chain away."""
        game = self.game
        to_come = self._animation.words_to_come(self._time) if self._animation else []
        count = len(game.spelled) - len(to_come)
        level, done, needed = standing(count)
        return super().picture() | {
            "score": game.score - sum(word.score for word in to_come),
            "level": level,
            "progress": f"{done}/{needed}",
            "words": [list(word) for word in game.spelled[max(0, count - LISTED_WORDS) : count]],
            "word_count": count,
            "next": game.next_piece.letters,
        }
