"""The solids and textures of Felt Mahjong's scene. Every solid is a skin over rounded rectangles."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from nbgames import pictures
from nbgames.rules.mahjong.table import TILE_LENGTH, TILE_THICKNESS, TRAY_STEP
from nbgames.widgets.renderers import mesh

Vertices = dict[str, NDArray[Any]]

TABLE_HALF = 5.75
SLOT_HALF_LENGTH = 0.8


class Ring(NamedTuple):
    """An outline `out` beyond the solid's own, at height `y`. The skin faces out at a `slope` of 0, and up at 90."""

    out: float
    y: float
    slope: float
    color: str
    radius: float | None = None  # by default the corners follow the outline's own


def loft(half: tuple[float, float], radius: float, rings: Sequence[Ring], lid: str | None = None) -> Vertices:
    """The skin over `rings`, from the outside in, round a rectangle in x and z. `lid` is the colour at its middle."""
    if lid is not None:
        rings = [*rings, Ring(-max(half), rings[-1].y, 90, lid)]
    loops = []
    for ring in rings:
        bend = max(0, radius + ring.out) if ring.radius is None else ring.radius
        points, outward = mesh.outline(np.add(half, ring.out), bend, 5)
        (x, z), (out_x, out_z) = (points * (1, -1)).T, (outward * (1, -1)).T
        across, up = np.cos(np.radians(ring.slope)), np.sin(np.radians(ring.slope))
        columns = (x, ring.y, z, out_x * across, up, out_z * across, *mesh.rgb(ring.color))
        loops.append(np.stack(np.broadcast_arrays(*columns), 1))
    rows = mesh.skin(loops).reshape(-1, 9)
    return {"position": rows[:, :3], "normal": rows[:, 3:6], "color": rows[:, 6:]}


def _round_tile(rings: Sequence[Ring], lid: str | None = None) -> Vertices:
    return loft((0.5, TILE_LENGTH / 2), 0.15, rings, lid)


def tile() -> Vertices:
    """A tile that stands on y = 0 and shows the first face of the atlas."""
    top = TILE_THICKNESS
    shape = _round_tile(
        [
            Ring(-1, 0, -90, "#b98d52"),  # the underside, which is what casts the shadow
            Ring(-0.035, 0, 0, "#b98d52"),
            Ring(0, 0.06, 15, "#f7c983"),
            Ring(0, top - 0.16, 22, "#ffe2ae"),
            Ring(0, top - 0.07, 30, "#fffaf0"),
            Ring(-0.016, top - 0.02, 58, "#ffffff"),
            Ring(-0.05, top, 90, "#ffffff"),
        ],
        lid="#ffffff",
    )
    # The sides take the plain margin of the face.
    x, _, z = shape["position"].T
    within = np.clip(np.stack([0.5 + x / 0.93, 0.5 + z / (TILE_LENGTH - 0.08)], 1), 0.02, 0.985)
    return shape | {"uv": (0, 1) + within * (0.25, -0.25)}


def outline() -> Vertices:
    """A line round the top of a tile."""
    top, white = TILE_THICKNESS, "#ffffff"
    return _round_tile([Ring(0.045, top - 0.03, 90, white), Ring(-0.015, top + 0.005, 90, white)])


def halo() -> Vertices:
    """Light that fades away from that line, when it is added to the picture."""
    fading = ((0.24, "#000000"), (0.14, "#262626"), (0.05, "#8c8c8c"))
    return _round_tile([Ring(out, TILE_THICKNESS - 0.05, 90, color) for out, color in fading])


def contact_shadow() -> Vertices:
    """The dusk round a tile's foot, when the felt is multiplied by it."""
    fading = ((0.26, "#ffffff"), (0.13, "#e2e2e2"), (0.03, "#a0a0a0"), (-0.06, "#606060"))
    return _round_tile([Ring(out, 0.006, 90, color) for out, color in fading])


def table() -> Vertices:
    """The square of felt, brightest in the middle, inside a padded edge."""
    shape = loft(
        (TABLE_HALF, TABLE_HALF),
        0.55,
        [
            Ring(0, -0.4, 0, "#04180f"),
            Ring(0, 0.05, 10, "#0b3a24"),
            Ring(-0.07, 0.15, 60, "#125233"),
            Ring(-0.24, 0.15, 110, "#0f482d"),
            Ring(-0.32, 0, 160, "#082e1c"),
            Ring(-0.32, 0, 90, "#125834"),
            Ring(-0.5, 0, 90, "#196d41", 0.5),
            Ring(-2.2, 0, 90, "#20824e", 2.4),
        ],
        lid="#299359",
    )
    return shape | {"uv": shape["position"][:, ::2] / 2.6}


def tray_slot() -> Vertices:
    """One slot's part of the tray: a flat top, a tan border and the recess."""
    top, green, tan = 0.14, "#11492e", "#a89f5c"
    rings = [
        Ring(0, top, 90, green, 0),
        Ring(-0.045, top, 90, green),
        Ring(-0.045, top, 90, tan),
        Ring(-0.065, top, 90, tan),
        Ring(-0.065, top, 160, "#082817"),
        Ring(-0.09, 0.01, 160, "#04170d"),
        Ring(-0.09, 0.01, 90, "#072616"),
        Ring(-0.24, 0.01, 90, "#0b3520"),
    ]
    return loft((TRAY_STEP / 2, SLOT_HALF_LENGTH), 0.22, rings, lid="#0c3a23")


def tray_rim() -> Vertices:
    """The rim round one slot. The page stretches it round as many as there are."""
    rings = [
        Ring(0.17, 0, 0, "#062013"),
        Ring(0.17, 0.08, 15, "#0d3d26"),
        Ring(0.11, 0.14, 70, "#175a39"),
        Ring(0.07, 0.14, 90, "#11492e"),
        Ring(0, 0.14, 90, "#11492e", 0),
    ]
    return loft((TRAY_STEP / 2, SLOT_HALF_LENGTH), 0.14, rings)


@cache
def faces_url() -> str:
    return pictures.data_url((files("nbgames.pictures.mahjong") / "faces" / "faces.svg").read_bytes(), "svg+xml")


@cache
def weave_url() -> str:
    """A grey square of cloth that repeats: threads over and under, fibres, and a faint grid."""
    y, x = np.mgrid[:128, :128]
    threads = np.where((x // 2 + y // 2) % 2, x % 2, y % 2)
    grid = (x % 16 == 0) | (y % 16 == 0)
    fibres = np.random.default_rng(0).integers(0, 4, x.shape)
    grey = (255 - 14 * threads - 15 * grid - 6 * fibres).astype(np.uint8)
    return pictures.data_url(pictures.png(Image.fromarray(grey)))
