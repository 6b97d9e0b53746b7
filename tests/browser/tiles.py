"""Felt Mahjong's tiles and messages in a page, in 3D or on the flat picture."""

from playwright.sync_api import expect


def points(game, across=0.5, down=0.5):
    """A point of the page on the face of each tile, by id."""
    script = "all => all.map(spot => [Number(spot.dataset.tile), spot.getBoundingClientRect().toJSON()])"
    boxes = game.locator(".fm-spot").evaluate_all(script)
    return {tile: (box["x"] + across * box["width"], box["y"] + down * box["height"]) for tile, box in boxes}


def says(game, *lines):
    expect(game.locator(".fm-message > :not([hidden])")).to_have_text(list(lines))
    expect(game.locator(".fm-message")).to_be_visible()
