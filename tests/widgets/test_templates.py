"""The solids that a scene's page clones."""

from base64 import b64decode

import numpy as np

from nbgames.widgets.mahjong import shapes
from nbgames.widgets.renderers.mesh import packed


def test_a_packed_solid_has_the_same_triangles_in_fewer_vertices():
    tile = shapes.tile()
    solid = packed(**tile)
    index = np.frombuffer(b64decode(solid["index"]), "<u2")
    assert solid["attributes"].keys() == tile.keys()
    for name, (size, data) in solid["attributes"].items():
        rows = np.frombuffer(b64decode(data), "<f4").reshape(-1, size)
        assert np.array_equal(rows[index], tile[name].astype(np.float32))
        assert len(rows) < len(index) / 4
