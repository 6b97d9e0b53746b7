"""The widgets of BlockDrop 3D and Tetris: their hints, their effects, and house rules."""

import pytest
from PIL import ImageColor

from nbgames import pictures
from nbgames.pictures.tetromino.flat import COLORS
from nbgames.rules import Goal
from nbgames.widgets.game import session_of
from tests.games import new
from tests.widgets.page import Page

both = pytest.mark.parametrize("name", ["blockdrop", "tetris"])


def said(page):
    page.flush()
    return [effect["text"] for effect in page.effects() if effect["kind"] == "say"]


@both
def test_a_hint_has_the_pieces_colour_and_is_hollow(make, name):
    game = make(name, pieces="S", clock="manual")
    game.mark([(5, 5)])
    cells = game.snapshot().target(game.hint())
    frame = Page(game).frame
    assert [(mark["place"], mark["color"]) for mark in frame["marks"][1:]] == [(cell, COLORS["S"]) for cell in cells]
    assert frame["picture"]["hint"] == {"cells": 4, "hold": False}
    image, (x, y) = game._renderer.flat_picture(), pictures.places(game.snapshot())[cells[0]].centre
    assert image.getpixel((x, y)) == ImageColor.getrgb(COLORS["S"])
    assert max(image.getpixel((x + 6, y))) < 128


def test_a_hint_to_hold_points_at_the_panel_until_it_is_followed(make):
    game = make("tetris", hold=True, pieces="SI", clock="manual")
    page, session, plain = Page(game), session_of(game), game._renderer.flat_picture()
    session.change(lambda: session.aim("hold", by_hint=True))
    assert (page.frame["picture"]["hint"], page.marks) == ({"cells": 0, "hold": True}, [])
    assert game._renderer.flat_picture() != plain
    page.press("hold")
    assert not page.frame["picture"]["hint"]["hold"]
    assert said(page) == ["Hint: hold this piece.", "S held. Now I."]


@both
def test_the_keymap_has_hold_only_with_that_rule(make, name):
    assert "hold" not in make(name).keymap
    assert make(name, hold=True).keymap["hold"] == new(name, hold=True).widget().keymap["hold"] == ("c",)
    assert make(name, hold=True, keymap={"hold": "shift"}).keymap["hold"] == ("shift",)
    with pytest.raises(ValueError, match="no hold; make it with hold=True"):
        make(name, keymap={"hold": "c"})


def test_coming_and_held_can_be_observed(make):
    game, seen = make("blockdrop", hold=True, preview=2, pieces="TOSZ"), []
    game.observe(lambda change: seen.append(change.new), ["coming", "held"])
    assert (game.coming, game.held) == (("O", "S"), None)
    game.act("hold")
    assert set(seen) == {("S", "Z"), "T"}


def test_keys_that_are_typed_ahead_of_a_hold_move_the_new_piece_by_a_new_table(make):
    game = make("tetris", rows=8, columns=5, hold=True, pieces="TIO", clock="manual")
    page, twin = Page(game), game.snapshot()
    page.send("focus")
    first = page.frame["steering"]["piece"]
    for key in "left", "hold", "right", "hold", "rotate":
        page.press(key, moves=0, seenFor=0)
        twin.act(key)
    steering, table = page.frame["steering"], game._poses
    shape, top, left, *_ = table["poses"][steering["pose"]]
    assert game.snapshot() == twin
    assert tuple((top + row, left + column) for row, column in table["shapes"][shape]) == twin.piece.cells
    assert (steering["piece"], "hold" in table["keys"]) == (first + 1, False)


@pytest.mark.parametrize("rule", [{"rows": 10}, {"columns": 6}, {"hold": True}])
def test_a_game_that_needs_another_well_or_other_keys_is_not_loaded(make, rule):
    game = make("tetris")
    before, [(name, value)] = game.snapshot(), rule.items()
    with pytest.raises(ValueError, match=rf"the game to load has {name}={value}; .* game\.widget\(\)"):
        game.load(new("tetris", **rule))
    assert game.snapshot() == before


def test_a_game_with_another_preview_and_ghost_is_loaded_and_drawn(make):
    game = make("tetris")
    game.load(new("tetris", preview=3, ghost=True))
    picture = Page(game).frame["picture"]
    assert (len(picture["coming"]), len(picture["ghost"])) == (3, 4)


@pytest.mark.parametrize(("hold", "shown"), [(False, "O"), (True, "OS")])
def test_the_preview_ends_with_the_pieces_that_a_goal_allows(make, hold, shown):
    game = make("tetris", preview=5, hold=hold, pieces="TOSZ", goal=Goal(lines=1, moves=2))
    assert "".join(piece["kind"] for piece in Page(game).frame["picture"]["coming"]) == shown
