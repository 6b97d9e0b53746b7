"""What every renderer shares: the frame, its passing effects, what a screen reader says, and the flat picture."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar, Generic, Literal, TypeVar, cast

from PIL.Image import Image

from nbgames import pictures, registry
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.events import Event, GameOver, LevelUp, RowsCleared
from nbgames.rules.falling import FallingGame
from nbgames.rules.game import Game
from nbgames.rules.goals import figures, goal_view
from nbgames.rules.marks import Mark
from nbgames.running import author
from nbgames.session.highlights import Considered
from nbgames.session.playback import Playback
from nbgames.session.session import Jump, Listener, Session
from nbgames.widgets.connection.page import Message, PageConnection
from nbgames.widgets.levels import Levels
from nbgames.widgets.renderers.sounds import Sound, common_sounds
from nbgames.widgets.steering import Steering

G = TypeVar("G", bound=Game)

MAX_EFFECTS = 16  # in one frame; a script can cause thousands
THINKING = 0.4  # seconds after which the page says that an agent is thinking

GUESS = "This hint is a guess"
CANNOT_HINT = "Hint cannot help: part of the game is hidden"

_SAID_OF_JUMPS = {
    "undo": "Undone. {}",
    "undone restart": "The last game is back.",
    "player's restart": "New game. Undo brings the last one back.",
}


class Renderer(Listener[G], Generic[G]):
    """Listens to a session, and says what its views should show.

    Attributes:
        script: The ES module that draws the frames, and `styles` are its style sheets.
        settings: The widget's settings by name.
        setup: What that module needs once, as plain JSON data.
        exposed: What the widget offers as attributes of its own.
        extras: Further fields of each frame, with what gives their values.
        levels: Those that a win leads through, if the game is played so.
        watching: The game is only shown, not played.
        settling: An animation has yet to catch up with the game, so the end card waits.
        steering: What takes a player's keys, in a game with a falling piece.
    """

    script: ClassVar[str]
    styles: ClassVar[tuple[str, ...]]
    hint_color: ClassVar[str] = "#ffffff"
    dead_end = "Hint finds no way to win from here. Undo may help."

    def __init__(self, session: Session[G], connection: PageConnection, settings: dict[str, Any]) -> None:
        self.session, self.connection, self.views, self.settings = session, connection, connection.views, settings
        self.setup: dict[str, Any] = {}
        self.exposed: dict[str, Any] = {}
        self.extras: dict[str, Callable[[], Any]] = {}
        self.levels: Levels | None = None
        self.watching, self.settling = not session.seats.owner.takes_input, False
        self.steering = Steering(session) if isinstance(session.game, FallingGame) else None
        self._heard: tuple[str, int] | None = None
        self._hint_marks: tuple[Mark, ...] = ()
        self._is_dead_end = self._is_guess = False
        self._hint_note = self._refused_hint = ""
        self._effects: list[dict[str, Any]] = []
        self._effect_count = 0
        self._pointed: Considered | None = None
        self.reset()
        session.listen(self)

    @property
    def game(self) -> G:
        """The position that is shown."""
        pointed = self.session.highlights.pointed
        return self.session.game if pointed is None else cast(G, pointed.game)

    @property
    def hinted(self) -> Action | None:
        highlights = self.session.highlights
        return highlights.aimed if highlights.pointed is None else highlights.pointed.action

    @property
    def given_marks(self) -> tuple[Mark, ...]:
        """A script's marks, and until the game is over a decision's."""
        if self.session.highlights.pointed is not None:
            return ()
        note = self.session.commentary.note if self.game.end_reason is None else None
        return self.session.highlights.with_note(note)

    @property
    def marks(self) -> tuple[Mark, ...]:
        """Those, and the hint's."""
        return self.given_marks + (() if self.hinted is None else self._hint_marks)

    @property
    def card(self) -> Literal["paused", "over"] | None:
        """The card that lies on the game. A race has cards of its own."""
        if self.session.seats.owner.is_racing:
            return None
        if self.game.end_reason is not None:
            return None if self.settling else "over"
        return "paused" if self.session.pause and self.session.highlights.pointed is None else None

    def configure(self, name: str, value: Any) -> None:
        self.settings[name] = value

    def effect(self, kind: str, **details: Any) -> None:
        """Tell the views of something passing, such as a flash or a sound, with the next frame."""
        self._effect_count += 1
        self._effects = [*self._effects[1 - MAX_EFFECTS :], {"kind": kind, "n": self._effect_count, **details}]

    def sound(self, *sounds: Sound) -> None:
        """If the sound is on, these take the place of any that wait: a script can make many moves in one frame."""
        if sounds and self.settings.get("sound"):
            self._effects = [effect for effect in self._effects if effect["kind"] != "sound"]
            for name, after, details in sounds:
                self.effect("sound", name=name, after=round(after, 3), **details)

    def say(self, words: str) -> None:
        self.effect("say", text=words)

    def frame(self) -> dict[str, Any]:
        session, entry = self.session, registry.find(type(self.game))
        effects, self._effects = self._effects, []
        since, owner = session.controller.thinks_since, session.seats.owner
        replay = {"replay": owner.describe(session)} if isinstance(owner, Playback) else {}
        extras = {name: describe() for name, describe in self.extras.items()}
        return {
            **replay,
            **extras,
            "game": entry.base,
            "title": entry.title,
            "status": session.status,
            "pause": session.pause,
            "card": self.card,
            "running": self.connection.timer.when is not None,
            "autoplay": session.seats.holder.is_agent,
            "thinking": since is not None and session.now() - since >= THINKING,
            "lingering": session.seats.has_lingering_agent(session.now()),
            "watching": self.watching,
            "assists": session.allows_assists,
            "canUndo": session.history.can_undo and session.allows_assists,
            "restarted": session.history.undoes_restart,
            "givenAway": session.history.is_given_away,
            "moves": self.game.moves_made,
            "heard": self._heard,
            "steering": self.steering and self.steering.describe() | {"repeats": not self.settling},
            "goal": self.goal(),
            "puzzle": session.puzzle is not None,
            "next": self.offers_next,
            "advice": self.dead_end if self._is_dead_end and self.hinted is not None else "",
            "message": self._word_on_hint(),
            "error": session.fault and session.fault.texts,
            "effects": effects,
            "marks": [mark._asdict() for mark in self.marks],
            "picture": self.picture(),
        }

    def _word_on_hint(self) -> str:
        if self._refused_hint:
            return self._refused_hint
        return "" if self.hinted is None else GUESS if self._is_guess else self._hint_note

    def refuse_hint(self, words: str = CANNOT_HINT) -> None:
        """Say why Hint cannot help, until the next move."""
        self._refused_hint = words
        self.say(f"{words.removesuffix('.')}.")

    def poses(self) -> dict[str, Any] | None:
        """The table that goes with the frame's `steering`."""
        table = self.steering and self.steering.table()
        return table.data if table else None

    @property
    def offers_next(self) -> bool:
        """Whether the end card leads on to another puzzle or level."""
        puzzle = self.session.puzzle
        has_next = self.levels is not None or (puzzle is not None and puzzle.go_on is not None)
        return has_next and self.game.status == "won"

    def goal(self) -> dict[str, Any] | None:
        """What static/core/goal.js shows."""
        if (view := goal_view(self.game)) is None:
            return None
        return {
            "text": view["text"],
            "figures": figures(view),
            "shares": [None if name == "clear" else min(1, have / need) for name, have, need in view["parts"]],
            "pieces": [
                {"name": each["name"], "cells": each["cells"], **self.piece_look(each)} for each in view["pieces"]
            ],
            "more": view["more_pieces"],
        }

    def played(self, before: G, action: Action | None, events: list[Event]) -> None:
        self.settled()
        for event in events:
            if words := self.announcement(event):
                self.say(words)
        if events or action is not None:
            self._refused_hint = ""
            self.animate(before, events)
            if self.settings.get("sound"):
                self.sound(*self.sounds(action, events))

    def settled(self) -> None:
        """Follow the pointer to one of a decision's values, and back."""
        if self.session.highlights.pointed is not self._pointed:
            self._pointed, self.settling = self.session.highlights.pointed, False
            self.reset()
            if self.hinted is not None:
                self.aimed(self.hinted, by_hint=False)

    def jumped(self, cause: Jump) -> None:
        self._effects, self.settling, self._refused_hint = [], False, ""
        self.reset()
        if cause == "player's restart" and not self.session.allows_assists:
            self.say("New game. Download still gives the last one.")
        elif cause in _SAID_OF_JUMPS:
            self.say(_SAID_OF_JUMPS[cause].format(self.standing_words()).rstrip())

    def aimed(self, action: Action, by_hint: bool) -> None:
        self.settled()
        labels = self.hint_labels(action)
        self._hint_marks = tuple(Mark(place, self.hint_color, label) for place, label in labels.items())
        self._is_dead_end = by_hint and self.session.hints.dead_end
        self._is_guess = by_hint and self.session.hints.is_guess and not self._is_dead_end
        self._hint_note = self.session.hints.note if by_hint else ""
        if self._is_dead_end:
            self.say(self.dead_end)
        elif by_hint:
            self.say(
                f"{'Hint, a guess' if self._is_guess else 'Hint'}: {self.hint_words(action)} {self._hint_note}".rstrip()
            )

    # What a game's renderer adds

    def picture(self) -> dict[str, Any]:
        """What the ES module draws from, as plain JSON data."""
        raise NotImplementedError

    def piece_look(self, piece: dict[str, Any]) -> dict[str, Any]:
        """For a piece that is to come, its `blocks`, each a colour, a label and that one's colour; perhaps a `sign`."""
        raise NotImplementedError

    def paint(self) -> bool:
        """Draw from Python, once a frame. Returns whether an animation wants another frame."""
        return False

    def flat_picture(self) -> Image:
        return pictures.draw(self.game, self.marks)

    def animate(self, before: G, events: list[Event]) -> None:
        """Start to show how the present game came from `before`."""

    def sounds(self, action: Action | None, events: list[Event]) -> Iterable[Sound]:
        """The sounds of what `animate` has just begun to show."""
        return common_sounds(action, events)

    def reset(self) -> None:
        """The game is new, or has jumped: forget all animations."""

    def heard(self, message: Message) -> None:
        """Any message of a view, however late it has come."""
        kind = message["type"]
        if kind in ("press", "tap", "drop"):
            self._heard = message["page"], message["n"]
        if self.steering is not None and kind in ("focus", "wake", "press", "blur"):
            self.steering.attended = kind != "blur"

    def close(self) -> None:
        """Free the child widgets."""

    def hint_labels(self, action: Action) -> dict[Any, str]:
        return author.muted(type(self.game), partial(engine(self.game).labels, action))

    def hint_words(self, action: Action) -> str:
        rows, columns = (sorted({cell[axis] + 1 for cell in self.hint_labels(action)}) for axis in (0, 1))
        return f"{_span('row', rows)}, {_span('column', columns)}."

    def standing_words(self) -> str:
        """How the game stands, for a screen reader."""
        return f"Score {self.game.score}."

    def announcement(self, event: Event) -> str | None:
        """What a screen reader says of an event."""
        if isinstance(event, RowsCleared):
            return f"{len(event.rows)} {'row' if len(event.rows) == 1 else 'rows'} cleared. Score {self.game.score}."
        if isinstance(event, LevelUp):
            return f"Level {event.level}."
        if isinstance(event, GameOver):
            result = "You won" if event.status == "won" else f"Game over: {event.reason.replace('_', ' ')}"
            return f"{result}. Score {self.game.score}."
        return None


def _span(what: str, numbers: list[int]) -> str:
    return f"{what} {numbers[0]}" if len(numbers) == 1 else f"{what}s {numbers[0]} to {numbers[-1]}"
