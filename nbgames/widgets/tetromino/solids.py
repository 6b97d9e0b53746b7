"""Flat-shaded solids as triangles, for the tetromino scenes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from nbgames.widgets.renderers.mesh import Numbers, outline, rgb, skin

Triangles = Numbers
"""Triangle, corner, then x, y, z, red, green and blue."""


class Ring(NamedTuple):
    """A square round the z axis, with its corners cut off. `shade` is its brightness at the bottom and the top."""

    half: float
    cut: float
    z: float
    shade: tuple[float, float]

    def points(self) -> Numbers:
        x, y = outline((self.half, self.half), self.cut, 2)[0].T
        shade = np.where(y > 0, self.shade[1], self.shade[0])
        return np.stack(np.broadcast_arrays(x, y, self.z, shade, shade, shade), 1)


def block(rings: Sequence[Ring]) -> Triangles:
    """The skin over `rings`, which go from the back to the front, closed at both ends."""
    loops = [ring.points() for ring in rings]
    lids = [(lid[0], a, b) for lid in (loops[0][::-1], loops[-1]) for a, b in pairwise(lid[1:])]
    return np.concatenate([skin(loops), lids])


def slab(
    x: tuple[float, float], y: tuple[float, float], z: tuple[float, float], color: str, top_color: str | None = None
) -> Triangles:
    """A box between the given bounds, whose colour may run to another at its top."""
    unit = block([Ring(0.5, 0, -0.5, (0, 1)), Ring(0.5, 0, 0.5, (0, 1))])
    low, high = np.array([x, y, z]).T
    bottom, top = rgb(color), rgb(top_color or color)
    return np.concatenate([low + (unit[..., :3] + 0.5) * (high - low), bottom + unit[..., 3:] * (top - bottom)], -1)


def vertices(*solids: Triangles) -> dict[str, Any]:
    """The attributes of one geometry that holds all these solids, less the triangles that have no area."""
    triangles = np.concatenate(solids)
    points = triangles[..., :3]
    normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    lengths = np.linalg.norm(normals, axis=1)
    real = lengths > 1e-9
    return {
        "position": points[real].reshape(-1, 3),
        "normal": np.repeat(normals[real] / lengths[real, None], 3, axis=0),
        "color": triangles[real][..., 3:].reshape(-1, 3),
    }
