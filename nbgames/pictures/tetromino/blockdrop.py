"""BlockDrop 3D, flat: bright cubes in a nearly black space."""

from functools import partial

from nbgames.pictures.tetromino import flat as tetromino

LOOK = tetromino.Look(
    title="BlockDrop 3D",
    title_color="#ffffff",
    label_color="#9cc8ff",
    background="#080a12",
    well="#131a2a",
    grid="#1a2235",
    frame="#2a3349",
    panel="#0f1422",
    border="#3a4763",
    glossy=False,
)

draw = partial(tetromino.draw, LOOK)
