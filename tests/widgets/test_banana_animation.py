"""The passing parts of a Banana Merge move. A slow page may skip them, so they are tested on a clock of our own."""

import pytest

from nbgames.pictures.banana import art
from nbgames.widgets.renderers.sheets import CanvasPen
from tests.widgets.page import Page

BOARD = ". f16 . . . . .\nb12 c12 b12 c12 b12 . c12"


def animation(widget, page):
    """Drop a square that merges three times, and list the points that float in each later frame."""
    x, y = widget._renderer.layout.box(2, 5).centre
    page.send("drop", piece=0, x=x, y=y)
    frames = []
    while page.frame["picture"]["moving"]:
        with widget._session.lock.state:
            sprites = [
                sprite for layer in widget._renderer.sprites(widget._session.now())[0]["game"] for sprite in layer
            ]
        frames.append([sprite for sprite in sprites if sprite.art is art.points and sprite.alpha > 0])
        page.wait(40)
    return frames


@pytest.fixture
def widget(make):
    return make("banana", 1, board=BOARD, pieces=[("square", "e", 12)])


def test_each_merges_points_rise_from_it_and_go(widget):
    frames = animation(widget, Page(widget))
    points = [sorted(sprite.details[0] for sprite in frame) for frame in frames]
    assert (points[0], points[-1]) == ([], [])
    assert points.index([24, 24]) < points.index([48])
    tops = [sprite.box.y for frame in frames for sprite in frame if sprite.details == (48,)]
    assert tops == sorted(tops, reverse=True)
    assert tops[-1] < tops[0]
    assert widget.score == 204


def test_the_points_are_written_on_the_canvas(widget, monkeypatch):
    written, text = [], CanvasPen.text
    monkeypatch.setattr(
        CanvasPen, "text", lambda pen, words, *rest, **more: written.append(words) or text(pen, words, *rest, **more)
    )
    animation(widget, Page(widget))
    assert {"+24", "+48"} <= set(written)
