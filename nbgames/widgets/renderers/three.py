"""The pythreejs adapter's Python half: a scene that static/renderers/three.js draws, and helpers to build one."""

import warnings
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from nbgames.rules.errors import short_repr
from nbgames.rules.game import Game
from nbgames.widgets.game import GameWidget
from nbgames.widgets.traits import Checked, option

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # pythreejs declares its traits in an old style
    import pythreejs as three

__all__ = ["Picture", "SceneWidget", "geometry", "sun", "three"]

G = TypeVar("G", bound=Game)
Point = tuple[float, float, float]


def _read_quality(widget: Any, quality: Any) -> str:
    if not isinstance(quality, str) or quality not in ("high", "low"):
        raise ValueError(f'quality must be "high" or "low", not {short_repr(quality)}')
    return quality


class SceneWidget(GameWidget[G], Generic[G]):
    """A game that is drawn with pythreejs.

    Python builds the scene and the templates. A move syncs only the frame, from which the ES module places clones.

    Attributes:
        scene: The `pythreejs.Scene`. It, `camera` and `lights` can be restyled while the game is shown.
        camera: The camera. Its picture is scaled to fit each view.
        lights: The lights, by name.
    """

    quality = option(Checked(_read_quality, "high", '"low" drops shadows and smoothing, for software WebGL.'))

    _part_ids: Any = traitlets.Any().tag(sync=True)

    def _stage(
        self, *, background: str, camera: Any, lights: dict[str, Any], fixtures: Sequence[Any], parts: dict[str, Any]
    ) -> list[Any]:
        """Put a scene together, and return what `_build` returns.

        `fixtures` stand in the scene. `parts` are what the ES module gets by name: templates, materials, a `Ray`.
        """
        root = three.Blackbox()
        targets = [light.target for light in lights.values() if isinstance(light, three.DirectionalLight)]
        self.camera, self.lights = camera, lights
        self.scene = three.Scene(background=background, children=[*lights.values(), *targets, *fixtures, root])
        self._casters = [light for light in lights.values() if light.castShadow]
        shadows = three.WebGLShadowMap(enabled=bool(self._casters), type="PCFSoftShadowMap")
        self._renderer = three.Renderer(self.scene, camera, antialias=self.quality == "high", shadowMap=shadows)
        self._apply_quality()
        self.observe(self._apply_quality, "quality")
        named = {**parts, "root": root, "renderer": self._renderer}
        self._part_ids = {name: part.model_id for name, part in named.items()}
        return list(named.values())

    def _apply_quality(self, change: Any = None) -> None:
        self._renderer._antialias = self.quality == "high"
        for light in self._casters:
            light.castShadow = self.quality == "high"


class Picture(three.Texture):  # type: ignore[misc]
    """A texture that static/renderers/three.js loads from a data URL. It must be one of the scene's `parts`.

    pythreejs's `ImageTexture` asks the host to resolve its URL, which throws in VS Code.
    """

    source = traitlets.Unicode().tag(sync=True)


def geometry(**attributes: ArrayLike) -> Any:
    """Triangles from one row a vertex for each attribute: `position`, `normal`, `color`, `uv`."""
    return three.BufferGeometry(
        attributes={
            name: three.BufferAttribute(np.asarray(rows, np.float32), normalized=False)
            for name, rows in attributes.items()
        }
    )


def sun(
    color: str, intensity: float, position: Point, target: Point = (0, 0, 0), reach: float = 0, detail: int = 1024
) -> Any:
    """A directional light. With a `reach`, it casts shadows that far round its target.

    It always gets a target and a shadow of its own, or the page would make them and send them back.
    """
    distance = float(np.linalg.norm(np.subtract(position, target)))
    half = reach or 1
    camera = three.OrthographicCamera(-half, half, half, -half, max(0.1, distance - half), distance + half)
    shadow = three.DirectionalLightShadow(camera=camera, mapSize=(detail, detail), bias=-0.002)
    aim = three.Object3D(position=target)
    return three.DirectionalLight(color, intensity, position=position, target=aim, shadow=shadow, castShadow=reach > 0)
