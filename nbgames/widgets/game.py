"""What a notebook can do with any game's widget."""

import difflib
import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, Self, TypeVar

from nbgames import pictures
from nbgames.history import History, Replay
from nbgames.rules.actions import Action
from nbgames.rules.arguments import kept
from nbgames.rules.chance import SeedLike
from nbgames.rules.errors import IllegalActionError, require_int, short_repr
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.session.autoplay import Agent, AgentError, Autoplay
from nbgames.widgets.player import PlayedWidget
from nbgames.widgets.still import with_still

G = TypeVar("G", bound=Game)


class GameWidget(PlayedWidget[G], Generic[G]):
    """A game in a notebook cell.

    Args:
        seed: Any whole number or text. With none, each start draws a new one.
        clock: `"auto"`, or `"manual"` for game time that passes only by `advance`.
        **options: The rules game's other arguments, such as `board` and `pieces`, and the widget's settings.
    """

    def __init__(self, seed: SeedLike = None, *, clock: str = "auto", **options: Any) -> None:
        self._prepare()
        if not isinstance(clock, str) or clock not in ("auto", "manual"):
            raise ValueError(f'clock must be "auto" or "manual", not {short_repr(clock)}')
        layout = options.pop("layout", None)
        settings = self.trait_names(option=True)
        self._check_keywords(options, settings)
        arguments = {name: self._kept(name, value) for name, value in options.items() if name not in settings}
        game = self._rules(seed, **arguments)
        self._seed = None if seed is None else game.seed
        self._arguments = self._restart_arguments(arguments, game)
        for name in options.keys() - arguments.keys():
            setattr(self, name, options[name])
        self._start(History(game), clock == "manual", layout)

    def _check_keywords(self, given: dict[str, Any], settings: list[str]) -> None:
        known = sorted({*inspect.signature(self._rules).parameters, *settings, "clock", "layout"})
        for name in given:
            if name not in known:
                close = difflib.get_close_matches(name, known, 1)
                advice = f"did you mean {close[0]!r}?" if close else f"it takes {', '.join(known)}"
                raise TypeError(f"{type(self).__name__}() got an unexpected keyword argument {name!r}; {advice}")

    def _kept(self, name: str, value: Any) -> Any:
        """Restarts reuse an argument, so it must outlast an iterator and the caller's later changes."""
        return kept(value)

    def _restart_arguments(self, arguments: dict[str, Any], game: G) -> dict[str, Any]:
        """The rules' arguments for later restarts. A game may swap one for what it has already read."""
        return arguments

    # Playing by script

    def act(self, action: Action) -> list[Event]:
        """Apply an action, as the rules game does, and return what happened. It works during a pause too."""
        return self._scripted(lambda: self._apply(action))

    def legal_actions(self) -> list[Any]:
        """The actions that the rules allow now."""
        with self._lock:
            return self._game.legal_actions()

    def advance(self, ms: int) -> list[Event]:
        """Let `ms` milliseconds of game time pass, and return what happened.

        With a manual clock, or outside an event loop, an agent given to `autoplay` takes its steps in that time.
        """
        ms = require_int(ms, "ms", 0)
        driver = self._driver
        if driver.autoplay is None or not (driver.manual or self._alarm.loop is None):
            return self._scripted(lambda: self._pass(ms))
        events: list[Event] = []
        while True:
            ms, ask = self._change(partial(driver.advance, ms, events))
            if ask is None:
                return events
            try:
                ask()
            except AgentError as error:
                self._fail(error)
                return []

    def pause(self) -> None:
        """Stop the clock and the player's moves. Scripts can still act."""
        self._change(lambda: self._driver.set_pause("asked"))

    def _set_aside(self) -> None:
        """Pause until a click, as a game does whose player has looked away."""
        self._change(lambda: self._driver.set_pause(self._driver.pause or "auto"))

    def resume(self) -> None:
        """End a pause, and dismiss the error that may have caused it."""
        self._change(self._resume)

    def restart(self, seed: SeedLike = None) -> None:
        """Start again from the seed, board and pieces that the widget was given, or this once from `seed`."""
        history = History(self._rules(self._seed if seed is None else seed, **self._arguments))

        def start() -> None:
            self._history, self._marks = history, ()
            self._driver.pause = self._driver.autoplay = self._error = None
            self._driver.keys.clear()
            self._driver.begin()
            self._jumped()

        self._change(start)

    def snapshot(self) -> G:
        """An independent copy of the rules game."""
        with self._lock:
            return self._game.copy()

    def load(self, game: G) -> None:
        """Go on from a copy of this rules game. It is one step of `undo`."""
        if not isinstance(game, self._rules):
            raise TypeError(f"{type(self).__name__} loads a {self._rules.__name__}, not {short_repr(game)}")
        self._jump(lambda: self._history.load(game))

    def _assign_board(self, board: Any) -> None:
        reader = self.snapshot()
        reader.board = board  # outside the lock, since it may be a generator
        self._jump(lambda: self._history.set_board(reader.board))

    def _jump(self, work: Callable[[], None]) -> None:
        def jump() -> None:
            work()
            self._jumped()

        self._scripted(jump)

    # History

    def undo(self) -> bool:
        """Take back the last whole move or piece, also after the game is over. Returns whether there was one.

        After a player's restart, and until the first new move, it brings the old game back.
        """
        return self._scripted(self._undo)

    def _undo(self) -> bool:
        restarted = self._history._restarted_from is not None
        if not self._history.undo():
            return False
        self._jumped()
        self._say("The last game is back." if restarted else f"Undone. Score {self._game.score}.")
        if restarted:
            self._driver.look_away()  # the player needs a moment to find their place
        return True

    def redo(self) -> bool:
        """Restore exactly the state that `undo` left. Returns whether there was one."""
        return self._scripted(self._redo)

    def _redo(self) -> bool:
        if redone := self._history.redo():
            self._jumped()
        return redone

    def replay(self) -> Replay:
        """The game so far, to look through, save or turn into a GIF."""
        with self._lock:
            return self._history.replay()

    # Marks and agents

    def mark(self, marks: Any) -> None:
        """Highlight cells (in mahjong, tiles) in place of any earlier marks. Marks are not game state.

        Args:
            marks: A list of (row, column) pairs or tile ids, or a dict from them to a colour, a label,
                a (colour, label) pair or a number. Numbers make a heat map.
        """
        read = self.snapshot()._read_marks(marks)
        self._change(lambda: setattr(self, "_marks", read))

    def clear_marks(self) -> None:
        """Remove all marks, a hint's too."""

        def clear() -> None:
            self._marks, self._hinted = (), None

        self._change(clear)

    def hint(self) -> Action:
        """The best built-in agent's action, which is also marked in the picture until the move is made."""
        from nbgames import agents

        def show() -> Action:
            game = self._game
            if game.end_reason is not None:
                raise IllegalActionError(f"the game is over ({game.end_reason}), so there is no move to hint at")
            action: Action = agents.best(game.name)(game.sample_hidden(0))
            self._show_hint(action)
            self._say(f"Hint: {self._hint_words(action)}")
            return action

        return self._change(show)

    def autoplay(self, agent: Agent | None = None, moves_per_second: float = 2.0, *, peek: bool = False) -> None:
        """Let an agent play in the picture, and return at once. It stops when the player takes the controls.

        Args:
            agent: Any function from a rules game to one of its actions. By default, the best built-in one.
            moves_per_second: How often it is asked, up to 1,000.
            peek: Hand it a true copy of the game, not a `sample_hidden` one.
        """
        from nbgames import agents

        autoplay = Autoplay(agents.best(self._game.name) if agent is None else agent, moves_per_second, peek)

        def start() -> None:
            self._driver.start_agent(autoplay)
            self._resume()

        self._change(start)

    def stop_autoplay(self) -> None:
        """Take the agent off the controls. A game with a clock pauses soon, unless somebody plays on."""
        self._change(self._driver.stop_agent)

    # Showing

    @classmethod
    def _viewer(cls, game: G) -> Self:
        """A widget that only shows what `_show` hands it, for replays and environments."""
        viewer = cls(clock="manual")
        viewer._watching = True
        viewer._show(game)
        return viewer

    def _show(self, game: G, events: list[Event] | None = None) -> None:
        """Show a copy of `game`: at once, or animated if `events` lead to it from the game that is shown."""

        def show() -> None:
            before, self._history = self._game, History(game.copy())
            if events is None:
                self._jumped()
            else:
                self._happened(before, events)

        self._change(show)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} score={self.score} {self.status}>"

    def __str__(self) -> str:
        return str(self.snapshot())

    def _still(self) -> dict[str, Any]:
        """What a notebook shows where no kernel runs."""
        return {"text/plain": str(self._game), "image/png": pictures.png(self._flat_picture())}

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        def display() -> dict[str, Any]:
            self._shown = True
            self._driver.displayed(self._now())
            return self._still()

        data, metadata = super()._repr_mimebundle_(**kwargs)
        return with_still(data, self._change(display), self._id), metadata
