"""Felt Mahjong's pythreejs scene: the camera, the lights, the table, and the templates that the page clones."""

import math
from functools import cache
from typing import Any

from nbgames.pictures.mahjong.flat import TILT
from nbgames.widgets.mahjong import shapes
from nbgames.widgets.renderers.mesh import packed
from nbgames.widgets.renderers.three import Picture, Template, sun, three

SURROUND = "#08291d"
OUTLINE = "#ffcf3d"


def materials() -> dict[str, Any]:
    faces = Picture(source=shapes.faces_url(), anisotropy=4)
    weave = Picture(source=shapes.weave_url(), wrapS="RepeatWrapping", wrapT="RepeatWrapping")

    def painted(**finish: Any) -> Any:
        return three.MeshPhongMaterial(vertexColors="VertexColors", **finish)

    return {
        "free": painted(map=faces, emissive="#0b0600", specular="#181816", shininess=300),
        "covered": painted(map=faces, color="#b9b8ae", specular="#000000"),
        "felt": painted(map=weave, specular="#000000"),
        "tray": painted(specular="#000000"),
    }


@cache
def _solids() -> dict[str, dict[str, Any]]:
    lit = {"table": shapes.table(), "tile": shapes.tile(), "slot": shapes.tray_slot(), "rim": shapes.tray_rim()}
    unlit = {"outline": shapes.outline(), "halo": shapes.halo(), "dusk": shapes.contact_shadow()}
    return {name: packed(**shape) for name, shape in lit.items()} | {
        name: packed(position=shape["position"], color=shape["color"]) for name, shape in unlit.items()
    }


def stage(made: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `SceneRenderer.stage`, for these materials."""
    # From nearby, three.js would light each tile as if it were seen from another angle.
    camera = three.OrthographicCamera(
        *(-6, 6, 6, -6, 150, 250),
        position=(0, 200 * math.cos(TILT), 200 * math.sin(TILT)),
        quaternion=(math.sin((TILT - math.pi / 2) / 2), 0, 0, math.cos((TILT - math.pi / 2) / 2)),
    )
    lamp = sun("#ffefd8", 0.46, (-5.2, 14, -4.2), reach=8.6, detail=512)
    lamp.shadow.radius = 1.2
    solids = _solids()

    def overlay(name: str, **finish: Any) -> Template:
        glass = {"transparent": True, "depthWrite": False}
        return Template(solids[name], three.MeshBasicMaterial(vertexColors="VertexColors", **glass, **finish))

    return {
        "background": SURROUND,
        "camera": camera,
        "lights": {
            "sun": lamp,
            "rim": sun("#7dffcf", 0.3, (4, 2, -10)),
            "ambient": three.AmbientLight("#fff7f4", 0.55),
        },
        "fixtures": [],
        "parts": {
            "table": Template(solids["table"], made["felt"], takes_shadow=True),
            "tile": Template(solids["tile"], made["free"], casts_shadow=True, takes_shadow=True),
            "covered": made["covered"],
            "slot": Template(solids["slot"], made["tray"], takes_shadow=True),
            "rim": Template(solids["rim"], made["tray"], casts_shadow=True, takes_shadow=True),
            "outline": overlay("outline", color=OUTLINE),
            "halo": overlay("halo", color=OUTLINE, blending="AdditiveBlending"),
            "dusk": overlay("dusk", blending="MultiplyBlending"),
            "faces": made["free"].map,
            "weave": made["felt"].map,
            "ray": three.Ray(),
        },
    }
