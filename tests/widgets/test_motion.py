"""What slides in an own game's live picture."""

import json

import pytest

from nbgames.classics import ConnectFour
from nbgames.pictures.own.motion import Motion
from tests.own.students import variant
from tests.widgets.page import Page


def steps(self, action):
    self.x = getattr(self, "x", 0) + 1


def ball(self, pen):
    pen.circle(getattr(self, "x", 0) + 0.5, 0.5, 0.4, "red", id=("ace", "of spades"))
    pen.text(getattr(self, "x", 0) + 0.5, 0.5, "?", id=("ace", "of spades"))
    pen.box(0, 1, 1, 1, "blue", id="wall")


Ball = variant(actions=lambda self: ["right"], apply=steps, draw=ball)


def offsets(page):
    """How far each sliding shape is from its place, across and down."""
    page.flush()
    return list(page.widget._renderer._motion.at(page.widget._test_time).shapes.values())


def test_shapes_with_an_id_slide_together_and_come_to_rest():
    with Ball(1).widget() as widget:
        (page := Page(widget)).press("right")
        assert (offsets(page), page.frame["picture"]["moving"]) == ([(-1, 0)] * 2, True)
        page.wait(50)
        assert -1 < offsets(page)[0][0] < 0
        page.wait(500)
        assert (offsets(page), page.frame["picture"]["moving"]) == ([], False)
        assert "spades" not in f"{page.sent}{json.dumps(widget.snapshot().view())}"


def test_a_move_in_mid_slide_goes_on_from_where_the_shape_is_seen():
    with Ball(1).widget() as widget:
        (page := Page(widget)).press("right")
        page.wait(50)
        behind = offsets(page)[0][0]
        page.press("right")
        assert offsets(page)[0][0] == pytest.approx(behind - 1)


def test_undo_and_a_replay_slide_but_a_new_deal_does_not():
    with Ball().widget() as widget:
        (page := Page(widget)).press("right", "right")
        page.wait(500)
        page.press("undo")
        assert offsets(page)[0] == (1, 0)
        with widget.replay()._new_widget() as replay:
            (watcher := Page(replay)).send("seek", position=1)
            watcher.wait(500)
            watcher.send("seek", position=0)
            assert offsets(watcher)[0] == (1, 0)
        page.press("restart")
        assert offsets(page) == []


def test_nothing_slides_with_reduced_motion():
    with Ball(1).widget() as widget:
        (page := Page(widget, reducedMotion=True)).press("right")
        assert (offsets(page), page.frame["picture"]["moving"]) == ([], False)


def test_a_disc_falls_into_its_column():
    with ConnectFour().widget() as widget:
        page = Page(widget)
        widget.act(3)
        assert offsets(page) == [(0, -6.5)] * 2


def test_an_id_is_plain_data():
    with pytest.raises(TypeError, match=r"id= is text, a whole number or a tuple of those, not \[1\]"):
        variant(draw=lambda self, pen: pen.circle(1, 1, 1, "red", id=[1]))(1).view()


def row_of(text, move):
    def cell(self, row, column):
        return None if text[column] == "." else int(text[column]) if text[column].isdigit() else text[column]

    return variant(rows=1, columns=len(text), cell=cell, actions=lambda self: [move])(1).view()


@pytest.mark.parametrize(
    ("before", "after", "move", "slides"),
    [
        ("12.", "1.2", (0, 0), {2: -1}),
        ("120", "102", (0, 0), {2: -1}),  # a 0 is the gap
        ("@$$", ".@$", (0, 0), {1: -1}),  # it eats a coin
        ("228.", "48..", "left", {1: 1}),
        ("x.x.", ".x.x", "left", {}),  # which is which?
        ("1..", "1.2", (0, 0, 2), {}),  # typed
        ("1??", "1?1", (0, 0), {}),  # opened
        ("AB???", "??A??", (0, 0), {}),  # cards are turned over
        ("1327", "0438", 0, {}),  # seeds are sown
    ],
)
def test_a_label_that_stands_once_follows_its_cell(before, after, move, slides):
    motion = Motion(row_of(before, move), {})
    motion.go_to(row_of(after, move), {}, 0, pops=True)
    moment = motion.at(0)
    assert {column: across for (_, column), ((across, _), _) in moment.tiles.items()} == slides
    assert moment.scales.keys().isdisjoint(moment.tiles)
