"""The renderer of the games that are drawn with pythreejs, and helpers to build a scene."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import anywidget
import ipywidgets
import numpy as np
import traitlets
from numpy.typing import ArrayLike

from nbgames import pictures
from nbgames.rules.game import Game
from nbgames.widgets import bundle
from nbgames.widgets.renderers.base import Renderer

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # pythreejs declares its traits in an old style
    import pythreejs as three

__all__ = ["Picture", "SceneRenderer", "Template", "geometry", "sun", "three"]

G = TypeVar("G", bound=Game)
Point = tuple[float, float, float]


class Template(NamedTuple):
    """A mesh that the page makes and clones. As pythreejs widgets it would cost a dozen messages each way."""

    solid: dict[str, Any]  # from `mesh.packed`
    material: Any
    casts_shadow: bool = False
    takes_shadow: bool = False


class SceneRenderer(Renderer[G], Generic[G]):
    """Python builds the scene and the templates. A move syncs only the frame, from which the page places clones."""

    def __init__(self, *arguments: Any) -> None:
        self._herald = _Herald()
        super().__init__(*arguments)

    def stage(
        self, *, background: str, camera: Any, lights: dict[str, Any], fixtures: Sequence[Any], parts: dict[str, Any]
    ) -> None:
        """Put the scene together.

        `fixtures` stand in the scene. `parts` are what the ES module gets by name: templates, materials, a `Ray`.
        """
        root = three.Blackbox(type="Object3D")  # as the page would correct it
        targets = [light.target for light in lights.values() if isinstance(light, three.DirectionalLight)]
        scene = three.Scene(background=background, children=[*lights.values(), *targets, *fixtures, root])
        self.exposed |= {"scene": scene, "camera": camera, "lights": lights}
        self._casters = [light for light in lights.values() if light.castShadow]
        shadows = three.WebGLShadowMap(enabled=bool(self._casters), type="PCFSoftShadowMap")
        webgl = three.Renderer(scene, camera, shadowMap=shadows)
        self.configure("quality", self.settings["quality"])
        templates = {name: part for name, part in parts.items() if isinstance(part, Template)}
        named = {name: part.material if name in templates else part for name, part in parts.items()}
        named |= {"root": root, "templates": _Templates(templates), "renderer": webgl}
        self.setup["parts"] = {name: part.model_id for name, part in named.items()}
        self._children = [*_descendants(named.values()), self._herald]

    def configure(self, name: str, value: Any) -> None:
        super().configure(name, value)
        if name == "quality":
            for light in self._casters:
                light.castShadow = value == "high"

    def frame(self) -> dict[str, Any]:
        flat = pictures.data_url(pictures.png(self.flat_picture())) if self.views.any_flat else None
        return super().frame() | {"flat": flat}

    def close(self) -> None:
        while self._children:
            self._children.pop(0).close()


class _Herald(anywidget.AnyWidget):
    """Never shown. It goes ahead of each scene, since the page may be newer than the kernel, and prepares it."""

    _esm = traitlets.Unicode(bundle.source("renderers/herald.js")).tag(sync=True)
    layout = None


def _descendants(roots: Iterable[Any]) -> Iterator[Any]:
    """Each widget among `roots`, and each that their synced traits refer to, once; a parent before its children."""
    seen: set[int] = set()
    waiting = list(roots)
    for value in waiting:
        if isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list | tuple):
            waiting += value
        elif isinstance(value, ipywidgets.Widget) and id(value) not in seen:
            seen.add(id(value))
            waiting += [getattr(value, key) for key in value.keys]
            yield value


class _Templates(three.Mesh):  # type: ignore[misc]
    """An empty mesh that carries all templates. The part of each one's name is its material."""

    templates: Any = traitlets.Any().tag(sync=True)

    def __init__(self, templates: dict[str, Template]) -> None:
        carried = {
            name: each.solid | {"castShadow": each.casts_shadow, "receiveShadow": each.takes_shadow}
            for name, each in templates.items()
        }
        super().__init__(three.BufferGeometry(), next(iter(templates.values())).material, templates=carried)


class Picture(three.Texture):  # type: ignore[misc]
    """A texture that static/renderers/parts.js loads from a data URL. It must be one of the scene's `parts`.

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
