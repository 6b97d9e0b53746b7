"""Widgets that nobody can play: they show a replay, or follow an environment."""

from typing import Any

from nbgames.history import Replay
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.widgets.game import GameWidget, widget_of
from nbgames.widgets.playback import Playback


def viewer_of(game: Game, playback: Playback | None = None) -> GameWidget[Any]:
    return widget_of(game, True, playback, clock="manual")


def scrubber_of(replay: Replay) -> GameWidget[Any]:
    return viewer_of(replay[0], Playback(replay))


def follow(viewer: GameWidget[Any], game: Game, events: list[Event] | None) -> None:
    viewer._session.change(lambda: viewer._session.show(game, events))
