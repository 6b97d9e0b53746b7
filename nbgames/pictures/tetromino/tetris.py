"""Tetris, flat: glossy blocks in a restrained neon arcade."""

from functools import partial

from nbgames.pictures.tetromino import flat as tetromino

LOOK = tetromino.Look(
    title="TETRIS",
    title_color=tetromino.COLORS["I"],
    label_color="#aab0c4",
    background="#07071a",
    well="#0a0a22",
    grid="#171740",
    frame="#1c2868",
    panel="#030309",
    border="#4b4e5c",
    glossy=True,
)

draw = partial(tetromino.draw, LOOK)
