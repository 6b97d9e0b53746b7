"""Widgets that nobody can play: they show a replay or a review, or follow an environment."""

from typing import Any

from nbgames.agents.review import Review
from nbgames.history import Replay
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.session.playback import Playback
from nbgames.session.reviewing import ReviewPlayback
from nbgames.session.seats import Spectator
from nbgames.widgets.game import GameWidget, widget_of


def viewer_of(game: Game) -> GameWidget[Any]:
    return widget_of(game, Spectator(), clock="manual")


def scrubber_of(replay: Replay, shows_notes: bool = True) -> GameWidget[Any]:
    return widget_of(replay[0], Playback(replay, shows_notes), clock="manual")


def widget_of_review(review: Review) -> GameWidget[Any]:
    playback = ReviewPlayback(review)
    return widget_of(review.replay[playback.position], playback, clock="manual")


def follow(viewer: GameWidget[Any], game: Game, events: list[Event] | None) -> None:
    viewer._session.change(lambda: viewer._session.show(game, events))
