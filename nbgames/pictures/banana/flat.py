"""The flat picture of Banana Merge: the widget's own sprites, at rest."""

from collections.abc import Sequence

from PIL.Image import Image

from nbgames.pictures.banana.layout import lay_out
from nbgames.pictures.banana.scene import FrameBuilder, Scene
from nbgames.pictures.pen import Box
from nbgames.pictures.pillow import render
from nbgames.pictures.sprites import end_card
from nbgames.rules import BananaGame
from nbgames.rules.banana.board import HEIGHT, WIDTH
from nbgames.rules.events import Cell
from nbgames.rules.marks import Mark

SIZE = (320, 560)


def draw(game: BananaGame, marks: Sequence[Mark], card: bool = True, scale: int = 1) -> Image:
    frame = FrameBuilder(game, Scene(), lay_out(*SIZE))
    ending = end_card(frame.layout.panel, game, f"Score {game.score}")  # the widget's own would hide the board
    return render([*frame.table(), *frame.play(), *ending * card, *frame.above(marks)], SIZE, scale=scale)


def places(game: BananaGame) -> dict[Cell, Box]:
    at = lay_out(*SIZE)
    return {(row, column): at.box(row, column) for row in range(HEIGHT) for column in range(WIDTH)}
