"""Shapes that are given a move, in the rules and in flat pictures."""

import numpy as np
import pytest
from PIL import ImageChops

import nbgames
from nbgames import agents, pictures
from nbgames.classics import ConnectFour, Hex
from nbgames.pictures.own.marks import spots
from nbgames.rules.marks import Mark, read_marks
from tests.own.students import variant

SHAPES = {
    "box": (1, 1, 1, 0.5),
    "circle": (1.5, 1.25, 0.3),
    "line": ([(1, 1), (2, 1.5)],),
    "polygon": ([(1, 1), (2, 1), (2, 1.5), (1, 1.5)],),
    "text": (1.5, 1.25, "go"),
}


def drawing(draw, moves=("go", "stay")):
    return variant(rows=3, columns=3, cell=lambda *_: None, actions=lambda self: list(moves), draw=draw)


def places_of(game):
    """Where the label of each cell, and of each legal move, would lie."""
    cells, moves = pictures.places(game), game.legal_actions()
    found = spots(game.view(), cells[0, 0], [Mark(move, "#ffffff", "") for move in moves])
    return cells | {move: spot.box for move, spot in zip(moves, found, strict=False)}


def changed(game, marks):
    return ImageChops.difference(game.to_image(marks), game.to_image()).getbbox()


@pytest.mark.parametrize("color", ["red", None])
@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_seen_or_not_is_the_place_of_its_move(shape, color):
    game = drawing(lambda self, pen: getattr(pen, shape)(*SHAPES[shape], color, move="go"))(1)
    assert (game.target("go"), game.target("stay")) == (["go"], [])
    assert len(game.view()["shapes"]) == (color is not None)
    places = places_of(game)
    cell, (left, top, right, bottom) = places[1, 1], changed(game, {"go": 0.5})
    middle = pytest.approx((cell.centre[0], cell.y + cell.height / 4), abs=2)
    assert places["go"].centre == middle
    assert ((left + right) / 2, (top + bottom) / 2) == middle


def test_a_mark_on_a_hexagon_is_not_on_its_grid_cell_and_touches_no_neighbour():
    game = Hex(size=4)
    places, (left, top, right, bottom) = places_of(game), changed(game, [(0, 3)])
    assert [
        place for place, box in places.items() if left < box.centre[0] < right and top < box.centre[1] < bottom
    ] == [(0, 3)]
    assert top > 64 + 460 / 5


def test_a_move_with_several_shapes_has_its_label_on_the_last():
    places = places_of(ConnectFour().after(3))
    assert places[3].centre == pytest.approx(places[4, 3].centre)
    assert places[2].centre == pytest.approx(places[5, 2].centre)


def test_a_shape_can_be_marked_while_its_move_is_not_legal():
    game = nbgames.Replay(ConnectFour(), [0] * 6).final
    assert [mark.place for mark in read_marks([np.int64(0), (5, 1)], game)] == [0, (5, 1)]
    with pytest.raises(ValueError, match="7 is not a"):
        read_marks([7], game)


@pytest.mark.parametrize("move", ["go", 4, ("take", 2), ((0, 0), (1, 1))])
def test_marks_on_shapes_are_saved_with_a_replay(move):
    rules = drawing(lambda self, pen: pen.circle(1, 1, 0.5, "red", move=move), [move])
    replay = nbgames.Replay(rules(1), [agents.Decision(move, marks={move: "here"})])
    [mark] = nbgames.Replay.from_json(replay.to_json()).moves.decision(0).marks
    assert (mark.place, mark.label) == (move, "here")


def test_a_move_has_a_place_only_while_it_has_a_shape():
    game = drawing(lambda self, pen: pen.circle(1, 1, 0.5, None, move=None if self.moves_made else "go"))(1)
    assert [each.target("go") for each in (game, game.after("go"), game)] == [["go"], [], ["go"]]


@pytest.mark.parametrize("move", [1.5, [0, 1], True, {"row": 1}, print, (1, None)])
def test_what_is_no_move_is_refused(move):
    with pytest.raises(TypeError, match=r"move= must be a move as actions\(\) gives it: a move is text"):
        drawing(lambda self, pen: pen.circle(1, 1, 0.5, "red", move=move))(1).view()


def test_a_shape_with_no_move_needs_a_colour_and_one_with_a_move_an_area():
    with pytest.raises(ValueError, match="None is not a colour"):
        drawing(lambda self, pen: pen.circle(1, 1, 0.5, None))(1).view()
    with pytest.raises(ValueError, match="the polygon with move='go' cannot be clicked"):
        drawing(lambda self, pen: pen.polygon([(0, 0), (1, 1)], "red", move="go"))(1).view()


def test_check_game_finds_that_no_shape_can_ever_be_played():
    rules = variant(drawing(lambda self, pen: pen.circle(1, 1, 0.5, "red", move="1"), [1]), apply=lambda s, _: s.win())
    with pytest.raises(ValueError, match=r"move='1', but no shape's move was ever legal; .* such as 1"):
        nbgames.check_game(rules)
