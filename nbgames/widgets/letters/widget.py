"""The widget of Falling Letters."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

import traitlets

from nbgames.pictures.letters import art, flat
from nbgames.pictures.letters.animation import Animation
from nbgames.pictures.marks import Mark
from nbgames.pictures.sprites import mark_sprite
from nbgames.rules.actions import Action
from nbgames.rules.events import Event, GameOver, LevelUp, Locked
from nbgames.rules.letters.game import LettersGame, Word, WordSpelled, standing
from nbgames.rules.letters.well import HEIGHT, WIDTH
from nbgames.rules.letters.wordlists import Dictionary
from nbgames.widgets.falling import FallingWidget
from nbgames.widgets.keys import ARROWS, COMMON_KEYS, Keymap
from nbgames.widgets.player import Message
from nbgames.widgets.renderers.canvas import CanvasWidget
from nbgames.widgets.renderers.sheets import Layers, Sheet
from nbgames.widgets.traits import option

LISTED_WORDS = 200  # the newest; they travel with every frame


class FallingLetters(CanvasWidget[LettersGame], FallingWidget[LettersGame]):
    """Falling Letters: steer groups of letter tiles so that they spell words.

    Args:
        seed: Any whole number or text. With none, each start draws a new one.
        clock: `"auto"`, or `"manual"` for game time that passes only by `advance`.
        **options: `board`, `pieces` and `words`, as `LettersGame` takes them, and the settings `sound`, `keymap`,
            `repeat_delay` and `repeat_interval`.
    """

    sound = option(traitlets.Bool(True, help="Whether sounds play. None does until the player touches the game."))

    _rules = LettersGame
    _styles = ("letters/letters.css",)
    _hint_color = "#f0b63c"
    _standard_keys: ClassVar[Keymap] = ARROWS | {"shuffle": ("c",), "sound": ("m",)} | COMMON_KEYS
    _sheets: ClassVar[Mapping[str, Sheet]] = {
        "well": Sheet(art.CELL * WIDTH, art.CELL * HEIGHT, layers=2),
        "next": Sheet(art.PREVIEW, art.PREVIEW),
    }

    @property
    def words(self) -> list[Word]:
        """The words spelled so far, oldest first, each with its `word` and `score`."""
        return self._game.words

    @property
    def dictionary(self) -> Dictionary:
        """The words that count, as a frozen set of words in capitals."""
        return self._game.dictionary

    def _kept(self, name: str, value: Any) -> Any:
        return value if name == "words" else super()._kept(name, value)

    def _restart_arguments(self, arguments: dict[str, Any], game: LettersGame) -> dict[str, Any]:
        return arguments | {"words": game.dictionary}  # the file may be gone by then, and one warning is enough

    def _press(self, action: str, message: Message) -> None:
        if action == "sound":
            self._command = partial(setattr, self, "sound", not self.sound)
        else:
            super()._press(action, message)

    def _show_hint(self, action: Action) -> None:
        piece = self._game.landing(action)
        self._hinted = action
        pairs = zip(piece.cells, piece.letters, strict=True)
        self._hint_marks = tuple(Mark(cell, self._hint_color, letter) for cell, letter in pairs)

    def _hint_words(self, action: Action) -> str:
        places = (f"{label} in row {row + 1}, column {column + 1}" for (row, column), _, label in self._hint_marks)
        return "; ".join(places) + "."

    def _announcement(self, event: Event) -> str | None:
        if isinstance(event, WordSpelled):
            return f"{event.word.capitalize()}, {event.score} points."
        return super()._announcement(event)

    # Motion

    def _reset(self) -> None:
        self._film: Animation | None = None
        self._film_start = self._film_time = 0.0
        self._steered = False

    def _react(self, before: LettersGame, events: list[Event]) -> None:
        locks = sum(isinstance(event, Locked) for event in events)
        if not locks:
            self._steered = True  # a quick player sees the piece that they move, while the film runs on
            return
        self._reset()
        if locks == 1 and not self._reduced_motion:
            self._film, self._film_start = Animation(before, self._game, events), self._now()
        # A fast agent would spend its time waiting. A slam alone is too short to wait for.
        hurried = self._driver.autoplay is not None and self._driver.autoplay.wait < 0.01
        self._hold(self._film.settled if self._film and self._film.rounds and not hurried else 0)
        if locks == 1 and self.sound:
            self._sounds(events)

    def _sounds(self, events: list[Event]) -> None:
        """Each sound is sent at once, with the seconds until its moment in the film."""
        film = self._film
        self._effect("sound", name="lock", after=film.landed if film else 0)
        longest = {event.chain: len(event.word) for event in events if isinstance(event, WordSpelled)}
        for chain, length in longest.items():
            after = film.rounds[chain - 1].start if film else 0.3 * (chain - 1)
            self._effect("sound", name="word", after=after, length=length, chain=chain)
        for kind, name in ((LevelUp, "level"), (GameOver, "end")):
            if any(isinstance(event, kind) for event in events):
                self._effect("sound", name=name, after=film.settled if film else 0.3 * len(longest))

    @property
    def _settling(self) -> bool:
        return self._film is not None and self._film_time < self._film.settled

    def _sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        game, time = self._game, now - self._film_start
        if self._film is not None and (time >= self._film.end or self._reduced_motion):
            self._film = None
        film, self._film_time = self._film, time
        waiting = self._settling and not self._steered
        sprites = film.tiles(time) if film else list(art.settled_sprites(game.well))
        if game.end_reason is None and not waiting:
            sprites += [] if self._settling else art.ghost_sprites(game.target("hard_drop"))
            sprites += art.piece_sprites(game.piece)
        sprites += [mark_sprite(art.cell_box(*mark.place), mark) for mark in self._all_marks]
        sprites += film.labels(time) if film else []
        coming = game.piece if waiting or game.end_reason is not None else game.next_piece
        return {"well": [[art.BACKDROP], sprites], "next": [art.preview_sprites(coming)]}, film is not None

    def _picture(self) -> dict[str, Any]:
        """The panel keeps step with the film, so that it does not give a chain away."""
        game = self._game
        to_come = self._film.words_to_come(self._film_time) if self._film else []
        count = len(game.spelled) - len(to_come)
        level, done, needed = standing(count)
        return super()._picture() | {
            "score": game.score - sum(word.score for word in to_come),
            "level": level,
            "progress": f"{done}/{needed}",
            "words": [list(word) for word in game.spelled[max(0, count - LISTED_WORDS) : count]],
            "word_count": count,
            "next": game.next_piece.letters,
            "over": game.end_reason is not None and not self._settling,
            "flat_layout": {"size": flat.SIZE, "well": flat.WELL_BOX, "next": flat.NEXT_BOX},
        }
